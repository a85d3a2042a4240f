"""Correcting the weights by the mistakes that they make on pairs which they were not counted from.

Weights from counts get their own pairs right far more often than others, so training on those
would teach little. Each part of the corpus is therefore analyzed with the weights of the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import get_args

from ecgc.analysis import Analyzer
from ecgc.analysis.reranking import Breadth
from ecgc.compiler import Grammar, paused_collector
from ecgc.learning.induction.pairs import Pair
from ecgc.learning.induction.rules import SMALL
from ecgc.learning.induction.shapes import TEXT, Use
from ecgc.project.weights import Feature, FeatureKind
from ecgc.training.candidates import Candidate, Collector
from ecgc.training.examples import CorpusExample
from ecgc.training.trainer import TrainingSettings, best_changes, with_changes

Weigher = Callable[[Sequence[Use]], dict[Feature, float]]
"""Gives the weights that the counts of some uses call for."""

PARTS = 5
SETTINGS = TrainingSettings(
    candidates=10, caution=3.0, sparsity=1.5, kinds=frozenset(get_args(FeatureKind)), size=60_000
)
"""More cautious than for a grammar that has no weights yet, or it would fit a corpus's slips."""
FAIR = 0.5
"""If under this share of the pairs do without words and phrases of their own, as in open text,
those that do are short and easy, and weights that suit them spoil the rest."""
MASTERED = 200
"""Once so many pairs in a row come out right, there is nothing left to correct."""


def tuned_changes(
    grammar: Grammar, uses: Sequence[Use], weigh: Weigher, work: int, say: Callable[[str], None]
) -> dict[Feature, float]:
    """What to add to a grammar's weights, which are those of all the `uses`."""
    pairs = list(dict.fromkeys(use.pair for use in uses if use.pair))
    if len(pairs) < SMALL or not work:
        return {}
    Random(0).shuffle(pairs)  # a corpus may be sorted, or made by templates in turn
    sample = pairs[::PARTS]
    held = set(sample)
    fair = _within_reach(sample, uses, [use for use in uses if use.pair not in held])
    if len(fair) < FAIR * len(sample):
        say(f"only {len(fair):,} of {len(sample):,} held-out pairs are fair, so no weights change")
        return {}
    from ecgc.training.pool import Pool  # it imports scipy, which a small corpus does not need

    pool = Pool(grammar.weights, SETTINGS.kinds)
    tried = right = streak = 0
    for held_out, candidates in _held_out_analyses(grammar, pairs, uses, weigh, work):
        for candidate in candidates:
            pool.add(tried, candidate, held_out.weights)
        is_right = not candidates[0].mistakes
        tried, right, streak = tried + 1, right + is_right, streak + 1 if is_right else 0
        if streak == MASTERED:
            break
    changes = best_changes(pool, [True] * tried, SETTINGS) if right < tried else {}
    say(f"{right:,} of {tried:,} held-out pairs are right, and {len(changes):,} weights change")
    return changes


def _held_out_analyses(
    grammar: Grammar, pairs: list[Pair], uses: Sequence[Use], weigh: Weigher, work: int
) -> Iterator[tuple[Grammar, list[Candidate]]]:
    """The analyses of each pair, the best first, until the analyzer has done so much `work`."""
    own = weigh(uses)
    for part in range(PARTS):
        held = set(pairs[part::PARTS])
        rest = [use for use in uses if use.pair not in held]
        others = weigh(rest)
        reweighted = with_changes(
            grammar, {each: others.get(each, 0) - own.get(each, 0) for each in own | others}
        )
        analyzer = Analyzer(reweighted)
        collector = Collector(
            analyzer, SETTINGS.kinds, SETTINGS.candidates, SETTINGS.size, Breadth()
        )
        for pair in _within_reach(pairs[part::PARTS], uses, rest):
            with paused_collector():
                found = collector.candidates(CorpusExample(pair.text, [pair.context], True), {})
            if found:
                yield reweighted, found
            if analyzer.work > work:
                return
        work -= analyzer.work


def _within_reach(held: list[Pair], uses: Sequence[Use], rest: Sequence[Use]) -> list[Pair]:
    """A pair with a word or a phrase of its own would only teach that rare ones are right."""
    shared = {use.of for use in rest}
    peculiar = {use.pair for use in uses if use.of not in shared and use.of.meaning != TEXT}
    return [pair for pair in held if len(pair.words) > 1 and pair not in peculiar]
