"""The analyzer's search, made to go on past faults, at a price."""

from typing import NamedTuple

from attrs import evolve

from ecgc.analysis.automata import Move
from ecgc.analysis.derivations import Way, derivations
from ecgc.analysis.explanation.loosening import LooseAutomata
from ecgc.analysis.explanation.prices import DEAREST, FAULT, SCHEMA_CLASH, UNIT, VALUE_CLASH
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Arc, Derivation, Link, Node
from ecgc.analysis.search import ArcOrder, Search
from ecgc.analysis.signatures import FAILED, NOTHING, Signatures
from ecgc.analysis.weights import LOOSE_PIECE
from ecgc.features import Unifier, postorder


class Attempt(NamedTuple):
    """A tree, with the price of its faults."""

    price: int
    derivation: Derivation

    @property
    def distance(self) -> tuple[int, int]:
        """From an analysis. Of two trees with one price, that of fewer constructs is closer."""
        return self.price, sum(bool(arc.head.type) for arc in self.derivation)


class _Pricing(Unifier):
    price = 0
    """No number of clashing values is as dear as one clash of schemas."""

    def _tolerate(self, receiver: int, giver: int) -> bool:
        if (self.arcs[receiver] or self.arcs[giver]) and not self._is_grammatical(receiver):
            self.price += SCHEMA_CLASH
        elif self.price + VALUE_CLASH < SCHEMA_CLASH:
            self.price += VALUE_CLASH
        return True

    def _is_grammatical(self, node: int) -> bool:
        """Whether a path leads to a node through no meaning pole, as to a verb's inflection."""

        def features(holder: int) -> list[int]:
            return [self.find(holder + to) for role, to in self.arcs[holder].items() if role != "m"]

        return node in postorder([self.find(0)], features)


class Lenient(Signatures):
    """A grammar's tables, under which a clash can be forgiven."""

    def __init__(self, automata: LooseAutomata) -> None:
        self.automata, self.grammar = automata, automata.grammar
        super().__init__(self.grammar, self.grammar.restrictor.depth * 2)

    def apply(self, unifier: Unifier, move: Move, left: int, right: int) -> int:
        """The signature after a move. A filler of the wrong class is taken without unifying."""
        if self.automata.misfits(move, self.type_of(right)):
            # Its features would only clash with the slot's, and tell nothing more.
            return super().apply(unifier, evolve(move, member=None), left, NOTHING)
        return super().apply(unifier, move, left, right)

    def forgive(self, arc: Arc, left: int, right: int) -> Arc | None:
        """A dearer twin of a failed arc that succeeds. None if a gap does not fit its filler."""
        assert isinstance(arc.action, Move)
        unifier, twin = _Pricing(self.grammar.lattice), evolve(arc.action)
        signature = self.apply(unifier, twin, left, right)
        if signature == FAILED:
            return None
        self.after[twin, left, right] = signature
        return arc._replace(action=twin, weight=arc.weight - (FAULT + unifier.price) * UNIT)

    def best(self, goal: Node, budget: Budget, dearest: int = DEAREST) -> Attempt | None:
        """The cheapest tree under a node, unless it costs more than `dearest`."""
        is_sentence = any(action is Link.ROOT for action, _, _ in goal.edges)
        faultless = -LOOSE_PIECE if is_sentence and self.grammar.root is None else 0.0
        search = _ForgivingSearch(self, goal, budget)
        while not search.found and search.bound > faultless - (dearest + 0.5) * UNIT:
            search.advance(256)
        for item in search.found:
            score, derivation = next(derivations(item))
            price = round((faultless - score) / UNIT)
            if price <= dearest:
                return Attempt(price, derivation)
        return None


class _ForgivingSearch(Search):
    def __init__(self, tables: Lenient, goal: Node, budget: Budget) -> None:
        super().__init__(tables.automata, goal, tables, budget)
        self._tables = tables

    def _failed(self, way: Way[Arc], order: ArcOrder) -> None:
        signatures = (item.signature if item else NOTHING for item in (way.left, way.right))
        forgiven = self._tables.forgive(way.step, *signatures)
        if forgiven:
            self._push(forgiven, order, way.left, way.right)
