"""A grammar's listed words as data. Any of them can be written out as definitions."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import evolve, frozen

from ecgc.diagnostics import Span
from ecgc.project.mentions import Defined, Key, Renaming
from ecgc.project.paradigms import Inflector
from ecgc.project.wordindex import SCHEMA, PageIndex, WordShape, spellings_of
from ecgc.project.wordlists import count_notes, definitions_of, lemma_suffix, readable_counts
from ecgc.syntax import ast
from ecgc.syntax.word_sequence import Page
from ecgc.text import lookup_key

HIDDEN = "-std"
"""Ends the name of what the standard library defines, once a user's definition has its name."""
UNCHANGED = Renaming({})


class ListedWord(NamedTuple):
    """Where a word stands in a `WordTable`."""

    page: int
    row: int


@frozen
class IndexedPage:
    """Some lines of a list, with all that is needed to read them."""

    words: ast.WordList
    paradigm: Inflector | None
    lines: Page
    index: PageIndex
    heading: str
    """Equal for the lists of one file that say the same above their words."""
    renaming: Renaming = UNCHANGED
    is_dictionary: bool = False
    """Whether its words come from the dictionary, and stand in no file."""
    is_standard: bool = False
    """Whether it is part of the standard library."""

    def mentions(self) -> list[str]:
        """The names in the heading of its list and in its paradigm."""
        forms = self.paradigm.forms if self.paradigm else ()
        types = (*self.words.parents, self.words.meaning, *(form.type for form in forms))
        return [type.name for type in types if type]


class Forms(NamedTuple):
    """Usable constructions that have the same parents, if their words' own are passed over."""

    parents: tuple[str, ...]
    number: int
    uses: float
    """The sum of their counts."""


