"""Giving a grammar the schemas and roles that a corpus's meanings need."""

from collections.abc import Iterable, Sequence

from ecgc.learning.inventory.entries import Concept
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.roots import sentence_category
from ecgc.meaning import Meaning

BASE = "Concept"
"""The name that a learner gives to a schema above all of a corpus's concepts."""


def add_concepts(
    inventory: Inventory, meanings: Sequence[Meaning], base: str | None = None
) -> None:
    """Add each unknown concept, as a subcase of what the roles that it fills ask for.

    A concept gains the roles that it lacks. With a `base`, that schema gains them instead, and is
    a parent of every new concept.
    """
    items = [item for meaning in meanings for item in meaning.items.values()]
    _add_unknown(inventory, (item.concept for item in items), meanings, base)
    used = {(base or item.concept, role.name) for item in items for role in item.roles}
    for name, role in sorted(used):
        if role not in inventory.roles(name):
            inventory.concepts[name].roles[role] = None


def add_meant_concepts(inventory: Inventory, scenes: Sequence[Meaning]) -> None:
    """Add each unknown concept that a learned entry means, as `add_concepts` does, but no role."""
    poles = [entry.meaning for entry in inventory.learned()]
    meant = {pole.schema for pole in poles} | {e.schema for pole in poles for e in pole.evoked}
    _add_unknown(inventory, filter(None, meant), scenes)


def _add_unknown(
    inventory: Inventory,
    concepts: Iterable[str],
    meanings: Sequence[Meaning],
    base: str | None = None,
) -> None:
    unknown = sorted(set(concepts) - inventory.concepts.keys())
    new = {name: Concept(name, [base] if base else []) for name in unknown}
    asked = _asked_types(inventory, meanings)
    inventory.concepts.update(new)
    for name, type in sorted(asked):
        if name in new and type not in new[name].parents:
            new[name].parents.append(type)
    for concept in new.values():
        concept.parents = list(inventory.schemas.nearest_parents(concept.name))


def _asked_types(inventory: Inventory, meanings: Sequence[Meaning]) -> set[tuple[str, str]]:
    """Each concept with a schema that its place in some meaning calls for."""
    if not inventory.concepts:
        return set()
    fillings = {
        (item.concept, role.name, meaning.items[role.filler].concept)
        for meaning in meanings
        for item in meaning.items.values()
        for role in item.roles
        if not role.constant
    }
    asked = {(filler, inventory.roles(holder).get(role)) for holder, role, filler in fillings}
    # A sentence can be made an `Event` or a `Concept`, but not something as narrow as a speech act.
    sentences = sentence_category(inventory)
    wanted = sentences.meaning.schema if sentences else None
    if wanted and not inventory.schemas.parents(wanted):
        asked |= {(each.items[top].concept, wanted) for each in meanings for top in each.tops[:1]}
    return {(concept, type) for concept, type in asked if type and type in inventory.concepts}
