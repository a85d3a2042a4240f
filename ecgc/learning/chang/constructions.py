"""Putting what has been learned into the prior's inventory, with the counts that all now have."""

from collections import defaultdict

from ecgc.features import postorder
from ecgc.learning.chang.entries import entry_of
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import CategoryPattern, WordPattern
from ecgc.learning.inventory import Inventory, Word
from ecgc.learning.inventory.reader import filler_counts


def add_constructions(inventory: Inventory, grown: GrowingInventory) -> None:
    """Add words, categories, and phrases by their meaning, each followed by its subcases."""
    for heading, family in _families(grown).items():
        for name in family:
            entry, origin = entry_of(name, grown.definitions[name]), grown.origins[name]
            entry.notes = (f"Made by {origin.operation}", f"Example: {origin.example}")
            entry.heading = heading
            inventory.add(entry)
    for name, entry in inventory.entries.items():
        entry.parents = grown.constructions.nearest_parents(name)
        entry.count = grown[name].count
        entry.fillers = filler_counts(grown[name], grown.grammar.lattice.names)


def add_guess(inventory: Inventory, grown: GrowingInventory, fewest: int) -> None:
    """The inductive leap for words that are left unexplained: any unknown word may be one.

    As in Good-Turing estimation, new words are expected as often as words were heard only once.
    """
    category = grown.name_of(CategoryPattern(None))
    members = grown.subcases(category) if category else []
    if category and len(members) >= fewest and not any(grown[name].patterns for name in members):
        rare = sum(grown[name].count <= 1 for name in members)
        guess = Word(inventory.names.new("AnyU"), r"\S+", pattern="guesses", count=rare)
        guess.parents, guess.heading = [category], "Learned words"
        guess.notes = ("Any word that the grammar lacks.",)
        inventory.add(guess)


def learned_names(grown: GrowingInventory) -> list[str]:
    """In the order of learning, without the unknown words that a split has put out of use."""
    patterns = filter(None, map(grown.pattern, grown.definitions))
    needed = {name for pattern in patterns for name in pattern.constituents}
    needed.update(name for name in grown.origins if grown.constructions.parents(name))
    return [name for name in grown.origins if name in needed or grown.meaning(name)]


def _families(grown: GrowingInventory) -> dict[str, list[str]]:
    families, patterns = defaultdict(list), {}
    for name in sorted(learned_names(grown)):
        definition = grown.definitions[name]
        if isinstance(definition, WordPattern):
            families["Learned words"].append(name)
        elif isinstance(definition, CategoryPattern):
            families["Learned categories"].append(name)
        else:
            patterns[name] = definition
    subcases = defaultdict(list)
    for name in reversed(patterns):
        parents = (p for p in grown.constructions.nearest_parents(name) if p in patterns)
        subcases[next(parents, "")].append(name)
    for top in sorted(subcases[""], key=lambda name: (patterns[name].meaning, name)):
        family = postorder([top], subcases.__getitem__)[::-1]
        families[f"Learned phrases that mean {patterns[top].meaning}"] += family
    return families
