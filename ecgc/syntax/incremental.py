"""Parsing again only the stretch of a file that has changed."""

from itertools import pairwise
from typing import Any, NamedTuple

import attrs

from ecgc.diagnostics import NOWHERE, Diagnostic, Span
from ecgc.syntax import ast
from ecgc.syntax.lexer import with_plain_line_ends
from ecgc.syntax.pages import Pager, TextPage
from ecgc.syntax.parser import Section, joined, read_sections
from ecgc.syntax.recovery import REACH_BACK
from ecgc.syntax.word_sequence import Words


class _Piece(NamedTuple):
    section: Section
    text: str


class IncrementalParser:
    """Parses one version of a file after another, with the same results as `parse`.

    Items that lie well apart from a change are the objects that they were, or copies if they have
    moved. The pages of a word list keep their `entries` even then.
    """

    def __init__(self, file: str = "<text>", *, reserved: bool | None = None) -> None:
        self._file, self._reserved = file, reserved
        self._pager = Pager()
        self._pieces: list[_Piece] = []

    def parse(self, text: str) -> tuple[ast.Module, list[Diagnostic]]:
        """As much of the text as can be read, and every syntax error in it, in order."""
        text = with_plain_line_ends(text)
        self._pager.forget_beyond(4 * len(text))
        before = self._unchanged_start(text)
        start = sum(len(piece.text) for piece in before)
        line = self._pieces[len(before)].section.line if before else 1
        after = _unchanged_end(self._pieces[len(before) + 1 :], text, start)
        self._pieces = before + self._read(text, start, line, after)
        return joined([piece.section for piece in self._pieces], self._file)

    def _unchanged_start(self, text: str) -> list[_Piece]:
        """The first pieces, up to where the repair of a new mistake could reach back."""
        count = position = 0
        for piece in self._pieces[:-1]:
            if not text.startswith(piece.text, position):
                break
            count, position = count + 1, position + len(piece.text)
        # A piece's last line may have grown, so only those before it are known to be whole.
        count, margin = max(count - 1, 0), 0
        while count and margin <= REACH_BACK:
            count -= 1
            margin += self._pieces[count].section.tokens
        return self._pieces[:count]

    def _read(self, text: str, start: int, line: int, after: list[_Piece]) -> list[_Piece]:
        """Parse from `start` until a section opens where one of the pieces `after` does."""
        needed = 1
        while True:
            # Whether a section opens at a place shows only some tokens further on.
            overlap, margin = needed, 0
            while overlap < len(after) and margin <= REACH_BACK:
                margin += after[overlap].section.tokens
                overlap += 1
            end = len(text) - sum(len(piece.text) for piece in after[overlap:])
            pieces = self._parse(text[start:end], line)
            if overlap >= len(after):
                return pieces
            seam = len(text) - sum(len(piece.text) for piece in after[needed:]) - start
            for count, piece in enumerate(pieces):
                if count and piece.section.start == seam:
                    lines = piece.section.line - after[needed].section.line
                    return pieces[:count] + _moved_pieces(after[needed:], lines)
            needed *= 4

    def _parse(self, text: str, line: int) -> list[_Piece]:
        sections = read_sections(text, self._file, self._reserved, self._pager, line)
        cuts = pairwise([*(section.start for section in sections), len(text)])
        return [_Piece(each, text[a:b]) for each, (a, b) in zip(sections, cuts, strict=True)]


def _unchanged_end(pieces: list[_Piece], text: str, start: int) -> list[_Piece]:
    """The last pieces, as far as the text from `start` ends with them."""
    first, end = len(pieces), len(text)
    while first and text.endswith(pieces[first - 1].text, start, end):
        first -= 1
        end -= len(pieces[first].text)
    return pieces[first:]


def _moved_pieces(pieces: list[_Piece], lines: int) -> list[_Piece]:
    if not lines:
        return pieces
    moved = []
    for old, text in pieces:
        parts = ([_moved(x, lines) for x in part] for part in (old.items, old.problems, old.loose))
        section = Section(old.start, old.line + lines, old.last_line + lines, old.tokens, *parts)
        moved.append(_Piece(section, text))
    return moved


_PLACELESS = {str, bool, float, int, type(None), ast.Operator}


def _moved(value: Any, lines: int) -> Any:
    """A copy of a node, a diagnostic or a tuple of them, some lines further down."""
    kind: type = type(value)
    if kind is Span:
        file, line, column, end_line, end_column = value
        moved = (file, line + lines, column, end_line + lines, end_column)
        return value if file is NOWHERE.file else tuple.__new__(Span, moved)
    if kind is tuple:
        return tuple([x if type(x) in _PLACELESS else _moved(x, lines) for x in value])
    if kind is ast.Line and value.span is NOWHERE:
        return value
    if kind is Words:
        return Words(_moved(value.pages, lines))
    if kind is TextPage:
        return TextPage(value.content, value.file, value.line + lines)
    if not isinstance(value, ast.Node):
        parts = attrs.asdict(value, recurse=False).items()
        return attrs.evolve(value, **{name: _moved_part(part, lines) for name, part in parts})
    # Filling a node directly is three times as fast as `attrs.evolve`.
    copy: object = object.__new__(kind)
    own = vars(copy)
    for name, part in vars(value).items():
        own[name] = _moved(part, lines) if part and type(part) not in _PLACELESS else part
    return copy


def _moved_part(part: Any, lines: int) -> Any:
    return part if type(part) in _PLACELESS else _moved(part, lines)
