"""Lambda terms over CHILDES words, as in the Eve corpus of Kwiatkowski and others (2012).

Sent: what did you say ?
Sem:  lambda $0_{e}.lambda $1_{ev}.aux|do&PAST(v|say(pro|you,$0,$1),$1)
example_end
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecgc.corpus import writing
from ecgc.corpus.formats.terms import QUESTIONED, Cursor, noting
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning import Meaning, MeaningBuilder, Role
from ecgc.meaning.entries import malformed

_SYMBOL = re.compile(r"[(),.]|[^\s(),.]+")
_BINDING = re.compile(r"(\$\d+)_\{(\w+)\}")
_AFFIXES = re.compile(r"(?:[&-][A-Z0-9]+)+$")
_HINT = "an example is a line `Sent: SENTENCE`, a line `Sem: TERM` and a line `example_end`"


def entries(lines: Iterable[str], file: str) -> Iterator[str]:
    """Each example as the text of a corpus entry.

    After the last sound one, `InputError` reports the first mistake in each of the others.
    """
    problems: list[Diagnostic] = []
    for example in _examples(lines, file):
        with noting(problems):
            yield _entry(example)
    if problems:
        raise InputError(*problems)


class _Line(NamedTuple):
    label: str
    rest: str
    text: str
    span: Span


def _examples(lines: Iterable[str], file: str) -> Iterator[list[_Line]]:
    """An example ends with its term, or else before `example_end` or the next sentence."""
    example: list[_Line] = []
    for number, text in enumerate(lines, 1):
        label, _, rest = (part.strip() for part in text.partition(":"))
        if example and (label in ("Sent", "example_end") or example[-1].label == "Sem"):
            yield example
            example = []
        if text.strip() and label != "example_end":
            example.append(_Line(label, rest, text, Span.of_line(file, number, text)))
    if example:
        yield example


def _entry(example: list[_Line]) -> str:
    for line in example:
        if line.label not in ("Sent", "Sem"):
            raise malformed("this line is no part of an example", line.span, _HINT)
    sentence, term = example[0], example[-1]
    if term.label != "Sem":
        raise malformed("this sentence has no term", sentence.span, _HINT)
    if sentence.label != "Sent" or not sentence.rest:
        raise malformed("this term has no sentence", term.span, _HINT)
    cursor = Cursor(_SYMBOL, term.text, term.text.index(":") + 1, term.span)
    return writing.entry({"snt": sentence.rest}, _Term(cursor).meaning())


class _Term:
    """Variables are dropped, but for the entity variables that the whole term abstracts over."""

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self._graph = cursor, MeaningBuilder()
        self._questioned = {name for name, type in self._bindings() if type == "e"}

    def meaning(self) -> Meaning:
        top = self._node()
        self._cursor.expect("")
        if top is None:
            raise self._cursor.error("this term has only a variable")
        return self._graph.build(top)

    def _bindings(self) -> list[tuple[str, str]]:
        found = []
        while self._cursor.accept("lambda"):
            binding = _BINDING.fullmatch(self._cursor.peek())
            if not binding:
                raise self._cursor.error(
                    "a variable with its type, such as `$0_{e}`, is missing here"
                )
            found.append((binding[1], binding[2]))
            self._cursor.word()
            self._cursor.expect(".")
        return found

    def _node(self) -> str | None:
        self._bindings()
        word, graph = self._cursor.word(), self._graph
        if word.startswith("$"):
            return graph.add(QUESTIONED, word) if word in self._questioned else None
        concept, affixes = _analyzed(word)
        node = graph.add(concept)
        roles = graph.roles[node]
        if affixes:
            roles.append(Role("infl", affixes, constant=True))
        arguments = filter(None, [self._node() for _ in self._cursor.arguments()])
        roles += (Role(f"arg{place}", filler) for place, filler in enumerate(arguments, 1))
        return node


def _analyzed(word: str) -> tuple[str, str]:
    """`aux|be&PAST&13S` gives `aux_be` and `PAST-13S`; `n|+n|ice+n|cream` gives `n_ice_cream`."""
    found = _AFFIXES.search(word, 1)
    affixes = found[0] if found else ""
    category, bar, stem = word.removesuffix(affixes).partition("|")
    parts = [part.rpartition("|")[2] for part in stem.split("+") if part] if bar else []
    return "_".join([category.replace(":", "-"), *parts]), affixes[1:].replace("&", "-")
