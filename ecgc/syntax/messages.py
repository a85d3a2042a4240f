"""Syntax errors in the writer's terms."""

import unicodedata
from collections.abc import Sequence

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Edit, Span, Suggestion
from ecgc.syntax.habits import advice_on_line
from ecgc.syntax.keywords import BLOCKS, DEFINITIONS, QUALIFIERS, SECTIONS
from ecgc.syntax.lexer import Token
from ecgc.syntax.notation import END, State
from ecgc.syntax.repairs import SPELLINGS, Repair, is_comment_sign

_OPERATOR = "an operator such as `<-->`"
_ARROWS = "`a <--> b` identifies two slots, and `a <-- value` fills one"
_PARENTS = "parents come right after the name, as in `subcase of First, Second`"
_EVOKES = "write it as `evokes Type as name`"
_TYPE = "a type follows a colon, as in `name: Type`"
_WORD = 'write a word as `"run"`, or in full as `"run": Motion as Run, past "ran"`'
_TERM = "write a place's roles as in `at(mover, path.goal)`"
_STEP = "an arc is `takes`, `gives`, `needs` or `unless`, and a place: `takes 2 energy(mover)`"
_PAIR = "write a pair as `source.mover -> target.quantity`"
_PROBABILITIES = "write up to three numbers from 0 to 1, as in `[0.8]` or `[1.0, 0.9]`"

# For a line that cannot end yet: what it needs and a hint, by terminals that fit there.
# The first row that fits is used.
_NEEDS: list[tuple[tuple[str, ...], str, str]] = [
    (("RIGHT",), "`,` or `)`", _TERM),
    (("NAME", "RIGHT"), "a role", _TERM),
    (("NUMBER", "NAME", "TAKES"), "a place", _STEP),
    (("NUMBER",), "a number", "write digits, as in `3` or `0.5`"),
    (("STRING", "TAKES"), "a string or a schema", 'write a test as `needs time: "past"`'),
    (("CHAIN", "TAKES"), "an x-schema or a role", "write `runs Name` or `runs self.role`"),
    (("STRING", "EVOKES"), "a name or a value", _ARROWS),
    (("STRING",), "a string", "a spelling or an ending goes in double quotes"),
    (("BECOMES",), "`becomes`", 'write a rule as `"y" becomes "ies"`'),
    (("NAME", "STRING", "COMMA", "NAME", "STRING"), "a name", _WORD),
    (("CHAIN",), "a name", "a constraint has a name, or dotted names, on each side"),
    (("ONTOLOGY_TYPE", "AS"), "a type", _EVOKES),
    (("ONTOLOGY_TYPE",), "a type", _TYPE),
    (("NAME", "COMMA"), "the name of a parent", _PARENTS),
    (("NAME",), "a name", "the name goes on the same line"),
    (("AS",), "`as`", _EVOKES),
    (("COLON",), "`:`", _TYPE),
    (("IDENTIFY",), _OPERATOR, _ARROWS),
    (("PAIR",), "`->`", _PAIR),
    (("OR",), "`|`", "a dimension has several values, as in `dimension Singular | Plural`"),
    (("FILL",), "`<--` or `!=`", 'write a word\'s feature as `"Frau", gender <-- "feminine"`'),
    (("PROBABILITY",), "a probability", _PROBABILITIES),
    (("CLOSE",), "`]`", _PROBABILITIES),
    (("CONSTRUCTION",), "`construction`", "write `general construction` and a name"),
    (("SCHEMA",), "`schema`", "`feature` and `semantic` are kinds of schema"),
]

# The same for the start of a line.
_STARTS: list[tuple[tuple[str, ...], str, str]] = [
    (("TAKES",), "an arc", _STEP),
    (
        ("NAME", "LEFT"),
        "a place",
        "a place is a name, perhaps with roles and tokens: `at(a, b): 1`",
    ),
    (
        ("TRANSITION",),
        "`places` or `transition`",
        "`subcase of`, `meaning` and `places` come first, in that order",
    ),
    (("STRING", END), "a word in double quotes", _WORD),
    (("NAME", "COLON", "NAME", "STRING", "BECOMES"), "an inflection", "write `name: Construction`"),
    (("NAME", END), "a role", "a role is a name, or `name: Type`"),
    (("CHAIN", "PAIR"), "a pair", _PAIR),
    (("CHAIN",), "a constraint", _ARROWS),
    (("OPTIONAL",), "a constituent", "a constituent is written as `name: Type`"),
    (("FORM",), "`constructional`, `form` or `meaning`", "these are a construction's blocks"),
    (("SCHEMA",), "`schema` or `construction`", "a grammar is a list of definitions"),
]

