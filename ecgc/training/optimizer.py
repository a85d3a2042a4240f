"""The changes of weight under which the right candidates are likeliest.

The model is log-linear. A wrong candidate has to lose by as much as it has mistakes, and any of the
least wrong ones may win. The loss is taken twice: for the whole score, and for the part that the
exact search sees, which decides what is reranked at all.
"""

import numpy as np

from ecgc.training.pool import Floats, Problem

STEPS = 150
FIRST_STEP = 1.0
"""AdaGrad moves each weight this far at first, and less as its gradients add up."""
SEARCH_SHARE = 0.5
"""How much the loss of the exact search counts, beside that of the whole score."""


def best_changes(problem: Problem, caution: float, sparsity: float) -> Floats:
    """One for each feature. `caution` and `sparsity` weigh their L2 and their L1 norm."""
    losses = _Losses(problem)
    changes = np.zeros(len(problem.features))
    squares = np.full_like(changes, 1e-6)
    for _ in range(STEPS):
        gradient = losses.gradient(changes)
        squares += gradient**2
        rates = FIRST_STEP / np.sqrt(squares)
        moved = changes - rates * gradient
        shrunk = np.maximum(np.abs(moved) - rates * sparsity, 0.0)
        changes = np.sign(moved) * shrunk / (1 + rates * caution)
    return changes


class _Losses:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._sizes = np.diff(problem.starts, append=len(problem.mistakes))
        fewest = np.minimum.reduceat(problem.mistakes, problem.starts)
        self._margins = problem.mistakes - np.repeat(fewest, self._sizes)
        self._only_right = np.where(self._margins == 0, 0.0, -np.inf)

    def gradient(self, changes: Floats) -> Floats:
        problem = self._problem
        of_events = problem.features_of_events.times(changes)
        search = problem.search_scores + problem.search_events.times(of_events)
        whole = search + problem.concept_scores + problem.concept_events.times(of_events)
        excess = self._excess(whole)
        by_event = problem.concept_events.transposed().times(excess)
        excess += SEARCH_SHARE * self._excess(search)
        by_event += problem.search_events.transposed().times(excess)
        return problem.features_of_events.transposed().times(by_event)

    def _excess(self, scores: Floats) -> Floats:
        """How much more probability each candidate has than it would have among the right ones."""
        return self._softmax(scores + self._margins) - self._softmax(scores + self._only_right)

    def _softmax(self, scores: Floats) -> Floats:
        starts, sizes = self._problem.starts, self._sizes
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        shares: Floats = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        return shares
