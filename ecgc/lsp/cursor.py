"""What is being typed, judged from the text before the cursor, which seldom parses."""

import re
from typing import NamedTuple

from ecgc.diagnostics import Span
from ecgc.lsp.texts import Text
from ecgc.syntax import ast, notation
from ecgc.syntax.keywords import BLOCKS, DEFINITIONS, ITEMS, SECTIONS
from ecgc.syntax.lexer import Token, lex
from ecgc.syntax.notation import State, start_state
from ecgc.syntax.quoting import unquote_name
from ecgc.syntax.recovery import fit_to_grammar

_STAND_IN = "_"


class Cursor(NamedTuple):
    """The name that is being typed, with the tokens and the parser's state before it."""

    word: Span
    """The part of a name that is typed so far, with any `@`."""
    chain: ast.Chain
    """The names before it, up to the last dot."""
    before: list[Token]
    """Each typed as the terminal that it is."""
    state: State

    def terminal(self, back: int) -> str:
        """The type of the token that is `back` tokens before the cursor, or "" if none is."""
        return self.before[-back].type if back <= len(self.before) else ""

    def latest(self, *terminals: str) -> str:
        """Which of some keywords came last in this item."""
        for token in reversed(self.before):
            if token.type in (*terminals, *ITEMS):
                return token.type if token.type in terminals else ""
        return ""

    @property
    def pole(self) -> str:
        """`f` in a form block, `m` in a meaning block, and elsewhere the empty string."""
        return {"FORM": "f", "MEANING": "m"}.get(self.latest(*BLOCKS, "CONSTITUENTS"), "")

    @property
    def section(self) -> str:
        """The terminal of the last heading above it in this item, such as `ROLES`."""
        return self.latest(*BLOCKS, *SECTIONS)

    @property
    def definition(self) -> tuple[str, str] | None:
        """The keyword and the name of the definition that the cursor is in."""
        for keyword, name in zip(self.before[-2::-1], self.before[:0:-1], strict=True):
            if keyword.type in (*DEFINITIONS, "XSCHEMA"):
                return keyword.type.lower(), unquote_name(name.text)
        return None


def cursor_at(text: Text, point: Span, above: list[str], reserved: bool) -> Cursor | None:
    """What is being typed at `point`, or None in a comment or a string.

    `above` has the lines before the cursor's, from the start of an item or of the file.
    """
    line = text.line(point.line)[: point.column - 1]
    start, word, chain = typed_chain(line)
    lines = [*above, line[:start] + _STAND_IN]
    tokens = lex("\n".join(lines), text.file).tokens
    place = len(lines), start + 1
    if len(tokens) < 2 or (tokens[-2].line, tokens[-2].column) != place:
        return None
    fitted = fit_to_grammar(list(tokens), text.file, reserved).tokens
    state, kept = start_state(), set(fitted)
    for token in tokens:
        token.type = token.type if token in kept else token.keyword or token.type
    # Repairs are welcome above, but the cursor's own line is unfinished rather than wrong.
    earlier = (token for token in fitted if token.line < len(lines))
    for token in (*earlier, *(token for token in tokens[:-2] if token.line == len(lines))):
        state = state[token.type] or state
    return Cursor(point._replace(column=word + 1), chain, tokens[:-2], state)


def typed_chain(line: str) -> tuple[int, int, ast.Chain]:
    """Where the chain that ends a line starts, where its last name does, and the names before."""
    name = notation.pattern_source("NAME")
    chains = re.finditer(rf"(?P<above>(?:{name}\.)*)(?P<word>@?(?:{name}|`[^`]*$)?)", line)
    last = next(match for match in chains if match.end() == len(line))
    parts = notation.pattern("NAME").findall(last["above"])
    rooted = bool(parts) and parts[0].lower() == "self"
    chain = ast.Chain(tuple(map(unquote_name, parts[1:] if rooted else parts)), rooted)
    return last.start(), last.start("word"), chain
