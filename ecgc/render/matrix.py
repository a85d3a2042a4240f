"""A feature structure as nested boxes, with a number on each value that is shared."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len

from ecgc.analysis import Semspec
from ecgc.features import role_name
from ecgc.inspection import Template
from ecgc.render.layout import Layout
from ecgc.render.terminal import faint, inert, tag
from ecgc.render.text import node_text

DEEPEST = 10
"""A box that would lie deeper gets a number and stands apart, where it has room."""


class Box(NamedTuple):
    """One mention of a node, as the filler of a role or as a top, with the boxes of its roles."""

    node: int
    role: str | None
    at_home: bool
    """Whether this is the one place where the node is spelled out."""
    inner: list["Box"]


class Matrix:
    """Lays a semspec or a template out as `boxes`, with a number in `tags` for each shared node."""

    def __init__(self, structure: Semspec | Template, numbered: Iterable[int] = ()) -> None:
        """Nodes in `numbered` get a number whether or not they are shared."""
        self.nodes, layout, roles = structure.nodes, Layout(structure), structure.roles
        self.boxes = [Box(top, None, True, []) for top in structure.tops]
        queue, apart = [(box, 1) for box in self.boxes], []
        for box, depth in queue:
            for role, filler in roles[box.node].items():
                at_home = layout.homes[filler] == (box.node, role)
                if at_home and roles[filler] and depth == DEEPEST:
                    apart.append(filler)
                    self.boxes.append(Box(filler, None, True, []))
                    queue.append((self.boxes[-1], 1))
                    at_home = False
                box.inner.append(Box(filler, role_name(role), at_home, []))
                if at_home:
                    queue.append((box.inner[-1], depth + 1))
        # Strings come last, so that the other numbers are those of `ecgc analyze` on a terminal.
        shared = sorted(layout.shared, key=lambda node: self.nodes[node].value is not None)
        self.tags = {n: i for i, n in enumerate(dict.fromkeys([*shared, *apart, *numbered]), 1)}

    def lines(self) -> Iterator[str]:
        """As an attribute-value matrix for the terminal."""
        for box in self.boxes:
            yield from self._lines(box)

    def _lines(self, box: Box) -> Iterator[str]:
        number = f"[{self.tags[box.node]}]" if box.node in self.tags else ""
        content = node_text(self.nodes[box.node]) or faint("_")
        lead, blank = (f"{tag(number)} ", " " * (len(number) + 1)) if number else ("", "")
        if not box.inner:
            yield lead + content
            return
        names = [inert(inner.role or "") for inner in box.inner]
        width = max(map(cell_len, names))
        rows = [
            (" " * width if position else name + " " * (width - cell_len(name))) + f"  {line}"
            for name, inner in zip(names, box.inner, strict=True)
            for position, line in enumerate(self._lines(inner))
        ]
        yield f"{lead}{faint('┌')} {content}"
        yield from (f"{blank}{faint('│')} {row}" for row in rows[:-1])
        yield f"{blank}{faint('└')} {rows[-1]}"
