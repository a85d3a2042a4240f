"""Names that say what a thing is. As in the thesis, `CakeX` is the class of words like *cake*."""

from collections import Counter
from collections.abc import Iterator

from ecgc.learning.induction.categories import FillerSet
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.rules import Choice, Rules
from ecgc.learning.induction.shapes import TEXT, Fragment, Sense, Shape
from ecgc.learning.inventory import title

RESERVED = ("Sign", "Sentence", "Filler", "ROOT")
"""Names of categories, which a word must leave free."""


class Glossary:
    """What the words, rules, word classes and categories are best called."""

    def __init__(self, rules: Rules, family: Family) -> None:
        self._rules, self._family = rules, family
        senses = {sense for words in rules.classes.values() for sense in words}
        spellings = [*sorted(sense.spelling for sense in senses), *rules.idle]
        spellings += (m.word for rule in rules.by_label.values() for m in rule.shape.markers)
        self._owners = {title(spelling): spelling for spelling in reversed(spellings)}
        self._owners |= {spelling: spelling for spelling in spellings if spelling in self._owners}
        """Of the spellings that would get one name, such as `top ten` and `top-ten`, which does."""
        self._meanings = Counter(sense.spelling for sense in senses)
        self._commonest: dict[Shape, int] = {}
        for label in sorted(rules.by_label, key=lambda label: -rules.by_label[label].count):
            self._commonest.setdefault(rules.by_label[label].shape, label)

    def word(self, sense: Sense) -> str:
        """Its spelling, and what it means if something else would have that name too."""
        name = self._spelled(sense.spelling)
        is_homonym = self._meanings[sense.spelling] > 1 or name in RESERVED
        if sense.bound:
            name = f"{name}-{title(sense.bound)}"
        if is_homonym and sense.meaning != TEXT:
            return "-".join([name, *map(title, filter(None, _labels(sense.meaning)))])
        return name

    def idle_word(self, word: str) -> str:
        """For a word without a meaning."""
        name = self._spelled(word)
        return f"{name}-Filler" if self._meanings[word] or name in RESERVED else name

    def _spelled(self, spelling: str) -> str:
        name = title(spelling)
        return name if self._owners.get(name, spelling) == spelling else spelling.replace(" ", "_")

    def word_class(self, label: int) -> str:
        """After its commonest word, or for texts and affixes after what they are."""
        sense = self._rules.classes[label].most_common(1)[0][0]
        if sense.meaning == TEXT:
            return f"{title(self._role_of(label))}-Text"
        if sense.bound:
            host = self._rules.by_label[self._rules.usual_slot(label)[0]]
            family = self._family(next(iter(host.concepts)))
            return f"{title(sense.bound)}_Of_{title(family or 'stem')}"
        return f"{self.word(sense)}X"

    def _role_of(self, label: int) -> str:
        rule, place = self._rules.usual_slot(label)
        branch = self._rules.by_label[rule].shape.branch_to(place)
        return branch.role if branch else "any"

    def category(self, category: FillerSet) -> Iterator[str]:
        """Names to choose from: after the roles that it mostly fills, or its commonest words."""
        roles: Counter[str] = Counter()
        for (label, place), home in self._rules.categories.items():
            rule = self._rules.by_label[label]
            if home is category and (branch := rule.shape.branch_to(place)):
                roles[branch.role] += rule.count
            elif home is category and rule.shape.whole:
                roles["main"] += rule.count
        if roles.total() > category.total / 2:
            [(first, most), *others] = roles.most_common(2)
            yield "Or".join(map(title, [first, *(r for r, count in others if 2 * count > most)]))
        for label, _ in category.counts.most_common():
            if label in self._rules.classes:
                yield from (title(s.spelling) for s, _ in self._rules.classes[label].most_common(3))
            else:
                yield self.rule(label)

    def restriction(self, choice: Choice, lexical: bool) -> str:
        """What a slot's category lacks, to add to the name of the whole category."""
        lacking = "".join(f"-Lacking{title(role)}" for role in sorted(choice.lacking))
        name = "-Word" if lexical else f"-{'Plain' * choice.plain}Phrase{lacking}"
        if choice.barred:
            label, place = next(slot for slot, own in self._rules.choices.items() if own == choice)
            part = part_name(self._rules.by_label[label].shape, place)
            return f"-As{title(part)}_Of_{self.rule(label)}"
        return name

    def rule(self, label: int) -> str:
        """Its parts and fixed words, and what sets it apart from others of its shape."""
        rule = self._rules.by_label[label]
        name = shape_name(rule.shape)
        if rule.shape.joined:
            return name.replace("Head", title(self._family(next(iter(rule.concepts))) or "stem"))
        if self._commonest[rule.shape] == label or rule.shape.head is None:
            return name
        [(before, _)] = rule.fillers[rule.shape.head].most_common(1)
        if before not in self._rules.by_label:
            return name.replace("Head", "Word")
        return f"{name}_After_{shape_name(self._rules.by_label[before].shape)}"


def shape_name(shape: Shape) -> str:
    """Such as `Head-To-Recipient`, or `Arg1-Arg2_As_And` where the phrase brings a concept."""
    names = []
    for place in range(shape.size + 1):
        names += [title(marker.word) for marker in shape.markers if marker.space == place]
        if place < shape.size:
            names.append(title(part_name(shape, place)))
    name = "-".join(names)
    if shape.head is None:
        name += f"_In_{title(shape.meaning.label)}"
    brought = [b for _, b in shape.meaning.edges() if b.fragment.place is None]
    if brought:
        name += "_With_" + "-".join(title(f"{b.role} {b.fragment.label}") for b in brought)
    if shape.shared:
        name += "_Sharing_" + "-".join(
            "As".join(title(" ".join(path) or "head") for path in paths[::-1])
            for paths in shape.shared
        )
    return f"Sentence_{name}" if shape.whole else name


def part_name(shape: Shape, place: int) -> str:
    """The roles that lead to a part, from the inside out: `agentOfXcomp`."""
    if place == shape.head:
        return "head"
    roles = _roles_to(shape.meaning, place)
    if not roles:
        return "filler"
    return lower_camel(" of ".join(reversed(roles)))


def lower_camel(text: str) -> str:
    """`nmod-in` as `nmodIn`, for the name of a constituent."""
    name = title(text)
    return name[0].lower() + name[1:]


def _roles_to(fragment: Fragment, place: int) -> list[str]:
    for role, inverse, below in fragment.branches:
        role = f"{role} holder" if inverse else role or "other"
        if below.place == place:
            return [role]
        if rest := _roles_to(below, place):
            return [role, *rest]
    return []


def _labels(meaning: Fragment) -> list[str]:
    return [meaning.label, *(branch.fragment.label for _, branch in meaning.edges())]
