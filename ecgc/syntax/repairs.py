"""The small edits that might undo a syntax error."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from attrs import evolve

from ecgc.diagnostics import near_spellings
from ecgc.syntax import notation
from ecgc.syntax.keywords import BLOCKS, DEFINITIONS, ITEMS, OPERATORS, QUALIFIERS, SECTIONS
from ecgc.syntax.lexer import Token
from ecgc.syntax.notation import State

SPELLINGS = {"COLON": ":", "COMMA": ",", "AS": "as", "CLOSE": "]", "FILL": "<--"}

_FINISHERS = (
    "CLOSE",
    "RIGHT",
    "PROBABILITY",
    "NAME",
    "COLON",
    "IDENTIFY",
    "PAIR",
    "AS",
    "BECOMES",
    "STRING",
    "NUMBER",
    "OR",
    "FILL",
    *ITEMS,
)

# How readily a repair is believed, if several make the text fit.
SPELLING, PUNCTUATION, GUESS = range(3)


class Repair(NamedTuple):
    """Puts `tokens` in place of the `removed` tokens from `position` on."""

    mistake: Literal["misspelt", "reserved", "missing", "unexpected"]
    doubt: int
    position: int
    removed: int
    tokens: tuple[Token, ...] = ()


def respellings(tokens: Sequence[Token], index: int, state: State) -> Iterator[Repair]:
    """Repairs that read the name at `index` as a keyword which it nearly spells."""
    token = tokens[index]
    if token.type != "NAME" or token.text.startswith("`") or (token.keyword and token.column == 1):
        return
    keywords = notation.keywords()
    fitting = [word for word, terminal in keywords.items() if state[terminal]]
    for word in near_spellings(token.text.lower(), fitting, most=2) if fitting else ():
        terminal = keywords[word]
        if token.keyword in BLOCKS and terminal in DEFINITIONS and state[token.keyword]:
            continue  # an indented `constructional Agreement` lacks its colon
        # An indented `mat Noun` lacks a colon, and is no attempt at a `map`.
        if token.column == 1 or terminal not in ITEMS or terminal in DEFINITIONS + QUALIFIERS:
            yield Repair("misspelt", SPELLING, index, 1, (_recast(token, terminal, word),))


def candidates(
    tokens: Sequence[Token], index: int, state: State, failed: int, reserved: bool
) -> Iterator[Repair]:
    """Repairs at `index`, for a parse that came to a halt at `failed`. The likelier come first."""
    token = tokens[index]
    yield from respellings(tokens, index, state)
    if token.type == "NAME":
        yield from _in_header(tokens[index - 1], token, tokens[index + 1], index, state)
    may_be_name = (state.complete or not token.starts_line) and not _defines(tokens, index)
    if reserved and token.keyword and may_be_name:
        yield Repair("reserved", PUNCTUATION, index, 1, (_recast(token, "NAME", token.text),))
    if index > 0 and index == failed and token.type == "BAD_ARROW":
        yield Repair("unexpected", PUNCTUATION, index, 1, (_arrow(token, tokens[index + 1]),))
    if index > 0:
        yield from _insertions(tokens[index - 1], token, index, state, index == failed)
    if state.complete and token.keyword in QUALIFIERS and tokens[index + 1].keyword in DEFINITIONS:
        yield Repair("unexpected", PUNCTUATION, index, 1)
    opens_item = token.column == 1 and token.keyword in ITEMS
    if index == failed and token.type != notation.END and not opens_item:
        yield from _replacements(tokens[index - 1], token, index, state)
    if index == failed and token.starts_line and not state.complete:
        yield Repair("missing", GUESS, index, 0, ending(tokens[index - 1], state))
    if token.type in ("NAME", "CHAIN") and state.complete and not token.starts_line:
        yield Repair("unexpected", GUESS, index, 1)
    if token.type != notation.END:
        yield from _guessed_keywords(token, tokens[index + 1], index, state)


def _defines(tokens: Sequence[Token], index: int) -> bool:
    """Whether a line begins here as `schema Name` does."""
    token = tokens[index]
    if not token.starts_line or token.keyword not in DEFINITIONS:
        return False
    return tokens[index + 1].type == "NAME" and not tokens[index + 1].starts_line


def _in_header(
    previous: Token, token: Token, following: Token, index: int, state: State
) -> Iterator[Repair]:
    """Slips in the first line of a definition, which would spoil all its other lines."""
    goes_on = following.type == "NAME" and not following.starts_line
    if token.column == 1 and state.complete:
        if token.keyword == "CONSTRUCTIONAL" and goes_on and not following.keyword:
            keyword = _recast(token, "CONSTRUCTION", "construction")
            yield Repair("misspelt", SPELLING, index, 1, (keyword,))
        elif following.starts_line and not token.keyword:
            indented = previous.indent > 1 or following.column > 1
            if indented or following.keyword in ITEMS:
                yield from definition_keywords(token, index)
    elif goes_on and not token.starts_line:
        if token.keyword in QUALIFIERS and previous.keyword in DEFINITIONS:
            yield Repair("unexpected", SPELLING, index, 1)
        elif state["SUBCASE"] and token.text.islower() and token.keyword in (None, "OF"):
            yield Repair("unexpected", SPELLING, index, 1, (_recast(token, "SUBCASE", ""),))


def definition_keywords(name: Token, index: int) -> Iterator[Repair]:
    """Repairs that put a forgotten `schema` or `construction` before a name."""
    for terminal in DEFINITIONS:
        keyword = evolve(_recast(name, terminal, ""), end_column=name.column)
        yield Repair("missing", PUNCTUATION, index, 0, (keyword,))


def is_comment_sign(previous: Token, token: Token) -> bool:
    """Whether a token begins a comment in another language, as `#` and `%` do."""
    touches = (previous.line, previous.end_column) == (token.line, token.column)
    return not touches and (token.text[:1] in ("#", "%", ";", "/") or token.text == "--")


def ending(previous: Token, state: State) -> tuple[Token, ...]:
    """Blank tokens that finish the line."""
    tokens: list[Token] = []
    while not state.complete:
        terminal = next(terminal for terminal in _FINISHERS if state[terminal])
        following = state[terminal]
        assert following is not None
        state = following
        tokens.append(_after(previous, terminal, ""))
    return tuple(tokens)


def _insertions(
    previous: Token, token: Token, index: int, state: State, halted_here: bool
) -> Iterator[Repair]:
    terminals = ["COMMA", "CLOSE"] if token.column > previous.indent else ["CLOSE"]
    if not state.complete and (halted_here or token.starts_line or token.keyword):
        terminals.insert(0, "NAME")
    opens_section = token.keyword in SECTIONS and token.text.islower()
    if not token.starts_line and previous.keyword != "AS" and not opens_section:
        terminals += ["COLON", "AS", "IDENTIFY"]
    for terminal in terminals:
        if state[terminal]:
            inserted = _after(previous, terminal, SPELLINGS.get(terminal, ""))
            yield Repair("missing", PUNCTUATION, index, 0, (inserted,))


def _replacements(previous: Token, token: Token, index: int, state: State) -> Iterator[Repair]:
    is_wordlike = token.type == "STRAY" and token.text[-1].isalnum()
    if is_wordlike and not state["STRING"] and not state["CHAIN"] and token.text[0].isdigit():
        yield Repair("unexpected", PUNCTUATION, index, 1, (_recast(token, "NAME", token.text),))
    # What follows a dot or another language's comment sign must not be read as if it stood alone.
    is_loose = not token.text.startswith(".") and not is_comment_sign(previous, token)
    if token.type not in ("NAME", "CHAIN") and is_loose:
        # Without its arrow a constraint is two roles, which is seldom what was meant.
        is_arrow = token.type in ("IDENTIFY", "FILL", "BAD_ARROW")
        yield Repair("unexpected", GUESS if is_arrow else PUNCTUATION, index, 1)
    if is_loose and not token.starts_line and token.type not in OPERATORS:
        for terminal in ("COLON", "COMMA", "IDENTIFY", "NAME", "PROBABILITY"):
            if state[terminal]:
                text = SPELLINGS.get(terminal, "")
                yield Repair("unexpected", GUESS, index, 1, (_recast(token, terminal, text),))


def _guessed_keywords(token: Token, following: Token, index: int, state: State) -> Iterator[Repair]:
    """A heading that is absent or beyond recognition, without which every later line would fail."""
    terminals = [] if token.type == "STRING" else ["SUBCASE"]
    if token.column == 1 or following.keyword == "SUBCASE" or not state.complete:
        terminals += DEFINITIONS
    if token.starts_line:
        terminals += [*reversed(SECTIONS), *BLOCKS]
        # Under `roles` any words fit, so it would excuse every mistake among constituents.
        if not state["CHAIN"]:
            terminals.remove("ROLES")
    for terminal in terminals:
        if state[terminal]:
            keyword = _recast(token, terminal, "")
            if terminal in SECTIONS + DEFINITIONS or (terminal in BLOCKS and token.type == "COLON"):
                inserted = evolve(keyword, end_column=token.column)
                yield Repair("missing", GUESS, index, 0, (inserted,))
            if not token.keyword and (token.type == "NAME" or terminal == "SUBCASE"):
                yield Repair("unexpected", GUESS, index, 1, (keyword,))


def _arrow(token: Token, right: Token) -> Token:
    """Only a value on the right shows which arrow was meant."""
    is_fill = right.type in ("STRING", "ONTOLOGY_TYPE") and token.text in ("=", ":=", "<-", "<---")
    return _recast(token, "FILL", SPELLINGS["FILL"] if is_fill else "")


def _recast(token: Token, terminal: str, text: str) -> Token:
    return Token(
        terminal, text, token.line, token.column, token.end_column, token.indent, damaged=True
    )


def _after(previous: Token, terminal: str, text: str) -> Token:
    end = previous.end_column
    return Token(terminal, text, previous.line, end, end, previous.indent, damaged=True)