_INSERTED = {
    "COLON": ("`:`", _TYPE),
    "COMMA": ("`,`", "put a comma between the two"),
    "IDENTIFY": (_OPERATOR, _ARROWS),
}


def explain(
    repair: Repair, tokens: Sequence[Token], state: State, file: str, could_be_name: bool
) -> Diagnostic:
    """The mistake that a repair undoes. `state` is the parser's where the repair is made."""
    problem = _by_repair(repair, tokens, state, file, could_be_name)
    advice = advice_on_line(tokens, repair.position, state)
    if advice is None or repair.mistake in ("misspelt", "reserved"):
        return problem
    return evolve(problem, hint=advice, fix=())


def _by_repair(
    repair: Repair, tokens: Sequence[Token], state: State, file: str, could_be_name: bool
) -> Diagnostic:
    token = tokens[repair.position]
    previous = tokens[repair.position - 1]
    if repair.mistake == "misspelt":
        return _misspelt(token, repair.tokens[0].text, file, could_be_name)
    if repair.mistake == "reserved":
        message = f"{_shown(token)} is a reserved word in a `.grm` file"
        return Diagnostic("syntax", message, token.span(file), hint="choose another name")
    if token.keyword in QUALIFIERS and state.complete and not repair.tokens:
        message = f"{_shown(token)} cannot stand before {_shown(tokens[repair.position + 1])}"
        return Diagnostic("syntax", message, token.span(file), hint="remove it")
    if token.keyword in QUALIFIERS and previous.keyword in DEFINITIONS and not repair.tokens:
        message = f"{_shown(token)} goes before {_shown(previous)}"
        return Diagnostic("syntax", message, token.span(file), hint="swap the two words")
    if repair.mistake == "unexpected":
        return _unexpected(repair, previous, token, state, file)
    if repair.tokens[0].type in BLOCKS + SECTIONS + DEFINITIONS and state.complete:
        return _missing_heading(token, repair.tokens[0].type, file)
    return _missing(repair.tokens, previous, token, state, file)


def _misspelt(token: Token, keyword: str, file: str, could_be_name: bool) -> Diagnostic:
    span, hint = token.span(file), f"did you mean `{keyword}`?"
    if could_be_name:
        hint += " If it is a name, indent it further"
    fault = "does not fit here" if token.keyword else "is not a keyword"
    message, change = f"{_shown(token)} {fault}", Suggestion.change_to(keyword, span)
    if could_be_name:
        return Diagnostic("syntax", message, span, hint=hint, suggestions=(change,))
    return Diagnostic("syntax", message, span, hint=hint, fix=change.edits)


def _missing_heading(token: Token, terminal: str, file: str) -> Diagnostic:
    if terminal in DEFINITIONS:
        expected, hint = "`schema` or `construction`", "a definition begins with one of them"
    elif terminal in BLOCKS:
        expected, hint = "a name or a keyword", _TYPE
    else:
        expected = f"`{terminal.lower()}`"
        hint = f"{terminal.lower()} are listed under that keyword"
    message = f"expected {expected} before {_shown(token)}"
    return Diagnostic("syntax", message, token.span(file), hint=hint)


def _missing(
    inserted: Sequence[Token], previous: Token, token: Token, state: State, file: str
) -> Diagnostic:
    first = inserted[0]
    if len(inserted) == 1 and first.type in _INSERTED:
        expected, hint = _INSERTED[first.type]
    else:
        expected, hint = _expectation(state)
    if previous.text == "or" and not previous.starts_line:
        hint = 'alternatives have `|` between them, as in `case <-- "nom" | "acc"`'
    if token.starts_line:
        message, span = f"expected {expected} after {_shown(previous)}", previous.span(file)
    else:
        message = f"expected {expected} between {_shown(previous)} and {_shown(token)}"
        span = token.span(file)
    # A word on the next line may be something other than a further parent.
    is_certain = first.text and (first.type == "CLOSE" or not token.starts_line)
    if first.type == "COLON":  # in the middle of a line, a name may be a keyword gone wrong
        is_certain = is_certain and (previous.starts_line or previous.keyword in BLOCKS)
    text = " as" if first.type == "AS" else first.text
    fix = (Edit(first.span(file), text),) if is_certain else ()
    return Diagnostic("syntax", message, span, hint=hint, fix=fix)


