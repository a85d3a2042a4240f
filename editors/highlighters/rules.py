"""The parser's choices, as rules that an editor's regular expressions can follow.

An editor reads from left to right, and the first rule that matches takes the next token.
Patterns keep to what all three dialects have, and `{name}` stands for a piece that each
dialect spells in its own way: `letter`, `inner` (a later character of a word) and `space`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from lark import Lark

from ecgc.render.highlighting import BEFORE_TYPES
from ecgc.syntax import keywords as roles
from ecgc.syntax import notation


class Rule(NamedTuple):
    kind: str
    pattern: str
    place: Literal["anywhere", "margin", "line start"] = "anywhere"
    ahead: str = ""
    """What must come next."""
    unless: str = ""
    """What must not."""
    expects: str = ""
    """The key in `expected()` of the token after this one, which may be on a later line."""


@cache
def _grammar() -> Lark:
    source = files("ecgc.grammar").joinpath("ecg.lark").read_text(encoding="utf-8")
    return Lark(source, parser="lalr", start="module")


def _symbols_under(rule: str) -> set[str]:
    found, waiting = set(), [rule]
    while waiting:
        name = waiting.pop()
        for production in (r for r in _grammar().rules if r.origin.name == name):
            new = {symbol.name for symbol in production.expansion} - found
            found |= new
            waiting += new
    return found


def either(*patterns: str) -> str:
    return f"(?:{'|'.join(patterns)})"


def words(terminals: Iterable[str]) -> str:
    spelled = (word for word, terminal in notation.keywords().items() if terminal in terminals)
    return either(*sorted(spelled))


def _signs(*terminals: str) -> str:
    sources = (notation.pattern_source(terminal).removeprefix("(?:") for terminal in terminals)
    signs = [sign for source in sources for sign in re.sub(r"\\|\)$", "", source).split("|")]
    return either(*sorted(signs, key=lambda sign: (-len(sign), sign)))


KEYWORDS = set(notation.keywords().values())
OPENERS = set(roles.ITEMS) - set(roles.QUALIFIERS)
WORD_OPERATORS = KEYWORDS & {*roles.OPERATORS, "BECOMES"}
INFIXES = {*WORD_OPERATORS, "AS"}
SIGNS = set(roles.OPERATORS) - KEYWORDS

WORD = "{letter}{inner}*"
NAME = either(WORD, r"`(?:[^`\\]|\\.)*`")
GOES_ON = either("{inner}", r"\.")
A_NAME_FOLLOWS = "{space}+" + either("{letter}", "[`@]")
_RELATION = either("{space}*" + _signs(*SIGNS), "{space}+" + words(INFIXES) + A_NAME_FOLLOWS)
_AS_CHAIN = either(GOES_ON, _RELATION)
_AS_MEMBER = either(GOES_ON, _RELATION, "{space}*:")
_FORM_OR_FEATURE = "{space}*" + NAME + "{space}*" + either('"', _signs("FILL", "DIFFERS"))

NEW_LINE_HEADING = words({*roles.HEADINGS, *roles.DEFINITIONS}) + either("{space}", ":", "$")
"""At the start of a line, this is not the missing end of the line above."""

COMMENTS = [Rule("annotation", "//@{space}.*"), Rule("comment", "//.*")]


def expected() -> dict[str, Rule]:
    """What a rule can ask for next. If it is not there, the usual rules apply."""
    return {
        "type": Rule("type", NAME, unless=GOES_ON),
        "namespace": Rule("namespace", NAME + "(?::(?:{inner}|/)+)?"),
        "name": Rule("name", words(KEYWORDS), unless=either(GOES_ON, "{space}*[|&]")),
    }


def definitions() -> dict[str, tuple[list[Rule], list[Rule]]]:
    """For each kind of item: the rules that open one, and the keywords that it can hold."""
    items = {s.name for r in _grammar().rules if "module" in r.origin.name for s in r.expansion}
    under = {item: _symbols_under(item) for item in sorted(items) if "module" not in item}
    return {
        item: (list(_openers(symbols & OPENERS)), list(_keywords(symbols & KEYWORDS)))
        for item, symbols in under.items()
    }


def _openers(terminals: set[str]) -> Iterator[Rule]:
    expects = "namespace" if terminals & {"PACKAGE", "IMPORT"} else "type"
    opener = Rule("item", words(terminals), unless=_AS_MEMBER, expects=expects)
    yield opener._replace(place="margin")
    yield opener._replace(place="line start", ahead=A_NAME_FOLLOWS)
    if usual := terminals & set(roles.DEFINITIONS):
        yield opener._replace(pattern=words(usual), ahead=A_NAME_FOLLOWS)
    if qualifiers := [q for q in roles.QUALIFIERS if _can_qualify(q, terminals)]:
        yield opener._replace(pattern=words(qualifiers) + "{space}+" + words(terminals))


def _can_qualify(qualifier: str, openers: set[str]) -> bool:
    return any(notation.start_state().fits(qualifier, opener) for opener in openers)


def _keywords(terminals: set[str]) -> Iterator[Rule]:
    def keyword(kind: str, among: Iterable[str], **details: str) -> Iterator[Rule]:
        chosen = terminals.intersection(among)
        terminals.difference_update(chosen)
        for group, expects in ((chosen & BEFORE_TYPES, "type"), (chosen - BEFORE_TYPES, "")):
            if group:
                yield Rule(kind, words(group), unless=_AS_MEMBER, expects=expects)._replace(
                    **details
                )

    terminals -= {*roles.ITEMS, "OF"}
    if "SUBCASE" in terminals:
        yield Rule(
            "parents",
            words({"SUBCASE"}) + "{space}+" + words({"OF"}),
            unless=GOES_ON,
            expects="type",
        )
    if infixes := terminals & INFIXES:
        yield Rule("name", words(infixes), "line start", unless=GOES_ON)
    yield from keyword("operator", WORD_OPERATORS, expects="name")
    yield from keyword("keyword", INFIXES, expects="name")
    yield from keyword("block", roles.BLOCKS, unless=_AS_CHAIN)
    yield from keyword("parents", ["SUBCASE"])
    yield from keyword("evokes", ["EVOKES"])
    yield from keyword("section", [*roles.HEADINGS, "PAIRS"])
    yield from keyword("block", ["PLACES"], unless=either(_AS_MEMBER, "[(]"))
    yield from keyword("block", roles.NET_HEADINGS, ahead=A_NAME_FOLLOWS, expects="name")
    yield from keyword("keyword", BEFORE_TYPES, ahead=A_NAME_FOLLOWS)
    yield from keyword("keyword", ["EVERY"], ahead='{space}*"')
    number_follows = "{space}+[0-9.]"
    yield from keyword(
        "keyword", KEYWORDS, ahead=either(A_NAME_FOLLOWS, number_follows), expects="name"
    )


def common() -> list[Rule]:
    """What is tried after the keywords."""
    return [
        Rule("string", r'"(?:[^"\\]|\\.)*"?'),
        Rule("operator", _signs(*SIGNS - BEFORE_TYPES), expects="name"),
        Rule("operator", "[|&]", expects="type"),
        Rule("type", NAME, ahead="{space}*[|&]"),
        Rule("operator", _signs(*SIGNS & BEFORE_TYPES), expects="type"),
        Rule("operator", "[-+*/%]", unless="[*/]", expects="name"),
        Rule("punctuation", ",", ahead=_FORM_OR_FEATURE, expects="name"),
        Rule("punctuation", ",", ahead="(?:{space}|{inner}|[.,`])*[)]", expects="name"),
        Rule("punctuation", "[:,]", expects="type"),
        Rule("punctuation", r"\[|\]|[()]"),
        Rule("ontology", "@" + NAME),
        Rule("number", r"[0-9]*\.?[0-9]+"),
        Rule("self", "self", unless="{inner}"),
        Rule("name", rf"\.?{NAME}(?:\.{NAME})*"),
    ]


def translated(pattern: str, spellings: dict[str, str]) -> str:
    """In a dialect that writes the given pieces and signs differently."""
    pieces = r"\{\w+\}|\\.|\(\?:|\[(?:\\.|[^]\\])+\]|."
    return re.sub(pieces, lambda piece: spellings.get(piece[0], piece[0]), pattern)
