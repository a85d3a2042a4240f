"""What is wrong with a tree that the lenient search has found, in the grammar's own words."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from attrs import frozen

from ecgc.analysis.automata import Move
from ecgc.analysis.explanation.lenient import Lenient
from ecgc.analysis.nodes import Derivation
from ecgc.analysis.results import Construct
from ecgc.analysis.unpacking import Assembly, DraftConstruct
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Construction, Grammar, Member
from ecgc.diagnostics import NOWHERE, Label
from ecgc.features import Clash, Side, TracingUnifier, bits
from ecgc.features.deciding import narrow


@frozen
class Fault:
    """Why a construction cannot stand over the words from `start` up to `end`."""

    kind: Literal["clash", "order", "missing", "misfit", "extra", "root", "spacing"]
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


class FaultFinder(Assembly):
    """Puts a tree together in full, noting its faults."""

    def __init__(self, tables: Lenient, sentence: WordLattice, derivation: Derivation) -> None:
        self._recorder = _Recorder(tables.grammar.lattice)
        super().__init__(tables.grammar, self._recorder)
        self._automata, self._sentence = tables.automata, sentence
        self._clashes: list[tuple[DraftConstruct, DraftConstruct, int, Clash]] = []
        self._misplaced: list[tuple[DraftConstruct, DraftConstruct, str]] = []
        self._omitted: list[tuple[DraftConstruct, Member, DraftConstruct | None]] = []
        self._misfits: list[tuple[DraftConstruct, Member, DraftConstruct]] = []
        self.build(derivation)

    def attach(self, draft: DraftConstruct, move: Move, child: DraftConstruct | None) -> bool:
        """Fill a constituent as `Assembly` does, but note each fault and go on."""
        self._recorder.root, self._recorder.clashes = draft.node, []
        self._omitted += [(draft, member, child) for member in self._automata.omitted(move)]
        if child and move.member and self._automata.misfits(move, child.type):
            self._misfits.append((draft, move.member, child))
            draft.children.append(child)
            return True
        attached = super().attach(draft, move, child) and narrow(self.unifier)
        if child:
            self._clashes += [(draft, child, *found) for found in self._recorder.clashes]
            overtaken = self._automata.overtaken(move)
            if overtaken:
                self._misplaced.append((draft, child, overtaken[0]))
        return attached

    def faults(self) -> list[Fault]:
        """The tree's faults, the gravest kinds first."""
        return [
            *(self._misfit_fault(*found) for found in self._misfits),
            *(self._omission_fault(*found) for found in self._omitted),
            *(self._order_fault(*found) for found in self._misplaced),
            *(self._clash_fault(*found) for found in self._clashes),
        ]

    def lacking(self) -> list[int]:
        """The constructions that have a constituent missing, or one of the wrong class."""
        return [draft.type for draft, _, _ in (*self._omitted, *self._misfits)]

    def blames_a_homonym(self) -> bool:
        """Whether it faults a word for its class, though the word also has the right one."""
        admits = self._automata.original.lattice.admits
        return any(
            (match.start, match.end) == (child.start, child.end)
            and admits(member.type, match.reading.construction)
            for _, member, child in self._misfits
            for match in self._sentence.matches
        )

    def _misfit_fault(self, draft: DraftConstruct, member: Member, child: DraftConstruct) -> Fault:
        grammar = self._automata.original
        filler, wanted = grammar.constructions[child.type], grammar.lattice.names[member.type]
        message = f"{self._quote(child)} is no `{wanted}`, so it does not fit `{member.name}`"
        labels = (Label(member.origin.span, "the slot"), Label(filler.origin.span, "the filler"))
        return Fault(
            "misfit", grammar.lattice.names[draft.type], *self._span(draft), message, labels
        )

    def _omission_fault(
        self, draft: DraftConstruct, member: Member, following: DraftConstruct | None
    ) -> Fault:
        name = self._automata.original.lattice.names[draft.type]
        if following is None:
            return missing(self._sentence, name, draft.start, draft.end, member)
        message = f"before {self._quote(following)} it needs `{member.origin.text}`"
        label = Label(member.origin.span, "the missing constituent")
        return Fault("missing", name, *self._span(draft), message, (label,))

    def _clash_fault(
        self, draft: DraftConstruct, child: DraftConstruct, node: int, clash: Clash
    ) -> Fault:
        construction = self._automata.original.constructions[draft.type]
        message = (
            f"`{'.'.join(clash.path)}` would have to be both {clash.receiver.content} and "
            f"{clash.giver.content} for {self._quote(child)} to fill `{child.role}`"
        )
        sides = (label for side in (clash.receiver, clash.giver) for label in self._source(side))
        labels = (*sides, *self._link(construction, draft, child, node))
        return Fault("clash", construction.name, *self._span(draft), message, labels)

    def _source(self, side: Side) -> Iterator[Label]:
        draft = self.drafts[bisect_right(self.drafts, side.node, key=lambda p: p.node) - 1]
        if side.origin and side.origin.span != NOWHERE:
            owner = self._automata.grammar.lattice.names[draft.type]
            whose = f"`{owner}`" if draft.children else f"{self._quote(draft)} (`{owner}`)"
            # A template that was unified in on the way belongs to no construct.
            whose = whose if side.node < draft.node + draft.size else f"`{side.origin.owner}`"
            yield Label(side.origin.span, f"{side.content} comes from {whose}")

    def _link(
        self, construction: Construction, draft: DraftConstruct, child: DraftConstruct, node: int
    ) -> Iterator[Label]:
        """The identification that comes closest to the clash on the filler's side."""
        candidates = []
        for binding in construction.bindings:
            left, right, origin = binding.left, binding.right, binding.origin
            if right is not None and right != left and (child.role,) in (left[:1], right[:1]):
                place: int | None = draft.node
                for role in left:
                    place = None if place is None else self.unifier.follow(place, role)
                rest = () if place is None else self._recorder.path(place, node)
                if rest or place == self.unifier.find(node):
                    candidates.append((len(rest), origin))
        if candidates:
            yield Label(min(candidates)[1].span, "this makes them one")

    def _order_fault(self, draft: DraftConstruct, child: DraftConstruct, other: str) -> Fault:
        import networkx as nx

        construction = self._automata.original.constructions[draft.type]
        early = next(sibling for sibling in draft.children if sibling.role == other)
        order: nx.DiGraph[str | None] = nx.DiGraph()
        for precedence in construction.order.precedences:
            order.add_edge(precedence.first, precedence.second, at=precedence.origin)
        steps = nx.utils.pairwise(nx.shortest_path(order, child.role, other))
        labels = tuple(Label(order.edges[step]["at"].span, "the order") for step in steps)
        message = (
            f"{self._quote(child)} (`{child.role}`) would have to come before "
            f"{self._quote(early)} (`{other}`)"
        )
        return Fault("order", construction.name, *self._span(draft), message, labels)

    def _span(self, draft: DraftConstruct) -> tuple[int, int]:
        return self._sentence.span(draft.start, draft.end)

    def _quote(self, draft: DraftConstruct) -> str:
        return self._sentence.quote(draft.start, draft.end)


