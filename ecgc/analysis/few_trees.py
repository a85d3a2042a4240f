"""A forest with few trees needs no search: it is quicker to unify each of them in full."""

from collections.abc import Sequence
from math import inf

from ecgc.analysis.automata import Move
from ecgc.analysis.inside import InsideScores
from ecgc.analysis.nodes import Arc, Derivation, Node
from ecgc.analysis.results import Analysis
from ecgc.analysis.unpacking import unpack
from ecgc.analysis.weights import weight_of
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar

FEW_TREES = 32

Tree = tuple[float, Derivation]
"""A derivation, after its weight."""

_NO_PART: list[Tree] = [(0.0, ())]


def all_trees(grammar: Grammar, inside: InsideScores, nodes: Sequence[Node]) -> list[Tree] | None:
    """The trees of the last of some scored nodes, each of which comes after its parts.

    It gives None if there are more than `FEW_TREES`, and for a cycle or a gap, which only the
    search can deal with. Each arc is made for one subtree, and so can stand for it.
    """
    trees: dict[Node | None, list[Tree]] = {None: _NO_PART}
    for node in nodes:
        own: list[Tree] = []
        for action, left, cell in node.edges:
            if isinstance(action, Move) and action.displaces:
                return None
            for right in inside.fillers(action, cell) if cell else (None,):
                if left not in trees or right not in trees:
                    return None
                if cell and right:
                    weight = weight_of(grammar, action, right.type, right.corner)
                    weight += cell.weight_in(action)
                else:
                    weight = weight_of(grammar, action)
                for right_weight, right_arcs in trees[right]:
                    for left_weight, left_arcs in trees[left]:
                        arcs = (*right_arcs, *left_arcs, Arc(node, action, left, right, weight))
                        own.append((right_weight + left_weight + weight, arcs))
                if len(own) > FEW_TREES:
                    return None
        trees[node] = own
    return trees[nodes[-1]] if nodes else None


def best_analyses(
    grammar: Grammar, sentence: WordLattice, trees: list[Tree], top: int
) -> dict[float, Analysis] | None:
    """The `top` best that unify, by their weights. None if two tie: the search orders those."""
    best: dict[float, Analysis] = {}
    clashing: set[int] = set()
    for weight, derivation in sorted(trees, key=lambda tree: -tree[0]):
        if weight == -inf or (len(best) == top and weight not in best):
            break
        if clashing.isdisjoint(map(id, derivation)):
            analysis = unpack(grammar, sentence, derivation, weight, clashing)
            if analysis and weight in best:
                return None
            if analysis:
                best[weight] = analysis
    return best
