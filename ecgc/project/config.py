"""`ecg.toml`."""

import glob
from pathlib import Path

from ecgc.diagnostics import Diagnostic, did_you_mean
from ecgc.project import library
from ecgc.project.disk import (
    ONTOLOGY_ENDINGS,
    SOURCE_ENDINGS,
    Disk,
    as_stored,
    distinct,
    has_ending,
    identity,
    spellings,
    tidy,
)
from ecgc.project.manifest import Manifest
from ecgc.project.tomlfile import TomlFile
from ecgc.syntax.ast import Import

SUITE_ENDING = ".suite"

_TABLES = {
    "grammar": ("sources", "exclude", "imports", "ontologies"),
    "check": ("ignore",),
    "test": ("suites",),
}
_HOMES = {key: table for table, keys in _TABLES.items() for key in keys}


def locate_config(path: Path, disk: Disk) -> Manifest:
    """The files that an `ecg.toml` names. What is wrong with it joins the disk's problems."""
    config = _Config(path, disk)
    return Manifest(
        path.resolve().parent.name,
        entries=(config.files("sources", SOURCE_ENDINGS),),
        imports=tuple(
            Import(
                library.PREFIX + name.removeprefix(library.PREFIX),
                span=config.find("imports", name),
            )
            for name in config.settings.get("imports", ())
        ),
        ontologies=config.files("ontologies", ONTOLOGY_ENDINGS),
        suppressed=tuple(config.settings.get("ignore", ())),
        places=tuple(
            (code, config.find("ignore", code)) for code in config.settings.get("ignore", ())
        ),
        configuration=(path,),
    )


def listed_suites(path: Path, disk: Disk) -> tuple[Path, ...]:
    """The suites that an `ecg.toml` lists, or else all those under its folder.

    They are kept out of the manifest, so that a missing suite does not stop the grammar from
    loading.
    """
    return _Config(path, disk).files("suites", (SUITE_ENDING,))


def excluded_sources(path: Path, disk: Disk) -> set[str]:
    """The identities of the ECG files that an `ecg.toml` leaves out with `exclude`."""
    return _Config(path, disk).excluded(SOURCE_ENDINGS)


class _Config(TomlFile):
    """The settings that are well formed. Each is a list of strings, and no two share a key."""

    def __init__(self, path: Path, disk: Disk) -> None:
        self.path = path
        self.disk = disk
        self.settings: dict[str, list[str]] = {}
        super().__init__(disk.text(path), str(path), "bad-config", disk.problems)
        for name, table in self.tables.items():
            self._take_table(name, table)

    def files(self, key: str, endings: tuple[str, ...]) -> tuple[Path, ...]:
        if key in self.settings:
            found = [path for item in self.settings[key] for path in self._need(key, item, endings)]
        else:
            found = self._expand(".", endings)
        excluded = self.excluded(endings)
        return distinct(path for path in found if identity(path) not in excluded)

    def excluded(self, endings: tuple[str, ...]) -> set[str]:
        patterns = self.settings.get("exclude", ())
        return {identity(path) for pattern in patterns for path in self._expand(pattern, endings)}

    def _take_table(self, name: str, table: object) -> None:
        if name not in _TABLES:
            hint = _misplaced(name) or did_you_mean(name, _TABLES)
            hint = hint or "the tables are `[grammar]`, `[check]` and `[test]`"
            self.report(self.find(name), f"unknown key `{name}`", hint)
        elif not isinstance(table, dict):
            self.report(self.find(name), f"`{name}` must be a table", f"write `[{name}]`")
        else:
            for key, value in table.items():
                self._take_setting(name, key, value)

    def _take_setting(self, table: str, key: str, value: object) -> None:
        known = _TABLES[table]
        if key not in known:
            hint = _misplaced(key) or did_you_mean(key, known) or f"it takes {', '.join(known)}"
            self.report(self.find(table, key), f"unknown key `{key}` in `[{table}]`", hint)
        elif isinstance(value, list) and all(isinstance(item, str) for item in value):
            self.settings[key] = value
        else:
            fix = f'write `{key} = ["{value}"]`' if isinstance(value, str) else None
            self.report(self.find(table, key), f"`{key}` must be a list of strings", fix)

    def _need(self, key: str, pattern: str, endings: tuple[str, ...]) -> list[Path]:
        """The files of a pattern, which must have some."""
        found = self._expand(pattern, endings)
        if found:
            return found
        span, path = self.find(key, pattern), tidy(self.path.parent / pattern)
        kinds = " or ".join(endings)
        if self.disk.is_file(path):
            self.report(span, f"`{key}` takes {kinds} files, and `{pattern}` is not one")
        elif self.disk.is_folder(path) or glob.escape(pattern) != pattern:
            message = f"`{pattern}` matches no {kinds} file"
            self.disk.problems.append(Diagnostic("missing-file", message, span))
        else:
            self.disk.problems.append(self.disk.absence(path, span))
        return []

    def _expand(self, pattern: str, endings: tuple[str, ...]) -> list[Path]:
        home = self.path.parent
        named = as_stored(home / pattern)
        if self.disk.is_file(named) or self.disk.is_folder(named):
            paths = [named]
        elif "\0" in pattern:  # glob would raise
            paths = []
        else:
            # Path.glob would enter hidden folders, and refuses absolute patterns.
            patterns = spellings(pattern)
            matches = (glob.glob(each, root_dir=home, recursive=True) for each in patterns)  # noqa: PTH207
            paths = [home / name for name in sorted(set[str]().union(*matches))]
        found: list[Path] = []
        for path in map(tidy, paths):
            if self.disk.is_folder(path):
                found += self.disk.files_under(path, endings)
            elif has_ending(path, *endings):
                found.append(path)
        return found


def _misplaced(key: str) -> str | None:
    return f"`{key}` belongs under `[{_HOMES[key]}]`" if key in _HOMES else None
