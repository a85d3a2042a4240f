"""From a text to its tokens, each with its place in the text."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ecgc.text.characters import (
    APOSTROPHES,
    INVISIBLE,
    as_seen,
    is_dash,
    is_inside_number,
    is_mark,
    is_punctuation,
    is_punctuation_at,
)

Knows = Callable[[str], bool]
"""Whether a vocabulary has a word."""

LONGEST_WORD = 12
"""When a piece of text is cut at its marks, a word may take in at most so many of the parts."""

_PIECE = re.compile(r"\S+")
_LETTER = r"[^\W\d]"
_SEPARATOR = re.compile(
    rf"\u200b|(?<={_LETTER}{_LETTER})\+(?={_LETTER})|(?<={_LETTER})\+(?={_LETTER}{_LETTER})"
)
"""A zero-width space, or the plus of `ice+cream` in a transcript, but not that of `x+y`."""
_NUMBER_AND_UNIT = re.compile(r"([^\w\s+\u2212-]?)(\d+(?:[.,:]\d+)*)([^\W\d_]*|[^\w\s])")


class Token(NamedTuple):
    """A word or a mark, which stands at `text[start:end]` in the text as it was given."""

    word: str
    """Without invisible characters, and with its accents composed."""
    start: int
    end: int
    is_punctuation: bool = False
    """Whether the text means the same without it. A minus sign is no punctuation."""


def tokenize(text: str, knows: Knows) -> list[Token]:
    """Split a text at white space, and cut unknown pieces further at marks and clitics.

    >>> [token.word for token in tokenize("Jo didn't!", {"did", "n't"}.__contains__)]
    ['Jo', 'did', "n't", '!']
    """
    visible = INVISIBLE.sub("", text)
    cutter = _Cutter(visible, knows)
    tokens = [token for piece in _PIECE.finditer(visible) for token in cutter.tokens(*piece.span())]
    if len(visible) == len(text):
        return tokens
    places = [place for place, character in enumerate(text) if not INVISIBLE.match(character)]
    return [t._replace(start=places[t.start], end=places[t.end - 1] + 1) for t in tokens]


def tokens_of(text: str, knows: Knows = lambda _: False) -> list[Token]:
    """Tokenize where the words are not known yet, as in a corpus that is to be learned.

    The text's own spelling is trusted: `don't`, `ice+cream`, `'s` and `-ing` each stay one word.
    """
    trusted = set(map(_trimmed, as_seen(text).replace("\u200b", " ").split()))
    trusted -= {word for word in trusted if is_punctuation(word)}
    return tokenize(text, lambda word: word in trusted or knows(word))


def words_of(text: str) -> list[str]:
    """The words of `tokens_of`, without the punctuation."""
    return [token.word for token in tokens_of(text) if not token.is_punctuation]


def number_edges(word: str) -> list[int]:
    """Where a number meets its unit or its sign, in a word that has nothing else.

    >>> [number_edges(word) for word in ("7pm", "$400", "2.5%", "-3", "mp3")]
    [[1], [1], [3], [], []]
    """
    found = _NUMBER_AND_UNIT.fullmatch(word)
    return [edge for edge in found.span(2) if 0 < edge < len(word)] if found else []


def cut_at(token: Token, cuts: Sequence[int]) -> Iterator[Token]:
    """The parts of a token between some places in its word."""
    for start, end in pairwise([0, *cuts, len(token.word)]):
        last = token.start + end if end < len(token.word) else token.end
        yield Token(token.word[start:end], token.start + start, last, token.is_punctuation)


def places_in(text: str, token: Token) -> Iterator[tuple[int, int]]:
    """Each place in a token's word, with its offset. The text may have more characters."""
    if token.word == text[token.start : token.end]:
        yield from enumerate(range(token.start, token.end + 1))
        return
    place, offset = 0, token.start
    yield place, offset
    for end in range(token.start + 1, token.end):
        seen = as_seen(text[offset:end])
        if seen and token.word.startswith(seen, place):
            place, offset = place + len(seen), end
            yield place, offset
    yield len(token.word), token.end


def _trimmed(piece: str) -> str:
    """A piece without the punctuation around it, apart from apostrophes and hyphens."""
    kept = [
        place
        for place, character in enumerate(piece)
        if character in APOSTROPHES or character == "-" or not is_punctuation_at(piece, place)
    ]
    return piece[kept[0] : kept[-1] + 1] if kept else ""


class _Cut(NamedTuple):
    """The best way to cut a piece up to some place. Less is better."""

    unknown_characters: int
    words: int
    previous: int


class _Cutter:
    """Cuts the pieces of one text so as to leave the least unknown text, in the fewest words."""

    def __init__(self, text: str, knows: Knows) -> None:
        self._text, self._knows = text, knows
        self._separators = {found.start() for found in _SEPARATOR.finditer(text)}

    def tokens(self, start: int, end: int) -> Iterator[Token]:
        word = self._word(start, end)
        if word.isalnum():
            yield Token(word, start, end)
            return
        cuts = [start, end] if self._knows(word) else self._best_cuts(start, end)
        for left, right in pairwise(cuts):
            word = self._word(left, right)
            if right - left > 1 or left not in self._separators or self._knows(word):
                punctuation = all(is_punctuation_at(self._text, at) for at in range(left, right))
                yield Token(word, left, right, punctuation)

    def _word(self, start: int, end: int) -> str:
        return unicodedata.normalize("NFC", self._text[start:end])

    def _best_cuts(self, start: int, end: int) -> list[int]:
        places = sorted({start, end, *self._places_to_cut(start, end)})
        best = {start: _Cut(0, 0, start)}
        for number, right in enumerate(places[1:], 1):
            options = []
            for left in places[max(0, number - LONGEST_WORD) : number]:
                unknown = self._unknown_characters(left, right)
                if unknown is None and left == places[number - 1]:
                    unknown = right - left  # there is no other way to get here
                if unknown is not None:
                    so_far = best[left]
                    options.append(
                        _Cut(so_far.unknown_characters + unknown, so_far.words + 1, left)
                    )
            best[right] = min(options)
        cuts = [end]
        while cuts[-1] > start:
            cuts.append(best[cuts[-1]].previous)
        return cuts[::-1]

    def _places_to_cut(self, start: int, end: int) -> Iterator[int]:
        text = self._text
        for place in range(start, end):
            for cut in self._cuts_around(place):
                # An accent stays with the character that it is on.
                if start < cut < end and unicodedata.category(text[cut])[0] != "M":
                    yield cut

    def _cuts_around(self, place: int) -> list[int]:
        text, character = self._text, self._text[place]
        if place in self._separators:
            return [place, place + 1]
        if not is_mark(character):
            return []
        if is_inside_number(text, place):
            return [] if text[place - 1 : place].isdigit() else [place]
        if is_dash(character) and not (is_punctuation_at(text, place) or self._knows(character)):
            return [place]  # a minus sign stays with its number
        if character in APOSTROPHES and text[place + 1 : place + 2].isalpha():
            return [place - 1, place, place + 1]  # a clitic may start with a letter, as n't does
        return [place, place + 1]

    def _unknown_characters(self, start: int, end: int) -> int | None:
        """None for what cannot be a word: unknown text with punctuation at an end, or two words."""
        if self._knows(self._word(start, end)):
            return 0
        places = range(start, end)
        if not self._separators.isdisjoint(places):
            return 0 if len(places) == 1 else None
        punctuation = [is_punctuation_at(self._text, place) for place in places]
        if len(places) > 1 and (punctuation[0] or punctuation[-1]):
            return None
        return punctuation.count(False)
