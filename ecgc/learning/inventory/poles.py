"""A construction's meaning pole: a piece of a meaning graph, as the bindings that build it."""

from collections import defaultdict
from collections.abc import Container, Mapping
from typing import NamedTuple

from ecgc.learning.inventory.names import Names
from ecgc.meaning import UNTYPED_CONCEPT, Item, Meaning, Role

OWN = -1
FIRST_EVOKED = -2
TEXT = ("f", "text")
"""In place of a slot's roles: the text that its constituent covers."""
DISCOURSE_NAME = "ds"
"""What the thesis calls an evoked discourse space."""


class Slot(NamedTuple):
    """A chain of roles, and the node that it starts from.

    The `owner` is the position of a constituent, for that one's meaning; or `OWN`, for the
    construction's; or it counts the evoked nodes downwards from `FIRST_EVOKED`.
    """

    owner: int
    roles: tuple[str, ...] = ()


class Value(NamedTuple):
    """A constant, or else the name of a schema."""

    text: str
    is_schema: bool = False


class Binding(NamedTuple):
    """A slot is the same node as another, or has a value."""

    slot: Slot
    filler: Slot | Value

    @property
    def slots(self) -> tuple[Slot, ...]:
        """The one or two slots that it mentions."""
        return (self.slot, self.filler) if isinstance(self.filler, Slot) else (self.slot,)

    @property
    def is_relational(self) -> bool:
        """Whether it links two meanings of the construction, neither of them evoked."""
        return isinstance(self.filler, Slot) and min(self.slot.owner, self.filler.owner) >= OWN

    @property
    def is_typing(self) -> bool:
        """Whether it gives its slot a schema."""
        return isinstance(self.filler, Value) and self.filler.is_schema


class Evoked(NamedTuple):
    """A node that is neither the construction's own meaning nor a constituent's."""

    name: str
    schema: str | None


class Pole(NamedTuple):
    """What a construction means. The empty pole is that of a word which only marks a phrase."""

    schema: str | None = None
    bindings: frozenset[Binding] = frozenset()
    evoked: tuple[Evoked, ...] = ()
    roles: tuple[str, ...] = ()
    """Those that it adds to its schema's."""
    repeated: frozenset[str] = frozenset()
    """The roles that its bindings add a filler to, and do not fill."""

    @classmethod
    def headed(cls, *heads: int) -> "Pole":
        """The pole of a phrase that means just what the constituents at these positions mean."""
        return cls(bindings=frozenset(Binding(Slot(OWN), Slot(head)) for head in heads))

    @classmethod
    def of(
        cls, meaning: Meaning, constituents: Mapping[str, str] = {}, repeated: Container[str] = ()
    ) -> "Pole":
        """The pole that builds a graph, given the variable of each constituent, by its name.

        The concepts of those nodes are left to the constituents. Any other node but the top is
        evoked.
        """
        owners = {variable: position for position, variable in enumerate(constituents.values())}
        schema, bindings = None, []
        for top in meaning.tops[:1]:
            if top in owners:
                bindings.append(Binding(Slot(OWN), Slot(owners[top])))
            else:
                schema, owners[top] = meaning.items[top].concept, OWN
        evoked: list[Evoked] = []
        names = Names(constituents)
        for variable, item in meaning.items.items():
            if variable not in owners:
                owners[variable] = FIRST_EVOKED - len(evoked)
                evoked.append(Evoked(names.new(f"x{len(evoked) + 1}"), item.concept))
        for variable, item in meaning.items.items():
            for role in item.roles:
                filler = Value(role.filler) if role.constant else Slot(owners[role.filler])
                bindings.append(Binding(Slot(owners[variable], (role.name,)), filler))
        used = {role.name for item in meaning.items.values() for role in item.roles}
        added_to = frozenset(role for role in used if role in repeated)
        return cls(schema, frozenset(bindings), tuple(evoked), repeated=added_to)

    def renumbered(self, positions: Mapping[int, int]) -> "Pole":
        """Only its bindings, over other positions of the constituents, and its nodes' schemas."""

        def moved(slot: Slot) -> Slot:
            return slot._replace(owner=positions.get(slot.owner, slot.owner))

        bindings = frozenset(
            Binding(moved(slot), moved(filler) if isinstance(filler, Slot) else filler)
            for slot, filler in self.bindings
        )
        return Pole(None, bindings, tuple(Evoked("", each.schema) for each in self.evoked))

    def includes(self, binding: Binding) -> bool:
        """Whether one of its bindings adds a filler to a repeated role."""
        return not self.repeated.isdisjoint(binding.slot.roles[-1:])

    def graph(self) -> Meaning:
        """The graph that it builds. The meaning of the constituent at position 0 is the node `0`.

        A node that it gives no schema has the concept `_`.
        """
        nodes = self._nodes()
        concepts = dict.fromkeys(nodes.values(), UNTYPED_CONCEPT)
        schemas = [self.schema, *(each.schema for each in self.evoked)]
        concepts |= {nodes[Slot(OWN - n)]: schema for n, schema in enumerate(schemas) if schema}
        constants = {}
        roles = defaultdict(set)
        for binding in self.bindings:
            slot, filler = binding
            if self.includes(binding):
                is_value = isinstance(filler, Value)
                added = filler.text if isinstance(filler, Value) else nodes[filler]
                roles[nodes[_holder(slot)]].add(Role(slot.roles[-1], added, is_value))
                continue
            if isinstance(filler, Value) and filler.is_schema:
                concepts[nodes[slot]] = filler.text
            elif isinstance(filler, Value):
                constants[nodes[slot]] = filler.text
        for slot, node in nodes.items():
            if slot.roles:
                role = Role(slot.roles[-1], constants.get(node, node), node in constants)
                roles[nodes[_holder(slot)]].add(role)
        top = nodes[Slot(OWN)]
        kept = (node for node in concepts if node == top or node not in constants)
        return Meaning({n: Item(concepts[n], tuple(sorted(roles[n]))) for n in kept}, (top,))

    def _nodes(self) -> dict[Slot, str]:
        """The variable of each slot that is mentioned or passed through. Bound slots share one."""
        from networkx.utils import UnionFind

        slots = {Slot(OWN - number) for number in range(len(self.evoked) + 1)}
        filling = [binding for binding in self.bindings if not self.includes(binding)]
        adding = (Binding(_holder(b.slot), b.filler) for b in self.bindings if self.includes(b))
        for owner, roles in (slot for binding in (*filling, *adding) for slot in binding.slots):
            slots.update(Slot(owner, roles[:length]) for length in range(len(roles) + 1))
        same = UnionFind(slots)
        for binding in filling:
            same.union(*binding.slots)
        # One role of one node has one filler. Joining two fillers can join their own in turn.
        size = None
        while size != len({same[slot] for slot in slots}):
            size = len({same[slot] for slot in slots})
            fillers: dict[tuple[Slot, str], Slot] = {}
            for slot in (slot for slot in slots if slot.roles):
                same.union(slot, fillers.setdefault((same[_holder(slot)], slot.roles[-1]), slot))
        # A node is named after its first slot, so constituents come first.
        ordered = sorted(slots, key=lambda slot: (len(slot.roles), slot.owner < 0, slot))
        first = {same[slot]: slot for slot in reversed(ordered)}
        return {slot: _variable(first[same[slot]]) for slot in ordered}


def _holder(slot: Slot) -> Slot:
    return Slot(slot.owner, slot.roles[:-1])


def _variable(slot: Slot) -> str:
    return ".".join((str(slot.owner), *slot.roles))
