"""The trees of a meaning's forest, best first."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from ecgc.analysis import Analysis
from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.derivations import Item, Way, derivations
from ecgc.analysis.limits import Budget
from ecgc.analysis.memo import Memo
from ecgc.analysis.nodes import Action
from ecgc.analysis.weights import weight_of
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.features import postorder
from ecgc.generation.modifier_runs import ModifierRuns
from ecgc.generation.phrases import Edge, Phrase, Trees

MARGINAL_COST = 1024.0
"""So much that a sentence with a marginal construction comes after all that have none."""
TIE_BREAK = 1e-6
"""More than the rounding of weights, and so little that it decides only between equal scores."""


def marginal_cost(grammar: Grammar, type: int) -> float:
    """What the generator takes off a score for one use of a construction."""
    return _marginal_costs(grammar)[type]


@lru_cache(maxsize=2)
def _marginal_costs(grammar: Grammar) -> Memo[int, float]:
    under, marginal = grammar.lattice.under, grammar.marking.marginal
    return Memo(lambda type: MARGINAL_COST * any(under(type, each) for each in marginal))


def preference(analysis: Analysis) -> float:
    """A sentence's score as the generator sees it."""
    types, grammar = analysis.graph.types, analysis.grammar
    return analysis.score - sum(marginal_cost(grammar, types[c.node]) for c in analysis.constructs)


def is_marginal(analysis: Analysis) -> bool:
    """Whether a sentence has a construction that is only a last resort."""
    return preference(analysis) < analysis.score


def best_first(
    automata: Automata, goal: Trees, budget: Budget, runs: ModifierRuns | None = None
) -> Iterator[list[Action]]:
    """Each tree as its actions: a construct's moves from the left, each after its filler's.

    Of trees that tie, those come first that keep the order of the modifiers in `runs`.
    """
    if not goal.edges:
        return
    weighed = {
        node: [(_weight(automata.grammar, edge, runs), edge) for edge in node.edges]
        for node in postorder([goal], _children)
    }
    items = _best_ways(weighed)
    for node, item in items.items():
        if isinstance(node, Phrase) and node.state is None:
            item.loop = automata.loops[node.type]
        best = item.ways[0].step
        item.ways += [_way(items, own, edge) for own, edge in weighed[node] if edge is not best]
    for _, derivation in derivations(items[goal], check=budget.check):
        stack: list[list[Action]] = []
        for action, left, right in derivation:
            before = stack.pop() if left else []
            stack.append([*before, *(stack.pop() if right else ()), action])
        yield stack[0]


def _children(node: Trees) -> Iterator[Trees]:
    return (part for _, left, right in node.edges for part in (left, right) if part)


def _best_ways(weighed: dict[Trees, list[tuple[float, Edge]]]) -> dict[Trees, Item[Edge]]:
    """Improve the scores until they stand. No item's best way may lead back to it."""
    items: dict[Trees, Item[Edge]] = {}
    improved = True
    while improved:
        improved = False
        for node, edges in weighed.items():
            ways = (_way(items, own, edge) for own, edge in edges)
            for way in sorted(ways, key=lambda way: -way.score):
                item = items.get(node)
                if way.score <= (item.score if item else -inf):
                    break
                if item is None:
                    items[node] = Item(way)
                elif item in postorder(_parts(way), lambda part: _parts(part.ways[0])):
                    continue
                else:
                    item.score, item.ways = way.score, [way]
                improved = True
    return items


def _weight(grammar: Grammar, edge: Edge, runs: ModifierRuns | None) -> float:
    action, first, second = edge
    weight = weight_of(grammar, action, *((second.type, second.corner) if second else ()))
    weight -= TIE_BREAK * _oddness(grammar, action)
    if runs and isinstance(first, Phrase) and isinstance(second, Phrase):
        weight -= TIE_BREAK * runs.inversions(first.touched, second.touched)
    if second and grammar.marking.marginal:
        weight -= marginal_cost(grammar, second.type)
    return weight


def _way(items: dict[Trees, Item[Edge]], score: float, edge: Edge) -> Way[Edge]:
    _, first, second = edge
    left, right = (items.get(part) if part else None for part in (first, second))
    for part, item in ((first, left), (second, right)):
        if part:
            score += item.score if item else -inf
    return Way(score, edge, left, right)


def _oddness(grammar: Grammar, action: Action) -> int:
    """One for a word, and one for each constituent that needlessly precedes an earlier declared."""
    if not isinstance(action, Move):
        return int(isinstance(action, Reading))
    if action.slot is None:
        return 0
    construction, position, _ = grammar.slots.all[action.slot]
    freely_ahead = action.source.closed & ~construction.order.earlier[position]
    return (freely_ahead >> position).bit_count()


def _parts(way: Way[Edge]) -> list[Item[Edge]]:
    return [item for item in (way.left, way.right) if item]
