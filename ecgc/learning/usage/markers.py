"""Words that parses ignore although they say something, as a negation does."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ecgc.learning.usage.learner import Reading
from ecgc.learning.usage.situations import TYPE, Construction, Feature, Features, Words

CONTRAST = 0.5
"""A feature goes with a word if its share of scenes is so much higher with it than without."""
NEARLY = 0.9
"""Another word says the same if it has the feature nearly as reliably."""
LEAST_LOSS = 0.25
"""A word is a marker if a feature is lost in such a share of the parses that ignore it."""


class Markers:
    """Finds the ignored words that go with a part of the scene which the other words do not say."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        # An utterance that is repeated shows no better which of its words says what.
        self._utterances: set[Words] = set()
        self._with_word: dict[str, set[Words]] = defaultdict(set)
        self._with_feature: dict[Feature, set[Words]] = defaultdict(set)
        for words, situation, _ in readings:
            self._utterances.add(words)
            for word in words:
                self._with_word[word].add(words)
            for feature in frozenset().union(*situation.features.values()):
                self._with_feature[feature].add(words)
        ignored, lost = Counter[str](), Counter[tuple[str, Feature]]()
        for reading in readings:
            for word in _ignored(reading):
                ignored[word] += 1
                lost.update((word, feature) for feature in self._lost(word, reading))
        self._marked: dict[str, set[Feature]] = {}
        for (word, feature), times in lost.items():
            if times >= LEAST_LOSS * ignored[word]:
                self._marked.setdefault(word, set()).add(feature)

    def can_ignore(self, words: Words) -> bool:
        """Whether there are some words, and none of them is a marker."""
        return bool(words) and self._marked.keys().isdisjoint(words)

    def misleads(self, construction: Construction, reading: Reading) -> bool:
        """Whether it lacks a constant that its words mark, or has one from an ignored marker."""
        constants = {feature for _, feature in construction.facts if feature[0] != TYPE}
        own = (self._marked.get(word, ()) for word in construction.form.words)
        if any(each[0] != TYPE and each not in constants for marked in own for each in marked):
            return True
        return any(
            constants & self._marked[word] & self._lost(word, reading)
            for word in _ignored(reading) & self._marked.keys()
        )

    def _lost(self, word: str, reading: Reading) -> Features:
        """What goes with an ignored word, among the constants and the nodes that no word names."""
        analyzed = set(reading.words) - _ignored(reading)
        return frozenset(
            feature
            for node, features in reading.situation.features.items()
            for feature in features
            if feature[0] != TYPE or node not in reading.parse.covered
            if self._goes_with(word, feature)
            and not any(self._says_too(other, word, feature) for other in analyzed)
        )

    def _goes_with(self, word: str, feature: Feature) -> bool:
        heard, present = self._with_word[word], self._with_feature[feature]
        together, others = len(heard & present), len(self._utterances) - len(heard)
        return together / len(heard) - (len(present) - together) / max(others, 1) >= CONTRAST

    def _says_too(self, other: str, word: str, feature: Feature) -> bool:
        """As a plural noun does beside its article. Two words that never part show nothing."""
        heard = self._with_word[other]
        if len(heard) < 2 or heard == self._with_word[word]:
            return False
        return self._share(other, feature) >= NEARLY * self._share(word, feature)

    def _share(self, word: str, feature: Feature) -> float:
        heard = self._with_word[word]
        return len(heard & self._with_feature[feature]) / len(heard)


def _ignored(reading: Reading) -> set[str]:
    return {word for word in reading.ignored() if isinstance(word, str)}
