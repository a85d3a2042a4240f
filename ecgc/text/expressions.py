"""Regular expressions that users write. The `regex` package can stop one that takes too long."""

from __future__ import annotations

import re
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Pattern

PATIENCE = 0.25
"""The seconds that one expression may spend on one word. Ordinary ones need microseconds."""
LONGEST_UNROLLED = 100_000


class BadExpression(ValueError):
    """An expression cannot be read. `position` is where in it, if that is known."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason)
        self.position = position


@lru_cache(maxsize=4096)
def expression(source: str) -> Pattern[str]:
    """A compiled expression, whose methods take a `timeout`. Raises `BadExpression`."""
    import regex  # which takes time that a grammar without expressions should not spend

    if _unrolled_size(source) > LONGEST_UNROLLED:
        raise BadExpression("it asks for more repeats than any word has")
    try:
        return regex.compile(source)
    except regex.error as error:
        raise BadExpression(error.msg, error.pos) from None  # type: ignore[attr-defined]
    except (OverflowError, RecursionError, ValueError, KeyError):
        raise BadExpression("it is too deep, too large or has flags that clash") from None


def _unrolled_size(source: str) -> int:
    """Roughly how many copies `regex` makes of one part, since it writes out each `{n}`."""
    of_groups = prod(max(1, int(count)) for count in re.findall(r"\)\{(\d{1,20})", source))
    return of_groups * max(map(int, re.findall(r"[^)]\{(\d{1,20})", source)), default=1)


def is_always_quick(source: str) -> bool:
    """Whether an expression has too few choices to spend long on a word, whatever the word is."""
    signs = re.sub(r"\\.|\[\^?]?(?:\\.|[^]\\])*]|(?<=\()\?", "x", source)
    repeats = sum(map(signs.count, "*+{"))
    choices = signs.count("?") + signs.count("(") if "|" in signs else signs.count("?")
    return repeats <= 3 and choices <= 8 and not re.search(r"\)\s*[*+{]", signs)
