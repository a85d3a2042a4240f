"""CHAT transcripts, as in CHILDES, to entries that await their scenes."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ecgc.corpus import writing
from ecgc.corpus.joining import spoken
from ecgc.diagnostics import Diagnostic, InputError, Span, how_to_install
from ecgc.meaning import Meaning
from ecgc.meaning.entries import malformed

CHILD = "CHI"
NOTES = ("act", "sit", "gpx", "com")
"""The dependent tiers that say what is going on."""

_LINE = re.compile(r"\*[^\s:]+:|%[^\s:]+:|@|\s|$")


class Turn(NamedTuple):
    speaker: str
    sentence: str
    notes: dict[str, str]


def entries(turns: Iterable[Turn], file: str, speakers: Collection[str]) -> Iterator[str]:
    """Without any `speakers`, all but the child's. An id counts every speaker's turns."""
    for number, (speaker, sentence, notes) in enumerate(turns, 1):
        if sentence and (speaker in speakers if speakers else speaker != CHILD):
            metadata = {"snt": sentence, "id": f"{Path(file).stem}.{number}", "speaker": speaker}
            yield writing.entry(metadata | notes, Meaning({}))


def turns(lines: list[str], file: str) -> list[Turn]:
    try:
        from pylangacq import CHAT
    except ImportError:
        message, hint = "reading CHAT needs pylangacq", how_to_install("chat")
        raise InputError(Diagnostic("missing-extra", message, Span(file), hint=hint)) from None
    for number, line in enumerate(lines, 1):
        if not _LINE.match(line):  # which pylangacq would pass over in silence
            hint = "a line starts with `*SPEAKER:`, `%tier:` or `@`, or with a tab to go on"
            raise malformed("this line is not CHAT", Span.of_line(file, number, line), hint)
    # Without the morphology, a %mor tier that does not line up cannot cost an utterance its words.
    transcript = CHAT.from_strs(["\n".join(lines)], strict=False, mor_tier=None, gra_tier=None)
    return [
        Turn(
            turn.participant,
            _sentence(token.word for token in turn.tokens or ()),
            _notes(turn.tiers or {}),
        )
        for turn in transcript.utterances()
        if turn.participant
    ]


def _sentence(words: Iterable[str]) -> str:
    return spoken(" ".join(word for word in words if any(map(str.isalnum, word))))


def _notes(tiers: dict[str, str]) -> dict[str, str]:
    return {name: tiers[f"%{name}"] for name in NOTES if f"%{name}" in tiers}
