"""Which suites a grammar has."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ecgc.diagnostics import Diagnostic, Span, errors
from ecgc.files import read_text
from ecgc.project import Manifest, library
from ecgc.project.config import SUITE_ENDING, listed_suites
from ecgc.project.disk import Disk, distinct
from ecgc.project.lines import Piece, pieces
from ecgc.suites.model import Suite
from ecgc.suites.reading import plain, read_suite, sentence_case


def own_suites(target: str, manifest: Manifest) -> Iterator[Suite]:
    """The suites that a grammar is tested with when none is named.

    They are those that its project lists, that lie in its folder or that are named after it, and
    the example sentences of a `.prefs` file.
    """
    disk = Disk()
    paths = own_paths(target, manifest, disk)
    mistakes = errors(disk.problems)
    if mistakes:
        yield Suite(Path(target), errors=tuple(mistakes))
    if manifest.examples:
        yield _examples(manifest)
    yield from map(read_suite, paths)


def named_suites(names: Iterable[str | os.PathLike[str]]) -> Iterator[Suite]:
    """Files, whatever their endings, and the suites under folders."""
    found: list[Path] = []
    for path in map(Path, names):
        disk = Disk()
        if not os.path.lexists(path):
            disk.problems.append(disk.absence(path, Span(str(path))))
        elif not disk.is_folder(path):
            found.append(path)
        else:
            under = disk.files_under(path, (SUITE_ENDING,))
            found += under
            if not under:
                message = f"`{path}` has no {SUITE_ENDING} file"
                disk.problems.append(Diagnostic("missing-file", message, Span(str(path))))
        if disk.problems:
            yield Suite(path, errors=tuple(disk.problems))
    yield from map(read_suite, distinct(found))


def own_paths(target: str, manifest: Manifest, disk: Disk) -> tuple[Path, ...]:
    """The files of `own_suites`."""
    if manifest.rules == "native" and manifest.configuration:
        return listed_suites(manifest.configuration[0], disk)
    if target.startswith(library.PREFIX):
        path = library.folder() / target.removeprefix(library.PREFIX)
        namesakes = [path.with_name(path.name + SUITE_ENDING)]
    else:
        path = Path(target)
        namesakes = [] if disk.is_folder(path) else [path.with_suffix(SUITE_ENDING)]
    under = disk.files_under(path, (SUITE_ENDING,)) if disk.is_folder(path) else ()
    return (*filter(disk.is_file, namesakes), *under)


def _examples(manifest: Manifest) -> Suite:
    """A `.prefs` file's `EXAMPLE_SENTENCES`, each at its line."""
    files = manifest.configuration
    places: dict[str, list[Piece]] = {}
    for line in (line for path in files for line in pieces(read_text(path), str(path))):
        places.setdefault(plain(line.text), []).append(line)
    lines = (
        places[example].pop(0) if places.get(example) else Piece(example, str(files[0]), 1)
        for example in manifest.examples
    )
    return Suite(files[0], tuple(map(sentence_case, lines)))
