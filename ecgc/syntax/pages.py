"""Long word lists, kept as text until a word is asked for.

A *plain* word stands whole on its line, is indented like the one before, and has only `//` comments
and blank lines about it. Nothing outside its lines bears on how it is read. So the lexer passes
over a run of them as one token, which holds their text in pages.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from operator import attrgetter

from attrs import field, frozen

from ecgc.syntax import ast, notation
from ecgc.syntax.quoting import unescape, unquote_name

PAGE_SIZE = 500
SHORTEST_RUN = 8


@lru_cache
def _plain_word(indent: str) -> re.Pattern[str]:
    """From the end of the line before it. A comment that is indented further belongs to that."""
    above = rf"(?:\n[ \t]*(?=\n)|\n[ \t]{{0,{len(indent)}}}//.*+)*+"
    word = notation.line_source("word")
    return re.compile(rf"{above}\n{indent}(?![ \t]){word}[ \t]*+(?://.*+)?(?![^\n])")


class PageText:
    """The text of some plain words, wherever it stands. Parses of a changing file share it."""

    def __init__(self, text: str, indent: str) -> None:
        self.text, self.indent = text, indent
        self.size = text.count(f'\n{indent}"')
        self.lines = text.count("\n")

    def __reduce__(self) -> tuple[object, ...]:
        return PageText, (self.text, self.indent)

    @cached_property
    def starts(self) -> list[int]:
        """Where the text of each word begins, and last where the page ends."""
        return [0, *(word.end() for word in _plain_word(self.indent).finditer(self.text))]

    @cached_property
    def entries(self) -> tuple[ast.WordEntry, ...]:
        found, above = [], list[str]()
        for lemma, rest in _lemma_and_rest().findall(self.text):
            if not lemma:
                above += [rest.rstrip()] if rest.startswith("//@") else []
            elif rest or above:
                found.append(_entry(lemma, rest, above))
                above = []
            else:
                found.append(ast.WordEntry(unescape(lemma[1:-1])))
        return tuple(found)


@lru_cache
def _lemma_and_rest() -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]*({notation.pattern_source('STRING')})?[ \t]*(.*)")


@lru_cache
def _lexeme() -> re.Pattern[str]:
    return re.compile("|".join([*map(notation.pattern_source, ("STRING", "NAME")), r"//.*|\S"]))


def _entry(lemma: str, rest: str, above: list[str]) -> ast.WordEntry:
    texts = [lemma, *_lexeme().findall(rest)]
    beside = texts.pop().rstrip() if texts[-1].startswith("//") else ""
    meaning, declared, forms = parts_of_word(texts)
    return ast.WordEntry(
        unescape(lemma[1:-1]),
        unquote_name(texts[meaning]) if meaning else None,
        unquote_name(texts[declared]) if declared else None,
        tuple([(unquote_name(texts[at]), unescape(texts[at + 1][1:-1])) for at in forms]),
        (beside, *above) if beside.startswith("//@") else tuple(above),
    )


def parts_of_word(texts: list[str]) -> tuple[int | None, int | None, list[int]]:
    """Which of a word's tokens are its meaning, its name after `as`, and its forms' names."""
    meaning, declared, forms = None, None, []
    index = 1
    while index < len(texts):
        if texts[index] == ",":
            forms.append(index + 1)
            index += 1
        elif texts[index] == ":":
            meaning = index + 1
        else:
            declared = index + 1
        index += 2
    return meaning, declared, forms


@frozen
class TextPage:
    """An `ast.Page` whose words are parsed whenever they are asked for."""

    content: PageText = field(eq=attrgetter("text"))
    file: str = field(eq=False)
    line: int = field(eq=False)
    """The line at whose end the text begins."""

    @property
    def key(self) -> str:
        return self.content.text

    @property
    def entries(self) -> tuple[ast.WordEntry, ...]:
        return self.content.entries

    def __len__(self) -> int:
        return self.content.size

    def __iter__(self) -> Iterator[ast.Word]:
        return iter(self._parse(0, len(self.content.text)))

    def __getitem__(self, index: int) -> ast.Word:
        index = range(len(self))[index]
        return self._parse(*self.content.starts[index : index + 2])[0]

    def _parse(self, start: int, end: int) -> ast.Words:
        from ecgc.syntax.parser import read_sections  # which makes pages in its turn

        text = self.content.text
        line = self.line + text.count("\n", 0, start)
        (section,) = read_sections(f"words{text[start:end]}", self.file, False, None, line)
        (listing,) = section.items
        assert isinstance(listing, ast.WordList)
        return listing.words


class Pager:
    """Cuts runs of plain words into pages, and knows again those that it has cut before."""

    def __init__(self) -> None:
        self._by_first_word: dict[str, PageText] = {}

    def run_after(self, text: str, line_start: int) -> list[PageText]:
        """The plain words after a line, if that is one. The last is left, since it may go on."""
        indent = text[line_start : text.index('"', line_start)]
        if line_start == 0 or indent.strip(" \t"):
            return []
        word_at = _plain_word(indent).match
        first = word_at(text, line_start - 1)
        word = first and word_at(text, first.end())
        pages: list[PageText] = []
        fresh: list[str] = []
        while word:
            known = self._by_first_word.get(word[0])
            if known and text.startswith(known.text, word.start()):
                following = word_at(text, word.start() + len(known.text))
                if following:
                    pages += [*self._cut(fresh, indent), known]
                    word, fresh = following, []
                    continue
            following = word_at(text, word.end())
            if following:
                fresh.append(word[0])
            word = following
        pages += self._cut(fresh, indent)
        return pages if sum(page.size for page in pages) >= SHORTEST_RUN else []

    def _cut(self, words: list[str], indent: str) -> Iterator[PageText]:
        for start in range(0, len(words), PAGE_SIZE):
            page = PageText("".join(words[start : start + PAGE_SIZE]), indent)
            self._by_first_word[words[start]] = page
            yield page

    def forget_beyond(self, characters: int) -> None:
        """Start afresh if it holds more than this, as it will after much editing."""
        if sum(len(page.text) for page in self._by_first_word.values()) > characters:
            self._by_first_word.clear()
