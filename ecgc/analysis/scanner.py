"""From a text as typed to its lattice of readings.

The lexicon says what a spelling can be. Each `Source` here says which stretches of a text are worth
looking up in it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Protocol

from ecgc.analysis.word_lattice import Stretch, WordLattice
from ecgc.compiler.lexicon import Lexicon, Reading
from ecgc.text import Token, closest_spellings, lookup_key, tokenize

REMEMBERED_WORDS = 20_000


class Vocabulary:
    """A lexicon's words as people type them: as spelled, or else without regard to case."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.readings = lru_cache(REMEMBERED_WORDS)(self._readings)
        self.knows = lru_cache(REMEMBERED_WORDS)(self._knows)

    def spellings(self, word: str) -> list[str]:
        """The listed spellings that a word may stand for, if it is not listed itself."""
        return closest_spellings(word, self.lexicon.spellings(lookup_key(word)))

    def _readings(self, word: str) -> list[Reading]:
        return self.lexicon.readings(word) or self.lexicon.readings(*self.spellings(word))

    def _knows(self, word: str) -> bool:
        lexicon = self.lexicon
        return lexicon.has(word) or lexicon.in_phrase(lookup_key(word)) or any(self.spellings(word))

    def joins(self, first: str, second: str) -> bool:
        """Whether two words always count as one, which ICSI's word forms write `first_second`."""
        lexicon = self.lexicon
        if lexicon.joins(first, second):
            return True
        if lexicon.has(first) and lexicon.has(second):
            return False
        spellings = self.spellings(f"{first}_{second}")
        return any(lexicon.joins(*spelling.split("_", 1)) for spelling in spellings)


class Source(Protocol):
    """One way to find readings in a text."""

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        """A stretch may cover several tokens, or a part of one."""


class WholeWords:
    """Each token is a word."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        for token in tokens:
            for reading in self._vocabulary.readings(token.word):
                yield Stretch(token.start, token.end, reading)


class Phrases:
    """Several tokens are one spelling, such as `ice cream`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._lengths = lru_cache(REMEMBERED_WORDS)(self._phrase_lengths)

    def find(self, tokens: Sequence[Token]) -> Iterator[Stretch]:
        for first, token in enumerate(tokens):
            for length in self._lengths(token.word):
                run = tokens[first : first + length]
                if len(run) == length:
                    for reading in self._vocabulary.readings(" ".join(t.word for t in run)):
                        yield Stretch(token.start, run[-1].end, reading)

    def _phrase_lengths(self, first_word: str) -> list[int]:
        phrases = self._vocabulary.lexicon.phrases_from(lookup_key(first_word))
        return sorted({phrase.count(" ") + 1 for phrase in phrases})


class Scanner:
    """Reads texts with one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._vocabulary = vocabulary = Vocabulary(lexicon)
        self._sources: list[Source] = [WholeWords(vocabulary), Phrases(vocabulary)]

    def read(self, text: str) -> WordLattice:
        """Punctuation that the grammar has no word for is passed over."""
        knows = self._vocabulary.knows
        tokens = self._joined(tokenize(text, knows))
        heard = [
            n for n, token in enumerate(tokens) if not token.is_punctuation or knows(token.word)
        ]
        words = [tokens[number] for number in heard]
        found = [stretch for source in self._sources for stretch in source.find(words)]
        found.sort(key=lambda stretch: (stretch.start, stretch.end))
        return WordLattice.of(text, tokens, heard, found)

    def _joined(self, tokens: list[Token]) -> list[Token]:
        joined, rest = [], tokens[::-1]
        while rest:
            token = rest.pop()
            if rest and self._vocabulary.joins(token.word, rest[-1].word):
                second = rest.pop()
                token = Token(f"{token.word}_{second.word}", token.start, second.end)
            joined.append(token)
        return joined
