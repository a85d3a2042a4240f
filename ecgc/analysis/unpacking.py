"""From a derivation to an analysis, by unifying the whole templates."""

from collections.abc import Iterator

from attrs import define, field

from ecgc.analysis.automata import Move
from ecgc.analysis.nodes import Derivation, Link
from ecgc.analysis.results import Analysis, Construct
from ecgc.analysis.weights import penalty
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar
from ecgc.features import UNTYPED, Graph, Unifier, leaf


@define(eq=False)
class Piece:
    """A construct that is being put together, or with no type, the list of root constructs."""

    type: int
    node: int
    size: int
    """The number of nodes that its own template has."""
    start: int
    end: int
    role: str | None = None
    children: list["Piece"] = field(factory=list)
    gap: int | None = None
    filler: int | None = None


class Assembly:
    """Puts the constructs of a derivation together in one unifier."""

    def __init__(self, grammar: Grammar, unifier: Unifier) -> None:
        self._grammar, self.unifier = grammar, unifier
        self.pieces: list[Piece] = []
        """Those that stand for constructs, in the order in which their templates came in."""

    def build(self, derivation: Derivation) -> Piece | None:
        """Follow a derivation, and give what stands at its top. None if a unification fails."""
        stack: list[Piece] = []
        for head, action, left, right, _ in derivation:
            piece = stack.pop() if left else None
            child = stack.pop() if right else None
            start = head.start
            if isinstance(action, Move):
                construction = action.source.construction
                piece = piece or self.start(construction.type, construction.template, start)
                if not self.attach(piece, action, child):
                    return None
            elif isinstance(action, Link):
                piece = piece or Piece(UNTYPED, -1, 0, start, start)
                if child:
                    piece.children.append(child)
            else:
                piece = self.start(action.construction, action.graph, start)
            piece.end = head.end
            stack.append(piece)
        return stack[0]

    def start(self, type: int, template: Graph, start: int) -> Piece:
        """Begin a construct at a column, by adding its template to the unifier."""
        self.pieces.append(
            Piece(type, self.unifier.add(template), len(template.types), start, start)
        )
        return self.pieces[-1]

    def attach(self, piece: Piece, move: Move, child: Piece | None) -> bool:
        """Take a move: fill a constituent, and unify a gap with its filler. False on a clash."""
        if move.gap:
            piece.gap = self._slot(piece, move.gap.name)
        if not (child and move.member):
            return True
        child.role = move.member.name
        piece.children.append(child)
        if not self.unifier.unify(self._slot(piece, child.role), child.node):
            return False
        if move.member.presence.extraposed:
            piece.filler = child.node
        elif child.gap is not None:
            piece.gap = child.gap
        if piece.gap is None or piece.filler is None:
            return True
        gap, filler, piece.gap, piece.filler = piece.gap, piece.filler, None, None
        return self.unifier.unify(gap, filler)

    def _slot(self, piece: Piece, role: str) -> int:
        slot = self.unifier.follow(piece.node, role)
        assert slot is not None
        return slot


def unpack(
    grammar: Grammar, sentence: WordLattice, derivation: Derivation, weight: float
) -> Analysis | None:
    """The analysis that a derivation of this weight stands for.

    It is None if the whole structures clash where the restricted ones did not.
    """
    unifier = Unifier(grammar.lattice)
    assembly = Assembly(grammar, unifier)
    top = assembly.build(derivation)
    stated = len(unifier.types)
    if top is None or not top.children or not _unfold_leaves(grammar, unifier):
        return None
    root = top.children[0].node
    if len(top.children) > 1:
        root = unifier.add(leaf())
        for number, piece in enumerate(top.children, 1):
            unifier.link(root, f"root{number}", piece.node)
    graph, numbers = unifier.freeze(root)
    made: dict[Piece, Construct] = {}
    for piece in reversed(list(_top_down(top))):
        children = tuple(made[child] for child in piece.children)
        if children:
            span = children[0].start, children[-1].end
        else:
            span = sentence.word_span(piece.start, piece.end)
        made[piece] = Construct(
            grammar.lattice.names[piece.type],
            *span,
            piece.role,
            numbers[unifier.find(piece.node)],
            children,
        )
    score, skips = weight, []
    for arc in derivation:
        if isinstance(arc.action, Link):
            score += penalty(grammar, arc.action, arc.right.type if arc.right else 0)
        if arc.action is Link.SKIP:
            skips.append(arc.head.end)
    skipped = sentence.words_before(skips)
    roots = tuple(made[piece] for piece in top.children)
    implied = frozenset(numbers[n] for n in range(stated, len(unifier.types)) if n in numbers)
    return Analysis(
        score,
        sentence.text,
        sentence.words,
        sentence.offsets,
        roots,
        skipped,
        implied,
        graph,
        grammar,
    )


def _top_down(top: Piece) -> Iterator[Piece]:
    pieces = list(top.children)
    for piece in pieces:
        yield piece
        pieces += piece.children


def _unfold_leaves(grammar: Grammar, unifier: Unifier) -> bool:
    """Spell out the constraints that a node without roles only implies by its type.

    A type is unfolded in one round only, which is what ends this for recursive types.
    """
    lattice, done, start = grammar.lattice, {UNTYPED}, 0
    while lattice.templates and start < len(unifier.types):
        end = len(unifier.types)
        leaves = [
            node
            for node in range(start, end)
            if not unifier.arcs[node]
            and unifier.types[node] not in done
            and node not in unifier.forward
            and not grammar.constrained.isdisjoint(lattice.parts(unifier.types[node]))
        ]
        done.update(unifier.types[node] for node in leaves)
        if not all(map(unifier.expand, leaves)):
            return False
        start = end
    return True
