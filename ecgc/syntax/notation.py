"""What `ecg.lark` defines, in the forms that the lexer, the parser and the printer need."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from threading import Lock
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from lark import Lark
    from lark.parsers.lalr_interactive_parser import InteractiveParser

    from ecgc.syntax.lexer import Token

END = "$END"

_finished_rules: list[str] = []
"""The rules that Lark has finished during one step. Only the holder of `_stepping` uses it."""
_stepping = Lock()


class Tree(NamedTuple):
    """The name of a rule, over the trees of an item's lines or over the tokens of one line."""

    data: str
    children: list[Any]


@cache
def _source() -> str:
    return files("ecgc.grammar").joinpath("ecg.lark").read_text(encoding="utf-8")


@cache
def _lark() -> Lark:
    import lark
    from lark.lexer import Lexer

    class NoLexer(Lexer):
        """Tokens are fed in by hand, so Lark need not spend time on compiling a lexer."""

        def __init__(self, _configuration: object) -> None:
            pass

        def lex(self, *_: object) -> Iterator[Any]:
            return iter(())

    class Recorder(lark.Transformer[Any, Any]):
        def __default__(self, data: str, children: object, meta: object) -> lark.Tree[Any]:
            if not data.startswith("_") and data != "module":
                _finished_rules.append(str(data))
            return lark.Tree(data, [])

    return lark.Lark(
        _source(), parser="lalr", lexer=NoLexer, start="module", transformer=Recorder()
    )


@cache
def keywords() -> dict[str, str]:
    """Each keyword in lower case, with the name of its terminal."""
    return {t.pattern.value: t.name for t in _lark().terminals if "i" in t.pattern.flags}


@cache
def pattern(terminal: str) -> re.Pattern[str]:
    """The compiled regular expression of a terminal."""
    return re.compile(pattern_source(terminal))


def pattern_source(terminal: str) -> str:
    """The regular expression of a terminal."""
    return _lark().get_terminal(terminal).pattern.to_regexp()


def _rule_parts(rule: str) -> list[str]:
    """The names and signs on the right of a rule's colon."""
    (body,) = re.findall(rf"^{rule}:(.*(?:\n\s+\|.*)*)", _source(), re.MULTILINE)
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
    return frozenset(filter(str.isidentifier, _rule_parts("module")))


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
    """A state of Lark's parser. `state[terminal]` is the next one, or None if it does not fit.

    Nothing in ECG nests, so there are only so many states, and Lark is asked for each step once.
    Parsing, looking ahead and trying a repair then cost a look-up a token.
    """

    def __init__(self, parser: InteractiveParser) -> None:
        self._parser = parser
        self.finishes: dict[str, tuple[str, ...]] = {}
        """For each step that has been taken, the rules that end before its terminal."""

    def __bool__(self) -> bool:
        return True

    def __missing__(self, terminal: str) -> State | None:
        following = self[terminal] = self._step(terminal)
        return following

    def _step(self, terminal: str) -> State | None:
        import lark

        if terminal not in self._parser.choices():  # type: ignore[no-untyped-call]
            return None
        parser = self._parser.copy(deepcopy_values=False)  # type: ignore[no-untyped-call]
        with _stepping:
            _finished_rules.clear()
            try:
                parser.feed_token(lark.Token(terminal, ""))
            except lark.UnexpectedToken:
                return None
            self.finishes[terminal] = tuple(_finished_rules)
            return _states.setdefault(tuple(parser.parser_state.state_stack), State(parser))

    @cached_property
    def complete(self) -> bool:
        """Whether no line is left unfinished."""
        return self[END] is not None

    def fits(self, *terminals: str) -> bool:
        """Whether these terminals can come next, in this order."""
        following = self[terminals[0]]
        return following is not None and (len(terminals) == 1 or following.fits(*terminals[1:]))


_states: dict[tuple[object, ...], State] = {}
"""By Lark's stack. Lark does not document that, so pyproject.toml bounds its version."""


@cache
def start_state() -> State:
    """The state at the start of a file."""
    return State(_lark().parse_interactive(""))
