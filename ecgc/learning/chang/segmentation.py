"""Cutting what stands beside a stem into affixes, by what goes with each across situations."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from ecgc.learning.chang.evidence import Evidence, Tally
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import Side
from ecgc.learning.inventory import Binding

Feature = Binding | str
"""A fact about the item that a stem names, or the name of a role that this item fills."""

MOST_AFFIXES = 4
"""On one side of a stem."""


class Affix(NamedTuple):
    """A piece of a word, with what reliably goes with it."""

    spelling: str
    features: frozenset[Feature] = frozenset()
    hearings: int = 0
    """How many words bear this out."""


class Rests:
    """All that has been heard on one side of the stems of one kind, such as after verbs."""

    def __init__(self, side: Side, parameters: Parameters) -> None:
        self._side, self._evidence = side, Evidence[Feature](parameters)
        self.stems: dict[str, set[str]] = defaultdict(set)
        """For each rest, the stems that it has come with."""
        self._hearings: Counter[str] = Counter()
        self._by_stem: dict[str, Tally[Feature]] = defaultdict(Tally)

    def observe(self, rest: str, stem: str, features: Set[Feature]) -> None:
        """Count a word. One with nothing on this side shows what holds without any affix."""
        self._evidence.observe(None, [rest] if rest else [], features)
        self._by_stem[stem].add(features)
        if rest:
            self.stems[rest].add(stem)
            self._hearings[rest] += 1

    def segment(
        self, rest: str, holding: Set[Feature], fewest_stems: int, known: Set[str]
    ) -> list[Affix]:
        """The affixes in a rest, from the stem outwards, given the features that now hold.

        If no cut gives each piece a meaning of its own, the whole rest is one affix, which may
        have none.
        """
        affix = cache(lambda start, end: self._affix(rest, start, end, holding, fewest_stems))
        cuts = [cut for cut in _cuts(0, len(rest), affix, MOST_AFFIXES) if _are_distinct(cut)]
        best = max(cuts, key=partial(_merit, known=known), default=None)
        pieces = [part for each in best or [affix(0, len(rest))] for part in self._parted(each)]
        return pieces[::-1] if self._side == "prefix" else pieces

    def _affix(
        self, rest: str, start: int, end: int, holding: Set[Feature], fewest_stems: int
    ) -> Affix:
        """By the rests that have the piece in a like place, or else by those that are just it."""
        piece = rest[start:end]
        alike = [other for other in self.stems if _has(other, piece, start == 0, end == len(rest))]
        found = frozenset[Feature]()
        for others in (alike, [piece] if piece in self.stems else []):
            if len(set().union(*map(self.stems.__getitem__, others))) >= fewest_stems:
                features = self._meaning(others)
                if features and features <= holding:
                    return Affix(piece, features, sum(self._hearings[each] for each in others))
                found = found or features
        return Affix(piece, found) if piece == rest else Affix(piece)

    def _meaning(self, rests: Sequence[str]) -> frozenset[Feature]:
        """What goes with some rests. A role does not if their stems fill it in all their forms."""
        stems = [self._by_stem[stem] for rest in rests for stem in self.stems[rest]]
        return frozenset(
            feature
            for feature in self._evidence.supported(None, rests)
            if isinstance(feature, Binding) or any(s.features[feature] < s.occasions for s in stems)
        )

    def _parted(self, affix: Affix) -> list[Affix]:
        """An affix without any part that is not needed for its meaning, and then that part.

        A stem that takes both -dı and -madı shows that -ma says something of its own, even if no
        context shows what. The -s and -es of a plural never share a stem, so -es stays whole.
        """
        spelling, features, _ = affix
        for place in range(1, len(spelling)) if features else ():
            halves = spelling[:place], spelling[place:]
            for half in halves:
                contrasts = self.stems.get(half, set()) & self.stems.get(spelling, set())
                if contrasts and features <= self._meaning([half]):
                    return [Affix(h, features if h == half else frozenset()) for h in halves]
        return [affix]


def _has(rest: str, piece: str, is_first: bool, is_last: bool) -> bool:
    if is_first or is_last:
        return (is_first and rest.startswith(piece)) or (is_last and rest.endswith(piece))
    return piece in rest


def _cuts(
    start: int, end: int, affix: Callable[[int, int], Affix], most: int
) -> Iterator[list[Affix]]:
    """Each way to cut a stretch into at `most` so many pieces that all have a meaning."""
    if start == end:
        yield []
    for middle in range(start + 1, end + 1) if most else ():
        first = affix(start, middle)
        if first.features:
            yield from ([first, *others] for others in _cuts(middle, end, affix, most - 1))


def _merit(cut: Sequence[Affix], known: Set[str]) -> tuple[int, ...]:
    """The most features, pieces, known affixes and evidence: ni-na and not n-ina, given u-na."""
    features = sum(len(each.features) for each in cut)
    familiar = sum(each.spelling in known for each in cut)
    return features, len(cut), familiar, sum(each.hearings for each in cut)


def _are_distinct(affixes: Sequence[Affix]) -> bool:
    """Two pieces that go with the same feature are parts of one affix."""
    return all(a.features.isdisjoint(b.features) for a, b in combinations(affixes, 2))
