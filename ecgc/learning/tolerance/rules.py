"""Mappings between frames and features, and the Tolerance and Sufficiency Principle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import log
from typing import NamedTuple

from ecgc.learning.verbs.usages import Frame, Usage, label


class Condition(NamedTuple):
    """To have been heard in a frame, or with a feature, or with both at once."""

    frame: Frame | None = None
    feature: str | None = None

    def __str__(self) -> str:
        frame = None if self.frame is None else label(self.frame)
        return " & ".join(filter(None, (frame, self.feature)))


class Rule(NamedTuple):
    """A verb that meets one condition also meets another."""

    given: Condition
    then: Condition

    def __str__(self) -> str:
        return f"{self.given} → {self.then}"


class Support(NamedTuple):
    """In verb types."""

    following: int
    types: int

    def __str__(self) -> str:
        return f"{self.following} of {self.types}"

    @property
    def sufficient(self) -> bool:
        """Whether more than N - N/ln N of the N verbs follow the rule."""
        following, types = self
        return types > 1 and following > max(types - types / log(types), 0)


class Lexicon:
    """Which verbs were heard how. How often makes no difference."""

    def __init__(self, usages: Iterable[Usage] = (), min_types: int = 3) -> None:
        self._verbs: dict[Condition, set[str]] = defaultdict(set)
        self._min_types = min_types
        for usage in usages:
            self.hear(usage)

    def hear(self, usage: Usage) -> None:
        """Note a verb with its frame and its features."""
        for frame, feature in product((usage.frame, None), (*usage.features, None)):
            self._verbs[Condition(frame, feature)].add(usage.verb)

    def verbs(self, condition: Condition) -> set[str]:
        """Those that meet a condition."""
        return self._verbs.get(condition, set())

    def support(self, rule: Rule) -> Support:
        """How many verbs a rule applies to, and how many of them follow it."""
        given, then = rule
        # A frame and a feature are linked only by a usage that has both.
        frame = given.frame if then.frame is None else then.frame
        both = Condition(frame, given.feature or then.feature)
        alternation = given.frame is not None and then.frame is not None
        following = self.verbs(given) & self.verbs(then if alternation else both)
        return Support(len(following), len(self.verbs(given)))

    def is_productive(self, rule: Rule) -> bool:
        """Whether a rule applies to enough verbs, and enough of them follow it."""
        support = self.support(rule)
        return support.types >= self._min_types and support.sufficient

    def productive(self) -> list[Rule]:
        """All the productive rules."""
        return list(filter(self.is_productive, self._candidates()))

    def _candidates(self) -> Iterator[Rule]:
        frames = sorted({frame for frame, _ in self._verbs if frame is not None})
        features = sorted({feature for _, feature in self._verbs if feature})
        for feature, frame in product(features, frames):
            yield Rule(Condition(feature=feature), Condition(frame))
        for frame, feature in product(frames, features):
            yield Rule(Condition(frame), Condition(feature=feature))
        for frame, feature, other in product(frames, features, frames):
            if other != frame:
                yield Rule(Condition(frame, feature), Condition(other))