@frozen
class WordTable:
    """The words of all lists, with indexes by name and by spelling.

    A look-up costs a step for each page, and nothing is done for a word until it is asked for.
    The dictionary's words are found by name or spelling. Going through the table, or counting its
    words, passes over them.
    """

    pages: tuple[IndexedPage, ...] = ()
    absent: frozenset[ListedWord] = frozenset()
    """The words that have been taken out."""
    replaced: frozenset[ListedWord] = frozenset()
    """Those whose constructions have given way to another word's. Their schemas stay."""
    displaced: frozenset[ListedWord] = frozenset()
    """Those whose schema's name something else has, so that `HIDDEN` is added to theirs."""
    adopting: frozenset[ListedWord] = frozenset()
    """Those of them that mean that other schema. Only the compiler can tell which ones can."""

    def without(self, words: Iterable[ListedWord]) -> "WordTable":
        """The table of all other words. Each keeps its place."""
        return evolve(self, absent=self.absent.union(words))

    @cached_property
    def dictionary_spans(self) -> frozenset[Span]:
        """The places of the lists that the dictionary fills, which all their words share."""
        return frozenset(page.words.span for page in self.pages if page.is_dictionary)

    def _written_pages(self) -> Iterator[tuple[int, IndexedPage]]:
        return ((number, page) for number, page in enumerate(self.pages) if not page.is_dictionary)

    def __iter__(self) -> Iterator[ListedWord]:
        for number, page in self._written_pages():
            words = (ListedWord(number, row) for row in page.index.rows.values())
            yield from (word for word in words if word not in self.absent)

    def __len__(self) -> int:
        rows = {number: page.index.rows for number, page in self._written_pages()}
        absent = (word for word in self.absent if word.page in rows)
        gone = sum(rows[word.page].get(self.name(word)) == word.row for word in absent)
        return sum(map(len, rows.values())) - gone

    def name(self, word: ListedWord) -> str:
        """A word's name, with which all the names that it defines begin."""
        return self.pages[word.page].index.names[word.row]

    def shape(self, word: ListedWord) -> WordShape:
        """What a word has in common with all others that compile as it does."""
        return self.pages[word.page].index.shapes[word.row]

    def line(self, word: ListedWord) -> ast.Word:
        """A word's node, with its places and comments. This parses its line."""
        return self.pages[word.page].lines[word.row]

    def keys(self, word: ListedWord) -> list[Key]:
        """The kinds and names of the definitions that a word is short for."""
        name, suffixes = self.name(word), self.shape(word).suffixes
        schema = name + HIDDEN if word in self.displaced else name
        keys = [("schema", schema)] if SCHEMA in suffixes else []
        if word not in self.replaced:
            keys += [("construction", name + suffix) for suffix in sorted(suffixes) if suffix]
        return keys

    def definitions(self, word: ListedWord) -> list[Defined]:
        """The schema and the constructions that a word is short for."""
        page, name = self.pages[word.page], self.name(word)
        renaming = page.renaming
        if word in self.displaced:
            renaming = Renaming({**renaming.names, ("schema", name): name + HIDDEN})
        made: list[Defined] = []
        for definition in definitions_of(self.line(word), page.words, page.paradigm):
            if isinstance(definition, ast.Schema):
                made.append(renaming(definition))
            elif word in self.adopting and word not in self.replaced:
                made.append(page.renaming(definition))
            elif word not in self.replaced:
                made.append(renaming(definition))
        return made

    def spellings(self, word: ListedWord) -> list[str]:
        """The spellings of all of a word's forms, with single spaces."""
        page = self.pages[word.page]
        forms = spellings_of(page.lines.entries[word.row], page.paradigm)
        return [" ".join(spelling.split()) for spellings in forms for spelling in spellings]

    def spelled(self, key: str, pages: Iterable[int] | None = None) -> list[ListedWord]:
        """The words that have a spelling with a `lookup_key`, on some pages or on all."""
        found = [
            ListedWord(number, row)
            for number in (range(len(self.pages)) if pages is None else pages)
            for row in self.pages[number].index.spelled.get(key, ())
        ]
        return [word for word in found if self.is_spoken(word)]

    def spelled_as_any(self, spellings: Iterable[str]) -> Iterator[ListedWord]:
        """The words that have one of some spellings, whatever its case."""
        keys = dict.fromkeys(lookup_key(" ".join(each.split())) for each in spellings).keys()
        for number, page in enumerate(self.pages):
            spelled = page.index.spelled
            words = (
                ListedWord(number, row) for key in spelled.keys() & keys for row in spelled[key]
            )
            yield from filter(self.is_spoken, words)

    def is_spoken(self, word: ListedWord) -> bool:
        """Whether a word is in the table with its constructions."""
        return word not in self.absent and word not in self.replaced

    def named(self, names: Collection[str]) -> Iterator[ListedWord]:
        """The words that have one of these names."""
        wanted = dict.fromkeys(names).keys()
        for number, page in enumerate(self.pages if wanted else ()):
            rows = page.index.rows
            for row in sorted(map(rows.__getitem__, rows.keys() & wanted)):
                if (number, row) not in self.absent:
                    yield ListedWord(number, row)

    def defining(self, names: Collection[str]) -> dict[Key, ListedWord]:
        """The schemas and constructions of these names that words define, each with its word."""
        if not self.pages:
            return {}
        words = self.named({stem for name in names for stem in stems_of(name)})
        return {key: word for word in words for key in self.keys(word) if key[1] in names}

    def all_names(self, kind: str) -> Iterator[str]:
        """The names of all the schemas that words define, or of all the constructions."""
        return (name for word in self for other, name in self.keys(word) if other == kind)

    def usable_names(self, word: ListedWord) -> list[str]:
        """The names of those constructions of a word that an analysis can hold."""
        page = self.pages[word.page]
        general = self.name(word) + lemma_suffix(page.words) if page.paradigm else None
        return [name for kind, name in self.keys(word) if kind != "schema" and name != general]

    def mentions(self, first_page: int = 0) -> set[str]:
        """The names that the lists and their paradigms refer to, as they are written."""
        found: set[str] = set()
        headings: set[str] = set()
        for page in self.pages[first_page:]:
            if page.heading not in headings:
                headings.add(page.heading)
                found.update(page.mentions())
            found.update(*(shape.mentions() for shape in page.index.groups))
        return found

    def refers_to(self, word: ListedWord) -> set[str]:
        """The names that a word's definitions may refer to, as written and as renamed."""
        page = self.pages[word.page]
        written = {*page.mentions(), *self.shape(word).mentions()}
        return written.union(new for (_, old), new in page.renaming.names.items() if old in written)

    def groups(self) -> list[list[ListedWord]]:
        """The words that have constructions, together if they have one heading and one shape."""
        groups: dict[tuple[str, WordShape], list[ListedWord]] = {}
        for number, page, shape, rows in self._rows_by_shape():
            group = groups.setdefault((page.heading, shape), [])
            group += (ListedWord(number, row) for row in rows)
        return [group for group in groups.values() if group]

    def count(self, word: ListedWord) -> float:
        """The count of each of a word's forms."""
        page = self.pages[word.page]
        own = page.index.counts.get(word.row)
        return _count_of(page.words) if own is None else own

    def forms(self) -> list[Forms]:
        """How many usable constructions the words have, and with what counts."""
        numbers: Counter[tuple[str, ...]] = Counter()
        counts: dict[tuple[str, ...], float] = {}
        for _, page, shape, rows in self._rows_by_shape():
            own, usual = page.index.counts, _count_of(page.words)
            count = sum(own.get(row, usual) for row in rows) if own else usual * len(rows)
            kinds = [(form.type,) for form in page.paradigm.forms] if page.paradigm else [()]
            for kind, spellings in zip(kinds, shape.spellings, strict=True):
                types = (*page.words.parents, *kind)
                parents = tuple(page.renaming.name("construction", type.name) for type in types)
                numbers[parents] += spellings * len(rows)
                counts[parents] = counts.get(parents, 0.0) + spellings * count
        return [Forms(parents, number, counts[parents]) for parents, number in numbers.items()]

    def _rows_by_shape(self) -> Iterator[tuple[int, IndexedPage, WordShape, Sequence[int]]]:
        """For each page and shape, the words that have constructions."""
        silent: dict[int, set[int]] = {}
        for word in self.absent | self.replaced:
            silent.setdefault(word.page, set()).add(word.row)
        for number, page in self._written_pages():
            gone = silent.get(number)
            for shape, rows in page.index.groups.items():
                yield number, page, shape, [r for r in rows if r not in gone] if gone else rows


def stems_of(name: str) -> list[str]:
    """The names of the words that might define a name: `Burn`, among others, for `Burn-past-2`."""
    parts = name.split("-")
    return ["-".join(parts[:length]) for length in range(1, len(parts) + 1)]


def _count_of(words: ast.WordList) -> float:
    counts = readable_counts(count_notes(words.above + words.beside))
    return counts[-1] if counts else 0.0
