"""Unification that remembers where each type and value came from, so as to explain a failure."""

from typing import NamedTuple

from attrs import frozen

from ecgc.features.choices import BUT, OR
from ecgc.features.graph import CLASH, NO_ARCS, UNTYPED, Graph, Origin
from ecgc.features.lattice import Lattice
from ecgc.features.unifier import Unifier


@frozen
class Side:
    """One of the two things that could not be unified, and where it came from."""

    content: str
    """The type or quoted value, as a message would name it."""
    origin: Origin | None
    node: int
    """The node that brought it into the unifier."""


@frozen
class Clash:
    """A failed unification: the two sides that met at the end of `path`."""

    path: tuple[str, ...]
    receiver: Side
    giver: Side


class _Sources(NamedTuple):
    """For each node that has its type or value from one merged into it, that other node."""

    of_types: dict[int, int]
    of_values: dict[int, int]


class TracingUnifier(Unifier):
    """A slower unifier that also knows the origin of each type and value."""

    __slots__ = ("_given_types", "_given_values", "_type_origins", "_value_origins")

    def __init__(self, lattice: Lattice) -> None:
        super().__init__(lattice)
        self._given_types: list[int] = []
        self._given_values: list[str | None] = []
        self._type_origins: list[Origin | None] = []
        self._value_origins: list[Origin | None] = []

    def add(self, graph: Graph) -> int:
        self._given_types += graph.types
        self._given_values += graph.values
        self._type_origins += graph.type_origins or [None] * len(graph.types)
        self._value_origins += graph.value_origins or [None] * len(graph.types)
        return super().add(graph)

    def reach(self, node: int, role: str, type: int, origin: Origin | None) -> int:
        """Follow a role, and make it, with the given type, if it is not there."""
        target = self.follow(node, role)
        if target is None:
            target = len(self.types)
            self.types.append(type)
            self.values.append(None)
            self.arcs.append(NO_ARCS)
            self._given_types.append(type)
            self._given_values.append(None)
            self._type_origins.append(origin)
            self._value_origins.append(None)
            self.link(node, role, target)
        return target

    def overwrite(self, node: int, type: int, value: str | None, origin: Origin | None) -> bool:
        """Replace a node's value, or else its type. A node with roles can take no value."""
        node = self.find(node)
        if value is None:
            self.types[node] = self._given_types[node] = type
            self._type_origins[node] = origin
        elif self.arcs[node]:
            self.failure = node, self.add(Graph([UNTYPED], [value], [NO_ARCS], (), [origin]))
            return False
        else:
            self.values[node] = self._given_values[node] = value
            self._value_origins[node] = origin
        return True

    def _choose_value(self, a: int, b: int, type: int, pairs: list[tuple[int, int]]) -> int:
        had_none = self.values[a] is None and self.values[b] is None
        type = super()._choose_value(a, b, type, pairs)
        if had_none and self.values[a] is not None:  # it is the last alternative
            self._given_values[a] = self.values[a]
            self._value_origins[a] = self._type_origins[self._sources().of_types.get(b, b)]
        return type

    def template(self) -> Graph:
        """The structure under the first node, with its origins."""
        graph, numbers = self.freeze()
        type_sources, value_sources = self._sources()
        graph.type_origins = [self._type_origins[type_sources.get(n, n)] for n in numbers]
        graph.value_origins = [self._value_origins[value_sources.get(n, n)] for n in numbers]
        return graph

    def clash(self, root: int = 0) -> Clash:
        """Why the last unification failed."""
        a, b = self.failure
        typed = self.lattice.meet(self.types[a], self.types[b]) == CLASH or a == b
        type_sources, value_sources = self._sources()

        def side(node: int) -> Side:
            if not typed and self.values[node] is not None:
                source = value_sources.get(node, node)
                return Side(f'"{self.values[node]}"', self._value_origins[source], source)
            source = type_sources.get(node, node)
            name = self.lattice.names[self.types[node]] or "a structure with roles"
            if name.startswith("not "):
                name = f"other than {name.removeprefix('not ').replace(BUT, OR)}"
            return Side(name, self._type_origins[source], source)

        if a == b:
            return Clash(self.path(root, a), side(a), self._by_roles(a, value_sources))
        return Clash(self.path(root, a), side(a), side(b))

    def _by_roles(self, node: int, value_sources: dict[int, int]) -> Side:
        """A node none of whose alternatives can hold, as its roles have it."""
        fillers = {role: self.find(node + to) for role, to in sorted(self.arcs[node].items())}
        valued = {role: n for role, n in fillers.items() if self.values[n] is not None}
        shown = ", ".join(f'{role} "{self.values[n]}"' for role, n in valued.items())
        source = next((value_sources.get(n, n) for n in valued.values()), node)
        return Side(f"something with {shown or 'these roles'}", self._value_origins[source], source)

    def path(self, root: int, goal: int) -> tuple[str, ...]:
        """A shortest path from `root` to `goal`; empty if there is none."""
        reached = [self.find(root)]
        paths: dict[int, tuple[str, ...]] = {reached[0]: ()}
        for node in reached:
            for role, distance in self.arcs[node].items():
                target = self.find(node + distance)
                if target not in paths:
                    in_set = self.types[node] in self.lattice.member_types
                    paths[target] = paths[node] if in_set else (*paths[node], role)
                    reached.append(target)
        return paths.get(self.find(goal), ())

    def _sources(self) -> _Sources:
        type_sources: dict[int, int] = {}
        value_sources: dict[int, int] = {}
        given = self._given_types
        for merged in self.forward:
            node = self.find(merged)
            best = given[type_sources.get(node, node)]
            is_better = given[merged] == self.types[node] or best == UNTYPED
            if best != self.types[node] and (is_better or self._narrows(given[merged], best)):
                type_sources[node] = merged
            value = self.values[node]
            if value != self._given_values[node] and value == self._given_values[merged]:
                value_sources.setdefault(node, merged)
        return _Sources(type_sources, value_sources)

    def _narrows(self, type: int, other: int) -> bool:
        """Whether a choice is a better source than a plain type, where neither is the result."""
        return type in self.lattice.choices and other not in self.lattice.choices
