"""From a fragment of a meaning to the bindings that build it."""

from collections.abc import Sequence

from ecgc.learning.induction.shapes import Fragment, Path
from ecgc.learning.inventory import (
    OWN,
    Binding,
    Evoked,
    Pole,
    Slot,
    Value,
    constituent_names,
    title,
)
from ecgc.learning.inventory.poles import FIRST_EVOKED, TEXT


class PoleBuilder:
    """Builds the pole of one word or phrase."""

    def __init__(
        self,
        base: str,
        repeated: frozenset[str],
        names: Sequence[str] = (),
        positions: Sequence[int] = (),
    ) -> None:
        """`base` is the schema above all concepts.

        `names` are those of the constituents, and `positions` says which of them is each part.
        """
        self._base, self._repeated, self._positions = base, repeated, positions
        self._names = constituent_names(*names)
        self._bindings: list[Binding] = []
        self._evoked: list[Evoked] = []
        self._fillers: dict[tuple[Slot, str], Slot] = {}

    def pole(self, meaning: Fragment, shared: Sequence[tuple[Path, Path]] = ()) -> Pole:
        """`shared` has the chains that lead to one node."""
        schema, top = meaning.label or None, Slot(OWN)
        if meaning.place is not None:
            schema, top = None, Slot(self._positions[meaning.place])
            self._bindings.append(Binding(Slot(OWN), top))
        self._add_branches(meaning, top)
        for first, second in shared:
            self._bindings.append(Binding(self._end(top, first), self._end(top, second)))
        roles = frozenset(role for binding in self._bindings for role in binding.slot.roles)
        bindings, evoked = frozenset(self._bindings), tuple(self._evoked)
        return Pole(schema, bindings, evoked, repeated=roles & self._repeated)

    def _add_branches(self, fragment: Fragment, node: Slot) -> None:
        for role, inverse, below in fragment.branches:
            own = Slot(node.owner, (role,))
            if below.kind == "constant":
                self._bindings.append(Binding(own, Value(below.label)))
                continue
            if below.place is None:
                other = self._evoke(below.label, role)
            else:
                other = Slot(self._positions[below.place], TEXT if below.kind == "text" else ())
            if below.kind == "feature":
                self._bindings.append(Binding(node, other))
            elif inverse:
                self._bindings.append(Binding(Slot(other.owner, (role,)), node))
            elif role:
                self._bindings.append(Binding(own, other))
                self._fillers[node, role] = other
            self._add_branches(below, other)

    def _evoke(self, schema: str, role: str) -> Slot:
        wishes = f"the{title(schema)}", f"the{title(schema)}As{title(role or 'other')}"
        self._evoked.append(Evoked(self._names.new(self._names.first_free(wishes)), schema))
        return Slot(FIRST_EVOKED - len(self._evoked) + 1)

    def _end(self, node: Slot, path: Path) -> Slot:
        """Where a chain leads. A node on its way is given a type, which roles lack."""
        for role in path:
            if node.roles:
                self._bindings.append(Binding(node, Value(self._base, is_schema=True)))
            node = self._fillers.get((node, role), Slot(node.owner, (*node.roles, role)))
        return node
