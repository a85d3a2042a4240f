"""What `ecg.lark` defines, in the forms that the lexer, the parser and the printer need."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ecgc.syntax.lexer import Token

START = "module"
END = "$END"
_FOLDER = Path(import_module("ecgc.grammar").__path__[0])  # `importlib.resources` is slow to import


class Tree(NamedTuple):
    """The name of a rule, over the trees of an item's lines or over the tokens of one line."""

    data: str
    children: list[Any]


@cache
def source() -> str:
    """The text of `ecg.lark`."""
    return (_FOLDER / "ecg.lark").read_text(encoding="utf-8")


@cache
def _tables() -> Any:
    """What `ecgc.syntax.tables` has made of it."""
    return json.loads((_FOLDER / "ecg.json").read_bytes())


@cache
def keywords() -> dict[str, str]:
    """Each keyword in lower case, with the name of its terminal."""
    return dict(_tables()["keywords"])


@cache
def pattern(terminal: str) -> re.Pattern[str]:
    """The compiled regular expression of a terminal."""
    return re.compile(pattern_source(terminal))


def pattern_source(terminal: str) -> str:
    """The regular expression of a terminal."""
    return str(_tables()["patterns"][terminal])


def _rule_parts(rule: str) -> list[str]:
    """The names and signs on the right of a rule's colon."""
    (body,) = re.findall(rf"^{rule}:(.*(?:\n\s+\|.*)*)", source(), re.MULTILINE)
    return re.findall(r"\w+|\S", body)


def line_source(rule: str) -> str:
    """A regular expression for what a rule takes, if all of it stands on one line."""
    parts = []
    for part in _rule_parts(rule):
        if part in keywords().values():
            parts.append(rf"(?:[ \t]*+(?ai:{part})(?=[ \t]))")
        elif part.isupper():
            parts.append(rf"(?:[ \t]*+(?>{pattern_source(part)}))")
        elif part.isidentifier():
            parts.append(f"(?:{line_source(part)})")
        else:
            parts.append("(?:" if part == "(" else part)
    return "".join(parts)


@cache
def _item_rules() -> frozenset[str]:
    return frozenset(filter(str.isidentifier, _rule_parts(START)))


def item_trees(tokens: Iterable[Token]) -> Iterator[Tree]:
    """The tree of each item, for tokens that are known to fit the grammar, `END` included."""
    state, items = start_state(), _item_rules()
    line: list[Token] = []
    lines: list[Tree] = []
    for token in tokens:
        following = state[token.type]
        assert following is not None
        for rule in state.finishes[token.type]:
            if rule in items:
                yield Tree(rule, lines or line)
                lines = []
            else:
                lines.append(Tree(rule, line))
            line = []
        line.append(token)
        state = following


class State(dict[str, "State | None"]):
    """A stack of the LALR parser. `state[terminal]` is the next one, or None if it does not fit.

    Nothing in ECG nests, so a file meets only so many stacks, and each step is worked out once.
    Parsing, looking ahead and trying a repair then cost a look-up a token.
    """

    def __init__(self, stack: tuple[int, ...]) -> None:
        self._stack = stack
        self.finishes: dict[str, tuple[str, ...]] = {}
        """For each step that has been taken, the rules that end before its terminal."""

    def __bool__(self) -> bool:
        return True

    def __missing__(self, terminal: str) -> State | None:
        following = self[terminal] = self._step(terminal)
        return following

    def _step(self, terminal: str) -> State | None:
        stack, finished = self._stack, []
        while terminal not in _shifts(stack[-1]):
            reduction = _reductions(stack[-1]).get(terminal)
            if reduction is None:
                return None
            rule, size = reduction
            stack = stack[: len(stack) - size]
            stack += (_shifts(stack[-1])[rule],)
            if rule == START:
                break
            if not rule.startswith("_"):
                finished.append(rule)
        else:
            stack += (_shifts(stack[-1])[terminal],)
        self.finishes[terminal] = tuple(finished)
        return _state(stack)

    @cached_property
    def complete(self) -> bool:
        """Whether no line is left unfinished."""
        return self[END] is not None

    def fits(self, *terminals: str) -> bool:
        """Whether these terminals can come next, in this order."""
        following = self[terminals[0]]
        return following is not None and (len(terminals) == 1 or following.fits(*terminals[1:]))


def _shifts(number: int) -> Any:
    """Where a state of the table goes after each terminal or rule."""
    return _tables()["states"][number]["shifts"]


@cache
def _reductions(number: int) -> dict[str, tuple[str, int]]:
    """For each terminal, the rule that ends before it, with the number of its parts."""
    rules = _tables()["states"][number]["reductions"]
    return {terminal: (rule, size) for rule, size, before in rules for terminal in before.split()}


@cache
def _state(stack: tuple[int, ...]) -> State:
    return State(stack)


def start_state() -> State:
    """The state at the start of a file."""
    return _state((0,))
