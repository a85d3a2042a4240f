"""Passing over the pages of word lists, so that a request costs no more for a longer list."""

from collections.abc import Iterable

from ecgc.syntax import ast
from ecgc.syntax.pages import TextPage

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
