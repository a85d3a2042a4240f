"""Feature structures, held as parallel sequences with one entry for each node."""

import marshal
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from attrs import define, field

from ecgc.diagnostics import Span

UNTYPED = 0
CLASH = -1

Arcs = Mapping[str, int]
NO_ARCS: Arcs = {}

T = TypeVar("T", bound=Hashable)


class Origin(NamedTuple):
    """The declaration or constraint that a piece of information comes from."""

    owner: str
    text: str
    span: Span


@define(getstate_setstate=False)
class Graph:
    """A rooted feature structure, which nothing changes once it is made. Node 0 is the root.

    An arc holds the distance to its target and not the target's number, so graphs can be laid end
    to end without renumbering, and only the nodes that they have in common cost anything to unify.
    """

    types: Sequence[int]
    values: Sequence[str | None]
    arcs: Sequence[Arcs]
    type_origins: Sequence[Origin | None] = field(default=(), eq=False, repr=False)
    value_origins: Sequence[Origin | None] = field(default=(), eq=False, repr=False)

    def roles(self, node: int) -> dict[str, int]:
        """The node that each role of a node leads to."""
        return {role: node + distance for role, distance in self.arcs[node].items()}

    def at(self, *path: str) -> int | None:
        """The node at the end of a path from the root, or None if a role is missing."""
        node = 0
        for role in path:
            if role not in self.arcs[node]:
                return None
            node += self.arcs[node][role]
        return node

    def shared(self) -> set[int]:
        """The nodes that more than one arc leads to."""
        targets = Counter(n + d for n, arcs in enumerate(self.arcs) for d in arcs.values())
        return {node for node, count in targets.items() if count > 1}

    def key(self) -> bytes:
        """Bytes that are equal for equal graphs, to look a graph up by.

        They are in version 2 of marshal's format, since later ones also record object identity.
        """
        parts: Any = self.types, self.values, self.arcs
        return marshal.dumps(parts, 2)


def leaf(type: int = UNTYPED, value: str | None = None, origin: Origin | None = None) -> Graph:
    """A graph of one node, with which to give another node a type or a value."""
    return Graph([type], [value], [NO_ARCS], [origin], [origin])


def bits(mask: int) -> Iterator[int]:
    """The members of a bit set, highest first."""
    while mask:
        member = mask.bit_length() - 1
        yield member
        mask ^= 1 << member


def postorder(starts: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[T]:
    """All that `starts` reach, each after its successors, but for those that close a cycle."""
    # Every command that loads a grammar comes here, and importing networkx would cost it 0.1 s.
    order: list[T] = []
    seen: set[T] = set()
    path: list[T] = []
    branches = [iter(starts)]
    while branches:
        for node in branches[-1]:
            if node not in seen:
                seen.add(node)
                path.append(node)
                branches.append(iter(successors(node)))
                break
        else:
            branches.pop()
            if path:
                order.append(path.pop())
    return order
