"""Finding the stretches of unspaced text that go with a part of the meaning.

The stretch and the kind of atom that go together most clearly are linked first. Their letters and
atoms are then used up, so that no other stretch is credited with what they explain.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import log
from typing import NamedTuple

from ecgc.learning.induction.recurring import Run

LONGEST = 6
"""The most pieces in a linked stretch."""
CLEAR = 5.0
"""In nats: how much a stretch must tell of a kind of atom."""
RELIABLE = 0.5
"""The share of a stretch's sentences that must have the kind."""


class Place(NamedTuple):
    """A stretch of one of a sentence's runs."""

    run: int
    start: int
    end: int

    def overlaps(self, other: "Place") -> bool:
        """Whether the two have a piece in common."""
        return self.run == other.run and self.start < other.end and other.start < self.end


class _Candidate(NamedTuple):
    """The least is the best. Of two that tell as much, that is the longer."""

    minus_gain: float
    minus_length: int
    text: str
    kind: str


def linked_places(
    sentences: Sequence[Sequence[Run]], kinds: Sequence[Sequence[str]]
) -> list[list[Place]]:
    """For each sentence, the stretches that stand for one of its `kinds` of atom."""
    linker = _Linker(sentences, kinds)
    queue = list(linker.candidates())
    heapify(queue)
    while queue:
        # Other links have changed its gain since it was queued.
        best = linker.rescored(heappop(queue))
        if best and queue and best > queue[0]:
            heappush(queue, best)
        elif best:
            linker.link(best)
    return linker.linked


class _Linker:
    def __init__(self, sentences: Sequence[Sequence[Run]], kinds: Sequence[Sequence[str]]) -> None:
        self.linked: list[list[Place]] = [[] for _ in sentences]
        self._unspoken = list(map(Counter, kinds))
        self._wanting = Counter(kind for own in self._unspoken for kind in own)
        """How many sentences have each kind without a stretch for it."""
        self._places: dict[str, dict[int, list[Place]]] = defaultdict(dict)
        for number, runs in enumerate(sentences):
            for text, place in _stretches(runs):
                self._places[text].setdefault(number, []).append(place)

    def candidates(self) -> Iterator[_Candidate]:
        """With room to spare, since a link can make what is left clearer."""
        for text, holders in self._places.items():
            meetings = Counter(kind for number in holders for kind in self._unspoken[number])
            for kind, both in meetings.items():
                gain = self._gain(both, len(holders), kind)
                if gain > CLEAR / 2:
                    yield _Candidate(-gain, -len(text), text, kind)

    def rescored(self, candidate: _Candidate) -> _Candidate | None:
        """With its gain among what is still free. None if it is no longer worth a link."""
        *_, text, kind = candidate
        holders = self._places[text] = {
            number: free
            for number, places in self._places[text].items()
            if (free := [place for place in places if self._is_free(number, place)])
        }
        both = sum(self._unspoken[number][kind] > 0 for number in holders)
        gain = self._gain(both, len(holders), kind)
        is_worth = gain >= CLEAR and both >= RELIABLE * len(holders)
        return candidate._replace(minus_gain=-gain) if is_worth else None

    def link(self, candidate: _Candidate) -> None:
        """Use up the stretch and the kind wherever they meet."""
        *_, text, kind = candidate
        for number, places in self._places[text].items():
            unspoken = self._unspoken[number]
            for place in places:
                if unspoken[kind] and self._is_free(number, place):
                    self.linked[number].append(place)
                    unspoken[kind] -= 1
                    self._wanting[kind] -= not unspoken[kind]

    def _is_free(self, number: int, place: Place) -> bool:
        return not any(map(place.overlaps, self.linked[number]))

    def _gain(self, both: int, holders: int, kind: str) -> float:
        """In nats: how much likelier the counts are if the stretch and the kind go together."""
        wanting, total = self._wanting[kind], len(self.linked)
        if both < 2 or both * total <= holders * wanting:
            return 0
        cells = (both, holders - both, wanting - both, total - holders - wanting + both, total)
        margins = (holders, total - holders, wanting, total - wanting)
        return sum(n * log(n) for n in cells if n) - sum(n * log(n) for n in margins if n)


def _stretches(runs: Sequence[Run]) -> Iterator[tuple[str, Place]]:
    for number, run in enumerate(runs):
        for start in range(len(run)):
            for end in range(start + 1, min(start + LONGEST, len(run)) + 1):
                yield "".join(run[start:end]), Place(number, start, end)
