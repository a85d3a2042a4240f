"""The tokens of one line, as a node with its span and comments."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from attrs import evolve

from ecgc.diagnostics import Span
from ecgc.syntax import ast
from ecgc.syntax.alternatives import joined
from ecgc.syntax.lexer import Token
from ecgc.syntax.quoting import read_chain, unescape, unquote_name

_MODIFIERS: dict[str, Literal["optional", "omissible", "extraposed"]] = {
    "OPTIONAL": "optional",
    "OMISSIBLE": "omissible",
    "EXTRAPOSED": "extraposed",
}


class Placement(TypedDict):
    """The span and the comments of a line, which every `ast.Line` takes as keywords."""

    span: Span
    above: tuple[ast.Comment, ...]
    beside: tuple[ast.Comment, ...]
    below: tuple[ast.Comment, ...]


def place_of(tokens: Sequence[Token], file: str) -> Placement:
    """Where a line's tokens stand, with the comments of them all gathered on the line."""
    first, last = tokens[0], tokens[-1]
    span = Span(file, first.line, first.column, last.line, last.end_column)
    for token in tokens:
        if token.above or token.beside or token.below:
            return _with_comments(span, tokens)
    return {"span": span, "above": (), "beside": (), "below": ()}


def _with_comments(span: Span, tokens: Sequence[Token]) -> Placement:
    last = tokens[-1]
    above: list[ast.Comment] = []
    beside: list[ast.Comment] = []
    for token in tokens:
        inner_below = () if token is last else token.below
        # Nothing can follow a `//` comment on its line, and the comments must keep their order.
        if beside and (token.above or (token.beside and beside[-1].text.startswith("//"))):
            above += beside
            beside = []
        above += token.above
        beside += token.beside
        if inner_below:
            above += (*beside, *inner_below)
            beside = []
    return {"span": span, "above": tuple(above), "beside": tuple(beside), "below": last.below}


def type_name(token: Token, file: str) -> ast.TypeName:
    """The type that a `Name` or an `@name` token refers to."""
    name = unquote_name(token.text.removeprefix("@"))
    return ast.TypeName(name, token.type == "ONTOLOGY_TYPE", span=token.span(file))


def declared_type(tokens: Sequence[Token], file: str) -> ast.TypeName | None:
    """The `T` of `x: T`."""
    return type_name(tokens[2], file) if len(tokens) > 2 and tokens[2].text else None


def declared_types(tokens: Sequence[Token], file: str) -> ast.TypeName | ast.Alternatives | None:
    """The `T` of `x: T`, where that may also be `A | B`."""
    return _types(tokens[2:], file) if tokens[2:] and all(t.text for t in tokens[2:]) else None


def _types(tokens: Sequence[Token], file: str) -> ast.TypeName | ast.Alternatives:
    if len(tokens) == 1:
        return type_name(tokens[0], file)
    names = [type_name(token, file) for token in tokens[::2]]
    return joined(names, (sign.text for sign in tokens[1::2]))


def dimension(tokens: Sequence[Token], place: Placement) -> ast.Dimension:
    """The node of a line `dimension A | B`."""
    return ast.Dimension(parents(tokens, place["span"].file), **place)


def parents(tokens: Sequence[Token], file: str) -> tuple[ast.TypeName, ...]:
    """The types that a `subcase of` line lists."""
    return tuple(type_name(token, file) for token in tokens if token.type == "NAME" and token.text)


def text(token: Token, file: str) -> ast.Text:
    """The string that a quoted token stands for, without its quotes and escapes."""
    written = token.text[1:-1]
    return ast.Text(unescape(written), written=written, span=token.span(file))


def role(tokens: Sequence[Token], place: Placement) -> ast.Role:
    """The node of a line `name` or `name: Type`, perhaps after `repeated`."""
    repeated = tokens[0].type == "REPEATED"
    tokens = tokens[1:] if repeated else tokens
    type_ = declared_types(tokens, place["span"].file)
    return ast.Role(unquote_name(tokens[0].text), type_, repeated, **place)


def evokes(tokens: Sequence[Token], place: Placement) -> ast.Evokes:
    """The node of a line `evokes Type as name`."""
    _, *types, _, name = tokens
    return ast.Evokes(unquote_name(name.text), _types(types, place["span"].file), **place)


def constituent(tokens: Sequence[Token], place: Placement) -> ast.Constituent:
    """The node of a line `name: Type`, with any modifier and probabilities."""
    modifier = _MODIFIERS.get(tokens[0].type)
    name, _, *rest = tokens[1:] if modifier else tokens
    end = next((number for number, token in enumerate(rest) if token.type == "OPEN"), len(rest))
    return ast.Constituent(
        unquote_name(name.text),
        _types(rest[:end], place["span"].file),
        modifier,
        tuple(float(number.text) for number in rest[end + 1 :: 2] if number.text),
        **place,
    )


def constraint(tokens: Sequence[Token], place: Placement) -> ast.Constraint:
    """The node of a line `left operator right`, perhaps after `ignore`, or of `ignore left`."""
    if len(tokens) == 2:
        left_out = chain(tokens[1], place["span"].file)
        return ast.Constraint(left_out, ast.Operator.LEAVE_OUT, left_out, **place)
    if tokens[-2].type == "ARITHMETIC":
        return _calculation(tokens, place)
    ignored = tokens[0].type == "IGNORE"
    left, sign, *right = tokens[1:] if ignored else tokens
    file, operator = place["span"].file, ast.Operator[sign.type]
    value: ast.Operand | ast.Alternatives = _operand(right[0], file)
    if len(right) > 1:
        value = joined([_operand(each, file) for each in right[::2]], (t.text for t in right[1::2]))
    return ast.Constraint(chain(left, file), operator, value, ignored, **place)


def _operand(token: Token, file: str) -> ast.Operand:
    if token.type == "STRING":
        return text(token, file)
    return type_name(token, file) if token.type == "ONTOLOGY_TYPE" else chain(token, file)


def _calculation(tokens: Sequence[Token], place: Placement) -> ast.Constraint:
    *first, sign, last = tokens
    file = place["span"].file
    operand = text(last, file) if last.type == "STRING" else chain(last, file)
    arithmetic = ast.Arithmetic(sign.text, operand, span=sign.span(file))
    return evolve(constraint(first, place), arithmetic=arithmetic)


def chain(token: Token, file: str) -> ast.Chain:
    """The names of a dotted token, such as `self.m.mover`."""
    return read_chain(token.text, token.span(file))
