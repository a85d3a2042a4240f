"""The standard library: what `std:NAME` stands for."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path

from ecgc.diagnostics import Diagnostic, Span, did_you_mean
from ecgc.project.disk import Disk

PREFIX = "std:"


def folder() -> Path:
    """Where the standard library is installed."""
    return Path(import_module("ecgc.stdlib").__path__[0])  # `importlib.resources` is slow to import


@cache
def has_file(file: str) -> bool:
    """Whether a file is the standard library's, by the name that the `catalog` has for it."""
    return Path(file).is_relative_to(folder())


def may_be_a_constant(schema: str, file: str) -> bool:
    """Whether a grammar that imports a file's schema may use its name as a constant instead.

    `std:english` has a schema for nearly every word, and gains more with each release.
    """
    return Path(file).is_relative_to(folder() / "english") and schema not in _bare_names()


@cache
def _bare_names() -> frozenset[str]:
    import tomllib

    text = (folder() / "bare-names.toml").read_text("utf-8")
    return frozenset(tomllib.loads(text)["names"].split())


def files() -> tuple[Path, ...]:
    """All the ECG files of the standard library, sorted."""
    return Disk().files_under(folder(), (".ecg",))


def catalog() -> dict[str, list[Path]]:
    """The files of each `std:NAME`: NAME.ecg, and those in the folder NAME."""
    root = folder()
    named: dict[str, list[Path]] = {}
    for path in files():
        parts = path.relative_to(root).with_suffix("").parts
        for depth in range(1, len(parts) + 1):
            named.setdefault(PREFIX + "/".join(parts[:depth]), []).append(path)
    return named


def unknown(name: str, known: Iterable[str], span: Span) -> Diagnostic:
    """The error for an import that is not among the `known` ones, with what may be meant."""
    bare_names = sorted(other.removeprefix(PREFIX) for other in known)
    outermost = ", ".join(other for other in bare_names if "/" not in other)
    listing = f"it has {outermost}" if outermost else None
    hint = did_you_mean(name.removeprefix(PREFIX), bare_names) or listing
    return Diagnostic("unknown-import", f"the standard library has no `{name}`", span, hint=hint)
