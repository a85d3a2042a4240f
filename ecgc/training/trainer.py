"""Rounds of analyzing the examples and fitting the weights to all that has been found."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from ecgc.analysis import Analyzer, Limits
from ecgc.compiler import Grammar, paused_collector
from ecgc.compiler.weights import Weights
from ecgc.project.weights import Feature, FeatureKind, entries_of, table_of
from ecgc.training.candidates import Collector, Known
from ecgc.training.examples import Example

if TYPE_CHECKING:
    from ecgc.training.pool import Pool

DECIMALS = 1
"""A weight under 0.05 decides next to nothing, and would be one more line to read."""

Tracker = Callable[[Sequence[Example], str], Iterable[Example]]
"""Yields the examples of one pass, whose title it is given, and may show the progress."""


@frozen
class TrainingSettings:
    """How the weights are fitted."""

    rounds: int = 3
    """How often the sentences are analyzed, each time with the weights of the round before."""
    candidates: int = 12
    """How many new analyses of each sentence a round looks at."""
    caution: float = 0.5
    """How strongly each weight is held to what it was."""
    sparsity: float = 0.2
    """How much evidence it takes for a weight to change at all."""
    fewest: int = 1
    """A feature gets a weight only if it makes a difference in so many sentences."""
    kinds: frozenset[FeatureKind] = frozenset({"use", "fill", "means", "role"})
    """The kinds of feature that get weights."""
    size: int = 100_000
    """The limit on each sentence's search, as in `Limits`."""


class Standing(NamedTuple):
    """How a grammar's best analyses of some examples fare."""

    sentences: int
    analyzed: int
    right: int
    mistakes: float
    """Of those that are analyzed."""


def untracked(examples: Sequence[Example], title: str) -> Iterable[Example]:
    """The `Tracker` that shows nothing."""
    return examples


def fit_weights(
    grammar: Grammar,
    examples: Sequence[Example],
    settings: TrainingSettings | None = None,
    track: Tracker = untracked,
) -> dict[Feature, float]:
    """What to add to the grammar's weights. The same input always gives the same numbers."""
    from ecgc.training.pool import Pool  # it imports scipy, which only training needs

    settings = settings or TrainingSettings()
    pool = Pool(grammar.weights, settings.kinds)
    known: list[Known] = [{} for _ in examples]
    changes: dict[Feature, float] = {}
    for round in range(1, settings.rounds + 1):
        analyzer = Analyzer(with_changes(grammar, changes))
        collector = Collector(analyzer, settings.kinds, settings.candidates, settings.size)
        added = Weights(grammar.lattice, grammar.constructions, own=table_of(changes.items()))
        change, found = cache(added.of), 0
        for number, example in enumerate(track(examples, f"Round {round}")):
            if round == 1 or known[number]:  # weights give no sentence its first analysis
                with paused_collector():
                    for candidate in collector.candidates(example, known[number]):
                        pool.add(number, candidate, grammar.weights, change)
                        found += 1
        if not found:
            break
        changes = best_changes(pool, [example.gives_meaning for example in examples], settings)
    return changes


def best_changes(
    pool: "Pool", gives_meaning: Sequence[bool], settings: TrainingSettings
) -> dict[Feature, float]:
    """What to add to the weights, given the candidates of some examples."""
    from ecgc.training.optimizer import optimum

    problem = pool.problem(gives_meaning, settings.fewest)
    numbers = optimum(problem, settings.caution, settings.sparsity).round(DECIMALS)
    pairs = zip(problem.features, numbers.tolist(), strict=True)
    return {feature: number for feature, number in pairs if number}


def with_changes(grammar: Grammar, changes: dict[Feature, float]) -> Grammar:
    """The grammar with something added to its weights."""
    sums = entries_of(table_of([*entries_of(grammar.weights.own), *changes.items()]))
    return grammar.reweighted(table_of((feature, weight) for feature, weight in sums if weight))


def standing(grammar: Grammar, examples: Iterable[Example], size: int = Limits().size) -> Standing:
    """Analyze each example as a user would, and judge its best analysis."""
    analyzer, limits = Analyzer(grammar), Limits(seconds=inf, size=size)
    sentences, judged = 0, []
    for example in examples:
        sentences += 1
        best = analyzer.analyze(example.text, limits=limits).best
        if best:
            judged.append(example.mistakes(best))
    return Standing(sentences, len(judged), judged.count(0), sum(judged))
