"""How many usable constructions there are under each type, and how often they have been seen."""

from collections.abc import Iterable, Mapping
from functools import cached_property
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

    @cached_property
    def all(self) -> Tally:
        """The tally of the whole grammar."""
        return self._tally(self._counts, (tally for _, tally in self._listed))

    def under(self, type: int) -> Tally:
        """The tally of the constructions that can fill a constituent of a type."""
        if type not in self._under:
            below = self._lattice.below
            choice = self._lattice.choice(type)
            groups = (
                tally
                for parents, tally in self._listed
                if any(self._covers(option, parents) for option in choice.types)
                and not any(self._covers(each, parents) for each in choice.excluded_types)
            )
            self._under[type] = self._tally(bits(below[type] & self._usable), groups)
        return self._under[type]

    def _covers(self, type: int, parents: tuple[int, ...]) -> bool:
        below, parts = self._lattice.below, self._lattice.parts(type)
        return all(any(below[part] >> parent & 1 for parent in parents) for part in parts)

    def _tally(self, compiled: Iterable[int], groups: Iterable[Tally]) -> Tally:
        counts, tallies = [self._counts[type] for type in compiled], list(groups)
        number = len(counts) + sum(tally.number for tally in tallies)
        return Tally(number, sum(counts) + sum(tally.uses for tally in tallies))
