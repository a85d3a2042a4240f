"""What the slots of one type ask of a filler, indexed by the meaning that they ask for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ecgc.features import UNTYPED, Graph, Lattice

Demand = tuple[Graph, int]
"""What some slots ask of their filler, and the bit set of those slots."""

FEW = 16
"""Up to so many demands are simply all tried."""


class Demands:
    """In a grammar with a phrase for each verb, this spares trying every verb in every phrase."""

    def __init__(self, lattice: Lattice, demands: Sequence[Demand]) -> None:
        self._lattice, self._all = lattice, demands
        self._by_meaning: dict[int, list[Demand]] = defaultdict(list)
        if len(demands) > FEW:
            for graph, slots in demands:
                self._by_meaning[self._meaning(graph)].append((graph, slots))

    def worth_trying(self, template: Graph) -> Iterable[Demand]:
        """All that a filler's template may fit. A type without subtypes meets only those above."""
        meaning = self._meaning(template) if self._by_meaning else UNTYPED
        if meaning == UNTYPED or self._lattice.below[meaning].bit_count() > 1:
            return self._all
        wanted = (UNTYPED, *self._lattice.ancestors(meaning))
        return (demand for type in wanted for demand in self._by_meaning.get(type, ()))

    def _meaning(self, graph: Graph) -> int:
        """The type of the meaning pole if it is a declared one, and else `UNTYPED`."""
        lattice, pole = self._lattice, graph.at("m")
        type = UNTYPED if pole is None else graph.types[pole]
        return UNTYPED if lattice.is_derived(type) or type in lattice.member_types else type
