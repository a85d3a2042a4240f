"""Finding and reading files in such a way that one bad file does not hide the rest."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic, InputError, Span, did_you_mean
from ecgc.files import read_bytes, read_text
from ecgc.project.encodings import FileEncoding
from ecgc.project.memo import Memo, SharedMemo

T = TypeVar("T")

SOURCE_ENDINGS = (".ecg", ".grm")
ONTOLOGY_ENDINGS = (".ont",)


class Disk:
    """The files, seen through an editor's unsaved `texts`, and the problems met so far."""

    def __init__(
        self,
        texts: Mapping[Path, str] = {},
        memo: Memo | None = None,
        encoding: FileEncoding | None = None,
    ) -> None:
        self.encoding = encoding
        self.memo, self.remembers = memo or SharedMemo(), memo is not None
        self._texts = {identity(path): text for path, text in texts.items()}
        self._identify = identifier()
        self.problems: list[Diagnostic] = []

    def is_file(self, path: Path) -> bool:
        """Whether there is a file at a path, on the disk or so far only in the editor."""
        return os.path.isfile(path) or self._unsaved(path) is not None  # noqa: PTH113

    def is_folder(self, path: Path) -> bool:
        """Whether there is a folder at a path. One that cannot be looked at is none."""
        # Unlike Path's, the tests in os.path do not raise for a forbidden or overlong path.
        return os.path.isdir(path)  # noqa: PTH112

    def text(self, path: Path) -> str:
        """A file's text, which is empty if it cannot be read."""
        unsaved = self._unsaved(path)
        if unsaved is not None:
            return unsaved.removeprefix("\N{BYTE ORDER MARK}")
        try:
            if self.encoding:
                return self.encoding.text(path, read_bytes(path), self.problems)
            return read_text(path)
        except InputError as error:
            self.problems += error.diagnostics
            return ""

    def parsed(self, reader: Callable[..., T], path: Path, *rest: object) -> T:
        """What `reader(text, file, *rest, problems)` makes of a file."""
        result, problems = self.memo.read(reader, self.text(path), str(path), *rest)
        self.problems += problems
        return result

    def files_under(self, folder: Path, endings: tuple[str, ...]) -> tuple[Path, ...]:
        """The files with these endings at any depth, sorted, and without hidden ones."""
        return distinct(path for path in self._walk(folder) if has_ending(path, *endings))

    def absence(self, path: Path, span: Span) -> Diagnostic:
        """Why there is no file at `path`, which is named at `span`."""
        if self.is_folder(path):
            return Diagnostic("missing-file", f"`{path}` is a folder, not a file", span)
        neighbours = Disk()._children(path.parent) if self.is_folder(path.parent) else []
        # An ending is too long to pass for a slip, and some systems hide it.
        completed = [f"`{other.name}`" for other in neighbours if other.stem == path.name]
        hint = did_you_mean(path.name, (other.name for other in neighbours))
        if completed:
            hint = f"did you mean {' or '.join(completed)}?"
        if not hint and span.file == str(path) and " " in path.name and not path.suffix:
            hint = "if this is a sentence, name the grammar first; `.` is the current folder"
        return Diagnostic("missing-file", f"`{path}` does not exist", span, hint=hint)

    def _unsaved(self, path: Path) -> str | None:
        return self._texts.get(self._identify(path)) if self._texts else None

    def _walk(self, folder: Path) -> Iterator[Path]:
        visited, stack = {identity(folder)}, self._children(folder)[::-1]
        while stack:
            path = stack.pop()
            if not self.is_folder(path):
                yield path
            elif identity(path) not in visited:  # links can form a loop
                visited.add(identity(path))
                stack += reversed(self._children(path))

    def _children(self, folder: Path) -> list[Path]:
        try:
            names = {path.name for path in folder.iterdir()}
        except OSError as error:
            message = f"cannot read this folder: {error.strerror}"
            self.problems.append(Diagnostic("unreadable-file", message, Span(str(folder))))
            return []
        if self._texts:  # a new file belongs to its folder before it is first saved
            home = identity(folder)
            names |= {name for above, name in map(os.path.split, self._texts) if above == home}
        return [folder / name for name in sorted(names) if not name.startswith(".")]


def has_ending(path: str | Path, *endings: str) -> bool:
    """Whether a file's name ends in one of some endings, whatever their case."""
    return os.fspath(path).lower().endswith(tuple(map(str.lower, endings)))


def spellings(name: str) -> list[str]:
    """How a name may stand on the disk, which is taken to hold UTF-8 whatever the locale says."""
    forms = dict.fromkeys((name, normalize("NFC", name), normalize("NFD", name)))
    return [os.fsdecode(form.encode(errors="surrogateescape")) for form in forms]


def as_stored(path: Path) -> Path:
    """A path with its accents composed or decomposed as they are on the disk."""
    if str(path).isascii() or os.path.lexists(path):
        return path
    found = Path()
    for part in path.parts:
        paths = (found / name for name in spellings(part))
        found = next(filter(os.path.lexists, paths), found / part)
    return found


def identity(path: str | Path) -> str:
    """What all the ways of naming one file have in common."""
    try:
        return os.path.realpath(path)
    except ValueError:  # a character that no file's name can have
        return str(path)


def identifier() -> Callable[[Path], str]:
    """`identity` for many files at one moment, which follows the links to each folder once."""
    of_folder = cache(identity)

    def identify(path: Path) -> str:
        folder, name = os.path.split(path)
        if name in ("", ".", "..") or os.path.islink(path):  # noqa: PTH114
            return identity(path)
        return os.path.join(of_folder(folder), name)  # noqa: PTH118

    return identify


def distinct(paths: Iterable[Path]) -> tuple[Path, ...]:
    """Each file once, under the first of its names."""
    first: dict[str, Path] = {}
    identify = identifier()
    for path in paths:
        first.setdefault(identify(path), path)
    return tuple(first.values())


def tidy(path: Path) -> Path:
    """A path without `folder/..`, unless that passes through a link and so matters."""
    if ".." not in path.parts:
        return path
    short = Path(os.path.normpath(path))
    return short if identity(short) == identity(path) else path
