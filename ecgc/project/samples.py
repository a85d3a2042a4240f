"""The few listed words that are compiled at the start, and stand for all the others."""

from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import combinations_with_replacement

from ecgc.project.wordindex import WordShape
from ecgc.project.wordtable import IndexedPage, ListedWord, WordTable


def samples(table: WordTable, first_page: int = 0) -> list[ListedWord]:
    """A few words, such that the others bring no mistake and no meet of types that these lack.

    That is one of each heading and shape, and two for each combination of parents, since the meet
    of two types is their common subtype only while there is no second one. The standard library's
    hundreds of lists are known to be sound, so they have fewer, and their `stand_ins`.
    """
    pages = list(enumerate(table.pages))[first_page:]
    suspects = (ListedWord(number, row) for number, page in pages for row in page.index.suspects)
    own = _of_each_shape(table, [pair for pair in pages if not pair[1].is_standard])
    standard = _of_each_pair(table, [pair for pair in pages if pair[1].is_standard])
    found = dict.fromkeys([*suspects, *own, *standard])
    return [word for word in found if word not in table.absent]


def _of_each_shape(table: WordTable, pages: list[tuple[int, IndexedPage]]) -> Iterator[ListedWord]:
    checked: set[tuple[str, WordShape]] = set()
    witnesses: Counter[object] = Counter()
    for number, page in pages:
        for shape, rows in page.index.groups.items():
            group = (page.heading, shape)
            parents = (page.words.name, page.words.parents, shape.spellings)
            for word in filter(table.is_spoken, (ListedWord(number, row) for row in rows)):
                if group in checked and witnesses[parents] >= 2:
                    break
                yield word
                checked.add(group)
                witnesses[parents] += 1


def _of_each_pair(table: WordTable, pages: list[tuple[int, IndexedPage]]) -> Iterator[ListedWord]:
    """For the checks, which ask what can fill a slot: a word for any two traits that one has."""
    candidates = []
    for number, page in pages:
        for shape, rows in page.index.groups.items():
            word = next(filter(table.is_spoken, (ListedWord(number, row) for row in rows)), None)
            if word:
                candidates.append((_traits(page, shape), word))
    covered: set[frozenset[Hashable]] = set()
    for traits, word in sorted(candidates, key=lambda candidate: -len(candidate[0])):
        pairs = set(map(frozenset, combinations_with_replacement(traits, 2)))
        if not pairs <= covered:
            covered |= pairs
            yield word


def _traits(page: IndexedPage, shape: WordShape) -> list[Hashable]:
    """A word's parents, its kind of meaning, its features, and the forms that it has."""
    meaning = shape.meaning or (page.words.meaning and page.words.meaning.name)
    forms = zip(page.paradigm.forms if page.paradigm else (), shape.spellings, strict=False)
    return [
        *(parent.name for parent in page.words.parents),
        ("meaning", meaning),
        *shape.features,
        *(form.type.name for form, spellings in forms if spellings),
    ]


def stand_ins(table: WordTable, first_page: int = 0) -> list[tuple[str, ...]]:
    """The parents of types without names, which give the meets that the library's words would.

    As with samples, there are two for each combination of parents.
    """
    combinations: dict[tuple[str, ...], None] = {}
    for page in {p.heading: p for p in table.pages[first_page:] if p.is_standard}.values():
        forms = [(form.type,) for form in page.paradigm.forms] if page.paradigm else [()]
        for types in ((*page.words.parents, *form) for form in forms):
            names = {page.renaming.name("construction", type.name) for type in types}
            if len(names) > 1:
                combinations[tuple(sorted(names))] = None
    return 2 * list(combinations)
