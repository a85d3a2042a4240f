"""Which constructions a sentence's time goes to."""

from collections import defaultdict
from time import perf_counter

from attrs import define, frozen

from ecgc.analysis.analyzer import Analyzer
from ecgc.analysis.automata import Move
from ecgc.analysis.forest import Forest
from ecgc.analysis.limits import Budget, Limits
from ecgc.analysis.signatures import FAILED, Signatures
from ecgc.compiler import Grammar


@define
class Cost:
    """The work that one construction caused in the analysis of a sentence."""

    edges: int = 0
    """In the context-free forest."""
    unifications: int = 0
    failures: int = 0
    ms: float = 0.0
    """Its unifications as timed, and its share by edges of the time to build the forest."""


@frozen
class Profile:
    """The time that a sentence took, and how it is shared among the constructions."""

    ms: float
    """For the whole sentence, with no unification remembered from another."""
    costs: dict[str, Cost]
    """By construction, the dearest first."""


class _TimedSignatures(Signatures):
    def __init__(self, grammar: Grammar, costs: dict[str, Cost]) -> None:
        super().__init__(grammar)
        self._costs = costs

    def _after(self, key: tuple[Move, int, int]) -> int:
        began, cost = perf_counter(), self._costs[key[0].source.construction.name]
        signature = super()._after(key)
        cost.ms += 1000 * (perf_counter() - began)
        cost.unifications += 1
        cost.failures += signature == FAILED
        return signature


class _TimedAnalyzer(Analyzer):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.costs: dict[str, Cost] = defaultdict(Cost)
        self.signatures = _TimedSignatures(grammar, self.costs)

    def _fill(self, forest: Forest, budget: Budget) -> None:
        began = perf_counter()
        try:
            super()._fill(forest, budget)
        finally:  # a forest that is cut off is the one most worth seeing
            self._share_out(forest, 1000 * (perf_counter() - began))

    def _share_out(self, forest: Forest, ms: float) -> None:
        nodes = {*forest.constructs, *(node for column in forest.unfinished for node, _ in column)}
        moves = [
            action for node in nodes for action, _, _ in node.edges if isinstance(action, Move)
        ]
        for move in moves:
            cost = self.costs[move.source.construction.name]
            cost.edges += 1
            cost.ms += ms / len(moves)


def profile(grammar: Grammar, text: str, limits: Limits | None = None) -> Profile:
    """Analyze a sentence with empty tables, and count the work of each construction."""
    analyzer = _TimedAnalyzer(grammar)
    result = analyzer.analyze(text, limits=limits)
    return Profile(result.ms, dict(sorted(analyzer.costs.items(), key=lambda item: -item[1].ms)))
