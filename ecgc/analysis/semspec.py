"""The semantic specification: all that the constructs of an analysis mean and evoke."""

from collections import defaultdict
from collections.abc import Iterable

from ecgc.analysis.contributions import contributions
from ecgc.analysis.results import Analysis
from ecgc.features import UNTYPED, postorder, role_name


class Semspec:
    """A view of an analysis's nodes, without the constructs and without the unfilled roles.

    A role is filled if it leads to a value, to a construct's meaning, to a type narrower than the
    declared one, or to a node that another schema instance shares. Each filler of a repeated role
    stands under a key of its own, of which `role_name` gives the role.
    """

    def __init__(self, analysis: Analysis) -> None:
        self._graph, self._grammar = analysis.graph, analysis.grammar
        self.nodes = analysis.nodes
        self.instances = list(dict.fromkeys(self._instances(analysis)))
        """The meaning poles and evoked nodes, from the root construct down."""
        self._holders: dict[int, list[tuple[int, str]]] = defaultdict(list)
        roles = {node: self.all_roles(node) for node in self.instances}
        everything = list(roles)
        for node in everything:
            for role, filler in roles[node].items():
                self._holders[filler].append((node, role))
                if filler not in roles:
                    roles[filler] = self.all_roles(filler)
                    everything.append(filler)
        telling = {*self.instances, *filter(self._is_telling, everything)}
        filled = self._above(telling - analysis.implied)
        if telling & analysis.implied:
            filled |= self._above(telling) & analysis.implied
        self.roles: dict[int, dict[str, int]] = {}
        """Each node's filled roles."""
        for node in postorder(self.instances, lambda n: filled & {*roles[n].values()}):
            self.roles[node] = {r: n for r, n in roles[node].items() if n in filled}
        self.tops = self._tops()
        """The root construct's meaning, and the fewest instances that reach all the rest."""

    def all_roles(self, node: int) -> dict[str, int]:
        """A node's roles, filled or not. A construct has none here, since it is no meaning."""
        return (
            {} if self._graph.types[node] in self._grammar.constructions else self.nodes[node].roles
        )

    def _instances(self, analysis: Analysis) -> Iterable[int]:
        for _, pole, evoked in contributions(analysis, with_omitted=True):
            if pole is not None:
                yield pole
            yield from (node for node in evoked if self.nodes[node] != (None, None, {}))

    def _is_telling(self, node: int) -> bool:
        holders, types = self._holders[node], self._graph.types
        if self.nodes[node].value is not None:
            return True
        declared = [UNTYPED]
        for holder, role in holders:
            if holder != holders[0][0]:
                return True
            member = self._grammar.members(types[holder]).get(role_name(role))
            if member:
                declared.append(member.type)
        return self._grammar.lattice.settled(types[node]) not in declared

    def _above(self, nodes: set[int]) -> set[int]:
        above, queue = set(nodes), list(nodes)
        for node in queue:
            for holder, _ in self._holders[node]:
                if holder not in above:
                    above.add(holder)
                    queue.append(holder)
        return above

    def _tops(self) -> list[int]:
        # In reverse postorder, no node comes after one that reaches it unless they form a cycle.
        tops: list[int] = []
        reached: set[int] = set()
        for node in reversed(postorder(self.instances, lambda n: self.roles[n].values())):
            if node not in reached:
                tops.append(node)
                reached.update(postorder([node], lambda n: {*self.roles[n].values()} - reached))
        first = self.instances[:1] if self._is_root_meaning() else []
        return list(dict.fromkeys([*first, *reversed(tops)]))

    def _is_root_meaning(self) -> bool:
        return self.instances[:1] == [self.nodes[0].roles.get("m")]
