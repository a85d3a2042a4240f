"""Whether a word that spells a keyword is one where it stands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ecgc.syntax.notation import State, pattern

if TYPE_CHECKING:
    from ecgc.syntax.lexer import Token

DEFINITIONS = ("SCHEMA", "CONSTRUCTION")
QUALIFIERS = ("GENERAL", "ABSTRACT", "FEATURE", "SEMANTIC")
LISTS = ("PARADIGM", "WORDS")
ITEMS = (*DEFINITIONS, *QUALIFIERS, "MAP", "SITUATION", "PACKAGE", "IMPORT", *LISTS, "XSCHEMA")
BLOCKS = ("CONSTRUCTIONAL", "FORM", "MEANING")
SECTIONS = ("CONSTITUENTS", "ROLES", "CONSTRAINTS")
HEADINGS = (*BLOCKS, *SECTIONS, "EVOKES", "SUBCASE")
PATTERNS = ("MATCHES", "GUESSES")
OPERATORS = (
    *PATTERNS,
    "IDENTIFY",
    "FILL",
    "BEFORE",
    "MEETS",
    "JOINS",
    "INCLUDES",
    "DIFFERS",
    "AT_MOST",
    "EXCLUDE",
    "PAIR",
)
NET_HEADINGS = ("PLACES", "TRANSITION")
NET_STEPS = ("TAKES", "GIVES", "NEEDS", "UNLESS", "RUNS", "LASTS", "WEIGHT")
REPEATS = ("REPEATED", "INCLUDES")
UNRESERVED = ("PAIRS", "OMISSIBLE", "DIMENSION")
"""Keywords only before what cannot follow a name."""
NATIVE = (
    *LISTS,
    *UNRESERVED,
    *REPEATS,
    *PATTERNS,
    "BECOMES",
    "EVERY",
    "JOINS",
    "XSCHEMA",
    *NET_HEADINGS,
    *NET_STEPS,
)
"""Keywords that ICSI's tools lack. In a `.grm` file they are names like any other."""
_LOOSE = ("STRAY", "PROBABILITY", "BAD_ARROW")


def terminal_at(tokens: Sequence[Token], index: int, state: State, reserved: bool) -> str:
    """The terminal that the parser, being in `state`, should take a token for."""
    token = tokens[index]
    if token.keyword is None:
        return _loose_terminal(token, state) if token.type in _LOOSE else token.type
    as_name, as_keyword = state["NAME"], state[token.keyword]
    if reserved or as_name is None:
        return token.keyword
    ahead = tokens[index + 1 : index + 3]
    if as_keyword is None:
        is_keyword = _is_misplaced_heading(token, ahead[0], state)
    elif token.keyword in NET_HEADINGS + NET_STEPS:
        is_keyword = ahead[0].type == "NAME" and ahead[0].line == token.line
    elif token.keyword == "REPEATED":
        is_keyword = ahead[0].type == "NAME" and ahead[0].line == token.line
        is_keyword &= not _looks_like_member(token, ahead) or ahead[1].type == "COLON"
    elif token.keyword == "DIMENSION":
        # Without the `|`, `dimension size` is two roles, where roles can stand.
        is_keyword = ahead[-1].type == "OR" or not _can_read(as_name, ahead[:1])
    elif token.keyword == "PAIRS":
        is_keyword = _begins_pair(ahead) or not _can_read(as_name, ahead[:1])
    elif _looks_like_member(token, ahead):
        is_keyword = _can_read(as_keyword, ahead) or not _can_read(as_name, ahead)
    elif token.keyword in ITEMS:
        is_keyword = _opens_item(token, ahead[0]) or not _can_read(as_name, ahead[:1])
    else:
        is_keyword = True
    return token.keyword if is_keyword else "NAME"


def _begins_pair(ahead: Sequence[Token]) -> bool:
    """Whether they begin a line that could not follow a role called `pairs`."""
    return ahead[0].type == "CHAIN" or bool(pattern("PAIR").fullmatch(ahead[-1].text))


def _loose_terminal(token: Token, state: State) -> str:
    """Numbers, parentheses, `->` and the signs of arithmetic are tokens only where they fit."""
    fitting = (
        terminal
        for terminal in ("NUMBER", "LEFT", "RIGHT", "ARITHMETIC", "PAIR")
        if state[terminal]
    )
    return next((t for t in fitting if pattern(t).fullmatch(token.text)), token.type)


def _is_misplaced_heading(token: Token, following: Token, state: State) -> bool:
    """Taking it for a name would hide a mistake, as in `mover:` with `constraints` under it."""
    if not token.starts_line:
        return False
    if state.complete:
        return token.keyword == "SUBCASE" and following.keyword == "OF"
    if token.keyword in ITEMS:
        return _opens_item(token, following)
    if token.keyword in NET_HEADINGS + NET_STEPS:
        return state.fits("NAME", "TRANSITION")
    return token.keyword in HEADINGS and token.text.islower()


def _looks_like_member(token: Token, ahead: Sequence[Token]) -> bool:
    """Whether its line goes on as `name: Type` or `name <--> other` would."""
    sign = ahead[0].keyword or ahead[0].type
    return (sign == "COLON" or sign in OPERATORS) and ahead[-1].line == token.line


def _opens_item(token: Token, following: Token) -> bool:
    if token.column == 1:
        return True
    if not token.starts_line or following.line != token.line:
        return False
    # An indented `schema Path` is far likelier than two roles with these names.
    return token.keyword in DEFINITIONS or (
        token.keyword in QUALIFIERS and following.keyword in DEFINITIONS
    )


def _can_read(state: State, tokens: Sequence[Token]) -> bool:
    if not tokens:
        return True
    readings = (state[terminal] for terminal in (tokens[0].type, tokens[0].keyword) if terminal)
    return any(after and _can_read(after, tokens[1:]) for after in readings)
