"""Saying what was learned in new definitions alone, so that the prior's files stay as they are."""

from collections import Counter
from collections.abc import Iterator
from copy import deepcopy

from ecgc.learning.inventory.entries import Category, Constituent, Entry, Phrase, Word
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.poles import Pole

HEADING = "Other files' words and phrases, in further categories"
MEMBER = "member"
"""The one constituent of a phrase that stands in for an entry of the prior."""


def separated(original: Inventory, learned: Inventory) -> Inventory:
    """A copy of `learned` in which the prior's definitions are the `original` ones.

    Where one of them had joined a category, a phrase of that one constituent does so in its place.
    A role that one had gained is declared by the new constructions that use it.
    """
    inventory = deepcopy(learned)
    inventory.entries.update(deepcopy(original.entries))
    inventory.concepts.update(deepcopy(original.concepts))
    taken = {part.type for phrase in inventory.of_kind(Phrase) for part in phrase.constituents}
    stand_ins = [
        _add_stand_in(inventory, name, parent, learned.entries[name].count - old.count)
        for name, old in original.entries.items()
        for parent in learned.entries[name].parents
        if not inventory.constructions.under(name, parent)
        and not taken.isdisjoint(learned.constructions.ancestors(parent))
        and not _has_stand_in(original, name, parent)
    ]
    roles = set(_gained_roles(original, learned))
    for entry in inventory.learned():
        if isinstance(entry, Phrase):
            _recount(inventory, entry, stand_ins)
        above = (inventory.entries[name] for name in inventory.constructions.ancestors(entry.name))
        has_meaning = any(each.meaning != Pole() for each in above)
        _declare(entry, roles, is_taken=has_meaning and entry.name in taken)
    return inventory


def stands_in_for(phrase: Phrase) -> str | None:
    """The entry that a phrase only puts into a category."""
    first, *others = phrase.constituents
    is_plain = (
        not others and first.name == MEMBER and phrase.meaning.bindings <= Pole.headed(0).bindings
    )
    return first.type if is_plain else None


def _has_stand_in(inventory: Inventory, name: str, category: str) -> bool:
    phrases = inventory.of_kind(Phrase)
    return any(category in each.parents and stands_in_for(each) == name for each in phrases)


def _add_stand_in(inventory: Inventory, name: str, category: str, count: float) -> Phrase:
    phrase = Phrase(inventory.names.new(f"{name}_As_{category}"), (Constituent(MEMBER, name),))
    phrase.meaning, phrase.parents, phrase.heading = Pole.headed(0), [category], HEADING
    if isinstance(entry := inventory.entries[name], Word) and entry.meaning == Pole():
        phrase.meaning = Pole()
    phrase.count = max(1, count)
    return inventory.add(phrase)


def _recount(inventory: Inventory, phrase: Phrase, stand_ins: list[Phrase]) -> None:
    """What a slot no longer takes is counted for the phrase that stands in for it."""
    under, types = inventory.constructions.under, {c.name: c.type for c in phrase.constituents}
    fillers: Counter[tuple[str, str]] = Counter()
    for (part, filler), count in phrase.fillers.items():
        proxies = (each.name for each in stand_ins if stands_in_for(each) == filler)
        if fitting := next((n for n in (filler, *proxies) if under(n, types[part])), None):
            fillers[part, fitting] += count
    phrase.fillers = fillers
    phrase.constituents = tuple(
        part._replace(barred=tuple(name for name in part.barred if under(name, part.type)))
        for part in phrase.constituents
    )


def _gained_roles(original: Inventory, learned: Inventory) -> Iterator[str]:
    for name, concept in original.concepts.items():
        yield from learned.concepts[name].roles.keys() - concept.roles.keys()
    for name, entry in original.entries.items():
        yield from {*learned.entries[name].meaning.roles} - {*entry.meaning.roles}


def _declare(entry: Entry, roles: set[str], is_taken: bool) -> None:
    """A category that phrases take declares them all, since a phrase may reach into its parts."""
    slots = (slot for binding in entry.meaning.bindings for slot in binding.slots)
    used = {role for slot in slots for role in slot.roles}
    needed = roles if is_taken and isinstance(entry, Category) else roles & used
    entry.meaning = entry.meaning._replace(roles=tuple(sorted({*entry.meaning.roles, *needed})))
