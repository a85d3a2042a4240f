"""Files in other people's formats, as the entries of a corpus."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ecgc.corpus.formats import (
    babysrl,
    bio,
    chat,
    cogs,
    conllu,
    guessing,
    lambdas,
    term_tables,
    unimorph,
)
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.reading import lines_of
from ecgc.diagnostics import Diagnostic, Span

_READERS: dict[str, Callable[[list[str], str], Iterable[str]]] = {
    "babysrl": babysrl.entries,
    "bio": bio.entries,
    "cogs": cogs.entries,
    "conllu": conllu.entries,
    "lambda": lambdas.entries,
    "terms": term_tables.entries,
    "unimorph": unimorph.entries,
}


class Converted(NamedTuple):
    """The sound entries as PENMAN, and the errors in the others."""

    entries: list[str]
    problems: list[Diagnostic]


def files_behind(path: Path, format: str) -> tuple[Path, ...]:
    """The files that are read for a path: itself, or the three of a folder of tagged slots."""
    return tuple(bio.files_of(path) or [path]) if format == "bio" else (path,)


def converted(paths: Sequence[Path], format: str, speakers: Collection[str]) -> Converted:
    """All the files' entries, in order. `speakers` are CHAT's codes, in any case."""
    if format != "chat" and format not in _READERS:
        known = ", ".join(sorted(["chat", *_READERS]))
        raise ValueError(f"the formats are {known}, not {format!r}")
    result = Converted([], [])
    wanted, present = {speaker.upper() for speaker in speakers}, set[str]()
    for files in dict.fromkeys(files_behind(path, format) for path in paths):
        contents = [[normalize("NFC", line) for line in lines_of(path)] for path in files]
        lines, file = contents[0], str(files[0])
        entries: list[str] = []
        problems: list[Diagnostic] = []
        if format == "chat":
            turns = chat.turns(lines, file, problems)
            present.update(turn.speaker for turn in turns)
            entries += chat.entries(turns, file, wanted)
        elif files[1:]:
            with noting(result.problems):
                entries += bio.folder_entries(contents, list(map(str, files)))
        else:
            with noting(problems):
                entries += _READERS[format](lines, file)
        result.entries.extend(entries)
        if problems:
            result.problems.extend(guessing.condensed(problems, lines, format, bool(entries)))
    if format == "chat" and wanted - present:
        message = f"there is no speaker `{min(wanted - present)}`"
        hint = f"the speakers are {', '.join(sorted(present))}" if present else None
        place = Span(str(paths[0]))
        result.problems.append(Diagnostic("unknown-speaker", message, place, hint=hint))
    return result
