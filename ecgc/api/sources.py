"""Where a grammar came from. The cache holds no source, so it is read when it is to be shown."""

from collections.abc import Callable
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import NamedTuple

from ecgc import project
from ecgc.compiler import fingerprint
from ecgc.diagnostics import InputError
from ecgc.project import library

__all__ = ["Source", "fingerprint"]


class Source(NamedTuple):
    title: str = "Grammar"
    read: Callable[[], "project.Project"] = lambda: project.Project()

    @classmethod
    def at(cls, target: str | PathLike[str]) -> "Source":
        if (name := fspath(target)).startswith(library.PREFIX):
            return cls(name, partial(_read, name, None))
        return cls(Path(name).absolute().name, partial(_read, name, Path(name).absolute()))

    @classmethod
    def of(cls, text: str) -> "Source":
        return cls(read=partial(project.from_text, text))


def _read(name: str, path: Path | None) -> "project.Project":
    """Since it was loaded, the working folder may have changed, or its files may be gone."""
    moved = path and path != Path(name).absolute()
    try:
        return project.read(project.locate(path if path and moved else name))
    except InputError:
        return project.Project()
