"""The analyzer's input: the readings of a text, as edges between numbered columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from ecgc.compiler.lexicon import Reading
from ecgc.text import Token


class Stretch(NamedTuple):
    """A reading of the characters `text[start:end]`."""

    start: int
    end: int
    reading: Reading


class Match(NamedTuple):
    """A reading of what lies between two columns."""

    start: int
    end: int
    reading: Reading


class WordLattice(NamedTuple):
    """There is a column before each word, wherever a reading parts a word, and at the end.

    Punctuation that the grammar lacks is among the `words`, but takes up no column.
    """

    text: str
    words: tuple[str, ...]
    offsets: tuple[tuple[int, int], ...]
    """For each word, where it starts and ends in `text`."""
    positions: tuple[int, ...]
    """For each column but the last, the number of the word that follows it."""
    breaks: frozenset[int]
    """The columns that stand between words, and not inside one."""
    optional: frozenset[int]
    """The columns that optional punctuation follows."""
    matches: tuple[Match, ...]
    cut_short: bool = False
    """Whether a pattern ran out of time, so that readings may be missing."""

    @classmethod
    def of(
        cls,
        text: str,
        tokens: Sequence[Token],
        heard: Sequence[Token],
        marks: Sequence[Token],
        found: Iterable[Stretch],
    ) -> "WordLattice":
        """An analysis has to cover the `heard` tokens and the optional `marks`, but no others."""
        stretches = sorted(found, key=attrgetter("start", "end"))
        covered = {*heard, *marks}
        ends = sorted({place for stretch in stretches for place in (stretch.start, stretch.end)})
        columns: list[int] = []
        positions: list[int] = []
        breaks = {0}
        for number, token in enumerate(tokens):
            if token not in covered:
                continue
            inner = ends[bisect_right(ends, token.start) : bisect_left(ends, token.end)]
            columns += (token.start, *inner)
            positions += [number] * (1 + len(inner))
            breaks.add(len(columns))
        matches = tuple(
            Match(bisect_left(columns, start), bisect_left(columns, end), reading)
            for start, end, reading in stretches
        )
        optional = frozenset(bisect_left(columns, mark.start) for mark in marks)
        words = tuple(token.word for token in tokens)
        offsets = tuple((token.start, token.end) for token in tokens)
        return cls(text, words, offsets, tuple(positions), frozenset(breaks), optional, matches)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """From columns to the numbers of words."""
        return self.positions[start], self.positions[end - 1] + 1

    def word_span(self, start: int, end: int) -> tuple[int, int]:
        """The `span` of a lexical construct, without the optional mark that it passes over."""
        passes_over = end - 1 > start and end - 1 in self.optional
        return self.span(start, end - 1 if passes_over else end)

    def words_before(self, columns: Iterable[int]) -> tuple[int, ...]:
        """The numbers of the words that end at some columns, but for optional marks."""
        before = {column - 1 for column in columns} - self.optional
        return tuple(sorted({self.positions[column] for column in before}))

    def quote(self, start: int, end: int) -> str:
        """The words between two columns, for a message."""
        words = self.words[slice(*self.span(start, end))]
        shown = words if len(words) <= 8 else (*words[:4], "...", *words[-3:])
        return f'"{" ".join(shown)}"'

    def unknown(self, guesses: Container[int] = ()) -> list[int]:
        """The numbers of the words that no reading covers, but for the constructions `guesses`."""
        matches = (match for match in self.matches if match.reading.construction not in guesses)
        covered = {column for match in matches for column in range(match.start, match.end)}
        if guesses:
            covered |= self.optional
        return sorted({word for column, word in enumerate(self.positions) if column not in covered})
