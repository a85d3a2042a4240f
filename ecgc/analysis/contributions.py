"""What each construct of an analysis adds to the semspec: its meaning pole, and what it evokes."""

from functools import lru_cache
from typing import NamedTuple

from ecgc.analysis.memo import Memo
from ecgc.analysis.omissions import contributed
from ecgc.analysis.results import Analysis, Construct
from ecgc.compiler import Grammar, Member
from ecgc.compiler.model import Path
from ecgc.features import Graph

Contribution = tuple[Construct, int | None, list[int]]
"""A construct, its meaning pole if that says anything, and its evoked nodes. It is a plain tuple
since every construct of every analysis in a batch gets one."""


class _MeaningMembers(NamedTuple):
    evoked: tuple[str, ...]
    left_out: tuple[Path, ...]
    omissible: tuple[Member, ...]


@lru_cache(maxsize=2)
def _meaning_members(grammar: Grammar) -> Memo[int, _MeaningMembers]:
    """Those of each construction, worked out when they are first asked for."""

    def members_of(type: int) -> _MeaningMembers:
        construction = grammar.constructions[type]
        omissible = (member for member in construction.constituents if member.presence.omissible)
        return _MeaningMembers(construction.evoked, construction.left_out, tuple(omissible))

    return Memo(members_of)


def contributions(analysis: Analysis, with_omitted: bool = False) -> list[Contribution]:
    """One for each construct, parents first. What a construction leaves out is in none.

    With `with_omitted`, a construct also evokes what its omitted constituents mean.
    """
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
        names, left_out, omissible = members[types[node]]
        if left_out:
            ignored.update(_ends(graph, node, left_out))
        pole = node + roles["m"] if "m" in roles else None
        if pole is not None and (
            pole in ignored or not (types[pole] or arcs[pole] or values[pole] is not None)
        ):
            pole = None
        evoked = [node + roles[name] for name in names if name in roles] if names else []
        if omissible and with_omitted:
            evoked += _omitted_nodes(analysis, construct, omissible, ignored)
        if ignored:
            evoked = [each for each in evoked if each not in ignored]
        found.append((construct, pole, evoked))
    return found


def _omitted_nodes(
    analysis: Analysis, construct: Construct, omissible: tuple[Member, ...], ignored: set[int]
) -> list[int]:
    """A slot that holds no construct was omitted. A gap holds its filler."""
    graph, slots = analysis.graph, analysis.graph.roles(construct.node)
    passed_over = ignored.union(each.node for each in analysis.constructs)
    paths = (
        (member.name, name)
        for member in omissible
        if slots[member.name] not in passed_over
        for name in contributed(analysis.grammar, member)
    )
    return _ends(graph, construct.node, tuple(paths))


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
