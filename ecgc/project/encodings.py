"""The text of a `.prefs` project's files, which need not be in UTF-8."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from pathlib import Path

from attrs import frozen

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import decode
from ecgc.project.lines import split_lines

UTF8 = "utf-8"


@frozen
class FileEncoding:
    """What `FILE_ENCODING` says. ICSI's analyzer applies it to the ECG files alone."""

    name: str = UTF8
    sources: tuple[Path, ...] = ()

    def of(self, path: Path, data: bytes) -> str:
        """The encoding of one file. A side file is in UTF-8, as at ICSI, unless it cannot be."""
        if self.name == UTF8 or data.startswith(BOM_UTF8):
            return UTF8
        return self.name if path in self.sources or not is_utf8(data) else UTF8

    def text(self, path: Path, data: bytes, problems: list[Diagnostic]) -> str:
        """A file's text. As at ICSI, a stray byte spoils only the word or comment that it is in."""
        encoding = self.of(path, data)
        if encoding == UTF8 and _is_wide(data):
            return decode(data, str(path))  # which refuses it, since no word would be left
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            problems.append(_undecodable(path, error, encoding))
            text = data.decode(encoding, "replace")
        return text.removeprefix("\N{BYTE ORDER MARK}")


def recoded(data: bytes, source: str, target: str, file: str) -> bytes:
    """A file's bytes in another encoding. Raises `InputError` rather than lose a character."""
    try:
        return data if source == target else data.decode(source).encode(target)
    except UnicodeError:
        named = (target if source == UTF8 else source).upper()
        message = f"this file cannot be rewritten, since not all of its text fits {named}"
        raise InputError(Diagnostic("not-utf8", message, Span(file))) from None


def encoding_named(name: str) -> str | None:
    """Python's name for a character set of Java's, if it has one."""
    name = name.lower().removeprefix("x-")
    try:
        b"text".decode(name, "replace")  # some codecs, such as `base64`, are not for text
    except (LookupError, ValueError):
        return None
    return lookup(name).name


def _is_wide(data: bytes) -> bool:
    return data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in data[:2]


def is_utf8(data: bytes) -> bool:
    """Whether a file reads as UTF-8 without loss."""
    return not _is_wide(data) and data.decode(errors="ignore").encode() == data


def _undecodable(path: Path, error: UnicodeDecodeError, encoding: str) -> Diagnostic:
    before = split_lines(error.object[: error.start].decode(encoding, "replace"))
    line, column = len(before), len(before[-1]) + 1
    return Diagnostic(
        "not-utf8",
        f"this text is not {encoding.upper()}, so some of its characters are lost",
        Span(str(path), line, column, line, column + 1),
        "warning",
        hint="name the file's encoding in the .prefs file, as in `FILE_ENCODING = ISO-8859-1`",
    )
