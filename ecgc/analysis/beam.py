"""What the analyzer leaves out when the exact search would pass a limit."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from attrs import frozen

from ecgc.analysis.automata import Automata, State
from ecgc.analysis.inside import InsideScores
from ecgc.analysis.nodes import Node


@frozen
class Beam:
    """How much of the forest and of the search is kept."""

    span: int
    """The most words in a construct, unless it is at the edge of a complete analysis."""
    unfinished: int
    """How many unfinished constructs over the same words go on."""
    signatures: int
    """How many different feature structures one node of the forest keeps."""

    def prune(
        self, automata: Automata, begun: list[tuple[Node, State]]
    ) -> list[tuple[Node, State]]:
        """The likeliest of the unfinished constructs that end at one place."""
        InsideScores(automata).score(node for node, _ in begun)

        def merit(pair: tuple[Node, State]) -> float:
            node, state = pair
            return node.inside + automata.priors[state.construction.type]

        rivals: dict[int, list[tuple[Node, State]]] = defaultdict(list)
        for node, state in sorted(begun, key=merit, reverse=True):
            rivals[node.start].append((node, state))
        return [pair for group in rivals.values() for pair in group[: self.unfinished]]


def widening_beams() -> Iterator[Beam]:
    """Beams that double in width, without end.

    The first keeps single words, and so can cover any sentence with pieces.
    """
    for step in count():
        yield Beam(span=2**step, unfinished=4 * 2**step, signatures=2 * 2**step)
