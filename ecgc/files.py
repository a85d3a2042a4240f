"""Reading and writing users' files."""

import errno
import os
import shutil
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ecgc.diagnostics import Diagnostic, InputError, Span

Target = str | os.PathLike[str]
"""A file, a folder or `std:NAME`, as the user names it."""

LARGEST_MB = 32
"""For a file that is read whole, and for one line of a file that is read line by line."""
_LARGEST = LARGEST_MB << 20
_BLOCK = 1 << 16


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """A file's bytes as a stream. A failure to open or to read it raises `InputError`."""
    try:
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise _failure(
            "unreadable-file", f"cannot read this file: {error.strerror}", path
        ) from error


def read_bytes(path: Path) -> bytes:
    """A whole file. Raises `InputError` if it cannot be read, or is larger than `LARGEST_MB`."""
    with opened(path) as stream:
        return read_all(stream, str(path))


def read_blocks(path: Path) -> Iterator[bytes]:
    """`read_bytes` in pieces, which is quicker for a large file that need not be held whole."""
    with opened(path) as stream:
        for number, block in enumerate(iter(partial(stream.read, _BLOCK), b"")):
            _check_size(number * _BLOCK + len(block), "file", Span(str(path)))
            yield block


def read_all(stream: BinaryIO, file: str) -> bytes:
    """The rest of a stream, up to `LARGEST_MB`. `file` is its name in the error for more."""
    data = stream.read(_LARGEST + 1)
    _check_size(len(data), "file", Span(file))
    return data


def raw_lines(stream: BinaryIO, file: str) -> Iterator[tuple[int, bytes]]:
    """Numbered, and without their ends. As in an editor, only CR and LF end a line."""
    number = 0
    for chunk in iter(partial(stream.readline, _LARGEST + 1), b""):
        _check_size(len(chunk), "line", Span(file, number + 1, 1, number + 1))
        for line in chunk.splitlines():
            number += 1
            yield number, line


def _check_size(size: int, what: str, span: Span) -> None:
    if size > _LARGEST:
        message = f"this {what} is larger than {LARGEST_MB} MB"
        raise InputError(Diagnostic("oversized-file", message, span, hint=f"split the {what}"))


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with its line ends as they are."""
    return decode(read_bytes(path), str(path))


def decode(data: bytes, file: str, first_line: int = 1) -> str:
    """UTF-8 as text, without a byte-order mark. Raises `InputError` at the first bad byte.

    `first_line` is the number that the data's first line has in `file`.
    """
    try:
        if b"\0" in data[:2]:  # UTF-16 without its mark can pass for UTF-8
            raise UnicodeDecodeError("utf-8", data, 0, 1, "null byte")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode().split("\n")
        line, column = first_line + len(before) - 1, len(before[-1]) + 1
        span = Span(file, line, column, line, column + 1)
        hint = "save the file as plain text in UTF-8; a spreadsheet calls that CSV UTF-8"
        raise InputError(
            Diagnostic("not-utf8", "this text is not UTF-8", span, hint=hint)
        ) from None


def is_utf16(line: bytes) -> bool:
    """Whether a line that `decode` refuses has the mark or the null bytes of UTF-16 or UTF-32."""
    return line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in line


def stamp(path: Path) -> object:
    """Differs whenever what is in a file may, at much less cost than reading it."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def line_end(text: str) -> str:
    """The commonest line end of a text, or a line feed if it has none."""
    pairs = text.count("\r\n")
    counts = {"\n": text.count("\n") - pairs, "\r\n": pairs, "\r": text.count("\r") - pairs}
    return max(counts, key=counts.__getitem__)


def remove(path: Path) -> None:
    """Delete a file, or raise `InputError`."""
    with _writing(path, "remove this file"):
        path.unlink()


def make_folder(path: Path) -> None:
    """Make a folder and those above it, unless they exist. Raises `InputError` on failure."""
    with _writing(path, "make this folder"):
        path.mkdir(parents=True, exist_ok=True)


def check_writable(path: Path) -> None:
    """Raise `InputError` now, rather than after long work."""
    with _writing(path):
        if real_path(path).is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not _is_special(path):
            with _draft(real_path(path)):
                pass


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one whole.

    So does a power cut, if it is `durable`. That means waiting for the disk.
    """
    with _writing(path):
        if _is_special(path):
            path.write_bytes(data)
            return
        target = real_path(path)
        with _draft(target) as draft:
            with draft.open("wb") as stream:
                stream.write(data)
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(target)


def real_path(path: Path) -> Path:
    """The file that writing to `path` replaces, even by a way that is not there, as in `no/../a`.

    Unlike `Path.resolve`, this does not raise for a loop of links.
    """
    return Path(os.path.realpath(path))


def _is_special(path: Path) -> bool:
    """A device or a pipe cannot be replaced."""
    return any(each.exists() and not each.is_file() for each in (path, real_path(path)))


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, with its permissions."""
    if path.exists() and not os.access(path, os.W_OK):  # which renaming over it would not heed
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".ecgc.{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _writing(path: Path, what: str = "write this file") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot {what}: {error.strerror}"
        raise _failure("unwritable-file", message, path) from error


def _failure(code: str, message: str, path: Path) -> InputError:
    return InputError(Diagnostic(code, message, Span(str(path))))
