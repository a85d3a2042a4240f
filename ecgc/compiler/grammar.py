"""The compiler's result."""

from collections.abc import Iterator, Mapping, Set
from typing import TYPE_CHECKING, TypeVar

from attrs import define, evolve, field

from ecgc.compiler.alternatives import common_members
from ecgc.compiler.census import Census
from ecgc.compiler.guessing import Guessing
from ecgc.compiler.lexicon import Lexicon
from ecgc.compiler.marking import Marking
from ecgc.compiler.model import Construction, Key, Kind, Member, Schema
from ecgc.compiler.nets import Net, Pair
from ecgc.compiler.ranking import Ranking, WeightedRanking
from ecgc.compiler.restrictor import Restrictor
from ecgc.compiler.slots import Slots
from ecgc.compiler.weights import Weights
from ecgc.diagnostics import Diagnostic
from ecgc.features import Lattice
from ecgc.project.weights import WeightTable

if TYPE_CHECKING:
    from ecgc.compiler.listed import ListedWords

T = TypeVar("T")


@define(eq=False, repr=False)
class Grammar:
    """All that the analyzer, the generator and the learners need of a compiled project.

    A word of a list is compiled when it is first looked up, and only then gets its numbers. Going
    through all `schemas` or `constructions` compiles every word. `core` spares that.
    """

    lattice: Lattice
    schemas: Mapping[int, Schema]
    constructions: Mapping[int, Construction]
    core: Mapping[Key, int]
    """The types that are there from the start: all that is written, the listed words that are
    named somewhere, and a sample of each kind of word."""
    listed: "ListedWords | None"
    """All other words of lists, if it has any lists."""
    lexicon: Lexicon
    slots: Slots
    census: Census
    ranking: Ranking
    restrictor: Restrictor
    constrained: Set[int]
    """The schemas whose constraints hold of every node of their type."""
    root: int | None
    """`ROOT`, if there is one. Otherwise any construct over all the words is an analysis."""
    examples: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    """With an error among them, the grammar is good for inspection only."""
    nets: Mapping[str, Net] = field(factory=dict)
    """The x-schemas, by name."""
    maps: Mapping[int, tuple[Pair, ...]] = field(factory=dict, kw_only=True)
    """The pairs of each map that has any."""
    marking: Marking = field(factory=Marking, kw_only=True)
    guessing: Guessing = field(factory=Guessing, kw_only=True)

    @property
    def weights(self) -> Weights:
        """Those of the named features."""
        if isinstance(self.ranking, WeightedRanking):
            return self.ranking.weights
        return Weights(self.lattice, self.constructions)

    def reweighted(self, own: WeightTable) -> "Grammar":
        """The same grammar, as if its own files gave these weights to named features."""
        assert isinstance(self.ranking, WeightedRanking)
        weights = Weights(self.lattice, self.constructions, self.weights.imported, own)
        return evolve(self, ranking=evolve(self.ranking, weights=weights))

    def is_clitic(self, key: str, type: int) -> bool:
        """Whether a construction, or one above it, is annotated `proclitic` or `enclitic`."""
        return any(k == key and self.lattice.under(type, t) for k, t in self.guessing.clitics)

    def find(self, kind: Kind, name: str) -> int | None:
        """The type that has a name. That of an ontology type is given without its `@`."""
        if (kind, name) in self.core or not self.listed:
            return self.core.get((kind, name))
        return self.listed.find(kind, name)

    def names(self, kind: Kind) -> Iterator[str]:
        """The names of all the types of one kind. No word is compiled for this."""
        yield from (name for other, name in self.core if other == kind)
        if self.listed:
            yield from self.listed.table.all_names(kind)

    def core_definitions(self, definitions: Mapping[int, T]) -> Iterator[T]:
        """Those of `schemas`, or of `constructions`, that are in the `core`."""
        return (definitions[type] for type in self.core.values() if type in definitions)

    def members(self, type: int) -> Mapping[str, Member]:
        """What a schema or construction declares or inherits. `A & B` has what either has."""
        definition = self.schemas.get(type) or self.constructions.get(type)
        if definition:
            return definition.members
        if type in self.lattice.alternatives:
            return common_members(self.lattice, [*map(self.members, self.lattice.options(type))])
        parts = (part for part in self.lattice.parts(type) if part != type)
        return {name: member for part in parts for name, member in self.members(part).items()}
