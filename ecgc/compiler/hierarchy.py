"""Names and subcases: from definitions to one lattice of schemas, constructions and @types."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from attrs import evolve

from ecgc.compiler.model import Kind
from ecgc.compiler.problems import Problems
from ecgc.compiler.spelling import Speller
from ecgc.diagnostics import Label, Span
from ecgc.features import UNTYPED, Lattice, StrictLattice, postorder
from ecgc.project.model import OntologyType, Project
from ecgc.syntax import ast

Key = tuple[Kind, str]
Defined = ast.Schema | ast.Construction
Declared = Defined | OntologyType

KINDS: tuple[Kind, ...] = ("schema", "construction", "ontology type")
DEEPEST = 500
"""Each definition holds all that it inherits, so a chain of subcases costs its length squared."""


class Hierarchy:
    """Types are numbered by name, parents first, so the order of definitions does not matter."""

    def __init__(self, project: Project, problems: Problems) -> None:
        self.project, self._problems = project, problems
        self.unknown: dict[Key, list[ast.TypeName]] = defaultdict(list)
        self._circular: set[Key] = set()
        self._declared = self._index(project)
        self._parents = {key: self._known_parents(key) for key in self._declared}
        order = self._parents_first()
        self._cut_long_chains(order)
        self.types = {key: type for type, key in enumerate(order, 1)}
        self.kinds = {type: kind for (kind, _), type in self.types.items()}
        self.definitions = {
            type: definition
            for key, type in self.types.items()
            if not isinstance(definition := self._declared[key], OntologyType)
        }
        names = ["", *(f"@{name}" if kind == "ontology type" else name for kind, name in order)]
        parents = [(), *(tuple(self.types[p] for p in self._parents[key]) for key in order)]
        self.lattice = (StrictLattice if project.rules == "icsi" else Lattice)(names, parents)
        self._unsure = 0
        for key, type in self.types.items():
            if key in self._circular or self._is_incomplete(key):
                self._unsure |= self.lattice.below[type]

    @cached_property
    def spellers(self) -> dict[Kind, Speller]:
        return {kind: Speller(self.names(kind)) for kind in KINDS}

    @cached_property
    def ontology_parents(self) -> set[Span]:
        """The places where an ontology type is written without its `@`."""
        return {parent.span for type in self.project.ontology for parent in type.parents}

    def find(self, kind: Kind, name: str) -> int | None:
        return self.types.get((kind, name))

    def names(self, kind: Kind) -> list[str]:
        return [name for other, name in self._declared if other == kind]

    def kind(self, type: int) -> Kind | None:
        return self.kinds.get(self.lattice.parts(type)[0])

    def resolve(self, name: ast.TypeName, kind: Kind = "schema") -> int | None:
        """The type that a name stands for. An unknown one is noted in `unknown`."""
        if name.ontology and kind == "schema":
            kind = "ontology type"
        if (kind, name.name) not in self.types or (name.ontology and kind == "construction"):
            self.unknown[kind, name.name].append(name)
            return None
        return self.types[kind, name.name]

    def unsure(self, *types: int) -> bool:
        """Whether an error may have cost one of these types, or an ancestor, a parent or a line."""
        parts = (part for type in types if self._unsure for part in self.lattice.parts(type))
        return any(self._unsure >> part & 1 for part in parts)

    def _is_incomplete(self, key: Key) -> bool:
        declared = self._declared[key]
        damaged = not isinstance(declared, OntologyType) and declared.damaged
        return damaged or len(self._parents[key]) < len({p.name for p in declared.parents})

    def _index(self, project: Project) -> dict[Key, Declared]:
        declared: dict[Key, Declared] = {("ontology type", t.name): t for t in project.ontology}
        first: dict[Key, ast.Schema | ast.Construction] = {}
        for definition in sorted(project.definitions, key=_yields_its_name):
            kind: Kind = "schema" if isinstance(definition, ast.Schema) else "construction"
            earlier = first.setdefault((kind, definition.name), definition)
            if earlier is definition:
                continue
            if _yields_its_name(definition) and _keyword(definition) != _keyword(earlier):
                self._report_namesake(definition, earlier)
            else:
                self._problems.report(
                    "duplicate-definition",
                    f"the {_keyword(definition)} `{definition.name}` is defined twice",
                    definition.name_span,
                    Label(earlier.name_span, "first defined here"),
                    hint="rename or remove one of them",
                )
                # Other definitions may rely on either, so what the first one lacks is no error.
                first[kind, definition.name] = evolve(earlier, damaged=True)
        return declared | first

    def _report_namesake(self, left_out: Defined, kept: Defined) -> None:
        self._problems.report(
            "duplicate-definition",
            f"the {_keyword(left_out)} `{kept.name}` is left out: a {_keyword(kept)} has its name",
            left_out.name_span,
            Label(kept.name_span, "this one is used"),
            hint="rename one of them",
            severity="warning",
        )

    def _known_parents(self, key: Key) -> list[Key]:
        kind, known = key[0], {}
        for parent in self._declared[key].parents:
            if (kind, parent.name) in self._declared:
                known[kind, parent.name] = True
            else:
                self.unknown[kind, parent.name].append(parent)
        return list(known) if self.project.rules == "icsi" else sorted(known)

    def _parents_first(self) -> list[Key]:
        order = postorder(sorted(self._declared), self._parents.__getitem__)
        rank = {key: position for position, key in enumerate(order)}
        backward = [(k, p) for k in order for p in self._parents[k] if rank[p] >= rank[k]]
        if backward:
            self._break_cycles(backward)
        return order

    def _break_cycles(self, backward: Iterable[tuple[Key, Key]]) -> None:
        import networkx as nx

        subcases: nx.DiGraph[Key] = nx.DiGraph()
        subcases.add_edges_from((k, p) for k, parents in self._parents.items() for p in parents)
        for key, parent in backward:
            cycle = nx.shortest_path(subcases, parent, key)
            self._circular.update(cycle)
            links = sorted(
                (self._parent_span(lower, upper), lower[1], upper[1])
                for lower, upper in zip(cycle, [*cycle[1:], parent], strict=True)
            )
            span, name, _ = links[0]
            labels = [Label(s, f"`{low}` is a subcase of `{up}`") for s, low, up in links[1:]]
            message = f"`{name}` is a subcase of itself"
            self._problems.report("inheritance-cycle", message, span, *labels)
            self._parents[key].remove(parent)

    def _cut_long_chains(self, order: list[Key]) -> None:
        """Whatever is too deep loses its parents. Only the first of a chain is reported."""
        depths: dict[Key, int] = {}
        for key in order:
            parent = max(self._parents[key], key=depths.__getitem__, default=None)
            depths[key] = depths[parent] + 1 if parent else 0
            if parent and depths[key] == DEEPEST + 1:
                message = f"`{key[1]}` is more than {DEEPEST} subcases deep"
                self._problems.report("too-deep", message, self._parent_span(key, parent))
            if depths[key] > DEEPEST:
                self._parents[key] = []

    def _parent_span(self, key: Key, parent: Key) -> Span:
        return next(p.span for p in self._declared[key].parents if p.name == parent[1])


def _yields_its_name(definition: Defined) -> bool:
    """At ICSI, a map or a situation can have a schema's name, which then means the schema."""
    return isinstance(definition, ast.Schema) and definition.is_map_or_situation


def _keyword(definition: Defined) -> str:
    return definition.keyword if isinstance(definition, ast.Schema) else "construction"


def describe(lattice: Lattice, type: int) -> str:
    return "anything" if type == UNTYPED else f"`{lattice.names[type]}`"
