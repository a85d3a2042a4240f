"""Clitics: words that are written against their neighbour, as Latin *-que* and Hebrew *ve-* are."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ecgc.text.scripts import is_unspaced
from ecgc.text.tokenizer import Knows, Token, places_in

LONGEST_CLITIC = 10


class Host(NamedTuple):
    """A part of a written word, with the clitic before it and the one after it, or `""`."""

    before: str
    word: str
    after: str

    def tokens(self, text: str, whole: Token) -> Iterator[Token]:
        """Each part as a word of its own."""
        offsets = dict(places_in(text, whole))
        edges = {0, len(self.before), len(whole.word) - len(self.after), len(whole.word)}
        for start, end in pairwise(sorted(edges & offsets.keys())):
            yield Token(whole.word[start:end], offsets[start], offsets[end])


class Clitics(NamedTuple):
    """Which spellings may cling to the start of a word, and which to its end."""

    is_proclitic: Knows
    is_enclitic: Knows

    def hosts(self, word: str) -> list[Host]:
        """The ways to take a clitic off one end of a word or off both, the longest host first."""
        size = len(word)
        lengths = () if is_unspaced(word) else range(1, min(size, LONGEST_CLITIC + 1))
        starts = [n for n in lengths if self.is_proclitic(word[:n])]
        ends = [size - n for n in lengths if self.is_enclitic(word[-n:])]
        found = [
            Host(word[:start], word[start:end], word[end:])
            for start in (0, *starts)
            for end in (size, *ends)
            if 0 < end - start < size
        ]
        return sorted(found, key=lambda host: -len(host.word))
