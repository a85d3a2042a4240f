"""ICSI's `.prefs` files: which files their settings name."""

from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Severity, Span
from ecgc.project.disk import Disk, distinct, has_ending, identity
from ecgc.project.encodings import UTF8, FileEncoding, encoding_named
from ecgc.project.manifest import Manifest
from ecgc.project.settings import SENTENCES, Settings, Value

OWL_HINT = "write its classes as `(type NAME sub PARENT...)` in an .ont file, and list that instead"

_ENDINGS = {"GRAMMAR_EXTENSIONS": "ecg cxn sch grm", "ONTOLOGY_EXTENSIONS": "def inst ont"}
_ONE_OR_MANY = ("IMPORT_PATHS", "GRAMMAR_PATHS", "ONTOLOGY_PATHS", "TOKEN_PATH", "MORPHOLOGY_PATH")


class _Entry(NamedTuple):
    files: tuple[Path, ...]
    place: Span


def locate_prefs(path: Path, disk: Disk) -> Manifest:
    """The files of a `.prefs` project. What is wrong with it is added to the disk's problems."""
    settings, encoding = _decoded_settings(path, disk)
    entries = _entries(settings, path)
    tokens = _side_files(settings, "TOKEN_PATH")
    ontologies, morphologies = _ontologies(settings), _side_files(settings, "MORPHOLOGY_PATH")
    side = {"TOKEN_PATH": tokens, "ONTOLOGY_PATHS": ontologies, "MORPHOLOGY_PATH": morphologies}
    if not settings.one("TABLE_PATH"):
        hint = "add `TABLE_PATH = NAME.morph`: ICSI's analyzer requires it, and so do tokens"
        severity: Severity = "error" if tokens and settings.lists["TOKEN_PATH"] else "warning"
        settings.report(Span(str(path)), "`TABLE_PATH` is not set", hint, severity)
    _warn_of_idle_settings(settings)
    packages, suppressed = _packages(settings), settings.many("CHECK_IGNORE")
    sources = tuple(file for entry in entries for file in entry.files)
    return Manifest(
        path.stem,
        "icsi",
        entries=tuple(entry.files for entry in entries),
        entry_places=tuple(entry.place for entry in entries),
        encoding=FileEncoding(encoding, sources),
        packages=tuple(value.piece.text for value in packages),
        ontologies=ontologies,
        tokens=tokens,
        morphologies=morphologies,
        optional=tuple(file for key in side if not settings.lists[key] for file in side[key]),
        table=_file(settings, settings.one("TABLE_PATH")),
        mappings=_file(settings, settings.one("MAPPING_PATH")),
        examples=tuple(" ".join(value.piece.text.split()) for value in settings.many(SENTENCES)),
        suppressed=tuple(value.piece.text for value in suppressed),
        places=tuple((value.piece.text, value.piece.span) for value in (*packages, *suppressed)),
        configuration=distinct(settings.paths),
    )


def _decoded_settings(path: Path, disk: Disk) -> tuple[Settings, str]:
    """The settings and the encoding that they name, which their own sentences may be in."""
    earlier = len(disk.problems)
    disk.encoding = FileEncoding()
    settings = Settings(path, disk)
    named = settings.one("FILE_ENCODING")
    encoding = encoding_named(named.written) if named else UTF8
    if named and not encoding:
        message = f"`{named.written}` is not a known encoding"
        settings.report(named.piece.span, message, "try `UTF-8`, `ISO-8859-1` or `GBK`")
    if encoding is None or encoding == UTF8:
        return settings, UTF8
    del disk.problems[earlier:]
    disk.encoding = FileEncoding(encoding)
    return Settings(path, disk), encoding


