"""Names in the manner of the thesis: `CakeX` is the category of words like `cake`."""

from collections import Counter
from collections.abc import Mapping

from ecgc.learning.induction.categories import FillerSet
from ecgc.learning.induction.rules import Rule, Rules
from ecgc.learning.induction.shapes import Shape
from ecgc.learning.induction.uses import Sense
from ecgc.learning.inventory import constituent_names, title


class Glossary:
    """What the rules, word classes and categories are best called."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def word(self, sense: Sense) -> str:
        """Its spelling, and its constants."""
        return "-".join(map(title, (sense.word, *(value for _, value in sense.constants))))

    def word_class(self, label: int) -> str:
        """After its commonest word."""
        return f"{self._exemplar(label)}X"

    def category(self, category: FillerSet) -> str:
        """After the roles that it mostly fills, or else after its commonest word."""
        roles: Counter[str] = Counter()
        for (label, place), home in self._rules.categories.items():
            rule = self._rules.by_label[label]
            role = rule.shape.role(place) if home is category else None
            if role:
                roles[role] += rule.count
        if roles.total() > category.total / 2:
            [(first, most), *others] = roles.most_common(2)
            usual = [first, *(role for role, count in others if 2 * count > most)]
            return f"{'Or'.join(map(title, usual))}-Phrase"
        commonest = category.counts.most_common(1)[0][0]
        lexical = all(filler in self._rules.classes for filler in category.counts)
        return f"{self._exemplar(commonest)}-{'Word' if lexical else 'Phrase'}"

    def rule(self, rule: Rule) -> str:
        """Its roles and fixed words, with its head's commonest word: `Agent-GaveX-Theme`."""
        heads = {place: self._head(fillers) for place, fillers in rule.fillers.items() if fillers}
        return self.family(rule.shape, heads)

    def family(self, shape: Shape, heads: Mapping[int, str | None] = {}) -> str:
        """A shape's roles and fixed words, with the `heads` of its other parts."""
        parts = [
            title(place.literal or shape.role(i) or heads.get(i) or _function(shape, i))
            for i, place in enumerate(shape.parts)
        ]
        return "-".join(parts) + "".join(f"_{title(concept)}" for concept in shape.extra if concept)

    def constituents(self, shape: Shape) -> list[str]:
        """The name of each part of a shape: its fixed word, its role or its function."""
        names, wishes = constituent_names(), []
        for i, place in enumerate(shape.parts):
            word = place.literal and title(place.literal)
            wishes.append(
                word[0].lower() + word[1:] if word else shape.role(i) or _function(shape, i)
            )
        return list(map(names.new, wishes))

    def _head(self, fillers: Counter[int]) -> str | None:
        [(commonest, _)] = fillers.most_common(1)
        words = self._rules.classes.get(commonest)
        if words:
            return self._exemplar(commonest) + ("" if len(fillers) == len(words) == 1 else "X")
        return None

    def _exemplar(self, label: int) -> str:
        """A class's commonest word, or that of a construction's commonest head."""
        passed = set()
        while label in self._rules.by_label and label not in passed:
            passed.add(label)
            rule = self._rules.by_label[label]
            fillers = rule.fillers.get(rule.shape.top) or max(
                rule.fillers.values(), key=Counter.total
            )
            label = next((f for f, _ in fillers.most_common() if f not in passed), label)
        words = self._rules.classes.get(label)
        return title(words.most_common(1)[0][0].word) if words else "Any"


def _function(shape: Shape, position: int) -> str:
    place = shape.parts[position]
    if position == shape.top:
        return "head"
    return "filler" if place.extraposed else "part" if place.meaningful else "marker"
