"""Cutting a plain English sentence into a verb and phrases, for want of the paper's parser."""

import re
from collections.abc import Container, Iterator, Sequence

from ecgc.corpus.propositions import VERB
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.learning.analogy.english import (
    ADVERBS,
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    phrase_type,
)
from ecgc.learning.analogy.sentences import Chunk, Sentence
from ecgc.text import fold, words_of

_BRACKETED = re.compile(r"(\[[^\[\]]*\])")
_CLOSED = ADVERBS | AUXILIARIES | DETERMINERS | PREPOSITIONS | PRONOUNS


def chunked(text: str, verb: str | None, verbs: Container[str], known: Container[str]) -> Sentence:
    """What is in brackets is one phrase. `verbs` and `known` words help to guess the verb."""
    pieces = list(_pieces(text))
    place = _named(pieces, verb) if verb else _guessed(pieces, verbs, known)
    if place is None:
        message = f"`{text}` has no " + (f"word `{verb}`" if verb else "word that can be its verb")
        hint = "name the verb with `--verb`, and leave it outside any brackets"
        raise InputError(Diagnostic("no-verb", message, Span("<sentence>"), hint=hint))
    before, after = _phrases(pieces[:place]), _phrases(pieces[place + 1 :])
    return Sentence(text, (*before, Chunk((pieces[place],), VERB), *after))


def _pieces(text: str) -> Iterator[str]:
    """The words outside brackets, and each bracketed phrase with its brackets."""
    for part in _BRACKETED.split(text):
        if not _BRACKETED.fullmatch(part):
            yield from words_of(part)
        elif words_of(part):
            yield part


def _named(pieces: Sequence[str], verb: str) -> int | None:
    wanted = fold(verb)
    return next((n for n, piece in enumerate(pieces) if fold(piece) == wanted), None)


def _guessed(pieces: Sequence[str], verbs: Container[str], known: Container[str]) -> int | None:
    words = [fold(piece) for piece in pieces]

    def promise(place: int) -> tuple[bool, ...]:
        word, previous = words[place], words[place - 1] if place else ""
        follows_subject = place > 0 and (previous in AUXILIARIES | PRONOUNS or previous[0] == "[")
        novel = word not in known
        is_name = pieces[place].istitle() and word not in verbs
        return not is_name, novel and word.endswith("ed"), word in verbs, follows_subject, novel

    possible = (
        place
        for place, word in enumerate(words)
        if word not in _CLOSED
        and word[0] != "["
        and not (place and words[place - 1] in DETERMINERS)
    )
    return max(possible, key=promise, default=None)


def _phrases(pieces: Sequence[str]) -> list[Chunk]:
    groups: list[list[str]] = []
    for previous, piece in zip(["[]", *pieces], pieces, strict=False):
        if _parted(previous, piece):
            groups.append([])
        groups[-1] += words_of(piece)
    return [Chunk(tuple(words), phrase_type(words)) for words in groups]


def _parted(first: str, second: str) -> bool:
    """Whether a phrase ends between two pieces."""
    before, after = fold(first), fold(second)
    if "[" in (first[0], second[0]):
        return True
    if before in PREPOSITIONS | DETERMINERS or after == "of":
        return False
    ends = before in ADVERBS | PRONOUNS | AUXILIARIES or first.istitle()
    return ends or after in _CLOSED or second.istitle()
