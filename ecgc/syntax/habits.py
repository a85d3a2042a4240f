"""Advice on whole lines that are written as another notation, or another part of this one, would.

The repair of one token seldom shows what such a line was meant to say.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from ecgc.syntax.lexer import Token
from ecgc.syntax.notation import State

_LONGEST = 40
"""So many tokens are looked at on each side, so that a line full of errors takes linear time."""
_ORDER = "(before|meets|joins)"
_FEATURE = 'a feature stands on each word\'s line, as in `"Frau", gender <-- "feminine"`'
_DIMENSION = "as in `dimension First | Second`"

# Each has a pattern for the line, terminals that fit where the mistake is found, and the advice.
# In a line, tokens have a space between them and every string is `""`.
# The advice can quote the pattern's groups.
_HABITS: list[tuple[str, tuple[str, ...], str]] = [
    (r'<-- "" or ""', (), 'alternatives have `|` between them, as in `case <-- "nom" | "acc"`'),
    (r'^"" .*, \S+ : ""', (), _FEATURE),
    (r"^\S+ <-- ", ("STRING", "COMMA"), _FEATURE),
    (
        r'^\w+ : \S+ , \S+ <-- ""',
        ("STRING", "BECOMES"),
        "a form has the features of the construction after its colon, so give them to that",
    ),
    (
        rf"\S {_ORDER} \S+ {_ORDER} \S",
        (),
        r"give each pair its own line, as in `a.f \1 b.f` and `b.f \2 c.f`",
    ),
    (
        rf'\S {_ORDER} ""|^"" {_ORDER} ',
        (),
        "only constituents have an order: give the text a construction, and make that one",
    ),
    (r" (matches|guesses) /", (), 'a regular expression goes in double quotes, as in `"[0-9]+"`'),
    (
        r"^\w+ : \S+ [*+]$",
        (),
        "for any number of words, let a construction have its own kind as a constituent",
    ),
    (r"^\w+ : \S+ \?$", (), "a constituent that may be absent is written `optional name: Type`"),
    (r"^dimension \S+ : ", (), f"a dimension has no name, only values, {_DIMENSION}"),
    (r"^dimension (.* )?\d", (), f"a dimension's values are names of schemas, {_DIMENSION}"),
    (
        r"^source\.\S+ <-+> target\.",
        ("CHAIN", "PAIR"),
        "a pair has the arrow `->`, as in `source.mover -> target.quantity`",
    ),
]


def advice_on_line(tokens: Sequence[Token], position: int, state: State) -> str | None:
    """How to say what the line of a mistake seems to mean. `state` is the parser's there."""
    number = tokens[position].line
    before = reversed(tokens[max(0, position - _LONGEST) : position])
    after = tokens[position : position + _LONGEST]
    left, right = (takewhile(lambda each: each.line == number, side) for side in (before, after))
    line = [*reversed(list(left)), *right]
    text = " ".join('""' if each.type == "STRING" else each.text for each in line).strip()
    for pattern, terminals, advice in _HABITS:
        found = re.search(pattern, text)
        if found and (not terminals or state.fits(*terminals)):
            return found.expand(advice)
    return None
