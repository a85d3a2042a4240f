"""The ICSI analyzer's cost: uniform choices, normalized as its left-corner parser does."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from math import log, prod
from operator import mul

from ecgc.compiler.census import usable_mask
from ecgc.compiler.model import Construction
from ecgc.compiler.slots import Slots
from ecgc.features import Lattice, bits

DEPTH = 16
"""How many steps down the first children the analyzer sums over."""


class LeftCornerCost:
    """The `Ranking` of a .prefs project, which gives the costs that ICSI's analyzer does."""

    def __init__(
        self, lattice: Lattice, constructions: Mapping[int, Construction], slots: Slots
    ) -> None:
        self._slots = slots
        usable = usable_mask(constructions)
        self._breadth = [
            (lattice.below[s.member.type] & usable).bit_count() or 1 for s in slots.all
        ]
        self._share = [
            slot.member.presence.local / breadth
            for slot, breadth in zip(slots.all, self._breadth, strict=True)
        ]
        self._first = [
            prod(c.constituents[i].presence.absent for i in bits(c.order.earlier[position]))
            for c, position, _ in slots.all
        ]
        self._phrases: dict[int, list[int]] = defaultdict(list)
        words: Counter[int] = Counter()
        for type in bits(usable):
            for slot in bits(slots.filled_by(type)):
                if type in slots.first:
                    self._phrases[slot].append(type)
                else:
                    words[slot] += 1
        self._norms = self._reach(words, (1 << len(slots.all)) - 1)
        self._corners: dict[int, int] = {}
        self._reaches: dict[int, dict[int, float]] = {}

    def root(self, type: int) -> float:
        return 0.0

    def fill(self, slot: int, filler: int) -> float:
        return -log(self._breadth[slot])

    def favourites(self, slot: int) -> Set[int]:
        return frozenset()

    def corner(self, type: int) -> int:
        """Words that fill the same slots begin constituents alike, so one stands for them all."""
        return self._corners.setdefault(self._slots.filled_by(type), type)

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        begun = self._slots.begun_by(corner)
        norms = {
            slot: self._norms[slot] / self._slots.all[slot].member.presence.local
            for slot, weight in choices.items()
            if weight and begun >> slot & 1 and self._norms[slot]
        }
        if len(set(norms.values())) <= 1:
            return -log(next(iter(norms.values()), 1))
        if corner not in self._reaches:
            direct = Counter(bits(self._slots.filled_by(corner)))
            self._reaches[corner] = self._reach(direct, begun)
        reach = {slot: choices[slot] * self._reaches[corner][slot] for slot in norms}
        total = sum(reach.values())
        return log(sum(reach[slot] / norms[slot] for slot in norms) / total) if total else 0.0

    def _reach(self, words: Counter[int], relevant: int) -> dict[int, float]:
        """How likely each slot is to begin with one of some words, given how many fit each."""
        slots = list(bits(relevant))
        leading = [slot for slot in slots if self._first[slot]]
        parents = [self._slots.all[slot].construction.type for slot in leading]
        weights = [self._first[slot] * self._share[slot] for slot in leading]
        live = set(parents)
        # Slots with the same fillers have the same sum over them, which is taken once.
        kinds: dict[tuple[int, tuple[int, ...]], int] = {}
        kind_of = {
            slot: kinds.setdefault(
                (words[slot], tuple(filter(live.__contains__, self._phrases.get(slot, ())))),
                len(kinds),
            )
            for slot in slots
        }
        leading_kinds = [kind_of[slot] for slot in leading]
        sums = [0.0] * len(kinds)
        for _ in range(DEPTH):
            begins = dict.fromkeys(live, 0.0)
            reaches = map(mul, weights, map(sums.__getitem__, leading_kinds))
            for parent, reach in zip(parents, reaches, strict=True):
                begins[parent] += reach
            sums = [count + sum(map(begins.__getitem__, phrases)) for count, phrases in kinds]
        return {slot: self._share[slot] * sums[kind] for slot, kind in kind_of.items()}
