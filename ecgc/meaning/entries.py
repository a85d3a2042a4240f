"""Cutting PENMAN text into entries, so that a mistake in one neither hides nor spoils the next."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic, InputError, Span

DEEPEST = 200
"""The `penman` parser recurses."""
LAST_COLUMN = 10_000
"""Where a graph may start. Its text is padded up to there, so a line of graphs is quadratic."""

STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
# An unclosed quote takes the escaped ones after it along, or else each would be searched from.
_LANDMARK = re.compile(rf'{STRING}|[()]|(?P<unclosed>")(?:.*\\")?|(?<![^\s()"])#.*')
KEY = re.compile(r"(?:^|\s)::(?=\w)")

CONTEXT = "ecg-context"
"""The concept of the wrapper around a scene and its surroundings."""
PARTS = (":participant", ":scene", ":discourse", ":candidate")
"""Its roles."""
MEMBER = re.compile(r"snt\d*")
"""The roles by which `multi-sentence` holds its graphs."""


class Source(NamedTuple):
    """A graph as written, from the start of its first line. Places in it are found on demand."""

    file: str
    line: int
    text: str

    def span(self, start: int, end: int) -> Span:
        """The place in the file of `text[start:end]`, which lies on one line."""
        line = self.line + self.text.count("\n", 0, start)
        column = start - self.text.rfind("\n", 0, start)
        return Span(self.file, line, column, line, column + end - start)

    def find(self, variable: str, word: str | None = None) -> Span:
        """Where a node opens, or where `word` first stands after that."""
        node = re.search(rf"\(\s*({re.escape(variable)})(?![^\s/:)])", self.text)
        start, end = node.span(1) if node else (0, 0)
        whole = re.compile(rf'(?:(?=:)|(?<![^\s/"])){re.escape(word or "")}(?![^\s()~"])')
        found = whole.search(self.text, end) if word else None
        return self.span(*(found.span() if found else (start, end)))


def malformed(message: str, span: Span, hint: str | None = None) -> InputError:
    """The error for an entry that cannot be read."""
    return InputError(Diagnostic("malformed-entry", message, span, hint=hint))


class Entry(NamedTuple):
    """A graph with the metadata of the comments before it."""

    metadata: dict[str, str]
    source: Source
    """Its text is one balanced graph, without comments."""


def metadata_of(comment: str) -> Iterator[tuple[str, str]]:
    """The keys and values of a line such as `# ::id 7 ::speaker MOT`."""
    before, *fields = KEY.split(comment.strip().lstrip("#"))
    for field in () if before.strip() else fields:
        key, *value = field.split(None, 1)
        yield key, "".join(value).strip()


class Splitter:
    """Finds the entries of one file, and adds to `problems` where there is none to find."""

    def __init__(self, file: str, problems: list[Diagnostic]) -> None:
        self._file, self._problems = file, problems
        self._reset()

    def _reset(self) -> None:
        self._metadata: dict[str, str] = {}
        self._sentence: Span | None = None
        self._opening: Span | None = None
        self._lines: list[str] = []
        self._depth = 0
        self._spoiled = False

    def entries(self, lines: Iterable[str]) -> Iterator[Entry]:
        """Yield each entry as soon as its graph closes, so that lines can come from a pipe."""
        for number, line in enumerate(lines, 1):
            line = normalize("NFC", line)
            if line.lstrip().startswith("#"):
                self._comment(line, number)
            elif self._opening or line.strip():
                yield from self._scan(line, number)
        self._abandon()

    def _comment(self, line: str, number: int) -> None:
        for key, value in metadata_of(line):
            if key == "snt":
                self._abandon()
                self._sentence = Span.of_line(self._file, number, line)
            self._metadata[key] = value
        if self._opening:
            self._lines.append("")

    def _abandon(self) -> None:
        """A new sentence or the end of the file has come, so no entry may be under way."""
        if self._opening:
            self._report("this `(` is never closed", self._opening)
        elif self._sentence:
            self._report("this sentence has no graph", self._sentence, "write `()` for no scene")
        if self._opening or self._sentence or self._spoiled:
            self._reset()

    def _scan(self, line: str, number: int) -> Iterator[Entry]:
        start, end = 0, len(line)
        for mark in _LANDMARK.finditer(line):
            sign, at = mark[0], mark.start()
            if sign[0] == "#":
                end = at
            elif mark["unclosed"]:
                self._report("this quote is never closed", self._span(number, at, at + 1))
            elif sign == "(":
                if not self._opening and at > LAST_COLUMN:
                    message = f"this graph starts after column {LAST_COLUMN:,}"
                    self._report(message, self._span(number, at, at + 1), "start it on a new line")
                    return
                if not self._opening:
                    self._outside(line, number, start, at)
                    start, self._opening = at, self._span(number, at, at + 1)
                self._depth += 1
                if self._depth > DEEPEST:
                    self._report(f"this graph is nested more than {DEEPEST} deep", self._opening)
            elif sign == ")" and self._opening:
                self._depth -= 1
                if not self._depth:
                    self._lines.append(" " * start + line[start : at + 1])
                    if not self._spoiled:
                        text = "\n".join(self._lines)
                        yield Entry(self._metadata, Source(self._file, self._opening.line, text))
                    self._reset()
                    start = at + 1
        if self._opening:
            self._lines.append(" " * start + line[start:end])
        else:
            self._outside(line, number, start, end)

    def _outside(self, line: str, number: int, start: int, end: int) -> None:
        text = line[start:end].strip()
        if text:
            at = line.index(text, start)
            hint = (
                "a graph is in balanced parentheses, as in `(r / Run :mover (f / Fox))`; "
                "in a corpus, a line `# ::snt SENTENCE` comes before it"
            )
            self._report("this is outside any graph", self._span(number, at, at + len(text)), hint)

    def _span(self, number: int, start: int, end: int) -> Span:
        return Span(self._file, number, start + 1, number, end + 1)

    def _report(self, message: str, span: Span, hint: str | None = None) -> None:
        """Only an entry's first mistake, of which the others tend to be echoes."""
        if not self._spoiled:
            self._problems.append(Diagnostic("malformed-entry", message, span, hint=hint))
        self._spoiled = True
