"""What goes with a word or an affix across situations.

The thesis lets stress and salience decide what an unknown form is mapped to. A corpus has neither,
so here it is mapped to what reliably holds when it is heard, and does not as a rule otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from math import log
from typing import Generic, TypeVar

from ecgc.learning.chang.parameters import Parameters

F = TypeVar("F", bound=Hashable)


class Tally(Generic[F]):
    """How many occasions there were, and on how many each feature held."""

    def __init__(self, parts: Iterable["Tally[F]"] = ()) -> None:
        self.occasions = 0
        self.features: Counter[F] = Counter()
        for part in parts:
            self.occasions += part.occasions
            self.features.update(part.features)

    def add(self, features: Iterable[F]) -> None:
        """Count one more occasion."""
        self.occasions += 1
        self.features.update(dict.fromkeys(features, 1))


class Evidence(Generic[F]):
    """Only occasions of one `kind` are compared with each other."""

    def __init__(self, parameters: Parameters) -> None:
        self._parameters = parameters
        self._all: dict[Hashable, Tally[F]] = defaultdict(Tally)
        self._silent: dict[Hashable, Tally[F]] = defaultdict(Tally)
        self._by_cue: dict[tuple[Hashable, str], Tally[F]] = defaultdict(Tally)

    def observe(self, kind: Hashable, cues: Collection[str], features: Collection[F]) -> None:
        """Count an occasion on which these cues were heard and these features held."""
        tallies = [self._by_cue[kind, cue] for cue in set(cues)] or [self._silent[kind]]
        for tally in (self._all[kind], *tallies):
            tally.add(features)

    def supports(self, kind: Hashable, cue: str, feature: F) -> bool:
        """Whether a feature goes with a cue reliably, and more than by chance."""
        return self._stands_out(kind, self._by_cue[kind, cue], feature)

    def supported(self, kind: Hashable, cues: Iterable[str]) -> frozenset[F]:
        """The features that go with some cues taken as one. No two may share an occasion."""
        heard = Tally(self._by_cue[kind, cue] for cue in cues)
        return frozenset(each for each in heard.features if self._stands_out(kind, heard, each))

    def is_main_source(self, kind: Hashable, cue: str, feature: F) -> bool:
        """Whether a feature has mostly held when a cue was heard, and seldom without it."""
        return 2 * self._by_cue[kind, cue].features[feature] > self._all[kind].features[feature]

    def _stands_out(self, kind: Hashable, heard: Tally[F], feature: F) -> bool:
        parameters, times, together = self._parameters, heard.occasions, heard.features[feature]
        if times < parameters.hearings or together < parameters.reliability * times:
            return False
        every, silent = self._all[kind], self._silent[kind]
        # Other cues may mean the same, as "a" and "the" can. Occasions without any show that.
        usual = min(
            (every.features[feature] - together + 1) / (every.occasions - times + 2),
            (silent.features[feature] + 1) / (silent.occasions + 2) if silent.occasions else 1,
        )
        share = together / times
        return share > usual and times * _divergence(share, usual) >= -log(parameters.chance)


def _divergence(p: float, q: float) -> float:
    """Chernoff's bound on the chance of a share `p`, at a rate `q`, is exp(-trials × this)."""
    return sum(a * log(a / b) for a, b in ((p, q), (1 - p, 1 - q)) if a)
