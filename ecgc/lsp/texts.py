"""Documents, and the way between the compiler's spans and the editor's positions."""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from ecgc.diagnostics import Span, offsets_in
from ecgc.project.disk import identity
from ecgc.project.lines import split_lines

MARK = "\N{BYTE ORDER MARK}"


class Document(NamedTuple):
    """A file that is open in the editor."""

    uri: str
    text: str
    version: int


Documents = Mapping[Path, Document]
"""By `path_of` their URIs."""


def path_of(uri: str) -> Path:
    """The file of a URI. A buffer that is no file gets a path that no project can claim."""
    return Path(identity(to_fs_path(uri) or f"/.unsaved/{quote(uri, safe='')}.ecg"))


class Text:
    """A file's text, which converts between the compiler's spans and the editor's positions.

    Spans count code points from 1, after any byte-order mark. Positions count code units from 0.
    """

    def __init__(self, file: str, text: str, codec: PositionCodec) -> None:
        self.file, self.body = file, text.removeprefix(MARK)
        self._units: Callable[[str], int] = codec.client_num_units
        self._mark = self._units(MARK) if text.startswith(MARK) else 0

    @cached_property
    def lines(self) -> list[str]:
        """Its lines as an editor counts them, without their line ends."""
        return split_lines(self.body)

    @property
    def whole(self) -> Span:
        """The span from its first character to its last."""
        return Span(self.file, 1, 1, len(self.lines), len(self.lines[-1]) + 1)

    def line(self, number: int) -> str:
        """The line of a number that counts from 1. One that is not there is empty."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def at(self, span: Span) -> str:
        """What stands in a span of one line."""
        return self.line(span.line)[span.column - 1 : span.end_column - 1]

    def range(self, span: Span) -> lsp.Range:
        """The editor's range for one of the compiler's spans."""
        return lsp.Range(self._position(*span.start), self._position(*span.end))

    def span(self, range: lsp.Range) -> Span:
        """The compiler's span for one of the editor's ranges."""
        return Span(self.file, *self.point(range.start).start, *self.point(range.end).end)

    def point(self, position: lsp.Position) -> Span:
        """The empty span at a position. One beyond the end of its line is at that end."""
        number = position.line + 1
        if number > len(self.lines):
            return Span(self.file, *self.whole.end, *self.whole.end)
        left, column = position.character - (self._mark if number == 1 else 0), 1
        for character in self.line(number):
            left -= self._units(character)
            if left < 0:
                break
            column += 1
        return Span(self.file, number, column, number, column)

    def offsets(self, span: Span) -> tuple[int, int]:
        """The start and the end of a span, as indexes of `body`."""
        line_end = 2 if "\r\n" in self.body else 1
        if len(self.body) != sum(map(len, self.lines)) + line_end * (len(self.lines) - 1):
            return offsets_in(self.body)(span)  # which is slower, but allows for mixed line ends
        start, end = (
            sum(map(len, self.lines[: line - 1])) + line_end * (line - 1) + column - 1
            for line, column in (span.start, span.end)
        )
        return start, end

    def _position(self, line: int, column: int) -> lsp.Position:
        if line > len(self.lines):
            line, column = self.whole.end
        before = self.line(line)[: column - 1]
        units = len(before) if before.isascii() else self._units(before)
        return lsp.Position(line - 1, units + (self._mark if line == 1 else 0))


def changed(text: str, change: lsp.TextDocumentContentChangeEvent, codec: PositionCodec) -> str:
    """A document's text after one of the editor's changes.

    pygls's own copy of a document will not do: it takes form feeds and such for line ends.
    """
    if not isinstance(change, lsp.TextDocumentContentChangePartial):
        return change.text
    old = Text("", text, codec)
    start, end = old.offsets(old.span(change.range))
    mark = len(text) - len(old.body)
    start, end = (
        0 if position == lsp.Position(0, 0) else offset + mark
        for position, offset in ((change.range.start, start), (change.range.end, end))
    )
    return text[:start] + change.text + text[end:]


def touches(one: Span, other: Span) -> bool:
    """Whether two spans overlap, or one ends where the other begins."""
    return one.file == other.file and one.start <= other.end and other.start <= one.end
