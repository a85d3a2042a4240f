"""What the meaning scores count, as bit sets, so that a union of subgraphs is an OR."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ecgc.analysis.omissions import OMITTED
from ecgc.analysis.results import Analysis
from ecgc.analysis.semspec import Semspec
from ecgc.features import CLASH, UNTYPED, Graph, Lattice, postorder, role_name
from ecgc.features.sets import SEPARATOR

Roles = Mapping[int, Mapping[str, int]]


class Size(NamedTuple):
    """How many units and relations a form or a meaning has. The scores compare such sizes."""

    units: int
    relations: int


class Parts:
    """A meaning's units are its instances and its roles; its relations are its bindings.

    Roles that share a filler are one unit, a binding group. A node has a binding for each role
    that leads to it, less one unless it is an instance in its own right.
    """

    def __init__(
        self, instances: Iterable[int], roles: Roles, graph: Graph, lattice: Lattice
    ) -> None:
        self.roles, self._graph, self._lattice = roles, graph, lattice
        self.own: dict[int, int] = {}
        """For a node: itself if it is an instance, and its bindings."""
        self.group: dict[int, int] = {}
        """For a node: the binding group of the roles that it fills."""
        self._relations = self._all = 0
        self._instances = listed = set(instances)
        paths = Counter(filler for fillers in roles.values() for filler in fillers.values())
        for node in roles:
            bindings = self._take(paths[node] + (node in listed) - 1)
            self._relations |= bindings
            self.own[node] = bindings | self._take(node in listed)
            self.group[node] = self._take(node in paths)
        self.size = self.measure(self._all)

    @classmethod
    def of(cls, semspec: Semspec, analysis: Analysis) -> "Parts":
        """A semspec claims a role that is filled, and one that asks for a type."""
        graph, lattice = analysis.graph, analysis.grammar.lattice

        def claimed(node: int) -> dict[str, int]:
            roles = (each for each in semspec.all_roles(node).items() if each[0] != OMITTED)
            return {r: n for r, n in roles if n in semspec.roles or graph.types[n] != UNTYPED}

        nodes = postorder(semspec.instances, lambda node: claimed(node).values())
        return cls(semspec.instances, {node: claimed(node) for node in nodes}, graph, lattice)

    def merged(self, find: Callable[[int], int]) -> "Parts":
        """With the nodes that have one representative as one."""
        roles: dict[int, dict[str, int]] = {find(node): {} for node in self.roles}
        for node, fillers in self.roles.items():
            roles[find(node)] |= {role: find(filler) for role, filler in fillers.items()}
        return Parts(map(find, self._instances), roles, self._graph, self._lattice)

    def _take(self, count: int) -> int:
        taken = ((1 << count) - 1) << self._all.bit_length()
        self._all |= taken
        return taken

    def measure(self, parts: int) -> Size:
        """Count the units and the relations in a bit set of parts."""
        relations = (parts & self._relations).bit_count()
        return Size(parts.bit_count() - relations, relations)

    def mapped(self, node: int, other: "Parts", image: int) -> int:
        """The subgraph that mapping `node` onto `image` grounds: as far as both have roles."""
        parts, pairs = self.own[node], [(node, image)]
        seen = set(pairs)
        for here, there in pairs:
            for role, filler in self.roles[here].items():
                match = other.roles[there].get(role)
                if SEPARATOR in role:
                    match = self._like_filler(filler, role_name(role), other, there)
                if match is not None:
                    parts |= self.own[filler] | self.group[filler]
                    pair = (filler, match)
                    if pair not in seen:
                        seen.add(pair)
                        pairs.append(pair)
        return parts

    def _like_filler(self, filler: int, role: str, other: "Parts", holder: int) -> int | None:
        """Among the fillers of a repeated role in `other`, one that could be this filler."""
        type, value = self._graph.types[filler], self._graph.values[filler]
        for key, each in other.roles[holder].items():
            is_alike = role_name(key) == role and other._graph.values[each] == value
            if is_alike and self._lattice.meet(type, other._graph.types[each]) != CLASH:
                return each
        return None
