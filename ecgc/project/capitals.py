"""Lemmas of one list that differ, though their capitals do not, as Turkish `is` and `ıs`."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from attrs import evolve

from ecgc.diagnostics import Span
from ecgc.project.wordindex import PageIndex
from ecgc.project.wordtable import IndexedPage
from ecgc.syntax import ast
from ecgc.syntax.word_sequence import NodePage


def told_apart(pages: Sequence[IndexedPage], repeated: Collection[str]) -> list[IndexedPage]:
    """The pages, where all but the first in sorting of such lemmas are named just as spelled.

    `repeated` has the names that are on several pages.
    """
    lemmas: dict[tuple[Span, str], set[str]] = defaultdict(set)
    having: dict[str, list[int]] = defaultdict(list)
    for number, page in enumerate(pages):
        index = page.index
        names = {index.names[row] for row in index.suspects} | index.rows.keys() & repeated
        for row, name in enumerate(index.names if names and page.words.meaning else ()):
            entry = page.lines.entries[row] if name in names else None
            if entry and entry.lemma.isalpha() and not (entry.declared or entry.meaning):
                lemmas[page.words.span, name].add(entry.lemma)
                having[entry.lemma].append(number)
    renamed = {(words, each) for (words, _), alike in lemmas.items() for each in sorted(alike)[1:]}
    touched = {number for _, lemma in renamed for number in having[lemma]}
    return [_renamed(page, renamed) if n in touched else page for n, page in enumerate(pages)]


def _renamed(page: IndexedPage, renamed: Collection[tuple[Span, str]]) -> IndexedPage:
    def named(word: ast.Word) -> ast.Word:
        lemma = word.lemma
        if word.declared or word.meaning or (page.words.span, lemma.value) not in renamed:
            return word
        return evolve(word, declared=ast.TypeName(lemma.value, span=lemma.span))

    lines = NodePage(tuple(map(named, page.lines)))
    return evolve(page, lines=lines, index=PageIndex(lines.entries, page.words, page.paradigm))
