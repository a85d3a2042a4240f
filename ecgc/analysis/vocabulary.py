"""Looking words up as people type them."""

from functools import lru_cache

from ecgc.analysis.open_words import OpenWords
from ecgc.compiler.lexicon import Lexicon, Reading
from ecgc.text import closest_spellings, lookup_key

REMEMBERED_WORDS = 20_000


class Vocabulary:
    """A lexicon's words as people type them: as spelled, or else without regard to case."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.open_words = OpenWords(lexicon.open_classes)
        self.readings = lru_cache(REMEMBERED_WORDS)(self._readings)
        self.readings_inside = lru_cache(REMEMBERED_WORDS)(self._readings_inside)
        self.hidden_by = lru_cache(REMEMBERED_WORDS)(self._hidden_by)
        self.knows = lru_cache(REMEMBERED_WORDS)(self._knows)

    def spellings(self, word: str) -> list[str]:
        """The listed spellings that a word may stand for, if it is not listed itself."""
        return closest_spellings(word, self.lexicon.spellings(lookup_key(word)))

    def _readings(self, word: str) -> list[Reading]:
        return self.lexicon.readings(word) or self.lexicon.readings(*self.spellings(word))

    def _readings_inside(self, piece: str) -> list[Reading]:
        """Inside a word, case says nothing: `Mittagessen` may end in `essen` or in `Essen`."""
        return self.lexicon.readings(*dict.fromkeys([piece, *self.spellings(piece)]))

    def _hidden_by(self, word: str) -> list[Reading]:
        """What a word can be in another case, if the standard library lists it just so."""
        own = self.lexicon.readings(word)
        if not own or not all(self.lexicon.spelled.is_standard(r.construction) for r in own):
            return []
        return self.lexicon.readings(*(each for each in self.spellings(word) if each != word))

    def _knows(self, word: str) -> bool:
        lexicon = self.lexicon
        if lexicon.has(word) or lexicon.in_phrase(lookup_key(word)):
            return True
        return any(self.spellings(word)) or self.open_words.has_marks(word)

    def joins(self, first: str, second: str) -> bool:
        """Whether two words always count as one, which ICSI's word forms write `first_second`."""
        lexicon = self.lexicon
        if lexicon.joins(first, second):
            return True
        if lexicon.has(first) and lexicon.has(second):
            return False
        spellings = self.spellings(f"{first}_{second}")
        return any(lexicon.joins(*spelling.split("_", 1)) for spelling in spellings)
