"""What the readers of logical forms share: a cursor over symbols."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning.entries import DEEPEST, malformed

QUESTIONED = "WH"
"""The concept of what a question asks for."""


class Cursor:
    """Reads `line` from column `start`, counted from 0, as matches of `symbol`."""

    def __init__(self, symbol: re.Pattern[str], line: str, start: int, span: Span) -> None:
        found = list(symbol.finditer(line, start))
        self.symbols = [match[0] for match in found]
        self._columns = [*(match.start() + 1 for match in found), len(line.rstrip()) + 1]
        self._span, self._at, self._depth = span, 0, 0

    def peek(self) -> str:
        """The next symbol, without moving on. At the end it is empty."""
        return self.symbols[self._at] if self._at < len(self.symbols) else ""

    def accept(self, symbol: str) -> bool:
        """Move past the next symbol if it is this one, and tell whether it was."""
        found = self.peek() == symbol
        if found:
            self._at += 1
        return found

    def expect(self, symbol: str) -> None:
        """Move past this symbol, or raise `InputError`. The empty symbol is the end."""
        if not self.accept(symbol):
            raise self.error(
                f"`{symbol}` is missing here" if symbol else "the form should end here"
            )

    def word(self) -> str:
        """Take the next symbol, or raise `InputError` if it is no name."""
        symbol = self.peek()
        if symbol in ("", *"(),.;=*"):
            raise self.error("a name is missing here")
        return self.take()

    def take(self) -> str:
        """Take the next symbol, whatever it is."""
        symbol = self.peek()
        self._at += 1
        return symbol

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Counts how deep the readers' recursion goes, and raises `InputError` at the limit."""
        self._depth += 1
        if self._depth >= DEEPEST:
            raise self.error(f"this form is nested more than {DEEPEST} deep")
        yield
        self._depth -= 1

    def arguments(self) -> Iterator[None]:
        """Yields once for each argument in `( A , B )`, if there is such a list here."""
        if self.accept("("):
            with self.nested():
                yield
                while self.accept(","):
                    yield
            self.expect(")")

    def error(self, message: str) -> InputError:
        """An error that points at the next symbol, for the caller to raise."""
        column = self._columns[min(self._at, len(self.symbols))]
        end = column + max(1, len(self.peek()))
        return malformed(message, self._span._replace(column=column, end_column=end))


@contextmanager
def noting(problems: list[Diagnostic]) -> Iterator[None]:
    """Lets a reader go on to the next entry after a mistake."""
    try:
        yield
    except InputError as error:
        problems += error.diagnostics
