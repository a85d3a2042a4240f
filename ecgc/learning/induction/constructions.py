"""Putting rules and categories into an inventory. A rule that the prior has is only counted."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ecgc.learning.induction.categories import FillerSet
from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.given import Given, is_optional
from ecgc.learning.induction.lexicon import Lexicon
from ecgc.learning.induction.naming import Glossary, lower_camel, part_name
from ecgc.learning.induction.open_text import OpenText
from ecgc.learning.induction.pairs import Pair, Stretch
from ecgc.learning.induction.poles import PoleBuilder
from ecgc.learning.induction.rules import Choice, Rule, Rules, Slot
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Word,
    constituent_names,
    probability,
    title,
)
from ecgc.learning.inventory.roots import add_root

MARKERS = "Words that only mark a construction"
IDIOMS = "Sentences whose meaning the constructions do not give"
UNCHOSEN = ""
"""The type of a part, until the categories are made."""


class Constructions:
    """Adds all that was induced to an inventory."""

    def __init__(
        self, inventory: Inventory, rules: Rules, ontology: Ontology, given: Given
    ) -> None:
        self._inventory, self._rules, self._ontology, self._given = (
            inventory,
            rules,
            ontology,
            given,
        )
        self._glossary = Glossary(rules)
        self.text = OpenText(inventory, rules, self._glossary, given)
        self.names: dict[int, str] = {}
        """Of each rule and each word class, by its label."""
        self.parts: dict[Slot, str] = {}
        """The name of the constituent for each part of each rule."""
        self.spaces: dict[Slot, str] = {}
        """The same for the space before each part, if words can stand there."""
        self._sentence = self._sentence_category()
        self._types: dict[Slot, str] = {}
        self._stems: set[str] = set()
        by_count = sorted(rules.by_label, key=lambda label: -rules.by_label[label].count)
        for label in by_count:
            self._add_phrase(label)
        lexicon = Lexicon(inventory, rules, ontology, given, self._glossary)
        for label in sorted(rules.classes, key=lambda label: -rules.classes[label].total()):
            add = self.text.add_values if rules.is_text(label) else lexicon.add_class
            if rules.is_guess(label):
                self.names[label] = lexicon.add_guess(label)
            else:
                self.names[label] = add(label, self._usual_class(label))
        lexicon.add_morphology(self.names)
        self.words = lexicon.names
        slots: dict[FillerSet, list[Slot]] = defaultdict(list)
        for slot, choice in rules.choices.items():
            slots[choice.category].append(slot)
        for category in sorted(slots, key=lambda category: -category.total):
            self._add_categories(category, slots[category])
        for label in by_count:
            self._complete(label)

    def add_sentences(self, concepts: Iterable[str]) -> None:
        """Let the sentences be roots."""
        counts: Counter[str] = Counter()
        for label, rule in self._rules.by_label.items():
            if rule.shape.whole:
                counts[self.names[label]] += rule.count
        add_root(self._inventory, self._sentence, counts, concepts)

    def add_idioms(self, idioms: Iterable[Pair], concepts: Iterable[str]) -> None:
        """List some sentences whole."""
        counts = {}
        for idiom in idioms:
            word = Word(
                "Sentence_" + "".join(map(title, idiom.words)),
                idiom.spelling(Stretch(0, len(idiom.words))),
                meaning=Pole.of(idiom.context, repeated=self._ontology.repeated),
                parents=[self._sentence],
                heading=IDIOMS,
                prompted_by=idiom.span,
            )
            name = self._inventory.use(self._inventory.include(word).name, times=idiom.count)
            counts[name] = idiom.count
        add_root(self._inventory, self._sentence, counts, concepts)

    def _sentence_category(self) -> str:
        earlier, sign = self._given.sentence, self._ontology.sign
        if earlier and sign in earlier.parents:
            return earlier.name
        name = self._inventory.new_name("Sentence")
        note = "All that can be said alone."
        return self._inventory.add(Category(name, parents=[sign], notes=(note,))).name

    def _add_phrase(self, label: int) -> None:
        rule = self._rules.by_label[label]
        phrase, positions = self._drafted(label, rule)
        given = self._given.take_phrase(phrase, rule.shape.whole)
        if given:
            self._match(label, phrase, positions, given)
        else:
            phrase.name = self._inventory.new_name(phrase.name)
            self._inventory.add(phrase)
        self.names[label] = self._inventory.use((given or phrase).name, times=rule.count)

    def _drafted(self, label: int, rule: Rule) -> tuple[Phrase, list[int]]:
        """A rule as a phrase whose parts have no types yet, and the position of each part in it."""
        shape, names = rule.shape, constituent_names()
        constituents: list[Constituent] = []
        positions = []
        parts = [part_name(shape, place) for place in range(shape.size)]

        def add_markers(place: int, closes: bool) -> None:
            for space, is_closing, word in shape.markers:
                if (space, is_closing) == (place, closes):
                    entry = Word(self._glossary.idle_word(word), word, heading=MARKERS)
                    type = self._inventory.include(entry).name
                    name = lower_camel(word)
                    name += "Word" * (name in parts)
                    constituents.append(Constituent(names.new(name), type))

        for place in range(shape.size + 1):
            add_markers(place, closes=False)
            if space := self.text.space(rule, place, names):
                constituents.append(space)
                self.spaces[label, place] = space.name
            add_markers(place, closes=True)
            if place < shape.size:
                name = self.parts[label, place] = names.new(parts[place])
                gap = self._rules.gap_chance(label, place)
                in_place = probability(1 - gap) if gap else 1.0
                positions.append(len(constituents))
                constituents.append(
                    Constituent(name, UNCHOSEN, 1, in_place, shape.extraposed == place)
                )
        taken = [each.name for each in constituents]
        builder = PoleBuilder(self._ontology.base, self._ontology.repeated, taken, positions)
        phrase = Phrase(
            self._glossary.rule(label),
            tuple(constituents),
            meaning=builder.pole(shape.meaning, shape.shared),
            parents=[self._sentence] if shape.whole else [],
            notes=(f"Example: {rule.example.text}",),
            prompted_by=rule.example.span,
        )
        return phrase, positions

    def _match(self, label: int, drafted: Phrase, positions: list[int], given: Phrase) -> None:
        """Take the names and the types of a rule's constituents from the prior's phrase."""
        ours = [each.name for each in drafted.constituents if not is_optional(each)]
        theirs = [each for each in given.constituents if not is_optional(each)]
        for place, position in enumerate(positions):
            constituent = theirs[ours.index(drafted.constituents[position].name)]
            self.parts[label, place], self._types[label, place] = constituent[:2]
        optional = {each.name for each in given.constituents if is_optional(each)}
        for place in range(len(positions) + 1):
            if self.spaces.get((label, place)) not in optional:
                self.spaces.pop((label, place), None)

    def _usual_class(self, label: int) -> str | None:
        """The prior's commonest word class in the place where these words mostly stand."""
        slot = self._rules.usual_slot(label)
        if slot not in self._types:
            return None
        counts = self._inventory.entries[self.names[slot[0]]].fillers.most_common()
        fillers = [filler for (part, filler), _ in counts if part == self.parts[slot]]
        return next((f for f in (*fillers, self._types[slot]) if f in self._given.classes), None)

    def _add_categories(self, category: FillerSet, slots: list[Slot]) -> None:
        """One for each set of its members that some slot takes, unless the prior has one."""
        rules = self._rules
        members = {
            choice: frozenset(self.names[m] for m in category.counts if rules.admits(choice, m))
            for choice in dict.fromkeys(rules.choices[slot] for slot in slots)
        }
        made = {members[rules.choices[s]]: self._types[s] for s in slots if s in self._types}
        new = {choice: names for choice, names in members.items() if names not in made}
        words = frozenset(self.names[label] for label in category.counts if rules.is_word(label))
        if len(set(new.values()) - {words}) > 1 and len(words) > 1 and words not in made:
            new.setdefault(Choice(category, words=True), words)
        stem = self._stem(category) if new else ""
        for choice, names in sorted(new.items(), key=lambda each: -len(each[1])):
            if names not in made:
                made[names] = self._add_category(choice, stem, names, names == words, made)
        for name in dict.fromkeys(map(self.names.__getitem__, category.counts)):
            for parent in _nearest(frozenset([name]), made):
                self._join(name, parent)
        for slot in slots:
            self._types.setdefault(slot, made[members[rules.choices[slot]]])

    def _stem(self, category: FillerSet) -> str:
        wishes = list(self._glossary.category(category))
        stem = next((wish for wish in wishes if wish not in self._stems), wishes[0])
        self._stems.add(stem)
        return stem

    def _add_category(
        self, choice: Choice, stem: str, names: frozenset[str], lexical: bool, made: "Made"
    ) -> str:
        """One word class needs no category."""
        if len(names) == 1 and lexical:
            return min(names)
        usual = dict.fromkeys(
            self.names[label] for label, _ in choice.category.counts.most_common()
        )
        note = f"Mostly {', '.join([name for name in usual if name in names][:3])}."
        name = self._inventory.new_name(self._glossary.choice(choice, stem, lexical))
        parents = [parent for parent in _nearest(names, made) if self._given.is_category(parent)]
        self._inventory.add(Category(name, parents=parents, notes=(note,)))
        return name

    def _join(self, name: str, category: str) -> None:
        """Put an entry into a category, unless it is there already or cannot be."""
        under = self._inventory.constructions.under
        if self._given.is_category(category) and not (
            under(name, category) or under(category, name)
        ):
            self._inventory.link(name, category)
            entry = self._inventory.entries[name]
            entry.parents = self._inventory.constructions.nearest_parents(name)

    def _complete(self, label: int) -> None:
        """Give a phrase the types of its parts, and count what has filled them."""
        rule, phrase = self._rules.by_label[label], self._inventory.entries[self.names[label]]
        assert isinstance(phrase, Phrase)
        types = {self.parts[label, n]: self._types[label, n] for n in range(rule.shape.size)}
        typed = (each._replace(type=each.type or types[each.name]) for each in phrase.constituents)
        phrase.constituents = tuple(typed)
        for place in range(rule.shape.size + 1):
            if (label, place) in self.spaces:
                phrase.fillers += self.text.fillers(self.spaces[label, place], rule.spaces[place])
        for place, fillers in rule.fillers.items():
            part, choice = self.parts[label, place], self._rules.choices[label, place]
            for filler in (f for f in fillers if self._rules.admits(choice, f)):
                name = self.names[filler]
                self._join(name, types[part])
                if name != types[part] and self._inventory.constructions.under(name, types[part]):
                    phrase.fillers[part, name] += fillers[filler]
            if not self._rules.is_text(next(iter(choice.category.counts))):
                self._make_sign(types[part])
        self._make_sign(phrase.name)

    def _make_sign(self, name: str) -> None:
        """Put what is above a new entry under the category of all that has a meaning."""
        inventory = self._inventory
        for above in inventory.constructions.ancestors(name):
            if not inventory.entries[above].parents and above not in inventory.given:
                self._join(above, self._ontology.sign)


Made = dict[frozenset[str], str]
"""The name of each category, by the names of its members."""


def _nearest(names: frozenset[str], categories: Made) -> list[str]:
    """The least of the categories that hold all these members."""
    above = [members for members in categories if names <= members]
    return [categories[members] for members in above if not any(o < members for o in above)]
