"""The labelled uses, counted: as rules, word classes, and the categories of their slots."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from math import inf
from typing import NamedTuple

from attrs import define, field

from ecgc.diagnostics import Span
from ecgc.learning.induction.categories import (
    FillerSet,
    admit_utterances,
    categories,
    share_synonyms,
    share_words,
)
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.forms import Forms
from ecgc.learning.induction.idle_words import passable
from ecgc.learning.induction.pairs import Pair
from ecgc.learning.induction.parameters import Parameters
from ecgc.learning.induction.shapes import TEXT, Sense, Shape, Space, Use

Slot = tuple[int, int]
"""A construction's label, and the position of one of its parts."""

OPEN_CLASS = 8
"""A category with so many words is open to one of which nothing is known."""
ENTRENCHED, ENTRENCHED_HEAD = 10, 300
"""A slot that has had only words, and so many, takes no phrases. A head that takes one dependent
at a time needs more evidence, since it could always have taken another first."""
CONSPICUOUS = 2
"""So often a member would have been expected in a slot that has never had it."""
HOSTED = 0.2
"""A construction can have a gap if this share of its heads have had one in some construction."""
GAP_EVIDENCE = 5
"""A slot's chance of being a gap starts as its category's, with the weight of so many uses."""
SMALL = 200
"""In a corpus of fewer pairs, that a phrase is rare says nothing against it."""
STRAY = 0.03
"""A sense is dropped if it has under this share of its word's uses, and of its concept's."""
NEGLIGIBLE = 0.0005
"""A phrase is dropped if under this share of the pairs call for it."""


@define(eq=False)
class Rule:
    """One construction of a shape, with its shortest example and what filled each part."""

    shape: Shape
    example: Pair
    count: int = 0
    fillers: dict[int, Counter[int]] = field(factory=lambda: defaultdict(Counter))
    spaces: dict[int, Counter[Space]] = field(factory=lambda: defaultdict(Counter))
    gaps: Counter[int] = field(factory=Counter)
    concepts: Counter[str] = field(factory=Counter)


class Choice(NamedTuple):
    """What a slot takes: the members of a category, but for some of its phrases."""

    category: FillerSet
    lacking: frozenset[str] = frozenset()
    """It takes no phrase that has filled one of these roles."""
    plain: bool = False
    """It takes no phrase of a single part, so that no such phrases form a cycle."""
    words: bool = False
    """It takes no phrase at all."""
    barred: frozenset[int] = frozenset()
    """Members that it would have taken by now, if it could."""


