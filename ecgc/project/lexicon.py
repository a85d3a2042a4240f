"""ICSI's `.tokens`, `.morph` and `.mappings` files.

A line that stops ICSI's analyzer from loading is an error. Any other flaw is a warning, and as much
of the line counts as would count there.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

from ecgc.diagnostics import Diagnostic, InputError, Severity, Span
from ecgc.project.forms import feature_key
from ecgc.project.lines import STRING, Piece, is_name, malformed, pieces
from ecgc.project.model import Inflection, Token
from ecgc.syntax.ast import Chain, Constraint, Operator, Text, TypeName
from ecgc.syntax.quoting import unescape

T = TypeVar("T")

_SECTIONS = ("constructional", "meaning")
_CHAIN = "a chain, such as `self.m.value`"


def read_tokens(text: str, file: str, problems: list[Diagnostic]) -> list[Token]:
    """The tokens that can be read, in order."""
    return list(_each(_uncommented(text, file), _token, problems))


def read_mappings(text: str, file: str, problems: list[Diagnostic]) -> dict[str, str]:
    """An application's name for each ontology type that has one."""
    return dict(_each(_uncommented(text, file), _mapping, problems))


def mapped_places(text: str, file: str) -> list[tuple[str, Span]]:
    """Where each `@name` of a `.mappings` file is written."""
    names = (line.split("::")[0] for line in _uncommented(text, file))
    return [(f"@{name.text.lstrip('@$')}", name.span) for name in names]


def read_table(text: str, file: str, problems: list[Diagnostic]) -> dict[str, Inflection]:
    """What a `.morph` file says of each key, in both of its sections together."""
    sections: dict[str, list[Piece]] = {name: [] for name in _SECTIONS}
    section: list[Piece] | None = None
    for line in _uncommented(text, file):
        if line.raw.lower() in sections:
            section = sections[line.raw.lower()]
            continue
        if section is None:
            section = sections["constructional"]
            message = "no heading is above this, so it counts as `Constructional`"
            problems.append(malformed(line.span, message, severity="warning"))
        section.append(line)
    constructional, meaning = (dict(_each(sections[name], _row, problems)) for name in _SECTIONS)
    table = {key: Inflection((), row.assignments, row.span) for key, row in constructional.items()}
    for key, row in meaning.items():
        later = table[key].assignments if key in table else ()
        table[key] = Inflection(row.constructions, row.assignments + later, row.span)
    return table


def table_rows(text: str, file: str) -> list[tuple[str, Inflection]]:
    """Each line of a `.morph` file that can be read, with its key, whether or not it counts."""
    return list(_each(_uncommented(text, file), _row, []))


def _uncommented(text: str, file: str) -> Iterator[Piece]:
    return (line for line in pieces(text, file) if not line.raw.startswith("#"))


def _each(
    lines: Iterable[Piece], read: Callable[[Piece, list[Diagnostic]], T], problems: list[Diagnostic]
) -> Iterator[T]:
    """What `read` makes of each line. It raises `InputError` for one that is to be left out."""
    for line in lines:
        try:
            yield read(line, problems)
        except InputError as error:
            problems += error.diagnostics


def _token(line: Piece, problems: list[Diagnostic]) -> Token:
    lemma, *fields = line.split("::")
    if not lemma.raw or not fields:
        shape = "`lemma :: Construction :: chain <-- value`"
        raise _expected(shape, line, "warning" if fields else "error")
    if not is_name(fields[0].raw):
        raise _expected("a construction's name", fields[0])
    assignments = []
    for field in (field for field in fields[1:] if field.raw):
        sides = field.split("<--|←|⟵")
        if len(sides) != 2:
            raise _expected("`chain <-- value`", field)
        if not _is_chain(sides[0]):
            raise _expected(_CHAIN, sides[0])
        assignments.append(_assignment(sides[0], sides[1], problems))
    construction = TypeName(fields[0].text, span=fields[0].span)
    return Token(lemma.text, construction, tuple(assignments), line.span)


