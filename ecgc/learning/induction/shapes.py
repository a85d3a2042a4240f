"""A phrase without its fillers: the relational mapping that it is an instance of."""

from itertools import count
from typing import NamedTuple

from ecgc.learning.induction.examples import Constant, Example
from ecgc.learning.induction.trees import Branch, Gap, Leaf, Tree, within
from ecgc.meaning import UNTYPED_CONCEPT, Edge, Item, Meaning, Role


class ShapePart(NamedTuple):
    """What a shape says of one of its constituents."""

    literal: str | None = None
    """The one word that stands here."""
    meaningful: bool = True
    extraposed: bool = False


class Shape(NamedTuple):
    """Its nodes are numbered: those of its parts, in order, and then the `extra` ones."""

    parts: tuple[ShapePart, ...]
    top: int
    extra: tuple[str | None, ...]
    """The concept of a node that has no word, or None for a node inside a part's meaning."""
    edges: tuple[Edge, ...]
    constants: tuple[Constant, ...]

    def role(self, place: int) -> str | None:
        """The role that a part fills, in the top rather than elsewhere. The head has none."""
        edges = sorted(self.edges, key=lambda edge: edge.holder != str(self.top))
        filled = (edge.role for edge in edges if edge.filler == str(place))
        return None if place == self.top else next(filled, None)

    def meaning(self, base: str) -> Meaning:
        """Its graph, in which a node inside a part's meaning has the concept `base`."""
        concepts = [UNTYPED_CONCEPT] * len(self.parts) + [each or base for each in self.extra]
        items = {}
        for node, concept in zip(map(str, count()), concepts, strict=False):
            roles = [Role(edge.role, edge.filler) for edge in self.edges if edge.holder == node]
            roles += [
                Role(*each.kind, constant=True) for each in self.constants if each.node == node
            ]
            items[node] = Item(concept, tuple(roles))
        return Meaning(items, (str(self.top),))


class Unreachable(Exception):
    """A phrase relates a node that no chain of roles leads to."""


class Content(NamedTuple):
    """The nodes, the gaps and the positions of the words that a tree has inside it."""

    nodes: set[str]
    gaps: set[str]
    positions: set[int]

    def holds(self, edge: Edge) -> bool:
        """Whether both ends of an edge are inside."""
        return edge.holder in self.nodes and (edge.filler in self.nodes or edge.filler in self.gaps)

    def calls_for(self, constant: Constant, example: Example) -> bool:
        """Whether a constant's node is inside, with any word that triggers it."""
        trigger = example.triggers.get(constant)
        return constant.node in self.nodes and (trigger is None or trigger in self.positions)


def content(part: Tree) -> Content:
    """All that is inside a tree."""
    found = Content(set(), set(), set())
    for inner in within(part):
        if isinstance(inner, Gap):
            found.gaps.add(inner.node)
        elif isinstance(inner, Branch):
            found.nodes.update(inner.silent)
        else:
            found.positions.add(inner.position)
            if inner.node is not None:
                found.nodes.add(inner.node)
    return found


def shape(phrase: Branch, example: Example) -> Shape:
    """A phrase states what holds within it and within none of its parts."""
    whole, parts = content(phrase), [content(p) for p in phrase.parts if p.node is not None]
    edges = [
        a
        for a in example.meaning.edges
        if whole.holds(a) and not any(part.holds(a) for part in parts)
    ]
    constants = [
        constant
        for constant in example.constants
        if whole.calls_for(constant, example)
        and not any(part.calls_for(constant, example) for part in parts)
    ]
    numbers = {part.node: str(i) for i, part in enumerate(phrase.parts) if part.node is not None}
    mentioned = {n for source, _, target in edges for n in (source, target)}
    inner = (mentioned | {c.node for c in constants}) - {*numbers, *phrase.silent}
    for node in sorted(inner, key=int):
        edges += [edge for edge in _route(phrase, node, example) if edge not in edges]
    extra = _in_canonical_order(phrase, edges, list(numbers))
    numbers |= {node: str(len(phrase.parts) + i) for i, node in enumerate(extra)}
    return Shape(
        shape_parts(phrase, example),
        int(numbers[phrase.node]),
        tuple(example.concept(node) if node in phrase.silent else None for node in extra),
        tuple(
            sorted(Edge(numbers[source], role, numbers[target]) for source, role, target in edges)
        ),
        tuple(sorted(constant._replace(node=numbers[constant.node]) for constant in constants)),
    )


def shape_parts(phrase: Branch, example: Example) -> tuple[ShapePart, ...]:
    """The `parts` of a phrase's shape, which are much quicker to find than the rest."""
    return tuple(_part(part, phrase, example) for part in phrase.parts)


def _part(part: Tree, phrase: Branch, example: Example) -> ShapePart:
    if isinstance(part, Leaf) and part.node is None:
        interchangeable = part.marker and part.position not in example.triggers.values()
        return ShapePart(None if interchangeable else example.words[part.position], False)
    return ShapePart(extraposed=part is phrase.filler)


def _route(phrase: Branch, goal: str, example: Example) -> list[Edge]:
    """The edges from the top of the part that holds a node down to it."""
    for part in phrase.parts:
        inside = content(part)
        if part.node is not None and goal in inside.nodes | inside.gaps:
            routes: dict[str, list[Edge]] = {part.node: []}
            reached = [part.node]
            for node in reached:
                for edge in example.meaning.edges:
                    if edge.holder == node and inside.holds(edge) and edge.filler not in routes:
                        routes[edge.filler] = [*routes[node], edge]
                        reached.append(edge.filler)
            if goal in routes:
                return routes[goal]
    raise Unreachable


def _in_canonical_order(phrase: Branch, edges: list[Edge], placed: list[str]) -> list[str]:
    order = list(dict.fromkeys([*placed, phrase.node]))
    if any(edge.holder not in order or edge.filler not in order for edge in edges):
        by_role = sorted(edges, key=lambda edge: edge.role)
        for node in order:
            order += dict.fromkeys(t for s, _, t in by_role if s == node and t not in order)
            order += dict.fromkeys(s for s, _, t in by_role if t == node and s not in order)
    if not {*order} >= {*phrase.silent, *(edge.holder for edge in edges)}:
        raise Unreachable
    return order[len(placed) :]
