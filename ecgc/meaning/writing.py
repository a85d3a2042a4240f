"""Writing a meaning in PENMAN, which makes a tree of the graph."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import count

from ecgc.meaning import spelling
from ecgc.meaning.entries import CONTEXT, MEMBER, PARTS
from ecgc.meaning.graph import GROUP, Meaning, Role

INDENT = "    "

Held = tuple[str, Role]
"""A node's variable, and one of its roles."""


def write_meaning(meaning: Meaning, *, one_line: bool = False) -> str:
    """The graph, with the variables `x0`, `x1` and so on. An empty one is `()`."""
    return _Writer(meaning, one_line).text()


class _Tree:
    """Where each node opens: as near to a top as roles lead, or else under an inverse role."""

    def __init__(self, meaning: Meaning) -> None:
        self._items = meaning.items
        self.tops = list(dict.fromkeys(meaning.tops))
        self.homes: dict[str, Held | None] = dict.fromkeys(self.tops)
        """For each node but the tops, the role at which it opens."""
        self.inverses: dict[str, list[Held]] = defaultdict(list)
        """For each node, the roles that it fills and that are written on it, backwards."""
        for top in self.tops:
            self._grow(top)
        outside = [node for node in self._items if node not in self.homes]
        # For each node, the roles that it fills in those outside, numbered to keep their order.
        self._holders: dict[str, list[tuple[int, Held]]] = defaultdict(list)
        numbers = count()
        for node in outside:
            for role in self._items[node].roles:
                if not role.constant:
                    self._holders[role.filler].append((next(numbers), (node, role)))
        self._hang_on(self.homes.keys() & self._holders.keys())
        for node in outside:
            if node not in self.homes:
                self.tops.append(node)
                self.homes[node] = None
                self._hang_on(self._grow(node))

    def _grow(self, start: str) -> list[str]:
        """Add all that a node's roles lead to, breadth first."""
        grown = [start]
        for node in grown:
            for role in self._items[node].roles:
                if not role.constant and role.filler not in self.homes:
                    self.homes[role.filler] = node, role
                    grown.append(role.filler)
        return grown

    def _hang_on(self, nodes: Iterable[str]) -> None:
        """Add all that is connected with these nodes of the tree."""
        waiting = sorted(link for node in nodes for link in self._holders.get(node, ()))
        while waiting:
            _, (holder, role) = heappop(waiting)
            if holder not in self.homes:
                self.homes[holder] = holder, role
                self.inverses[role.filler].append((holder, role))
                for node in self._grow(holder):
                    for link in self._holders.get(node, ()):
                        heappush(waiting, link)


class _Writer:
    """`penman.format` lays a tree out alike, but it recurses, and a meaning can be very deep."""

    def __init__(self, meaning: Meaning, one_line: bool) -> None:
        self._meaning, self._tree, self._one_line = meaning, _Tree(meaning), one_line
        self._variables: dict[str, str] = {}
        self._parts: list[str] = []

    def text(self) -> str:
        tops = self._tree.tops
        if not tops:
            return "()"
        alone = len(tops) == 1 and tops[0] not in self._meaning.literals
        # Each open node writes until it comes to one that opens within it, which it yields.
        open_nodes = [self._node(tops[0], 1) if alone else self._group()]
        while open_nodes:
            inner = next(open_nodes[-1], None)
            if inner is None:
                open_nodes.pop()
                self._parts.append(")")
            else:
                open_nodes.append(self._node(inner, len(open_nodes) + 1))
        return "".join(self._parts)

    def _group(self) -> Iterator[str]:
        self._parts.append(f"(x / {GROUP}")
        for number, top in enumerate(self._tree.tops, 1):
            self._parts.append(f"{self._margin(1)}:snt{number} ")
            if top in self._meaning.literals:
                self._parts.append(spelling.constant(self._meaning.items[top].concept))
            else:
                yield top

    def _node(self, node: str, depth: int) -> Iterator[str]:
        """A node's own roles come first, and then the inverse ones that hang on it."""
        write, homes, margin = self._parts.append, self._tree.homes, self._margin(depth)
        write(f"({self._variable(node)} / {self._concept(node)}")
        for role in dict.fromkeys(self._meaning.items[node].roles):
            if role.constant:
                name = spelling.role(role.name, constant=True)
                write(f"{margin}:{name} {spelling.constant(role.filler)}")
            elif homes[node] != (node, role):
                write(f"{margin}:{spelling.role(role.name)} ")
                if homes[role.filler] == (node, role):
                    yield role.filler
                else:
                    write(self._variable(role.filler))
        for holder, role in self._tree.inverses.get(node, ()):
            write(f"{margin}:{spelling.role(role.name, inverse=True)} ")
            yield holder

    def _margin(self, depth: int) -> str:
        return " " if self._one_line else "\n" + INDENT * depth

    def _variable(self, node: str) -> str:
        return self._variables.setdefault(node, f"x{len(self._variables)}")

    def _concept(self, node: str) -> str:
        """In quotes if a node of that concept would be taken for a wrapper, which it is not."""
        concept, roles = self._meaning.items[node]
        if concept == GROUP and node in self._tree.tops:
            if all(MEMBER.fullmatch(role.name) for role in roles):
                return spelling.quoted(concept)
        elif concept == CONTEXT and not (roles and all(f":{r.name}" in PARTS for r in roles)):
            return spelling.quoted(concept)
        return spelling.concept(concept)
