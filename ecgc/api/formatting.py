"""Formatting a grammar's files."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import BinaryIO

from attrs import frozen

from ecgc import project
from ecgc.diagnostics import Diagnostic, InputError, Span, errors
from ecgc.files import decode, read_all, read_bytes, write_atomically
from ecgc.project.disk import SOURCE_ENDINGS, Disk, has_ending, identity
from ecgc.project.encodings import UTF8, FileEncoding, recoded
from ecgc.syntax.formatter import format_source

__all__ = ["Formatted", "format_files", "format_source", "format_stream"]

_ENDINGS = (*SOURCE_ENDINGS, ".cxn", ".sch")


@frozen
class Formatted:
    """A file before and after formatting, or else the errors for which it was left alone."""

    file: str
    """The name of the file."""
    before: bytes = b""
    """Its content as it was."""
    after: bytes = b""
    """Its content in the one style."""
    errors: tuple[Diagnostic, ...] = ()
    """Why it could not be formatted, if it could not."""

    @property
    def changed(self) -> bool:
        """Whether formatting gives other bytes than the file had."""
        return self.before != self.after


def format_files(
    *targets: str | os.PathLike[str], write: bool = True, heed_exclude: bool = False
) -> Iterator[Formatted]:
    """Format files, folders and projects, each file once and as it is yielded.

    With `heed_exclude`, even a named file is passed over if the nearest `ecg.toml` excludes it.
    """
    done: set[str] = set()
    excluded_in = cache(_excluded_in)
    for target in targets:
        try:
            paths, encoding = _sources(Path(target))
        except InputError as error:
            yield Formatted(os.fspath(target), errors=error.diagnostics)
            continue
        for path in paths:
            if heed_exclude and identity(path) in excluded_in(path.parent):
                continue
            if identity(path) not in done:
                done.add(identity(path))
                yield _format_file(path, encoding, write)


def _excluded_in(folder: Path) -> set[str]:
    from ecgc.project.config import excluded_sources

    disk, start = Disk(), folder.resolve()
    for above in (start, *start.parents):
        if disk.is_file(above / "ecg.toml"):
            return excluded_sources(above / "ecg.toml", disk)
    return set()


def format_stream(stream: BinaryIO, file: str) -> Formatted:
    """Format what a pipe holds. `file` is its name in errors."""
    return format_bytes(read_all(stream, file), file)


def format_bytes(data: bytes, file: str, reserved: bool | None = None) -> Formatted:
    """Format the UTF-8 content of a file, and give back any errors instead of raising them.

    With `reserved`, no keyword can be a name, as in ICSI's files.
    """
    try:
        decode(data, file)  # for its error only: it drops the byte-order mark
        return Formatted(file, data, format_source(data.decode(), file, reserved=reserved).encode())
    except InputError as error:
        return Formatted(file, errors=error.diagnostics)


def _format_file(path: Path, encoding: FileEncoding | None, write: bool) -> Formatted:
    """Only a `.prefs` project has an `encoding`, and it also reserves the keywords."""
    file = str(path)
    try:
        stored = read_bytes(path)
        name = encoding.of(path, stored) if encoding else UTF8
        formatted = format_bytes(
            recoded(stored, name, UTF8, file), file, True if encoding else None
        )
        if not formatted.errors:
            after = recoded(formatted.after, UTF8, name, file) if formatted.changed else stored
            formatted = Formatted(file, stored, after)
        if write and formatted.changed:
            write_atomically(path, formatted.after)
    except InputError as error:
        return Formatted(str(path), errors=error.diagnostics)
    return formatted


def _sources(target: Path) -> tuple[Iterable[Path], FileEncoding | None]:
    """The ECG files, and their encoding if they are those of a `.prefs` project."""
    disk = Disk()
    if disk.is_file(target) and has_ending(target, *_ENDINGS):
        return [target], None
    if disk.is_folder(target) and not disk.is_file(target / "ecg.toml"):
        # Unlike a grammar, a folder to format may hold several `.prefs` projects.
        found = disk.files_under(target, SOURCE_ENDINGS)
        if disk.problems or not found:
            empty = Diagnostic("no-grammar", f"`{target}` has no grammar files", Span(str(target)))
            raise InputError(*disk.problems or [empty])
        return found, None
    if not os.path.lexists(target):
        raise InputError(disk.absence(target, Span(str(target))))
    manifest = project.locate(target)
    mistakes = errors(manifest.diagnostics)
    if mistakes:  # its list of files cannot be trusted
        raise InputError(*mistakes)
    return manifest.sources, manifest.encoding
