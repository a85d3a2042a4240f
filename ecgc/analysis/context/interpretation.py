"""The analyzer-resolver of thesis section 4.2: resolve each candidate analysis, and rank them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ecgc.analysis.context.graph import ContextGraph
from ecgc.analysis.context.resolution import Resolution, Resolver
from ecgc.analysis.context.scores import Scores, Scoring, score
from ecgc.analysis.limits import Budget
from ecgc.analysis.results import Analysis

CANDIDATES = 16
"""How many of the analyzer's best analyses are worth resolving."""


class Interpretation(NamedTuple):
    """An analysis with its scores, and with its best resolution in one context, if any."""

    analysis: Analysis
    scores: Scores
    resolution: Resolution | None = None
    scene: int | None = None
    """The number of the candidate scene, from 0."""


def _interpretations(
    analysis: Analysis, contexts: Sequence[ContextGraph], scoring: Scoring, budget: Budget | None
) -> Iterator[Interpretation]:
    if not contexts:
        yield Interpretation(analysis, score(analysis, None, scoring))
    for scene, context in enumerate(contexts):
        resolution = Resolver(analysis, context, scoring.weigh, budget).best
        yield Interpretation(analysis, score(analysis, resolution, scoring), resolution, scene)


def highest_scoring(
    analyses: Iterable[Analysis],
    contexts: Sequence[ContextGraph],
    scoring: Scoring,
    budget: Budget | None = None,
) -> Interpretation:
    """By fewest loose pieces, then by token score alone, as the thesis evaluates a grammar."""
    found = (each for one in analyses for each in _interpretations(one, contexts, scoring, budget))
    return min(found, key=_rank)


def ranked(
    analyses: Iterable[Analysis],
    contexts: Sequence[ContextGraph],
    scoring: Scoring,
    budget: Budget | None = None,
) -> list[Interpretation]:
    """Each analysis in its best context: by fewest loose pieces, then by token score.

    Without any context, the unresolved score takes its place. Both scores favour a small semspec,
    whatever the context holds. So an analysis passes one that the grammar prefers only if the
    context has more evidence for it.
    """
    best = [min(_interpretations(each, contexts, scoring, budget), key=_rank) for each in analyses]
    best.sort(key=lambda found: -found.analysis.score)
    ranks: list[_Rank] = []
    for number, found in enumerate(best):
        ahead = [ranks[n] for n in range(number) if _stays_ahead(best[n], found)]
        ranks.append(max([_rank(found), *ahead]))
    return [best[number] for number in sorted(range(len(best)), key=ranks.__getitem__)]


class _Rank(NamedTuple):
    """Less is better."""

    is_partial: bool
    loose_pieces: int
    minus_score: float


def _rank(found: Interpretation) -> _Rank:
    analysis, scores = found.analysis, found.scores
    loose = len(analysis.roots) + len(analysis.skipped)
    value = scores.unresolved if scores.token is None else scores.token
    return _Rank(not analysis.complete, loose, -value)


def _stays_ahead(one: Interpretation, other: Interpretation) -> bool:
    """Whether the grammar prefers `one`, and neither the words nor the context speak against it."""
    return (
        one.analysis.score > other.analysis.score
        and _rank(one).is_partial == _rank(other).is_partial
        and _rank(one).loose_pieces == _rank(other).loose_pieces
        and one.scores.form >= other.scores.form
        and _evidence(one) >= _evidence(other)
    )


def _evidence(found: Interpretation) -> int:
    return found.resolution.evidence if found.resolution else 0
