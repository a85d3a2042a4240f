"""The analyzer's search, made to go on past clashes and wrong word order, at a price."""

from typing import NamedTuple

from attrs import evolve

from ecgc.analysis.automata import Automata, Move
from ecgc.analysis.derivations import Way, derivations
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Arc, Derivation, Node
from ecgc.analysis.search import Place, Search
from ecgc.analysis.signatures import FAILED, NOTHING, Signatures
from ecgc.compiler import Construction, Grammar
from ecgc.compiler.model import WordOrder
from ecgc.compiler.slots import Slots
from ecgc.features import Graph, Unifier, bits

# Prices, in units that outweigh any difference in score. One mistake often shows as two or three
# clashes of simple values, whereas a clash of whole schemas means the wrong construction.
UNIT = 2.0**9
FAULT = 4
VALUE_CLASH = 1
SCHEMA_CLASH = 4
MISPLACED = 3
DEAREST = 2 * (FAULT + SCHEMA_CLASH)
"""Beyond this, a tree is no longer close to anything that the writer meant."""


class Attempt(NamedTuple):
    price: int
    derivation: Derivation


class _ByTypeOnly(Slots):
    def fits(self, demand: Graph, template: Graph) -> bool:
        return True


class _Pricing(Unifier):
    price = 0
    """No number of clashing values is as dear as one clash of schemas."""

    def _tolerate(self, receiver: int, giver: int) -> bool:
        if self.arcs[receiver] or self.arcs[giver]:
            self.price += SCHEMA_CLASH
        elif self.price + VALUE_CLASH < SCHEMA_CLASH:
            self.price += VALUE_CLASH
        return True


class Lenient(Signatures):
    """A grammar's tables, with every construction allowed in every slot of its type."""

    def __init__(self, grammar: Grammar, any_order: bool) -> None:
        self.original = grammar
        constructions = grammar.constructions
        if any_order:
            constructions = {type: _unordered(c) for type, c in constructions.items()}
        slots = _ByTypeOnly(grammar.lattice, constructions)
        self.grammar = evolve(grammar, constructions=constructions, slots=slots)
        self.automata = Automata(self.grammar)
        super().__init__(self.grammar, grammar.restrictor.depth * 2)

    def overtaken(self, move: Move) -> list[str]:
        """The constituents that are filled already, and should follow the one filled now."""
        construction = self.original.constructions[move.source.construction.type]
        if move.slot is None:
            return []
        position, earlier = self.grammar.slots.all[move.slot].position, construction.order.earlier
        ahead = (i for i in bits(move.source.closed) if earlier[i] >> position & 1)
        return [construction.constituents[i].name for i in ahead]

    def _after(self, key: tuple[Move, int, int]) -> int:
        return FAILED if self.overtaken(key[0]) else super()._after(key)

    def forgive(self, move: Move, left: int, right: int) -> tuple[Move, int] | None:
        """A twin of a failed move that succeeds, and its price. None if a gap does not fit."""
        unifier, twin = _Pricing(self.grammar.lattice), evolve(move)
        signature = self.after[twin, left, right] = self.apply(unifier, move, left, right)
        if signature == FAILED:
            return None
        return twin, FAULT + unifier.price + MISPLACED * bool(self.overtaken(move))

    def best(self, goal: Node, budget: Budget, dearest: int = DEAREST) -> Attempt | None:
        search = _ForgivingSearch(self, goal, budget)
        floor = goal.inside - (dearest + 0.5) * UNIT
        while not search.found and search.bound > floor:
            search.advance(256)
        for item in search.found:
            score, derivation = next(derivations(item))
            price = round((goal.inside - score) / UNIT)
            if price <= dearest:
                return Attempt(price, derivation)
        return None


class _ForgivingSearch(Search):
    def __init__(self, tables: Lenient, goal: Node, budget: Budget) -> None:
        super().__init__(tables.automata, goal, tables, budget)
        self._tables = tables

    def _failed(self, way: Way[Arc], place: Place) -> None:
        arc = way.step
        assert isinstance(arc.action, Move)
        signatures = (item.signature if item else NOTHING for item in (way.left, way.right))
        forgiven = self._tables.forgive(arc.action, *signatures)
        if forgiven:
            twin, price = forgiven
            dearer = arc._replace(action=twin, weight=arc.weight - price * UNIT)
            self._push(dearer, place, way.left, way.right)


def _unordered(construction: Construction) -> Construction:
    free = (0,) * len(construction.constituents)
    return evolve(construction, order=WordOrder(free, free))
