"""Whether two compilations are one grammar, but for a name."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from ecgc.compiler.compilation import Compilation
from ecgc.compiler.model import Binding, Construction, Schema
from ecgc.features import Graph, bits
from ecgc.project.dimensions import CROSSED

Fact = tuple[str, Hashable]
"""What something is about, for a message, and what the grammar says of it."""


def difference(before: Compilation, after: Compilation, old: str, new: str) -> str | None:
    """Something that is not the same in both, if the two names are taken for one."""
    # Both go on from one compiled library, whose definitions need no comparing.
    earlier, later = ({**each.schemas, **each.constructions} for each in (before, after))
    shared = {type for type, definition in earlier.items() if later.get(type) is definition}
    was, now = (Counter(_Facts(each, old, new).all(shared)) for each in (before, after))
    return min((subject for subject, _ in (was - now) + (now - was)), default=None)


class _Facts:
    def __init__(self, compilation: Compilation, old: str, new: str) -> None:
        self._compilation, self._lattice = compilation, compilation.scopes.lattice
        self._same = {new: old, f"@{new}": f"@{old}"}

    def all(self, but: set[int]) -> Iterator[Fact]:
        compilation, morphology = self._compilation, self._compilation.morphology
        for type in compilation.core.values():
            parents = frozenset(map(self._type, self._lattice.parents[type]))
            yield self._subject(type), parents
        for definitions in (compilation.schemas, compilation.constructions):
            for type, definition in definitions.items():
                if type not in but:
                    yield self._subject(type), tuple(self._definition(definition))
        for lemma, tokens in morphology.lemmas.items():
            for type, assignments in tokens:
                yield f"the token `{lemma}`", (self._type(type), self._bindings(assignments))
        for key, (types, assignments) in morphology.inflections.items():
            covered = frozenset(map(self._type, bits(types)))
            yield f"the inflection `{key}`", (covered, self._bindings(assignments))
        for name, application in compilation.project.mappings.items():
            yield "the mappings", (self._name(name), application)
        yield "what a complete analysis is", compilation.root is None
        yield "how numerals are read", morphology.number is None

    def _definition(self, definition: Schema | Construction) -> Iterator[Hashable]:
        members = definition.members.values()
        yield _bag((self._name(m.name), m.kind, self._type(m.type), m.presence) for m in members)
        yield self._bindings(definition.bindings)
        if isinstance(definition, Schema):
            return
        yield definition.spelling, definition.count, tuple(self._graph(definition.template))
        order = definition.order.precedences
        yield _bag((self._name(p.first), self._name(p.second), p.adjacent) for p in order)
        yield _bag(
            (self._name(slot), self._type(filler), count)
            for slot, counts in definition.filler_counts.items()
            for filler, count in counts.items()
        )

    def _graph(self, graph: Graph) -> Iterator[Hashable]:
        """Nodes are numbered by the names of roles, so they are numbered again."""
        order, numbers = [0], {0: 0}
        for node in order:
            roles = graph.roles(node)
            if graph.types[node] in self._lattice.member_types:
                roles = {}  # its keys are made of names, and the bindings say the same
            for role in sorted(roles, key=lambda role: (self._name(role), role)):
                if numbers.setdefault(roles[role], len(order)) == len(order):
                    order.append(roles[role])
                yield self._name(role), numbers[roles[role]]
            yield self._type(graph.types[node]), graph.values[node]

    def _bindings(self, bindings: Iterable[Binding]) -> Hashable:
        return _bag(
            (self._path(b.left), b.right and self._path(b.right), self._type(b.type), b.value)
            for b in bindings
        )

    def _path(self, path: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self._name, path))

    def _name(self, name: str) -> str:
        return self._same.get(name, name)

    def _type(self, type: int) -> Hashable:
        if type in self._lattice.member_types:
            return "set", self._type(self._lattice.member_types[type])
        choice = self._lattice.choices.get(self._lattice.settled(type))
        if choice:
            types = (_bag(map(self._type, each)) for each in (choice.types, choice.excluded_types))
            return (*types, choice.values, choice.excluded_values)
        return frozenset(name for part in self._lattice.parts(type) for name in self._names(part))

    def _names(self, type: int) -> list[str]:
        """The name of a type, or for a cell, those of its values."""
        return sorted(map(self._name, self._lattice.names[type].split(CROSSED)))

    def _subject(self, type: int) -> str:
        return f"`{CROSSED.join(self._names(type))}`"


def _bag(items: Iterable[Hashable]) -> Hashable:
    return frozenset(Counter(items).items())
