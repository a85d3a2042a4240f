"""Putting rules, word classes and categories into an inventory, under their names."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import evolve

from ecgc.learning.induction.categories import FillerSet
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.examples import Example
from ecgc.learning.induction.naming import Glossary
from ecgc.learning.induction.rules import Rules
from ecgc.learning.induction.shapes import Shape
from ecgc.learning.induction.uses import Sense
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Word,
    probability,
    title,
)
from ecgc.learning.inventory.roots import add_root
from ecgc.meaning import Item, Meaning, Role

MARKERS, CLASSES = "Words that only mark a construction", "Words, by class"


class Constructions:
    """Adds all that was induced to an inventory. The prior's words join the new classes."""

    def __init__(self, inventory: Inventory, rules: Rules, ontology: Ontology) -> None:
        self._inventory, self._rules, self._ontology = inventory, rules, ontology
        self._glossary = Glossary(rules)
        self._unused_words = dict(ontology.given_words)
        by_count = sorted(rules.by_label, key=lambda label: -rules.by_label[label].count)
        wishes = {label: self._glossary.rule(rules.by_label[label]) for label in by_count}
        self._names = {label: inventory.names.new(wish) for label, wish in wishes.items()}
        """Of each rule and each word class, by its label."""
        self._literals = {
            word: self._add_word(Sense(word), count, MARKERS)
            for word, count in sorted(rules.literals.items())
        }
        for label in sorted(rules.classes, key=lambda label: -rules.classes[label].total()):
            self._add_class(label)
        self._categories: dict[FillerSet, str] = {}
        self._parents: dict[int, list[str]] = defaultdict(list)
        for fillers in sorted(dict.fromkeys(rules.categories.values()), key=lambda f: -f.total):
            self._add_category(fillers)
        for label in rules.classes:
            for parent in self._parents[label] or self._signs(label):
                inventory.link(self._names[label], parent)
        families = defaultdict(list)
        for label in by_count:
            families[rules.by_label[label].shape].append(label)
        for shape, labels in families.items():
            self._add_family(shape, labels)

    def add_sentences(self, concepts: Iterable[str]) -> None:
        """Let any sign be a sentence."""
        counts = {self._names[label]: count for label, count in self._rules.utterances.items()}
        add_root(self._inventory, self._ontology.sign, counts, concepts)

    def add_idioms(self, idioms: Iterable[Example], concepts: Iterable[str]) -> None:
        """List some sentences whole."""
        counts = {}
        for idiom in idioms:
            word = Word(
                self._inventory.names.new(title(" ".join(idiom.words[:6]))),
                " ".join(idiom.words),
                meaning=Pole.of(idiom.meaning),
                parents=[self._ontology.sign],
                count=idiom.count,
                heading="Sentences whose meaning the constructions do not give",
                prompted_by=idiom.span,
            )
            counts[self._inventory.add(word).name] = idiom.count
        add_root(self._inventory, self._ontology.sign, counts, concepts)

    def _add_word(self, sense: Sense, count: int, heading: str) -> str:
        name = self._unused_words.pop(sense, None)
        if name is None:
            name = self._inventory.names.new(self._glossary.word(sense))
            word = Word(
                name, sense.word, heading=heading, prompted_by=self._rules.places.get(sense)
            )
            if sense.concept:
                constants = tuple(Role(*each, constant=True) for each in sense.constants)
                word.meaning = Pole.of(Meaning({"w": Item(sense.concept, constants)}, ("w",)))
            if not count:
                word.notes = ("Not in the corpus: formed as other words are.",)
            self._inventory.add(word)
        return self._inventory.use(name, times=count)

    def _add_class(self, label: int) -> None:
        """A class of one word is that word."""
        senses = self._rules.classes[label]
        if len(senses) == 1:
            [(sense, count)] = senses.items()
            self._names[label] = self._add_word(sense, count, CLASSES)
            return
        self._names[label] = self._inventory.names.new(self._glossary.word_class(label))
        usual = ", ".join(sense.word for sense, _ in senses.most_common(6))
        category = Category(self._names[label], notes=(f"Such as {usual}.",), heading=CLASSES)
        self._inventory.add(category)
        for sense in sorted(senses, key=lambda sense: (-senses[sense], sense.word)):
            self._inventory.link(self._add_word(sense, senses[sense], CLASSES), category.name)

    def _add_category(self, fillers: FillerSet) -> None:
        """A slot with one filler needs none."""
        if len(fillers.counts) > 1:
            usual = ", ".join(self._names[label] for label, _ in fillers.counts.most_common(3))
            name = self._inventory.names.new(self._glossary.category(fillers))
            parents = self._signs(next(iter(fillers.counts)))
            self._inventory.add(Category(name, parents=parents, notes=(f"Mostly {usual}.",)))
            self._categories[fillers] = name
            for label in fillers.counts:
                self._parents[label].append(name)

    def _add_family(self, shape: Shape, labels: list[int]) -> None:
        """Constructions of one shape are subcases of a general one, and only narrow its types."""
        sign, variants = self._ontology.sign, {label: self._phrase(label) for label in labels}
        if len(variants) > 1 and all(part.meaningful or part.literal for part in shape.parts):
            first = variants[labels[0]]
            constituents = (
                Constituent(constituent.name, sign) if part.meaningful else constituent
                for part, constituent in zip(shape.parts, first.constituents, strict=True)
            )
            name = self._inventory.names.new(self._glossary.family(shape))
            general = Phrase(name, tuple(constituents), general=True, meaning=first.meaning)
            self._inventory.add(evolve(general, parents=[sign], prompted_by=first.prompted_by))
            for label, variant in variants.items():
                variant.parents = [name, *self._parents[label]]
        for variant in variants.values():
            self._inventory.add(variant)

    def _phrase(self, label: int) -> Phrase:
        rule = self._rules.by_label[label]
        names = self._glossary.constituents(rule.shape)
        phrase = Phrase(
            self._names[label],
            tuple(self._constituent(label, place, name) for place, name in enumerate(names)),
            meaning=Pole.of(
                rule.shape.meaning(self._ontology.base),
                {name: str(place) for place, name in enumerate(names)},
            ),
            parents=self._parents[label] or [self._ontology.sign],
            count=rule.count,
            notes=(f"Example: {rule.example.text}",),
            prompted_by=rule.example.span,
        )
        for place, counts in rule.fillers.items():
            if self._rules.categories[label, place] in self._categories:
                phrase.fillers.update(
                    {(names[place], self._names[f]): n for f, n in counts.items()}
                )
        return phrase

    def _constituent(self, label: int, place: int, name: str) -> Constituent:
        part = self._rules.by_label[label].shape.parts[place]
        if part.literal:
            return Constituent(name, self._literals[part.literal])
        fillers = self._rules.categories[label, place]
        type = self._categories.get(fillers) or self._names[next(iter(fillers.counts))]
        if part.extraposed:
            return Constituent(name, type, extraposed=True)
        gap = self._rules.gap_chance(label, place)
        return Constituent(name, type, in_place=probability(1 - gap) if gap else 1.0)

    def _signs(self, label: int) -> list[str]:
        """Words without a meaning are no signs."""
        is_marker = any(sense.concept is None for sense in self._rules.classes.get(label, ()))
        return [] if is_marker else [self._ontology.sign]
