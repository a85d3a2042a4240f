"""The notation of ICSI's `.prefs` files: settings, lists and includes."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic, Severity, Span
from ecgc.project.disk import Disk, as_stored, identity, tidy
from ecgc.project.lines import Piece, pieces

MOST_INCLUDES = 100
SENTENCES = "EXAMPLE_SENTENCES"
_LISTS = (
    "PACKAGE_NAME",
    "IMPORT_PATHS",
    "GRAMMAR_PATHS",
    "ONTOLOGY_PATHS",
    "TOKEN_PATH",
    "MORPHOLOGY_PATH",
)
_INCLUDE = re.compile(r"(\W*)include\s+([^\s=:].*)")
_NO_SENTENCE = re.compile(r"(//\s*)?;\s*(//.*)?|.*::==|[A-Z]+(_[A-Z]+)+\s*=.*")


class Value(NamedTuple):
    """A setting's value, or an item of a list."""

    piece: Piece
    folder: Path
    """Where the file that gave the value is, seen from the outermost `.prefs` file."""

    @property
    def written(self) -> str:
        """The value without any quotes around it."""
        return self.piece.raw.replace('"', "").strip()

    @property
    def path(self) -> Path:
        """The value as a path, with Windows's backslashes read as slashes."""
        return Path(self.written.replace("\\", "/"))


class Settings:
    """What a `.prefs` file and all that it includes say."""

    def __init__(self, path: Path, disk: Disk) -> None:
        self.disk = disk
        self.home = path.parent
        self.paths: list[Path] = []
        self.scalars: dict[str, Value] = {}
        self.lists: defaultdict[str, list[Value]] = defaultdict(list)
        self._read(path, Path(), ())

    def one(self, key: str) -> Value | None:
        """A setting, which may also be written as a list."""
        items = self.lists[key]
        return self.scalars.get(key) or (items[-1] if items else None)

    def many(self, key: str) -> list[Value]:
        """A list. Older projects write a list of one item as a setting."""
        return self.lists[key] or ([self.scalars[key]] if key in self.scalars else [])

    def resolve(self, value: Value) -> Path:
        """The file or folder that a value names."""
        base = self.scalars["BASE"].path if "BASE" in self.scalars else Path()
        return tidy(as_stored(self.home / base / value.folder / value.path))

    def report(
        self, span: Span, message: str, hint: str | None = None, severity: Severity = "error"
    ) -> None:
        """Add a `bad-config` diagnostic to the disk's problems."""
        self.disk.problems.append(Diagnostic("bad-config", message, span, severity, hint=hint))

    def _read(self, path: Path, folder: Path, includers: tuple[str, ...]) -> None:
        self.paths.append(path)
        includers = (*includers, identity(path))
        open_list: str | None = None
        for line in pieces(self.disk.text(path), str(path)):
            include = _INCLUDE.fullmatch(line.raw)
            if open_list == SENTENCES and not _NO_SENTENCE.fullmatch(line.raw):
                self._append(open_list, line, folder)
            elif include and (open_list is None or line.raw.endswith(".prefs")):
                if "//" in include[1]:
                    message = "`//` does not turn off an `include`"
                    self.report(line.span, message, "delete the line instead", "warning")
                self._include(Value(line.cut(include.start(2)), folder), includers)
            elif "::==" in line.raw:
                key, rest = line.partition("::==")
                open_list = key.raw
                self._warn_if_dropped(open_list, rest)
            elif ";" in line.raw:
                self._warn_if_dropped(open_list, line.partition(";")[0])
                open_list = None
            elif "=" in line.raw:
                self._set(line, folder)
            elif open_list:
                self._append(open_list, line, folder)
        if open_list == SENTENCES:
            message = f"`{SENTENCES}` is never closed, so the rest of the file is sentences"
            self.report(line.span, message, "end it with `;` on a line of its own", "warning")

    def _include(self, value: Value, includers: tuple[str, ...]) -> None:
        relative = value.folder / value.path
        path = tidy(as_stored(self.home / relative))
        if not self.disk.is_file(path):
            self.disk.problems.append(self.disk.absence(path, value.piece.span))
        elif identity(path) in includers:
            self.report(value.piece.span, f"`{path}` ends up including itself")
        elif len(self.paths) > MOST_INCLUDES:
            self.report(value.piece.span, f"there are more than {MOST_INCLUDES} includes in all")
        else:
            self._read(path, relative.parent, includers)

    def _set(self, line: Piece, folder: Path) -> None:
        left, right = line.partition("=")
        key = left.raw
        # ICSI leaves an included file's MAPPING_PATH relative to the outermost file.
        value = Value(right, Path() if key == "MAPPING_PATH" else folder)
        if value.written:
            self.scalars[key] = value
        else:
            self.scalars.pop(key, None)

    def _append(self, key: str, line: Piece, folder: Path) -> None:
        if not line.raw.startswith("//"):
            self.lists[key].append(Value(line, folder))

    def _warn_if_dropped(self, key: str | None, item: Piece) -> None:
        if key in _LISTS and item.raw and not item.raw.startswith("//"):
            hint = "put each item on a line of its own, without `::==` or `;`"
            self.report(item.span, f"`{item.text}` is left out of `{key}`", hint, "warning")
