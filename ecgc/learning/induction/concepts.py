"""The corpus's concepts beside the prior's, and the one category of all that has a meaning."""

from collections.abc import Mapping, Sequence

from ecgc.learning.induction.uses import Sense
from ecgc.learning.inventory import Category, Concept, Inventory, Names, Phrase, Pole, Word
from ecgc.learning.inventory.concepts import BASE, add_concepts
from ecgc.learning.inventory.inventory import ROOT
from ecgc.learning.inventory.roots import ALL, sentence_category
from ecgc.meaning import Meaning

SIGN = "Sign"


class Ontology:
    """Adds the schemas that some meanings need to an inventory, and tells which are of a kind.

    Going on from its own grammar, the learner uses the `Concept` and the `Sign` that are there.
    """

    def __init__(self, inventory: Inventory, meanings: Sequence[Meaning]) -> None:
        self._inventory = inventory
        self.given_words = {_sense(word): word.name for word in inventory.of_kind(Word)}
        """The name of each of the prior's words, by its spelling and its meaning."""
        self.idle_words = _idle(inventory, self.given_words)
        """Those of them that have a meaning, and that no phrase of the prior takes."""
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
            self.base = Names([*used, *inventory.concepts]).new(BASE)
            inventory.concepts[self.base] = Concept(self.base)
        add_concepts(inventory, meanings, self.base)
        meaning = Pole(self.base)
        is_above_all = above_known is None or self.base in above_known
        if not is_above_all or (earlier and not earlier.meaning.schema):
            meaning = Pole(roles=tuple(roles))
        note = "Any word or phrase that has a meaning."
        sign = Category(earlier.name if earlier else SIGN, meaning=meaning, notes=(note,))
        self.sign = inventory.include(sign).name

    def kind(self, sense: Sense) -> tuple[str, ...]:
        """What the prior says that a word's concept is. A learned `Concept` says nothing."""
        parents = self._inventory.schemas.parents(sense.concept or "")
        if self._is_base_learned and self.base in parents:
            return tuple(parent for parent in parents if parent != self.base)
        return tuple(parents)

    def of_kind(self, kind: tuple[str, ...]) -> set[str]:
        """The concepts with these parents, and with no subcases of their own."""
        concepts = self._inventory.concepts.values()
        general = {parent for concept in concepts for parent in concept.parents}
        return {concept.name for concept in concepts if tuple(concept.parents) == kind} - general


def _sense(word: Word) -> Sense:
    if word.meaning.schema is None or not word.meaning.bindings:
        return Sense(word.spelling, word.meaning.schema)
    graph = word.meaning.graph()
    roles = graph.items[graph.tops[0]].roles
    constants = tuple((role.name, role.filler) for role in roles if role.constant)
    return Sense(word.spelling, word.meaning.schema, constants)


def _idle(inventory: Inventory, words: Mapping[Sense, str]) -> list[Sense]:
    phrases = (phrase for phrase in inventory.of_kind(Phrase) if phrase.name != ROOT)
    taken = {constituent.type for phrase in phrases for constituent in phrase.constituents}
    return [
        sense
        for sense, name in words.items()
        if sense.concept and taken.isdisjoint(inventory.constructions.ancestors(name))
    ]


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
    is_plain = found and not (found.abridged or found.meaning.bindings)
    has_meaning = found and (found.meaning.schema or found.meaning.roles)
    return found if isinstance(found, Category) and is_plain and has_meaning else None
