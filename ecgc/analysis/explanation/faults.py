"""What is wrong with a tree that the lenient search has found, in the grammar's own words."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from ecgc.analysis.automata import Move, State
from ecgc.analysis.explanation.lenient import Lenient
from ecgc.analysis.nodes import Derivation, Node
from ecgc.analysis.unpacking import Assembly, Piece
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Construction
from ecgc.diagnostics import NOWHERE, Label
from ecgc.features import Clash, Side, TracingUnifier


@frozen
class Fault:
    """Why a construction cannot stand over the words from `start` up to `end`."""

    kind: Literal["clash", "order", "missing"]
    construction: str
    start: int
    end: int
    message: str
    labels: tuple[Label, ...]
    """The places in the grammar that are responsible."""


class _Recorder(TracingUnifier):
    root = 0
    clashes: list[tuple[int, Clash]]

    def _tolerate(self, receiver: int, giver: int) -> bool:
        self.failure = receiver, giver
        self.clashes.append((receiver, self.clash(self.root)))
        return True


class Inquest(Assembly):
    """Puts a tree together in full, noting its faults."""

    def __init__(self, tables: Lenient, sentence: WordLattice, derivation: Derivation) -> None:
        self._recorder = _Recorder(tables.grammar.lattice)
        super().__init__(tables.grammar, self._recorder)
        self._tables, self._sentence = tables, sentence
        self._clashes: list[tuple[Piece, Piece, int, Clash]] = []
        self._misplaced: list[tuple[Piece, Piece, str]] = []
        self.build(derivation)

    def attach(self, piece: Piece, move: Move, child: Piece | None) -> bool:
        self._recorder.root, self._recorder.clashes = piece.node, []
        attached = super().attach(piece, move, child)
        if child:
            self._clashes += [(piece, child, *found) for found in self._recorder.clashes]
            self._misplaced += [(piece, child, other) for other in self._tables.overtaken(move)[:1]]
        return attached

    def faults(self) -> list[Fault]:
        order = [self._order_fault(*found) for found in self._misplaced]
        return order + [self._clash_fault(*found) for found in self._clashes]

    def _clash_fault(self, piece: Piece, child: Piece, node: int, clash: Clash) -> Fault:
        construction = self._tables.original.constructions[piece.type]
        message = (
            f"`{'.'.join(clash.path)}` would have to be both {clash.receiver.content} and "
            f"{clash.giver.content} for {self._quote(child)} to fill `{child.role}`"
        )
        sides = (label for side in (clash.receiver, clash.giver) for label in self._source(side))
        labels = (*sides, *self._link(construction, piece, child, node))
        return Fault("clash", construction.name, *self._span(piece), message, labels)

    def _source(self, side: Side) -> Iterator[Label]:
        piece = self.pieces[bisect_right(self.pieces, side.node, key=lambda p: p.node) - 1]
        if side.origin and side.origin.span != NOWHERE:
            owner = self._tables.grammar.lattice.names[piece.type]
            whose = f"`{owner}`" if piece.children else f"{self._quote(piece)} (`{owner}`)"
            # A template that was unified in on the way belongs to no construct.
            whose = whose if side.node < piece.node + piece.size else f"`{side.origin.owner}`"
            yield Label(side.origin.span, f"{side.content} comes from {whose}")

    def _link(
        self, construction: Construction, piece: Piece, child: Piece, node: int
    ) -> Iterator[Label]:
        """The identification that comes closest to the clash on the filler's side."""
        candidates = []
        for left, right, _, _, origin in construction.bindings:
            if right is not None and (child.role,) in (left[:1], right[:1]):
                place: int | None = piece.node
                for role in left:
                    place = None if place is None else self.unifier.follow(place, role)
                rest = () if place is None else self._recorder.path(place, node)
                if rest or place == self.unifier.find(node):
                    candidates.append((len(rest), origin))
        if candidates:
            yield Label(min(candidates)[1].span, "this makes them one")

    def _order_fault(self, piece: Piece, child: Piece, other: str) -> Fault:
        import networkx as nx

        construction = self._tables.original.constructions[piece.type]
        early = next(sibling for sibling in piece.children if sibling.role == other)
        order: nx.DiGraph[str | None] = nx.DiGraph()
        order.add_edges_from((p[0], p[1], {"at": p.origin}) for p in construction.order.precedences)
        steps = nx.utils.pairwise(nx.shortest_path(order, child.role, other))
        labels = tuple(Label(order.edges[step]["at"].span, "the order") for step in steps)
        message = (
            f"{self._quote(child)} (`{child.role}`) would have to come before "
            f"{self._quote(early)} (`{other}`)"
        )
        return Fault("order", construction.name, *self._span(piece), message, labels)

    def _span(self, piece: Piece) -> tuple[int, int]:
        return self._sentence.span(piece.start, piece.end)

    def _quote(self, piece: Piece) -> str:
        return self._sentence.quote(piece.start, piece.end)


def missing(sentence: WordLattice, node: Node, state: State) -> Fault:
    """A construct is begun, and what follows does not supply the constituent that it needs."""
    members = [moves[0].member for moves in state.moves.values() if moves[0].member]
    needed = min(members, key=lambda member: member.presence.absent)
    last = len(sentence.positions)
    rest = f"finds none in {sentence.quote(node.end, last)}" if node.end < last else "the words end"
    message = (
        f"after {sentence.quote(node.start, node.end)} it needs `{needed.origin.text}`, and {rest}"
    )
    label = Label(needed.origin.span, "the missing constituent")
    span = sentence.span(node.start, node.end)
    return Fault("missing", state.construction.name, *span, message, (label,))
