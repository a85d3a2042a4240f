"""The labelled uses, counted: as rules, word classes, and the categories of their slots."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from attrs import define, field

from ecgc.diagnostics import Span
from ecgc.learning.induction.categories import FillerSet, admit_utterances, categories
from ecgc.learning.induction.classes import Kind, is_literal
from ecgc.learning.induction.examples import Example
from ecgc.learning.induction.shapes import Shape
from ecgc.learning.induction.uses import Sense, Use

Slot = tuple[int, int]
"""A construction's label, and one of its places."""

OPEN_CLASS = 8
"""A category with so many words is open to one of which nothing is known."""
GAP_EVIDENCE = 5
"""A slot's chance of being a gap starts as its category's, with the weight of so many uses."""


@define(eq=False)
class Rule:
    """One construction of a shape, with its shortest example and what filled each part."""

    shape: Shape
    example: Example
    count: int = 0
    fillers: dict[int, Counter[int]] = field(factory=lambda: defaultdict(Counter))
    gaps: Counter[int] = field(factory=Counter)


class Rules:
    """All that was induced, still by labels and without names."""

    def __init__(self, uses: Sequence[Use], kind: Kind) -> None:
        self.classes: dict[int, Counter[Sense]] = defaultdict(Counter)
        self.places: dict[Sense, Span] = {}
        """Where in the corpus each word is first used."""
        self.literals: Counter[str] = Counter()
        self.by_label: dict[int, Rule] = {}
        self.utterances: Counter[int] = Counter()
        seen: dict[Slot, Counter[int]] = defaultdict(Counter)
        placed = {use.of for use in uses if use.parent}
        solitary: dict[Hashable, int] = {}
        for use in uses:
            if isinstance(use.of, Sense) and use.of not in placed:
                use.label = solitary.setdefault(kind(use.of), -1 - len(solitary))
            self._count(use, seen)
        self.categories = categories(seen)
        admit_utterances(self.categories.values(), self.utterances)
        self._place_solitary(solitary, kind)
        self._gap_rates = self._rates()

    def _count(self, use: Use, seen: dict[Slot, Counter[int]]) -> None:
        if isinstance(use.of, Shape):
            rule = self.by_label.setdefault(use.label, Rule(use.of, use.example))
            rule.count += 1
            rule.example = min(rule.example, use.example, key=lambda example: len(example.text))
            if use.gap:
                rule.gaps[use.gap[0]] += 1
                seen[use.label, use.gap[0]][use.gap[1].label] += 1
        elif is_literal(use):
            self.literals[use.of.word] += 1
            return
        else:
            self.classes[use.label][use.of] += 1
            self.places.setdefault(use.of, use.example.span)
        if use.parent:
            self.by_label[use.parent.label].fillers[use.place][use.label] += 1
            seen[use.parent.label, use.place][use.label] += 1
        else:
            self.utterances[use.label] += 1

    def _place_solitary(self, labels: dict[Hashable, int], kind: Kind) -> None:
        """A word that was only ever said alone may stand wherever many words of its kind do."""
        for category in dict.fromkeys(self.categories.values()):
            words = (sense for label in category.counts for sense in self.classes.get(label, ()))
            kinds = Counter(kind(sense) for sense in words if sense.concept)
            category.counts.update({labels[k]: 0 for k in labels if kinds[k] >= OPEN_CLASS})

    def _rates(self) -> dict[FillerSet, float]:
        gaps: Counter[FillerSet] = Counter()
        for label, rule in self.by_label.items():
            for place, count in rule.gaps.items():
                gaps[self.categories[label, place]] += count
        return {category: count / category.total for category, count in gaps.items()}

    def gap_chance(self, label: int, place: int) -> float:
        """Where some role has been a gap, so can another, if others of its category have been."""
        rule = self.by_label[label]
        filled = rule.shape.role(place) is not None
        if not (rule.gaps[place] or (rule.gaps and filled)):
            return 0.0
        rate = self._gap_rates.get(self.categories[label, place], 0.0)
        return (rule.gaps[place] + GAP_EVIDENCE * rate) / (rule.count + GAP_EVIDENCE)
