"""A definition for the terminal, and as plain data."""

from collections.abc import Iterable, Iterator, Sequence

from pygments import highlight
from pygments.formatters.terminal import TerminalFormatter
from rich.cells import cell_len

from ecgc.diagnostics import Span
from ecgc.inspection import Definition, Name, Piece, Template
from ecgc.render.highlighting import EcgLexer
from ecgc.render.matrix import Matrix
from ecgc.render.records import Record
from ecgc.render.terminal import faint, inert, literal, strong, type_name

WIDTH = 96
WIDEST_COLUMN = 60


def definition_text(definition: Definition) -> str:
    """What `ecgc show NAME` prints: a heading, and each section that is not empty."""
    d = definition
    place = f"  {faint(_place(d.span))}" if d.span else ""
    heading = [strong(f"{d.kind} {inert(d.name.text)}") + place]
    heading += (f"  {inert(line)}".rstrip() for line in d.comment.splitlines())
    sections: dict[str, Iterable[str]] = {
        "Source": _source(d.source),
        "Parents": _names(d.parents),
        "Subcases": _names(d.subcases),
        "Members": _pieces(d.members),
        "Constraints": _pieces([piece for piece in d.constraints if piece.kind != "pair"]),
        "Pairs": _pieces([piece for piece in d.constraints if piece.kind == "pair"]),
        "Template": Matrix(d.template).lines() if d.template and d.template.nodes[0].roles else (),
        "Words": map(literal, _wrapped(d.words)),
        "Tokens": _pieces(d.tokens),
        "Fillers": _fillers(d),
        "Can fill": _wrapped([f"{use.construction.text}.{use.constituent}" for use in d.fills]),
        "Users": _pieces(d.users),
    }
    paragraphs = [heading]
    for title, lines in sections.items():
        body = [f"  {line}".rstrip() for line in lines]
        if body:
            paragraphs.append([strong(title), *body])
    return "\n\n".join(map("\n".join, paragraphs))


def _source(source: str) -> list[str]:
    harmless = "\n".join(map(inert, source.split("\n")))
    return highlight(harmless, EcgLexer(), TerminalFormatter()).split("\n")[:-1] if source else []


def _pieces(pieces: Sequence[Piece]) -> Iterator[str]:
    texts = _padded([piece.text for piece in pieces])
    owners = _padded([piece.owner.text for piece in pieces])
    for text, owner, piece in zip(texts, owners, pieces, strict=True):
        yield f"{text}  {type_name(owner)}  {faint(_place(piece.span))}"


def _fillers(definition: Definition) -> Iterator[str]:
    for constituent, fillers in definition.fillers.items():
        yield f"{inert(constituent)}:"
        yield from (f"  {line}" for line in _names(fillers) or [faint("nothing fits")])


def _names(names: Sequence[Name]) -> list[str]:
    return [type_name(line) for line in _wrapped([name.text for name in names])]


def _wrapped(items: Sequence[str]) -> list[str]:
    """Separated by commas. Unlike `textwrap`, this keeps a name with a space on one line."""
    lines: list[str] = []
    for item in map(inert, items):
        if lines and cell_len(lines[-1]) + cell_len(item) < WIDTH - len(", ,"):
            lines[-1] += f", {item}"
        else:
            if lines:
                lines[-1] += ","
            lines.append(item)
    return lines


def _padded(texts: Sequence[str]) -> list[str]:
    cells = [(text, cell_len(text)) for text in map(inert, texts)]
    width = min(WIDEST_COLUMN, max((length for _, length in cells), default=0))
    return [text + " " * (width - length) for text, length in cells]


def _place(span: Span) -> str:
    return inert(f"{span.file}:{span.line}")


def definition_record(definition: Definition) -> Record:
    """What `ecgc show NAME --format json` prints, as plain data."""
    d = definition
    return {
        "kind": d.kind,
        "name": d.name.text,
        **_place_record(d.span),
        "comment": d.comment,
        "source": d.source,
        "parents": [parent.text for parent in d.parents],
        "subcases": [subcase.text for subcase in d.subcases],
        "members": list(map(_piece_record, d.members)),
        "constraints": list(map(_piece_record, d.constraints)),
        "template": d.template and list(_template_records(d.template)),
        "words": list(d.words),
        "tokens": list(map(_piece_record, d.tokens)),
        "fillers": {name: [f.text for f in fillers] for name, fillers in d.fillers.items()},
        "fills": [[use.construction.text, use.constituent] for use in d.fills],
        "users": list(map(_piece_record, d.users)),
    }


def _piece_record(piece: Piece) -> Record:
    return {
        "kind": piece.kind,
        "name": piece.name,
        "text": piece.text,
        "types": [name.text for name in piece.types],
        "owner": piece.owner.text,
        **_place_record(piece.span),
    }


def _template_records(template: Template) -> Iterator[Record]:
    for node, origin in zip(template.nodes, template.origins, strict=True):
        place = _place_record(origin.span if origin else None)
        yield {**node._asdict(), "owner": origin and origin.owner, **place}


def _place_record(span: Span | None) -> Record:
    return {"file": span and span.file, "line": span and span.line}
