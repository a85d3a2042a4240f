"""The part of a forest that reaches a goal, weighted, with each node's best possible score."""

from collections.abc import Iterator
from math import inf

from ecgc.analysis.automata import Move
from ecgc.analysis.forest import Action, Link, Node
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.features import postorder

GRAIN = 2.0**-28
"""Weights are multiples of this, so that sums are exact and equal scores tie."""

LOOSE_PIECE = 2.0**15
"""A partial analysis is better the fewer roots and skipped words it has, whatever its score."""
SKIPPED_WORD = LOOSE_PIECE + 2.0**6
"""Of two with equally many loose pieces, the one that skips fewer words is better."""


class Vertex:
    """A forest node in the search. `outside` is the best score of the rest of any analysis."""

    __slots__ = ("inside", "items", "node", "outside", "uses")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.inside = self.outside = -inf
        self.uses: list[Arc] = []
        self.items: dict[int, Item] = {}


Arc = tuple[Vertex, Action, Vertex | None, Vertex | None, float]
"""A forest edge with its head first and its weight last."""

Way = tuple[float, Arc, "Item | None", "Item | None"]
"""One way to build an item, with the best score that it gives."""


class Item:
    """The constructs at one vertex that have one signature. The first way is the best."""

    __slots__ = ("score", "signature", "ways")

    def __init__(self, signature: int, way: Way) -> None:
        self.signature, self.score, self.ways = signature, way[0], [way]


def weigh(grammar: Grammar, goal: Node) -> tuple[Vertex, list[Arc]]:
    """The goal's vertex, and the arcs that depend on nothing."""
    vertices: dict[Node | None, Vertex | None] = {None: None}
    arcs: list[Arc] = []
    leaves: list[Arc] = []
    for node in postorder([goal], children):
        vertices[node] = head = Vertex(node)
        for action, first, second in node.edges:
            left, right = vertices[first], vertices[second]
            score = weight = weight_of(grammar, action, second)
            arc = (head, action, left, right, weight)
            arcs.append(arc)
            if left:
                left.uses.append(arc)
                score += left.inside
            if right:
                right.uses.append(arc)
                score += right.inside
            elif not left:
                leaves.append(arc)
            if score > head.inside:
                head.inside = score
    top = head  # the goal comes last
    top.outside = 0.0
    for head, _, left, right, weight in reversed(arcs):
        rest = head.outside + weight
        if left:
            left.outside = max(left.outside, rest + (right.inside if right else 0))
        if right:
            right.outside = max(right.outside, rest + (left.inside if left else 0))
    return top, leaves


def children(node: Node) -> Iterator[Node]:
    for _, left, right in node.edges:
        if left:
            yield left
        if right:
            yield right


def weight_of(grammar: Grammar, action: Action, child: Node | None) -> float:
    if isinstance(action, Move):
        key = (child.type, child.corner) if child else (0, 0)
        if key not in action.weights:
            action.weights[key] = _grained(_move_weight(grammar, action, *key))
        return action.weights[key]
    if isinstance(action, Reading):
        return -_grained(action.cost)
    own = _grained(grammar.ranking.root(child.type)) if child else 0.0
    return own - penalty(grammar, action, child)


def penalty(grammar: Grammar, action: Action, child: Node | None) -> float:
    """The part of a weight that only orders partial analyses, and is no part of their score."""
    if action is Link.SKIP:
        return SKIPPED_WORD
    return LOOSE_PIECE if action is Link.ROOT and child and child.type != grammar.root else 0.0


def _move_weight(grammar: Grammar, move: Move, filler: int, corner: int) -> float:
    if move.slot is None:
        return move.weight
    state, ranking = move.source, grammar.ranking
    entered = state.closed or state.construction.type == grammar.root
    entry = ranking.entry(state.choices, corner) if entered else 0.0
    return move.weight + ranking.fill(move.slot, filler) + entry


def _grained(weight: float) -> float:
    return round(weight / GRAIN) * GRAIN
