"""What a learner knows: the prior and its own constructions, compiled as they come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from ecgc import project
from ecgc.compiler import Construction
from ecgc.compiler.growth import GrowingGrammar
from ecgc.features import Lattice, bits
from ecgc.learning.chang.entries import category_of, entry_of, pattern_of
from ecgc.learning.chang.naming import free_name, name_for
from ecgc.learning.chang.patterns import CategoryPattern, Definition, Pattern, WordPattern
from ecgc.learning.inventory import Category, Entry, Phrase, Pole, Prior, Word
from ecgc.learning.inventory.taxonomy import Taxonomy
from ecgc.learning.inventory.writer import Written, written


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
        """The new ones, and those of the prior that it can read as its own."""
        self.origins: dict[str, Origin] = {}
        """For the new ones, in the order of learning."""
        self.origin = Origin("", "")
        """What is now being done, which each new construction takes for its origin."""
        self.changed: list[str] = []
        """The constructions that the last trial defined or gave a parent."""
        self._names: dict[Definition, str] = {}
        self._given = prior.original
        self.joining: dict[str, None] = {}
        """The phrases that join constituents inside a word."""
        for name, entry in prior.original.entries.items():
            definition = self._read(entry)
            if definition:
                self.definitions[name], self._names[definition] = definition, name
            if self[name].order.in_words:
                self.joining[name] = None

    def _read(self, entry: Entry) -> Definition | None:
        meaning = self.meaning(entry.name)
        if isinstance(entry, Word):
            return None if meaning or entry.pattern else WordPattern(entry.spelling)
        return category_of(entry, self.subcases) or pattern_of(entry, meaning)

    def __getitem__(self, name: str) -> Construction:
        return self.grammar.constructions[self.grammar.types[name]]

    def pattern(self, name: str) -> Pattern | None:
        """None for a word, a category, or a phrase that says more than a pattern can."""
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

    def kind(self, schema: str | None) -> str | None:
        """The top of a schema's hierarchy."""
        return [*self.schemas.ancestors(schema)][-1] if schema and schema in self.schemas else None

    def is_stem(self, name: str) -> bool:
        """Whether it is a word that names something, as "ball" does and "you" does not."""
        word = self[name]
        is_word = word.usable and word.spelling and " " not in word.spelling
        evokes = any(member.kind == "evoked name" for member in word.members.values())
        return bool(is_word and not evokes and self.meaning(name))

    def affix_of(self, name: str) -> WordPattern | None:
        """What a pattern joins to a stem, if it does."""
        pattern = self.pattern(name)
        if not (pattern and pattern.joined) or pattern.head is None:
            return None
        spelling = self[pattern.constituents[1 - pattern.head]].spelling or ""
        return WordPattern(spelling, side="prefix" if pattern.head else "suffix")

    def head_of(self, name: str) -> str | None:
        """The name of the constituent that one of the prior's phrases has its meaning from."""
        entry = self._given.entries.get(name)
        if isinstance(entry, Phrase) and entry.head is not None:
            return entry.constituents[entry.head].name
        return None

    def can_be_subcase(self, name: str) -> bool:
        """Whether a pattern is written so that it can inherit from one of the learner's."""
        entry, pattern = self._given.entries.get(name), self.pattern(name)
        if not (isinstance(entry, Phrase) and pattern):
            return True
        own = entry_of(name, pattern)
        assert isinstance(own, Phrase)
        return (own.constituents, own.meaning.evoked) == (entry.constituents, entry.meaning.evoked)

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

    def learned_after(self, known: int) -> list[str]:
        """The new constructions but for the first so many."""
        return list(islice(reversed(self.origins), len(self.origins) - known))

    def represented(self, name: str) -> str:
        """A construction that has been merged is represented by its merge."""
        return next(iter(self.most_general(name)), name)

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
        name = free_name(name_for(definition, self._spelling) + suffix, self.constructions)
        self.grammar.put(self.origins, name, self.origin)
        self.define(name, definition).count = count
        if isinstance(definition, CategoryPattern):
            for member in sorted(definition.members) or self._members(definition):
                self.link(member, name)
        if isinstance(definition, Pattern) and definition.joined:
            self.grammar.put(self.joining, name, None)
        for category in self._categories_for(name):
            self.link(name, category)
        return name

    def _spelling(self, name: str) -> str | None:
        return self[name].spelling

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

    def _categories_for(self, name: str) -> Iterator[str]:
        """Those that a new construction belongs to, by its meaning and its affixes."""
        meaning = self.meaning(name)
        for schema in self.schemas.ancestors(meaning) if meaning else ():
            for affixes in (None, self._affixes(name)):
                category = CategoryPattern(schema, affixes=affixes)
                if category in self._names and self._takes(category, name):
                    yield self._names[category]
        pattern = self.pattern(name)
        if pattern and pattern.joined and not pattern.closed:
            yield from self._word_classes(pattern.meaning)

    def _members(self, category: CategoryPattern) -> list[str]:
        """Categories first, so that their members need no link of their own."""
        known = (c.name for c in self.grammar.constructions.values() if c.usable)
        categories = [n for n, d in self.definitions.items() if isinstance(d, CategoryPattern)]
        return [name for name in (*categories, *known) if self._takes(category, name)]

    def _takes(self, category: CategoryPattern, name: str) -> bool:
        meaning, definition = self.meaning(name), self.definitions.get(name)
        if not (meaning and category.meaning and self.schemas.under(meaning, category.meaning)):
            return False
        if category.affixes is not None:
            return self._affixes(name) == category.affixes
        if isinstance(definition, CategoryPattern):
            return definition.affixes is None
        return not (isinstance(definition, Pattern) and definition.closed)

    def _affixes(self, name: str) -> int | None:
        """How many a word has. None for what takes no affix."""
        pattern = self.pattern(name)
        if pattern and pattern.joined and pattern.head is not None:
            host = self.definitions.get(pattern.constituents[pattern.head])
            return 1 + ((isinstance(host, CategoryPattern) and host.affixes) or 0)
        return 0 if self.is_stem(name) else None

    def _word_classes(self, schema: str) -> Iterator[str]:
        """The prior's plain categories that have all of its words for a schema, such as nouns."""
        words = [
            n for n in self._given.entries if self._takes(CategoryPattern(schema, affixes=0), n)
        ]
        for name in self._given.constructions.ancestors(words[0]) if words else ():
            entry = self._given.entries[name]
            wanted = entry.meaning.schema
            is_plain = isinstance(entry, Category) and not (entry.abridged or entry.features)
            fits = entry.meaning == Pole(wanted) and self.schemas.under(schema, wanted or schema)
            if is_plain and fits and all(self.constructions.under(word, name) for word in words):
                yield name

    def as_written(self, name: str, parents: list[str] | None = None) -> Written:
        """Without what its parents say, as in figure 6.13. Other `parents` may be listed."""
        entry = entry_of(name, self.definitions[name])
        nearest = self.constructions.nearest_parents(name)
        entry.parents = nearest if parents is None else parents
        above = (entry_of(each, self.definitions[each]) for each in nearest if self.pattern(each))
        return written(entry, (each for each in above if isinstance(each, Phrase)))
