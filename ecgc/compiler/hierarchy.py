"""Names and subcases: from definitions to one lattice of schemas, constructions and @types."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from functools import cached_property

from ecgc.compiler.chooser import Chooser
from ecgc.compiler.model import Key, Kind
from ecgc.compiler.problems import Problems, report_not_at_icsi
from ecgc.compiler.spelling import Speller, SpellerWithWords
from ecgc.compiler.subcases import Subcases
from ecgc.diagnostics import Span
from ecgc.features import UNTYPED, Lattice, StrictLattice
from ecgc.project.maps import is_map
from ecgc.project.mentions import Defined
from ecgc.project.model import OntologyType, Project
from ecgc.syntax import ast

KINDS: tuple[Kind, ...] = ("schema", "construction", "ontology type")


class Hierarchy:
    """The types that have been declared so far. Each has a higher number than its parents."""

    def __init__(self, project: Project, problems: Problems) -> None:
        self.project, self._problems = project, problems
        self.lattice = StrictLattice() if project.rules == "icsi" else Lattice()
        self.types: dict[Key, int] = {}
        self.kinds: dict[int, Kind] = {}
        self.definitions: dict[int, Defined] = {}
        self.unknown: dict[Key, list[ast.TypeName]] = defaultdict(list)
        self.bare_words: set[Span] = set()
        """Where ICSI's rules take a word after `<--` for a schema's name."""
        self._depths: dict[Key, int] = {}
        self._unsure: set[int] = set()

    def declare(
        self,
        definitions: Iterable[Defined],
        ontology: Iterable[OntologyType] = (),
        final: bool = False,
    ) -> range:
        """Give types to some more definitions. `final` is as for `Lattice.extend`."""
        by_icsi_rules = self.project.rules == "icsi"
        new = Subcases(definitions, ontology, self._depths, by_icsi_rules, self._problems)
        for key, parent in new.unknown:
            self.unknown[key].append(parent)
        self._depths.update(new.depths)
        self.types.update({key: t for t, key in enumerate(new.order, len(self.lattice.names))})
        names = [f"@{name}" if kind == "ontology type" else name for kind, name in new.order]
        parents = [tuple(map(self.types.__getitem__, new.parents[key])) for key in new.order]
        types = self.lattice.extend(names, parents, final)
        for type, key in zip(types, new.order, strict=True):
            kind, _ = key
            self.kinds[type] = kind
            declared = new.declared[key]
            if not isinstance(declared, OntologyType):
                self.definitions[type] = declared
            if new.is_incomplete(key) or not self._unsure.isdisjoint(self.lattice.parents[type]):
                self._unsure.add(type)
        return types

    def forget(self, type: int) -> None:
        """Free a type's name for another definition."""
        key = self.kinds[type], self.lattice.names[type]
        del self.types[key], self._depths[key]

    def fork(self, project: Project, problems: Problems) -> "Hierarchy":
        """The same types, for a project that adds to them. This hierarchy stays as it is."""
        twin = copy(self)
        twin.project, twin._problems, twin.lattice = project, problems, self.lattice.fork()
        twin.types, twin.kinds = dict(self.types), dict(self.kinds)
        twin.definitions, twin._depths = dict(self.definitions), dict(self._depths)
        twin.unknown = defaultdict(list, {key: uses[:] for key, uses in self.unknown.items()})
        twin._unsure = set(self._unsure)
        return twin

    def __getstate__(self) -> dict[str, object]:
        """A copy goes without the project's files, which only messages need."""
        of_project = ("spellers", "ontology_parents")
        state = {name: value for name, value in vars(self).items() if name not in of_project}
        return state | {"project": Project(self.project.rules)}

    @cached_property
    def spellers(self) -> dict[Kind, Speller]:
        """For each kind of type, a way to find the names that a word may be a slip for."""
        words = self.project.words
        if not words.pages:
            return {kind: Speller(self.names(kind)) for kind in KINDS}
        return {kind: SpellerWithWords(self.names(kind), words, kind) for kind in KINDS}

    @cached_property
    def ontology_parents(self) -> set[Span]:
        """The places where an ontology type is written without its `@`."""
        return {parent.span for type in self.project.ontology for parent in type.parents}

    def find(self, kind: Kind, name: str) -> int | None:
        """The type that has a name, or None. Unlike `resolve`, this notes no miss."""
        return self.types.get((kind, name))

    def schema_meant_by(self, word: str) -> int | None:
        """The type that a bare word after `<--` gives by the native rules. It is never a map.

        Nor is it the schema of a word in the dictionary, or no English word could be a constant.
        """
        type = self.find("schema", word)
        if type is None or is_map(self.definitions[type]):
            return None
        return None if self.definitions[type].span in self.project.words.dictionary_spans else type

    def ontology_type_like(self, word: str) -> str | None:
        """The ontology type that a word spells, but for its `@` and perhaps its capitals."""
        spellings = (word, word.lower(), word[:1].lower() + word[1:], word[:1].upper() + word[1:])
        return next((name for name in spellings if self.find("ontology type", name)), None)

    def names(self, kind: Kind) -> list[str]:
        """The names of the types of one kind that have been declared so far."""
        return [name for other, name in list(self.types) if other == kind]

    def kind(self, type: int) -> Kind | None:
        """Whether a type is a schema, a construction or an ontology type. None if untyped."""
        return self.kinds.get(type) or self.kinds.get(self.lattice.heads(type)[0])

    def chooser(self, kind: Kind) -> Chooser:
        """A reader of alternatives whose names are all of types."""

        def resolve(name: ast.Operand) -> int | None:
            if isinstance(name, ast.TypeName):
                return self.resolve(name, kind)
            return self.resolve(ast.TypeName(str(name), span=name.span), kind)

        return Chooser(self.lattice, self._problems, resolve)

    def resolve(self, name: ast.TypeName | ast.Alternatives, kind: Kind = "schema") -> int | None:
        """The type that a name stands for. An unknown one is noted in `unknown`."""
        if isinstance(name, ast.Alternatives):
            if self.project.rules == "icsi":
                report_not_at_icsi(self._problems, str(name), name.span)
                return None
            return self.chooser(kind).allowing(name)
        if name.ontology and kind == "schema":
            kind = "ontology type"
        if (kind, name.name) not in self.types or (name.ontology and kind == "construction"):
            self.unknown[kind, name.name].append(name)
            return None
        return self.types[kind, name.name]

    def unsure(self, *types: int) -> bool:
        """Whether an error may have cost one of these types, or an ancestor, a parent or a line."""
        options = (each for type in types if self._unsure for each in self.lattice.options(type))
        parts = (part for option in options for part in self.lattice.parts(option))
        return not self._unsure.isdisjoint(parts)


def describe(lattice: Lattice, type: int) -> str:
    """A type as a message names it."""
    return "anything" if type == UNTYPED else f"`{lattice.names[type]}`"
