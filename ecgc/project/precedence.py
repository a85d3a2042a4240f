"""A user's definitions take precedence over those that are imported from the standard library.

The library's namesake stays for the library's own use, with `HIDDEN` added to its name. A listed
word that nothing in the library refers to is simply replaced.
"""

from collections.abc import Hashable, Iterable, Mapping, Set
from functools import cached_property, lru_cache

from attrs import evolve, field, frozen

from ecgc.diagnostics import Span
from ecgc.project.listing import namesakes
from ecgc.project.mentions import Defined, Key, Renaming, key_of, mentions
from ecgc.project.paradigms import Inflector
from ecgc.project.weights import WeightTable, entries_of, table_of
from ecgc.project.wordindex import SCHEMA
from ecgc.project.wordtable import HIDDEN, UNCHANGED, IndexedPage, ListedWord, WordTable
from ecgc.syntax import ast


@frozen(slots=False, eq=False)
class Library:
    """What a project imports. It refers to nothing else, so it can be compiled on its own."""

    name: str
    """What is imported."""
    key: Hashable
    """Equal for libraries that compile alike."""
    files: frozenset[str]
    definitions: tuple[Defined, ...]
    """Those that are written, and then those of the `pinned` words."""
    xschemas: tuple[ast.XSchema, ...]
    paradigms: Mapping[str, Inflector]
    words: WordTable
    pinned: frozenset[ListedWord] = frozenset()
    """The words that are among the definitions, and so absent from the table."""
    renaming: Renaming = UNCHANGED
    """From the names in its files to those that it has in this project."""
    weights: WeightTable = field(factory=dict, kw_only=True)

    def pinning(self, words: Iterable[ListedWord]) -> "Library":
        """The library with some more words written out, so that they cannot be replaced."""
        more = sorted(set(words))
        if not more:
            return self
        written = (definition for word in more for definition in self.words.definitions(word))
        return evolve(
            self,
            key=(self.key, *more),
            definitions=(*self.definitions, *written),
            words=self.words.without(more),
            pinned=self.pinned.union(more),
        )

    @lru_cache(maxsize=2)  # noqa: B019 (an editor asks for the same at each keystroke)
    def hiding(self, keys: frozenset[Key]) -> "Library":
        """The library with `HIDDEN` added to the names of some definitions, and to their uses."""
        constructions = {name for kind, name in self.keys if kind == "construction"}
        renaming = Renaming({(kind, name): name + HIDDEN for kind, name in keys}, constructions)
        names = {name for _, name in keys}
        definitions = (
            definition if names.isdisjoint(used) else renaming(definition)
            for definition, used in zip(self.definitions, self.names_in_each, strict=True)
        )
        pages = tuple(evolve(page, renaming=renaming) for page in self.words.pages)
        return evolve(
            self,
            key=(self.key, *sorted(keys)),
            definitions=tuple(definitions),
            xschemas=tuple(map(renaming, self.xschemas)),
            words=evolve(self.words, pages=pages),
            renaming=renaming,
            weights=table_of(
                (feature.renamed(renaming.name), weight)
                for feature, weight in entries_of(self.weights)
            ),
        )

    @cached_property
    def keys(self) -> frozenset[Key]:
        """What it defines, apart from the words of its table."""
        return frozenset(map(key_of, (*self.definitions, *self.xschemas)))

    @cached_property
    def names_in_each(self) -> list[set[str]]:
        """For each definition, its own name and those that it mentions."""
        return [{definition.name, *mentions([definition])} for definition in self.definitions]


def self_contained(library: Library) -> Library:
    """A library in which every word that is referred to is pinned."""
    used = mentions((*library.definitions, *library.xschemas)) | library.words.mentions()
    return library.pinning(library.words.defining(used).values())


def combined(library: Library, written: Set[Key], own: WordTable) -> tuple[Library, WordTable]:
    """The library as a project sees it, and one table of its words and then the project's.

    `written` is what the project defines outside its word lists.
    """
    headings = {page.words.meaning.name for page in own.pages if page.words.meaning}
    # A word that stands in the list that it heads cannot be that list's meaning.
    listed_twice = {
        key
        for key, word in own.defining(headings).items()
        if key not in written and key[1] in own.pages[word.page].mentions()
    }
    if listed_twice:
        above = library.words.defining({name for _, name in listed_twice})
        library = library.pinning(above[key] for key in listed_twice & above.keys())
    listed = own.defining({name for _, name in library.keys}).keys()
    hidden = library.keys & (written | listed)
    if hidden:
        library = library.hiding(hidden)
    pages = _under_library_schemas(own.pages, hidden - written)
    pages = _with_library_forms(pages, library)
    first = len(library.words.pages)
    table = WordTable(
        (*library.words.pages, *pages),
        absent=library.words.absent | _moved(own.absent, first),
        displaced=_moved(own.displaced, first),
    )
    return library, _with_words_giving_way(table, first, written)


def _moved(words: Iterable[ListedWord], pages: int) -> frozenset[ListedWord]:
    return frozenset(ListedWord(word.page + pages, word.row) for word in words)


def _under_library_schemas(
    pages: Iterable[IndexedPage], hidden_by_words: Set[Key]
) -> list[IndexedPage]:
    """A list of actions stays under the library's `Action`, even if some list has "action"."""
    lists: dict[Span, ast.WordList] = {}
    moved = []
    for page in pages:
        meaning = page.words.meaning
        if meaning and ("schema", meaning.name) in hidden_by_words:
            if page.words.span not in lists:
                hidden = evolve(meaning, name=meaning.name + HIDDEN)
                lists[page.words.span] = evolve(page.words, meaning=hidden)
            page = evolve(page, words=lists[page.words.span])
        moved.append(page)
    return moved


def _with_library_forms(pages: Iterable[IndexedPage], library: Library) -> list[IndexedPage]:
    """The library's paradigms go on making its own forms, also for the user's words."""
    renamed: dict[Inflector | None, Inflector] = {}
    for paradigm in library.paradigms.values():
        forms = tuple(map(library.renaming.inflection, paradigm.forms))
        if forms != paradigm.forms:
            renamed[paradigm] = Inflector(ast.Paradigm(paradigm.name, forms, paradigm.features))
    return [evolve(page, paradigm=renamed.get(page.paradigm, page.paradigm)) for page in pages]


def _with_words_giving_way(table: WordTable, first_own: int, written: Set[Key]) -> WordTable:
    replaced: set[ListedWord] = set()
    displaced = set(table.displaced)
    imported = evolve(table, pages=table.pages[:first_own])
    names = set[str]().union(*(page.index.rows for page in imported.pages))
    shared = set[str]().union(*(names.intersection(p.index.rows) for p in table.pages[first_own:]))
    for earlier, later, suffixes in namesakes(table, shared):
        if earlier.page < first_own <= later.page:
            if SCHEMA in suffixes:
                displaced.add(earlier)
            if suffixes != {SCHEMA}:
                replaced.add(earlier)
    for (kind, name), word in imported.defining({name for _, name in written}).items():
        if (kind, name) not in written:
            continue
        if kind == "schema":
            displaced.add(word)
        else:
            replaced.add(word)
    return evolve(table, replaced=frozenset(replaced), displaced=frozenset(displaced))
