"""Giving up an affix's agreement that was only an accident of the first words heard with it."""

from collections.abc import Iterator, Set

from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import Pattern, moved
from ecgc.learning.chang.segmentation import Feature
from ecgc.learning.chang.stems import Form
from ecgc.learning.inventory import Binding


def retract_agreement(inventory: GrowingInventory, form: Form, holding: Set[Feature]) -> None:
    """If a word bears out what its affix says, but for the agreement, then that is dropped."""
    facts = [each for each in holding if isinstance(each, Binding)]
    revised = {}
    for name, pattern in _affixes_of(inventory, form):
        true = {moved(fact, {0: pattern.head or 0}) for fact in facts}
        if pattern.bindings <= true and pattern.bindings:
            return  # the affix has another meaning, which fits
        kept, stated = pattern.bindings & true, {fact.slot for fact in true}
        false = pattern.bindings - true
        if kept and all(_is_agreement(each) and each.slot in stated for each in false):
            revised[name] = pattern.with_bindings(kept, pattern.discourse)
    for name, pattern in revised.items():
        if name in inventory.origins and not inventory.name_of(pattern):
            old, new = inventory[name], inventory.define(name, pattern)
            new.count, new.filler_counts = old.count, old.filler_counts


def _affixes_of(inventory: GrowingInventory, form: Form) -> Iterator[tuple[str, Pattern]]:
    """Those for its kind of stem that are all that it has on one side."""
    kind = inventory.kind(inventory.meaning(form.stem))
    for name in inventory.joining:
        affix, pattern = inventory.affix_of(name), inventory.pattern(name)
        is_spoken = affix and affix.side and form.rest(affix.side) == affix.spelling
        if pattern and is_spoken and inventory.kind(pattern.meaning) == kind:
            yield name, pattern


def _is_agreement(binding: Binding) -> bool:
    return len(binding.slot.roles) > 1 and not binding.is_relational
