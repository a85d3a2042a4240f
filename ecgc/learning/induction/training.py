"""Letting the analyzer's own mistakes on the corpus correct the weights."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random

from ecgc.analysis import Analyzer, Limits
from ecgc.compiler import Grammar
from ecgc.learning.induction.pairs import Pair
from ecgc.learning.induction.parameters import Parameters
from ecgc.project.weights import Feature
from ecgc.training import CorpusExample, Settings, fit_weights
from ecgc.training.trainer import with_changes

SAMPLE = 20
SIZE = 60_000
SETTINGS = Settings(rounds=1, caution=4.0, sparsity=0.5, size=SIZE)


def trained_weights(
    grammar: Grammar, pairs: Sequence[Pair], parameters: Parameters, say: Callable[[str], None]
) -> tuple[dict[Feature, float], Grammar]:
    """What to add to the weights, from as many pairs as the parameter `work` allows."""
    if not parameters.work:
        return {}, grammar
    shuffled = Random(0).sample(list(pairs), len(pairs))
    analyzer = Analyzer(grammar)
    for pair in shuffled[:SAMPLE]:
        analyzer.analyze(pair.text, limits=Limits(seconds=inf, size=SIZE))
    each = max(1, analyzer.work // SAMPLE)
    chosen = shuffled[: parameters.work // (each * SETTINGS.rounds)]
    say(f"training on {len(chosen):,} pairs, {each} each")
    examples = [CorpusExample(pair.text, [pair.context], bool(pair.links)) for pair in chosen]
    changes = fit_weights(grammar, examples, SETTINGS)
    return changes, with_changes(grammar, changes)