def _entries(settings: Settings, path: Path) -> list[_Entry]:
    """One for each of `IMPORT_PATHS`. Before there were packages, `GRAMMAR_PATHS` made just one."""
    imported, older = settings.many("IMPORT_PATHS"), settings.many("GRAMMAR_PATHS")
    entries = [
        _Entry(_search(settings, value, "GRAMMAR_EXTENSIONS"), value.piece.span)
        for value in imported or older
    ]
    if not entries:
        hint = "list the grammar's folders under `IMPORT_PATHS ::==`"
        settings.report(Span(str(path)), "no `IMPORT_PATHS` are listed", hint)
    elif not imported:
        files = distinct(file for entry in entries for file in entry.files)
        return [_Entry(files, entries[0].place)]
    read = [Path(identity(settings.resolve(value))) for value in imported]
    for value in older:
        folder = Path(identity(settings.resolve(value)))
        if not any(folder.is_relative_to(other) for other in read):
            message = "this is not read: beside `IMPORT_PATHS`, `GRAMMAR_PATHS` has no effect"
            hint = "list it under `IMPORT_PATHS`, or remove it"
            settings.report(value.piece.span, message, hint, "warning")
    return entries


def _packages(settings: Settings) -> list[Value]:
    """The analyzer that reads `IMPORT_PATHS` takes only a list of them."""
    if not settings.lists["IMPORT_PATHS"]:
        return settings.many("PACKAGE_NAME")
    _warn_if_set(settings, "PACKAGE_NAME")
    return settings.lists["PACKAGE_NAME"]


def _ontologies(settings: Settings) -> tuple[Path, ...]:
    values, kind = settings.many("ONTOLOGY_PATHS"), settings.one("ONTOLOGY_TYPE")
    in_owl = [value for value in values if has_ending(value.written, ".owl", ".rdf")]
    if kind and kind.written.upper() == "OWL":
        in_owl.insert(0, kind)
    if not in_owl:
        found = (_search(settings, value, "ONTOLOGY_EXTENSIONS") for value in values)
        return tuple(file for files in found for file in files)
    message = "this project's ontology is in OWL, which ecgc does not read"
    problem = Diagnostic("owl-ontology", message, in_owl[0].piece.span, hint=OWL_HINT)
    settings.disk.problems.append(problem)
    return ()


def _search(settings: Settings, value: Value, endings_key: str) -> tuple[Path, ...]:
    """A file, or those under a folder. ICSI's analyzer passes over a path that names neither."""
    path = settings.resolve(value)
    if not settings.disk.is_folder(path):
        return (path,) if _file(settings, value, "warning") else ()
    written = " ".join(ending.written for ending in settings.many(endings_key))
    endings = tuple((written or _ENDINGS[endings_key]).replace(",", " ").split())
    found = settings.disk.files_under(path, endings)
    if not found:
        message = f"no file under `{path}` ends in {' or '.join(endings)}"
        settings.report(value.piece.span, message, f"check `{endings_key}`", "warning")
    return found


def _side_files(settings: Settings, key: str) -> tuple[Path, ...]:
    # The analyzer of 2018 does not look for a file that is named by a setting.
    severity: Severity = "error" if settings.lists[key] else "warning"
    found = (_file(settings, value, severity) for value in settings.many(key))
    return distinct(path for path in found if path)


def _file(settings: Settings, value: Value | None, severity: Severity = "error") -> Path | None:
    if value is None:
        return None
    path, disk = settings.resolve(value), settings.disk
    if disk.is_file(path):
        return path
    disk.problems.append(evolve(disk.absence(path, value.piece.span), severity=severity))
    return None


def _warn_of_idle_settings(settings: Settings) -> None:
    for key in _ONE_OR_MANY:
        if settings.lists[key]:
            _warn_if_set(settings, key)
    for value in settings.lists["GRAMMAR_PARAMS_PATHS"][:1]:
        message = "parameter files are not read, so costs can differ from those of ICSI's analyzer"
        hint = "write how often a constituent is left out beside it, as in `subject: NP [0.6]`"
        settings.report(value.piece.span, message, hint, "warning")


def _warn_if_set(settings: Settings, key: str) -> None:
    if key in settings.scalars:
        hint = f"write `{key} ::==`, then one item a line, then `;`"
        span = settings.scalars[key].piece.span
        settings.report(span, f"`{key}` is a list, so this line is ignored", hint, "warning")
