"""A construct tree as the cells of a table with a column for each word."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import bidirectional

from ecgc.analysis import Analysis, Construct


class Cell(NamedTuple):
    """A cell of the table, which spans `width` words and `height` rows."""

    construct: Construct | None
    """None over words that no construct of this depth covers."""
    width: int
    height: int
    """A cell with nothing under it reaches down to the words."""
    joins: str
    """Where the line between siblings leaves it: `back`, `on`, both or neither."""


def rows(analysis: Analysis) -> list[list[Cell]]:
    """A row of cells for each depth of an analysis's tree, from the roots down."""
    height = 1 + max((depth for depth, _ in analysis.walk()), default=-1)
    table = [list(_cells(analysis.roots, 0, len(analysis.words), height, joined=False))]
    for below in range(height - 1, 0, -1):
        parents = (cell.construct for cell in table[-1] if cell.construct)
        branching = (parent for parent in parents if parent.children)
        table.append([c for p in branching for c in _cells(p.children, p.start, p.end, below)])
    return table


def _cells(
    siblings: Sequence[Construct], start: int, end: int, height: int, joined: bool = True
) -> Iterator[Cell]:
    for position, construct in enumerate(siblings):
        back, on = joined and position > 0, joined and position < len(siblings) - 1
        if construct.start > start:
            yield Cell(None, construct.start - start, height, "back on" if back else "")
        width, reach = construct.end - construct.start, 1 if construct.children else height
        joins = [side for side, is_joined in (("back", back), ("on", on)) if is_joined]
        yield Cell(construct, width, reach, " ".join(joins))
        start = construct.end
    if end > start:
        yield Cell(None, end - start, height, "")


def direction(words: Sequence[str]) -> str:
    """`ltr` or `rtl`, by the first letter. `dir="auto"` would go by the constructions' names."""
    classes = (bidirectional(character) for word in words for character in word)
    return "ltr" if next((c for c in classes if c in ("L", "R", "AL")), "L") == "L" else "rtl"
