"""A grammar with one kind of rule let go, so that its forest holds the trees that break it."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Mapping, Set
from enum import Enum, auto
from functools import cached_property
from weakref import WeakKeyDictionary

from attrs import evolve

from ecgc.analysis.analyzer import REMEMBERED_STATES
from ecgc.analysis.automata import Automata, Move, State
from ecgc.analysis.explanation import prices
from ecgc.analysis.memo import Memo
from ecgc.compiler import Construction, Grammar, Member
from ecgc.compiler.model import WordOrder
from ecgc.compiler.slots import Slots
from ecgc.features import Graph, bits


class Leeway(Enum):
    """What may be wrong with a tree. Its features may clash in any case."""

    FEATURES = auto()
    ORDER = auto()
    """Constituents may stand in any order."""
    ABSENCE = auto()
    """Any constituent may be left out."""
    CLASS = auto()
    """A slot also takes constructs that are near to its type."""


SWEEPING = (Leeway.ABSENCE, Leeway.CLASS)
"""Enough faults of these kinds would make any words a sentence, so a tree may have only one."""


class LooseAutomata(Automata):
    """Allows the moves that need some leeway, and takes their price from their weights."""

    def __init__(self, grammar: Grammar, leeway: Leeway) -> None:
        self.original, self.leeway = grammar, leeway
        self.omitting: set[Move] = set()
        """The moves that pass over a required constituent."""
        super().__init__(_loosened(grammar, leeway))
        self.states = Memo(lambda key: _Charged(self, self.grammar.constructions[key[0]], *key[1:]))

    def overtaken(self, move: Move) -> list[str]:
        """The constituents that are filled already, and should follow the one filled now."""
        if move.slot is None or self.leeway is not Leeway.ORDER:
            return []
        construction = self.original.constructions[move.source.construction.type]
        position, earlier = self.grammar.slots.all[move.slot].position, construction.order.earlier
        ahead = (i for i in bits(move.source.closed) if earlier[i] >> position & 1)
        return [construction.constituents[i].name for i in ahead]

    def omitted(self, move: Move) -> list[Member]:
        """The required constituents that a move passes over."""
        if self.leeway is not Leeway.ABSENCE:
            return []
        members = self.original.constructions[move.source.construction.type].constituents
        closed = move.target.closed if move.target else (1 << len(members)) - 1
        passed = (members[i] for i in sorted(bits(closed & ~move.source.closed)))
        used = {member.name for member in (move.member, move.gap) if member}
        return [m for m in passed if m.name not in used and not m.presence.absent]

    def misfits(self, move: Move, filler: int) -> bool:
        """Whether a move takes a construction that is not under its slot's type."""
        return bool(move.member and not self.grammar.lattice.under(filler, move.member.type))

    def charged(self, moves: list[Move]) -> list[Move]:
        """New moves, which now pay for the order that they break and for what they omit.

        Those that omit several constituents are dropped, since no explanation would use them.
        """
        kept = []
        for move in moves:
            omitted = len(self.omitted(move))
            missing = prices.MISSING_EARLIER if move.member else prices.MISSING_LAST
            price = omitted * (prices.FAULT + missing)
            if self.overtaken(move):
                price += prices.FAULT + prices.MISPLACED
            move.weight -= price * prices.UNIT
            if omitted == 1:
                self.omitting.add(move)
            if omitted <= 1:
                kept.append(move)
        return kept


_kept = WeakKeyDictionary[Automata, dict[Leeway, LooseAutomata]]()


def loose_automata(strict: Automata, leeway: Leeway) -> LooseAutomata:
    """They last as long as the `strict` ones, since building them is most of a short search."""
    kept = _kept.setdefault(strict, {})
    if leeway not in kept or len(kept[leeway].states) > REMEMBERED_STATES:
        kept[leeway] = LooseAutomata(strict.grammar, leeway)
    return kept[leeway]


class _Charged(State):
    _automata: LooseAutomata

    @cached_property
    def moves(self) -> dict[int, list[Move]]:
        charged = {slot: self._automata.charged(ways) for slot, ways in super().moves.items()}
        return {slot: ways for slot, ways in charged.items() if ways}

    @cached_property
    def endings(self) -> list[Move]:
        return self._automata.charged(super().endings)


