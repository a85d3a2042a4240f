"""A definition in the box notation of ECG papers, with arrows, and poles as subscripts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pygments.token import Comment, Keyword, Name, Operator, String, _TokenType

from ecgc.inspection import Definition
from ecgc.render.figures.runs import Run
from ecgc.render.tokens import Tokens, token_lines

ARROWS = {"<-->": "⟷", "<--": "⟵", "->": "⟶", "!=": "≠", "<=": "≤"}
"""The signs that papers set as mathematics."""

_INDENT = len("  ")
_CHAIN_WITH_POLE = re.compile(r"((?:[^`]|`(?:[^`\\]|\\.)*`)*?)\.([fm])(\..*|)")
_QUOTED_NAME = re.compile(r"`((?:[^`\\]|\\.)*)`")


class BoxLine(NamedTuple):
    """A line of a box, indented by `depth` steps."""

    depth: int
    runs: list[Run]


class DefinitionBox(NamedTuple):
    """The lines inside a definition's frame."""

    lines: list[BoxLine]


def definition_box(definition: Definition) -> DefinitionBox:
    """What a definition itself says, without comments and without what it inherits."""
    if not definition.source:  # an ontology type has only a name and parents
        lines = [BoxLine(0, [Run("type ", "bold"), Run(definition.name.text)])]
        parents = ", ".join(parent.text for parent in definition.parents)
        if parents:
            lines.append(BoxLine(1, [Run("subcase of ", "bold"), Run(parents)]))
        return DefinitionBox(lines)
    has_poles = definition.name.kind == "construction"
    written = (_line(tokens, has_poles) for tokens in token_lines(definition.source))
    return DefinitionBox([line for line in written if line.runs])


def _line(tokens: Tokens, has_poles: bool) -> BoxLine:
    kept = [(type, text) for type, text in tokens if Comment not in type.split()]
    whole = "".join(text for _, text in kept)
    while kept and kept[-1][1].isspace():
        kept.pop()
    runs: list[Run] = []
    for type, text in kept:
        for run in _runs(type, text, has_poles) if runs or not text.isspace() else ():
            if runs and run.text.isspace() and runs[-1].style in ("plain", "bold"):
                run = run._replace(style=runs[-1].style)
            if runs and runs[-1].style == run.style:
                run = run._replace(text=runs.pop().text + run.text)
            runs.append(run)
    return BoxLine((len(whole) - len(whole.lstrip())) // _INDENT, runs)


def _runs(type: _TokenType, text: str, has_poles: bool) -> Iterator[Run]:
    kinds = type.split()
    if text in ARROWS:
        yield Run(ARROWS[text], "arrow")
    elif Operator in kinds and text.isalpha():
        yield Run(text, "italic")
    elif Keyword in kinds or Name.Builtin in kinds:
        yield Run(text, "bold")
    elif String in kinds:
        yield Run("“" + re.sub(r'\\(["\\])', r"\1", text[1:-1]) + "”")
    else:
        chain = _CHAIN_WITH_POLE.fullmatch(text) if has_poles and type is Name else None
        for at, part in enumerate(chain.groups() if chain else [text]):
            if part:
                yield Run(_unquoted(part), "subscript" if at == 1 else "plain")


def _unquoted(names: str) -> str:
    return _QUOTED_NAME.sub(lambda match: re.sub(r"\\(.)", r"\1", match[1]), names)
