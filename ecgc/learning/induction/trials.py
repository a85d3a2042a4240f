"""Trying a grammar on the corpus, to find the sentences that are worth listing whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import inf

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler import Grammar
from ecgc.learning.induction.anchoring import FEW
from ecgc.learning.induction.pairs import Pair
from ecgc.meaning.copies import same_but_for_copies

RECURRENCE = 0.1
"""A sentence is listed only if another corpus of this size would have it this often."""
LIMITS = Limits(seconds=inf, size=50_000)


def candidates(pairs: Sequence[Pair]) -> list[Pair]:
    """Each sentence that may well come again, with its commonest meaning."""
    readings: dict[tuple[str, ...], list[Pair]] = defaultdict(list)
    for pair in pairs:
        if pair.words:
            readings[pair.words].append(pair)
    counts = {words: sum(pair.count for pair in some) for words, some in readings.items()}
    frequencies = Counter((len(words), count) for words, count in counts.items())

    def may_recur(words: tuple[str, ...]) -> bool:
        # For a sentence heard once, Good and Turing's estimate among those of its length.
        once, twice = frequencies[len(words), 1], frequencies[len(words), 2]
        return counts[words] > 1 or 2 * twice >= RECURRENCE * once or len(pairs) <= FEW

    commonest = (max(some, key=lambda pair: pair.count) for some in readings.values())
    return [pair for pair in commonest if may_recur(pair.words) and _is_clear(pair, readings)]


def _is_clear(pair: Pair, readings: dict[tuple[str, ...], list[Pair]]) -> bool:
    """Whether no other meaning of its sentence is as common."""
    return all(other is pair or other.count < pair.count for other in readings[pair.words])


def misread(pairs: Iterable[Pair], grammar: Grammar, work: int) -> list[Pair]:
    """The commonest are tried first, until the analyzer has done so much `work`."""
    analyzer, wrong = Analyzer(grammar), []
    for pair in sorted(pairs, key=lambda pair: (-pair.count, len(pair.words))):
        best = analyzer.analyze(pair.text, limits=LIMITS).best
        if not (best and same_but_for_copies(pair.context, meaning_of(best))):
            wrong.append(pair)
        if analyzer.work > work:
            break
    return wrong
