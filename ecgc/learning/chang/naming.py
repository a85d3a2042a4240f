"""Names for learned constructions, in the manner of the thesis's chapter 8."""

from collections.abc import Callable, Container
from itertools import count

from ecgc.learning.chang.patterns import Definition, Pattern, WordPattern
from ecgc.learning.inventory import title
from ecgc.learning.inventory.inventory import ROOT
from ecgc.text.characters import is_mark


def name_for(definition: Definition, spelling_of: Callable[[str], str | None]) -> str:
    """A name like `Throw-Ball`. A last U is for unknown, E for enumerated and L for lifted.

    `spelling_of` gives that of a named construction, if it is a word.
    """

    def label(name: str) -> str:
        spelling = spelling_of(name)
        return _title(spelling) if spelling else name

    if isinstance(definition, WordPattern):
        ending = "" if definition.meaning else (definition.side or "u").title()
        return _title(definition.spelling) + ending
    if isinstance(definition, Pattern):
        return "-".join(map(label, definition.constituents))
    if definition.affixes is not None:
        return f"{definition.meaning}Stem{definition.affixes or ''}"
    if definition.members:
        return "".join(sorted(map(label, definition.members))) + "E"
    return f"{definition.meaning or 'Unknown'}L"


def free_name(wish: str, taken: Container[str]) -> str:
    """The name that is wished for, with a number from 2 up if it is taken."""
    names = (f"{wish}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if name not in taken and name != ROOT)


def _title(spelling: str) -> str:
    """A word as a part of a name: `Dont` for "don't"."""
    return title("".join(c for c in spelling if c.isspace() or not is_mark(c)) or spelling)
