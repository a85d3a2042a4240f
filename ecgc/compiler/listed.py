"""The words of lists, which are compiled as they are looked up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from ecgc.compiler.census import Tally
from ecgc.compiler.definitions import Compiler
from ecgc.compiler.look_alikes import LookAlikes
from ecgc.compiler.model import Kind
from ecgc.diagnostics import near_spellings
from ecgc.features import bits, postorder
from ecgc.project.wordlists import spelling_in
from ecgc.project.wordtable import ListedWord, WordTable
from ecgc.text import lookup_key

T = TypeVar("T")

REMEMBERED_KEYS = 20_000
CLOSEST = 20
LOOKUPS_WITHOUT_INDEX = 200
"""So many cost about as much as an index of the pages, which a short run so never makes."""


class ListedWords:
    """The words of lists that wait to be compiled until they are looked up.

    Samples of them have been compiled, so no other word brings an error or changes a meet.
    """

    def __init__(self, compiler: Compiler, table: WordTable) -> None:
        self.compiler, self.table = compiler, table
        self.first_type = len(compiler.lattice.names)
        """The types of the words that wait get their numbers from here on."""
        self.look_alikes = LookAlikes(compiler.lattice)
        self._declared: dict[ListedWord, range] = {}
        self._words: dict[str, list[ListedWord]] = {}
        self._spellings: dict[str, list[str]] = {}
        self._all_loaded = False
        self._lookups = 0

    def load(self, word: ListedWord) -> range:
        """A word's types: its schema, its own construction and its forms, as far as it has them."""
        types = self._declare(word)
        self._compile(types)
        return types

    def _declare(self, word: ListedWord) -> range:
        if word not in self._declared:
            definitions = self.table.definitions(word)
            self._declared[word] = self.compiler.hierarchy.declare(definitions, final=True)
        return self._declared[word]

    def _compile(self, types: Iterable[int]) -> None:
        new = [type for type in types if type not in self.compiler.scopes]
        if new:
            self.compiler.compile(new)

    def load_all(self) -> None:
        """Compile every word, which takes time and memory for each."""
        if not self._all_loaded:
            for word in self.table:
                self.load(word)
            self._all_loaded = True

    def word_defining(self, kind: Kind, name: str) -> ListedWord | None:
        """The word that defines a name, if any does."""
        return self.table.defining({name}).get((kind, name))

    def find(self, kind: Kind, name: str) -> int | None:
        """The type of this name, if a word defines one."""
        hierarchy = self.compiler.hierarchy
        if hierarchy.find(kind, name) in self.compiler.scopes:
            return hierarchy.types[kind, name]
        word = self.word_defining(kind, name)
        if word is None:
            return None
        self.load(word)
        return hierarchy.find(kind, name)

    def _spelled(self, key: str) -> list[ListedWord]:
        if key not in self._words:
            if len(self._words) >= REMEMBERED_KEYS:
                self._words.clear()
                self._spellings.clear()
            self._words[key] = self._look_up(key)
        return self._words[key]

    def _look_up(self, key: str) -> list[ListedWord]:
        self._lookups += 1
        if self._lookups < LOOKUPS_WITHOUT_INDEX:
            return self.table.spelled(key)
        return self.table.spelled(key, self._pages.get(key, ()))

    @cached_property
    def _pages(self) -> dict[str, tuple[int, ...]]:
        """For the key of each spelling, the pages that have it."""
        pages: dict[str, tuple[int, ...]] = {}
        for number, page in enumerate(self.table.pages):
            keys = page.index.spelled.keys()
            again = {key: (*pages[key], number) for key in keys & pages.keys()}
            pages |= dict.fromkeys(keys, (number,))
            pages |= again
        return pages

    def spellings(self, key: str) -> list[str]:
        """The spellings of listed words whose `lookup_key` is `key`."""
        if key not in self._spellings:
            forms = (form for word in self._spelled(key) for form in self.table.spellings(word))
            self._spellings[key] = [form for form in forms if lookup_key(form) == key]
        return self._spellings[key]

    def spellings_like(self, word: str) -> list[str]:
        """The spellings that a word is likeliest to be a slip for, whatever their case."""
        close = [lookup_key(word), *near_spellings(lookup_key(word), self.keys, CLOSEST)]
        return [spelling for key in close for spelling in self.spellings(key)]

    @cached_property
    def keys(self) -> list[str]:
        """The `lookup_key` of each spelling, and of each word in one of several words."""
        indexes = [page.index for page in self.table.pages]
        keys = set[str]().union(*(i.spelled for i in indexes), *(i.in_phrases for i in indexes))
        return list(keys)

    def all_spellings(self) -> Iterator[str]:
        """The spelling of every form of every word. This compiles none of them."""
        words = filter(self.table.is_spoken, self.table)
        return (spelling for word in words for spelling in self.table.spellings(word))

    def types_spelled(self, spelling: str) -> list[int]:
        """The usable constructions that have just this spelling. Other forms stay uncompiled."""
        definitions, found = self.compiler.hierarchy.definitions, []
        for word in self._spelled(lookup_key(spelling)):
            if spelling in self.table.spellings(word):
                written = {type: spelling_in(definitions[type]) for type in self._declare(word)}
                self._compile(type for type in written if written[type] in (None, spelling))
                found += [type for type in written if written[type] == spelling]
        return found

    def in_order(self, types: Sequence[int]) -> Sequence[int]:
        """Some types sorted by name, but each before its subcases, however they are numbered."""
        if len(types) < 2:
            return types
        lattice = self.compiler.lattice
        under = (subtype for type in types for subtype in bits(lattice.below[type]))
        order = postorder(sorted(under, key=lattice.names.__getitem__), lattice.parents.__getitem__)
        return [type for type in order if type in types]

    def phrases_from(self, key: str) -> list[str]:
        """The spellings of several words whose first word has a `lookup_key`."""
        phrases = self._phrases.get(key, ())
        return [phrase for phrase in phrases if self._spelled(lookup_key(phrase))]

    def in_phrase(self, key: str) -> bool:
        """Whether a spelling of several words has a word with a `lookup_key`."""
        return key in self._in_phrases

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        phrases: dict[str, list[str]] = {}
        for page in self.table.pages:
            for key, spellings in page.index.phrases.items():
                phrases.setdefault(key, []).extend(spellings)
        return phrases

    @cached_property
    def _in_phrases(self) -> set[str]:
        return set[str]().union(*(page.index.in_phrases for page in self.table.pages))

    def tallies(self) -> Iterator[tuple[tuple[int, ...], Tally]]:
        """The words' usable constructions in groups, for a `Census`."""
        find = self.compiler.hierarchy.find
        for parents, number, uses in self.table.forms():
            types = tuple(filter(None, (find("construction", name) for name in parents)))
            yield types, Tally(number, uses)


class WithListedWords(Mapping[int, T]):
    """All schemas or all constructions, by type. Going through them compiles every listed word."""

    def __init__(self, compiled: Mapping[int, T], listed: ListedWords) -> None:
        self._compiled, self._listed = compiled, listed
        self._order: list[int] | None = None

    def __getitem__(self, type: int) -> T:
        return self._compiled[type]

    def __contains__(self, type: object) -> bool:
        return type in self._compiled

    def __iter__(self) -> Iterator[int]:
        if self._order is None:
            self._listed.load_all()
            self._order = list(filter(self.__contains__, by_name(self._listed.compiler)))
        return iter(self._order)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def by_name(compiler: Compiler) -> Iterable[int]:
    """The types that have names, in an order that does not depend on when each was compiled."""
    named = compiler.hierarchy.types
    return postorder(map(named.__getitem__, sorted(named)), compiler.lattice.parents.__getitem__)
