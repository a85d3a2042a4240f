"""From an analysis to its meaning as a graph."""

from attrs import evolve

from ecgc.analysis.concepts import concept_of
from ecgc.analysis.provenance import AnalysisProvenance
from ecgc.analysis.results import Analysis
from ecgc.analysis.semspec import Semspec
from ecgc.features import postorder, role_name
from ecgc.meaning import Item, Meaning, Role, same


def meaning_of(analysis: Analysis) -> Meaning:
    """The semspec's nodes and filled roles. A variable is a node's number in `analysis.nodes`."""
    semspec, nodes = Semspec(analysis), analysis.nodes
    lattice, types = analysis.grammar.lattice, analysis.graph.types
    held = {filler for roles in semspec.roles.values() for filler in roles.values()}
    items: dict[str, Item] = {}
    literals = set()
    regions = _regions(semspec)
    named = _named(analysis) if analysis.grammar.guessing.namings else {}
    for node in regions:
        value = nodes[node].value
        if value is None:
            roles = []
            for key, filler in semspec.roles[node].items():
                name, text = role_name(key), nodes[filler].value
                roles.append(Role(name, str(filler)) if text is None else Role(name, text, True))
            items[str(node)] = Item(
                named.get(node) or concept_of(lattice, types[node]), tuple(roles)
            )
        elif node not in held:
            items[str(node)] = Item(value)
            literals.add(str(node))
    tops = tuple(str(top) for top in _unconnected(semspec, regions) if str(top) in items)
    return Meaning(
        items, tops, literals=frozenset(literals), provenance=AnalysisProvenance(analysis)
    )


def has_meaning(analysis: Analysis, meaning: Meaning) -> bool:
    """Whether an analysis means just this. The meaning need not repeat what is only excluded."""
    if same(meaning, meaning_of(analysis)):
        return True
    lattice, graph = analysis.grammar.lattice, analysis.graph
    types = list(map(lattice.without_exclusions, graph.types)) if lattice.choices else graph.types
    plain = evolve(analysis, graph=evolve(graph, types=types))
    return types != graph.types and same(meaning, meaning_of(plain))


def _named(analysis: Analysis) -> dict[int, str]:
    """The concept of each node that a word with a `//@ names` line means."""
    nodes, named = analysis.nodes, {}
    for construct in analysis.constructs:
        naming = analysis.grammar.guessing.namings.get(analysis.graph.types[construct.node])
        if naming:
            own = nodes[construct.node].roles
            form = {role: nodes[node].value or "" for role, node in nodes[own["f"]].roles.items()}
            named[own["m"]] = naming.name(form)
    return named


def _regions(semspec: Semspec) -> dict[int, int]:
    """Each node with the first top that reaches it, breadth first from each top in turn."""
    regions: dict[int, int] = {}
    seen = set(semspec.tops)
    for top in semspec.tops:
        queue = [top]
        for node in queue:
            regions[node] = top
            for filler in semspec.roles[node].values():
                if filler not in seen:
                    seen.add(filler)
                    queue.append(filler)
    return regions


def _unconnected(semspec: Semspec, regions: dict[int, int]) -> list[int]:
    """The first of the tops in each connected graph. A shared value connects nothing."""
    touching: dict[int, list[int]] = {top: [] for top in semspec.tops}
    for node, region in regions.items():
        for filler in semspec.roles[node].values():
            if regions[filler] != region and semspec.nodes[filler].value is None:
                touching[region].append(regions[filler])
                touching[regions[filler]].append(region)
    firsts: list[int] = []
    connected: set[int] = set()
    for top in semspec.tops:
        if top not in connected:
            firsts.append(top)
            connected.update(postorder([top], touching.__getitem__))
    return firsts
