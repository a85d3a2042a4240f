"""Patterns as entries of the inventory, and back again so that learning can go on from a file."""

from collections.abc import Callable

from ecgc.learning.chang.patterns import CategoryPattern, Definition, Pattern, WordPattern
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Entry,
    Evoked,
    Phrase,
    Pole,
    Word,
    in_sequence,
)
from ecgc.learning.inventory.poles import DISCOURSE_NAME


def constituent_name(position: int) -> str:
    """As in the thesis: `t1`, `t2` and so on."""
    return f"t{position + 1}"


def entry_of(name: str, definition: Definition) -> Entry:
    """A pattern under a name, without parents or counts."""
    if isinstance(definition, WordPattern):
        return Word(name, definition.spelling, meaning=Pole(definition.meaning))
    if isinstance(definition, CategoryPattern):
        meaning = Pole(definition.meaning)
        return Category(name, "enumerated" if definition.members else "lifted", meaning=meaning)
    types = definition.constituents
    head = Pole() if definition.head is None else Pole.headed(definition.head)
    evoked = (Evoked(DISCOURSE_NAME, definition.discourse),) if definition.discourse else ()
    return Phrase(
        name,
        tuple(Constituent(constituent_name(position), type) for position, type in enumerate(types)),
        in_sequence(len(types), definition.meets),
        meaning=Pole(definition.meaning, head.bindings | definition.bindings, evoked),
    )


def definition_of(entry: Entry, subcases: Callable[[str], list[str]]) -> Definition | None:
    """None unless the entry is a phrase or a category that this learner could have made."""
    pole = entry.meaning
    if entry.abridged or entry.features or pole.roles or pole.schema is None:
        return None
    if isinstance(entry, Category) and entry.kind and pole == Pole(pole.schema):
        members = subcases(entry.name) if entry.kind == "enumerated" else ()
        return CategoryPattern(pole.schema, frozenset(members))
    if not isinstance(entry, Phrase) or len(entry.constituents) < 2 or entry.general:
        return None
    head = Pole() if entry.head is None else Pole.headed(entry.head)
    pattern = Pattern(
        tuple(constituent.type for constituent in entry.constituents),
        entry.head,
        pole.schema,
        pole.bindings - head.bindings,
        frozenset(order.first for order in entry.order if order.meets),
        pole.evoked[0].schema if pole.evoked else None,
    )
    again = entry_of(entry.name, pattern)
    assert isinstance(again, Phrase)
    is_same = (again.constituents, again.order) == (entry.constituents, entry.order)
    return pattern if is_same and again.meaning == pole else None
