"""What is left open about a node: alternative and excluded types and values.

Each such `Choice` is a type of the lattice, so a graph needs no other place for it.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ecgc.features.graph import CLASH, UNTYPED

if TYPE_CHECKING:
    from ecgc.features.lattice import Lattice

OR, BUT = " | ", ", not "


def _in_double_quotes(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


class Choice(NamedTuple):
    """A node has one of the `types`, and one of the `values` unless that is None."""

    types: frozenset[int] = frozenset([UNTYPED])
    excluded_types: frozenset[int] = frozenset()
    """It comes to have none of these, and no subtype of one."""
    values: frozenset[str] | None = None
    excluded_values: frozenset[str] = frozenset()

    @property
    def limits_values(self) -> bool:
        """Whether it says anything about strings."""
        return self.values is not None or bool(self.excluded_values)

    def allows(self, value: str) -> bool:
        """Whether a node may have this string."""
        return value not in self.excluded_values and (self.values is None or value in self.values)

    def of_types_only(self) -> Choice:
        """What is left to say once a node has its string, or has roles."""
        return Choice(self.types, self.excluded_types)

    def name(self, lattice: Lattice, quote: Callable[[str], str] = _in_double_quotes) -> str:
        """Such as `Cat | Dog`, `"acc" | "nom"`, `not "dat"` or `Animal, not Dog`."""
        types = OR.join(sorted(lattice.names[type] for type in self.types))
        values = OR.join(map(quote, sorted(self.values or ())))
        excluded = [
            *sorted(lattice.names[type] for type in self.excluded_types),
            *map(quote, sorted(self.excluded_values)),
        ]
        return BUT.join([", ".join(filter(None, (types, values))), *excluded]).removeprefix(", ")


def both(lattice: Lattice, one: Choice, other: Choice) -> Choice:
    """All that two choices say together. It is not yet in its `simplest` form."""
    met = (lattice.meet_options(a, b) for a in one.types for b in other.types)
    limited = [choice.values for choice in (one, other) if choice.values is not None]
    return Choice(
        frozenset(met) - {CLASH},
        one.excluded_types | other.excluded_types,
        frozenset.intersection(*limited) if limited else None,
        one.excluded_values | other.excluded_values,
    )


def simplest(lattice: Lattice, choice: Choice) -> Choice | None:
    """The one form of all the choices that allow the same. None if nothing is allowed."""
    types = _highest(
        lattice,
        {t for t in choice.types if not any(lattice.under(t, e) for e in choice.excluded_types)},
    )
    excluded = {
        each
        for each in choice.excluded_types
        if any(lattice.meet_options(type, each) != CLASH for type in types)
    }
    if choice.values is None:
        values, excluded_values = None, choice.excluded_values
    else:
        values, excluded_values = choice.values - choice.excluded_values, frozenset()
    if not types or values == frozenset():
        return None
    return Choice(types, _highest(lattice, excluded), values, excluded_values)


def _highest(lattice: Lattice, types: set[int]) -> frozenset[int]:
    return frozenset(t for t in types if not any(lattice.under(t, o) for o in types - {t}))
