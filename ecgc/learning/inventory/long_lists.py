"""The words of a very long list that a corpus never uses stay a list while a model learns.

A few words of each kind stand in for them. Whatever categories those join, the others join too.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import NamedTuple

from attrs import evolve

from ecgc.compiler import Grammar
from ecgc.corpus import InputToken
from ecgc.learning.inventory.concepts import BASE
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.names import Names
from ecgc.project.wordlists import form_suffix, lemma_suffix
from ecgc.project.wordtable import IndexedPage, ListedWord, WordTable
from ecgc.syntax import ast, unparse
from ecgc.syntax.word_sequence import NodePage, Page, Words
from ecgc.text import lookup_key, tokenize, words_of

MOST_WORDS = 5_000
"""With no more listed words than this, a learner gets them all."""
STAND_INS = 3
OPEN_CLASS = 10
"""Of so many like words of the library, a learner gets one, to write new words as it is."""


class UnheardWords(NamedTuple):
    """Words of one kind that a learner does not get."""

    words: list[ListedWord]
    stand_ins: list[str]
    """The names of the words of that kind that it gets, although the corpus lacks them too."""


def unheard_words(grammar: Grammar, heard: Set[ListedWord]) -> list[UnheardWords]:
    """If the lists are very long. The standard library's have the classes that they need."""
    table = grammar.listed.table if grammar.listed else WordTable()
    groups = table.groups()
    if sum(map(len, groups)) <= MOST_WORDS:
        return []
    found = []
    for group in groups:
        page = table.pages[group[0].page]
        renamed = {name for _, name in page.renaming.names}
        if not renamed.isdisjoint(table.shape(group[0]).mentions()):
            continue
        unheard = [word for word in group if word not in heard and word not in table.displaced]
        cut = (len(unheard) >= OPEN_CLASS) if page.is_standard else STAND_INS
        if unheard[cut:]:
            found.append(UnheardWords(unheard[cut:], list(map(table.name, unheard[:cut]))))
    return found


def heard_words(
    grammar: Grammar, table: WordTable, tokens: Iterable[InputToken]
) -> set[ListedWord]:
    """The words that a corpus may spell, and those whose schemas it or a learner may name."""
    keys, concepts = set[str](), {BASE}
    for token in tokens:
        utterance = token.utterance or ""
        known = (each.word for each in tokenize(utterance, grammar.lexicon.has))
        keys.update(map(lookup_key, (*known, *words_of(utterance))))
        concepts.update(item.concept for each in token.contexts for item in each.items.values())
    for page in table.pages:
        phrases = (lookup_key(p) for starting in page.index.phrases.values() for p in starting)
        keys.update([phrase for phrase in phrases if keys.issuperset(phrase.split(" "))])
    spelled = {word for key in keys for word in table.spelled(key)}
    return spelled.union(table.defining(concepts).values())


class LongLists:
    """The unheard words of a prior, which can be written back as lists."""

    def __init__(self, table: WordTable, groups: Sequence[UnheardWords]) -> None:
        self._table, self._groups = table, groups
        self._dictionary = {page.words.span: page for page in table.pages if page.is_dictionary}

    def __bool__(self) -> bool:
        return bool(self._groups or self._dictionary)

    @cached_property
    def names(self) -> frozenset[str]:
        """Those of the words' constructions, which nothing learned can have."""
        found = set[str]()
        for group in self._groups:
            page = self._table.pages[group.words[0].page]
            forms = page.paradigm.forms if page.paradigm else ()
            suffixes = [lemma_suffix(page.words), *(form_suffix(form, 1) for form in forms)]
            names = map(self._table.name, group.words)
            found.update(name + suffix for name in names for suffix in suffixes)
        return frozenset(found)

    @cached_property
    def sizes(self) -> dict[str, int]:
        """For the first stand-in of each kind, by its lemma's name, how many it stands for."""
        return {each.stand_ins[0]: len(each.words) for each in self._groups if each.stand_ins}

    def written(self, original: Inventory, learned: Inventory) -> str:
        """Their lists and paradigms, with the parents that their stand-ins have gained."""
        return unparse(ast.Module(tuple(self._items(original, learned))))

    def _items(self, original: Inventory, learned: Inventory) -> Iterator[ast.Item]:
        def gained(group: UnheardWords, suffix: str) -> tuple[ast.TypeName, ...]:
            names = [name + suffix for name in group.stand_ins]
            # The library's words gain nothing by their one stand-in, and some words lack the form.
            if len(names) < STAND_INS or names[0] not in original.entries:
                return ()
            shared = set.intersection(*(set(learned.entries[name].parents) for name in names))
            return tuple(map(ast.TypeName, sorted(shared - {*original.entries[names[0]].parents})))

        pages = [self._table.pages[group.words[0].page] for group in self._groups]
        pages += self._dictionary.values()
        # A list that takes its words from the dictionary says so in the comments above it.
        groups = [*self._groups, *[UnheardWords([], [])] * len(self._dictionary)]
        names = Names([*learned.entries, *(page.words.name for page in pages)])
        paradigms: dict[tuple[object, ...], str] = {}
        for group, page in zip(groups, pages, strict=True):
            name, forms = page.words.name, page.paradigm.forms if page.paradigm else ()
            joined = [gained(group, form_suffix(form, 1)) for form in forms]
            key = (page.paradigm, *joined)
            if page.paradigm and forms and key not in paradigms:
                is_free = not any(joined) and name not in paradigms.values()
                paradigms[key] = name if is_free else names.new(name)
                yield from _paradigm(paradigms[key], page, joined, names)
            rename, meaning = page.renaming.type, page.words.meaning
            parents = (rename(parent, "construction") for parent in page.words.parents)
            yield evolve(
                page.words,
                name=paradigms.get(key, name),
                parents=(*parents, *gained(group, lemma_suffix(page.words))),
                meaning=meaning and rename(meaning),
                words=self._lines(group.words),
            )

    def _lines(self, words: Sequence[ListedWord]) -> Words:
        """A page that keeps all its words stays text, which is much quicker to write."""
        rows: dict[int, list[int]] = {}
        for word in words:
            rows.setdefault(word.page, []).append(word.row)
        pages: list[Page] = []
        for number, kept in rows.items():
            lines = self._table.pages[number].lines
            whole = len(kept) == len(lines)
            pages.append(lines if whole else NodePage(tuple(lines[row] for row in kept)))
        return Words(pages)


def _paradigm(
    name: str,
    page: IndexedPage,
    joined: Sequence[tuple[ast.TypeName, ...]],
    names: Names,
) -> Iterator[ast.Item]:
    """A form names one construction, so if it has `joined` categories, it gets one under all."""
    assert page.paradigm
    inflections = []
    for form, categories in zip(
        map(page.renaming.inflection, page.paradigm.forms), joined, strict=True
    ):
        if categories:
            both = names.new(f"{name}-{form.type.name}")
            yield ast.Construction(both, (form.type, *categories), general=True)
            form = evolve(form, type=ast.TypeName(both))
        inflections.append(form)
    yield ast.Paradigm(name, tuple(inflections), page.paradigm.features)
