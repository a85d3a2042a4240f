"""Inside scores: the best that each node of a forest could score, if no unification failed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, groupby
from math import inf

from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.nodes import Action, Arc, Cell, Derivation, Edge, Node
from ecgc.analysis.weights import weight_of
from ecgc.compiler.weights import GRAIN
from ecgc.features import postorder

FEW = 32
"""Up to so many fillers are simply all weighed."""

_ranks = count(1)


class CellFillers:
    """The constructs of one cell that fit some kinds of slot."""

    __slots__ = ("by_type", "constructs", "contenders", "scores")

    def __init__(self, constructs: Sequence[Node]) -> None:
        self.constructs = constructs
        self.by_type: dict[int, Node] = {}
        self.contenders: Sequence[Node] = ()
        """Those that can be best in a slot that favours none."""
        self.scores: dict[Move, float] = {}
        """For each move, the most that one of them scores, with the weight of the move."""


class InsideScores:
    """Scores the nodes of the forests that one set of automata builds."""

    def __init__(self, automata: Automata) -> None:
        self._automata, self._grammar = automata, automata.grammar
        self._kinds = automata.grammar.slots.kinds
        self._alike: dict[tuple[Node, ...], CellFillers] = {}

    def score(self, goals: Iterable[Node]) -> list[Node]:
        """Set `inside` and `rank` on each node under the goals that has not been scored yet.

        It gives those nodes, each after its parts, but for the parts that close a cycle.
        """
        nodes = postorder((goal for goal in goals if not goal.rank), self._unscored_parts)
        for node in nodes:
            node.rank = next(_ranks)
        loops = self._automata.loops
        if any(loops[node.type] for node in nodes if node.type):
            self._score_around_cycles(nodes)
        else:
            for node in nodes:
                node.inside = self._best(node.edges)
        return nodes

    def fillers(self, action: Action, cell: Cell) -> Sequence[Node]:
        """The constructs that an edge of a scored node can take."""
        kind = self._kinds[action.slot] if isinstance(action, Move) else None
        return cell.fillers[kind].constructs

    def sole_best(self, goal: Node) -> Derivation | None:
        """The best tree under a scored node. None if another ties with it, or if it has a gap."""
        arcs: list[Arc] = []
        pending = [goal]
        while pending:
            node = pending.pop()
            edges = node.edges
            if len(edges) > 1:
                edges = [edge for edge in edges if self.of_edge(edge) == node.inside]
            if len(edges) != 1 or node.inside == -inf:
                return None
            action, left, cell = edges[0]
            if isinstance(action, Move) and action.displaces:
                return None
            right, weight = None, node.inside - (left.inside if left else 0.0)
            if cell:
                fillers = self.fillers(action, cell)
                if len(fillers) > 1:
                    own = weight - cell.weight_in(action)
                    fillers = [f for f in fillers if self._as_filler(action, f) == own]
                if len(fillers) != 1:
                    return None
                right = fillers[0]
                weight -= right.inside
                pending.append(right)
            if left:
                pending.append(left)
            arcs.append(Arc(node, action, left, right, weight))
        return tuple(reversed(arcs))

    def _as_filler(self, action: Action, construct: Node) -> float:
        weight = weight_of(self._grammar, action, construct.type, construct.corner)
        return construct.inside + weight

    def of_edge(self, edge: Edge) -> float:
        """The best score of the trees that end in an edge, whose parts are scored."""
        action, left, cell = edge
        score = left.inside if left else 0.0
        if cell is None:
            return score + weight_of(self._grammar, action)
        if not isinstance(action, Move):
            return score + max(self._as_filler(action, root) for root in cell.constructs)
        fillers = cell.fillers[self._kinds[action.slot]]
        best = fillers.scores.get(action)
        if best is None:
            best = self._best_filler(action, fillers, cell.corner)
            if cell.words:
                best += cell.weight_in(action)
            fillers.scores[action] = best
        return score + best

    def _best(self, edges: list[Edge]) -> float:
        if len(edges) == 1:
            return self.of_edge(edges[0])
        return max(map(self.of_edge, edges), default=-inf)

    def _unscored_parts(self, node: Node) -> Iterator[Node]:
        kinds = self._kinds
        for action, left, cell in node.edges:
            if left and not left.rank:
                yield left
            if cell:
                kind = kinds[action.slot] if isinstance(action, Move) else None
                if kind not in cell.fillers:
                    yield from self._new_fillers(cell, kind)

    def _new_fillers(self, cell: Cell, kind: int | None) -> Iterable[Node]:
        """Note which constructs of a cell fit a kind of slot. Returns those yet to be scored."""
        constructs = cell.constructs
        if kind is not None and len(constructs) > 1:
            fitting = self._automata.fitting[kind]
            constructs = [construct for construct in constructs if construct.type in fitting]
        key = tuple(constructs)
        if key in self._alike:  # many kinds of slot take the same ones
            cell.fillers[kind] = self._alike[key]
            return ()
        cell.fillers[kind] = self._alike[key] = CellFillers(key)
        return [construct for construct in key if not construct.rank]

    def _best_filler(self, move: Move, fillers: CellFillers, corner: int) -> float:
        """Of many fillers, the best is a contender or one that the slot favours."""
        candidates = fillers.constructs
        if len(candidates) > FEW and move.slot is not None:
            if not fillers.contenders:
                fillers.by_type = {construct.type: construct for construct in candidates}
                fillers.contenders = self._contenders(candidates)
            favoured = fillers.by_type.keys() & self._automata.favourites[move.slot]
            candidates = [*fillers.contenders, *map(fillers.by_type.__getitem__, favoured)]
        best, known = -inf, move.weights[corner]
        for filler in candidates:
            weight = known.get(filler.type)
            if weight is None:
                weight = weight_of(self._grammar, move, filler.type, corner)
            if filler.inside + weight > best:
                best = filler.inside + weight
        return best

    def _contenders(self, constructs: Sequence[Node]) -> list[Node]:
        """The words, and the phrases that are best by their own weight, give or take rounding."""
        phrasal, priors = self._grammar.slots.first, self._automata.priors
        scores = [construct.inside + priors[construct.type] for construct in constructs]
        good_enough = max(scores) - 2 * GRAIN
        return [
            construct
            for construct, score in zip(constructs, scores, strict=True)
            if score >= good_enough or construct.type not in phrasal
        ]

    def _score_around_cycles(self, nodes: list[Node]) -> None:
        """A cycle stays over the same words, so shorter nodes are finished first.

        Of the nodes of one length, only constructs and those that can end at once are on a cycle.
        """
        ending = {left for node in nodes if node.type for _, left, cell in node.edges if not cell}

        def stage(node: Node) -> tuple[int, bool]:
            return node.end - node.start, not node.type and node not in ending

        for (_, acyclic), group in groupby(sorted(nodes, key=stage), key=stage):
            together = list(group)
            for node in together:
                node.inside = self._best(node.edges)
            if not acyclic:
                self._relax(together)

    def _relax(self, nodes: list[Node]) -> None:
        """Go over the edges with one part until the scores stand. No cycle adds to a score."""
        single: list[tuple[Node, Edge]] = []
        cells: set[Cell] = set()
        for node in nodes:
            for edge in node.edges:
                _, left, cell = edge
                if (left is None) != (cell is None):
                    single.append((node, edge))
                    if cell:
                        cells.add(cell)
        stale = {fillers for cell in cells for fillers in cell.fillers.values()}
        improved = set(nodes)
        for _ in nodes:  # as in Bellman-Ford, no best path is longer than the number of nodes
            for fillers in stale:
                if not improved.isdisjoint(fillers.constructs):
                    fillers.contenders, fillers.scores = (), {}
            improved = set()
            for node, edge in single:
                score = self.of_edge(edge)
                if score > node.inside:
                    node.inside = score
                    improved.add(node)
            if not improved:
                return
