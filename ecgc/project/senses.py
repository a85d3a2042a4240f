"""Several lines for one lemma in one list, as a word with two senses or a syncretic ending has."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from ecgc.diagnostics import Span
from ecgc.project.wordindex import SCHEMA, PageIndex
from ecgc.project.wordtable import IndexedPage, ListedWord
from ecgc.syntax.word_sequence import NodePage


def numbered(pages: Sequence[IndexedPage], repeated: Collection[str]) -> list[IndexedPage]:
    """The pages, where each further sense of a lemma has its number.

    `repeated` has the names that are on several pages.
    """
    senses: dict[int, dict[int, int]] = defaultdict(dict)
    for words in _homonyms(pages, repeated):
        for sense, word in enumerate(words[1:], 2):
            senses[word.page][word.row] = sense
    return [_with(page, senses[n]) if n in senses else page for n, page in enumerate(pages)]


def _homonyms(
    pages: Sequence[IndexedPage], repeated: Collection[str]
) -> Iterator[list[ListedWord]]:
    """The lines of each lemma. One that names a new schema comes first, and so keeps its name."""
    lines: dict[tuple[Span, str], list[ListedWord]] = defaultdict(list)
    for number, page in enumerate(pages):
        index = page.index
        names = {index.names[row] for row in index.suspects} | index.rows.keys() & repeated
        for row, name in enumerate(index.names if names else ()):
            if name and name in names and not page.lines.entries[row].declared:
                lines[page.words.span, page.lines.entries[row].lemma].append(
                    ListedWord(number, row)
                )
    for words in lines.values():
        said = {pages[word.page].lines.entries[word.row]._replace(notes=()) for word in words}
        new = [w for w in words if SCHEMA in pages[w.page].index.shapes[w.row].suffixes]
        if len(said) == len(words) and len(new) <= 1:  # anything else is a mistake to report
            yield list(dict.fromkeys([*new, *words]))


def _with(page: IndexedPage, senses: Mapping[int, int]) -> IndexedPage:
    words = (evolve(word, sense=senses.get(row, 1)) for row, word in enumerate(page.lines))
    lines = NodePage(tuple(words))
    return evolve(page, lines=lines, index=PageIndex(lines.entries, page.words, page.paradigm))
