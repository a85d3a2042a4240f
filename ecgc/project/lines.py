"""Cutting line-based files into pieces that remember where they stood."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic, Severity, Span

STRING = r'"(?:[^"\\]|\\.)*"'


class Piece(NamedTuple):
    """Part of one line, as written."""

    raw: str
    file: str
    line: int
    column: int = 1

    @property
    def text(self) -> str:
        """What it says in composed Unicode (NFC), which is how names are compared."""
        return normalize("NFC", self.raw)

    @property
    def span(self) -> Span:
        """Where it stands in its file, for a diagnostic to point at."""
        return Span(self.file, self.line, self.column, self.line, self.column + len(self.raw))

    def cut(self, start: int = 0, end: int | None = None) -> "Piece":
        """A slice, without the white space around it."""
        part = self.raw[start:end]
        indent = len(part) - len(part.lstrip())
        return Piece(part.strip(), self.file, self.line, self.column + start + indent)

    def partition(self, separator: str) -> tuple["Piece", "Piece"]:
        """What is before and after the first `separator`, which must be there."""
        start = self.raw.index(separator)
        return self.cut(0, start), self.cut(start + len(separator))

    def split(self, separator: str) -> list["Piece"]:
        """The parts between matches of a pattern, which does not count inside a quoted string."""
        parts, start = [], 0
        for match in re.finditer(f"{STRING}|({separator})", self.raw):
            if match[1]:
                parts.append(self.cut(start, match.start()))
                start = match.end()
        return [*parts, self.cut(start)]


def is_name(text: str) -> bool:
    """Whether a text can be a name without backticks, as the side files need."""
    # Identifiers cover every script, combining marks included, which `\w` does not.
    return text.replace("-", "_").isidentifier() and not text.startswith("-")


def split_lines(text: str) -> list[str]:
    """The lines of a text as editors count them, which `str.splitlines` does not."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.split("\n")


def pieces(text: str, file: str) -> Iterator[Piece]:
    """The lines that are not blank, trimmed."""
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            yield Piece(line, file, number).cut()


def malformed(
    span: Span, message: str, hint: str | None = None, severity: Severity = "error"
) -> Diagnostic:
    """The diagnostic for a line of a side file that cannot be read as it stands."""
    return Diagnostic("malformed-line", message, span, severity, hint=hint)
