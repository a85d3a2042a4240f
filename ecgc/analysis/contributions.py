"""What each construct of an analysis adds to the semspec: its meaning pole, and what it evokes."""

from functools import lru_cache

from ecgc.analysis.memo import Memo
from ecgc.analysis.results import Analysis, Construct
from ecgc.compiler import Grammar
from ecgc.compiler.model import Path
from ecgc.features import Graph

Contribution = tuple[Construct, int | None, list[int]]
"""A construct, its meaning pole if that says anything, and its evoked nodes. It is a plain tuple
since every construct of every analysis in a batch gets one."""


@lru_cache(maxsize=2)
def _meaning_members(grammar: Grammar) -> Memo[int, tuple[tuple[str, ...], tuple[Path, ...]]]:
    """What each construction evokes and leaves out, worked out when it is first asked for."""
    constructions = grammar.constructions
    return Memo(lambda type: (constructions[type].evoked, constructions[type].left_out))


def contributions(analysis: Analysis) -> list[Contribution]:
    """One for each construct, parents first. What a construction leaves out is in none."""
    graph, members = analysis.graph, _meaning_members(analysis.grammar)
    types, values, arcs = graph.types, graph.values, graph.arcs
    found: list[Contribution] = []
    ignored: set[int] = set()
    for construct in analysis.constructs:
        node = construct.node
        if node in ignored:
            ignored.update(child.node for child in construct.children)
            found.append((construct, None, []))
            continue
        roles = arcs[node]
        names, left_out = members[types[node]]
        if left_out:
            ignored.update(_ends(graph, node, left_out))
        pole = node + roles["m"] if "m" in roles else None
        if pole is not None and (
            pole in ignored or not (types[pole] or arcs[pole] or values[pole] is not None)
        ):
            pole = None
        evoked = [node + roles[name] for name in names if name in roles] if names else []
        if ignored:
            evoked = [each for each in evoked if each not in ignored]
        found.append((construct, pole, evoked))
    return found


def _ends(graph: Graph, start: int, paths: tuple[Path, ...]) -> list[int]:
    """The nodes that paths lead to. One through an absent constituent may lead nowhere."""
    ends = []
    for path in paths:
        node = start
        for role in path:
            if role not in graph.arcs[node]:
                break
            node += graph.arcs[node][role]
        else:
            ends.append(node)
    return ends
