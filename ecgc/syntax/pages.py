"""Long word lists, kept as text until a word is asked for.

A *plain* word stands whole on its line, is indented like the one before, and has only `//` comments
and blank lines about it. Nothing outside its lines bears on how it is read. So the lexer passes
over a run of them as one token, which holds their text in pages.
"""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve, field, frozen

from ecgc.diagnostics import Span
from ecgc.syntax import ast, notation
from ecgc.syntax.alternatives import joined
from ecgc.syntax.quoting import read_chain, unescape, unquote_name
from ecgc.syntax.word_sequence import WordEntry

PAGE_SIZE = 500
SHORTEST_RUN = 8


@lru_cache
def _plain_word(indent: str) -> re.Pattern[str]:
    """From the end of the line before it. A comment that is indented further belongs to that."""
    # Before 3.11.5, Python gets `(...)*+` wrong, so this is an atomic group.
    above = rf"(?>(?:\n[ \t]*(?=\n)|\n[ \t]{{0,{len(indent)}}}//.*+)*)"
    word = notation.line_source("word")
    return re.compile(rf"{above}\n{indent}(?![ \t]){word}[ \t]*+(?://.*+)?(?![^\n])")


class PageText:
    """The text of some plain words, wherever it stands. Parses of a changing file share it."""

    def __init__(self, text: str, indent: str, patterns: "_Patterns | None" = None) -> None:
        self.text, self.indent = text, indent
        self.patterns = patterns or _patterns()
        self.size = text.count(f'\n{indent}"')
        self.lines = text.count("\n")

    def __reduce__(self) -> tuple[object, ...]:
        """A copy brings its patterns, so that a cached grammar reads its words without Lark."""
        return PageText, (self.text, self.indent, self.patterns)

    @cached_property
    def starts(self) -> list[int]:
        """Where the text of each word begins, and last where the page ends."""
        return [0, *(line.end() for line in re.finditer(f'\n{self.indent}".*', self.text))]

    @cached_property
    def entries(self) -> tuple[WordEntry, ...]:
        """What each word says, read with regular expressions and not by the parser."""
        found, above = [], list[str]()
        said: dict[str, WordEntry] = {}  # many lines go on alike, as with a gender or a count
        for lemma, rest in self.patterns.lemma_and_rest.findall(self.text):
            if not lemma:
                above += [rest.rstrip()] if rest.startswith("//@") else []
            elif rest in said and not above:
                found.append(WordEntry(unescape(lemma[1:-1]), *said[rest][1:]))
            elif rest or above:
                found.append(_entry([lemma, *self.patterns.lexeme.findall(rest)], above))
                if not above:
                    said[rest] = found[-1]
                above = []
            else:
                found.append(WordEntry(unescape(lemma[1:-1])))
        return tuple(found)


class _Patterns(NamedTuple):
    lemma_and_rest: re.Pattern[str]
    lexeme: re.Pattern[str]


@lru_cache
def _patterns() -> _Patterns:
    string, name, fill, differs = map(
        notation.pattern_source, ("STRING", "NAME", "FILL", "DIFFERS")
    )
    lexeme = rf"{string}|@?{name}(?:\.{name})*|//.*|{fill}|{differs}|\S"
    return _Patterns(re.compile(rf"\n[ \t]*({string})?[ \t]*(.*)"), re.compile(lexeme))


def _entry(texts: list[str], above: list[str]) -> WordEntry:
    beside = texts.pop().rstrip() if texts[-1].startswith("//") else ""
    meaning, declared, forms, features = _parts_of_word(texts)
    return WordEntry(
        unescape(texts[0][1:-1]),
        unquote_name(texts[meaning]) if meaning else None,
        unquote_name(texts[declared]) if declared else None,
        tuple([(unquote_name(texts[at]), unescape(texts[at + 1][1:-1])) for at in forms]),
        (beside, *above) if beside.startswith("//@") else tuple(above),
        tuple([(texts[at.start], _unquoted(text)) for at in features for text in texts[at][1:]]),
    )


def _unquoted(value: str) -> str:
    return value if value.startswith(('"', "@")) else unquote_name(value)


