"""Figures as a LaTeX document, each on a page of its own size.

A figure uses only LaTeX's own commands and TikZ, so it can be pasted into a paper as it is.
"""

from collections.abc import Iterable

from ecgc.render.figures import Figure
from ecgc.render.figures.boxes import DefinitionBox
from ecgc.render.figures.matrices import Avm, SemspecFigure
from ecgc.render.figures.runs import Run
from ecgc.render.figures.scripts import escaped, font_setup, needs_lualatex
from ecgc.render.figures.trees import LEVEL, TreeFigure

LARGEST = 14_000
"""TeX has no length over 16,383 points, so a larger tree is scaled down to this."""

_COMMANDS = {
    "bold": r"\textbf",
    "italic": r"\textit",
    "subscript": r"\textsubscript",
}
_SIGNS = {
    "⟷": r"\longleftrightarrow",
    "⟵": r"\longleftarrow",
    "⟶": r"\longrightarrow",
    "≠": r"\neq",
    "≤": r"\leq",
}
_PREAMBLE = r"""\documentclass{article}
\usepackage{iftex,tikz}
\iftutex
  \usepackage{fontspec}
\else
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\fi
% Puts a figure on a page of its own size. A paper needs only what is inside.
\ifluatex \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi
\hoffset=-1in \voffset=-1in
\newsavebox\ecgbox
\newenvironment{ecgfigure}{\begin{lrbox}{\ecgbox}}{\end{lrbox}%
  \global\pdfpagewidth=\dimexpr\wd\ecgbox+12pt\relax
  \global\pdfpageheight=\dimexpr\ht\ecgbox+\dp\ecgbox+12pt\relax
  \shipout\vbox{\kern6pt\hbox{\kern6pt\usebox\ecgbox}}}"""


def latex(figures: Iterable[Figure]) -> str:
    """A whole document. If it has letters other than Latin ones, it asks for LuaLaTeX."""
    pages = [f"\\begin{{ecgfigure}}\n{_figure(figure)}%\n\\end{{ecgfigure}}" for figure in figures]
    body = "\n\n".join(pages)
    engine = "lualatex" if needs_lualatex(body) else "pdflatex"
    preamble = [f"% !TeX program = {engine}", _PREAMBLE, *font_setup(body)]
    return "\n".join([*preamble, r"\begin{document}", "", body, "", r"\end{document}"])


def _figure(figure: Figure) -> str:
    if isinstance(figure, TreeFigure):
        return _tree(figure)
    return _semspec(figure) if isinstance(figure, SemspecFigure) else _box(figure)


def _tree(tree: TreeFigure) -> str:
    foot = tree.levels * LEVEL + 6
    scale = min(1, LARGEST / max(tree.width, foot))
    lines = [
        r"\begin{tikzpicture}[x=1pt, y=-1pt, font=\sffamily,",
        rf"    every node/.style={{anchor=base, inner sep=0pt, scale={scale:.3g}}}]",
    ]

    def at(x: float, y: float) -> str:
        return f"({x * scale:.1f},{y * scale:.1f})"

    for node in tree.nodes:
        x, top = node.x, node.depth * LEVEL
        if node.name and node.parent is not None:
            lines.append(
                rf"  \draw {at(tree.nodes[node.parent].x, top - LEVEL + 21)} -- {at(x, top)};"
            )
        if node.name and node.words is not None:
            lines.append(rf"  \draw[dotted] {at(x, top + 21)} -- {at(x, foot - 11)};")
        labels = (
            (Run(node.role, "small"), top + 7.5),
            (Run(node.name), top + 17.5),
            (Run(node.note, "small"), foot - 12),
            (Run(node.words or "", "italic"), foot),
        )
        lines += (rf"  \node at {at(x, y)} {{{_run(run)}}};" for run, y in labels if run.text)
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _semspec(figure: SemspecFigure) -> str:
    rows = ("%\n  \\quad\n".join(f"  {_avm(avm, 1)}" for avm in row) for row in figure.rows)
    return "\n".join(
        [
            r"{\sffamily\setlength{\fboxsep}{1.5pt}\setlength{\tabcolsep}{3pt}%",
            r"\delimiterfactor=1000 \setlength{\nulldelimiterspace}{0pt}%",
            r"\begin{tabular}{@{}l@{}}",
            " \\\\ \\noalign{\\smallskip}\n".join(rows),
            r"\end{tabular}}",
        ]
    )


def _avm(avm: Avm, depth: int) -> str:
    tag, head = _run(avm.tag) + r"\," if avm.tag else "", _run(avm.head) if avm.head else ""
    if not avm.roles:
        return f"{{{tag}{head}}}"
    indent = "  " * depth
    rows = [rf"\multicolumn{{2}}{{@{{}}l@{{}}}}{{{head}}}"] if head else []
    rows += (f"{_run(role)} & {_avm(filler, depth + 1)}" for role, filler in avm.roles)
    inside = " \\\\\n".join(f"{indent}  {row}" for row in rows)
    # The frame without a rule keeps the brackets of one matrix apart from those of the next.
    opening, closing = (
        r"{\fboxrule=0pt\fbox{$\left[\mbox{\begin{tabular}{@{}ll@{}}",
        r"\end{tabular}}\right]$}}",
    )
    return f"{tag}{opening}\n{inside}\n{indent}{closing}"


def _box(box: DefinitionBox) -> str:
    rows = ("  " + r"\quad" * depth + "{}" + "".join(map(_run, runs)) for depth, runs in box.lines)
    return "\n".join(
        [r"\fbox{\sffamily\begin{tabular}{@{\,}l@{\,}}", " \\\\\n".join(rows), r"\end{tabular}}"]
    )


def _run(run: Run) -> str:
    if run.style == "arrow":
        return f"${''.join(_SIGNS[sign] for sign in run.text)}$"
    text = escaped(run.text)
    if run.style == "tag":
        return rf"{{\fboxrule=.4pt\fbox{{\scriptsize {text}}}}}"
    if run.style == "small":
        return rf"{{\scriptsize {text}}}"
    return f"{_COMMANDS[run.style]}{{{text}}}" if run.style in _COMMANDS else text
