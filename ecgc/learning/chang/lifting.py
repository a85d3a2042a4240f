"""Lifting, which the thesis does not have: a generalization from a single example."""

from attrs import evolve

from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import CategoryPattern, Pattern
from ecgc.learning.inventory import OWN, Slot


def lifted(inventory: GrowingInventory, pattern: Pattern) -> Pattern:
    """With constituents as general as its roles allow, and gaps allowed between them."""
    constituents = list(pattern.constituents)
    linked = {slot.owner for binding in pattern.bindings for slot in binding.slots}
    for position, name in enumerate(constituents):
        meaning = inventory.meaning(name)
        if meaning and _is_liftable(inventory, name) and position in (*linked, pattern.head):
            # A phrase that is declared wider can be the head too: the meaning pole narrows it.
            roles = set() if position == pattern.head else pattern.roles(position)
            widest = inventory.widest(meaning, roles, _bounds(inventory, pattern, position))
            constituents[position] = inventory.add(CategoryPattern(widest), 0)
    meets = frozenset() if pattern.unexplained is None else pattern.meets
    general = evolve(pattern, constituents=tuple(constituents), meets=meets)
    if pattern.head is None:
        return general
    return evolve(general, meaning=inventory.widest(pattern.meaning, pattern.roles(pattern.head)))


def _is_liftable(inventory: GrowingInventory, name: str) -> bool:
    """Not a form whose affix marks its role, nor a phrase of the prior that is open already."""
    pattern = inventory.pattern(name)
    return not pattern.closed if pattern else not inventory[name].constituents


def _bounds(inventory: GrowingInventory, pattern: Pattern, position: int) -> list[str]:
    """The types of the roles that a constituent fills."""
    slots = (slot for slot, filler in pattern.bindings if filler == Slot(position))
    own = (s.roles[0] for s in slots if s.owner in (OWN, pattern.head) and len(s.roles) == 1)
    return list(filter(None, (inventory.role_type(pattern.meaning, role) for role in own)))
