"""Writing a meaning in PENMAN, which makes a tree of the graph."""

from collections import defaultdict
from heapq import heappop, heappush
from typing import NamedTuple

from ecgc.meaning import spelling
from ecgc.meaning.entries import CONTEXT, MEMBER, PARTS
from ecgc.meaning.graph import GROUP, Edge, Meaning

INDENT = "    "


def write_meaning(meaning: Meaning, *, one_line: bool = False) -> str:
    """The graph, with the variables `x0`, `x1` and so on. An empty one is `()`."""
    tree = _Tree(meaning)
    if not tree.tops:
        return "()"
    members = [tree.member(number, top) for number, top in enumerate(tree.tops, 1)]
    if len(members) == 1 and members[0].opens:
        return _text(tree, members, 0, one_line)
    return f"(x / {GROUP}{_text(tree, members, 1, one_line)})"


class _Branch(NamedTuple):
    role: str
    """As it is spelled."""
    target: str
    """A variable of the meaning, or a constant as it is spelled."""
    constant: bool = False
    opens: bool = False
    """Whether the node is written out here, and not only mentioned."""


class _Tree:
    """Where each node opens: as near to a top as roles lead, or else under an inverse role."""

    def __init__(self, meaning: Meaning) -> None:
        self.meaning = meaning
        self.tops = list(dict.fromkeys(meaning.tops))
        self._homes: dict[str, Edge | None] = dict.fromkeys(self.tops)
        self._inverses: dict[str, list[Edge]] = defaultdict(list)
        self._ranks = {variable: rank for rank, variable in enumerate(meaning.items)}
        # The edges that point into the tree from outside it, by the order of their holders.
        self._waiting: list[tuple[int, Edge]] = []
        for top in self.tops:
            self._grow(top)
        if len(self._homes) < len(meaning.items):
            self._hang_the_rest()

    def _grow(self, start: str) -> list[str]:
        grown = [start]
        for node in grown:
            for name, filler, constant in self.meaning.items[node].roles:
                if not constant and filler not in self._homes:
                    self._homes[filler] = Edge(node, name, filler)
                    grown.append(filler)
        return grown

    def _hang_the_rest(self) -> None:
        self._hang_on(list(self._homes))
        for variable in self.meaning.items:
            if variable not in self._homes:
                self.tops.append(variable)
                self._homes[variable] = None
                self._hang_on(self._grow(variable))

    def _hang_on(self, nodes: list[str]) -> None:
        """Add all that is connected with these nodes of the tree."""
        self._await_holders(nodes)
        while self._waiting:
            _, edge = heappop(self._waiting)
            if edge.holder not in self._homes:
                self._homes[edge.holder] = edge
                self._inverses[edge.filler].append(edge)
                self._await_holders(self._grow(edge.holder))

    def _await_holders(self, nodes: list[str]) -> None:
        for node in nodes:
            for edge in self.meaning.incoming[node]:
                if edge.holder not in self._homes:
                    heappush(self._waiting, (self._ranks[edge.holder], edge))

    def member(self, number: int, top: str) -> _Branch:
        """A top as a branch of `multi-sentence`."""
        if top in self.meaning.literals:
            value = spelling.constant(self.meaning.items[top].concept)
            return _Branch(f"snt{number}", value, constant=True)
        return _Branch(f"snt{number}", top, opens=True)

    def branches(self, node: str) -> list[_Branch]:
        """A node's own roles, and then the inverse ones that hang on it."""
        branches = []
        for name, filler, constant in dict.fromkeys(self.meaning.items[node].roles):
            spelled = spelling.role(name, constant=constant)
            if constant:
                branches.append(_Branch(spelled, spelling.constant(filler), constant=True))
            elif self._homes[node] != (node, name, filler):
                opens = self._homes[filler] == (node, name, filler)
                branches.append(_Branch(spelled, filler, opens=opens))
        for edge in self._inverses.get(node, ()):
            branches.append(
                _Branch(spelling.role(edge.role, inverse=True), edge.holder, opens=True)
            )
        return branches

    def concept(self, node: str) -> str:
        """In quotes if a node of that concept would be taken for a wrapper, which it is not."""
        concept, roles = self.meaning.items[node]
        if concept == GROUP and node in self.tops:
            if all(MEMBER.fullmatch(role.name) for role in roles):
                return spelling.quoted(concept)
        elif concept == CONTEXT and not (roles and all(f":{r.name}" in PARTS for r in roles)):
            return spelling.quoted(concept)
        return spelling.concept(concept)


def _text(tree: _Tree, branches: list[_Branch], depth: int, one_line: bool) -> str:
    """`penman.format` lays a tree out alike, but it recurses, and a meaning can be very deep."""
    variables: dict[str, str] = {}
    parts: list[str] = []
    # None closes a node.
    stack: list[_Branch | None] = [*reversed(branches)]
    while stack:
        branch = stack.pop()
        if branch is None:
            parts.append(")")
            depth -= 1
            continue
        if depth:
            parts.append(f" :{branch.role} " if one_line else f"\n{INDENT * depth}:{branch.role} ")
        if branch.constant:
            parts.append(branch.target)
            continue
        variable = variables.setdefault(branch.target, f"x{len(variables)}")
        if branch.opens:
            parts.append(f"({variable} / {tree.concept(branch.target)}")
            stack += [None, *reversed(tree.branches(branch.target))]
            depth += 1
        else:
            parts.append(variable)
    return "".join(parts)
