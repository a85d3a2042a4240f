"""What each step of a derivation adds to its score."""

from ecgc.analysis.automata import Move
from ecgc.analysis.nodes import FAULTY, Action, Link
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.roots import is_root
from ecgc.compiler.weights import grained

LOOSE_PIECE = 2.0**15
"""A partial analysis is better the fewer roots and skipped words it has, whatever its score."""
SKIPPED_WORD = LOOSE_PIECE + 2.0**6
"""Of two with equally many loose pieces, the one that skips fewer words is better."""


def weight_of(grammar: Grammar, action: Action, filler: int = 0, corner: int = 0) -> float:
    """What an action adds to the score of a derivation.

    `filler` is the construction that the action takes, if any, and `corner` its corner.
    """
    if isinstance(action, Move):
        known = action.weights[corner]
        if filler not in known:
            known[filler] = grained(_move_weight(grammar, action, filler, corner))
        return known[filler]
    if isinstance(action, Reading):
        return -grained(action.cost)
    own = grained(grammar.ranking.root(filler)) if filler else 0.0
    return own - penalty(grammar, action, filler)


def penalty(grammar: Grammar, link: Link, filler: int) -> float:
    """The part of a weight that only orders partial analyses, and is no part of their score."""
    if link is Link.SKIP:
        return SKIPPED_WORD
    return 0.0 if link is Link.ROOT and is_root(grammar, filler) else LOOSE_PIECE


def _move_weight(grammar: Grammar, move: Move, filler: int, corner: int) -> float:
    if move.slot is None:
        return move.weight
    state, ranking = move.source, grammar.ranking
    entered = state.closed or is_root(grammar, state.construction.type)
    entry = ranking.entry(state.choices, corner & ~FAULTY) if entered else 0.0
    return move.weight + ranking.fill(move.slot, filler) + entry
