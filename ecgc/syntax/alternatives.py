"""Names and strings that `|` and `&` join: reading them from tokens, and going through them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from attrs import evolve

from ecgc.syntax import ast

OR, AND = "|", "&"

Written = TypeVar("Written", bound=ast.Operand | ast.Alternatives)
One = TypeVar("One", bound=ast.Operand)


def joined(operands: Sequence[One], signs: Iterable[str]) -> One | ast.Alternatives:
    """Some operands with the signs between them. One alone is simply itself."""
    first, *others = operands
    if not others:
        return first
    options: list[list[ast.Operand]] = [[first]]
    for sign, operand in zip(signs, others, strict=True):
        if sign == OR:
            options.append([])
        options[-1].append(operand)
    last = others[-1].span
    span = first.span._replace(end_line=last.end_line, end_column=last.end_column)
    return ast.Alternatives(tuple(map(tuple, options)), span=span)


def operands(written: ast.Operand | ast.Alternatives | None) -> list[ast.Operand]:
    """Each name or string of a type or of a constraint's right side."""
    if isinstance(written, ast.Alternatives):
        return [operand for option in written.options for operand in option]
    return [written] if written else []


def type_names(written: ast.Operand | ast.Alternatives | None) -> list[ast.TypeName]:
    """Those of the `operands` that can only name a type."""
    return [operand for operand in operands(written) if isinstance(operand, ast.TypeName)]


def with_operands(written: Written, change: Callable[[ast.Operand], ast.Operand]) -> Written:
    """The same, with a change made to each operand. It has to keep an operand's class."""
    if isinstance(written, ast.Alternatives):
        options = tuple(tuple(map(change, option)) for option in written.options)
        return evolve(written, options=options)
    return change(written)  # type: ignore[return-value]
