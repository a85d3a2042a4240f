"""Which concepts a derivation puts into which slots and roles, read off the tree alone.

A construct's concept is the type of its meaning pole, narrowed by the constituents that share that
pole. So it comes up from the head word, and no unification is needed to know it.
"""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ecgc.analysis.automata import Move
from ecgc.analysis.memo import Memo
from ecgc.analysis.nodes import Action, Derivation, Link
from ecgc.compiler import Construction, Grammar
from ecgc.compiler.weights import Event, grained
from ecgc.features import CLASH, UNTYPED, Graph

ABSENT = -1
OWN = 0
"""The place of a construct's own meaning pole."""

Concepts = tuple[int, ...]
"""For an unfinished construct, the concept at each of its places. A whole one keeps only `OWN`."""


class Bond(NamedTuple):
    """A role by which a construction ties the concept at one place to that at another."""

    owner: int
    role: str
    filler: int
    constituents: int
    """Those that can narrow either concept, as a bit set."""


class Layout:
    """A construction's *places*: its meaning pole, those of its constituents, its evoked nodes."""

    def __init__(self, construction: Construction, sets: Container[int]) -> None:
        """`sets` are the types of the nodes that hold the fillers of repeated roles."""
        self._sets = sets
        self._template = template = construction.template
        self.start = [UNTYPED]
        """The concept at each place, before any constituent is there."""
        self.declared = [UNTYPED]
        """The type that the construction itself gives each place."""
        self.place_of: dict[str, int] = {}
        """By the name of a constituent."""
        self._constituents = [0]
        self._places: dict[int, int] = {}
        """By node, for meaning poles and constituents."""
        own = template.at("m")
        if own is not None:
            self._places[own] = OWN
            self.start[OWN] = self.declared[OWN] = template.types[own]
        for position, member in enumerate(construction.constituents):
            self._add_constituent(member.name, position)
        sources = list(self._places.items())
        for name in construction.evoked:
            node = template.at(name)
            if node is not None and node not in self._places:
                sources.append((node, self._add_place(template.types[node], template.types[node])))
        found = (bond for node, place in sources for bond in self._bonds_from(node, place))
        self.bonds = [bond for bond in dict.fromkeys(found) if bond.constituents]

    def _add_place(self, declared: int, start: int) -> int:
        self.declared.append(declared)
        self.start.append(start)
        self._constituents.append(0)
        return len(self.start) - 1

    def _add_constituent(self, name: str, position: int) -> None:
        template = self._template
        construct, pole = template.at(name), template.at(name, "m")
        place = None if pole is None else self._places.get(pole)
        if place is None:
            place = self._add_place(UNTYPED if pole is None else template.types[pole], ABSENT)
        self.place_of[name] = place
        self._constituents[place] |= 1 << position
        self._places.update({node: place for node in (construct, pole) if node is not None})

    def _bonds_from(self, start: int, owner: int) -> Iterator[Bond]:
        """Follow roles as far as the next place. The last of them names the bond."""
        paths, seen = [(start, "")], {start}
        for node, last in paths:
            is_set = self._template.types[node] in self._sets
            for name, target in self._template.roles(node).items():
                role, filler = last if is_set or name == "m" else name, self._places.get(target)
                if filler is None and target not in seen:
                    seen.add(target)
                    paths.append((target, role))
                elif filler is not None and filler != owner and role:
                    constituents = self._constituents[owner] | self._constituents[filler]
                    yield Bond(owner, role, filler, constituents)


class Step(NamedTuple):
    """What comes of one action of a derivation."""

    concepts: Concepts
    events: tuple[Event, ...] = ()
    weight: float = 0.0
    """Of the events together."""


class ConceptEvents:
    """Follows the concepts up through the derivations of one grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._lattice = grammar.lattice
        constructions, sets = grammar.constructions, grammar.lattice.member_types
        self._layouts = Memo[int, Layout](lambda type: Layout(constructions[type], sets))
        self._weights = Memo(grammar.weights.of)
        self.moves = Memo(self._move)

    def step(self, action: Action, left: Concepts, right: Concepts) -> Step:
        """`left` and `right` are those of the action's parts, and empty for a missing one."""
        if isinstance(action, Move):
            return self.moves[action, left, right]
        return Step(left if isinstance(action, Link) else (concept_of(action.graph),))

    def events(self, derivation: Derivation) -> Iterator[Event]:
        """All that happens in a derivation, also what the exact search weighs."""
        stack: list[Concepts] = []
        for _, action, left, right, _ in derivation:
            before = stack.pop() if left else ()
            step = self.step(action, before, stack.pop() if right else ())
            stack.append(step.concepts)
            yield from step.events
            if right:
                yield Event("use", right.type)
            if right and isinstance(action, Move) and action.member:
                yield Event("fill", action.source.construction.type, action.member.name, right.type)

    def _move(self, key: tuple[Move, Concepts, Concepts]) -> Step:
        move, left, right = key
        type = move.source.construction.type
        layout = self._layouts[type]
        concepts, events = list(left or layout.start), []
        if move.member:
            place, concept = layout.place_of[move.member.name], right[OWN]
            known = layout.declared[place] if concepts[place] == ABSENT else concepts[place]
            met = self._lattice.meet(known, concept)
            concepts[place] = concept if met == CLASH else met
            if concept:
                events.append(Event("means", type, move.member.name, concept))
        was_open, still_open = ~move.source.closed, ~move.target.closed if move.target else 0
        needed = {OWN}
        for owner, role, filler, constituents in layout.bonds:
            if constituents & still_open:
                needed.update((owner, filler))
            elif constituents & was_open and ABSENT not in (concepts[owner], concepts[filler]):
                events.append(Event("role", concepts[owner], role, concepts[filler]))
        # Forgetting what no bond needs any more lets more trees be packed together.
        kept = [concept if place in needed else ABSENT for place, concept in enumerate(concepts)]
        weight = grained(sum(map(self._weights.__getitem__, events)))
        return Step(tuple(kept if move.target else kept[:1]), tuple(events), weight)


def concept_of(word: Graph) -> int:
    """The type of a lexical construct's meaning pole, or `UNTYPED` if it has none."""
    pole = word.at("m")
    return UNTYPED if pole is None else word.types[pole]
