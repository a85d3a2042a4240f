"""Punctuation that a grammar can use, but that no sentence fails for.

A mark is optional if its construction gives a value to the role `optional-punctuation`. The lattice
then has two ways across it: the mark's own reading, and the word before it, stretched over the mark
at a cost. So the analysis that makes sense of a comma is preferred to those that pass over it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

from ecgc.analysis.vocabulary import REMEMBERED_WORDS, Vocabulary
from ecgc.analysis.word_lattice import Stretch
from ecgc.compiler.lexicon import Reading
from ecgc.text import Token, lookup_key

ROLE = "optional-punctuation"
BETWEEN_WORDS = "between words"
"""The role's value for a mark that says nothing at the end of a text, as a full stop does not."""
BETWEEN_SENTENCES = "between sentences"
"""The same, for a reading that counts only where the next word is written as a sentence's first."""
PASSING_OVER = 12.0
"""The cost. It outweighs the choice of any one construction, but not that of several rare ones."""


class OptionalMarks:
    """The optional punctuation of one vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._place = lru_cache(REMEMBERED_WORDS)(self._place_of)
        self._dearer: dict[tuple[int, int], tuple[Reading, Reading]] = {}

    def is_optional(self, token: Token) -> bool:
        """Whether the grammar has a token as optional punctuation, and as nothing else."""
        return token.is_punctuation and self._place(token.word) is not None

    def _readings(self, mark: str) -> list[Reading]:
        """A full-width question mark asks as well as the plain one."""
        readings = self._vocabulary.readings
        return readings(mark) or readings(normalize("NFKC", mark))

    def _place_of(self, mark: str) -> str | None:
        """Where a mark can count, or None if it is not optional."""
        places = [_place_of_reading(reading) for reading in self._readings(mark)]
        if not places or None in places or self._vocabulary.lexicon.in_phrase(lookup_key(mark)):
            return None
        return BETWEEN_WORDS if places[0] == BETWEEN_SENTENCES else places[0]

    def offered(self, tokens: Sequence[Token], found: Sequence[Stretch]) -> list[Token]:
        """The marks that an analysis may use: at most one after each known word.

        `tokens` are words and optional marks. Of `?!` or `...`, the weightiest mark stands for all.
        """
        ends = {stretch.end for stretch in found}
        runs: list[tuple[Token, list[Token]]] = []
        for token in tokens:
            if not self.is_optional(token):
                runs.append((token, []))
            elif runs:
                runs[-1][1].append(token)
        offered = []
        for word, marks in runs:
            anywhere = [mark for mark in marks if self._place(mark.word) != BETWEEN_WORDS]
            usable = anywhere if word is runs[-1][0] else anywhere + marks
            if usable and word.end in ends:
                offered.append(usable[0])
        return offered

    def across(
        self, words: Sequence[Token], marks: Sequence[Token], found: Sequence[Stretch]
    ) -> Iterator[Stretch]:
        """The words' readings with the ways across the marks, and then those of the marks."""
        ends, starts = [word.end for word in words], [mark.start for mark in marks]
        following = {ends[bisect_right(ends, mark.start) - 1]: mark for mark in marks}
        for start, end, reading in found:
            inside = bisect_left(starts, end) - bisect_left(starts, start)
            beyond = 1
            if reading.extent:  # the marks that a pattern has taken are not passed over
                inside = 0
                beyond = int(end in following and following[end].end > reading.extent[1])
            yield Stretch(start, end, self._passing_over(reading, inside))
            if end in following:
                yield Stretch(
                    start, following[end].end, self._passing_over(reading, inside + beyond)
                )
        for mark in marks:
            for reading in self._readings(mark.word):
                if _place_of_reading(reading) != BETWEEN_SENTENCES or _starts_anew(words, mark):
                    yield Stretch(mark.start, mark.end, reading)

    def _passing_over(self, reading: Reading, marks: int) -> Reading:
        """A reading with the cost of passing over so many marks.

        It is always the same object, since the search remembers readings by their identity.
        """
        if not marks:
            return reading
        key = id(reading), marks
        if key not in self._dearer:
            if len(self._dearer) > REMEMBERED_WORDS:
                self._dearer.clear()
            dearer = reading._replace(cost=reading.cost + marks * PASSING_OVER)
            self._dearer[key] = reading, dearer  # holding the reading keeps its `id` from reuse
        return self._dearer[key][1]


def _place_of_reading(reading: Reading) -> str | None:
    node = reading.graph.at(ROLE)
    return None if node is None else reading.graph.values[node]


def _starts_anew(words: Sequence[Token], mark: Token) -> bool:
    """Whether the word after a mark may begin a sentence, going by the writer's use of capitals."""
    following = next((word.word for word in words if word.start >= mark.end), "")
    return not following[:1].islower() or not any(word.word[:1].isupper() for word in words)
