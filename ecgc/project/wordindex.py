"""An index of one page of a word list, by name and by spelling.

It holds only strings and numbers of rows, and no places, so it stays good while the page moves.
"""

import pickle
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from ecgc.project.allomorphs import Setting
from ecgc.project.paradigms import Inflector
from ecgc.project.wordlists import (
    count_notes,
    form_suffix,
    lemma_suffix,
    name_of,
    readable_counts,
)
from ecgc.syntax import ast
from ecgc.syntax.word_sequence import Feature, WordEntry
from ecgc.text import lookup_key

SCHEMA = ""
"""The suffix of a word's schema, which has just the word's name."""


class WordShape(NamedTuple):
    """Words of one list and one shape differ only in their names, spellings and counts.

    So what the compiler and the checks find of one of them holds for all.
    """

    meaning: str | None
    """The schema on the word's own line."""
    spellings: tuple[int, ...]
    """How many each form has. A word without a paradigm is its one form."""
    suffixes: frozenset[str]
    """The names that the word defines, each without the word's own name in front."""
    features: tuple[Feature, ...] = ()
    settings: tuple[tuple[Setting, ...], ...] = ()
    """The features that its paradigm gives each of its spellings."""

    def mentions(self) -> set[str]:
        """What a word's own line has that may name a schema."""
        bare = {value for _, value in self.features if not value.startswith(('"', "@"))}
        return bare | {self.meaning} if self.meaning else bare


class PageIndex:
    """The words of one page by name, spelling and shape.

    A word is known by its row on the page. One that has no name of its own is left out.
    """

    def __init__(
        self, entries: Sequence[WordEntry], words: ast.WordList, paradigm: Inflector | None
    ) -> None:
        self._pickled: bytes | None = None
        self.names: list[str] = []
        self.shapes: list[WordShape] = []
        self.rows: dict[str, int] = {}
        """By the word's name."""
        self.groups: dict[WordShape, list[int]] = {}
        self.spelled: dict[str, tuple[int, ...]] = {}
        """By the `lookup_key` of each spelling."""
        self.phrases: dict[str, list[str]] = {}
        """The spellings of several words, by the `lookup_key` of the first."""
        self.in_phrases: set[str] = set()
        self.counts: dict[int, float] = {}
        """Of the words that have a count of their own."""
        self.suspects: list[int] = []
        """The words whose lines may have a mistake."""

        @cache
        def shape_of(
            meaning: str | None,
            declares: bool,
            spellings: tuple[int, ...],
            features: tuple[Feature, ...],
            settings: tuple[tuple[Setting, ...], ...],
        ) -> WordShape:
            suffixes = {lemma_suffix(words), *([SCHEMA] if declares else [])}
            for form, count in zip(paradigm.forms if paradigm else (), spellings, strict=False):
                suffixes.update(form_suffix(form, number) for number in range(1, count + 1))
            return WordShape(meaning, spellings, frozenset(suffixes), features, settings)

        known_forms = set(paradigm.labels if paradigm else ())
        for row, entry in enumerate(entries):
            name = name_of(entry.lemma, entry.declared, entry.sense)
            forms, settings = _spellings_and_settings(entry, paradigm)
            declares = entry.declared is not None or bool(words.meaning and not entry.meaning)
            sizes = tuple(map(len, forms))
            shape = shape_of(entry.meaning, declares, sizes, entry.features, settings)
            self.names.append(name)
            self.shapes.append(shape)
            if not name or self.rows.setdefault(name, row) != row:
                self.suspects.append(row)
                continue
            self.groups.setdefault(shape, []).append(row)
            self._add_spellings(row, forms)
            if entry.notes:
                self._add_count(row, entry.notes)
            if entry.irregular and not known_forms.issuperset(dict(entry.irregular)):
                self.suspects.append(row)
        self.suffixes = frozenset[str]().union(*(shape.suffixes for shape in self.groups))
        self.letters = frozenset("".join(self.names))
        """Those that the names are written with."""

    def __getstate__(self) -> bytes:
        """An index never changes, and goes into the cache again after each edit of another file."""
        if self._pickled is None:
            self._pickled = pickle.dumps(vars(self), pickle.HIGHEST_PROTOCOL)
        return self._pickled

    def __setstate__(self, pickled: bytes) -> None:
        vars(self).update(pickle.loads(pickled))
        self._pickled = pickled

    def _add_spellings(self, row: int, forms: Iterable[Iterable[str]]) -> None:
        spelled, alone = self.spelled, (row,)
        for spellings in forms:
            for spelling in spellings:
                if not spelling.isalpha():
                    spelling = " ".join(spelling.split())
                    self._add_if_phrase(row, spelling)
                key = lookup_key(spelling)
                rows = spelled.setdefault(key, alone)
                if rows[-1] != row:
                    spelled[key] = (*rows, row)

    def _add_if_phrase(self, row: int, spelling: str) -> None:
        if not spelling:
            self.suspects.append(row)
        elif " " in spelling:
            keys = lookup_key(spelling).split(" ")
            self.phrases.setdefault(keys[0], []).append(spelling)
            self.in_phrases.update(keys)

    def _add_count(self, row: int, comments: Iterable[str]) -> None:
        notes = count_notes(map(ast.Comment, comments))
        counts = readable_counts(notes)
        if counts:
            self.counts[row] = counts[-1]
        if len(counts) < len(notes):
            self.suspects.append(row)


def spellings_of(entry: WordEntry, paradigm: Inflector | None) -> list[list[str]]:
    """The spellings of each of a word's forms, in the order of its paradigm."""
    return paradigm.inflect(entry.lemma, entry.irregular) if paradigm else [[entry.lemma]]


def _spellings_and_settings(
    entry: WordEntry, paradigm: Inflector | None
) -> tuple[list[list[str]], tuple[tuple[Setting, ...], ...]]:
    if not (paradigm and paradigm.features):
        return spellings_of(entry, paradigm), ()
    word = entry.lemma, entry.irregular, [chain for chain, _ in entry.features]
    forms = [
        [each for stem in stems for each in paradigm.allomorphs(stem, *word)]
        for stems in paradigm.stems(entry.lemma, entry.irregular)
    ]
    spellings = [[each.spelling for each in form] for form in forms]
    return spellings, tuple(each.settings for form in forms for each in form)
