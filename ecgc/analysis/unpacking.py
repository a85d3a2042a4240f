"""From a derivation to an analysis, by unifying the whole templates."""

from collections.abc import Iterator

from attrs import define, field

from ecgc.analysis.automata import Move
from ecgc.analysis.late_values import fill_late_values
from ecgc.analysis.nodes import Arc, Derivation, Link
from ecgc.analysis.omissions import complete_omitted, omitted_by
from ecgc.analysis.repeats import SpokenOrder, spread
from ecgc.analysis.results import Analysis, Construct
from ecgc.analysis.weights import penalty
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar, Member
from ecgc.features import UNTYPED, Graph, Unifier, leaf
from ecgc.features.deciding import can_be_decided, narrow


@define(eq=False)
class DraftConstruct:
    """A construct that is being put together, or with no type, the list of root constructs."""

    type: int
    node: int
    size: int
    """The number of nodes that its own template has."""
    start: int
    end: int
    role: str | None = None
    children: list["DraftConstruct"] = field(factory=list)
    gaps: frozenset[str] = frozenset()
    """Its constituents that are filled elsewhere."""
    gap: int | None = None
    filler: int | None = None
    extent: tuple[int, int] | None = None
    """That of its reading, if it is a word."""


class Assembly:
    """Puts the constructs of a derivation together in one unifier."""

    def __init__(self, grammar: Grammar, unifier: Unifier) -> None:
        self._grammar, self.unifier = grammar, unifier
        self.drafts: list[DraftConstruct] = []
        """Those that stand for constructs, in the order in which their templates came in."""
        self.omitted: list[tuple[int, Member]] = []
        """The omissible constituents that are absent, each with its slot."""
        self.clash: Arc | None = None
        """The arc at which a unification failed."""

    def build(self, derivation: Derivation) -> DraftConstruct | None:
        """Follow a derivation, and give what stands at its top. None if a unification fails."""
        stack: list[DraftConstruct] = []
        for arc in derivation:
            head, action, left, right, _ = arc
            draft = stack.pop() if left else None
            child = stack.pop() if right else None
            start = head.start
            if isinstance(action, Move):
                construction = action.source.construction
                draft = draft or self.start(construction.type, construction.template, start)
                if not self.attach(draft, action, child):
                    self.clash = arc
                    return None
            elif isinstance(action, Link):
                draft = draft or DraftConstruct(UNTYPED, -1, 0, start, start)
                if child:
                    draft.children.append(child)
            else:
                draft = self.start(action.construction, action.graph, start)
                draft.extent = action.extent
            draft.end = head.end
            stack.append(draft)
        return stack[0]

    def start(self, type: int, template: Graph, start: int) -> DraftConstruct:
        """Begin a construct at a column, by adding its template to the unifier."""
        self.drafts.append(
            DraftConstruct(type, self.unifier.add(template), len(template.types), start, start)
        )
        return self.drafts[-1]

    def attach(self, draft: DraftConstruct, move: Move, child: DraftConstruct | None) -> bool:
        """Take a move: fill a constituent, and unify a gap with its filler. False on a clash."""
        if move.source.omissible:
            self.omitted += ((self._slot(draft, each.name), each) for each in omitted_by(move))
        if move.gap:
            draft.gap = self._slot(draft, move.gap.name)
            draft.gaps |= {move.gap.name}
        if not (child and move.member):
            return True
        child.role = move.member.name
        draft.children.append(child)
        if not self.unifier.unify(self._slot(draft, child.role), child.node):
            return False
        if move.member.presence.extraposed:
            draft.filler = child.node
        elif child.gap is not None:
            draft.gap = child.gap
        if draft.gap is None or draft.filler is None:
            return True
        gap, filler, draft.gap, draft.filler = draft.gap, draft.filler, None, None
        return self.unifier.unify(gap, filler)

    def _slot(self, draft: DraftConstruct, role: str) -> int:
        slot = self.unifier.follow(draft.node, role)
        assert slot is not None
        return slot


def unpack(
    grammar: Grammar,
    sentence: WordLattice,
    derivation: Derivation,
    weight: float,
    clashing: set[int] | None = None,
) -> Analysis | None:
    """The analysis that a derivation of this weight stands for.

    It is None if the whole structures clash where the restricted ones did not. If one arc
    is to blame, its `id` is added to `clashing`.
    """
    unifier = Unifier(grammar.lattice)
    assembly = Assembly(grammar, unifier)
    top = assembly.build(derivation)
    if assembly.clash and clashing is not None:
        clashing.add(id(assembly.clash))
    if top is None or not top.children:
        return None
    sentence = sentence.cut_into((d.start, d.end) for d in assembly.drafts if not d.children)
    if assembly.omitted and not complete_omitted(
        grammar, unifier, assembly.omitted, assembly.drafts
    ):
        return None
    if not fill_late_values(grammar, unifier, assembly.drafts, sentence):
        return None
    if not narrow(unifier):
        return None
    stated = len(unifier.types)
    if not (_unfold_leaves(grammar, unifier) and can_be_decided(unifier)):
        return None
    if unifier.has_sets():
        spread(unifier, SpokenOrder(grammar, unifier, assembly.drafts))
    root = top.children[0].node
    if len(top.children) > 1:
        root = unifier.add(leaf())
        for number, draft in enumerate(top.children, 1):
            unifier.link(root, f"root{number}", draft.node)
    graph, numbers = unifier.freeze(root)
    made: dict[DraftConstruct, Construct] = {}
    for draft in reversed(list(_top_down(top))):
        children = tuple(made[child] for child in draft.children)
        if children:
            span = children[0].start, children[-1].end
        else:
            span = sentence.word_span(draft.start, draft.end)
        made[draft] = Construct(
            grammar.lattice.names[draft.type],
            *span,
            draft.role,
            numbers[unifier.find(draft.node)],
            children,
        )
    score, skips = weight, []
    for arc in derivation:
        if isinstance(arc.action, Link):
            score += penalty(grammar, arc.action, arc.right.type if arc.right else 0)
        if arc.action is Link.SKIP:
            skips.append(arc.head.end)
    skipped = sentence.words_before(skips)
    roots = tuple(made[draft] for draft in top.children)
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
        sentence.is_cut,
    )


def _top_down(top: DraftConstruct) -> Iterator[DraftConstruct]:
    drafts = list(top.children)
    for draft in drafts:
        yield draft
        drafts += draft.children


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
