"""How many usable constructions there are under each type, and how often they have been seen."""

from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from ecgc.compiler.model import Construction
from ecgc.features import Lattice, bits


class Tally(NamedTuple):
    """Some usable constructions: their number, and the sum of their counts."""

    number: int
    uses: float

    @property
    def mass(self) -> float:
        """The sum of their counts, with one added to each."""
        return self.number + self.uses


def usable_mask(constructions: Mapping[int, Construction]) -> int:
    """The bit set of the constructions that an analysis can hold an instance of."""
    return sum(1 << type for type, construction in constructions.items() if construction.usable)


class Census:
    """Counts the usable constructions for the scores, with the listed words not yet compiled."""

    def __init__(
        self,
        lattice: Lattice,
        compiled: Mapping[int, Construction],
        listed: Iterable[tuple[tuple[int, ...], Tally]] = (),
    ) -> None:
        """`listed` has the other constructions in groups, each after the parents of its members."""
        self._lattice, self._listed = lattice, list(listed)
        self._counts = {type: each.count for type, each in compiled.items() if each.usable}
        self._usable = usable_mask(compiled)
        self._under: dict[int, Tally] = {}
        self._by_parent: dict[int, int] = {}
        for number, (parents, _) in enumerate(self._listed):
            for parent in parents:
                self._by_parent[parent] = self._by_parent.get(parent, 0) | 1 << number

    @cached_property
    def all(self) -> Tally:
        """The tally of the whole grammar."""
        return self._tally(self._counts, (tally for _, tally in self._listed))

    def under(self, type: int) -> Tally:
        """The tally of the constructions that can fill a constituent of a type."""
        if type not in self._under:
            below = self._lattice.below
            choice = self._lattice.choice(type)
            wanted = reduce(or_, map(self._groups_under, choice.types), 0)
            excluded = reduce(or_, map(self._groups_under, choice.excluded_types), 0)
            groups = (self._listed[number][1] for number in bits(wanted & ~excluded))
            self._under[type] = self._tally(bits(below[type] & self._usable), groups)
        return self._under[type]

    def _groups_under(self, type: int) -> int:
        """The bit set of the listed groups that have a parent under each part of a type."""
        found = (1 << len(self._listed)) - 1
        for part in self._lattice.parts(type):
            below = self._lattice.below[part]
            fitting = (groups for parent, groups in self._by_parent.items() if below >> parent & 1)
            found &= reduce(or_, fitting, 0)
        return found

    def _tally(self, compiled: Iterable[int], groups: Iterable[Tally]) -> Tally:
        counts, tallies = [self._counts[type] for type in compiled], list(groups)
        number = len(counts) + sum(tally.number for tally in tallies)
        return Tally(number, sum(counts) + sum(tally.uses for tally in tallies))
