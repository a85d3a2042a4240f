"""A context as the learner sees it: items, what fills their roles, and what words can refer to."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from ecgc.analysis.context import ContextGraph
from ecgc.analysis.context.graph import identify
from ecgc.compiler import Construction
from ecgc.features import UNTYPED, Lattice, Unifier
from ecgc.learning.chang.patterns import DISCOURSE, Pattern
from ecgc.learning.inventory import Binding, Slot, Value

Referent = str | None
"""The variable of a context item, or None for what refers to nothing."""


class Scene:
    """One candidate context of a token."""

    def __init__(self, lattice: Lattice, graph: ContextGraph) -> None:
        self.graph, self._lattice, context = graph, lattice, graph.context
        self.discourse, self.salient = context.discourse, context.scene
        names = {node: name for name, node in graph.items.items()}
        constants = {n: Value(v) for n, v in enumerate(graph.graph.values) if v is not None}
        known: dict[int, str | Value] = {**constants, **names}
        self.fillers = {
            name: {role: known[n] for role, n in graph.parts.roles[node].items() if n in known}
            for name, node in graph.items.items()
        }
        """Those that a schema's constraints imply are among them."""
        self._types = {name: graph.graph.types[node] for name, node in graph.items.items()}
        self._referents: dict[str, list[str]] = {}
        self.space = self.concept(self.discourse)
        """The schema of the discourse space."""
        self.discourse_roles = self.fillers.get(self.discourse or "", {})

    def concept(self, item: Referent) -> str | None:
        """The name of an item's schema, if it has one."""
        return self._lattice.names[self._types[item]] or None if item else None

    def is_a(self, item: str, schema: str) -> bool:
        """Whether an item has this schema or a subcase of it."""
        names = self._lattice.names
        return any(names[type] == schema for type in self._lattice.ancestors(self._types[item]))

    def referents(self, construction: Construction) -> list[str]:
        """The items that a construction can be about, whatever fills its constituents."""
        if construction.name not in self._referents:
            self._referents[construction.name] = list(self._unifying(construction))
        return self._referents[construction.name]

    def _unifying(self, construction: Construction) -> Iterator[str]:
        template, under = construction.template, self._lattice.under
        meaning = template.at("m")
        if meaning is None or template.types[meaning] == UNTYPED:
            return
        unifier = Unifier(self._lattice)
        unifier.add(template)
        offset = unifier.add(self.graph.graph)
        nodes = {name: offset + node for name, node in self.graph.items.items()}
        items = list(nodes.values())
        for member in construction.members.values():
            if self.discourse and member.kind == "evoked name":
                evoked = template.arcs[0][member.name]
                if under(self._types[self.discourse], member.type):
                    unifier = identify(unifier, nodes[self.discourse], evoked, items) or unifier
        for name, node in nodes.items():
            fitting = under(self._types[name], template.types[meaning])
            if fitting and identify(unifier, node, meaning, items):
                yield name

    def groundings(
        self, pattern: Pattern, options: Sequence[Iterable[Referent]]
    ) -> Iterator[tuple[Referent, tuple[Referent, ...]]]:
        """The choices of constituents' referents that make a pattern true, each after its own."""
        own: list[Referent] = [None]
        if pattern.head is None:
            own = [item for item in self.fillers if self.is_a(item, pattern.meaning)]
        for item, chosen in product(own, product(*options)):
            referent = item if pattern.head is None else chosen[pattern.head]
            owners = (*chosen, self.discourse, referent)  # as DISCOURSE and OWN index them
            if referent and all(self.holds(binding, owners) for binding in pattern.bindings):
                yield referent, chosen

    def holds(self, binding: Binding, owners: Sequence[Referent]) -> bool:
        """Whether a binding is true, given the referent of each owner of a slot."""
        found, wanted = self._follow(binding.slot, owners), binding.filler
        if found is None:
            return False
        if isinstance(wanted, Slot):
            return found == self._follow(wanted, owners)
        if wanted.is_schema:
            return isinstance(found, str) and self.is_a(found, wanted.text)
        return found == wanted

    def _follow(self, slot: Slot, owners: Sequence[Referent]) -> str | Value | None:
        found: str | Value | None = owners[slot.owner]
        for role in slot.roles:
            found = self.fillers[found].get(role) if isinstance(found, str) else None
        return found

    def facts(self, item: str) -> list[Binding]:
        """An item's constants and its links to the discourse space, with it as constituent 0."""
        found = self.discourse_links(item, Slot(0))
        for role, filler in self.fillers[item].items():
            slot = Slot(0, (role,))
            found += self.discourse_links(filler, slot)
            found += [Binding(slot, filler)] if isinstance(filler, Value) else []
        roles = self.discourse_roles.items() if item in self.salient else ()
        return found + [Binding(Slot(DISCOURSE, (r,)), v) for r, v in roles if isinstance(v, Value)]

    def roles_filled_by(self, item: str) -> set[str]:
        """The names of the roles that an item fills, outside the discourse space."""
        holders = (roles for holder, roles in self.fillers.items() if holder != self.discourse)
        return {role for roles in holders for role, filler in roles.items() if filler == item}

    def discourse_links(self, item: str | Value, slot: Slot) -> list[Binding]:
        """A binding of the slot to each role of the discourse space that the item fills."""
        roles = self.discourse_roles if isinstance(item, str) else {}
        return [
            Binding(slot, Slot(DISCOURSE, (r,))) for r, filler in roles.items() if filler == item
        ]