def _loosened(grammar: Grammar, leeway: Leeway) -> Grammar:
    """A copy of a grammar with one kind of rule let go. Its slots keep their numbers."""
    constructions = grammar.constructions
    if leeway is Leeway.CLASS:
        return evolve(grammar, slots=_ByKinship(grammar, constructions), ranking=_Misfits(grammar))
    changes: dict[Leeway, Callable[[Construction], Construction]] = {
        Leeway.ORDER: _unordered,
        Leeway.ABSENCE: _all_optional,
    }
    if leeway in changes:
        phrases = {type: changes[leeway](constructions[type]) for type in grammar.slots.first}
        constructions = ChainMap(phrases, constructions)  # type: ignore[arg-type]
    return evolve(grammar, constructions=constructions, slots=_ByTypeOnly(grammar, constructions))


def _unordered(construction: Construction) -> Construction:
    free = (0,) * len(construction.constituents)
    return evolve(construction, order=WordOrder(free, free, free))


def _all_optional(construction: Construction) -> Construction:
    members = tuple(
        member._replace(presence=member.presence._replace(absent=member.presence.absent or 1.0))
        for member in construction.constituents
    )
    return evolve(construction, constituents=members)


class _ByTypeOnly(Slots):
    def __init__(self, grammar: Grammar, constructions: Mapping[int, Construction]) -> None:
        phrases = (constructions[type] for type in grammar.slots.first)
        super().__init__(grammar.lattice, constructions, phrases)

    def fits(self, demand: Graph, template: Graph) -> bool:
        return True


class _ByKinship(Slots):
    def __init__(self, grammar: Grammar, constructions: Mapping[int, Construction]) -> None:
        lattice = grammar.lattice
        super().__init__(
            lattice, constructions, map(constructions.__getitem__, grammar.slots.first)
        )
        self._declaring: dict[int, int] = defaultdict(int)
        """The slots of each declared type."""
        for number, slot in enumerate(self.all):
            if slot.member.presence.local:
                others = self._declaring[slot.member.type]
                self.kinds[number] = self.kinds[others.bit_length() - 1] if others else number
                self._declaring[slot.member.type] |= 1 << number
        self._lexical = {
            declared
            for declared in self._declaring
            if not any(lattice.under(phrase, declared) for phrase in self.first)
        }
        self._near = Memo(self._find_near)

    def filled_by(self, type: int) -> int:
        """A construction may be under a slot's type, or in a sister class.

        Words may be cousins too. In a grammar without classes, any word is near to another.
        """
        if type not in self._filled:
            is_word, lattice = type not in self.first, self._lattice
            filled = 0
            for near, slots in self._near[is_word].items():
                if lattice.under(type, near):
                    filled |= slots
            if is_word and not lattice.parents[type]:
                filled |= sum(self._declaring[declared] for declared in self._lexical)
            self._filled[type] = filled
        return self._filled[type]

    def _find_near(self, for_words: bool) -> dict[int, int]:
        """For each type, the slots that take a word, or else a phrase, that is under it."""
        lattice, found = self._lattice, defaultdict[int, int](int)
        for declared, slots in self._declaring.items():
            options = lattice.options(declared)
            above = [parent for option in options for parent in lattice.parents[option]]
            if for_words and declared in self._lexical:
                above += [higher for parent in above for higher in lattice.parents[parent]]
            for near in (*options, *above):
                found[near] |= slots
        return found


class _Misfits:
    """A grammar's ranking, with a price on each filler that is not under its slot's type."""

    def __init__(self, grammar: Grammar) -> None:
        self._lattice, self._slots, self._ranking = grammar.lattice, grammar.slots, grammar.ranking
        self._phrases_under = Memo(self._find_phrases_under)

    def fill(self, slot: int, filler: int) -> float:
        declared = self._slots.all[slot].member.type
        if self._lattice.admits(declared, filler):
            return self._ranking.fill(slot, filler)
        is_sister = filler not in self._slots.first and not self.favourites(slot)
        is_sister &= any(self._lattice.under(filler, t) for t in self._lattice.parents[declared])
        price = prices.SISTER_CLASS if is_sister else prices.FARTHER_CLASS
        return self.root(filler) - (prices.FAULT + price) * prices.UNIT

    def favourites(self, slot: int) -> Set[int]:
        return self._phrases_under[self._slots.all[slot].member.type]

    def _find_phrases_under(self, declared: int) -> set[int]:
        return {phrase for phrase in self._slots.first if self._lattice.under(phrase, declared)}

    def root(self, type: int) -> float:
        return self._ranking.root(type)

    def corner(self, type: int) -> int:
        return 0

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        return 0.0
