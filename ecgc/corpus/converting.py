"""Files in other people's formats, as the entries of a corpus."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ecgc.corpus.formats import babysrl, chat, cogs, conllu, guessing, lambdas
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.reading import lines_of
from ecgc.diagnostics import Diagnostic, Span

_READERS = {
    "babysrl": babysrl.entries,
    "cogs": cogs.entries,
    "conllu": conllu.entries,
    "lambda": lambdas.entries,
}


class Converted(NamedTuple):
    """The sound entries as PENMAN, and the errors in the others."""

    entries: list[str]
    problems: list[Diagnostic]


def converted(paths: Sequence[Path], format: str, speakers: Collection[str]) -> Converted:
    """All the files' entries, in order. `speakers` are CHAT's codes, in any case."""
    if format != "chat" and format not in _READERS:
        raise ValueError(f"the formats are babysrl, chat, cogs, conllu and lambda, not {format!r}")
    result = Converted([], [])
    wanted, present = {speaker.upper() for speaker in speakers}, set[str]()
    for path in dict.fromkeys(paths):
        lines, file = [normalize("NFC", line) for line in lines_of(path)], str(path)
        entries: list[str] = []
        problems: list[Diagnostic] = []
        if format == "chat":
            turns = chat.turns(lines, file, problems)
            present.update(turn.speaker for turn in turns)
            entries += chat.entries(turns, file, wanted)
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
