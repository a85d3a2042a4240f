"""Best-first unification over a forest: A*, with the forest's own best scores as the estimate.

Two agendas share one scale: the best score of any analysis that an entry could be part of. One
opens the forest from the goal down, so that poor edges are never looked at. The other unifies from
the words up, along the edges that are open.
"""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.beam import Beam
from ecgc.analysis.derivations import Item, Way, derivations
from ecgc.analysis.inside import InsideScores
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Arc, Derivation, Link, Node
from ecgc.analysis.signatures import FAILED, NOTHING, Signatures
from ecgc.analysis.weights import weight_of

STEPS_BETWEEN_CHECKS = 256

ArcOrder = tuple[int, int, int]
"""What breaks ties between arcs: the rank of the head, the number of the edge, and the number of
the filler in its cell. Each is negated, so that a heap gives the latest first."""


def each_once(
    trees: Iterator[tuple[float, Derivation]], budget: Budget
) -> Iterator[tuple[float, Derivation]]:
    """Skip the trees that have come before, as they do again after each widening of a search."""
    given: set[tuple[int, ...]] = set()
    for weight, derivation in trees:
        # A search may make its arcs anew, but not their parts.
        identity = tuple([id(part) for arc in derivation for part in (arc.head, arc.action)])
        if identity not in given:
            given.add(identity)
            budget.check(len(given))
            yield weight, derivation


class Vertex:
    """A node of the forest that the search has opened."""

    __slots__ = ("by_signature", "items", "outside", "uses")

    def __init__(self, outside: float) -> None:
        self.outside = outside
        """The best score of the rest of any analysis."""
        self.uses: list[tuple[Arc, ArcOrder]] = []
        """The open arcs that have it as a part."""
        self.items: list[Item[Arc]] = []
        """Its trees that have unified so far, packed by their signatures, best first."""
        self.by_signature: dict[int, list[Item[Arc]]] = {}


