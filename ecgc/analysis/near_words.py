"""Reading an unknown word as a listed one that is spelled nearly so, if the grammar allows it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ecgc.analysis.vocabulary import REMEMBERED_WORDS
from ecgc.analysis.word_lattice import Stretch
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.text import Token
from ecgc.text.likeness import nearest_spellings


class NearWords:
    """The readings that a grammar's `//@ approximate` lines give."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._readings = lru_cache(REMEMBERED_WORDS)(self._find_readings)

    def find(self, unknown: Iterable[Token]) -> Iterator[Stretch]:
        """Yield the readings of some words that the grammar does not list."""
        for word, start, end, _ in unknown:
            yield from (Stretch(start, end, reading) for reading in self._readings(word))

    def _find_readings(self, word: str) -> list[Reading]:
        lexicon, under = self._grammar.lexicon, self._grammar.lattice.under
        allowed = self._grammar.guessing.approximate.items()
        readings = []
        for reading in lexicon.readings(*nearest_spellings(word, lexicon.words_like(word))):
            costs = [cost for type, cost in allowed if under(reading.construction, type)]
            if costs:
                readings.append(reading._replace(cost=reading.cost + min(costs), approximate=True))
        return readings
