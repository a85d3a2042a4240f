"""How any concept, constant and role is spelled in PENMAN, so that every reader gets it back."""

import json
import re
from functools import lru_cache
from urllib.parse import quote, unquote

from ecgc.meaning.graph import INVERSE

REMEMBERED = 4096
"""So many spellings are kept, since the same few are written over and over."""

NOT_INVERSES = frozenset(["consist-of", "prep-on-behalf-of", "prep-out-of"])
"""AMR's roles whose own names end in `-of`."""

_SYNTAX = r'\s"()/:~“”„\x00-\x1f\x7f'
_SYMBOL = re.compile(rf"[^#{_SYNTAX}][^{_SYNTAX}]*")
_BARE_CONSTANT = re.compile(r"[-+]|-?\d+(\.\d+)?")
_LINE_BREAKS = frozenset("\x85\u2028\u2029")
_UNSPELLABLE = re.compile(rf"[{_SYNTAX}]")
_TO_ESCAPE = re.compile(rf"[{_SYNTAX}]|%(?=[0-9A-F]{{2}})")
_ESCAPES = re.compile(r"(%[0-9A-F]{2})+")


@lru_cache(REMEMBERED)
def concept(name: str) -> str:
    """A concept, in quotes if it needs them."""
    return name if _SYMBOL.fullmatch(name) else quoted(name)


@lru_cache(REMEMBERED)
def constant(value: str) -> str:
    """A constant, in quotes unless it is a number or a sign."""
    return value if _BARE_CONSTANT.fullmatch(value) else quoted(value)


def quoted(text: str) -> str:
    """A string. `penman` would end a line at more characters than JSON escapes."""
    return json.dumps(text, ensure_ascii=not _LINE_BREAKS.isdisjoint(text))


@lru_cache(REMEMBERED)
def role(name: str, *, constant: bool = False, inverse: bool = False) -> str:
    """A role without its colon, given whether a constant fills it and which way it leads.

    PENMAN cannot quote a role. So what it cannot spell is escaped as in a URL, and a name that
    it would misread takes a final `_`, as a keyword does in Python: `instance_`, `made-of_`.
    """
    spelled = _TO_ESCAPE.sub(_escape, name)
    if name in NOT_INVERSES:
        misread = False
    elif name + INVERSE in NOT_INVERSES:
        misread = inverse
    elif name.endswith(INVERSE):
        misread = not constant  # a constant has no roles, so this cannot be an inverse
    else:
        misread = _is_reserved(name)
    return spelled + ("_" if misread else "") + (INVERSE if inverse else "")


@lru_cache(REMEMBERED)
def role_name(spelled: str) -> str:
    """The name that `role` spells so. An inverse has had its `-of` taken off."""
    if _is_reserved(spelled):
        spelled = spelled.removesuffix("_")
    return _ESCAPES.sub(_unescape, spelled)


def is_inverse(spelled: str) -> bool:
    """Whether a role between two nodes leads backwards."""
    return spelled.endswith(INVERSE) and spelled not in NOT_INVERSES


def loosely(name: str) -> str:
    """A role's name with `_` for each character that PENMAN cannot spell."""
    return _UNSPELLABLE.sub("_", name)


def _is_reserved(name: str) -> bool:
    stem = name.rstrip("_")
    return stem == "instance" or stem.endswith(INVERSE) or stem + INVERSE in NOT_INVERSES


def _escape(character: re.Match[str]) -> str:
    return "%7E" if character[0] == "~" else quote(character[0], safe="")


def _unescape(escapes: re.Match[str]) -> str:
    """Only what `role` would have escaped, so that a name such as `top%50` stays as it is."""
    text = unquote(escapes[0])
    return text if set(_UNSPELLABLE.sub("", text)) <= {"%"} else escapes[0]
