"""Making up texts that a regular expression fits.

The libraries that do this read only Python's own syntax, and cannot hold a group to a given text.
This reads an expression roughly, so whatever it makes has to be tried on the expression itself.
"""

import re
import string
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from ecgc.text.expressions import BadExpression, expression

LONGEST_REPEAT = 100
_SOME_LETTERS = string.ascii_letters + "абвАБВαβγΑΒΓאבגابتकखगกขคあいうアイウ一二三가나다"
_SOME_SIGNS = " " + string.punctuation + "€°"
_LAST_CHARACTER, _ENOUGH_CHARACTERS = 0x20000, 20
"""For any other script, Unicode is searched so far, for so many."""

_PART = re.compile(
    r"""(?P<flags>\(\?[a-zA-Z-]+\))
    | (?P<open>\((?:\?(?:P?<(?P<name>\w+)>|(?P<look><?[=!])|[a-zA-Z-]*[:>|]))?)
    | (?P<anchor>[$^]|\\[AbBZ])
    | (?P<repeat>(?:[*+?]|\{(?P<least>\d*)(?:,(?P<most>\d*))?})[?+]?)
    | \\[pPN]\{[^}]*} | \\u.{4} | \\x.. | \\. | \[\^?]?(?:\[:\w+:]|\\.|[^]\\])*] | .""",
    re.VERBOSE | re.DOTALL,
)


class _Group(NamedTuple):
    name: str | None
    branches: list[list["_Repeated"]]


class _Repeated(NamedTuple):
    """A group, or the expression for one character, with how often it may stand."""

    body: _Group | str
    least: int = 1
    most: int = 1


def example(source: str, groups: Mapping[str, str], rng: Random, longest_repeat: int = 1) -> str:
    """A text that probably fits an expression, with the given texts for its named `groups`.

    A part is repeated at most `longest_repeat` times, unless the expression needs more.
    """
    unused = dict(groups)

    def spelled(body: _Group | str) -> str:
        if isinstance(body, str):
            return rng.choice(_characters(body))
        if body.name and body.name in groups:
            return unused.pop(body.name, "")  # a group that recurs has its texts joined
        return "".join(
            spelled(part.body)
            for part in rng.choice(body.branches)
            for _ in range(rng.randint(part.least, max(part.least, min(part.most, longest_repeat))))
        )

    return spelled(_read(source))


@lru_cache(maxsize=1024)
def _read(source: str) -> _Group:
    return _group(None, _PART.finditer(source))


def _group(name: str | None, parts: Iterator[re.Match[str]]) -> _Group:
    """The group that has just been opened, up to its closing parenthesis."""
    branches: list[list[_Repeated]] = [[]]
    for part in parts:
        if part[0] == ")":
            break
        if part[0] == "|":
            branches.append([])
        elif part["open"]:
            inner = _group(part["name"], parts)
            branches[-1] += [] if part["look"] else [_Repeated(inner)]
        elif part["repeat"] and branches[-1]:
            branches[-1][-1] = _Repeated(branches[-1][-1].body, *_bounds(part))
        elif not (part["flags"] or part["anchor"]):
            branches[-1].append(_Repeated(part[0]))
    return _Group(name, branches)


def _bounds(repeat: re.Match[str]) -> tuple[int, int]:
    sign = repeat[0][0]
    if sign != "{":
        return int(sign == "+"), 1 if sign == "?" else LONGEST_REPEAT
    least = min(int(repeat["least"] or 0), LONGEST_REPEAT)
    return least, least if repeat["most"] is None else int(repeat["most"] or LONGEST_REPEAT)


@lru_cache(maxsize=1024)
def _characters(source: str) -> list[str]:
    """Some characters that the expression for one character fits, of the plainest kind."""
    try:
        fits = expression(source).fullmatch
    except BadExpression:
        return [""]
    for kind in (string.ascii_lowercase, string.ascii_uppercase, string.digits):
        if any(map(fits, kind)):
            return list(filter(fits, kind))
    named = source + _SOME_LETTERS if r"\p" in source else source
    for kind in (named, _SOME_LETTERS, _SOME_SIGNS):
        if any(map(fits, kind)):
            return sorted(set(filter(fits, kind)))
    printable = filter(str.isprintable, map(chr, range(_LAST_CHARACTER)))
    return list(islice(filter(fits, printable), _ENOUGH_CHARACTERS)) or [""]
