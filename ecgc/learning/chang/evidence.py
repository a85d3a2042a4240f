"""What goes with a word across situations.

The thesis lets stress and salience decide what an unknown word is mapped to. A corpus has neither,
so here it is mapped to what reliably holds when it is heard, and does not as a rule otherwise.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable
from math import log
from typing import Generic, TypeVar

from ecgc.learning.chang.parameters import Parameters

F = TypeVar("F", bound=Hashable)


class Tally(Generic[F]):
    """How many occasions there were, and on how many each feature held."""

    def __init__(self) -> None:
        self.occasions = 0
        self.features: Counter[F] = Counter()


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
            tally.occasions += 1
            tally.features.update(set(features))

    def supports(self, kind: Hashable, cue: str, feature: F) -> bool:
        """Whether a feature goes with a cue reliably, and more than by chance."""
        parameters, heard = self._parameters, self._by_cue[kind, cue]
        times, together = heard.occasions, heard.features[feature]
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
