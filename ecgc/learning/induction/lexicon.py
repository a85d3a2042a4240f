"""Putting the word classes into an inventory. New words join those that the prior has."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ecgc.compiler.guessing import APPROXIMATE, NAMES
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.given import Given
from ecgc.learning.induction.inflection import Inflection
from ecgc.learning.induction.morphology import Morphology
from ecgc.learning.induction.naming import Glossary
from ecgc.learning.induction.open_text import GUESS_COST
from ecgc.learning.induction.poles import PoleBuilder
from ecgc.learning.induction.rules import Rules
from ecgc.learning.induction.shapes import NAMELESS, Sense
from ecgc.learning.inventory import OWN, Annotation, Binding, Category, Inventory, Slot, Word, title
from ecgc.learning.inventory.poles import TEXT
from ecgc.project.weights import Feature

CLASSES, GUESSES = "Words, by class", "Guesses at unknown words"


class Lexicon:
    """Adds the words that have a meaning."""

    def __init__(
        self, inventory: Inventory, rules: Rules, ontology: Ontology, given: Given, names: Glossary
    ) -> None:
        self._inventory, self._rules, self._ontology = inventory, rules, ontology
        self._given, self._glossary = given, names
        self.names: dict[Sense, str] = {}
        """Of the words that stand whole."""
        self._morphology = Morphology(
            rules.forms, rules.classes, ontology.family, ontology.repeated
        )

    def add_class(self, label: int, usual: str | None) -> str:
        """Gives the class's name. `usual` is the prior's class for words that stand as these."""
        senses, inventory = self._rules.classes[label], self._inventory
        order = sorted(senses, key=lambda sense: (-senses[sense], sense.spelling))
        words = {
            self._add_word(sense, senses[sense], self._wishes(sense), CLASSES): sense
            for sense in order
            if sense not in self._morphology.replaced
        }
        self.names |= {sense: name for name, sense in words.items()}
        homes: Counter[str] = Counter()
        for name, sense in words.items():
            if name in inventory.given and (home := self._class_of(name)):
                homes[home] += senses[sense]
        home = homes.most_common(1)[0][0] if homes else usual
        if home is None:
            home = inventory.new_name(self._glossary.word_class(label))
            note = f"Such as {', '.join(sense.spelling for sense in order[:6])}."
            category = inventory.add(Category(home, notes=(note,), heading=CLASSES))
            concept = order[0].concept
            if concept and self._ontology.family(concept) in self._rules.approximate:
                category.annotations = (Annotation(APPROXIMATE, ("0",)),)
        for name in words:
            if not (name in inventory.given and self._class_of(name)):
                inventory.link(name, home)
        return home

    def add_guess(self, label: int) -> str:
        """Gives the name of the construction for some unknown words."""
        [(sense, count)] = self._rules.classes[label].items()
        assert sense.guess
        inventory, ontology = self._inventory, self._ontology
        pattern, name, case, weight, copied_into = sense.guess
        schema = (ontology.family(sense.concept) or ontology.base) if name else sense.concept
        meaning = PoleBuilder(ontology.base, ontology.repeated).pole(
            sense.meaning._replace(label=schema)
        )
        if copied_into:
            text = Binding(Slot(OWN, (copied_into,)), Slot(OWN, TEXT))
            anything = inventory.entries[ontology.sign].meaning.schema
            meaning = meaning._replace(schema=anything, bindings=frozenset([text]))
        word = Word(title(sense.spelling), pattern, pattern="guesses", meaning=meaning)
        if name:
            word.annotations = (Annotation(NAMES, (name, case) if case else (name,)),)
        word.heading = GUESSES
        word = inventory.include(word)
        inventory.weights[Feature("use", word.name)] = round(weight - GUESS_COST, 1)
        return inventory.use(word.name, times=count)

    def add_morphology(self, word_classes: Mapping[int, str]) -> None:
        """Add the stems and affixes, and put the ways to join them into the classes so named."""
        inflection = Inflection(
            self._inventory, self._morphology, self._ontology, self._given, self._add_word
        )
        inflection.add_templates(word_classes)

    def _wishes(self, sense: Sense) -> list[str]:
        """The prior may have a word of this name with another meaning."""
        name = self._glossary.word(sense)
        return [name, f"{name}-{title(sense.concept)}"] if sense.concept else [name]

    def _class_of(self, word: str) -> str | None:
        """The parent of one of the prior's words, if learned phrases take that."""
        parents = self._inventory.entries[word].parents
        return next((parent for parent in parents if parent in self._given.classes), None)

    def _add_word(self, sense: Sense, count: int, wishes: Sequence[str], heading: str) -> str:
        inventory, ontology = self._inventory, self._ontology
        # A word that only gives constants must fit the prior's concepts too, under the base or not.
        anything = inventory.entries[ontology.sign].meaning.schema or NAMELESS
        listed = sense.meaning._replace(label=sense.concept or anything)
        name = self._given.words.get(Sense(sense.spelling, listed)) or self._given.reused.get(sense)
        if name in self._given.written:  # a count would make it pass for a learned phrase
            return name
        if name is None:
            meaning = PoleBuilder(ontology.base, ontology.repeated).pole(listed)
            word = Word(
                inventory.names.first_free(wishes), sense.spelling, meaning=meaning, heading=heading
            )
            word.prompted_by = self._rules.places.get(sense)
            if not count:
                word.notes = ("Not in the corpus: formed as other words are.",)
            name = inventory.include(word).name
        return inventory.use(name, times=count)
