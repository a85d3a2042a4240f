"""Words for the parts of an idiom. They mean nothing in it, so the meaning cannot lead to them."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ecgc.analysis.automata import Automata, State
from ecgc.analysis.memo import Memo
from ecgc.features import Graph, Unifier
from ecgc.generation.index import GrammarIndex, WordOrPhrase
from ecgc.generation.phrases import Edge, Trees

MOST = 24
"""So many fillers are kept for a slot. An idiom seldom allows more than the forms of one word."""
DEEPEST = 4
"""How many phrases may stand above a word of such a filler."""
TRIES = 20_000
"""So many words and constructions are tried for one slot."""


class Part(NamedTuple):
    """A construct that fits a slot of an idiom."""

    tree: Trees
    graph: Graph
    words: tuple[WordOrPhrase, ...]


class _Draft(NamedTuple):
    unifier: Unifier
    tree: Trees | None = None
    entries: tuple[WordOrPhrase, ...] = ()


class IdiomParts:
    """Finds the fillers of a slot from the top down, by what its construction asks of them."""

    def __init__(self, automata: Automata, index: GrammarIndex) -> None:
        self._automata, self._index, self._grammar = automata, index, automata.grammar
        self._entries = Memo(self._entries_under)
        self._tries = 0
        self.of = Memo(self._shallowest)
        """For a slot, its simplest fillers."""

    def _shallowest(self, slot: int) -> list[Part]:
        unifier = Unifier(self._grammar.lattice)
        unifier.add(self._grammar.slots.demand(slot))
        self._tries = 0
        for depth in range(DEEPEST + 1):
            drafts = islice(self._fillers(_Draft(unifier), 0, slot, depth), MOST)
            parts = [Part(d.tree, d.unifier.freeze()[0], d.entries) for d in drafts if d.tree]
            if parts:
                return parts
        return []

    def _fillers(self, draft: _Draft, node: int, slot: int, depth: int) -> Iterator[_Draft]:
        """Each way to put a whole construct at a node."""
        for entry in self._entries[self._grammar.slots.all[slot].member.type]:
            if (entry.spelling is None and not depth) or self._tries >= TRIES:
                continue
            self._tries += 1
            unifier, type = draft.unifier.copy(), entry.reading.construction
            if not unifier.unify(node, unifier.add(entry.reading.graph)):
                continue
            if entry.spelling is None:
                begun = _Draft(unifier, None, draft.entries)
                yield from self._completions(begun, node, self._automata.start(type), depth)
            else:
                word = _tree(type, self._automata.corners[type], (entry.reading, None, None))
                yield _Draft(unifier, word, (*draft.entries, entry))

    def _completions(
        self, draft: _Draft, node: int, state: State | None, depth: int
    ) -> Iterator[_Draft]:
        """Each way to give the phrase at a node the rest of its constituents, without a gap."""
        if state is None:
            yield draft
            return
        type, left = state.construction.type, draft.tree
        for ending in state.endings:
            if left and not ending.gap:
                yield draft._replace(tree=_tree(type, left.corner, (ending, left, None)))
        for slot, moves in state.moves.items():
            place = draft.unifier.follow(node, self._grammar.slots.all[slot].member.name)
            assert place is not None
            for move in (move for move in moves if not move.displaces):
                for filled in self._fillers(draft, place, slot, depth - 1):
                    first = left or filled.tree
                    assert first
                    tree = _tree(type, first.corner, (move, left, filled.tree))
                    yield from self._completions(
                        filled._replace(tree=tree), node, move.target, depth
                    )

    def _entries_under(self, type: int) -> list[WordOrPhrase]:
        admits = self._grammar.lattice.admits
        return [each for each in self._index.at_hand if admits(type, each.reading.construction)]


def _tree(type: int, corner: int, edge: Edge) -> Trees:
    tree = Trees(type, corner)
    tree.edges.append(edge)
    return tree
