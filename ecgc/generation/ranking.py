"""The trees of a meaning's forest, best first."""

from collections.abc import Iterator
from math import inf

from ecgc.analysis import Analysis
from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.derivations import Item, Way, derivations
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Action
from ecgc.analysis.weights import weight_of
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.features import postorder
from ecgc.generation.phrases import Edge, Phrase, Trees

MARGINAL_COST = 1024.0
"""So much that a sentence with a marginal construction comes after all that have none."""
TIE_BREAK = 1e-6
"""More than the rounding of weights, and so little that it decides only between equal scores."""


def marginal_cost(grammar: Grammar, type: int) -> float:
    """What the generator takes off a score for one use of a construction."""
    under = grammar.lattice.under
    return MARGINAL_COST * any(under(type, marginal) for marginal in grammar.marking.marginal)


def preference(analysis: Analysis) -> float:
    """A sentence's score as the generator sees it."""
    types, grammar = analysis.graph.types, analysis.grammar
    return analysis.score - sum(marginal_cost(grammar, types[c.node]) for c in analysis.constructs)


def is_marginal(analysis: Analysis) -> bool:
    """Whether a sentence has a construction that is only a last resort."""
    return preference(analysis) < analysis.score


def best_first(automata: Automata, goal: Trees, budget: Budget) -> Iterator[list[Action]]:
    """Each tree as its actions: a construct's moves from the left, each after its filler's."""
    if not goal.edges:
        return
    grammar = automata.grammar
    items = _best_ways(grammar, postorder([goal], _children))
    for node, item in items.items():
        if isinstance(node, Phrase) and node.state is None:
            item.loop = automata.loops[node.type]
        others = (edge for edge in node.edges if edge is not item.ways[0].step)
        item.ways += [_way(grammar, items, edge) for edge in others]
    for _, derivation in derivations(items[goal], check=budget.check):
        stack: list[list[Action]] = []
        for action, left, right in derivation:
            before = stack.pop() if left else []
            stack.append([*before, *(stack.pop() if right else ()), action])
        yield stack[0]


def _children(node: Trees) -> Iterator[Trees]:
    return (part for _, left, right in node.edges for part in (left, right) if part)


def _best_ways(grammar: Grammar, nodes: list[Trees]) -> dict[Trees, Item[Edge]]:
    """Improve the scores until they stand. No item's best way may lead back to it."""
    items: dict[Trees, Item[Edge]] = {}
    improved = True
    while improved:
        improved = False
        for node in nodes:
            ways = (_way(grammar, items, edge) for edge in node.edges)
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


def _way(grammar: Grammar, items: dict[Trees, Item[Edge]], edge: Edge) -> Way[Edge]:
    action, first, second = edge
    score = weight_of(grammar, action, *((second.type, second.corner) if second else ()))
    score -= TIE_BREAK * _oddness(grammar, action)
    if second and grammar.marking.marginal:
        score -= marginal_cost(grammar, second.type)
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
