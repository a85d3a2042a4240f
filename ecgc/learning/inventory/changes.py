"""What a learner has done to its prior, for a person to review."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecgc.learning.inventory.entries import Category, Entry, Phrase, Word
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.prior import Prior
from ecgc.learning.inventory.separation import stands_in_for

SHOWN = 5


class Changes(NamedTuple):
    """The difference between a prior and the grammar that was learned from it."""

    added: tuple[str, ...]
    """Lines that say what is new, and why."""
    edited: tuple[str, ...]
    """Lines that say how the prior's own definitions differ, apart from their counts."""
    inventory: Inventory
    """The prior's entries as they now are, and the new ones."""

    @classmethod
    def of(cls, prior: Prior, inventory: Inventory) -> "Changes":
        """Compare an inventory with the prior that it started as."""
        added = (*_words(inventory), *_others(prior.original, inventory), *_bars(inventory))
        edited = tuple(_edits(prior.original, inventory))
        return cls(added, edited, inventory)


def _words(inventory: Inventory) -> Iterator[str]:
    homes: dict[str, list[Word]] = defaultdict(list)
    for entry in inventory.learned():
        if isinstance(entry, Word):
            homes[", ".join(entry.parents)].append(entry)
    largest = sorted(homes, key=lambda home: -len(homes[home]))
    for home in largest[:SHOWN]:
        words = _listed([f'"{word.spelling}"' for word in homes[home]])
        yield f"Added {words} {f'to {home}' if home else 'to mark phrases'}.{_why(homes[home][0])}"
    if others := sum(len(homes[home]) for home in largest[SHOWN:]):
        yield f"Added more words: {others:,}."


def _others(original: Inventory, inventory: Inventory) -> Iterator[str]:
    learned = [entry for entry in inventory.learned() if isinstance(entry, Phrase)]
    phrases = [phrase for phrase in learned if not stands_in_for(phrase)]
    phrases.sort(key=lambda phrase: -phrase.count)
    for phrase in phrases[:SHOWN]:
        yield f"Added the phrase {phrase.name}.{_why(phrase)}"
    kinds = {
        "more phrases": [phrase.name for phrase in phrases[SHOWN:]],
        "stand-ins for the prior's own": [each.name for each in learned if stands_in_for(each)],
        "categories": [entry.name for entry in inventory.learned() if isinstance(entry, Category)],
        "concepts": [name for name in inventory.concepts if name not in original.concepts],
    }
    yield from (f"Added {kind}: {_listed(names)}." for kind, names in kinds.items() if names)


def _bars(inventory: Inventory) -> Iterator[str]:
    bars = [
        f"{name} as the {part.name} of {phrase.name}"
        for phrase in inventory.learned()
        if isinstance(phrase, Phrase)
        for part in phrase.constituents
        for name in part.barred
    ]
    if bars:
        yield f"Ruled out, so that the prior's suites still pass: {_listed(bars)}."


def _edits(original: Inventory, inventory: Inventory) -> Iterator[str]:
    yield from (f"Renamed {old} to {new}." for old, new in inventory.renamed.items())
    pairs = [(old, inventory.entries.get(old.name, old)) for old in original.entries.values()]
    if joined := [old.name for old, new in pairs if set(old.parents) != set(new.parents)]:
        yield f"Put into other categories, where the corpus uses them: {_listed(joined)}."
    widened = [old.name for old, new in pairs if old.meaning.roles != new.meaning.roles]
    widened += (name for name, old in original.concepts.items() if old != inventory.concepts[name])
    if widened:
        yield f"Gave roles that the corpus uses to: {_listed(widened)}."


def _why(entry: Entry) -> str:
    if entry.notes:
        return f" {entry.notes[0]}"
    return f" See line {entry.prompted_by.line} of the corpus." if entry.prompted_by else ""


def _listed(names: Sequence[str]) -> str:
    rest = len(names) - SHOWN
    return ", ".join(names[:SHOWN]) + (f" and {rest:,} more" if rest > 0 else "")
