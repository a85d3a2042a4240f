"""Dependency structures: words in their order, and each word's arcs in theirs."""

import re
from typing import NamedTuple

from ecgc.corpus.model import InputToken
from ecgc.meaning.entries import malformed

ARCS = "arcs"
"""The key of the metadata that lists the arcs."""
NO_ARCS = "-"

_ARC = re.compile(r"([0-9]{1,9})>([0-9]{1,9})")


class Arc(NamedTuple):
    """Between places of words, counted from 0."""

    head: int
    dependent: int


class Structure(NamedTuple):
    """A sentence's words, with the arcs from each head to its dependents."""

    words: tuple[str, ...]
    arcs: tuple[Arc, ...]
    """A word may depend on several heads, and on one head twice."""

    def metadata(self) -> dict[str, str]:
        """The values of the `::snt` and `::arcs` lines, which `structure_of` reads back."""
        arcs = " ".join(f"{head}>{dependent}" for head, dependent in self.arcs)
        return {"snt": " ".join(self.words), ARCS: arcs or NO_ARCS}


def structure_of(token: InputToken) -> Structure | None:
    """The structure that an entry's `::arcs` line gives. None without that or a sentence."""
    if token.utterance is None or ARCS not in token.metadata:
        return None
    words, arcs = tuple(token.utterance.split()), []
    for text in token.metadata[ARCS].removeprefix(NO_ARCS).split():
        found = _ARC.fullmatch(text)
        if not found or max(map(int, found.groups())) >= len(words):
            hint = "an arc is `HEAD>DEPENDENT`, with the places of two words from 0"
            raise malformed(f"`{text}` is not an arc of this sentence", token.span, hint)
        arcs.append(Arc(int(found[1]), int(found[2])))
    return Structure(words, tuple(arcs))
