"""Sentences at random, built from the top down and from left to right.

All the phrasal constructions and kinds of word that fit a slot are about equally likely. The
grammar's own weights would favour what its writer has already thought of.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import inf
from random import Random
from typing import NamedTuple

from attrs import define, evolve

from ecgc.analysis import Analyzer
from ecgc.analysis.automata import Move, State
from ecgc.analysis.gaps import slash_after
from ecgc.analysis.limits import Budget
from ecgc.analysis.memo import Memo
from ecgc.analysis.nodes import Action, Link
from ecgc.features import Unifier, bits
from ecgc.generation.index import WordOrPhrase
from ecgc.generation.spacing import joined_words, written
from ecgc.generation.wording import Wording, realize
from ecgc.text import fold

PATIENCE = 1_000
"""So many attempts in a row may bring nothing new before the grammar counts as exhausted."""
FUSSY = 50
"""So many attempts hold out for a length that is drawn too, or most results would be one word."""
TRIES = 3
"""How many words of one kind are tried in a slot."""
DEAD_ENDS = 12
"""How often one attempt may take back a choice."""


class OpenConstruct(NamedTuple):
    """A construct that is being filled, under those that wait for it."""

    state: State
    node: int
    move: Move | None
    """The parent's move that it is for."""
    parent: "OpenConstruct | None"
    reserved: float
    """The fewest words that its ancestors need after it."""
    slash: int = 0
    needs_gap: bool = False
    """Whether an ancestor has, or may still take, an extraposed filler."""
    loop: int = 0
    """The constructions that stand over just its words, if it has had one constituent."""


class Finished(NamedTuple):
    """A construct that has all its words."""

    type: int
    slash: int = 0
    loop: int = 0


@define
class Draft:
    """A sentence under way. `open` is the innermost unfinished construct, and None at the end."""

    unifier: Unifier
    open: OpenConstruct | None = None
    actions: tuple[Action, ...] = ()
    spellings: tuple[str, ...] = ()
    words: int = 0


