"""Which parts of a construct the constructions above it can test.

The analyzer keeps only these while it searches, and treats constructs that agree on them as one.
Leaving out too much costs time and never a wrong answer, as each analysis is checked in full.
"""

from collections import defaultdict
from collections.abc import Mapping
from sys import maxsize

from ecgc.compiler.model import Construction, Schema
from ecgc.features import UNTYPED, Graph, Lattice, Unifier


class Restrictor:
    """Says how much of a construct's feature structure the search has to keep."""

    def __init__(
        self,
        lattice: Lattice,
        schemas: Mapping[int, Schema],
        constructions: Mapping[int, Construction],
    ) -> None:
        self._lattice, self._schemas, self._constructions = lattice, schemas, constructions
        self._reached: dict[int, set[str]] = defaultdict(set)
        self.depth = maxsize if lattice.marked else 0
        """The length of the longest path that a phrasal construction mentions."""
        for construction in constructions.values():
            if construction.usable and construction.constituents:
                self._survey(construction.template)
        self._usual: dict[tuple[int, str], int | None] = {}

    def _survey(self, template: Graph) -> None:
        levels = {0: 0}
        for node, arcs in enumerate(template.arcs):
            for distance in arcs.values():
                levels.setdefault(node + distance, levels[node] + 1)
            if arcs and node and self._is_construction(template.types[node]):
                for head in self._lattice.heads(template.types[node]):
                    self._reached[head].update(arcs)
        self.depth = max(self.depth, max(levels.values()) + 1)

    def _is_construction(self, type: int) -> bool:
        return self._lattice.heads(type)[0] in self._constructions

    def visible(self, type: int) -> frozenset[str] | None:
        """The members of a construct that some chain reaches from outside. None means all."""
        if type in self._lattice.member_types:
            return frozenset()  # no chain goes through a set
        if not self._is_construction(type):
            return None
        below = self._lattice.below
        subtypes = below[type]
        if subtypes.bit_count() == 1:
            related = self._lattice.ancestors(subtypes.bit_length() - 1)
        else:
            related = [other for other in self._reached if below[other] & subtypes]
        return frozenset().union(*(self._reached.get(other, ()) for other in related))

    def lean(self, graph: Graph) -> Graph:
        """A graph without sets, and without the roles that only repeat their declarations."""
        unifier = Unifier(self._lattice)
        unifier.add(graph)
        types, values, arcs, shared = graph.types, graph.values, unifier.arcs, graph.shared()
        if unifier.has_sets():
            sets = self._lattice.member_types
            for node, roles in enumerate(arcs):
                arcs[node] = {role: d for role, d in roles.items() if types[node + d] not in sets}
        for node in reversed(range(len(types))):
            if arcs[node] and types[node] in self._schemas:
                arcs[node] = {
                    role: distance
                    for role, distance in arcs[node].items()
                    if node + distance in shared
                    or arcs[node + distance]
                    or values[node + distance] is not None
                    or types[node + distance] != self._usual_type(types[node], role)
                }
        lean, _ = unifier.freeze()
        return lean

    def _usual_type(self, schema: int, role: str) -> int | None:
        """The type that any node of this role has, in whichever ancestor it was made."""
        if (schema, role) not in self._usual:
            members = (self._schemas[a].members for a in self._lattice.ancestors(schema))
            declared = {member[role].type for member in members if role in member} or {UNTYPED}
            type = declared.pop()
            tested = type and self._lattice.below[type] & self._lattice.marked
            self._usual[schema, role] = None if declared or tested else type
        return self._usual[schema, role]
