"""Which lines of the grammar bound each role of an analysis.

A *slot* is a role of a node. Each identification in force joins two slots, so the lines that tie a
role to a phrase are a path from the role's slot to that phrase's meaning pole.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ecgc.analysis import Analysis, Construct
from ecgc.analysis.frames import Characters
from ecgc.compiler.model import Binding, Path
from ecgc.features import Origin, role_name
from ecgc.inspection.model import Name

Slot = tuple[int, str]


class Bond(NamedTuple):
    """A constraint as it applies in an analysis."""

    user: Name
    """The construction of the construct that has it, or the schema of the instance."""
    owner: Name
    """The definition in which it is written: the `user`, or one of its ancestors."""
    origin: Origin
    words: Characters | None
    """Those of the construct. An instance of a schema has none."""
    shares_meaning: bool
    """Whether it only says that a phrase means what one of its constituents does."""


class Bonds:
    """The constraints of all of an analysis's constructs and instances, by the slots they touch."""

    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._graph = analysis, analysis.graph
        self._touching: dict[Slot, list[tuple[Bond, Slot | None]]] = defaultdict(list)
        self._phrases: dict[Slot, Construct] = {(c.node, "m"): c for c in analysis.constructs}
        grammar = analysis.grammar
        for construct in analysis.constructs:
            construction = grammar.constructions[self._graph.types[construct.node]]
            user, words = Name(construct.name, "construction"), self._words(construct)
            self._add(construct.node, user, words, construction.bindings)
        for node, type in enumerate(self._graph.types):
            for part in grammar.lattice.parts(type) if type and self._graph.arcs[node] else ():
                schema = grammar.schemas.get(part)
                if schema:
                    self._add(node, Name(schema.name, "schema"), None, schema.bindings)

    def on(self, node: int, role: str) -> list[Bond]:
        """The lines that name this very role."""
        return list(dict.fromkeys(bond for bond, _ in self._touching.get((node, role), ())))

    def between(self, node: int, role: str, phrase: Characters | None) -> list[Bond]:
        """The fewest lines that tie a role to a phrase, beginning with the one that takes it.

        None stands for a constituent that is omitted. Where the phrase is only a part of the
        filler, these are the lines `on` the role.
        """
        paths: dict[Slot, list[Bond]] = {(node, role): []}
        queue = [(node, role)]
        for slot in queue:
            if self._is_pole_of(slot, phrase):
                return sorted(paths[slot], key=lambda b: (_is_inside(b, phrase), b.shares_meaning))
            for bond, other in self._touching.get(slot, ()):
                if other and other not in paths:
                    paths[other] = [bond, *paths[slot]]
                    queue.append(other)
        return self.on(node, role)

    def _is_pole_of(self, slot: Slot, phrase: Characters | None) -> bool:
        node, role = slot
        if slot in self._phrases:
            return self._words(self._phrases[slot]) == phrase
        is_constituent = self._graph.types[node] in self._analysis.grammar.constructions
        return phrase is None and role == "m" and is_constituent

    def _words(self, construct: Construct) -> Characters | None:
        return self._analysis.characters(construct) if construct.start < construct.end else None

    def _add(
        self, node: int, user: Name, words: Characters | None, bindings: Iterable[Binding]
    ) -> None:
        for binding in bindings:
            if not binding.leaves_out:
                owner = Name(binding.origin.owner, user.kind)
                bond = Bond(user, owner, binding.origin, words, _shares_meaning(binding))
                for slot, other in self._ends(node, binding):
                    self._touching[slot].append((bond, other))

    def _ends(self, node: int, binding: Binding) -> Iterator[tuple[Slot, Slot | None]]:
        left = self._slot(node, binding.left)
        right = self._slot(node, binding.right) if binding.right else None
        if left:
            yield left, right
        if right:
            yield right, left

    def _slot(self, node: int, path: Path) -> Slot | None:
        """Where a path ends. One through an absent constituent may lead nowhere."""
        for role in path[:-1]:
            if role not in self._graph.arcs[node]:
                return None
            node += self._graph.arcs[node][role]
        is_there = path and path[-1] in map(role_name, self._graph.arcs[node])
        return (node, path[-1]) if is_there else None


def _shares_meaning(binding: Binding) -> bool:
    own, other = sorted([binding.left, binding.right or ()], key=len)
    return own == ("m",) and other[1:] == ("m",)


def _is_inside(bond: Bond, phrase: Characters | None) -> bool:
    """Such a line only hands the phrase's meaning up, and so does a schema's."""
    if bond.words is None or phrase is None:
        return bond.words is None
    return phrase[0] <= bond.words[0] and bond.words[1] <= phrase[1]