def _mapping(line: Piece, problems: list[Diagnostic]) -> tuple[str, str]:
    shape = "`@ontologyName :: $applicationName`"
    sides = line.split("::")
    if len(sides) < 2:
        raise _expected(shape, line)
    name, mapped = (side.text.lstrip("@$") for side in sides[:2])
    if not is_name(name) or not mapped:
        raise _expected(shape, line, "warning")
    if len(sides) > 2:
        problems.append(_skipped(sides[2], shape))
    return name, mapped


def _row(line: Piece, problems: list[Diagnostic]) -> tuple[str, Inflection]:
    shape = "`key :: chain, value, ... :: Construction, ...`"
    fields = line.split("::")
    if len(fields) < 3 or not fields[0].raw:
        raise _expected(shape, line, "error" if len(fields) < 3 else "warning")
    key, pairs, listed, *surplus = fields
    reachable = feature_key(key.text)
    if key.text != reachable:
        message = "no word can have this key: features are sorted, and joined by commas alone"
        problems.append(malformed(key.span, message, f"write `{reachable}`", "warning"))
    names = [name for name in _items(listed) if is_name(name.raw)]
    if any(field.raw for field in surplus):
        problems.append(_skipped(surplus[0], shape))
    else:
        flawed = (item for item in _items(listed) if item not in names)
        problems += (_skipped(item, "a construction's name") for item in flawed)
    constructions = tuple(TypeName(name.text, span=name.span) for name in names)
    return key.text, Inflection(constructions, tuple(_pairs(pairs, problems)), line.span)


def _pairs(field: Piece, problems: list[Diagnostic]) -> Iterator[Constraint]:
    items = _items(field)
    for item, following in pairwise(items):
        if following.column == item.span.end_column + 1:
            message = "ICSI's analyzer does not see a comma that has no space after it"
            problems.append(malformed(following.span, message, "add the space", "warning"))
            break
    for chain, value in zip(items[::2], items[1::2], strict=False):
        if _is_chain(chain):
            yield _assignment(chain, value, problems)
        else:
            problems.append(_skipped(chain, _CHAIN))
    if len(items) % 2:
        problems.append(_skipped(items[-1], "a value for each chain"))


def _items(field: Piece) -> list[Piece]:
    return [item for item in field.split(",") if item.raw]


def _is_chain(piece: Piece) -> bool:
    return all(map(is_name, piece.text.split(".")))


def _assignment(left: Piece, right: Piece, problems: list[Diagnostic]) -> Constraint:
    names = left.text.split(".")
    rooted = names[0].lower() == "self"
    chain = Chain(tuple(names[1:] if rooted else names), rooted, span=left.span)
    span = left.span._replace(end_column=right.span.end_column)
    return Constraint(chain, Operator.FILL, _value(right, problems), span=span)


def _value(piece: Piece, problems: list[Diagnostic]) -> Text | TypeName:
    text = piece.text
    if re.fullmatch(STRING, text):
        return Text(unescape(text[1:-1]), span=piece.span)
    if text.startswith('"'):
        value = text[1:].removesuffix('"')
        message = f"the quotes of this string do not pair up, so it is read as `{value}`"
        problems.append(malformed(piece.span, message, severity="warning"))
        return Text(value, span=piece.span)
    name = text.removeprefix("@")
    if not is_name(name):
        what = 'a `"string"`, an `@type` or a schema\'s name, so this line does not count'
        raise _expected(what, piece, "warning")
    return TypeName(name, ontology=name != text, span=piece.span)


def _expected(what: str, piece: Piece, severity: Severity = "error") -> InputError:
    return InputError(malformed(piece.span, f"expected {what}", severity=severity))


def _skipped(piece: Piece, expected: str) -> Diagnostic:
    return malformed(piece.span, f"expected {expected}, so this is skipped", severity="warning")
