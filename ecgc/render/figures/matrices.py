"""A semspec as attribute-value matrices."""

from typing import NamedTuple

from ecgc.analysis import Analysis, Semspec
from ecgc.inspection.model import pairs_of
from ecgc.render.figures.runs import Run, width_of
from ecgc.render.matrix import Box, Matrix

TEXT_WIDTH = 470
"""Matrices stand side by side up to about the width of a paper's text."""
GAP = 8
"""Between two matrices, and between a role and its filler."""
BRACKET = 6
"""The room for a bracket on either side."""


class Avm(NamedTuple):
    """A value: its number if it is shared, its type or string, and in brackets any roles."""

    tag: Run | None
    head: Run | None
    roles: list[tuple[Run, "Avm"]]
    width: float


class SemspecFigure(NamedTuple):
    """Rows of matrices."""

    rows: list[list[Avm]]


def semspec_figure(analysis: Analysis) -> SemspecFigure:
    """A matrix for each top of the semspec. A shared value is spelled out once."""
    matrix = Matrix(Semspec(analysis))
    tops = [_avm(analysis, matrix, box) for box in matrix.boxes]
    limit = max([TEXT_WIDTH, *(top.width for top in tops)])
    rows: list[list[Avm]] = []
    for top in tops:
        if not rows or sum(each.width + GAP for each in rows[-1]) + top.width > limit:
            rows.append([])
        rows[-1].append(top)
    return SemspecFigure(rows or [[Avm(None, Run("no meaning", "italic"), [], TEXT_WIDTH / 8)]])


def _avm(analysis: Analysis, matrix: Matrix, box: Box) -> Avm:
    node = matrix.nodes[box.node]
    tag = Run(str(matrix.tags[box.node]), "tag") if box.node in matrix.tags else None
    head = None
    if node.value is not None:
        head = Run(f"“{node.value}”")
    elif node.type:
        head = Run(node.type, "bold" if box.inner else "plain")
    roles = [
        (Run(inner.role or "", "italic"), _avm(analysis, matrix, inner)) for inner in box.inner
    ]
    pairs = pairs_of(analysis.grammar, analysis.graph.types[box.node]) if box.inner else []
    for number, (source, target) in enumerate(pairs):
        pair = Run(f"{source} → {target}")
        roles.append((Run("" if number else "pairs", "italic"), Avm(None, pair, [], pair.width)))
    width = head.width if head else 0
    if roles:
        names, fillers = (role.width for role, _ in roles), (avm.width for _, avm in roles)
        width = 2 * BRACKET + max(width, max(names) + GAP + max(fillers))
    return Avm(tag, head, roles, width + width_of([tag] if tag else []))
