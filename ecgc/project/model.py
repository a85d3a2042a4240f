"""What a project holds once its files are read, before any of it is compiled."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from attrs import field, frozen

from ecgc.diagnostics import Diagnostic, Span
from ecgc.project.manifest import Rules
from ecgc.project.precedence import Library
from ecgc.project.wordtable import WordTable
from ecgc.syntax import quote_name
from ecgc.syntax.ast import (
    Constraint,
    Construction,
    Module,
    Package,
    Schema,
    TypeName,
    XSchema,
)
from ecgc.syntax.keywords import NATIVE


@frozen
class OntologyType:
    """A `(type NAME sub PARENT...)` form."""

    name: str
    parents: tuple[TypeName, ...]
    span: Span


@frozen
class OntologyFact:
    """A relation or an individual of an `.ont` file. Neither affects an analysis."""

    kind: Literal["relation", "individual"]
    name: str
    types: tuple[TypeName, ...]
    """Those that it is declared with."""


@frozen
class Token:
    """A line of a `.tokens` file: a lemma as an instance of a type construction."""

    lemma: str
    construction: TypeName
    assignments: tuple[Constraint, ...]
    span: Span


@frozen
class Inflection:
    """What a `.morph` table says of one key, such as `PresentTense,Singular,ThirdPerson`."""

    constructions: tuple[TypeName, ...]
    """The constructions that the key applies to, from its `Meaning` line."""
    assignments: tuple[Constraint, ...]
    """In the order in which they apply: those of `Meaning`, then those of `Constructional`."""
    span: Span


class InPackage(NamedTuple):
    """Where a definition is: in which package, and at which place its name stands."""

    package: str
    span: Span


@frozen
class Project:
    """All that a grammar's files say, with the problems that reading them met."""

    rules: Rules = "native"
    definitions: tuple[Schema | Construction, ...] = ()
    """The schemas and constructions that load, duplicates included, but not listed words."""
    ontology: tuple[OntologyType, ...] = ()
    """In file order, redefinitions included, after the predefined types."""
    ontology_facts: tuple[OntologyFact, ...] = ()
    tokens: tuple[Token, ...] = ()
    forms: Mapping[str, tuple[tuple[str, str], ...]] = field(factory=dict)
    """Each word form of the `.ecgmorph` lines that are kept, with its (lemma, key) pairs."""
    inflections: Mapping[str, Inflection] = field(factory=dict)
    mappings: Mapping[str, str] = field(factory=dict)
    examples: tuple[str, ...] = ()
    modules: tuple[Module, ...] = ()
    """Every source file that was read."""
    unloaded: Mapping[str, InPackage] = field(factory=dict)
    """Definitions that were read and do not load, by name."""
    shadowed: Mapping[str, Span] = field(factory=dict)
    """Those of them whose package an earlier entry declares, with the place where it does."""
    imported: frozenset[str] = frozenset()
    """The standard library's files that are here only because they are imported."""
    packages: tuple[str, ...] = ()
    """Those of `PACKAGE_NAME`."""
    diagnostics: tuple[Diagnostic, ...] = ()
    suppressed: frozenset[str] = frozenset()
    """The codes that the configuration asks to ignore. `diagnostics` still holds them."""
    places: Mapping[str, Span] = field(factory=dict)
    """Where each of `packages` and `suppressed`, and each `@name` of `mappings`, is written."""
    words: WordTable = field(factory=WordTable)
    """The words of all word lists."""
    library: Library | None = None
    """What is imported, unless the project is itself a part of the standard library."""
    optional: frozenset[str] = frozenset()
    """The side files in which no mistake stops the grammar."""

    @property
    def own_definitions(self) -> tuple[Schema | Construction, ...]:
        """Those of `definitions` that are not the `library`'s."""
        files = self.library.files if self.library else frozenset[str]()
        return tuple(each for each in self.definitions if each.span.file not in files)

    @property
    def own_modules(self) -> tuple[Module, ...]:
        """Those of `modules` that are not the `library`'s."""
        files = self.library.files if self.library else frozenset[str]()
        return tuple(each for each in self.modules if each.span.file not in files)

    @property
    def first_own_page(self) -> int:
        """The pages of `words` before this one are the `library`'s."""
        return len(self.library.words.pages) if self.library else 0

    @property
    def xschemas(self) -> list[XSchema]:
        """Those of the `library`, and then the project's own."""
        imported, own = self.library, self.own_modules
        written = [item for module in own for item in module.items if isinstance(item, XSchema)]
        return [*imported.xschemas, *written] if imported else written

    @property
    def declared_packages(self) -> set[str]:
        """The names of all `package` lines, and `global` for what is outside them."""
        items = (item for module in self.modules for item in module.items)
        return {"global", *(item.name for item in items if isinstance(item, Package))}

    def reserves_keywords(self, file: str) -> bool:
        """Whether no keyword can be a name in a file, as in ICSI's tools."""
        return self.rules == "icsi" or file.lower().endswith(".grm")

    def written(self, name: str, file: str) -> str:
        """A name as a file must write it. ICSI's tools know no backticks, nor all our keywords."""
        is_side_file = all(module.span.file != file for module in self.modules)
        if is_side_file or (self.reserves_keywords(file) and name.upper() in NATIVE):
            return name
        return quote_name(name)
