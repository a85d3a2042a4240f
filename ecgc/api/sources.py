"""Where a grammar came from. The cache holds no source, so it is read when it is to be shown."""

from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ecgc import project
from ecgc.compiler import fingerprint, read_files
from ecgc.diagnostics import InputError
from ecgc.project import library

if TYPE_CHECKING:
    from ecgc.render.diagnostics import Sources

__all__ = ["Source", "fingerprint"]


TEXT_FILE = Path("<text>.ecg")


class Origin(NamedTuple):
    """What `project.locate` needs to find a grammar: its name, and any text that is in no file."""

    target: str | PathLike[str]
    texts: Mapping[Path, str] = {}


class Source(NamedTuple):
    """How to read a loaded grammar's text again, with a title for the pages that show it."""

    title: str = "Grammar"
    read: Callable[[], "project.Project"] = lambda: project.Project()
    origin: Origin = Origin("")

    def lines(self) -> "Sources":
        """The lines that messages about the grammar quote."""
        from ecgc.render.diagnostics import Sources

        target, texts = fspath(self.origin.target), self.origin.texts
        unfiled = {path.stem: text for path, text in texts.items()}
        return Sources(unfiled, [target] if target.lower().endswith(".prefs") else [])

    @classmethod
    def at(cls, target: str | PathLike[str]) -> "Source":
        """That of a grammar in files. It still finds them if the working folder changes."""
        name = fspath(target)
        if name.startswith(library.PREFIX):
            return cls(name, partial(_read, name, None), Origin(name))
        path = Path(name).absolute()
        return cls(path.name, partial(_read, name, path), Origin(path))

    @classmethod
    def of(cls, text: str) -> "Source":
        """That of a grammar which was given as a string."""
        return cls(
            read=partial(project.from_text, text), origin=Origin(TEXT_FILE, {TEXT_FILE: text})
        )


def _read(name: str, path: Path | None) -> "project.Project":
    """Since it was loaded, the working folder may have changed, or its files may be gone."""
    moved = path and path != Path(name).absolute()
    try:
        return read_files(project.locate(path if path and moved else name))
    except InputError:
        return project.Project()
