"""Words of lists that no phrase can tell apart, so that only one of them has to be unified."""

from ecgc.compiler.model import Construction
from ecgc.features import Graph, Lattice

ANY_SPELLING = "\0"


class LookAlikes:
    """Lets one listed word's types stand for those of all others that have the same ancestors.

    Nothing names a type outside the grammar's core, so it unifies with just what its twin does.
    Only two such types, which clash, now unify. The analysis is checked in full for that.
    """

    def __init__(self, lattice: Lattice) -> None:
        """All the types that the lattice has so far are the core."""
        self._lattice, self._core = lattice, len(lattice.names)
        self._twins: dict[int, int] = {}
        self._by_parents: dict[frozenset[int], int] = {}
        self._by_template: dict[bytes, int] = {}

    def blurred(self, word: Graph) -> Graph:
        """A word's feature structure, with each of its own types replaced by its twin."""
        types = [type if type < self._core else self._twin(type) for type in word.types]
        return Graph(types, word.values, word.arcs)

    def first_like(self, word: Construction) -> int:
        """The first construction to be asked about that fills just the slots that this one does.

        No constraint quotes the spelling of a word outside the core, so any other is as good.
        """
        if word.type < self._core:
            return word.type
        graph = self.blurred(word.template)
        values = [ANY_SPELLING if value == word.spelling else value for value in graph.values]
        return self._by_template.setdefault(Graph(graph.types, values, graph.arcs).key(), word.type)

    def _twin(self, type: int) -> int:
        parents = self._lattice.parents[type]
        if type < self._core or not parents or self._lattice.is_derived(type):
            return type
        if type not in self._twins:
            alike = frozenset(map(self._twin, parents))
            self._twins[type] = self._by_parents.setdefault(alike, type)
        return self._twins[type]
