"""A minimalist grammar is a lexicon. This is Stabler's notation for one: `praise::=D V -v`."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ecgc.diagnostics import Diagnostic, InputError, Span

START = "T"
"""The category of a sentence."""

Kind = Literal["=", "+", "", "-"]
SELECTOR: Kind = "="
LICENSOR: Kind = "+"
CATEGORY: Kind = ""
LICENSEE: Kind = "-"

_SILENT = re.compile(r"[εϵ][0-9]*")
_NAME = r"\w[\w'′]*"
_ARC = rf"(?:[=+]{_NAME}|{_NAME}[=+])"
_ENTRY = re.compile(rf"\s*(\S+?)\s*::\s*((?:{_ARC}\s+)*{_NAME}(?:\s+-{_NAME})*)\s*")


class Feature(NamedTuple):
    """A selector, a licensor, a category or a licensee."""

    kind: Kind
    name: str
    flipped: bool = False
    """Whether its phrase goes on the other side than usual. The sign is then written last."""

    def __str__(self) -> str:
        return self.name + self.kind if self.flipped else self.kind + self.name


class LexicalItem(NamedTuple):
    """A word with its features, in the order in which they are checked."""

    word: str
    features: tuple[Feature, ...]

    def __str__(self) -> str:
        return f"{self.word}::{' '.join(map(str, self.features))}"


def is_silent(word: str) -> bool:
    """Whether a word is an `ε`, perhaps with a number."""
    return bool(_SILENT.fullmatch(word))


def pronounced(words: Iterable[str]) -> tuple[str, ...]:
    """The words that are not silent."""
    return tuple(word for word in words if not is_silent(word))


def written(entries: Iterable[LexicalItem]) -> str:
    """A lexicon in Stabler's notation."""
    return "".join(f"{entry}\n" for entry in entries)


def parse(lines: Iterable[str], file: str) -> Sequence[LexicalItem]:
    """An entry to a line. Any other line is blank, or a comment after `%`."""
    entries, problems = [], []
    for number, line in enumerate(lines, 1):
        found = _ENTRY.fullmatch(line)
        if found:
            entries.append(LexicalItem(found[1], tuple(map(_feature, found[2].split()))))
        elif line.lstrip()[:1] not in ("", "%"):
            span = Span.of_line(file, number, line)
            hint = "an entry is `WORD::`, any `=X` and `+X`, one category, and any `-X`"
            problems.append(Diagnostic("bad-lexicon", "this is no lexical entry", span, hint=hint))
    if not entries and not problems:
        problems.append(Diagnostic("bad-lexicon", "this file has no lexical entries", Span(file)))
    if problems:
        raise InputError(*problems)
    return entries


def _feature(text: str) -> Feature:
    kind = next((sign for sign in (SELECTOR, LICENSOR, LICENSEE) if sign in text), CATEGORY)
    return Feature(kind, text.strip(kind), flipped=not text.startswith(kind))
