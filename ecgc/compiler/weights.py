"""What the weights of a grammar's features add up to, for each step that an analysis takes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ecgc.compiler.model import Construction
from ecgc.features import UNTYPED, Lattice
from ecgc.project.weights import (
    ANY,
    CONCEPT_KINDS,
    WORD_KINDS,
    Feature,
    FeatureKind,
    WeightTable,
    names_of_word,
)

GRAIN = 2.0**-28
"""Weights are multiples of this, so that sums are exact and equal scores tie."""


def grained(weight: float) -> float:
    """The nearest multiple of `GRAIN`."""
    return round(weight / GRAIN) * GRAIN


class Event(NamedTuple):
    """One thing that happens in an analysis. It is like a `Feature`, with types for names.

    It has the features of all that is above its two types.
    """

    kind: FeatureKind
    owner: int
    member: str = ""
    filler: int = UNTYPED
    word: str = ""


class Weights:
    """The weights that a grammar's files give to named features."""

    def __init__(
        self,
        lattice: Lattice,
        constructions: Mapping[int, Construction],
        imported: WeightTable | None = None,
        own: WeightTable | None = None,
    ) -> None:
        self._lattice, self._constructions = lattice, constructions
        self.imported, self.own = imported or {}, own or {}
        self._tables = [table for table in (self.imported, self.own) if table]
        self.kinds = frozenset(kind for table in self._tables for kind, _, _ in table)
        """Those of the features that have a weight."""
        self._ancestors: dict[int, list[int]] = {}
        self._rows_of: dict[tuple[str, int, str], list[dict[str, float]]] = {}
        self._lineages: dict[tuple[int, str], list[str]] = {}

    @property
    def reranks(self) -> bool:
        """Whether any feature looks at concepts, which the exact search cannot do."""
        return not self.kinds.isdisjoint(CONCEPT_KINDS)

    @property
    def weighs_neighbours(self) -> bool:
        """Whether any feature is of a word, and of the one before or after it."""
        keys = (key for table in self._tables for key in table)
        return any(kind in WORD_KINDS and not member for kind, _, member in keys)

    def of(self, event: Event) -> float:
        """The sum of the weights of an event's features."""
        if event.kind not in self.kinds:
            return 0.0
        rows = self._rows(event)
        fillers = self._fillers(event) if rows else ()
        return sum([row[name] for row in rows for name in fillers if name in row])

    def by_filler(self, event: Event) -> dict[str, float]:
        """The weights for an event's owner and member, whatever its filler is."""
        sums: dict[str, float] = {}
        for row in self._rows(event):
            for filler, weight in row.items():
                sums[filler] = sums.get(filler, 0.0) + weight
        return sums

    def words(self) -> Iterator[tuple[FeatureKind, str]]:
        """Each word that a feature names, with the feature's kind. Some come more than once."""
        for table in self._tables:
            for (kind, _, _), row in table.items():
                if kind in WORD_KINDS:
                    yield from ((kind, word) for word in row)

    def _rows(self, event: Event) -> list[dict[str, float]]:
        kind, _, member = key = event[:3]
        if key not in self._rows_of:
            pairs = product(self._tables, self._owners(event))
            rows = (table.get((kind, name, member)) for table, name in pairs)
            self._rows_of[key] = list(filter(None, rows))
        return self._rows_of[key]

    def features(self, event: Event) -> Iterator[Feature]:
        """All the features that an event has, whether or not they have a weight."""
        for owner, filler in product(self._owners(event), self._fillers(event)):
            yield Feature(event.kind, owner, event.member, filler)

    def lineage(self, type: int, constituent: str = "") -> Sequence[str]:
        """The names of a type and of all above it, or of those that have a constituent.

        The most general comes first.
        """
        if (type, constituent) not in self._lineages:
            above = self._ancestors.get(type) or self._named_ancestors(type)
            if constituent:
                above = [each for each in above if constituent in self._constructions[each].members]
            self._lineages[type, constituent] = [self._lattice.names[each] for each in above]
        return self._lineages[type, constituent]

    def _named_ancestors(self, type: int) -> list[int]:
        lattice = self._lattice
        declared = (each for each in lattice.ancestors(type) if not lattice.is_derived(each))
        self._ancestors[type] = [each for each in declared if lattice.names[each]]
        return self._ancestors[type]

    def _owners(self, event: Event) -> Sequence[str]:
        if event.kind == "role":
            return ANY, *self.lineage(event.owner)
        return self.lineage(event.owner, event.member)

    def _fillers(self, event: Event) -> Sequence[str]:
        if event.kind == "has":
            return names_of_word(event.word)
        if event.kind == "use" or event.kind in WORD_KINDS:
            return (event.word,)
        names = self.lineage(event.filler)
        return (ANY, *names) if event.kind == "role" else names
