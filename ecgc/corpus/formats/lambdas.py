"""Lambda terms over CHILDES words, as in the Eve corpus of Kwiatkowski and others (2012).

Sent: what did you say ?
Sem:  lambda $0_{e}.lambda $1_{ev}.aux|do&PAST(v|say(pro|you,$0,$1),$1)
example_end
"""

import re
from collections.abc import Iterable, Iterator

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
    problems: list[Diagnostic] = []
    waiting: tuple[str, Span] | None = None
    for number, line in enumerate([*lines, "example_end"], 1):
        label, _, rest = (part.strip() for part in line.partition(":"))
        span = Span.of_line(file, number, line)
        if not line.strip():
            continue
        if waiting and label != "Sem":
            problems += malformed("this sentence has no term", waiting[1], _HINT).diagnostics
        with noting(problems):
            if label == "Sem" and waiting:
                cursor = Cursor(_SYMBOL, line, line.index(":") + 1, span)
                yield writing.entry({"snt": waiting[0]}, _Term(cursor).meaning())
            elif label == "Sem":
                raise malformed("this term has no sentence", span, _HINT)
            elif label not in ("Sent", "example_end"):
                raise malformed("this line is no part of an example", span, _HINT)
        waiting = (rest, span) if label == "Sent" and rest else None
    if problems:
        raise InputError(*problems)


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
            if not (binding := _BINDING.fullmatch(self._cursor.peek())):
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
    affixes = found[0] if (found := _AFFIXES.search(word, 1)) else ""
    category, bar, stem = word.removesuffix(affixes).partition("|")
    parts = [part.rpartition("|")[2] for part in stem.split("+") if part] if bar else []
    return "_".join([category.replace(":", "-"), *parts]), affixes[1:].replace("&", "-")
