"""Text in a figure: runs of one style each, and how much room they need."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

SIZE = 10
"""Of the font, in points. All lengths in figures are points."""
SMALL = 7.5

Style = Literal["plain", "bold", "italic", "small", "subscript", "tag", "arrow"]

# The reader's font is not known, so these are upper bounds for the common sans-serif ones, in ems.
_WIDTHS = {
    **dict.fromkeys("iljI.,:;'|! ", 0.32),
    **dict.fromkeys('ftr()[]-"', 0.42),
    **dict.fromkeys("mwMW@%&", 0.97),
}


class Run(NamedTuple):
    """Some text in one style. A `tag` is the boxed number of a shared value."""

    text: str
    style: Style = "plain"

    @property
    def width(self) -> float:
        """The room that it needs, which is rather more than less."""
        ems = sum(map(_ems, self.text))
        if self.style == "tag":
            return SMALL * ems + SIZE * 0.8
        if self.style in ("small", "subscript"):
            return SMALL * ems
        return SIZE * ems * {"bold": 1.13, "arrow": 1.9}.get(self.style, 1)


def width_of(runs: Iterable[Run]) -> float:
    """The room that runs need side by side."""
    return sum(run.width for run in runs)


@lru_cache(4096)
def _ems(character: str) -> float:
    if category(character) in ("Mn", "Cf"):
        return 0
    if east_asian_width(character) in "WF":
        return 1
    usual = 0.62 if character.isascii() else 0.68
    return _WIDTHS.get(character, 0.74 if character.isupper() else usual)
