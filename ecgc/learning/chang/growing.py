"""What a learner knows: the prior and its own constructions, compiled as they come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

from ecgc import project
from ecgc.compiler import Construction
from ecgc.compiler.growth import GrowingGrammar
from ecgc.features import Lattice, bits
from ecgc.learning.chang.entries import definition_of, entry_of
from ecgc.learning.chang.patterns import CategoryPattern, Definition, Pattern, WordPattern
from ecgc.learning.inventory import Phrase, Prior, Word, title
from ecgc.learning.inventory.inventory import ROOT
from ecgc.learning.inventory.taxonomy import Taxonomy
from ecgc.learning.inventory.writer import Written, written
from ecgc.text.characters import is_mark


class Origin(NamedTuple):
    """The operation that made a construction, and the utterance that prompted it."""

    operation: str
    example: str


class CompiledTaxonomy(Taxonomy):
    """The taxonomy of a lattice, which follows its trials and answers from its bit sets."""

    def __init__(self, lattice: Lattice, types: Mapping[str, int]) -> None:
        self._lattice, self.types = lattice, types

    def __contains__(self, name: object) -> bool:
        return name in self.types

    def under(self, name: str, other: str) -> bool:
        return bool(self._lattice.below[self.types[other]] >> self.types[name] & 1)

    def parents(self, name: str) -> list[str]:
        return [self._lattice.names[type] for type in self._lattice.parents[self.types[name]]]


class GrowingInventory:
    """Each change is compiled at once, so that the analyzer can try it."""

    def __init__(self, prior: Prior) -> None:
        self.grammar = grammar = GrowingGrammar(project.from_modules([prior.module]))
        self.constructions = CompiledTaxonomy(grammar.lattice, grammar.types)
        self.schemas = CompiledTaxonomy(
            grammar.lattice, {s.name: t for t, s in grammar.schemas.items()}
        )
        self.subschemas: dict[str, list[str]] = defaultdict(list)
        for schema in prior.original.concepts.values():
            for parent in schema.parents:
                self.subschemas[parent].append(schema.name)
        self.definitions: dict[str, Definition] = {}
        """The new ones, and those of the prior that an earlier run can have written."""
        self.origins: dict[str, Origin] = {}
        """For the new ones, in the order of learning."""
        self.origin = Origin("", "")
        """What is now being done, which each new construction takes for its origin."""
        self.changed: list[str] = []
        """The constructions that the last trial defined or gave a parent."""
        self._names: dict[Definition, str] = {}
        for name, entry in prior.original.entries.items():
            definition = definition_of(entry, self.subcases)
            if isinstance(entry, Word) and not self.meaning(name):
                definition = WordPattern(entry.spelling)
            if definition:
                self.definitions[name], self._names[definition] = definition, name

    def __getitem__(self, name: str) -> Construction:
        return self.grammar.constructions[self.grammar.types[name]]

    def pattern(self, name: str) -> Pattern | None:
        """None for a word, a category, or a phrase that this learner could not have made."""
        definition = self.definitions.get(name)
        return definition if isinstance(definition, Pattern) else None

    def name_of(self, definition: Definition) -> str | None:
        """None if there is no such construction yet."""
        return self._names.get(definition)

    def meaning(self, name: str) -> str | None:
        """The schema of a construction's meaning pole, which constraints may have narrowed."""
        construction = self[name]
        node = construction.template.at("m")
        type = construction.meaning if node is None else construction.template.types[node]
        schema = self.grammar.schemas.get(type)
        return schema.name if schema else None

    def roles(self, schema: str | None) -> list[str]:
        """Inherited ones first."""
        return list(self.grammar.schemas[self.schemas.types[schema]].members) if schema else []

    def role_type(self, schema: str | None, role: str) -> str | None:
        """The schema that a role is declared with, if any."""
        schemas = self.grammar.schemas
        member = schemas[self.schemas.types[schema]].members.get(role) if schema else None
        return schemas[member.type].name if member and member.type in schemas else None

    def widest(self, schema: str, roles: Set[str], bounds: Iterable[str] = ()) -> str:
        """Its most general ancestor that has the roles and is under the bounds, or else itself."""
        above = [name for name in self.schemas.ancestors(schema) if roles <= {*self.roles(name)}]
        for bound in bounds:
            above = [name for name in above if self.schemas.under(name, bound)]
        return above[-1] if above else schema

    def subcases(self, name: str) -> list[str]:
        """At any depth."""
        lattice, type = self.grammar.lattice, self.grammar.types[name]
        return [lattice.names[lower] for lower in bits(lattice.below[type]) if lower != type]

    def most_general(self, name: str) -> list[str]:
        """The patterns at the top of a pattern's family."""
        family = [above for above in self.constructions.ancestors(name) if self.pattern(above)]
        return [n for n in family if not any(map(self.pattern, self.constructions.parents(n)))]

    @contextmanager
    def trial(self) -> Iterator[None]:
        """All that changes inside is undone at the end."""
        self.changed = []
        with self.grammar.trial():
            yield

    def add(self, definition: Definition, count: float = 1, suffix: str = "") -> str:
        """The name of a new construction, or of the one that is the same."""
        if definition in self._names:
            return self._names[definition]
        name = self._free(self._stem(definition) + suffix)
        self.grammar.put(self.origins, name, self.origin)
        self.define(name, definition).count = count
        if definition.meaning:
            self._join_lifted(name, definition.meaning)
        if isinstance(definition, CategoryPattern):
            members = sorted(definition.members) or self._meaning_under(definition.meaning)
            for member in members:
                self.link(member, name)
        return name

    def define(self, name: str, definition: Definition) -> Construction:
        """Compile a construction, in place of any that has this name."""
        construction = self.grammar.define(written(entry_of(name, definition)))
        self.grammar.put(self.definitions, name, definition)
        self.grammar.put(self._names, definition, name)
        self.changed.append(name)
        return construction

    def link(self, child: str, parent: str) -> None:
        """Make one construction a subcase of another, unless either is already under the other."""
        under, types = self.constructions.under, self.grammar.types
        if not under(child, parent) and not under(parent, child):
            self.grammar.link(types[child], types[parent])
            self.changed.append(child)

    def _join_lifted(self, name: str, meaning: str) -> None:
        for schema in self.schemas.ancestors(meaning):
            if CategoryPattern(schema) in self._names:
                self.link(name, self._names[CategoryPattern(schema)])

    def _meaning_under(self, schema: str) -> list[str]:
        """Categories first, so that their members need no link of their own."""
        known = (c.name for c in self.grammar.constructions.values() if c.usable)
        categories = [n for n, d in self.definitions.items() if isinstance(d, CategoryPattern)]
        meanings = ((name, self.meaning(name)) for name in (*categories, *known))
        return [n for n, meaning in meanings if meaning and self.schemas.under(meaning, schema)]

    def as_written(self, name: str, parents: list[str] | None = None) -> Written:
        """Without what its parents say, as in figure 6.13. Other `parents` may be listed."""
        entry = entry_of(name, self.definitions[name])
        nearest = self.constructions.nearest_parents(name)
        entry.parents = nearest if parents is None else parents
        above = (entry_of(each, self.definitions[each]) for each in nearest if self.pattern(each))
        return written(entry, (each for each in above if isinstance(each, Phrase)))

    def _stem(self, definition: Definition) -> str:
        """As in chapter 8: U is for unknown, E for enumerated and L for lifted."""
        if isinstance(definition, WordPattern):
            return _title(definition.spelling) + ("" if definition.meaning else "U")
        if isinstance(definition, Pattern):
            return "-".join(map(self._label, definition.constituents))
        if definition.members:
            return "".join(sorted(map(self._label, definition.members))) + "E"
        return f"{definition.meaning}L"

    def _label(self, name: str) -> str:
        spelling = self[name].spelling
        return _title(spelling) if spelling else name

    def _free(self, stem: str) -> str:
        names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        return next(name for name in names if name not in self.constructions and name != ROOT)


def _title(spelling: str) -> str:
    """A word as a part of a name: `Dont` for "don't"."""
    return title("".join(c for c in spelling if c.isspace() or not is_mark(c)) or spelling)
