"""The corpus's concepts beside the prior's, and the one category of all that has a meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ecgc.learning.inventory import Category, Concept, Inventory, Names, Phrase, Pole, title
from ecgc.learning.inventory.concepts import BASE, add_concepts
from ecgc.learning.inventory.inventory import ROOT
from ecgc.learning.inventory.roots import ALL, sentence_category
from ecgc.meaning import Meaning

SIGN = "Sign"
FAMILY = 5
"""So many names must begin alike for their concepts to be of one kind."""


class Ontology:
    """Adds the schemas that some meanings need to an inventory, and tells which are of a kind.

    Going on from its own grammar, the learner uses the `Concept` and the `Sign` that are there.
    """

    def __init__(
        self, inventory: Inventory, meanings: Sequence[Meaning], repeated: frozenset[str]
    ) -> None:
        self._inventory = inventory
        items = [item for meaning in meanings for item in meaning.items.values()]
        used = {item.concept for item in items}
        roles = sorted({role.name for item in items for role in item.roles})
        above_known = _common_ancestors(inventory, used & inventory.concepts.keys())
        earlier = _earlier_sign(inventory)
        covering = [name for name in above_known or () if inventory.roles(name).keys() >= {*roles}]
        self._is_base_learned = bool(earlier or not covering)
        if earlier and earlier.meaning.schema:
            self.base = earlier.meaning.schema
        elif covering:
            self.base = covering[0]
        elif earlier and BASE in inventory.concepts:
            self.base = BASE
        else:
            names = Names([*used, *inventory.concepts])
            self.base = names.new(names.first_free([BASE, f"Any{BASE}"]))
            inventory.concepts[self.base] = Concept(self.base)
        self.given = set(inventory.concepts)
        """The concepts that the prior has."""
        new = used - inventory.concepts.keys()
        add_concepts(inventory, meanings, self.base)
        if self._is_base_learned:
            inventory.concepts[self.base].repeated |= repeated
        held = (inventory.concepts[name] for name in inventory.schemas.ancestors(self.base))
        self.repeated = frozenset[str]().union(*(concept.repeated for concept in held))
        self._add_families(new)
        self._families: dict[str, str] = {}
        meaning = Pole(self.base)
        is_above_all = above_known is None or self.base in above_known
        if not is_above_all or (earlier and not earlier.meaning.schema):
            meaning = Pole(roles=tuple(roles))
        note = "Any word or phrase that has a meaning."
        sign = Category(earlier.name if earlier else SIGN, meaning=meaning, notes=(note,))
        self.sign = inventory.include(sign).name

    def _add_families(self, new: set[str]) -> None:
        """Concepts whose names begin alike, as `n_cat` and `n_dog` do, get a schema above them."""
        concepts = self._inventory.concepts
        members = defaultdict(list)
        for name in sorted(new):
            start = re.match(r"[^_:.|]+(?=[_:.|].)", name)
            if start and concepts[name].parents == [self.base]:
                members[f"Any{title(start[0])}"].append(name)
        for family, names in members.items():
            if len(names) >= FAMILY or family in concepts:
                concepts.setdefault(family, Concept(family, [self.base]))
                for name in names:
                    concepts[name].parents = [family]

    def members(self, family: str) -> set[str]:
        """The concepts of a family that have no subcases of their own."""
        concepts = self._inventory.concepts.values()
        general = {parent for concept in concepts for parent in concept.parents}
        return {concept.name for concept in concepts if family in concept.parents} - general

    def family(self, concept: str) -> str:
        """The schema above a concept and others of its kind. A learned `Concept` says nothing."""
        if concept not in self._families:
            parents = self._inventory.schemas.parents(concept)
            telling = [p for p in parents if p != self.base or not self._is_base_learned]
            self._families[concept] = telling[0] if telling else ""
        return self._families[concept]


def _common_ancestors(inventory: Inventory, concepts: set[str]) -> list[str] | None:
    """The schemas above all the concepts, the most general first. None if there are no concepts."""
    if not concepts:
        return None
    common = set.intersection(*({*inventory.schemas.ancestors(name)} for name in concepts))
    return [name for name in inventory.concepts if name in common]


def _earlier_sign(inventory: Inventory) -> Category | None:
    """The prior's `Sign`, or what its learned `ROOT` takes if that has been renamed."""
    found = inventory.entries.get(SIGN)
    root = inventory.entries.get(ROOT)
    if found is None and isinstance(root, Phrase) and root.constituents[0].name == ALL:
        found = sentence_category(inventory)
        if found and len(found.parents) == 1:
            found = inventory.entries[found.parents[0]]
    is_plain = found and not (found.abridged or found.meaning.bindings)
    has_meaning = found and (found.meaning.schema or found.meaning.roles)
    return found if isinstance(found, Category) and is_plain and has_meaning else None
