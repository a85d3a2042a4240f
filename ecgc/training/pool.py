"""All the candidates found so far, as arrays of numbers."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ecgc.compiler.weights import Event, Weights
from ecgc.project.weights import CONCEPT_KINDS, Feature, FeatureKind
from ecgc.training.candidates import Candidate

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Problem(NamedTuple):
    """Candidates are numbered so that those of one example lie together."""

    starts: Indices
    """The first candidate of each example."""
    gives_meaning: NDArray[np.bool_]
    """For each candidate, as its example says."""
    mistakes: Floats
    search_scores: Floats
    """Before training, and without the features that look at concepts."""
    concept_scores: Floats
    """What those features add, before training."""
    search_events: csr_array
    """For each candidate, how much more often it has each event than its example's first."""
    concept_events: csr_array
    features_of_events: csr_array
    features: list[Feature]
    examples_with_feature: Floats


class _Entries:
    """Those of a sparse matrix that grows."""

    def __init__(self) -> None:
        self.rows, self.columns, self.values = array("i"), array("i"), array("i")

    def add(self, row: int, column: int, value: int) -> None:
        self.rows.append(row)
        self.columns.append(column)
        self.values.append(value)

    def matrix(self, new_rows: Indices, shape: tuple[int, int]) -> csr_array:
        rows, columns = new_rows[np.array(self.rows, np.intp)], np.array(self.columns, np.intp)
        return csr_array((np.array(self.values, np.float64), (rows, columns)), shape)


class Pool:
    """Gathers candidates over the rounds of training."""

    def __init__(self, weights: Weights, kinds: frozenset[FeatureKind]) -> None:
        """`weights` names the features of an event, and `kinds` says which of them may change."""
        self._features_of, self._kinds = weights.features, kinds
        self._firsts: dict[int, Counter[Event]] = {}
        self._candidates: list[tuple[int, float, float, float]] = []
        self._numbers: dict[Event, int] = {}
        self._examples_with: dict[Event, set[int]] = defaultdict(set)
        self._search, self._concepts = _Entries(), _Entries()

    def add(
        self,
        example: int,
        candidate: Candidate,
        start: Weights,
        change: Callable[[Event], float] = lambda event: 0.0,
    ) -> None:
        """The search had the weights of `start`, and for each event a `change` by training."""
        events, search_score, mistakes = candidate
        first = self._firsts.setdefault(example, events)
        concept_score = 0.0
        for event, times in events.items():
            if event.kind not in CONCEPT_KINDS:
                search_score -= times * change(event)
            else:
                concept_score += times * start.of(event)
        for event in sorted({event for event, _ in events.items() ^ first.items()}):
            if event.kind in self._kinds:
                number = self._numbers.setdefault(event, len(self._numbers))
                entries = self._concepts if event.kind in CONCEPT_KINDS else self._search
                entries.add(len(self._candidates), number, events[event] - first[event])
                self._examples_with[event].add(example)
        self._candidates.append((example, mistakes, search_score, concept_score))

    def problem(self, gives_meaning: Sequence[bool], fewest: int) -> Problem:
        """A feature gets a weight only if it tells candidates apart in `fewest` examples."""
        table = np.array(self._candidates, np.float64).reshape(-1, 4)
        order = np.argsort(table[:, 0], kind="stable")
        examples, mistakes, search_scores, concept_scores = table[order].T
        places, shape = np.argsort(order), (len(order), len(self._numbers))
        features = list(self._features(fewest))
        of_events = _Entries()
        for column, (_, events, _) in enumerate(features):
            for event in events:
                of_events.add(self._numbers[event], column, 1)
        return Problem(
            np.flatnonzero(np.diff(examples, prepend=-1)),
            np.array(gives_meaning)[examples.astype(np.intp)],
            mistakes,
            search_scores,
            concept_scores,
            self._search.matrix(places, shape),
            self._concepts.matrix(places, shape),
            of_events.matrix(np.arange(shape[1]), (shape[1], len(features))),
            [feature for feature, _, _ in features],
            np.array([examples for _, _, examples in features], np.float64),
        )

    def _features(self, fewest: int) -> Iterator[tuple[Feature, Sequence[Event], int]]:
        """Each with its events and its number of examples.

        Of features that have the same events, only the most specific is kept.
        """
        events_of: dict[Feature, list[Event]] = defaultdict(list)
        for event in self._numbers:
            for feature in self._features_of(event):
                events_of[feature].append(event)
        distinct = {tuple(events): feature for feature, events in events_of.items()}
        for events, feature in distinct.items():
            examples = len(set[int]().union(*map(self._examples_with.__getitem__, events)))
            if examples >= fewest:
                yield feature, events, examples