class Rules:
    """All that was induced, still by labels and without names."""

    def __init__(
        self,
        uses: Sequence[Use],
        forms: Forms,
        family: Family,
        repeated: frozenset[str],
        parameters: Parameters,
    ) -> None:
        self.forms = forms
        self.classes: dict[int, Counter[Sense]] = defaultdict(Counter)
        self.places: dict[Sense, Span] = {}
        """Where in the corpus each word is first used."""
        self.by_label: dict[int, Rule] = {}
        self.approximate: set[str] = set()
        """The families whose words are also read for unknown ones that are spelled nearly so."""
        self._repeated = repeated
        self._separate_solitary(uses, family)
        self.heard = Counter(
            w for use in uses if use.pair and not use.parent for w in use.pair.words
        )
        """How often each word occurs, with a meaning or without."""
        self.uses = _well_attested(uses, self.heard, parameters.support)
        seen: dict[Slot, Counter[int]] = defaultdict(Counter)
        for use in self.uses:
            self._count(use, seen)
        self._drop_unfillable(seen)
        self.categories = categories(seen, parameters.overlap)
        if len(self.by_label) <= parameters.large:
            share_words(self.categories.values(), self.classes, parameters.overlap)
            share_synonyms(self.categories.values(), self._meanings())
        whole = [n for (label, _), n in seen.items() if self._is_plain_sentence(label)]
        admit_utterances(self.categories.values(), sum(whole, Counter()))
        self._place_solitary(family)
        self.choices = {slot: self._choice(slot, fillers) for slot, fillers in seen.items()}
        if len(self.by_label) > parameters.large:
            self._bar_absent(seen)
        self.idle = self._idle_words(parameters.passing)
        """The words that can be passed over, and how often each was."""
        self._hosts = {use.concept for use in self.uses if use.gap is not None}
        self._gap_rates = self._rates()

    def is_word(self, label: int) -> bool:
        """Whether it is a class of words."""
        return label not in self.by_label

    def is_text(self, label: int) -> bool:
        """Whether it is a class of texts that are copied into a role."""
        return label in self.classes and next(iter(self.classes[label])).meaning == TEXT

    def is_guess(self, label: int) -> bool:
        """Whether it stands for some unknown words."""
        return label in self.classes and next(iter(self.classes[label])).guess is not None

    def usual_slot(self, label: int) -> Slot:
        """Where a class or a rule mostly stands."""
        slots = [slot for slot, category in self.categories.items() if label in category.counts]
        return max(slots, key=lambda slot: self.by_label[slot[0]].fillers[slot[1]][label])

    def _meanings(self) -> dict[int, set[Hashable]]:
        """Of the listed words of each class that have a concept."""
        return {
            label: {sense.meaning for sense in senses if sense.concept and not sense.guess}
            for label, senses in self.classes.items()
        }

    def _is_plain_sentence(self, label: int) -> bool:
        return self.by_label[label].shape.whole and self.by_label[label].shape.head is not None

    def _separate_solitary(self, uses: Sequence[Use], family: Family) -> None:
        """The words that were only ever said alone are a class of their own in each family."""
        placed = {use.of for use in uses if use.parent and use.parent.parent}
        self._solitary: dict[str, int] = {}
        for use in uses:
            if isinstance(use.of, Sense) and use.of.concept and use.of not in placed:
                number = -2 - len(self._solitary)
                use.label = self._solitary.setdefault(family(use.of.concept), number)

    def _count(self, use: Use, seen: dict[Slot, Counter[int]]) -> None:
        assert use.pair
        if isinstance(use.of, Sense):
            self.classes[use.label][use.of] += use.pair.count
            self.places.setdefault(use.of, use.pair.span)
        else:
            rule = self.by_label.setdefault(use.label, Rule(use.of, use.pair))
            rule.count += use.pair.count
            rule.concepts[use.concept] += use.pair.count
            rule.example = min(rule.example, use.pair, key=lambda pair: len(pair.text))
            for place, space in enumerate(use.spaces):
                rule.spaces[place][space] += use.pair.count
            if use.gap is not None:
                rule.gaps[use.gap] += use.pair.count
                seen[use.label, use.gap][use.parts[use.gap].label] += use.pair.count
        if use.parent and use.parent.label in self.by_label:
            self.by_label[use.parent.label].fillers[use.place][use.label] += use.pair.count
            seen[use.parent.label, use.place][use.label] += use.pair.count

    def _drop_unfillable(self, seen: dict[Slot, Counter[int]]) -> None:
        """A rule goes if all that filled one of its slots has gone, or if it has no place left."""
        while True:
            for fillers in (
                *seen.values(),
                *(f for r in self.by_label.values() for f in r.fillers.values()),
            ):
                for label in [
                    f for f in fillers if f not in self.by_label and f not in self.classes
                ]:
                    del fillers[label]
            placed = {label for fillers in seen.values() for label in fillers}
            gone = [
                label
                for label, rule in self.by_label.items()
                if not all(seen.get((label, place)) for place in range(rule.shape.size))
                or not (rule.shape.whole or label in placed)
            ]
            if not gone:
                break
            for label in gone:
                for place in range(self.by_label.pop(label).shape.size):
                    seen.pop((label, place), None)
        self.classes = {label: words for label, words in self.classes.items() if label in placed}

    def _place_solitary(self, family: Family) -> None:
        """A word that was only ever said alone may stand wherever many words of its family do.

        It may also stand where the words do that are said alone as well.
        """
        solitary = {kind: label for kind, label in self._solitary.items() if label in self.classes}
        sentences = (rule for rule in self.by_label.values() if rule.shape.whole)
        said_alone = {label for rule in sentences for label in rule.fillers[0]}
        for category in dict.fromkeys(self.categories.values()):
            kinds: Counter[str] = Counter()
            for label in category.counts:
                for sense in self.classes.get(label, ()):
                    if sense.concept:
                        kinds[family(sense.concept)] += OPEN_CLASS if label in said_alone else 1
            category.counts.update({solitary[k]: 0 for k in solitary if kinds[k] >= OPEN_CLASS})

    def _choice(self, slot: Slot, fillers: Counter[int]) -> Choice:
        shape, category = self.by_label[slot[0]].shape, self.categories[slot]
        phrases = [label for label in category.counts if not self.is_word(label)]
        least = ENTRENCHED_HEAD if shape.size == 2 and shape.head == slot[1] else ENTRENCHED
        is_entrenched = fillers.total() >= least and all(map(self.is_word, fillers))
        if phrases and is_entrenched and not shape.whole:
            return Choice(category, words=True)
        lacking = shape.roles_given(slot[1]) - self._repeated
        choice = Choice(category, lacking, is_single(shape))
        if not any(self.admits(choice, label) for label in phrases):
            return Choice(category, words=bool(phrases))
        filled = {role for label in phrases for role in self._filled(label)}
        has_single = any(is_single(self.by_label[label].shape) for label in phrases)
        return Choice(category, lacking & filled, choice.plain and has_single)

    def _bar_absent(self, seen: Mapping[Slot, Counter[int]]) -> None:
        """In a large grammar, a slot loses the members whose absence is no accident."""
        for slot, choice in self.choices.items():
            category, fillers = choice.category, seen[slot]
            least = CONSPICUOUS * category.total / fillers.total()
            absent = (
                m for m, count in category.counts.items() if count >= least and not fillers[m]
            )
            barred = frozenset(member for member in absent if self.admits(choice, member))
            self.choices[slot] = choice._replace(barred=barred | choice.barred)

    def _filled(self, label: int) -> frozenset[str]:
        shape = self.by_label[label].shape
        return shape.roles_given(shape.head)

    def admits(self, choice: Choice, label: int) -> bool:
        """Whether a slot takes this member of its category."""
        if label in choice.barred or self.is_word(label):
            return label not in choice.barred
        if choice.words or (choice.plain and is_single(self.by_label[label].shape)):
            return False
        return choice.lacking.isdisjoint(self._filled(label))

    def _idle_words(self, share: float) -> Counter[str]:
        idle: Counter[str] = Counter()
        for rule in self.by_label.values():
            for space, count in (
                each for spaces in rule.spaces.values() for each in spaces.items()
            ):
                for word in space:
                    idle[word] += count
        pairs = (use.pair for use in self.uses if use.pair and not use.parent)
        return passable(idle, self.heard, pairs, share)

    def _rates(self) -> dict[FillerSet, float]:
        gaps: Counter[FillerSet] = Counter()
        for label, rule in self.by_label.items():
            for place, count in rule.gaps.items():
                gaps[self.categories[label, place]] += count
        return {category: count / category.total for category, count in gaps.items()}

    def gap_chance(self, label: int, place: int) -> float:
        """Where a head's dependent has been a gap, so can any other of the same category."""
        rule, rate = self.by_label[label], self._gap_rates.get(self.categories[label, place])
        shape = rule.shape
        if not rate or shape.size != 2 or shape.head != 1 - place or shape.extraposed is not None:
            return 0.0
        hosted = sum(n for concept, n in rule.concepts.items() if concept in self._hosts)
        if not rule.gaps and hosted < HOSTED * rule.concepts.total():
            return 0.0
        return (rule.gaps[place] + GAP_EVIDENCE * rate) / (rule.count + GAP_EVIDENCE)


def is_single(shape: Shape) -> bool:
    """Whether a phrase can cover just the words of its one part, and be a part itself."""
    return shape.size == 1 and not shape.whole and not shape.markers


def _well_attested(uses: Sequence[Use], words: Counter[str], support: int) -> list[Use]:
    """Without the phrases that too few pairs call for, and without stray senses."""
    if sum(use.parent is None for use in uses) < SMALL:
        return list(uses)
    rules = Counter(use.label for use in uses if use.parts)
    support = max(support, round(NEGLIGIBLE * sum(use.parent is None for use in uses)))
    concepts = Counter(use.concept for use in uses if not use.parts)
    senses = Counter(use.of for use in uses if not use.parts)

    def is_attested(use: Use) -> bool:
        if isinstance(use.of, Shape):
            return rules[use.label] >= support
        common = min(words[use.of.spelling], concepts[use.concept] if senses[use.of] > 1 else inf)
        is_exempt = use.of.guess or use.of.meaning == TEXT
        return bool(is_exempt) or senses[use.of] >= STRAY * common

    return list(filter(is_attested, uses))
