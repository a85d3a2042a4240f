"""Finding a grammar's problems, and mending those that have one cure."""

from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import sleep

from ecgc import compiler, project
from ecgc.diagnostics import Diagnostic, InputError
from ecgc.files import Target, decode, read_bytes, write_atomically
from ecgc.project import library
from ecgc.project.disk import SOURCE_ENDINGS, Disk, has_ending, identity
from ecgc.project.encodings import UTF8, FileEncoding, recoded

ROUNDS = 10
"""One fix can uncover another, so `fix` checks again, up to this many times."""


def check(grammar: Target) -> list[Diagnostic]:
    """All of a grammar's errors and warnings, in the order of its files."""
    from ecgc import lint

    try:
        manifest = project.locate(grammar)
    except InputError as error:
        return list(error.diagnostics)
    with compiler.paused_collector():
        return lint.diagnose(compiler.compile_files(manifest))


def explanations() -> dict[str, str]:
    """What each code means, with examples."""
    from ecgc import lint

    return {code: str(explanation) for code, explanation in lint.explanations().items()}


def fix(grammar: Target) -> list[Diagnostic]:
    """Make the safe fixes in a grammar's files, and return the problems that they mended.

    Raises `InputError` if a file cannot be written. The standard library is never changed.
    """
    fixed: list[Diagnostic] = []
    standard = {identity(path) for path in library.files()}
    for _ in range(ROUNDS):
        state, found = _state(grammar), check(grammar)
        if state != _state(grammar):  # a file was saved meanwhile, and the places are stale
            continue
        files = sorted({edit.span.file for diagnostic in found for edit in diagnostic.fix})
        own = [file for file in files if identity(file) not in standard]
        mended = [each for file in own for each in _fix_file(grammar, file, found)]
        if not mended:
            break
        fixed += dict.fromkeys(mended)
    return fixed


def _fix_file(grammar: Target, file: str, found: list[Diagnostic]) -> list[Diagnostic]:
    from ecgc import lint

    stored = read_bytes(Path(file))
    encoding = (project.locate(grammar).encoding or FileEncoding()).of(Path(file), stored)
    data = recoded(stored, encoding, UTF8, file)
    text, fixed = lint.apply_fixes(decode(data, file), file, found)
    mark = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
    write_atomically(Path(file), recoded(mark + text.encode(), UTF8, encoding, file))
    return fixed


def changes(grammars: Sequence[Target], interval: float = 0.3) -> Iterator[None]:
    """Yields at once, and again whenever a file of the grammars changes, comes or goes."""
    seen = None
    while True:
        state = [_state(grammar) for grammar in grammars]
        if state != seen:
            seen = state
            yield
        sleep(interval)


def _state(grammar: Target) -> object:
    try:
        return compiler.fingerprint(grammar)
    except InputError as error:
        return error.diagnostics


def projects_of(files: Sequence[str], texts: Mapping[Path, str] = {}) -> list[str]:
    """For each file, the nearest `ecg.toml` or `.prefs` files that use it, or else the file itself.

    A folder counts as used if a file in it is, unless it has an `ecg.toml` of its own.
    A side file that nothing uses is left out. `texts` is as for `project.read`.
    """
    inputs: dict[Path, set[str]] = {}

    def uses(config: Path, file: str) -> bool:
        if config not in inputs:
            inputs[config] = {identity(config)}
            with suppress(InputError):
                inputs[config] |= set(map(identity, project.locate(config, texts).inputs))
        if Disk().is_folder(Path(file)) and not Disk().is_file(Path(file, "ecg.toml")):
            folder = identity(file)
            return any(Path(each).is_relative_to(folder) for each in inputs[config])
        return identity(file) in inputs[config]

    found: list[str] = []
    for file in files:
        configs = configs_above(Path(file))
        owners = ([str(config) for config in group if uses(config, file)] for group in configs)
        alone = has_ending(file, *SOURCE_ENDINGS) or not Disk().is_file(Path(file))
        found += next(filter(None, owners), [file] if alone else [])
    return list(dict.fromkeys(found))


def missed_project(grammars: Sequence[str], found: Sequence[Diagnostic]) -> str | None:
    """A project that uses one of these files, and may define the types that they lack."""
    if not any(diagnostic.code == "unknown-type" for diagnostic in found):
        return None
    given = set(map(identity, grammars))
    return next((owner for owner in projects_of(grammars) if identity(owner) not in given), None)


def configs_above(path: Path) -> Iterator[list[Path]]:
    """The `ecg.toml` and `.prefs` files of each folder above a file, nearest first."""
    for folder in _folders_above(path):
        yield [*folder.glob("ecg.toml"), *sorted(folder.glob("*.prefs"))]


def _folders_above(path: Path) -> list[Path]:
    """Nearest first, and relative as far as the path is."""
    return [*path.parents, *(() if path.is_absolute() else Path.cwd().parents)]
