"""A construct tree, with the words along its foot."""

from typing import NamedTuple

from ecgc.analysis import Analysis
from ecgc.render.bidi import direction
from ecgc.render.figures.runs import Run
from ecgc.render.tree import Branch, branches

GAP = 7
"""The least room between two labels."""
LEVEL = 34
"""From a label down to those of its children."""


class TreeNode(NamedTuple):
    """A label: a construction's name under the constituent that it fills, or else a bare word."""

    x: float
    depth: int
    parent: int | None
    role: str
    name: str
    words: str | None
    note: str


class TreeFigure(NamedTuple):
    """The nodes of a tree in their places, parents first."""

    nodes: list[TreeNode]
    width: float
    levels: int
    """The words stand under this many levels of constructs."""


def tree_figure(analysis: Analysis) -> TreeFigure:
    """Lay a tree out. That of a right-to-left sentence runs as the sentence does."""
    rows = branches(analysis)
    parents = _parents(rows)
    own = [GAP + max(run.width for run in _labels(row)) for row in rows]
    # Each subtree gets a block that is wide enough for its label, and for its children's blocks.
    below = [0.0] * len(rows)
    for number in reversed(range(len(rows))):
        parent = parents[number]
        if parent is not None:
            below[parent] += max(own[number], below[number])
    blocks = list(map(max, own, below))
    free: dict[int | None, float] = {None: 0.0}
    lefts = []
    for number, parent in enumerate(parents):
        lefts.append(free[parent])
        free[number] = free[parent] + (blocks[number] - below[number]) / 2
        free[parent] += blocks[number]
    # A label stands midway between its outermost children, as far as its block lets it.
    places = [left + block / 2 for left, block in zip(lefts, blocks, strict=True)]
    children: dict[int | None, list[float]] = {}
    for number in reversed(range(len(rows))):
        if number in children:
            middle, half = (children[number][0] + children[number][-1]) / 2, own[number] / 2
            left, right = lefts[number], lefts[number] + blocks[number]
            places[number] = min(max(middle, left + half), right - half)
        if rows[number].construct:
            children.setdefault(parents[number], []).append(places[number])
    width = free[None]
    if direction(analysis.text) == "rtl":
        places = [width - x for x in places]
    nodes = [_node(*each) for each in zip(rows, places, parents, strict=True)]
    return TreeFigure(nodes, width, 1 + max((row.depth for row in rows), default=0))


def _parents(rows: list[Branch]) -> list[int | None]:
    above: list[int] = []
    parents = []
    for number, row in enumerate(rows):
        del above[row.depth :]
        parents.append(above[-1] if above else None)
        above.append(number)
    return parents


def _labels(row: Branch) -> list[Run]:
    node = _node(row, 0, None)
    small = [Run(text, "small") for text in (node.role, node.note)]
    return [Run(node.name), Run(node.words or "", "italic"), *small]


def _node(row: Branch, x: float, parent: int | None) -> TreeNode:
    construct = row.construct
    role, name = (construct.role or "", construct.name) if construct else ("", "")
    return TreeNode(x, row.depth, parent, role, name, row.words, row.note)