def _unexpected(
    repair: Repair, previous: Token, token: Token, state: State, file: str
) -> Diagnostic:
    span = token.span(file)
    put = repair.tokens[0] if repair.tokens else None
    if token.type == "BAD_ARROW" and put and put.type == "FILL":
        return _wrong_arrow(token, bool(put.text), span)
    expected, hint = _expectation(state)
    if put and put.type in BLOCKS + SECTIONS + DEFINITIONS and token.type == "NAME":
        expected, hint = "a keyword", f"`{put.type.lower()}` would fit here"
    elif put and put.type == "SUBCASE":
        expected, hint = "`subcase of`", _PARENTS
    elif put and put.text and put.type in _INSERTED:
        expected, hint = _INSERTED[put.type]
    elif state.complete and not token.starts_line and not (put and put.type == "NAME"):
        message = f"unexpected {_shown(token)} after {_shown(previous)}"
        advice = "a name with spaces needs backticks" if token.type == "NAME" else "remove it"
        if token.type in ("NAME", "COLON") and state["SUBCASE"]:
            advice = f"{_PARENTS}; a name with spaces needs backticks"
        hint = _hint_on(token, previous, state) or advice
        return Diagnostic("syntax", message, span, hint=hint)
    message = f"expected {expected}, found {_shown(token)}"
    return Diagnostic("syntax", message, span, hint=_hint_on(token, previous, state) or hint)


def _wrong_arrow(token: Token, is_fill: bool, span: Span) -> Diagnostic:
    fix = (Edit(span, SPELLINGS["FILL"]),) if is_fill else ()
    hint = "`<--` fills a slot with a value" if is_fill else _ARROWS
    if token.text == "<>":
        hint = "`a != value` excludes a value"
    return Diagnostic("syntax", f"{_shown(token)} is not an operator", span, hint=hint, fix=fix)


def _expectation(state: State) -> tuple[str, str]:
    if not state.complete and state["COLON"] and state["IDENTIFY"]:
        return f"`:` or {_OPERATOR}", "a role without a type goes under `roles`"
    if state.fits("STRING", "EVOKES") and not state["NAME"]:
        return "a pattern", 'a regular expression goes in double quotes, as in `"[0-9]+"`'
    return next(
        (expected, hint)
        for terminals, expected, hint in (_STARTS if state.complete else _NEEDS)
        if state.fits(*terminals)
    )


def _hint_on(token: Token, previous: Token, state: State) -> str | None:
    """Advice for what people bring along from other notations."""
    text = token.text
    if text.startswith("."):
        return None if state["PROBABILITY"] else "a dot joins two names, with no spaces around it"
    if is_comment_sign(previous, token):
        return "a comment begins with `//`"
    if text in ("|", "&") and previous.type in ("NAME", "CHAIN"):
        return "`|` and `&` join the types or strings after `:`, `<--` or `!=`"
    if text == "@":
        return "an ontology type is `@` and a name, with no space between"
    if text == ":" and state["IDENTIFY"]:
        return "`name: Type` goes under `roles` or `constituents`, not among constraints"
    if state["BEFORE"] and previous.text.endswith((".f", "_f")):
        return "word order is `a.f before b.f`, `meets` with nothing between, or `joins` in a word"
    if text == "(" and state["OPEN"]:
        return "probabilities go in square brackets, as in `[0.8]`"
    if token.type == "IDENTIFY" and state.complete and not token.starts_line:
        return "a constraint has two sides: write another for the third slot"
    if token.keyword == "SUBCASE":
        return _PARENTS
    if token.type == "STRAY" and any(map(str.isalnum, text)) and not state["PROBABILITY"]:
        if state["STRING"]:
            return f'put a value in quotes: "{text}"'
        return "put backticks around a name that starts with a digit or has other signs in it"
    return None


def _shown(token: Token) -> str:
    text = token.text
    if not text:
        return "the end of the file" if token.type == END else "the name"
    if token.type == "STRAY" and not text.isprintable():
        return f"character U+{ord(text[0]):04X} {unicodedata.name(text[0], '')}".rstrip()
    if len(text) > 40:
        text = f"{text[:40]}…"
    return text if text.startswith("`") else f"`{text}`"
