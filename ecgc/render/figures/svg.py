"""Figures as SVG, in black on white, with text that stays text in a drawing program."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from ecgc.render.bidi import isolated_as_text
from ecgc.render.figures import Figure
from ecgc.render.figures.boxes import DefinitionBox
from ecgc.render.figures.matrices import BRACKET, GAP, Avm, SemspecFigure
from ecgc.render.figures.runs import SIZE, SMALL, Run, width_of
from ecgc.render.figures.trees import LEVEL, TreeFigure
from ecgc.render.terminal import inert

LINE = 14
"""From one line of text to the next."""
BASELINE = 10.5
MARGIN = 6

_LOOKS = {
    "plain": "",
    "arrow": "",
    "bold": ' font-weight="bold"',
    "italic": ' font-style="italic"',
    "small": f' font-size="{SMALL}"',
    "tag": f' font-size="{SMALL}"',
    "subscript": f' font-size="{SMALL}" font-style="italic" baseline-shift="-2"',
}
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


class _Picture(NamedTuple):
    width: float
    height: float
    body: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.body}</g>'


def svg(figures: Iterable[Figure]) -> str:
    """One image, with the figures one under the other."""
    whole = _stacked(list(map(_picture, figures)), 2 * LINE)
    width, height = round(whole.width + 2 * MARGIN), round(whole.height + 2 * MARGIN)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="{SIZE}">\n<rect width="100%" height="100%" fill="white"/>\n'
        f"{whole.at(MARGIN, MARGIN)}\n</svg>"
    )


def _picture(figure: Figure) -> _Picture:
    if isinstance(figure, TreeFigure):
        return _tree(figure)
    return _semspec(figure) if isinstance(figure, SemspecFigure) else _box(figure)


def _tree(tree: TreeFigure) -> _Picture:
    parts, foot = [], tree.levels * LEVEL + 6
    for node in tree.nodes:
        top = node.depth * LEVEL
        if node.name and node.parent is not None:
            parent = tree.nodes[node.parent]
            parts.append(_path(f"M{parent.x:.1f} {top - LEVEL + 21}L{node.x:.1f} {top}"))
        if node.role:
            parts.append(_centred(Run(node.role, "small"), node.x, top + 7.5))
        if node.name:
            parts.append(_centred(Run(node.name), node.x, top + 17.5))
        if node.name and node.words is not None:
            parts.append(_path(f"M{node.x:.1f} {top + 21}V{foot - 11}", ' stroke-dasharray="1 2"'))
        if node.words is not None:
            parts.append(_centred(Run(node.words, "italic"), node.x, foot))
        if node.note:
            parts.append(_centred(Run(node.note, "small"), node.x, foot - 12))
    return _Picture(tree.width, foot + 4, "\n".join(parts))


def _semspec(figure: SemspecFigure) -> _Picture:
    return _stacked([_beside(list(map(_avm, row)), GAP) for row in figure.rows], GAP)


def _avm(avm: Avm) -> _Picture:
    content = _label(avm.head) if avm.head else _Picture(0, LINE, "")
    if avm.roles:
        column = max(role.width for role, _ in avm.roles)
        rows = [
            _beside([_label(role)._replace(width=column), _avm(filler)], GAP)
            for role, filler in avm.roles
        ]
        inside = _stacked([content, *rows] if avm.head else rows, 0)
        right, bottom = inside.width + 2 * BRACKET - 1, inside.height + 1
        brackets = _path(f"M4 1H1V{bottom:.1f}H4M{right - 3:.1f} 1h3V{bottom:.1f}h-3")
        content = _Picture(right + 1, bottom + 2, brackets + inside.at(BRACKET, 0))
    return _beside([_tag(avm.tag), content], 0) if avm.tag else content


def _tag(tag: Run) -> _Picture:
    side = tag.width - 3
    frame = _path(f"M0 2.5h{side:.1f}v9.5H0z")
    return _Picture(tag.width, LINE, frame + _centred(tag, side / 2, BASELINE - 0.5))


def _box(box: DefinitionBox) -> _Picture:
    lines = [(MARGIN + SIZE * depth, runs) for depth, runs in box.lines]
    width = round(max(x + width_of(runs) for x, runs in lines) + MARGIN)
    height = len(lines) * LINE + MARGIN + 2
    texts = (_text(runs, x, LINE * (number + 1)) for number, (x, runs) in enumerate(lines))
    return _Picture(width, height, "\n".join([_path(f"M0 0H{width}V{height}H0z"), *texts]))


def _stacked(pictures: Sequence[_Picture], gap: float) -> _Picture:
    parts, y = [], 0.0
    for picture in pictures:
        parts.append(picture.at(0, y) if y else picture.body)
        y += picture.height + gap
    width = max((picture.width for picture in pictures), default=0)
    return _Picture(width, max(0, y - gap), "\n".join(parts))


def _beside(pictures: Sequence[_Picture], gap: float) -> _Picture:
    parts, x = [], 0.0
    for picture in pictures:
        parts.append(picture.at(x, 0) if x else picture.body)
        x += picture.width + gap
    return _Picture(x - gap, max(picture.height for picture in pictures), "".join(parts))


def _label(run: Run) -> _Picture:
    return _Picture(run.width, LINE, _text([run], 0, BASELINE))


def _path(steps: str, looks: str = "") -> str:
    return f'<path d="{steps}" fill="none" stroke="black" stroke-width=".5"{looks}/>'


def _centred(run: Run, x: float, y: float) -> str:
    looks = _LOOKS[run.style]
    return f'<text x="{x:.1f}" y="{y:g}" text-anchor="middle"{looks}>{_escaped(run)}</text>'


def _text(runs: Iterable[Run], x: float, y: float) -> str:
    spans = (
        f"<tspan{_LOOKS[run.style]}>{_escaped(run)}</tspan>" if _LOOKS[run.style] else _escaped(run)
        for run in runs
    )
    return f'<text x="{x:g}" y="{y:g}">{"".join(spans)}</text>'


def _escaped(run: Run) -> str:
    text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", inert(run.text))
    return escape(isolated_as_text(text), quote=False)
