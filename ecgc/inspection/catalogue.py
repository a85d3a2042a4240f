"""All that a grammar has, as a browser lists and searches it. Long word lists stay lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from ecgc.compiler import Grammar
from ecgc.diagnostics import Span
from ecgc.inspection.hierarchy import Hierarchy
from ecgc.inspection.inspector import Inspector
from ecgc.inspection.model import Name
from ecgc.inspection.sources import comment_on
from ecgc.project import Project
from ecgc.project.weights import Feature, entries_of
from ecgc.project.wordtable import IndexedPage, stems_of
from ecgc.syntax import ast

FEW_WORDS = 300
"""If the lists have no more words than this, each is shown as its definitions."""


class WordRow(NamedTuple):
    """A listed word's name, and its forms' spellings as they are looked up."""

    name: str
    spellings: list[str]


@frozen(eq=False)
class WordList:
    """The words that stand under equal headings in one file."""

    number: int
    span: Span
    comment: str
    paradigm: str
    parents: tuple[Name, ...]
    meaning: Name | None
    pages: tuple[IndexedPage, ...]

    @property
    def title(self) -> str:
        """What its words are a kind of, and what they mean."""
        kinds = ", ".join(parent.text for parent in self.parents) or self.paradigm or "words"
        return f"{kinds}: {self.meaning.text}" if self.meaning else kinds

    @property
    def size(self) -> int:
        """The number of its words."""
        return sum(len(page.index.rows) for page in self.pages)

    def rows(self) -> Iterator[WordRow]:
        """Its words, from the index alone: none is compiled or inflected for this."""
        for page in self.pages:
            spellings = defaultdict(list)
            for spelling, rows in page.index.spelled.items():
                for row in rows:
                    spellings[row].append(spelling)
            yield from (WordRow(name, spellings[row]) for name, row in page.index.rows.items())


class Catalogue:
    """A grammar's written definitions and its word lists, with an `inspector` for the details.

    Its cost does not grow with the lists, since a listed word is compiled only when it is named.
    """

    def __init__(self, grammar: Grammar, project: Project) -> None:
        self._project = project
        few = sum(len(page.index.rows) for page in project.words.pages) <= FEW_WORDS
        self.inspector = Inspector(grammar, project, with_listed_words=few)
        self.lists = [] if few else _lists(project.words.pages)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """All the types, but for those of the words in `lists`."""
        whole = self.inspector.hierarchy
        return whole.only({name for name in whole.parents if not self.list_of(name)})

    def list_of(self, name: Name) -> WordList | None:
        """The list that has the word which defines a name."""
        if not self.lists or name.kind == "ontology type" or name in self._written:
            return None
        stems = reversed(stems_of(name.text))
        return next((self._by_word[stem] for stem in stems if stem in self._by_word), None)

    def defined_by(self, word: str) -> list[Name]:
        """The schema and the construction of a listed word. Its forms are the latter's subcases."""
        table = self._project.words
        keys = [key for each in table.named([word]) for key in table.keys(each)]
        names = [
            Name(text, "schema" if kind == "schema" else "construction") for kind, text in keys
        ]
        self.inspector.include(name.text for name in names)
        parents = self.inspector.hierarchy.parents
        return [name for name in names if name in parents and set(parents[name]).isdisjoint(names)]

    def weights_of(self, name: Name) -> list[tuple[Feature, float]]:
        """The weighted features that begin with a name, wherever they stand; the heaviest first."""
        return sorted(self._weights[name].items(), key=lambda each: -abs(each[1]))

    @cached_property
    def _weights(self) -> dict[Name, dict[Feature, float]]:
        weights = self.inspector.grammar.weights
        by_owner: dict[Name, dict[Feature, float]] = defaultdict(lambda: defaultdict(float))
        for feature, weight in (*entries_of(weights.imported), *entries_of(weights.own)):
            by_owner[Name(feature.owner, feature.owner_kind)][feature] += weight
        return by_owner

    @cached_property
    def _written(self) -> set[Name]:
        return {
            Name(each.name, "schema" if isinstance(each, ast.Schema) else "construction")
            for each in self._project.definitions
        }

    @cached_property
    def _by_word(self) -> dict[str, WordList]:
        return {
            name: each for each in self.lists for page in each.pages for name in page.index.rows
        }


def _lists(pages: Iterable[IndexedPage]) -> list[WordList]:
    alike: dict[tuple[str, bool], list[IndexedPage]] = defaultdict(list)
    for page in pages:
        alike[page.heading, page.is_dictionary].append(page)
    lists = []
    for number, group in enumerate(alike.values(), 1):
        words, renamed = group[0].words, group[0].renaming.name
        parents = tuple(
            Name(renamed("construction", p.name), "construction") for p in words.parents
        )
        meaning = Name(renamed("schema", words.meaning.name), "schema") if words.meaning else None
        comment = comment_on(words)
        lists.append(
            WordList(number, words.span, comment, words.name, parents, meaning, tuple(group))
        )
    return lists