def missing(
    sentence: WordLattice, construction: str, start: int, end: int, needed: Member
) -> Fault:
    """A construct is begun between two columns, and what follows lacks its next constituent."""
    last = len(sentence.positions)
    rest = f"finds none in {sentence.quote(end, last)}" if end < last else "the words end"
    message = f"after {sentence.quote(start, end)} it needs `{needed.origin.text}`, and {rest}"
    label = Label(needed.origin.span, "the missing constituent")
    return Fault("missing", construction, *sentence.span(start, end), message, (label,))


def fits_in_root(grammar: Grammar, piece: Construct) -> bool:
    """Whether a construct could stand somewhere inside a `ROOT`."""
    slots, type = grammar.slots, grammar.find("construction", piece.name)
    assert grammar.root is not None and type is not None
    every_slot = (1 << len(slots.all)) - 1
    above = (slots.all[slot] for slot in bits(slots.above(slots.filled_by(type), every_slot)))
    return any(grammar.lattice.under(slot.construction.type, grammar.root) for slot in above)


def not_root(grammar: Grammar, piece: Construct) -> Fault:
    """One construct has all the words, and is no analysis because the grammar has a `ROOT`."""
    assert grammar.root is not None
    root = grammar.constructions[grammar.root]
    if fits_in_root(grammar, piece):
        reason = "of which it can only be a part"
    elif root.general:
        reason = "which is `general`, and this is no subcase of it"
    elif root.usable:
        reason = "and no constituent of `ROOT` leads to it"
    else:
        reason = "which has no constituents; let it take this as one"
    message = f"`{piece.name}` has all the words, but an analysis has to be a `ROOT`, {reason}"
    label = Label(root.origin.span, "the construction of a whole sentence")
    return Fault("root", root.name, piece.start, piece.end, message, (label,))
