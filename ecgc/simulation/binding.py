"""A semspec as the parameters of nets: who fills each role, and which net simulates what."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count, takewhile
from typing import NamedTuple
from unicodedata import normalize

from ecgc.analysis import Analysis, Semspec
from ecgc.analysis.context.resolution import CONTEXT_ROLE
from ecgc.compiler.model import Path
from ecgc.compiler.nets import INVERSE, SOME, Net, Pair, Place, Test
from ecgc.features import UNTYPED, postorder, role_name
from ecgc.simulation.results import Fact

UNKNOWN = "?"


class Slot(NamedTuple):
    """A node, or what lies along a path from it that the analysis has had no need to build."""

    node: int
    rest: Path = ()


class Binding:
    """Answers what nets ask about an analysis, and names the individuals that facts are about."""

    def __init__(self, analysis: Analysis, world: Mapping[Fact, int]) -> None:
        self._nodes, self._types = analysis.nodes, analysis.graph.types
        self._grammar, self._lattice = analysis.grammar, analysis.grammar.lattice
        ending = "".join(takewhile(lambda c: not c.isalnum(), reversed("".join(analysis.words))))
        self._punctuation = normalize("NFKC", ending[::-1])
        semspec = Semspec(analysis)
        self._instances = {node: position for position, node in enumerate(semspec.instances)}
        self._holders: dict[int, list[tuple[int, str]]] = defaultdict(list)
        for node in self._below(semspec.instances):
            for role, filler in semspec.all_roles(node).items():
                self._holders[filler].append((node, role_name(role)))
        context = self._nodes[0].roles.get(CONTEXT_ROLE)
        items = {} if context is None else self._nodes[context].roles
        self._names = {Slot(node): variable for variable, node in items.items()}
        # An unknown of an earlier sentence is not this sentence's unknown.
        earlier = {name for fact in world for name in fact.arguments if name.startswith(UNKNOWN)}
        self._taken = {*items, *earlier}

    def meaning(self) -> Slot:
        """The meaning of the whole sentence. Anything else runs only if a net runs it."""
        return self.follow(Slot(0), ("m",))

    def follow(self, slot: Slot, path: Path) -> Slot:
        """Where a path of roles leads from a slot, whether or not the analysis has a node there."""
        node, rest = slot.node, slot.rest + path
        while rest and rest[0] in self._nodes[node].roles:
            node, rest = self._nodes[node].roles[rest[0]], rest[1:]
        return Slot(node, rest)

    def type(self, slot: Slot) -> int:
        """A node's own type, or beyond the analysis's nodes, the type that is declared there."""
        type = self._types[slot.node]
        for role in slot.rest:
            member = self._grammar.members(type).get(role)
            type = member.type if member else UNTYPED
        return self._lattice.settled(type)

    def type_name(self, slot: Slot) -> str:
        """The name of a slot's type."""
        return self._lattice.names[self.type(slot)]

    def pairs(self, slot: Slot) -> list[Pair]:
        """Those of a map. Anything else has none."""
        parts = self._lattice.parts(self.type(slot))
        return [pair for part in parts for pair in self._grammar.maps.get(part, ())]

    def reach(self, slot: Slot, path: Path) -> list[Slot]:
        """`follow`, where `some`, an inverse or a repeated role leads to any number of nodes."""
        slots = [slot]
        for name in path:
            slots = list(dict.fromkeys(found for each in slots for found in self._step(each, name)))
        return slots

    def _step(self, slot: Slot, name: str) -> list[Slot]:
        member = self._grammar.members(self.type(slot)).get(name)
        if member and member.repeated:
            return [] if slot.rest else [*map(Slot, self._nodes[slot.node].fillers(name))]
        is_search = name == SOME or name.endswith(INVERSE)
        if not is_search or member:
            return [self.follow(slot, (name,))]
        if slot.rest:
            return []
        if name == SOME:
            below = self._below(self._nodes[slot.node].roles.values())
            found = [node for node in below if self._is_filled(Slot(node))]
        else:
            found = [holder for holder, role in self._holders[slot.node] if role + INVERSE == name]
        return [Slot(node) for node in sorted(found, key=lambda n: self._instances.get(n, 0))]

    def _below(self, nodes: Iterable[int]) -> list[int]:
        return postorder(nodes, lambda node: self._nodes[node].roles.values())

    def nets_for(self, slot: Slot, name: str | None = None, implied: bool = False) -> list[Net]:
        """The most specific nets for a slot's type: of all, or of those under the named one.

        A role that the sentence leaves unfilled has none, unless it is `implied`, as a source is.
        """
        type, under, nets = self.type(slot), self._lattice.under, self._grammar.nets
        if name is not None:
            wanted = [net for net in nets.values() if name in (net.name, *net.ancestors)]
        else:
            is_there = implied or self._is_filled(slot)
            wanted = [net for net in nets.values() if is_there and not net.general]
        fitting = [net for net in wanted if under(type, net.frame)]
        return [
            net
            for net in fitting
            if not any(
                net.name in other.ancestors
                or (under(other.frame, net.frame) and not under(net.frame, other.frame))
                for other in fitting
            )
        ]

    def passes(self, slot: Slot, test: Test) -> bool:
        """Whether a transition's test of the semspec, or of the final punctuation, holds."""
        if test.path is None:
            return (test.value or "") in self._punctuation
        return any(self._fits(each, test) for each in self.reach(slot, test.path))

    def _fits(self, slot: Slot, test: Test) -> bool:
        if test.value is not None:
            return not slot.rest and self._nodes[slot.node].value == test.value
        if test.type:
            return self._lattice.under(self.type(slot), test.type)
        return self._is_filled(slot)

    def _is_filled(self, slot: Slot) -> bool:
        """Whether the sentence or the context says more of it than its role does."""
        if slot.rest:
            return False
        node = slot.node
        members = (self._grammar.members(self._types[h]).get(r) for h, r in self._holders[node])
        declared = {UNTYPED, *(member.type for member in members if member)}
        return (
            node in self._instances
            or self._nodes[node].value is not None
            or self.type(slot) not in declared
            or slot in self._names
        )

    def fact(self, slot: Slot, place: Place) -> Fact:
        """The fact that a place stands for in a net that runs on this slot."""
        return Fact(place.name, tuple(self._name_at(slot, path) for path in place.arguments))

    def recognize(self, place: str, slots: list[Slot], world: Mapping[Fact, int]) -> None:
        """Let a fact that holds say who fills the place's open roles: where the mover is, say."""
        known = {
            n: self.name(s) for n, s in enumerate(slots) if s in self._names or self._own_name(s)
        }
        for (name, arguments), tokens in world.items() if known else ():
            is_alike = tokens and name == place and len(arguments) == len(slots)
            if is_alike and all(
                known[n] in (arguments[n], arguments[n].partition(".")[0]) for n in known
            ):
                self._names.update(zip(slots, arguments, strict=True))
                return

    def _name_at(self, slot: Slot, path: Path) -> str:
        filler = self.follow(slot, path)
        if filler in self._names or self._own_name(filler) or not path:
            return self.name(filler)
        # What only one other node knows of is a part of that: the `interior` of a box.
        route = self.follow(slot, path[:-1]).node
        held = () if filler.rest else self._holders[filler.node]
        others = [(Slot(holder), role) for holder, role in held if holder != route]
        if len(others) == 1:
            holder, role = others[0]
            if self._own_name(holder):
                return self._names.setdefault(filler, f"{self.name(holder)}.{role}")
        return self.name(filler, path[-1])

    def name(self, slot: Slot, role: str = "") -> str:
        """What facts call the individual in a slot.

        That is its variable in the context; or else its value, name or type; or else `?` and its
        role.
        """
        if slot not in self._names:
            name = self._own_name(slot) or UNKNOWN + role
            if slot.rest or self._nodes[slot.node].value is None:
                name = next(each for each in _numbered(name) if each not in self._taken)
            self._taken.add(name)
            self._names[slot] = name
        return self._names[slot]

    def _own_name(self, slot: Slot) -> str | None:
        if slot.rest:
            return None
        node = self._nodes[slot.node]
        if self._is_filled(slot):
            named = self._nodes[node.roles["name"]].value if "name" in node.roles else None
            return node.value or named or node.type
        return None


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name}#{number}" for number in count(2))
