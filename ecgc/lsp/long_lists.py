"""Passing over the pages of word lists, so that a request costs no more for a longer list."""

from collections.abc import Callable, Iterable, Iterator

from ecgc.project.wordtable import ListedWord, WordTable
from ecgc.syntax import ast
from ecgc.syntax.pages import TextPage
from ecgc.syntax.word_sequence import WordEntry

MOST_WORDS = 2_000
"""Beyond this many in a file, the words of pages are looked at only by line or by name."""


def skipped_pages(module: ast.Module) -> list[TextPage]:
    """All the pages of plain words in a file, if they are too many to look through. Else none."""
    lists = (item for item in module.items if isinstance(item, ast.WordList))
    pages = [page for each in lists for page in each.words.pages if isinstance(page, TextPage)]
    return pages if sum(map(len, pages)) > MOST_WORDS else []


def without_pages(lines: list[str], pages: Iterable[TextPage]) -> list[str]:
    """A file's lines, with those of some pages made blank. What is left reads as it did."""
    kept = list(lines)
    for page in pages:
        kept[page.line : page.line + page.content.lines] = [""] * page.content.lines
    return kept


def words_naming(module: ast.Module, name: str) -> Iterator[ast.Word]:
    """The words of the skipped pages that have a name on their line, other than a form's."""
    for page in skipped_pages(module):
        if any(_has_name(entry, name) for entry in page.entries):
            pairs = zip(page.entries, page, strict=True)
            yield from (word for entry, word in pairs if _has_name(entry, name))


def _has_name(entry: WordEntry, name: str) -> bool:
    sides = (side for feature in entry.features for side in feature)
    return name in (entry.meaning, entry.declared) or any(name in s.split(".") for s in sides)


def words_on_line(module: ast.Module, line: int) -> Iterator[ast.Word]:
    """The listed words that a line of the file is part of."""
    lists = (item for item in module.items if isinstance(item, ast.WordList))
    for page in (page for each in lists for page in each.words.pages):
        if not isinstance(page, TextPage) or page.line < line <= page.line + page.content.lines:
            yield from (word for word in page if word.span.line <= line <= word.span.end_line)


def words_where(table: WordTable, fits: Callable[[str], bool]) -> Iterator[ListedWord]:
    """The words whose names pass a test."""
    for number, page in enumerate(table.pages):
        words = (ListedWord(number, row) for name, row in page.index.rows.items() if fits(name))
        yield from (word for word in words if word not in table.absent)
