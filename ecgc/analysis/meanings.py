"""From an analysis to its meaning as a graph."""

from functools import partial

from ecgc.analysis.results import Analysis
from ecgc.analysis.semspec import Semspec
from ecgc.features import Graph, Lattice, postorder
from ecgc.meaning import UNTYPED_CONCEPT, Item, Meaning, Role


def meaning_of(analysis: Analysis) -> Meaning:
    """The semspec's nodes and filled roles. A variable is a node's number in `analysis.nodes`."""
    semspec, nodes = Semspec(analysis), analysis.nodes
    held = {filler for roles in semspec.roles.values() for filler in roles.values()}
    items: dict[str, Item] = {}
    literals = set()
    for node in _from_the_tops_down(semspec):
        value = nodes[node].value
        if value is None:
            filled = semspec.roles[node].items()
            roles = tuple(_role(name, filler, nodes[filler].value) for name, filler in filled)
            items[str(node)] = Item(nodes[node].type or UNTYPED_CONCEPT, roles)
        elif node not in held:
            items[str(node)] = Item(value)
            literals.add(str(node))
    tops = [str(top) for top in semspec.tops if str(top) in items]
    kinds = partial(_kinds, analysis.grammar.lattice, analysis.graph)
    return Meaning(items, _unconnected(items, tops), literals=frozenset(literals), kinds=kinds)


def _from_the_tops_down(semspec: Semspec) -> list[int]:
    """Breadth first from each top in turn."""
    order: list[int] = []
    seen = set(semspec.tops)
    for top in semspec.tops:
        queue = [top]
        for node in queue:
            for filler in semspec.roles[node].values():
                if filler not in seen:
                    seen.add(filler)
                    queue.append(filler)
        order += queue
    return order


def _role(name: str, filler: int, value: str | None) -> Role:
    return Role(name, str(filler)) if value is None else Role(name, value, constant=True)


def _unconnected(items: dict[str, Item], tops: list[str]) -> tuple[str, ...]:
    """The first of the tops in each connected graph."""
    if len(tops) < 2:
        return tuple(tops)
    graph = Meaning(items)
    firsts: list[str] = []
    connected: set[str] = set()
    for top in tops:
        if top not in connected:
            firsts.append(top)
            connected.update(postorder([top], graph.neighbours))
    return tuple(firsts)


def _kinds(lattice: Lattice, graph: Graph, variable: str) -> set[str]:
    return {lattice.names[each] for each in lattice.ancestors(graph.types[int(variable)])}
