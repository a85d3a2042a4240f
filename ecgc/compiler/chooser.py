"""From `A | B`, `A & B`, `"a" | "b"` and what follows `!=`, to types of the lattice."""

from collections.abc import Callable, Sequence
from functools import reduce

from ecgc.compiler.alternatives import Meant, split_options
from ecgc.compiler.problems import Problems, listed
from ecgc.diagnostics import Span
from ecgc.features import CLASH, Choice, Lattice
from ecgc.syntax import ast


class Chooser:
    """Reads alternatives. Each method gives None after an error, which it has reported."""

    def __init__(
        self, lattice: Lattice, problems: Problems, resolve: Callable[[ast.Operand], Meant | None]
    ) -> None:
        """`resolve` says what one name or string stands for."""
        self._lattice, self._problems, self._resolve = lattice, problems, resolve

    def allowing(self, written: ast.Alternatives) -> int | None:
        """The type that allows each of some alternatives."""
        options = self._options(written)
        if options is None:
            return None
        types, values = split_options(options)
        if types and values:
            names = listed([f'"{value}"' for value in sorted(values)])
            hint = "alternatives are all strings or all types; a bare word is a string"
            self._report(f"{names} cannot be an alternative to a type", written.span, hint)
            return None
        return self._lattice.type_of(Choice(types) if types else Choice(values=values))

    def excluding(self, written: ast.Operand | ast.Alternatives) -> int | None:
        """The type that allows all but what is written."""
        options = self._options(written)
        if options is None:
            return None
        types, values = split_options(options)
        return self._lattice.type_of(Choice(excluded_types=types, excluded_values=values))

    def _options(self, written: ast.Operand | ast.Alternatives) -> list[Meant] | None:
        options = written.options if isinstance(written, ast.Alternatives) else [(written,)]
        meant = [self._conjunction(option) for option in options]
        return None if None in meant else [each for each in meant if each is not None]

    def _conjunction(self, operands: Sequence[ast.Operand]) -> Meant | None:
        parts = [self._resolve(operand) for operand in operands]
        if len(parts) == 1 or None in parts:
            return None if None in parts else parts[0]
        last = operands[-1].span
        span = operands[0].span._replace(end_line=last.end_line, end_column=last.end_column)
        types = [part for part in parts if isinstance(part, int)]
        if len(types) < len(parts):
            word = next(part for part in parts if isinstance(part, str))
            hint = "`&` joins types, such as the values of a schema's `dimension` lines"
            self._report(f'"{word}" is a string, and no type', span, hint)
            return None
        met = reduce(lambda a, b: a if a == CLASH else self._lattice.meet(a, b), types)
        if met == CLASH:
            message = f"nothing is {' and '.join(f'`{each}`' for each in operands)} at once"
            hint = "the types need a common subcase, which `dimension` lines give them"
            self._problems.report("clash", message, span, hint=hint)
            return None
        return met

    def _report(self, message: str, span: Span, hint: str) -> None:
        self._problems.report("bad-constraint", message, span, hint=hint)
