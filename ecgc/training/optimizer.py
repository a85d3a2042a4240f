"""The changes of weight under which the right candidates are likeliest.

The model is log-linear. A wrong candidate has to lose by as much as it has mistakes. If the least
wrong ones mean the same, any of them may win. If they may differ in what the example is silent on,
as a command and a statement do in a dependency tree, they are to keep the shares that they had.

The loss is taken twice: for the whole score, and for the part that the exact search sees, which
decides what is reranked at all.
"""

import numpy as np
from scipy.optimize import Bounds, minimize

from ecgc.training.pool import Floats, Problem

STEPS = 80
SEARCH_SHARE = 0.5
"""How much the loss of the exact search counts, beside that of the whole score."""


def optimum(problem: Problem, caution: float, sparsity: float) -> Floats:
    """A change for each feature. `caution` and `sparsity` weigh their L2 and their L1 norm."""
    losses = _Losses(problem)
    # Common features have steep gradients, and in these units all converge alike.
    units = 1 / np.sqrt(1 + caution + problem.examples_with_feature / 4)

    def changes_of(parts: Floats) -> Floats:
        """Each is a rise less a fall. Neither is negative, so the L1 norm is their smooth sum."""
        rises, falls = parts.reshape(2, -1)
        changes: Floats = units * (rises - falls)
        return changes

    def cost(parts: Floats) -> tuple[float, Floats]:
        changes = changes_of(parts)
        loss, gradient = losses.at(changes)
        loss += caution * (changes**2).sum() / 2 + sparsity * (parts.reshape(2, -1) * units).sum()
        gradient += caution * changes
        return loss, np.concatenate([units * (sparsity + gradient), units * (sparsity - gradient)])

    start = np.zeros(2 * len(problem.features))
    if not start.size:
        return start
    best = minimize(
        cost,
        start,
        method="L-BFGS-B",
        jac=True,
        bounds=Bounds(0),
        options={"maxiter": STEPS, "maxcor": 5},
    )
    return changes_of(best.x)


class _Losses:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._sizes = np.diff(problem.starts, append=len(problem.mistakes))
        fewest = np.minimum.reduceat(problem.mistakes, problem.starts)
        self._margins = problem.mistakes - np.repeat(fewest, self._sizes)
        self._only_right = np.where(self._margins == 0, 0.0, -np.inf)
        self._trust = 1 / (1 + fewest)
        """An example teaches less the more mistakes even its best candidate has."""
        before = problem.search_scores + problem.concept_scores
        _, self._shares_before = self._softmax(before + self._only_right)

    def at(self, changes: Floats) -> tuple[float, Floats]:
        """The loss, and its gradient."""
        problem = self._problem
        of_events = problem.features_of_events @ changes
        search = problem.search_scores + problem.search_events @ of_events
        whole = search + problem.concept_scores + problem.concept_events @ of_events
        whole_loss, whole_excess = self._loss(whole)
        search_loss, search_excess = self._loss(search)
        by_event = whole_excess @ problem.concept_events
        by_event += (whole_excess + SEARCH_SHARE * search_excess) @ problem.search_events
        return whole_loss + SEARCH_SHARE * search_loss, by_event @ problem.features_of_events

    def _loss(self, scores: Floats) -> tuple[float, Floats]:
        """With how much more probability each candidate has than it would among the right ones."""
        everything, among_all = self._softmax(scores + self._margins)
        right, among_right = self._softmax(scores + self._only_right)
        is_free, starts = self._problem.gives_meaning, self._problem.starts
        kept = np.add.reduceat(self._shares_before * scores, starts)
        right = np.where(is_free[starts], right, kept)
        among_right = np.where(is_free, among_right, self._shares_before)
        excess = np.repeat(self._trust, self._sizes) * (among_all - among_right)
        return float((self._trust * (everything - right)).sum()), excess

    def _softmax(self, scores: Floats) -> tuple[Floats, Floats]:
        """The logarithm of each example's sum of odds, and each candidate's share of that sum."""
        starts, sizes = self._problem.starts, self._sizes
        highest = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - np.repeat(highest, sizes))
        sums = np.add.reduceat(odds, starts)
        return highest + np.log(sums), odds / np.repeat(sums, sizes)
