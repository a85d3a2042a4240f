"""Making what is learned count as whole sentences, while the prior's sentences still do."""

from collections.abc import Iterable, Mapping

from ecgc.learning.inventory.entries import Category, Constituent, Entry, Phrase, Word
from ecgc.learning.inventory.inventory import ROOT, Inventory
from ecgc.learning.inventory.poles import Pole

ALL = "all"
"""The one constituent of a learned root."""


def add_root(
    inventory: Inventory, category: str, counts: Mapping[str, int], concepts: Iterable[str]
) -> None:
    """Let all in a category be sentences, which are about these `concepts`.

    `counts` says how often each entry was a sentence.
    """
    root = _root_over(inventory, category) or _new_root(inventory, category, concepts)
    if root:
        for name, times in counts.items():
            inventory.use(root.name, {root.constituents[0].name: name}, times)


def add_under_root(inventory: Inventory, concepts: Iterable[str]) -> None:
    """For a learner without a category of sentences: any learned word or phrase may be one."""
    learned = [entry for entry in inventory.learned() if _is_usable(entry)]
    if ROOT in inventory.entries and learned:
        category = inventory.include(Category("Learned", notes=("Each can be a sentence.",))).name
        for entry in learned:
            if not inventory.constructions.under(entry.name, category):
                inventory.link(entry.name, category)
        add_root(inventory, category, {}, concepts)


def sentence_category(inventory: Inventory) -> Entry | None:
    """The category that the prior's `ROOT` takes, if anything can join it and be a sentence."""
    root = inventory.entries.get(ROOT)
    if not isinstance(root, Phrase) or root.general:
        return None
    required = [each for each in root.constituents if each.present == 1]
    taken = inventory.entries.get(required[0].type) if len(required) == 1 else None
    return taken if isinstance(taken, Category) else None


def _root_over(inventory: Inventory, category: str) -> Phrase | None:
    """`ROOT`, or a learned root under it, if that already takes the category."""
    for phrase in inventory.of_kind(Phrase):
        first, *others = phrase.constituents
        is_root = phrase.name == ROOT or first.name == ALL
        if is_root and not others and inventory.constructions.under(category, first.type):
            return phrase
    return None


def _new_root(inventory: Inventory, category: str, concepts: Iterable[str]) -> Phrase | None:
    def add(name: str, type: str, parents: list[str]) -> Phrase:
        whole = (Constituent(ALL, type),)
        return inventory.add(Phrase(name, whole, meaning=Pole.headed(0), parents=parents))

    if ROOT not in inventory.entries:
        # Without a `ROOT` any construct is a sentence, and the prior may count on that.
        if any(_is_usable(inventory.entries[name]) for name in inventory.given):
            return None
        return add(ROOT, category, [])
    taken = sentence_category(inventory)
    if taken and _can_mean(inventory, taken, concepts):
        return add(inventory.names.new("Utterance"), category, [taken.name])
    note = "A sentence of the grammar that learning started from, or a learned one."
    either = inventory.include(Category("AnySentence", notes=(note,))).name
    inventory.link(inventory.rename(ROOT, "GivenRoot"), either)
    inventory.link(category, either)
    return add(ROOT, either, [])


def _can_mean(inventory: Inventory, taken: Entry, concepts: Iterable[str]) -> bool:
    """Whether the prior's `ROOT`, with the category that it takes, allows all these concepts."""
    needed = {taken.meaning.schema, inventory.entries[ROOT].meaning.schema}
    known = [concept for concept in set(concepts) if concept in inventory.schemas]
    return all(inventory.schemas.under(c, need) for need in needed if need for c in known)


def _is_usable(entry: Entry) -> bool:
    return isinstance(entry, Word) or (isinstance(entry, Phrase) and not entry.general)
