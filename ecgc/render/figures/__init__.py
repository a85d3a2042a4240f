"""Figures for papers. Each kind is laid out once, and `svg` and `latex` both draw it."""

from collections.abc import Iterable
from typing import Literal

from ecgc.analysis import Analysis
from ecgc.render.figures.boxes import DefinitionBox, definition_box
from ecgc.render.figures.matrices import SemspecFigure, semspec_figure
from ecgc.render.figures.trees import TreeFigure, tree_figure

__all__ = ["Figure", "Part", "definition_box", "figures_of"]

Figure = TreeFigure | SemspecFigure | DefinitionBox
Part = Literal["tree", "semspec"]


def figures_of(analyses: Iterable[Analysis], part: Part | None = None) -> list[Figure]:
    """The tree and the semspec of each analysis, or only one of the two."""
    if part not in (None, "tree", "semspec"):
        raise ValueError(f"a figure is `tree` or `semspec`, not {part!r}")
    figures: list[Figure] = []
    for analysis in analyses:
        if part != "semspec":
            figures.append(tree_figure(analysis))
        if part != "tree":
            figures.append(semspec_figure(analysis))
    return figures
