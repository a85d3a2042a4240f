"""Splitting (thesis 6.3.4): what the known parts of a construction leave over becomes a word."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve

from ecgc.learning.chang.counting import fill
from ecgc.learning.chang.entries import constituent_name
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.patterns import Pattern, WordPattern
from ecgc.learning.inventory import Binding, Slot, Value


def splits(inventory: GrowingInventory, used: Iterable[str]) -> Iterator[Operation]:
    """Those that the learner has made and not merged, since a split rewrites them."""
    for name in used:
        pattern = inventory.pattern(name)
        family = [*inventory.subcases(name), *inventory.most_general(name)] if pattern else []
        if (
            pattern
            and name in inventory.origins
            and family == [name]
            and _remainder(inventory, pattern)
        ):
            known = pattern.constituents[pattern.head or 0]
            yield Operation("split", (name, known), partial(split, name=name))


def _remainder(inventory: GrowingInventory, pattern: Pattern) -> tuple[int, Binding] | None:
    """A single form without a meaning, and a single schema without a form."""
    forms = [i for i, name in enumerate(pattern.constituents) if not inventory.meaning(name)]
    meanings = [binding for binding in pattern.bindings if binding.is_typing]
    return (forms[0], meanings[0]) if len(forms) == len(meanings) == 1 else None


def split(inventory: GrowingInventory, name: str) -> str:
    """Figure 6.21: the new word, with which the construction is rewritten."""
    pattern, old = inventory.pattern(name), inventory[name]
    remainder = pattern and _remainder(inventory, pattern)
    assert pattern and remainder
    position, (slot, schema) = remainder
    assert isinstance(schema, Value)
    spelling = inventory[pattern.constituents[position]].spelling or ""
    word = inventory.add(WordPattern(spelling, schema.text), old.count)
    constituents = (*pattern.constituents[:position], word, *pattern.constituents[position + 1 :])
    bindings = pattern.bindings - {remainder[1]} | {Binding(slot, Slot(position))}
    rewritten = inventory.define(
        name, evolve(pattern, constituents=constituents, bindings=bindings)
    )
    rewritten.count = old.count
    fill(rewritten, constituent_name(position), inventory[word].type, old.count)
    return word
