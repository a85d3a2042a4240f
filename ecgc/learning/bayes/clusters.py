"""Incremental clustering of usages, and predictions from the clusters."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from ecgc.learning.verbs.knowledge import Features
from ecgc.learning.verbs.usages import Frame, Usage

VERB, FRAME, ARITY = "verb", "frame", "arity"


class Clustering:
    """Each usage joins the most probable cluster, or starts one, and never moves."""

    def __init__(
        self,
        verbs: Iterable[str],
        frames: Iterable[Frame],
        features: Iterable[str],
        smoothing: float,
    ) -> None:
        """It starts by knowing only which values each attribute of a usage can have."""
        self.clusters: list[Counter[Usage]] = []
        self._frames, self._features = sorted({*frames}), sorted(features)
        self._smoothing = smoothing
        attributes: Mapping[Hashable, set[Hashable]] = {
            VERB: {*verbs},
            FRAME: {*self._frames},
            ARITY: {*map(len, self._frames)},
            **{(feature,): {True, False} for feature in self._features},
        }
        values = [(name, value) for name, each in attributes.items() for value in each]
        self._columns = {value: column for column, value in enumerate(values)}
        self._choices = np.array([len(attributes[name]) for name, _ in values])
        # The last row is always empty: it stands for a new cluster.
        self._counts, self._sizes = np.zeros((1, len(values))), np.zeros((1, 1))

    def hear(self, usage: Usage) -> None:
        """Put a usage into its most probable cluster, which may be a new one."""
        observed = self._observed(*usage)
        best = int(self._scores(observed).argmax())
        if best == len(self.clusters):
            self.clusters.append(Counter())
            self._counts = np.pad(self._counts, ((0, 1), (0, 0)))
            self._sizes = np.pad(self._sizes, ((0, 1), (0, 0)))
        self.clusters[best][usage] += 1
        self._counts[best, observed] += 1
        self._sizes[best] += 1

    def posterior(self, verb: str, features: Features) -> list[float]:
        """Of each cluster, given that it is one of those that there are."""
        return _normalized(self._scores(self._observed(verb, None, features))[:-1])

    def produce(self, features: Features, verb: str | None = None) -> dict[Frame, float]:
        """The probability of each frame for a meaning, the likeliest first."""
        shares = _normalized(np.array([self._mass(verb, f, features) for f in self._frames]))
        return dict(sorted(zip(self._frames, shares, strict=True), key=lambda pair: -pair[1]))

    def interpret(self, frame: Frame, features: Features) -> float:
        """The probability that a usage in the frame has exactly these features."""
        return float(np.exp(self._mass(None, frame, features) - self._mass(None, frame, None)))

    def _mass(self, verb: str | None, frame: Frame, features: Features | None) -> float:
        return float(np.logaddexp.reduce(self._scores(self._observed(verb, frame, features))))

    def _observed(
        self, verb: str | None, frame: Frame | None, features: Features | None
    ) -> list[int]:
        """The columns of the values that are given."""
        values: list[tuple[Hashable, Hashable]] = [] if verb is None else [(VERB, verb)]
        if frame is not None:
            values += [(FRAME, frame), (ARITY, len(frame))]
        if features is not None:
            values += [((feature,), feature in features) for feature in self._features]
        return [self._columns[value] for value in values]

    def _scores(self, observed: list[int]) -> NDArray[np.float64]:
        """The log of each cluster's prior and likelihood, without the prior's divisor n + 1."""
        smoothing, choices = self._smoothing, self._choices[observed]
        shares = (self._counts[:, observed] + smoothing) / (self._sizes + smoothing * choices)
        prior = np.log(np.maximum(self._sizes[:, 0], 1))
        return np.asarray(prior + np.log(shares).sum(axis=1))


def _normalized(scores: NDArray[np.float64]) -> list[float]:
    return [*map(float, np.exp(scores - np.logaddexp.reduce(scores)))]
