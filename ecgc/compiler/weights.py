"""What the weights of a grammar's features add up to, for each step that an analysis takes."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ecgc.features import UNTYPED, Lattice
from ecgc.project.weights import ANY, Feature, FeatureKind, WeightTable, entries_of


class Event(NamedTuple):
    """One thing that happens in an analysis. It is like a `Feature`, with types for names.

    It has the features of all that is above its two types.
    """

    kind: FeatureKind
    owner: int
    member: str = ""
    filler: int = UNTYPED


class Weights:
    """The weights that a grammar's files give to named features."""

    def __init__(
        self, lattice: Lattice, imported: WeightTable | None = None, own: WeightTable | None = None
    ) -> None:
        self._lattice = lattice
        self.imported, self.own = imported or {}, own or {}
        self._tables = [table for table in (self.imported, self.own) if table]
        self.kinds = frozenset(kind for table in self._tables for kind, _, _ in table)
        """Those of the features that have a weight."""
        self._lineages: dict[int, list[str]] = {}

    @property
    def reranks(self) -> bool:
        """Whether any feature looks at concepts, which the exact search cannot do."""
        return not self.kinds.isdisjoint(("means", "role"))

    def of(self, event: Event) -> float:
        """The sum of the weights of an event's features."""
        if event.kind not in self.kinds:
            return 0.0
        fillers = self._fillers(event)
        return sum(row.get(name, 0.0) for row in self.rows(event) for name in fillers)

    def rows(self, event: Event) -> Iterator[dict[str, float]]:
        """The weights for an event's owner and member, by the name of the filler."""
        for table, owner in product(self._tables, self._owners(event)):
            row = table.get((event.kind, owner, event.member))
            if row:
                yield row

    def features(self, event: Event) -> Iterator[Feature]:
        """All the features that an event has, whether or not they have a weight."""
        for owner, filler in product(self._owners(event), self._fillers(event)):
            yield Feature(event.kind, owner, event.member, filler)

    def own_features(self) -> dict[Feature, float]:
        """Those that the project's own files name, with their weights."""
        return dict(entries_of(self.own))

    def lineage(self, type: int) -> Sequence[str]:
        """The names of a type and of all above it, the most general first."""
        if type not in self._lineages:
            lattice = self._lattice
            declared = (each for each in lattice.ancestors(type) if not lattice.is_derived(each))
            self._lineages[type] = [lattice.names[each] for each in declared if lattice.names[each]]
        return self._lineages[type]

    def _owners(self, event: Event) -> Sequence[str]:
        names = self.lineage(event.owner)
        return (ANY, *names) if event.kind == "role" else names

    def _fillers(self, event: Event) -> Sequence[str]:
        if event.kind == "use":
            return ("",)
        names = self.lineage(event.filler)
        return (ANY, *names) if event.kind == "role" else names
