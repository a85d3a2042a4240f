"""How analyses are ranked: log weights that add up over a tree."""

from collections.abc import Callable, Mapping, Sequence, Set
from math import log
from typing import Protocol

from ecgc.compiler.census import Census
from ecgc.compiler.model import Construction
from ecgc.compiler.slots import Slots
from ecgc.features import Lattice

OUTRANKED = log(2)
"""A word of the standard library is at most half as likely as a user's that could stand for it."""


class Ranking(Protocol):
    """The weights that the analyzer adds up. Each is a logarithm, and higher is better."""

    def root(self, type: int) -> float:
        """The weight of a construct that is no constituent of another."""

    def fill(self, slot: int, filler: int) -> float:
        """The weight of a construct in a slot, apart from the chance that the slot is filled."""

    def favourites(self, slot: int) -> Set[int]:
        """The phrases that a slot prefers. For all others, `fill` is `root` plus one constant."""

    def corner(self, type: int) -> int:
        """What `entry` needs to know of the lexical construct that a constituent begins with."""

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        """The weight of a word that begins a constituent other than a first child.

        `choices` holds the slots that are open there, each with the probability that all those
        before it are absent.
        """


class SmoothedCounts:
    """The thesis's constructional score, with counts smoothed so that nothing is impossible.

    Every construction has one more than its count. A slot has one more filler for each kind that it
    has seen, shared out by those counts. Without any counts this is the uniform score.
    """

    def __init__(
        self,
        lattice: Lattice,
        constructions: Mapping[int, Construction],
        slots: Slots,
        census: Census,
        outranking: Callable[[int], Sequence[int]] | None = None,
    ) -> None:
        """`outranking` gives, for a word of the standard library, the user's words spelled so."""
        self._lattice, self._constructions, self._slots = lattice, constructions, slots
        self._census, self._outranking = census, outranking
        self._phrases: dict[int, list[int]] = {}

    def root(self, type: int) -> float:
        weight = log((self._constructions[type].count + 1) / self._census.all.mass)
        rivals = self._outranking(type) if self._outranking else ()
        return min([weight, *(self.root(rival) - OUTRANKED for rival in rivals)])

    def fill(self, slot: int, filler: int) -> float:
        rivals = self._outranking(filler) if self._outranking else ()
        fitting = (rival for rival in rivals if self._slots.filled_by(rival) >> slot & 1)
        ceilings = (self._fill(slot, rival) - OUTRANKED for rival in fitting)
        return min([self._fill(slot, filler), *ceilings])

    def _fill(self, slot: int, filler: int) -> float:
        construction, _, member = self._slots.all[slot]
        seen = construction.filler_counts.get(member.name, {})
        own, under = self._constructions[filler].count + 1, self._census.under
        # A count for a general construction is shared out among those under it.
        groups = [t for t in self._lattice.ancestors(filler) if t in seen] if seen else []
        shared = (t for t in groups if not self._constructions[t].usable)
        count = seen.get(filler, 0) + sum(seen[t] * own / under(t).mass for t in shared)
        unseen = len(seen) or 1
        prior = own / under(member.type).mass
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

    def corner(self, type: int) -> int:
        return 0

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        return 0.0
