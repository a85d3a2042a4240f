"""A grammar's words and phrases, indexed by what they mean."""

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

from ecgc.analysis.memo import Memo
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import NUMBER, Reading
from ecgc.features import CLASH, UNTYPED, Graph, postorder
from ecgc.meaning import UNTYPED_CONCEPT

Content = frozenset[int | str]
"""The types and values that a template cannot bring into a meaning without their being seen."""


class Entry(NamedTuple):
    """A word's reading, or with no spelling, a phrasal construction and its template."""

    reading: Reading
    spelling: str | None


class Inventory:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar, lattice = grammar, grammar.lattice
        self.visible = Memo(grammar.restrictor.visible)
        self.types = Memo(self._types)
        """The types that are printed as a concept."""
        self.grows_into = Memo(self._grows_into)
        """Whether unification can turn a type into a concept."""
        self.instances = Memo(self._instances)
        """The members of a construction that are part of the semspec."""
        self._named: dict[str, list[int]] = defaultdict(list, {UNTYPED_CONCEPT: [UNTYPED]})
        for type, name in enumerate(lattice.names):
            self._named[name].append(type)
        declared = {m.type for s in grammar.schemas.values() for m in s.members.values()}
        parts = {part for type in declared for part in lattice.parts(type)}
        self._usual = {UNTYPED, *postorder(parts, lattice.parents.__getitem__)}
        self.quiet = Memo(self._quiet)
        """Whether an unfilled role can have a type."""
        self.constrained = Memo[int, bool](
            lambda type: not grammar.constrained.isdisjoint(lattice.parts(type))
        )
        self.entries = [Entry(self._template(type), None) for type in grammar.slots.first]
        self.entries += self._words(*sorted(set(grammar.lexicon.words())))
        self.roles = {name for schema in grammar.schemas.values() for name in schema.members}
        """The names of all the roles that a meaning can have."""
        self._by_content: dict[Content, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._by_content[self._content(entry.reading)].append(entry)
        self.values = {
            part for parts in self._by_content for part in parts if isinstance(part, str)
        }

    @property
    def concepts(self) -> list[str]:
        constructions = self.grammar.constructions
        return [name for name, types in self._named.items() if set(types) - constructions.keys()]

    def candidates(self, concepts: set[str], constants: list[str]) -> Iterator[Entry]:
        """What says nothing but these. Numerals are not listed, so each constant is tried."""
        below = self.grammar.lattice.below
        related = reduce(or_, (below[type] for name in concepts for type in self.types[name]), 0)
        allowed = Memo[int | str, bool](
            lambda part: (
                part in constants or part in concepts
                if isinstance(part, str)
                else bool(below[part] & related)
                and any(self.grows_into[part, concept] for concept in concepts)
            )
        )
        for content, entries in self._by_content.items():
            if all(map(allowed.__getitem__, content)):
                yield from entries
        yield from self._words(*filter(NUMBER.fullmatch, constants))

    def words_for(self, concept: str) -> list[Entry]:
        """Those whose meaning is of just this type."""
        types = self.types[concept]
        return [
            entry
            for entry in self.entries
            if entry.spelling and (pole := entry.reading.graph.at("m"))
            if entry.reading.graph.types[pole] in types
        ]

    def _template(self, type: int) -> Reading:
        return Reading(type, self.grammar.constructions[type].template)

    def _words(self, *spellings: str) -> list[Entry]:
        lexicon = self.grammar.lexicon
        return [Entry(reading, word) for word in spellings for reading in lexicon.readings(word)]

    def _content(self, reading: Reading) -> Content:
        graph = reading.graph
        starts = [graph.at(name) for name in self.instances[reading.construction]]
        nodes = postorder(filter(None, starts), lambda node: self._fillers(graph, node))
        content: set[int | str] = set()
        for node in nodes:
            self.roles.update(graph.arcs[node])
            if (value := graph.values[node]) is not None:
                content.add(value)
            elif not self.quiet[graph.types[node]]:
                content.add(graph.types[node])
        return frozenset(content)

    def _fillers(self, graph: Graph, node: int) -> list[int]:
        if graph.types[node] in self.grammar.constructions:
            return []
        return [node + distance for distance in graph.arcs[node].values()]

    def _instances(self, construction: int) -> tuple[str, ...]:
        members = self.grammar.members(construction).values()
        return ("m", *(member.name for member in members if member.kind == "evoked name"))

    def _quiet(self, type: int) -> bool:
        lattice = self.grammar.lattice
        excluding = lattice.names[type].startswith("#")  # only a test, which leaves no trace
        return excluding or self._usual.issuperset(lattice.parts(type))

    def _types(self, concept: str) -> list[int]:
        if concept in self._named:
            return self._named[concept]
        lattice, schemas = self.grammar.lattice, self.grammar.schemas
        parts = [
            next((type for type in self._named.get(name, ()) if type in schemas), None)
            or self._named.get(name, [CLASH])[0]
            for name in concept.split(" & ")
        ]
        met = reduce(lambda a, b: CLASH if CLASH in (a, b) else lattice.meet(a, b), parts)
        return [] if met == CLASH else [met]

    def _grows_into(self, key: tuple[int, str]) -> bool:
        lattice, (type, concept) = self.grammar.lattice, key
        return any(
            lattice.under(goal, type) or (lattice.marked and lattice.meet(goal, type) == goal)
            for goal in self.types[concept]
        )
