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

_INDENTS = (" ", "\t")
_LINE = re.compile(r"\*[^\s:]+:|%[^\s:]+:|@|\s|$")
_MAIN_TIER = re.compile(r"(?m)^(\*[^\s:]+:)(.*(?:\n[ \t].*)*)")
_GREEK = "\u0370-\u03ff\u1f00-\u1fff"
_UNSPOKEN = re.compile(
    rf"""
      \[::?\s[^\]]*\]           # what the transcriber puts in place of the word that was said
    | (?P<code>\[[^\]]*\])      # other codes stay, for pylangacq to obey
    | ↫[^↫\s]*↫                 # a repeated segment, as in stuttering
    | [⌈⌉⌊⌋][1-9]?              # an overlap, perhaps numbered
    | (?<=\S)\$[\w:]+           # a part of speech
    | (?<!\d): | :(?!\d)        # lengthening, but not the colon of 3:30
    | [\^~ˈˌ≠]                  # a pause, a clitic's boundary, stress and blocking
    | [↑↓∾⁑⤇⤆∙↻⇗↗→↘⇘↖↙←≈≋∞≡]    # pitch, breath and contours
    | [∆∇°▁▔☺♋⁇∬∮↫⁎◉§\x01-\x08] # around a stretch with some voice quality, or underlined
    | (?<![{_GREEK}])[ἩΫ](?![{_GREEK}])  # laughter and yawning, unless they are Greek
    """,
    re.VERBOSE,
)
"""The marks that pylangacq would leave in words, or would obey where they change what was said."""
_CODE = re.compile(r"\[[^\[\]]*\]|\+<")
"""A code in square brackets, or the `+<` of an overlap. Neither needs its `<` closed."""
_UNINTELLIGIBLE = ("xxx", "yyy", "www")


class Turn(NamedTuple):
    """What one speaker said, with those of its dependent tiers that are among the `NOTES`."""

    speaker: str
    sentence: str
    notes: dict[str, str]


def entries(turns: Iterable[Turn], file: str, speakers: Collection[str]) -> Iterator[str]:
    """The turns of some speakers as corpus entries; without `speakers`, all but the child's.

    The number in an entry's id counts every speaker's turns.
    """
    for number, (speaker, sentence, notes) in enumerate(turns, 1):
        if sentence and (speaker in speakers if speakers else speaker != CHILD):
            metadata = {"snt": sentence, "id": f"{Path(file).stem}.{number}", "speaker": speaker}
            yield writing.entry(metadata | notes, Meaning({}))


def turns(lines: list[str], file: str, problems: list[Diagnostic]) -> list[Turn]:
    """Read a transcript. Each line that is not CHAT is passed over, and added to `problems`."""
    try:
        from pylangacq import CHAT
    except ImportError:
        message, hint = "reading CHAT needs pylangacq", how_to_install("chat")
        raise InputError(Diagnostic("missing-extra", message, Span(file), hint=hint)) from None
    text = "\n".join(_sound_lines(lines, file, problems))
    text = _MAIN_TIER.sub(lambda tier: tier[1] + _UNSPOKEN.sub(r"\g<code>", tier[2]), text)
    # Without the morphology, a %mor tier that does not line up cannot cost an utterance its words.
    transcript = CHAT.from_strs([text], strict=False, mor_tier=None, gra_tier=None)
    return [
        Turn(
            turn.participant,
            _sentence(token.word for token in turn.tokens or ()),
            _notes(turn.tiers or {}),
        )
        for turn in transcript.utterances()
        if turn.participant
    ]


def _sound_lines(lines: list[str], file: str, problems: list[Diagnostic]) -> Iterator[str]:
    """pylangacq would pass over the others in silence."""
    hint = "a line starts with `*SPEAKER:`, `%tier:` or `@`, or with a tab to go on"
    is_sound = True
    for number, line in enumerate(lines, 1):
        if not is_sound and line.startswith(_INDENTS):
            continue  # it goes on from a line that was passed over
        bracket = _unpaired_bracket(_whole_tier(lines, number)) if line.startswith("*") else None
        is_sound = bool(_LINE.match(line)) and not bracket
        if is_sound:
            yield line
            continue
        span = Span.of_line(file, number, line)
        if bracket:
            message = f"a `{bracket}` in this turn has no partner, so its words are uncertain"
            problems += malformed(message, span).diagnostics
        else:
            problems += malformed("this line is not CHAT", span, hint).diagnostics
        # The lines that depend on it must not fall to the turn before it.
        yield f"*{CHILD}:\t0 ." if line.startswith("*") else "%xbad:\t0"


def _whole_tier(lines: list[str], number: int) -> str:
    """The line of this number, with those that go on from it."""
    end = number
    while end < len(lines) and lines[end].startswith(_INDENTS):
        end += 1
    return " ".join(lines[number - 1 : end])


def _unpaired_bracket(tier: str) -> str | None:
    bare = _CODE.sub("", tier)
    if bare.count("<") != bare.count(">"):
        return max("<>", key=bare.count)
    return next((bracket for bracket in "[]" if bracket in bare), None)


def _sentence(tokens: Iterable[str]) -> str:
    words = (token.strip(".,;?!") for token in tokens)
    said = (word for word in words if word not in _UNINTELLIGIBLE and any(map(str.isalnum, word)))
    return spoken(" ".join(said))


def _notes(tiers: dict[str, str]) -> dict[str, str]:
    return {name: tiers[f"%{name}"] for name in NOTES if f"%{name}" in tiers}
