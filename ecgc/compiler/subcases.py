"""Putting new definitions in order, parents first, with the mistakes that stand in the way."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from ecgc.compiler.model import Key, Kind
from ecgc.compiler.problems import Problems
from ecgc.diagnostics import Label, Span
from ecgc.features import postorder
from ecgc.project.maps import gives_way, is_map, keyword_of
from ecgc.project.mentions import Defined
from ecgc.project.model import OntologyType
from ecgc.syntax import ast

Declared = Defined | OntologyType

DEEPEST = 500
"""Each definition holds all that it inherits, so a chain of subcases costs its length squared."""


class Subcases:
    """The subcase links of some definitions, among themselves and to those that came before."""

    def __init__(
        self,
        definitions: Iterable[Defined],
        ontology: Iterable[OntologyType],
        earlier_depths: Mapping[Key, int],
        keep_order_of_parents: bool,
        problems: Problems,
    ) -> None:
        self._problems, self._earlier = problems, earlier_depths
        self.declared = self._index(definitions, ontology)
        self.unknown: list[tuple[Key, ast.TypeName]] = []
        """The parents that nothing defines."""
        self.circular: set[Key] = set()
        arrange = list if keep_order_of_parents else sorted
        self.parents = {key: arrange(self._known_parents(key)) for key in self.declared}
        self.order = self._parents_first()
        """By name as far as can be, so that the order in which they are written does not matter."""
        self.depths: dict[Key, int] = {}
        self._cut_long_chains()

    def is_incomplete(self, key: Key) -> bool:
        """Whether an error may have cost a definition a parent or a line."""
        declared = self.declared[key]
        damaged = not isinstance(declared, OntologyType) and declared.damaged
        lost_a_parent = len(self.parents[key]) < len({parent.name for parent in declared.parents})
        return damaged or lost_a_parent or key in self.circular

    def _index(
        self, definitions: Iterable[Defined], ontology: Iterable[OntologyType]
    ) -> dict[Key, Declared]:
        declared: dict[Key, Declared] = {("ontology type", t.name): t for t in ontology}
        first: dict[Key, ast.Schema | ast.Construction] = {}
        for definition in sorted(definitions, key=is_map):
            kind: Kind = "schema" if isinstance(definition, ast.Schema) else "construction"
            earlier = first.setdefault((kind, definition.name), definition)
            if earlier is definition:
                continue
            if is_map(definition) and keyword_of(definition) != keyword_of(earlier):
                self._problems.add(gives_way(definition, earlier.name_span, keyword_of(earlier)))
            else:
                self._problems.report(
                    "duplicate-definition",
                    f"the {keyword_of(definition)} `{definition.name}` is defined twice",
                    definition.name_span,
                    Label(earlier.name_span, "first defined here"),
                    hint="rename or remove one of them",
                )
                # Other definitions may rely on either, so what the first one lacks is no error.
                first[kind, definition.name] = evolve(earlier, damaged=True)
        return declared | first

    def _known_parents(self, key: Key) -> Iterable[Key]:
        kind, _ = key
        known = {}
        for parent in self.declared[key].parents:
            above = kind, parent.name
            if above in self.declared or above in self._earlier:
                known[above] = True
            else:
                self.unknown.append((above, parent))
        return known

    def _parents_first(self) -> list[Key]:
        order = postorder(sorted(self.declared), lambda key: self.parents.get(key, ()))
        rank = {key: position for position, key in enumerate(order)}
        order = [key for key in order if key in self.declared]
        backward = [(k, p) for k in order for p in self.parents[k] if rank[p] >= rank[k]]
        if backward:
            self._break_cycles(backward)
        return order

    def _break_cycles(self, backward: Iterable[tuple[Key, Key]]) -> None:
        import networkx as nx

        subcases: nx.DiGraph[Key] = nx.DiGraph()
        subcases.add_edges_from((k, p) for k, parents in self.parents.items() for p in parents)
        for key, parent in backward:
            cycle = nx.shortest_path(subcases, parent, key)
            self.circular.update(cycle)
            links = sorted(
                (self._parent_span(lower, upper), lower[1], upper[1])
                for lower, upper in zip(cycle, [*cycle[1:], parent], strict=True)
            )
            span, name, _ = links[0]
            labels = [Label(s, f"`{low}` is a subcase of `{up}`") for s, low, up in links[1:]]
            message = f"`{name}` is a subcase of itself"
            self._problems.report("inheritance-cycle", message, span, *labels)
            self.parents[key].remove(parent)

    def _cut_long_chains(self) -> None:
        """Whatever is too deep loses its parents. Only the first of a chain is reported."""
        for key in self.order:
            parent = max(self.parents[key], key=self._depth, default=None)
            depth = self.depths[key] = self._depth(parent) + 1 if parent else 0
            if parent and depth == DEEPEST + 1:
                _, name = key
                message = f"`{name}` is more than {DEEPEST} subcases deep"
                self._problems.report("too-deep", message, self._parent_span(key, parent))
            if depth > DEEPEST:
                self.parents[key] = []

    def _depth(self, key: Key) -> int:
        return self.depths[key] if key in self.depths else self._earlier[key]

    def _parent_span(self, key: Key, parent: Key) -> Span:
        _, name = parent
        return next(each.span for each in self.declared[key].parents if each.name == name)
