"""How analyses are ranked: log weights that add up over a tree."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property
from math import log
from typing import NamedTuple, Protocol

from attrs import field, frozen

from ecgc.compiler.census import Census
from ecgc.compiler.model import Construction
from ecgc.compiler.slots import Slots
from ecgc.compiler.weights import Event, Weights
from ecgc.features import Lattice

OUTRANKED = log(2)
"""A word of the standard library is at most half as likely as a user's that could stand for it."""
OUTRANKED_BY_CONCEPTS = 4.0
"""The lead that it takes where concepts have weights, since the library's favour its own."""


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


class _SlotTally(NamedTuple):
    """What is the same for all fillers of a slot. A share is what each of a filler's uses adds."""

    seen: Mapping[int, float]
    shares: dict[int, float]
    """For each general construction with a count, which is shared out among those under it."""
    unseen_share: float
    total: float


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
    ) -> None:
        self._lattice, self._constructions, self._slots = lattice, constructions, slots
        self._census = census
        self._phrases: dict[int, list[int]] = {}
        self._ancestors: dict[int, list[int]] = {}
        self._tallies: dict[int, _SlotTally] = {}

    def root(self, type: int) -> float:
        return log((self._constructions[type].count + 1) / self._census.all.mass)

    def fill(self, slot: int, filler: int) -> float:
        seen, shares, unseen_share, total = self._tallies.get(slot) or self._tally(slot)
        share = unseen_share
        if shares:
            if filler not in self._ancestors:
                self._ancestors[filler] = self._lattice.ancestors(filler)
            share += sum([shares[type] for type in self._ancestors[filler] if type in shares])
        count = seen.get(filler, 0) + (self._constructions[filler].count + 1) * share
        return log(count / total)

    def _tally(self, slot: int) -> _SlotTally:
        construction, _, member = self._slots.all[slot]
        seen, under = construction.filler_counts.get(member.name, {}), self._census.under
        present = (t for t in seen if t in self._constructions)  # an excerpt lacks some
        groups = (t for t in present if not self._constructions[t].usable and under(t).mass)
        shares = {type: seen[type] / under(type).mass for type in groups}
        unseen = len(seen) or 1
        total = sum(seen.values()) + unseen
        self._tallies[slot] = _SlotTally(seen, shares, unseen / under(member.type).mass, total)
        return self._tallies[slot]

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


@frozen
class WeightedRanking:
    """A ranking by counts, with the weights of the features that one step can see added to it."""

    counts: Ranking
    weights: Weights
    constructions: Mapping[int, Construction]
    slots: Slots
    outranking: Callable[[int], Sequence[int]] | None = None
    """For a word of the standard library, the user's words that are spelled the same."""
    _uses: dict[int, float] = field(factory=dict, init=False)
    _rivals: dict[int, Sequence[int]] = field(factory=dict, init=False)
    _phrases: dict[str, set[int]] = field(factory=dict, init=False)

    def root(self, type: int) -> float:
        weight = self.counts.root(type) + self._use(type)
        return min([weight, *(self.root(rival) - self._lead for rival in self._rivals_of(type))])

    def fill(self, slot: int, filler: int) -> float:
        weight = self._fill(slot, filler)
        for rival in self._rivals_of(filler):
            if self.slots.filled_by(rival) >> slot & 1:
                weight = min(weight, self._fill(slot, rival) - self._lead)
        return weight

    def _rivals_of(self, type: int) -> Sequence[int]:
        if self.outranking and type not in self._rivals:
            self._rivals[type] = self.outranking(type)
        return self._rivals.get(type, ())

    @property
    def _lead(self) -> float:
        return OUTRANKED_BY_CONCEPTS if self.weights.reranks else OUTRANKED

    def _fill(self, slot: int, filler: int) -> float:
        weight = self.counts.fill(slot, filler) + self._use(filler)
        if "fill" in self.weights.kinds:
            construction, _, member = self.slots.all[slot]
            weight += self.weights.of(Event("fill", construction.type, member.name, filler))
        # The search could not end if going round a cycle raised the score.
        return 0.0 if weight > 0 and self._closes_cycle(slot, filler) else weight

    def _use(self, type: int) -> float:
        if type not in self._uses:
            bare = sum(self.constructions[type].weights.values())
            self._uses[type] = bare + self.weights.of(Event("use", type))
        return self._uses[type]

    def _closes_cycle(self, slot: int, filler: int) -> bool:
        slots = self.slots
        if not slots.sole >> slot & 1:
            return False
        above = slots.spanned_by(slots.all[slot].construction.type)
        return bool(above & slots.sole & slots.of(filler))

    def favourites(self, slot: int) -> Set[int]:
        favourites = set(self.counts.favourites(slot))
        construction, _, member = self.slots.all[slot]
        if self.slots.sole >> slot & 1 and self._may_be_positive:
            return self.slots.first.keys()  # any of them may be held down by `_closes_cycle`
        if "fill" in self.weights.kinds:
            named = self.weights.by_filler(Event("fill", construction.type, member.name))
            favourites.update(*map(self._phrases_under, named))
        return favourites

    @cached_property
    def _may_be_positive(self) -> bool:
        bare = (self.constructions[phrase].weights for phrase in self.slots.first)
        return bool(self.weights.kinds) or any(bare)

    def _phrases_under(self, name: str) -> Set[int]:
        if not self._phrases:
            for phrase in self.slots.first:
                for above in self.weights.lineage(phrase):
                    self._phrases.setdefault(above, set()).add(phrase)
        return self._phrases.get(name, frozenset())

    def corner(self, type: int) -> int:
        return self.counts.corner(type)

    def entry(self, choices: Mapping[int, float], corner: int) -> float:
        return self.counts.entry(choices, corner)