class Sampler:
    """Draws different sentences of at most `longest` words, made of the given entries."""

    def __init__(
        self, analyzer: Analyzer, entries: list[WordOrPhrase], rng: Random, longest: int
    ) -> None:
        self._analyzer, self._rng, self._longest = analyzer, rng, longest
        self._grammar, self._automata = analyzer.grammar, analyzer.automata
        self._entries = entries
        self._given: set[str] = set()
        self._kinds: dict[int, list[list[WordOrPhrase]]] = defaultdict(list)
        """What can fill each slot."""
        for kind in self._group(self._entries):
            for slot in bits(self._automata.fills[kind[0].reading.construction]):
                self._kinds[slot].append(kind)
        self._shortest: dict[int, float] = defaultdict(lambda: inf)
        """The fewest words that fill each slot."""
        self._measure()
        self._rests = Memo(self._rest)
        self._starts = Memo(self._start_kinds)

    def draw(self, start: int | None, budget: Budget) -> Wording | None:
        """A sentence that is new, and under the construction `start` if there is one.

        It gives None when `PATIENCE` attempts in a row have found none.
        """
        fewest = self._rng.randint(1, self._longest // 2 + 1)
        for attempt in range(PATIENCE):
            budget.check()
            draft = self._attempt(start)
            if draft is None or (draft.words < fewest and attempt < FUSSY):
                continue
            text = fold(written(joined_words(draft.actions, draft.spellings)))
            if text in self._given:
                continue
            wording = realize(self._analyzer, [*draft.actions, Link.ROOT], draft.spellings)
            if wording:
                self._given.add(text)
                return wording
        return None

    def _group(self, entries: list[WordOrPhrase]) -> list[list[WordOrPhrase]]:
        """Each phrase alone, and together the words that fill the same slots."""
        kinds = defaultdict(list)
        for entry in entries:
            type = entry.reading.construction
            kinds[-type if entry.spelling is None else self._automata.fills[type]].append(entry)
        return list(kinds.values())

    def _start_kinds(self, start: int | None) -> list[list[WordOrPhrase]]:
        under, start = self._grammar.lattice.under, start or self._grammar.root
        entries = [e for e in self._entries if not start or under(e.reading.construction, start)]
        if start is None:
            # Any construct is a sentence, but a word alone shows nothing.
            entries = [entry for entry in entries if entry.spelling is None] or entries
        return self._group(entries)

    def _measure(self) -> None:
        improved = True
        while improved:
            improved, rests = False, Memo(self._rest)
            for slot, kinds in self._kinds.items():
                length = min(self._length(kind[0], rests) for kind in kinds)
                if length < self._shortest[slot]:
                    self._shortest[slot], improved = length, True

    def _length(self, entry: WordOrPhrase, rests: Mapping[State | None, float]) -> float:
        if entry.spelling is not None:
            return 1
        return max(1, rests[self._automata.start(entry.reading.construction)])

    def _rest(self, state: State | None) -> float:
        if state is None:
            return 0
        first = self._grammar.slots.first[state.construction.type]
        return sum(
            self._shortest[first + i]
            for i, member in enumerate(state.construction.constituents)
            if not (state.closed >> i & 1 or member.presence.absent or member.presence.gap)
        )

    def _attempt(self, start: int | None) -> Draft | None:
        """Depth first, until there have been too many dead ends."""
        empty = Draft(Unifier(self._grammar.lattice))
        choices, dead_ends = [self._fillings(empty, self._starts[start], None)], 0
        # Constructions of one constituent can go down for ever without a word.
        while choices and dead_ends <= DEAD_ENDS and len(choices) < 20 * self._longest:
            draft = next(choices[-1], None)
            if draft is None:
                choices.pop()
                dead_ends += 1
            elif draft.open is None:
                return draft
            else:
                choices.append(self._continuations(draft, draft.open))
        return None

    def _continuations(self, draft: Draft, open: OpenConstruct) -> Iterator[Draft]:
        state = open.state
        moves = [move for ways in state.moves.values() for move in ways]
        moves += state.endings if state.closed else ()
        for move in self._rng.sample(moves, len(moves)):
            if move.gap and not open.needs_gap:
                continue
            if move.slot is not None:
                yield from self._fillings(draft, self._kinds[move.slot], move)
            else:
                ended = self._advanced(draft, move, None)
                if ended:
                    yield ended

    def _fillings(
        self, draft: Draft, kinds: list[list[WordOrPhrase]], move: Move | None
    ) -> Iterator[Draft]:
        open, rng = draft.open, self._rng
        reserved = open.reserved + self._rests[move.target] if open and move else 0
        room = self._longest - draft.words - reserved
        # A weighted shuffle, or a word that an idiom needs would be as likely as all other nouns.
        for kind in sorted(kinds, key=lambda k: rng.expovariate(len(k).bit_length())):
            for entry in rng.sample(kind, min(len(kind), TRIES)):
                words = entry.spelling
                length = len(words.split()) if words else self._length(entry, self._rests)
                filled = self._filled(draft, entry, move, reserved) if length <= room else None
                if filled:
                    yield filled

    def _filled(
        self, draft: Draft, entry: WordOrPhrase, move: Move | None, reserved: float
    ) -> Draft | None:
        type, graph, spelling = entry.reading.construction, entry.reading.graph, entry.spelling
        unifier, parent = draft.unifier.copy(), draft.open
        node = unifier.add(graph)
        if parent and move and move.member:
            slot = unifier.follow(parent.node, move.member.name)
            if slot is None or not unifier.unify(slot, node):
                return None
        if spelling is None:
            members = self._grammar.constructions[type].constituents
            needs_gap = any(member.presence.extraposed for member in members)
            needs_gap |= bool(parent and parent.needs_gap and parent.slash <= 0)
            state = self._automata.start(type)
            return evolve(
                draft,
                unifier=unifier,
                open=OpenConstruct(state, node, move, parent, reserved, 0, needs_gap),
            )
        actions, spellings = (*draft.actions, entry.reading), (*draft.spellings, spelling)
        draft = Draft(unifier, parent, actions, spellings, draft.words + len(spelling.split()))
        return self._advanced(draft, move, Finished(type))

    def _advanced(self, draft: Draft, move: Move | None, child: Finished | None) -> Draft | None:
        """Take a move, and then those of the ancestors that it completes."""
        open, actions = draft.open, draft.actions
        while open and move:
            filler, inner = (child.type, child.slash) if child else (0, 0)
            slash = slash_after(self._grammar.lattice, open.slash, move, filler, inner)
            loop = open.loop
            if child:  # only a first constituent has the same words as the construct so far
                loop = 0 if open.state.closed else child.loop
            actions += (move,)
            if slash is None:
                return None
            if move.target:
                open = open._replace(state=move.target, slash=slash, loop=loop)
                return evolve(draft, open=open, actions=actions)
            type = open.state.construction.type
            own = self._automata.loops[type]
            if slash < 0 or own & loop:
                return None
            child, move, open = Finished(type, slash, loop | own), open.move, open.parent
        return None if child and child.slash else evolve(draft, open=None, actions=actions)
