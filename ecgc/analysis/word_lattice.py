"""The analyzer's input: the readings of a text, as edges between numbered columns."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Container, Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ecgc.compiler.lexicon import Reading
from ecgc.text import Token, as_seen

LINKS = ("", "'", "’", "-", "‐", "་")
"""What may be passed over inside a word, as in `İstanbul'da`. The last parts Tibetan syllables."""


class Stretch(NamedTuple):
    """A reading of the characters `text[start:end]`."""

    start: int
    end: int
    reading: Reading


class Cuts(NamedTuple):
    """What the cutter makes of a text."""

    tokens: list[Token]
    """The likeliest words."""
    breaks: frozenset[int] | None = None
    """The offsets at which a word may begin. None if the text has not been cut."""
    found: Sequence[Stretch] = ()
    """The readings that are not of one token or of several."""
    guessed: Sequence[Stretch] = ()
    """The pieces of words that can be cut only with the help of a guess."""
    misfits: Sequence[Stretch] = ()
    """The pieces of words that can be cut only where nothing joins. They are not unknown."""
    clitics: frozenset[int] = frozenset()
    """The offsets of all the characters that were taken off words as clitics."""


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
    joints: frozenset[int] = frozenset()
    """The columns that can stand inside a word. In an unspaced script they are breaks too."""
    extents: tuple[tuple[int, int], ...] = ()
    """In a text that has been cut, the characters between each column and the next."""
    barred: frozenset[tuple[int, int]] = frozenset()
    """Pairs of columns that no construct may have for its ends, as a treebank may say."""
    clinging: frozenset[int] = frozenset()
    """The columns that a clitic follows, or a part of one."""

    @classmethod
    def of(
        cls,
        text: str,
        tokens: Sequence[Token],
        heard: Sequence[Token],
        marks: Sequence[Token],
        found: Iterable[Stretch],
        cut_at: frozenset[int] | None = None,
    ) -> "WordLattice":
        """An analysis has to cover the `heard` tokens and the optional `marks`, but no others.

        `cut_at` has the `breaks` of the cutter, if it has been at work.
        """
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
        whole = cls(text, words, offsets, tuple(positions), frozenset(breaks), optional, matches)
        return whole if cut_at is None else whole._with_joints(columns, cut_at)

    def _with_joints(self, starts: list[int], cut_at: frozenset[int]) -> "WordLattice":
        following = [*starts[1:], len(self.text)]
        extents = tuple(
            (start, min(end, self.offsets[word][1]))
            for start, end, word in zip(starts, following, self.positions, strict=False)
        )
        joints = frozenset(
            column
            for column, ((before, end), (start, _)) in enumerate(pairwise(extents), 1)
            if as_seen(self.text[before if column - 1 in self.optional else end : start]) in LINKS
        )
        breaks = self.breaks.union(c for c, start in enumerate(starts) if start in cut_at)
        return self._replace(breaks=breaks, joints=joints, extents=extents)

    def with_clitics(self, clitics: Container[int]) -> "WordLattice":
        """The same lattice of a text that has been cut, with its `clinging`."""
        columns = (column for column, (start, _) in enumerate(self.extents) if start in clitics)
        return self._replace(clinging=frozenset(columns))

    @property
    def is_cut(self) -> bool:
        """Whether some of its words may follow each other with no space between them."""
        return bool(self.joints)

    def cut_into(self, leaves: Iterable[tuple[int, int]]) -> "WordLattice":
        """The same lattice, whose `words` are those of one analysis.

        `leaves` are the columns of its lexical constructs. What they skip keeps its words.
        """
        if not self.is_cut:
            return self
        begins_word = [True, *(first != second for first, second in pairwise(self.positions)), True]
        for start, end in leaves:
            begins_word[start] = begins_word[end] = True
            for column in self.joints.intersection(range(start + 1, end)) - self.optional:
                begins_word[column] = False
        edges = [column for column, begins in enumerate(begins_word) if begins]
        heard = [
            (self.extents[start][0], self.extents[end - 1][1]) for start, end in pairwise(edges)
        ]
        passed = set(self.offsets) - {self.offsets[word] for word in self.positions}
        apart = (mark for mark in passed if not any(a <= mark[0] < b for a, b in heard))
        return self.with_words(tuple(sorted([*heard, *apart])))

    def with_words(self, offsets: tuple[tuple[int, int], ...]) -> "WordLattice":
        """The same lattice of a text that has been cut, with its words at other offsets."""
        starts = [start for start, _ in offsets]
        return self._replace(
            words=tuple(as_seen(self.text[start:end]) for start, end in offsets),
            offsets=offsets,
            positions=tuple(bisect_right(starts, start) - 1 for start, _ in self.extents),
        )

    def span(self, start: int, end: int) -> tuple[int, int]:
        """From columns to the numbers of words."""
        return self.positions[start], self.positions[end - 1] + 1

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """From columns to the characters of `text`."""
        if self.extents:
            return self.extents[start][0], self.extents[end - 1][1]
        return self.offsets[self.positions[start]][0], self.offsets[self.positions[end - 1]][1]

    def preferring(self, wanted: Callable[[Match], bool]) -> "WordLattice":
        """Without the readings that are not `wanted`, but for those that the others need."""
        covered = {
            c for match in filter(wanted, self.matches) for c in range(match.start, match.end)
        }

        def is_needed(match: Match) -> bool:
            return not covered.issuperset(range(match.start, match.end))

        matches = (match for match in self.matches if wanted(match) or is_needed(match))
        return self._replace(matches=tuple(matches))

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
        words: Sequence[str] = self.words[slice(*self.span(start, end))]
        if self.is_cut:
            words = as_seen(self.text[self.extents[start][0] : self.extents[end - 1][1]]).split()
        shown = words if len(words) <= 8 else (*words[:4], "...", *words[-3:])
        return f'"{" ".join(shown)}"'

    def unknown(self) -> list[int]:
        """The numbers of the words that no reading covers."""
        return self._outside(self.matches)

    def unlisted(self, guesses: Container[int]) -> list[int]:
        """The same, without approximate readings and those of the constructions `guesses`."""
        exact = (match for match in self.matches if not match.reading.approximate)
        listed = (match for match in exact if match.reading.construction not in guesses)
        return self._outside(listed, self.optional)

    def _outside(self, matches: Iterable[Match], excepted: Iterable[int] = ()) -> list[int]:
        covered = {column for match in matches for column in range(match.start, match.end)}
        covered.update(excepted)
        return sorted({word for column, word in enumerate(self.positions) if column not in covered})