class Search:
    """Finds the trees under `goal` whose restricted feature structures unify."""

    def __init__(
        self,
        automata: Automata,
        goal: Node,
        signatures: Signatures,
        budget: Budget,
        beam: Beam | None = None,
    ) -> None:
        self._automata, self._signatures, self.budget = automata, signatures, budget
        self._goal, self._beam = goal, beam
        self._known_before = signatures.size
        self._inside = InsideScores(automata)
        self._inside.score([goal])
        self._numbers = count(1)
        self.steps = 0
        self._watched = 0
        """The constructions whose repetition over the same words has been seen to matter."""
        self._start()

    @property
    def found(self) -> list[Item[Arc]]:
        """The goal's items so far, best first."""
        return self._vertices[self._goal].items

    @property
    def bound(self) -> float:
        """Every derivation that scores more than this has been found."""
        return -min(agenda[0][0] if agenda else inf for agenda in (self._closed, self._ways))

    def best_first(self) -> Iterator[tuple[float, Derivation]]:
        """Unify just enough to be sure of each next derivation, in batches that double."""
        return each_once(self._in_batches(), self.budget)

    def _in_batches(self) -> Iterator[tuple[float, Derivation]]:
        self.advance(-1)
        while True:
            bound = self.bound
            for item in self.found:
                yield from derivations(item, bound, self.budget.check)
            if bound == -inf:
                return
            self.advance(self.steps)

    def advance(self, steps: int) -> None:
        """Go on until the goal gains an item, for at most `steps`. -1 sets no such bound."""
        closed, ways = self._closed, self._ways
        while steps and (closed or ways):
            steps -= 1
            self.steps += 1
            if not self.steps % STEPS_BETWEEN_CHECKS:
                grown = self._signatures.size - self._known_before
                self.budget.check(self.steps + len(closed) + len(ways) + grown // 2)
            if closed and (not ways or closed[0][0] <= ways[0][0]):
                cost, order, head, arc = heappop(closed)
                self._open_next(-cost, order, head, arc)
            else:
                _, _, order, _, _, way = heappop(ways)
                if self._unify(way, order) and way.step.head is self._goal:
                    return
                closed, ways = self._closed, self._ways  # `_unify` may have started afresh

    def _start(self) -> None:
        self._vertices: dict[Node, Vertex] = {}
        self._closed: list[tuple[float, ArcOrder, Node, Arc | None]] = []
        """The edges of open nodes, and then their arcs, that are yet to be opened."""
        self._ways: list[tuple[float, int, ArcOrder, int, int, Way[Arc]]] = []
        """The ways that are yet to be unified. In both heaps, an entry starts with its cost."""
        self._open_node(self._goal, 0.0)

    def _open_node(self, node: Node, outside: float) -> Vertex:
        """The first arc that leads to a node is the best, so its `outside` is final."""
        vertex = self._vertices[node] = Vertex(outside)
        for number, edge in enumerate(node.edges):
            inside = self._inside.of_edge(edge) if len(node.edges) > 1 else node.inside
            if inside > -inf:
                heappush(self._closed, (-outside - inside, (-node.rank, -number, 0), node, None))
        return vertex

    def _open_next(self, promise: float, order: ArcOrder, head: Node, arc: Arc | None) -> None:
        """Open an arc, or else turn an edge into its arcs."""
        if arc:
            self._open_arc(arc, order, promise)
            return
        rank, edge, _ = order
        action, left, cell = head.edges[-edge]
        grammar = self._automata.grammar
        if cell is None:
            self._open_arc(
                Arc(head, action, left, None, weight_of(grammar, action)), order, promise
            )
            return
        rest = self._vertices[head].outside + (left.inside if left else 0.0)
        words = cell.weight_in(action) if cell.words else 0.0
        for number, right in enumerate(self._inside.fillers(action, cell)):
            weight = words + weight_of(grammar, action, right.type, right.corner)
            arc, own = Arc(head, action, left, right, weight), rest + weight + right.inside
            if own == promise:
                self._open_arc(arc, (rank, edge, -number), own)
            elif own > -inf:
                heappush(self._closed, (-own, (rank, edge, -number), head, arc))

    def _open_arc(self, arc: Arc, order: ArcOrder, promise: float) -> None:
        choices: list[list[Item[Arc]] | list[None]] = []
        for part in (arc.left, arc.right):
            if part is None:
                choices.append([None])
            else:
                vertex = self._vertices.get(part) or self._open_node(part, promise - part.inside)
                vertex.uses.append((arc, order))
                choices.append(vertex.items)
        for left in choices[0]:
            for right in choices[1]:
                self._push(arc, order, left, right)

    def _push(
        self, arc: Arc, order: ArcOrder, left: Item[Arc] | None, right: Item[Arc] | None
    ) -> None:
        """Put a way to build an arc's head on the agenda, to be unified in its turn.

        Of ways with equal scores, the one with the newest item goes first, which leads up to the
        goal soonest. Ways without any item are words, and those come in the forest's order.
        """
        score, newer, older = arc.weight, 0, 0
        if left:
            score, newer = score + left.score, left.number
        if right:
            score, older = score + right.score, right.number
        if older > newer:
            newer, older = older, newer
        if not newer:
            order = (-order[0], -order[1], 0)
        cost = -score - self._vertices[arc.head].outside
        way = Way(score, arc, left, right)
        heappush(self._ways, (cost, -newer, order, -older, next(self._numbers), way))

    def _unify(self, way: Way[Arc], order: ArcOrder) -> bool:
        """Add a way to the items of its head, if it unifies. True if it makes a new item."""
        arc, left, right = way.step, way.left, way.right
        action, head = arc.action, self._vertices[arc.head]
        if self._beam and len(head.items) >= self._beam.signatures:
            return False
        loop = self._automata.loops[arc.head.type] if arc.head.type else 0
        sole = None if left and right else left or right
        stacked = sole.stacked if sole and not isinstance(action, Link) else 0
        if stacked & loop and (self._beam or loop & self._watched):
            return False
        signature = left.signature if left else NOTHING
        if isinstance(action, Move):
            filler = right.signature if right else NOTHING
            signature = self._signatures.after[action, signature, filler]
            if signature == FAILED:
                self._failed(way, order)
                return False
        elif not isinstance(action, Link):
            signature = self._signatures.of_word(action)
        elif right and self._signatures.has_gap(right.signature):
            return False
        alike = head.by_signature.setdefault(signature, [])
        for item in alike:
            # The item can stand in for this way, unless it has a watched construction over its
            # words that this way lacks.
            if not item.stacked & self._watched & ~(stacked | loop):
                item.ways.append(way)
                return False
        if stacked & loop:
            # This tree is forbidden, but the item below may hold one without the construction.
            # Telling those apart for every construction would take exponential time.
            self._watched |= loop
            self._start()
            return False
        item = Item(way, loop, stacked | loop, signature, next(self._numbers))
        alike.append(item)
        head.items.append(item)
        self._extend(arc.head, item)
        return True

    def _extend(self, node: Node, item: Item[Arc]) -> None:
        """Combine a new item with those beside it, along each open arc above it."""
        for arc, order in self._vertices[node].uses:
            if arc.left is node:
                for right in self._vertices[arc.right].items if arc.right else (None,):
                    self._push(arc, order, item, right)
            else:
                for left in self._vertices[arc.left].items if arc.left else (None,):
                    self._push(arc, order, left, item)

    def _failed(self, way: Way[Arc], order: ArcOrder) -> None:
        """A unification has failed, which ends this way unless a subclass forgives it."""
