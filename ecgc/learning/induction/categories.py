"""The categories that constituents are declared with: slots that take much the same fillers."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable, Mapping, Set
from typing import TypeVar

from attrs import define

K = TypeVar("K", bound=Hashable)

RARER = 0.05
"""A category is used to a filler that it has at least this fraction as often as the slot does."""
SENTENTIAL = 0.9
SENTENTIAL_RARER = 0.2
"""The same two, for a category to count as one of embedded utterances."""


@define(eq=False)
class FillerSet:
    """How often each rule or word class, by its label, has filled some slots."""

    counts: Counter[int]
    total: int

    def overlap(self, other: "FillerSet", rarer: float = RARER) -> float:
        """The share of the other's fillers that this one is used to."""
        floor = rarer * self.total / other.total
        usual = (n for filler, n in other.counts.items() if self.counts[filler] >= floor * n)
        return sum(usual) / other.total


def categories(slots: Mapping[K, Counter[int]], overlap: float) -> dict[K, FillerSet]:
    """Any member of a slot's category can fill it, which is the leap beyond the corpus."""
    homes = {slot: FillerSet(Counter(fillers), fillers.total()) for slot, fillers in slots.items()}
    while True:
        kept: list[FillerSet] = []
        moved: dict[FillerSet, FillerSet] = {}
        for category in sorted(dict.fromkeys(homes.values()), key=lambda c: -c.total):
            best = max(kept, key=lambda other: other.overlap(category), default=None)
            if best and best.overlap(category) >= overlap:
                best.counts += category.counts
                best.total += category.total
                moved[category] = best
            else:
                kept.append(category)
        if not moved:
            return homes
        homes = {slot: moved.get(category, category) for slot, category in homes.items()}


def share_words(homes: Iterable[FillerSet], words: Container[int], overlap: float) -> None:
    """Categories with much the same word classes take all of each other's."""
    own = {home: Counter({m: n for m, n in home.counts.items() if m in words}) for home in homes}
    shared = categories({home: counts for home, counts in own.items() if counts.total()}, overlap)
    for home, category in shared.items():
        home.counts.update(dict.fromkeys(category.counts, 0))


def share_synonyms(homes: Iterable[FillerSet], meanings: Mapping[int, Set[Hashable]]) -> None:
    """A word class may stand where other words do that have most of its `meanings`."""
    for category in dict.fromkeys(homes):
        had = {meaning for label in category.counts for meaning in meanings.get(label, ())}
        alike = (label for label, own in meanings.items() if 2 * len(own & had) > len(own))
        category.counts.update(dict.fromkeys(alike, 0))


def admit_utterances(homes: Iterable[FillerSet], utterances: Counter[int]) -> None:
    """Where only what could be a whole utterance was seen, any common utterance may stand."""
    whole = FillerSet(utterances, utterances.total())
    common = [label for label, count in utterances.items() if count >= 0.01 * whole.total]
    for category in dict.fromkeys(homes):
        if whole.total and whole.overlap(category, SENTENTIAL_RARER) >= SENTENTIAL:
            category.counts.update(dict.fromkeys(common, 0))
