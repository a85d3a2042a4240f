"""From the word lists of some files to a `WordTable`, with the mistakes in them reported."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Span, did_you_mean
from ecgc.project import library
from ecgc.project.capitals import told_apart
from ecgc.project.memo import Shelf
from ecgc.project.mentions import Defined, key_of
from ecgc.project.paradigms import Inflector, defined_twice
from ecgc.project.rewriting import SlowRule, bad_list
from ecgc.project.senses import numbered
from ecgc.project.wordindex import SCHEMA, PageIndex
from ecgc.project.wordlists import count_notes, lemma_suffix
from ecgc.project.wordtable import IndexedPage, ListedWord, WordTable
from ecgc.syntax import ast
from ecgc.syntax.word_sequence import Page

_OTHER_SENSE = "give another sense its own name, with `as Name`"


def indexed(
    module: ast.Module, paradigms: Mapping[str, Inflector], shelf: Shelf, problems: list[Diagnostic]
) -> Iterator[IndexedPage]:
    """The pages of a file's lists. Those that are on the `shelf` are not inflected again."""
    for words in (item for item in module.items if isinstance(item, ast.WordList)):
        paradigm = paradigms.get(words.name)
        if words.name and not paradigm:
            hint = did_you_mean(words.name, paradigms)
            problems.append(bad_list(f"there is no paradigm `{words.name}`", words.span, hint))
        elif paradigm and paradigm.features and not (paradigm.forms or paradigm.damaged):
            hint = "give it a line such as `stem: Construction`, or use a subcase that has one"
            problems.append(bad_list(f"`{words.name}` has no form", words.span, hint))
        try:
            yield from indexed_list(words, paradigm, shelf)
        except SlowRule as slow:
            problems += (each for each in slow.diagnostics if each not in problems)


def indexed_list(
    words: ast.WordList, paradigm: Inflector | None, shelf: Shelf
) -> Iterator[IndexedPage]:
    """The pages of one list."""
    rules = paradigm and paradigm.key, lemma_suffix(words), bool(words.meaning)
    counts = count_notes(words.above + words.beside)
    heading = repr((words.span.file, words.name, words.parents, words.meaning, counts))
    is_standard = library.has_file(words.span.file)
    for lines in words.words.pages:
        index = shelf.get((rules, lines.key), partial(_index, lines, words, paradigm))
        yield IndexedPage(words, paradigm, lines, index, heading, is_standard=is_standard)


def _index(lines: Page, words: ast.WordList, paradigm: Inflector | None) -> PageIndex:
    return PageIndex(lines.entries, words, paradigm)


def checked(
    pages: Iterable[IndexedPage], written: Iterable[Defined], problems: list[Diagnostic]
) -> WordTable:
    """The table of some pages, in which no word defines what a definition or another word does."""
    given = tuple(pages)
    repeated = _repeated_names(given)
    table = WordTable(tuple(told_apart(numbered(given, repeated), repeated)))
    if any(new is not old for new, old in zip(table.pages, given, strict=True)):
        repeated = _repeated_names(table.pages)
    if not table.pages:
        return table
    absent: set[ListedWord] = set()
    displaced: set[ListedWord] = set()

    def collide(word: ListedWord, suffixes: frozenset[str], other: Span, hint: str) -> None:
        name, line = table.name(word), table.line(word)
        if lemma_suffix(table.pages[word.page].words) in suffixes:
            what = f"the word `{name}`"
        elif SCHEMA in suffixes:
            what = f"the schema `{name}`"
        else:
            what = f"the construction `{name}{min(suffixes)}`"
        if word not in absent and word not in displaced:
            problems.append(defined_twice(what, line.lemma.span, other, hint))
        if suffixes == {SCHEMA}:
            displaced.add(word)
        else:
            absent.add(word)

    for word in _suspects(table):
        first = table.pages[word.page].index.rows.get(table.name(word))
        if first is None:
            hint = "write its lemma between the quotes"
            problems.append(
                bad_list("this word has no spelling", table.line(word).lemma.span, hint)
            )
            absent.add(word)
        elif first != word.row:
            earlier = table.line(ListedWord(word.page, first)).lemma.span
            collide(word, table.shape(word).suffixes, earlier, _OTHER_SENSE)
        else:
            problems += _unknown_forms(table.line(word), table.pages[word.page])
    for earlier_word, word, shared in namesakes(table, repeated):
        collide(word, shared, table.line(earlier_word).lemma.span, _OTHER_SENSE)
    places = {key_of(definition): definition.name_span for definition in written}
    for (kind, name), word in table.defining({name for _, name in places}).items():
        if (kind, name) in places:
            hint = "give the word another name, with `as Name`"
            if kind == "schema":
                hint = f"write `: {name}` if the word means that schema, or else `as AnotherName`"
            suffix = name.removeprefix(table.name(word))
            collide(word, frozenset([suffix]), places[kind, name], hint)
    return evolve(table, absent=frozenset(absent), displaced=frozenset(displaced))


def namesakes(
    table: WordTable, names: Collection[str]
) -> Iterator[tuple[ListedWord, ListedWord, frozenset[str]]]:
    """Pairs of words of one of these names that define the same, and the suffixes of that.

    The earlier word comes first.
    """
    by_name: dict[str, list[tuple[ListedWord, frozenset[str]]]] = {}
    for word in table.named(names):
        suffixes, earlier = table.shape(word).suffixes, by_name.setdefault(table.name(word), [])
        for other, taken in earlier:
            if not suffixes.isdisjoint(taken):
                yield other, word, suffixes & taken
        earlier.append((word, suffixes))


def _repeated_names(pages: Sequence[IndexedPage]) -> set[str]:
    """The names that two pages have, if the pages also define names with one suffix."""
    having: dict[str, set[int]] = defaultdict(set)
    for number, page in enumerate(pages):
        for suffix in page.index.suffixes:
            having[suffix].add(number)
    rivals = set(map(frozenset, having.values()))
    repeated: set[str] = set()
    for numbers in (each for each in rivals if not any(each < other for other in rivals)):
        seen: set[str] = set()
        for rows in (pages[number].index.rows for number in numbers):
            repeated |= seen.intersection(rows)
            seen.update(rows)
    return repeated


def _suspects(table: WordTable) -> Iterator[ListedWord]:
    for number, page in enumerate(table.pages):
        yield from (ListedWord(number, row) for row in dict.fromkeys(page.index.suspects))


def _unknown_forms(word: ast.Word, page: IndexedPage) -> Iterator[Diagnostic]:
    paradigm = page.paradigm
    is_unknown = paradigm is None and page.words.name
    if is_unknown or (paradigm and paradigm.damaged):  # either has been reported
        return
    known = paradigm.labels if paradigm else []
    owner = f"`{paradigm.name}`" if paradigm else "a list without a paradigm"
    for name, spelling in word.irregular:
        if name not in known:
            message = f"{owner} has no form `{name}`"
            hint = did_you_mean(name, known) or f"a feature is written `{name} <-- {spelling}`"
            yield bad_list(message, spelling.span, hint)
