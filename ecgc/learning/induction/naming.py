"""Names that say what a thing is. As in the thesis, `CakeX` is the class of words like *cake*."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from ecgc.learning.induction.categories import FillerSet
from ecgc.learning.induction.classes import OWN_PHRASE
from ecgc.learning.induction.rules import Choice, Rules
from ecgc.learning.induction.shapes import TEXT, Fragment, Sense, Shape
from ecgc.learning.inventory import title

K = TypeVar("K", bound=Hashable)

EXAMPLE = 4
"""Where nothing else tells two phrases apart, a name has so many words of an example."""
ORDINALS = ("first", "second", "third", "fourth", "fifth")
RESERVED = ("Sign", "Sentence", "Filler", "ROOT")
"""Names of categories, which a word must leave free."""


class Glossary:
    """What the words, rules, word classes and categories are best called."""

    def __init__(
        self,
        rules: Rules,
    ) -> None:
        self._rules = rules
        senses = dict.fromkeys(sense for words in rules.classes.values() for sense in words)
        spellings = [*sorted(sense.spelling for sense in senses), *rules.idle]
        spellings += (m.word for rule in rules.by_label.values() for m in rule.shape.markers)
        self._owners = {title(spelling): spelling for spelling in reversed(spellings)}
        self._owners |= {spelling: spelling for spelling in spellings if spelling in self._owners}
        """Of the spellings that would get one name, such as `top ten` and `top-ten`, which does."""
        self._meanings = Counter(sense.spelling for sense in senses)
        self._senses = _distinct({sense: self._word_names(sense) for sense in senses})
        by_count = sorted(rules.by_label, key=lambda label: -rules.by_label[label].count)
        self._commonest = {rules.by_label[label].shape: label for label in reversed(by_count)}
        self._phrases = _distinct({label: self._rule_names(label) for label in by_count})

    def word(self, sense: Sense) -> str:
        """Its spelling, and what it means if something else would have that name too."""
        return self._senses[sense]

    def _word_names(self, sense: Sense) -> list[str]:
        name, meaning = self._spelled(sense.spelling), sense.meaning
        if meaning == TEXT or (self._meanings[sense.spelling] == 1 and name not in RESERVED):
            return [name]
        branches = [branch for _, branch in meaning.edges()]
        values = [meaning.label, *(branch.fragment.label for branch in branches)]
        with_roles = [meaning.label, *(f"{each.role} {each.fragment.label}" for each in branches)]
        return [
            "-".join([name, *map(spell, filter(None, labels))])
            for labels, spell in ((values, title), (with_roles, title), (with_roles, _as_it_is))
        ]

    def idle_word(self, word: str) -> str:
        """For a word without a meaning."""
        name = self._spelled(word)
        return f"{name}-Filler" if self._meanings[word] or name in RESERVED else name

    def _spelled(self, spelling: str) -> str:
        name = title(spelling)
        return name if self._owners.get(name, spelling) == spelling else spelling.replace(" ", "_")

    def word_class(self, label: int) -> str:
        """After its commonest word, or for texts after their role."""
        sense = self._rules.classes[label].most_common(1)[0][0]
        if sense.meaning == TEXT:
            return f"{title(self._texts[label])}-Text"
        return f"{self.word(sense)}X"

    @cached_property
    def _texts(self) -> dict[int, str]:
        """For each class of texts its role, and its holder too if that role has several classes."""
        texts = (use for use in self._rules.uses if self._rules.is_text(use.label))
        places = {use.label: use.parent.role_of(use.place) for use in texts if use.parent}
        classes = Counter(role for _, role in places.values())
        return {
            label: f"{holder} {role}" if classes[role] > 1 else role
            for label, (holder, role) in places.items()
        }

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
        members = [label for label, _ in category.counts.most_common()]
        for label in filter(self._rules.classes.__contains__, members):
            yield from (title(s.spelling) for s, _ in self._rules.classes[label].most_common(3))
        yield from map(self.rule, filter(self._rules.by_label.__contains__, members))

    def choice(self, choice: Choice, whole: str, lexical: bool) -> str:
        """For what a slot takes of a `whole` category: by what it lacks, or else by the slot."""
        if choice.barred:
            label, place = next(slot for slot, own in self._rules.choices.items() if own == choice)
            part = part_name(self._rules.by_label[label].shape, place)
            return f"{title(part)}_Of_{self.rule(label)}"
        lacking = "".join(f"-Lacking{title(role)}" for role in sorted(choice.lacking))
        return f"{whole}-Word" if lexical else f"{whole}-{'Plain' * choice.plain}Phrase{lacking}"

    def rule(self, label: int) -> str:
        """Its parts and fixed words, and what sets it apart from others of its shape."""
        return self._phrases[label]

    def _rule_names(self, label: int) -> list[str]:
        rule = self._rules.by_label[label]
        names = [shape_name(rule.shape), shape_name(rule.shape, with_kinds=True)]
        [(concept, count)] = rule.concepts.most_common(1)
        if (
            rule.example.copied
            and rule.shape.head is not None
            and count == rule.count >= OWN_PHRASE
        ):
            names = [f"{name}_For_{title(concept)}" for name in names]
        elif self._commonest[rule.shape] != label and rule.shape.head is not None:
            [(before, _)] = rule.fillers[rule.shape.head].most_common(1)
            if before in self._rules.by_label:
                after = shape_name(self._rules.by_label[before].shape)
                names = [f"{name}_After_{after}" for name in names]
            else:
                names = [name.replace("Head", "Word") for name in names]
        return [*names, f"{names[0]}_As_In_{title(' '.join(rule.example.words[:EXAMPLE]))}"]


def _distinct(wishes: Mapping[K, Sequence[str]]) -> dict[K, str]:
    """For each thing in turn, the first of its wishes that no earlier one has taken."""
    taken: set[str] = set()
    names = {}
    for thing, own in wishes.items():
        names[thing] = next((wish for wish in own if wish not in taken), own[-1])
        taken.add(names[thing])
    return names


def _as_it_is(label: str) -> str:
    return label.replace(" ", "_")


def shape_name(shape: Shape, with_kinds: bool = False) -> str:
    """Such as `Head-To-Recipient`, or `Arg1-Arg2_In_And` where the phrase brings a concept.

    `with_kinds`, it also says which parts are copied text, or give a constant.
    """
    names = []
    for place in range(shape.size + 1):
        names += [title(marker.word) for marker in shape.markers if marker.space == place]
        if place < shape.size:
            branch = shape.branch_to(place)
            kind = (
                {"text": "Text", "feature": "Value"}.get(branch.fragment.kind, "") if branch else ""
            )
            names.append(title(_role_name(shape, place)) + kind * with_kinds)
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
    """The roles that lead to a part, from the inside out: `agentOfXcomp`, or `secondMod`."""
    name = _role_name(shape, place)
    alike = [other for other in range(shape.size) if _role_name(shape, other) == name]
    if 1 < len(alike) <= len(ORDINALS):
        return ORDINALS[alike.index(place)] + title(name)
    return name


def _role_name(shape: Shape, place: int) -> str:
    if place == shape.head:
        return "head"
    roles = _roles_to(shape.meaning, place)
    if not roles:
        return "filler"
    return lower_camel(" of ".join(reversed(roles)))


def lower_camel(text: str) -> str:
    """`nmod-in` as `nmodIn`, for the name of a constituent."""
    return re.sub(r"^.(?:[A-Z]+(?![a-z]))?", lambda start: start[0].lower(), title(text))


def _roles_to(fragment: Fragment, place: int) -> list[str]:
    for role, inverse, below in fragment.branches:
        role = f"{role} holder" if inverse else role or "other"
        if below.place == place:
            return [role]
        if rest := _roles_to(below, place):
            return [role, *rest]
    return []
