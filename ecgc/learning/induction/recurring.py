"""Cutting runs of letters into the stretches that recur, without regard to what they mean.

The model draws each word of a run independently, and EM fits it. A run is always cut by the counts
of the *other* runs. Otherwise the likeliest word of each run would be the whole of it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import inf, log

Run = tuple[str, ...]
"""Letters, or larger pieces, that follow each other without a space."""

LONGEST = 10
"""The most pieces in a word."""
NEW_WORDS = 200.0
"""Spelling a word anew weighs as much as so many words that were heard."""
GOING_ON = 0.5
"""The chance that a new word has one more piece."""
ROUNDS = 5
ENOUGH = 3000
"""More runs than these add little but time. They are cut by what a sample has shown."""
NEGLIGIBLE = 0.001


class Vocabulary:
    """How often each stretch is expected to be a word of some distinct runs."""

    def __init__(self, runs: Iterable[Run], words: Iterable[Run] = ()) -> None:
        """The `words` are known beforehand, and each counts as often as it is given."""
        distinct = list(dict.fromkeys(runs))
        pieces = Counter(piece for run in distinct for piece in run)
        size = pieces.total()
        self._chances = {piece: GOING_ON * count / size for piece, count in pieces.items()}
        self._counts: dict[Run, float] = {}
        self._total = 0.0
        self._add(Counter(words), 1)
        sample = distinct[:: 1 + len(distinct) // ENOUGH]
        # All start from the same counts, or the first runs would decide for the others.
        self._own = {run: self._expected(run) for run in sample}
        for own in self._own.values():
            self._add(own, 1)
        for run in sample * ROUNDS:
            self._add(self._own[run], -1)
            self._own[run] = self._expected(run)
            self._add(self._own[run], 1)

    def cut(self, run: Run) -> list[Run]:
        """The likeliest words of one of the runs."""
        self._add(self._own.get(run, {}), -1)
        best: list[tuple[float, list[Run]]] = [(0.0, []), *((-inf, []) for _ in run)]
        for start, end, chance in self._words(run):
            score, words = best[start]
            if score + log(chance) > best[end][0]:
                best[end] = score + log(chance), [*words, run[start:end]]
        self._add(self._own.get(run, {}), 1)
        return best[-1][1]

    def _add(self, counts: Mapping[Run, float], times: int) -> None:
        for word, count in counts.items():
            self._counts[word] = max(0, self._counts.get(word, 0) + times * count)
            self._total += times * count

    def _words(self, run: Run) -> Iterator[tuple[int, int, float]]:
        """Where each stretch starts and ends, and its chance as a word. From left to right."""
        total = self._total + NEW_WORDS
        for start in range(len(run)):
            anew = NEW_WORDS
            for end in range(start + 1, min(start + LONGEST, len(run)) + 1):
                anew *= self._chances[run[end - 1]]
                yield start, end, (self._counts.get(run[start:end], 0) + anew) / total

    def _expected(self, run: Run) -> dict[Run, float]:
        """The chance that each stretch is a word of this run, by forward and backward sums."""
        words = list(self._words(run))
        before, after = [1.0] + [0.0] * len(run), [0.0] * len(run) + [1.0]
        for start, end, chance in words:
            before[end] += before[start] * chance
        for start, end, chance in reversed(words):
            after[start] += chance * after[end]
        expected: dict[Run, float] = defaultdict(float)
        # The chance of a run of hundreds of letters is too small for a float, and it adds nothing.
        for start, end, chance in words if after[0] else ():
            share = before[start] * chance * after[end] / after[0]
            if share > NEGLIGIBLE:
                expected[run[start:end]] += share
        return expected
