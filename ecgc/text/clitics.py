"""Clitics: words that are written against their neighbour, as Latin *-que* and Hebrew *ve-* are."""

from typing import NamedTuple

from ecgc.text.scripts import is_unspaced
from ecgc.text.tokenizer import Knows, Token, places_in

LONGEST_CLITIC = 10


class Cut(NamedTuple):
    """A written word as several tokens."""

    host: Token
    clitics: list[Token]

    @property
    def tokens(self) -> list[Token]:
        """From left to right."""
        return sorted([self.host, *self.clitics], key=lambda token: token.start)


class Host(NamedTuple):
    """A part of a written word, with the clitic before it and the one after it, or `""`."""

    before: str
    word: str
    after: str

    def includes(self, other: "Host") -> bool:
        """Whether it has all the letters of another host in the same word."""
        return len(self.before) <= len(other.before) and len(self.after) <= len(other.after)

    def cut(self, text: str, whole: Token) -> Cut:
        """Its parts at their places in a text, which may spell them with more characters."""
        offsets = dict(places_in(text, whole))
        start = offsets.get(len(self.before), whole.start)
        end = offsets.get(len(self.before + self.word), whole.end)
        around = Token(self.before, whole.start, start), Token(self.after, end, whole.end)
        return Cut(Token(self.word, start, end), [each for each in around if each.start < each.end])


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
