"""From what a user names as the grammar to the files that make it."""

import os
from collections.abc import Mapping
from pathlib import Path

from attrs import evolve

from ecgc.diagnostics import Diagnostic, InputError, Span, errors
from ecgc.project import library
from ecgc.project.disk import ONTOLOGY_ENDINGS, SOURCE_ENDINGS, Disk, as_stored, has_ending, tidy
from ecgc.project.manifest import Manifest
from ecgc.project.prefs import locate_prefs

_KINDS = "a grammar is an .ecg or .grm file, a folder, an ecg.toml, a .prefs file or std:NAME"


def locate(target: str | os.PathLike[str], texts: Mapping[Path, str] = {}) -> Manifest:
    """The files of a grammar, found without parsing any ECG. `texts` is as for `read`.

    Raises `InputError` if there is no grammar at `target`. Lesser problems are in the manifest.
    """
    name, disk = os.fspath(target), Disk(texts)
    if not name:
        raise InputError(_no_grammar(name, "the grammar's name is empty", _KINDS))
    manifest = (
        _standard(name)
        if name.startswith(library.PREFIX)
        else _at(tidy(as_stored(Path(name))), disk)
    )
    if not manifest.sources and not manifest.imports:
        empty = _no_grammar(name, f"`{name}` has no grammar files", _KINDS)
        raise InputError(*disk.problems, *(() if errors(disk.problems) else (empty,)))
    return evolve(
        manifest,
        library=library.files() if manifest.rules == "native" else (),
        diagnostics=tuple(dict.fromkeys(disk.problems)),
    )


def _standard(name: str) -> Manifest:
    catalog = library.catalog()
    if name not in catalog:
        raise InputError(library.unknown(name, catalog, Span(name)))
    return Manifest(name.removeprefix(library.PREFIX), entries=(tuple(catalog[name]),))


def _at(path: Path, disk: Disk) -> Manifest:
    if disk.is_folder(path):
        config = path / "ecg.toml"
        return _at(config, disk) if disk.is_file(config) else _folder(path, disk)
    if not disk.is_file(path) and not os.path.exists(path):  # noqa: PTH110
        absence = disk.absence(path, Span(str(path)))
        if library.PREFIX + str(path) in library.catalog():
            absence = evolve(absence, hint=f"did you mean `{library.PREFIX}{path}`?")
        raise InputError(absence)
    if has_ending(path, *SOURCE_ENDINGS):
        return Manifest(path.stem, entries=((path,),))
    if has_ending(path, ".prefs"):
        return locate_prefs(path, disk)
    if has_ending(path, ".toml"):
        from ecgc.project.config import locate_config  # keeps tomllib out of other start-ups

        return locate_config(path, disk)
    # Notepad and TextEdit add an ending of their own.
    is_renamed = has_ending(Path(path.stem), *SOURCE_ENDINGS, ".toml", ".prefs")
    hint = f"save it as plain text, under the name `{path.stem}`" if is_renamed else _KINDS
    raise InputError(_no_grammar(str(path), f"`{path}` is not a kind of grammar", hint))


def _folder(folder: Path, disk: Disk) -> Manifest:
    found = disk.files_under(folder, (*SOURCE_ENDINGS, *ONTOLOGY_ENDINGS, ".prefs"))
    prefs = [f"`{path}`" for path in found if has_ending(path, ".prefs")]
    if prefs and not any(has_ending(path, ".ecg") for path in found):
        message = f"`{folder}` holds ICSI grammars, which open through their .prefs files"
        raise InputError(_no_grammar(str(folder), message, f"name one of {', '.join(prefs)}"))
    return Manifest(
        folder.resolve().name,
        entries=(tuple(path for path in found if has_ending(path, *SOURCE_ENDINGS)),),
        ontologies=tuple(path for path in found if has_ending(path, *ONTOLOGY_ENDINGS)),
    )


def _no_grammar(target: str, message: str, hint: str) -> Diagnostic:
    return Diagnostic("no-grammar", message, Span(target), hint=hint)
