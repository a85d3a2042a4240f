"""What a name stands for: its definition with all that it inherits, and its comment."""

import re
from collections.abc import Iterator

from lsprotocol import types as lsp

from ecgc.compiler.hierarchy import KINDS
from ecgc.diagnostics import Span
from ecgc.inspection import Definition, Piece
from ecgc.inspection.sources import comment_on
from ecgc.lsp.index import Index
from ecgc.lsp.navigation import declaration, name_of
from ecgc.lsp.occurrences import Occurrence
from ecgc.lsp.snapshot import Snapshot
from ecgc.syntax import ast

_SECTIONS = {
    "evoked name": "",
    "pole": "",
    "constituent": "constituents",
    "role": "roles",
    "order": "constraints",
    "constraint": "constraints",
    "pair": "pairs",
}


def hover(snapshot: Snapshot, point: Span, markdown: bool) -> lsp.Hover | None:
    """The description of the name at `point`, or None if nothing is known of it."""
    at = snapshot.occurrence_at(point)
    described = _describe(at.index, at.found) if at else None
    if not at or not described:
        return None
    code, comment = described
    if markdown:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        code = f"{fence}ecg\n{code}\n{fence}"
        comment = re.sub(r"[\\`*_\[\]<>#&|~]", r"\\\g<0>", comment)
    kind = lsp.MarkupKind.Markdown if markdown else lsp.MarkupKind.PlainText
    content = lsp.MarkupContent(kind, f"{code}\n\n{comment}".rstrip())
    return lsp.Hover(content, snapshot.range(at.found.word))


def _describe(index: Index, found: Occurrence) -> tuple[str, str] | None:
    if found.kind in KINDS and (found.kind, found.name) in index.scopes.hierarchy.types:
        name = name_of(found)
        index.quick_inspector.find(name.text, name.kind)
        definition = index.quick_inspector.definition(name)
        return "\n".join(_lines(definition)), definition.comment
    if not found.member:
        return None
    origin, declared = found.member.origin, declaration(index, found)
    line = declared.declaration if declared else None
    source = f"{found.kind} of {origin.owner}" if origin.owner else "built in"
    code = f"{origin.text if origin.owner else found.name}  // {source}"
    return code, comment_on(line) if isinstance(line, ast.Line) else ""


def _lines(definition: Definition) -> Iterator[str]:
    yield f"{definition.kind} {definition.name.text}"
    if definition.parents:
        yield f"  subcase of {', '.join(parent.text for parent in definition.parents)}"
    sections: dict[str, list[Piece]] = {title: [] for title in _SECTIONS.values()}
    for piece in (*definition.members, *definition.constraints):
        sections.setdefault(_SECTIONS.get(piece.kind, piece.kind), []).append(piece)
    for title, pieces in sections.items():
        if title and pieces:
            yield f"  {title}"
        for piece in pieces:
            source = "" if piece.owner == definition.name else f"  // from {piece.owner.text}"
            yield f"{'    ' if title else '  '}{piece.text}{source}"
