"""Contextual resolution: mapping the items of a semspec onto those of a context."""

from collections.abc import Callable, Iterator
from functools import cached_property

from attrs import evolve

from ecgc.analysis.context.graph import ContextGraph
from ecgc.analysis.context.parts import Parts, Size
from ecgc.analysis.context.search import MapSearch, PartialMap
from ecgc.analysis.limits import Budget
from ecgc.analysis.repeats import spread
from ecgc.analysis.results import Analysis, Construct
from ecgc.analysis.semspec import Semspec
from ecgc.features import UNTYPED, Unifier

CONTEXT_ROLE = "@context"


class Resolver:
    """Finds the maximal resolution maps of an analysis. `weigh` gives a mapped size's worth."""

    def __init__(
        self,
        analysis: Analysis,
        context: ContextGraph,
        weigh: Callable[[Size], float] = sum,
        budget: Budget | None = None,
    ) -> None:
        self.analysis, self.context = analysis, context
        semspec, types, lattice = Semspec(analysis), analysis.graph.types, analysis.grammar.lattice
        self.parts = parts = Parts.of(semspec, analysis)
        self.items = [node for node in semspec.instances if types[node] != UNTYPED]
        unifier = Unifier(lattice)
        unifier.add(analysis.graph)
        self.offset = unifier.add(context.graph)
        self.names = {self.offset + node: name for name, node in context.items.items()}
        candidates = {
            item: {
                self.offset + node: parts.mapped(item, context.parts, node)
                for node in context.items.values()
                if lattice.admits(types[item], context.graph.types[node])
            }
            for item in self.items
        }
        self._search = MapSearch(
            unifier,
            candidates,
            list(self.names),
            lambda mapped: weigh(parts.measure(mapped)),
            budget,
        )

    @cached_property
    def best(self) -> "Resolution":
        """A maximal map with the best resolution score."""
        return Resolution(self, self._search.best())

    def maps(self) -> Iterator["Resolution"]:
        """Every valid map with the most bindings, found as it is asked for."""
        most = len(self.best.bindings)
        for state in self._search.maps(lambda bound: bound.bindings >= most):
            yield Resolution(self, state)

    @property
    def exhaustive(self) -> bool:
        """False once a search has been cut short, so that maps may be missing."""
        return self._search.exhaustive


class Resolution:
    """A valid resolution map."""

    def __init__(self, resolver: Resolver, state: PartialMap) -> None:
        self.resolver, self._unifier = resolver, state.unifier
        bound = (item for item in resolver.items if item in state.bindings)
        self.bindings = {item: resolver.names[state.bindings[item]] for item in bound}
        """From nodes of the analysis to the variables of context items."""
        self.mapped = resolver.parts.measure(state.mapped)

    def sizes(self) -> tuple[Size, Size]:
        """What is mapped of the semspec, and all of it. Items with one referent count as one."""
        resolver, parts = self.resolver, self.resolver.parts
        firsts = {name: item for item, name in reversed(self.bindings.items())}
        if len(firsts) == len(self.bindings):
            return self.mapped, parts.size
        unifier = Unifier(resolver.analysis.grammar.lattice)
        unifier.add(resolver.analysis.graph)
        for item, name in self.bindings.items():
            unifier.unify(firsts[name], item)
        merged, context, mapped = parts.merged(unifier.find), resolver.context, 0
        for name, item in firsts.items():
            mapped |= merged.mapped(unifier.find(item), context.parts, context.items[name])
        return merged.measure(mapped), merged.size

    @cached_property
    def evidence(self) -> int:
        """How much of the context bears the analysis out.

        It is counted in the context, so a larger semspec earns nothing by its size. Nor does a
        bare "it", whose type stands at the top of its hierarchy and would fit any item there.
        """
        resolver, context = self.resolver, self.resolver.context
        types, lattice = resolver.analysis.graph.types, resolver.analysis.grammar.lattice
        confirmed = 0
        for item, name in self.bindings.items():
            node = context.items[name]
            parts = context.parts.mapped(node, resolver.parts, item)
            type = lattice.settled(types[item])
            is_vague = not lattice.parents[type] and type != context.graph.types[node]
            if not is_vague or parts != context.parts.own[node]:
                confirmed |= parts
        return confirmed.bit_count()

    def referent(self, node: int) -> str | None:
        """The context item that a node of the analysis is, by a direct or an inferred binding."""
        return self._referents.get(self._unifier.find(node))

    @cached_property
    def _referents(self) -> dict[int, str]:
        return {self._unifier.find(node): name for node, name in self.resolver.names.items()}

    @cached_property
    def resolved(self) -> Analysis:
        """The analysis with the bindings enforced. Its node 0 has all items under `@context`."""
        analysis, unifier = self.resolver.analysis, self._unifier.copy()
        unifier.link(0, CONTEXT_ROLE, self.resolver.offset)
        if unifier.lattice.member_types:
            spread(unifier)
        graph, numbers = unifier.freeze()
        moved: dict[int, Construct] = {}
        for construct in reversed(analysis.constructs):
            moved[construct.node] = construct._replace(
                node=numbers[unifier.find(construct.node)],
                children=tuple(moved[child.node] for child in construct.children),
            )
        stated = [node for node in range(self.resolver.offset) if node not in analysis.implied]
        stated += [self.resolver.offset + node for node in self.resolver.context.parts.roles]
        return evolve(
            analysis,
            roots=tuple(moved[root.node] for root in analysis.roots),
            implied=frozenset(numbers.values()) - {numbers[unifier.find(n)] for n in stated},
            graph=graph,
        )
