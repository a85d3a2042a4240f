"""Keeping right-to-left names in their places in ECG, which runs from left to right.

Left to itself, a browser joins two Hebrew names and the signs between them into one run that it
turns round, so that `a <-- b` reads as `b --> a`. So each name is set apart from its neighbours.
"""

import re
from collections.abc import Iterator
from functools import cache
from unicodedata import bidirectional

from markupsafe import Markup

from ecgc.syntax import notation

_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}


def has_right_to_left(text: str) -> bool:
    """Whether any character of a text could make a browser turn a run of it round."""
    return not text.isascii() and not _RIGHT_TO_LEFT.isdisjoint(map(bidirectional, text))


def direction(text: str) -> str:
    """`ltr` or `rtl`, by the first letter. `dir="auto"` would go by the constructions' names."""
    strong = (each for each in map(bidirectional, text) if each in ("L", "R", "AL"))
    return "ltr" if next(strong, "L") == "L" else "rtl"


def isolated(code: str) -> str:
    """Code, or a message with names in it, for an element's content."""
    if not has_right_to_left(code):
        return code
    return Markup().join(
        Markup("<bdi>{}</bdi>").format(part) if apart else part for part, apart in _parts(code)
    )


def isolated_as_text(code: str) -> str:
    """The same for an attribute, which can hold no elements."""
    if not has_right_to_left(code):
        return code
    start, end = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
    return "".join(f"{start}{part}{end}" if apart else part for part, apart in _parts(code))


@cache
def _unit() -> re.Pattern[str]:
    """What is read as a whole: a comment, what stands between quotes, or a word."""
    comment = r"//(?!@) ?(.*)|/\*(?s:(.*?))(?:\*/|\Z)"
    # Hebrew writes acronyms with a quote between two letters, and messages do not escape it.
    quoted = r'"((?:\\.|.)*?)"(?!\w)|`((?:\\.|.)*?)`'
    return re.compile(rf"{comment}|{quoted}|({notation.pattern_source('NAME')}|\w+)")


def _parts(code: str) -> Iterator[tuple[str, bool]]:
    """All of the code in pieces, each with whether it is to be set apart."""
    done = 0
    for match in _unit().finditer(code):
        start, end = match.span(match.lastindex or 0)
        if has_right_to_left(code[start:end]):
            yield code[done:start], False
            yield code[start:end], True
            done = end
    yield code[done:], False
