"""The forest of a meaning: every construct that says a part of it and nothing else.

It is the analyzer's chart with the target's nodes in place of word positions. The same automata
order the constituents, from left to right.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import chain, count

from ecgc.analysis.automata import Automata, Move, State
from ecgc.analysis.gaps import slash_after
from ecgc.analysis.limits import Budget
from ecgc.analysis.memo import Memo
from ecgc.analysis.nodes import Link
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.roots import can_be_sentence
from ecgc.features import bits
from ecgc.generation.distance import Distance
from ecgc.generation.idioms import IdiomParts
from ecgc.generation.modifier_runs import ModifierRuns
from ecgc.generation.open_words import OpenWording
from ecgc.generation.outline import Outline
from ecgc.generation.phrases import Phrase, PhraseKey, Said, Trees
from ecgc.generation.plain import PlainSentences
from ecgc.generation.screening import Screen
from ecgc.generation.shapes import Placement, Shape, Shapes
from ecgc.generation.target import Target

EDGES_IN_A_PHRASE = 4
"""A phrase, with its key and its masks, takes as much memory as so many edges."""

Shelves = dict[int, dict[int | None, list[tuple[int, Phrase]]]]
"""By slot, and then by the anchor of its meaning. A construct and a filler whose numbers share a
bit cannot combine."""


class Chart:
    """Combines words and constructions from the bottom up, into all that says a part of the target.

    After `fill`, the sentences that say all of it hang from `goal`.
    """

    def __init__(
        self,
        automata: Automata,
        idioms: IdiomParts,
        target: Target,
        budget: Budget,
        open_words: OpenWording,
    ) -> None:
        self._open_words = open_words
        self._idioms, self._mute_fillers = idioms, Memo(self._find_mute_fillers)
        self._automata, self._target, self._budget = automata, target, budget
        self._grammar, self.is_vague = automata.grammar, target.is_vague
        self._shapes, self._screen = Shapes(target), Screen(target)
        self.runs = (ModifierRuns(target) or None) if target.in_order else None
        self._phrases: dict[PhraseKey, Phrase] = {}
        self._agenda: list[tuple[int, int, Phrase]] = []
        self._ties, self._size = count(), 0
        self._waiting: Shelves = defaultdict(lambda: defaultdict(list))
        self._fillers: Shelves = defaultdict(lambda: defaultdict(list))
        self._slots = self._extraposed = 0
        self._displaced: set[tuple[int, int | None]] = set()
        """The construction and anchor of each construct that could be an extraposed filler."""
        self._postponed: dict[tuple[int, int | None], list[tuple[Phrase, Move, Phrase | None]]] = {}
        """Moves that leave a gap for which there is no filler yet, by its type and anchor."""
        self._gap_holders: set[tuple[int, int | None]] | None = None
        """The constructions and anchors of the constructs that may have a gap. None for all."""
        self.spellings: dict[int, str] = {}
        """By the `id` of a reading."""
        self.constructs: list[Phrase] = []
        self.goal = Trees()

    def fill(self, fragments: bool = False) -> None:
        """Build the forest. With `fragments`, also build what can be no part of a sentence."""
        seeds = list(self._seeds())
        types = {said.shape: reading.construction for reading, said in seeds}
        self._outline = Outline(self._automata, self._target, self._screen, types)
        self._plain = (
            PlainSentences(self._target, self._outline, types) if self._target.is_plain else None
        )
        if not fragments:
            usable = self._outline.viable((self._plain or self._outline).usable)
            self._gap_holders = self._outline.gap_holders(usable)
            seeds = [(each, said) for each, said in seeds if said.shape in usable]
        self._distance = Distance(self._target, self._outline, (said.shape for _, said in seeds))
        for reading, said in seeds:
            self._start(reading, said)
        while self._agenda:
            _, _, phrase = heappop(self._agenda)
            if phrase.state:
                self._wait(phrase, phrase.state)
            else:
                self._offer(phrase)

    def _seeds(self) -> Iterator[tuple[Reading, Said]]:
        """Each word and construction, wherever it fits."""
        target = self._target
        concepts = set(target.labels[: target.size])
        listed = target.index.candidates(concepts, target.constants)
        for reading, spelling in chain(listed, self._open_words.words_for(target, self._budget)):
            if spelling:
                self.spellings[id(reading)] = spelling
            for shape, closed, holders in self._shapes.of(reading):
                self._spend()
                if not holders & ~closed:
                    yield reading, Said(shape, closed)

    def _start(self, reading: Reading, said: Said) -> None:
        type, slots = reading.construction, self._grammar.slots
        if id(reading) in self.spellings:
            word = self._phrase(PhraseKey(said, None, type, self._automata.corners[type]))
            word.edges.append((reading, None, None))
            return
        self._phrase(PhraseKey(said, self._automata.start(type), type))
        for slot in bits(slots.of(type)):
            self._slots |= 1 << slot
            self._extraposed |= slots.all[slot].member.presence.extraposed << slot

    def _phrase(self, key: PhraseKey) -> Phrase:
        if key not in self._phrases:
            phrase = self._phrases[key] = Phrase(key)
            # The largest go first, so that a search that is cut short has some sentence to give.
            heappush(self._agenda, (-phrase.touched.bit_count(), next(self._ties), phrase))
        return self._phrases[key]

    def _wait(self, left: Phrase, state: State) -> None:
        shape = left.said.shape
        for ending in state.endings if left.edges else ():
            self._advance(left, ending, None)
        for slot, moves in state.moves.items():
            name = self._grammar.slots.all[slot].member.name
            if name in self._target.index.mute[left.type]:
                for child in self._mute_fillers[slot]:
                    for move in moves:
                        self._advance(left, move, child)
                continue
            anchor = shape.anchor(name, "m")
            mask = self._mask(self._screen.prints[shape, name].has, left.touched, left.said.closed)
            self._waiting[slot][anchor].append((mask, left))
            for child in _matching(self._fillers[slot], anchor, mask):
                for move in moves:
                    self._advance(left, move, child)

    def _find_mute_fillers(self, slot: int) -> list[Phrase]:
        fillers = []
        for tree, graph, words in self._idioms.of[slot]:
            said = Said(Shape(graph, {}, 0, mute=True), 0)
            filler = Phrase(PhraseKey(said, None, tree.type, tree.corner))
            filler.edges += tree.edges
            fillers.append(filler)
            self.spellings.update((id(word.reading), word.spelling or "") for word in words)
        return fillers

    def _offer(self, child: Phrase) -> None:
        self.constructs.append(child)
        if self._is_sentence(child):
            self.goal.edges.append((Link.ROOT, None, child))
        fills, said = self._automata.fills[child.type], child.said
        if fills & self._extraposed and not child.slash:
            self._displace(child)
        mask = self._mask(self._screen.prints[said.shape, None].bars, said.closed, child.touched)
        for slot in bits(fills & self._slots):
            if self._plain and not self._plain.admits[slot, child.head]:
                continue
            self._fillers[slot][child.head].append((mask, child))
            for left in _matching(self._waiting[slot], child.head, mask):
                for move in left.state.moves[slot] if left.state else ():
                    self._advance(left, move, child)

    def _mask(self, marks: int, first: int, second: int) -> int:
        """What one side has closed, the other must not have touched."""
        size = self._target.size
        return (marks << size | first) << size | second

    def _is_sentence(self, phrase: Phrase) -> bool:
        target = self._target
        return (
            phrase.touched == target.everything
            and can_be_sentence(self._grammar, phrase.type)
            and not phrase.slash
            and not self._automata.joints.is_affix[phrase.type]
            and target.can_be_top(phrase.head)
            and self._shapes.can_end(phrase.said.shape)
        )

    def _displace(self, filler: Phrase) -> None:
        if (filler.type, filler.head) not in self._displaced:
            self._displaced.add((filler.type, filler.head))
            for gap in list(filter(self._has_filler, self._postponed)):
                for postponed in self._postponed.pop(gap):
                    self._advance(*postponed)

    def _has_filler(self, gap: tuple[int, int | None]) -> bool:
        wanted, anchor = gap
        return any(
            self._grammar.lattice.admits(wanted, type)
            and (None in (anchor, head) or anchor == head)
            for type, head in self._displaced
        )

    def _may_hold_gap(self, phrase: Phrase) -> bool:
        holders = self._gap_holders
        return (
            holders is None
            or (phrase.type, phrase.head) in holders
            or (phrase.type, None) in holders
        )

    def _advance(self, left: Phrase, move: Move, child: Phrase | None) -> None:
        if self.runs and child and not self.runs.allow(left.touched | child.touched):
            return
        self._spend()
        filler, inner = (child.type, child.slash) if child else (0, 0)
        slash = slash_after(self._grammar.lattice, left.slash, move, filler, inner)
        if slash is None or (slash > 0 and not self._may_hold_gap(left)):
            return
        if move.gap:
            gap = move.gap.type, left.said.shape.anchor(move.gap.name, "m")
            if gap in self._postponed or not self._has_filler(gap):
                self._postponed.setdefault(gap, []).append((left, move, child))
                return
        first = left if left.edges or not child else child
        if move.target is None and slash < 0:
            return
        for placement in self._shapes.after[
            move, left.said.shape, child.said.shape if child else None
        ]:
            said = self._said(placement, left, move, child)
            if said:
                phrase = self._phrase(PhraseKey(said, move.target, left.type, first.corner, slash))
                phrase.edges.append((move, left if left.edges else None, child))

    def _said(
        self, placement: Placement, left: Phrase, move: Move, child: Phrase | None
    ) -> Said | None:
        _, closed, mentioned, attached = left.said
        if child and move.slot is not None:
            closed, mentioned = closed | child.said.closed, mentioned | child.said.mentioned
            joining, head = child.said.attached, placement.shape.head
            if child.head != head:
                joining = frozenset()
                if child.head is not None and child.head >= 0:
                    if head is not None and self._outline.splits(child.head, child.touched, head):
                        return None
                    mentioned |= 1 << child.head
                    joining = frozenset([(move.slot, child.head)])
            if attached & joining:
                return None
            attached |= joining
        if closed & (placement.shape.touched | placement.closed):
            return None
        closed |= placement.closed
        if placement.holders & ~closed or self._distance.forsakes(
            placement.shape, mentioned, closed
        ):
            return None
        if attached:  # a closed node cannot come again in any case
            attached = frozenset([pair for pair in attached if not closed >> pair[1] & 1])
        near = placement.shape.touched & ~self._distance.far[placement.shape].nodes
        return Said(placement.shape, closed, mentioned & near, attached)

    def _spend(self) -> None:
        self._size += 1
        self._budget.check(self._size + EDGES_IN_A_PHRASE * len(self._phrases) + self._shapes.size)


def _matching(
    shelves: dict[int | None, list[tuple[int, Phrase]]], anchor: int | None, mask: int
) -> list[Phrase]:
    groups = shelves.values() if anchor is None else (shelves[anchor], shelves[None])
    return [phrase for group in groups for other, phrase in group if not other & mask]