def _parts_of_word(texts: list[str]) -> tuple[int | None, int | None, list[int], list[slice]]:
    """Where a word's tokens have its meaning, its name after `as`, its forms and its features."""
    meaning, declared, forms, features = None, None, [], []
    index = 1
    while index < len(texts):
        if texts[index] == "," and texts[index + 2].startswith('"'):
            forms.append(index + 1)
            index += 1
        elif texts[index] == ",":
            end = texts.index(",", index + 1) if "," in texts[index + 1 :] else len(texts)
            features.append(slice(index + 1, end))
            index = end - 2
        elif texts[index] == ":":
            meaning = index + 1
        else:
            declared = index + 1
        index += 2
    return meaning, declared, forms, features


@frozen
class TextPage:
    """A `Page` whose words are parsed whenever they are asked for."""

    content: PageText = field(eq=attrgetter("text"))
    file: str = field(eq=False)
    line: int = field(eq=False)
    """The line at whose end the text begins."""

    @property
    def key(self) -> str:
        return self.content.text

    @property
    def entries(self) -> tuple[WordEntry, ...]:
        return self.content.entries

    def __len__(self) -> int:
        return self.content.size

    def __iter__(self) -> Iterator[ast.Word]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, index: int) -> ast.Word:
        index = range(len(self))[index]
        text, (start, end) = self.content.text, self.content.starts[index : index + 2]
        lines = text[start:end].split("\n")[1:]
        first = self.line + text.count("\n", 0, start) + 1
        blank = [not line.strip() for line in lines]
        above = tuple(
            self._comment(lines[i], first + i, 0, i > 0 and blank[i - 1], blank[i + 1])
            for i in range(len(lines) - 1)
            if not blank[i]
        )
        return self._word(lines[-1], first + len(lines) - 1, above)

    def _word(self, line: str, number: int, above: tuple[ast.Comment, ...]) -> ast.Word:
        lexemes = list(self.content.patterns.lexeme.finditer(line))
        beside = []
        if lexemes[-1][0].startswith("//"):
            beside.append(self._comment(line, number, lexemes.pop().start(), False, False))
        spans = [Span(self.file, number, x.start() + 1, number, x.end() + 1) for x in lexemes]
        word = word_of([lexeme[0] for lexeme in lexemes], spans)
        span = spans[0]._replace(end_column=spans[-1].end_column)
        return evolve(word, span=span, above=above, beside=tuple(beside))

    def _comment(
        self, line: str, number: int, start: int, blank_before: bool, blank_after: bool
    ) -> ast.Comment:
        """The comment that a line has from `start` on."""
        span = Span(self.file, number, line.index("//", start) + 1, number, len(line) + 1)
        text = line[start:].strip()
        return ast.Comment(text, span=span, blank_before=blank_before, blank_after=blank_after)


def word_of(texts: list[str], spans: list[Span]) -> ast.Word:
    """A word from the texts and places of its tokens. The line's own place is left to be added."""

    def name(at: int | None) -> ast.TypeName | None:
        return ast.TypeName(unquote_name(texts[at]), span=spans[at]) if at else None

    def string(at: int) -> ast.Text:
        return ast.Text(unescape(texts[at][1:-1]), written=texts[at][1:-1], span=spans[at])

    def value(at: int) -> ast.Operand:
        if texts[at].startswith("@"):
            return ast.TypeName(unquote_name(texts[at][1:]), ontology=True, span=spans[at])
        return string(at) if texts[at].startswith('"') else read_chain(texts[at], spans[at])

    def feature(part: slice) -> ast.Constraint:
        first, sign, *rest = range(len(texts))[part]
        right = joined([value(at) for at in rest[::2]], (texts[at] for at in rest[1::2]))
        span = spans[first]._replace(end_line=right.span.end_line, end_column=right.span.end_column)
        fills = notation.pattern("FILL").fullmatch(texts[sign])
        operator = ast.Operator.FILL if fills else ast.Operator.DIFFERS
        return ast.Constraint(read_chain(texts[first], spans[first]), operator, right, span=span)

    meaning, declared, forms, features = _parts_of_word(texts)
    irregular = tuple((unquote_name(texts[at]), string(at + 1)) for at in forms)
    return ast.Word(
        string(0), name(meaning), name(declared), irregular, tuple(map(feature, features))
    )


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
