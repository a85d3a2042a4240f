"""How ecgc knows its own untouched output: by a checksum of the file, which stands in the file.

Each format has a place for it that other programs pass over. Nothing is kept elsewhere, so a file
can be renamed, copied or checked out, and whatever fails to match is taken for a person's work.
"""

import csv
import re
import zlib
from abc import ABC, abstractmethod
from codecs import BOM_UTF8
from io import StringIO

from attrs import frozen

_NOTICE = "Written by ecgc, which may replace this file until it is edited. Checksum "


class Seal(ABC):
    """The way in which one format carries the checksum."""

    is_text = True

    def sealed(self, content: bytes) -> bytes:
        """The content with its checksum, in place of any that it took over from an input."""
        bare = self.removed(content)
        return self.added(bare, f"{zlib.crc32(bare):010}")

    def is_intact(self, stored: bytes) -> bool:
        """Whether a file is as it was sealed, apart from the line ends of text."""
        if self.is_text:
            stored = with_plain_line_ends(stored)
        return self.sealed(stored) == stored

    @abstractmethod
    def added(self, bare: bytes, checksum: str) -> bytes:
        """The content of a file that has no checksum, with this one put in its place."""

    @abstractmethod
    def removed(self, content: bytes) -> bytes:
        """The content of a file without its checksum, or as it is if it has none."""


def with_plain_line_ends(text: bytes) -> bytes:
    """Undoes what git or an editor may do to a file that nobody has changed."""
    return re.sub(rb"\r\n?", b"\n", text.removeprefix(BOM_UTF8))


@frozen
class Heading(Seal):
    """A comment on the first line. The blank line after it keeps it from belonging to an entry."""

    comment_sign: str

    def added(self, bare: bytes, checksum: str) -> bytes:
        return f"{self.comment_sign} {_NOTICE}{checksum}\n\n".encode() + bare

    def removed(self, content: bytes) -> bytes:
        line = re.escape(f"{self.comment_sign} {_NOTICE}") + r"\d{10}$\n{0,2}"
        return re.sub(f"(?m)^{line}".encode(), b"", content)


@frozen
class Insertion(Seal):
    """A comment before the landmark with which an image ends, so that no offset in it moves."""

    opening: str
    closing: str
    landmark: bytes
    is_text: bool = True

    def added(self, bare: bytes, checksum: str) -> bytes:
        before, landmark, after = bare.rpartition(self.landmark)
        comment = f"{self.opening}{_NOTICE}{checksum}{self.closing}"
        return before + comment.encode() + landmark + after

    def removed(self, content: bytes) -> bytes:
        comment = re.escape(self.opening + _NOTICE) + r"\d{10}" + re.escape(self.closing)
        return re.sub(comment.encode(), b"", content)


class TextChunk(Seal):
    """A PNG chunk is its length, its kind, its data and a CRC. The last one is `IEND`."""

    is_text = False
    _LAST_CHUNK = b"\0\0\0\0IEND"
    _START = b"tEXtComment\0" + _NOTICE.encode()

    def added(self, bare: bytes, checksum: str) -> bytes:
        before, last, after = bare.rpartition(self._LAST_CHUNK)
        chunk = self._START + checksum.encode()
        length = len(chunk) - len(b"tEXt")
        return before + length.to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) + last + after

    def removed(self, content: bytes) -> bytes:
        return re.sub(rb"(?s).{4}" + re.escape(self._START) + rb"\d{10}.{4}", b"", content)


class Column(Seal):
    """CSV has no comments, so a last column holds the whole table's checksum, as a number."""

    _NAME = "checksum"

    def added(self, bare: bytes, checksum: str) -> bytes:
        rows = _rows(bare)
        return _table([[*row, checksum if at else self._NAME] for at, row in enumerate(rows)])

    def removed(self, content: bytes) -> bytes:
        rows = _rows(content)
        is_sealed = bool(rows) and rows[0][-1:] == [self._NAME]
        return _table([row[:-1] for row in rows]) if is_sealed else content

    def is_intact(self, stored: bytes) -> bool:
        try:
            return len(_rows(stored)) > 1 and super().is_intact(stored)
        except (csv.Error, UnicodeError):
            return False


def _rows(table: bytes) -> list[list[str]]:
    return list(csv.reader(StringIO(table.decode(), newline="")))


def _table(rows: list[list[str]]) -> bytes:
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue().encode()


ECG = Heading("//")
PENMAN = Heading("#")
MINIMALIST = Heading("%")
CSV = Column()
IMAGES: dict[str, Seal] = {
    ".svg": Insertion("<!-- ", " -->\n", b"</svg>"),
    ".pdf": Insertion("% ", "\n", b"startxref", is_text=False),
    ".png": TextChunk(),
}
