"""How analyses are ranked: log weights that add up over a tree."""

from collections.abc import Mapping, Set
from math import log
from typing import Protocol

from ecgc.compiler.model import Construction
from ecgc.compiler.slots import Slots
from ecgc.features import Lattice, bits


class Ranking(Protocol):
    def root(self, type: int) -> float:
        """For a construct that is no constituent of another."""

    def fill(self, slot: int, filler: int) -> float:
        """For a construct in a slot, beside the probability that the slot is filled at all."""

    def favourites(self, slot: int) -> Set[int]:
        """The phrases that a slot prefers. For all others, `fill` is `root` plus one constant."""

    def corner(self, type: int) -> int:
        """What `entry` needs to know of the lexical construct that a constituent begins with."""

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        """For a word that begins a constituent other than a first child.

        `choices` holds the slots that are open there, each with the probability that all those
        before it are absent.
        """


def usable_mask(constructions: Mapping[int, Construction]) -> int:
    return sum(1 << type for type, construction in constructions.items() if construction.usable)


class SmoothedCounts:
    """The thesis's constructional score, with counts smoothed so that nothing is impossible.

    Every construction has one more than its count. A slot has one more filler for each kind that it
    has seen, shared out by those counts. Without any counts this is the uniform score.
    """

    def __init__(
        self, lattice: Lattice, constructions: Mapping[int, Construction], slots: Slots
    ) -> None:
        self._lattice, self._constructions, self._slots = lattice, constructions, slots
        self._usable = usable_mask(constructions)
        self._total = sum(c.count + 1 for c in constructions.values() if c.usable)
        self._possible: dict[int, float] = {}
        self._phrases: dict[int, list[int]] = {}

    def root(self, type: int) -> float:
        return log((self._constructions[type].count + 1) / self._total)

    def fill(self, slot: int, filler: int) -> float:
        construction, _, member = self._slots.all[slot]
        seen = construction.filler_counts.get(member.name, {})
        own = self._constructions[filler].count + 1
        # A count for a general construction is shared out among those under it.
        groups = [t for t in self._lattice.ancestors(filler) if t in seen] if seen else []
        shared = (t for t in groups if not self._constructions[t].usable)
        count = seen.get(filler, 0) + sum(seen[t] * own / self._mass_under(t) for t in shared)
        unseen = len(seen) or 1
        prior = own / self._mass_under(member.type)
        return log((count + unseen * prior) / (sum(seen.values()) + unseen))

    def favourites(self, slot: int) -> Set[int]:
        construction, _, member = self._slots.all[slot]
        seen = construction.filler_counts.get(member.name, {})
        return set[int]().union(*map(self._phrases_under, seen))

    def _phrases_under(self, type: int) -> list[int]:
        if type not in self._phrases:
            under = self._lattice.under
            self._phrases[type] = [phrase for phrase in self._slots.first if under(phrase, type)]
        return self._phrases[type]

    def _mass_under(self, type: int) -> float:
        if type not in self._possible:
            fillers = bits(self._lattice.below[type] & self._usable)
            self._possible[type] = sum(self._constructions[filler].count + 1 for filler in fillers)
        return self._possible[type]

    def corner(self, type: int) -> int:
        return 0

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        return 0.0
