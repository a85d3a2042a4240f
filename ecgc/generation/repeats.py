"""Repeated roles in generation: which member of a set is which of the target's fillers.

A shape keeps its sets, with each member under the key that the target has for it.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Set
from itertools import combinations
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve

from ecgc.compiler import Construction
from ecgc.features import Graph, Unifier, postorder
from ecgc.features.graph import Arcs
from ecgc.features.sets import CONSTANT, spread_key

if TYPE_CHECKING:
    from ecgc.generation.target import Anchors, Target


class HeldSet(NamedTuple):
    """A set whose holder is anchored at the target's node `place`."""

    node: int
    place: int
    role: str


def held_sets(unifier: Unifier, anchors: Anchors) -> list[HeldSet]:
    """The sets that anchored nodes hold."""
    sets, types = unifier.lattice.member_types, unifier.types
    return [
        HeldSet(unifier.find(holder + distance), place, role)
        for holder, place in anchors.items()
        if place >= 0
        for role, distance in unifier.arcs[holder].items()
        if types[holder + distance] in sets
    ]


def members_of(unifier: Unifier, node: int) -> dict[str, int]:
    """The members of a set, by their keys."""
    return {key: unifier.find(node + distance) for key, distance in unifier.arcs[node].items()}


def keyed_members(target: Target, unifier: Unifier, anchors: Anchors) -> dict[int, Arcs] | None:
    """New arcs for each held set. None if a member is no filler there, or is said twice."""
    keyed: dict[int, Arcs] = {}
    for node, place, role in held_sets(unifier, anchors):
        arcs: dict[str, int] = {}
        for old, member in members_of(unifier, node).items():
            filler = anchors[member]
            if filler < 0:
                continue
            key = spread_key(role, filler)
            if key not in target.roles[place]:
                return None
            if filler >= target.size or old.startswith(CONSTANT):
                key = CONSTANT + key
            elif arcs.get(key, member - node) != member - node:
                return None
            arcs[key] = member - node
        keyed[node] = arcs
    return keyed


def keys_of_members(unifier: Unifier, holder: int) -> set[str]:
    """The target's keys of all that a node has in its sets."""
    fillers = (unifier.find(holder + distance) for distance in unifier.arcs[holder].values())
    sets = (node for node in fillers if unifier.types[node] in unifier.lattice.member_types)
    return {key.removeprefix(CONSTANT) for node in sets for key in unifier.arcs[node]}


def with_members_as_roles(graph: Graph, node: int, sets: Mapping[int, int]) -> dict[str, int]:
    """The roles of a shape's node as the target has them: a key for each member of a set."""
    roles = graph.roles(node)
    for role in [role for role, n in roles.items() if graph.types[n] in sets] if sets else ():
        members = graph.roles(roles.pop(role))
        roles |= {key.removeprefix(CONSTANT): member for key, member in members.items()}
    return roles


def without_absent_members(construction: Construction, graph: Graph) -> Iterator[Graph]:
    """A template, and then as it is without the members that optional constituents bring."""
    yield graph
    optional = {member.name for member in construction.constituents if member.presence.absent}
    brought = [
        (binding.left, binding.right)
        for binding in (construction.bindings if optional else ())
        if binding.includes and binding.right and binding.right[0] in optional
    ]
    names = sorted({right[0] for _, right in brought})
    for absent in (each for size in range(len(names)) for each in combinations(names, size + 1)):
        arcs = list(graph.arcs)
        for left, right in brought:
            node, member = graph.at(*left), graph.at(*right)
            if node is not None and right[0] in absent:
                arcs[node] = {key: d for key, d in arcs[node].items() if node + d != member}
        yield evolve(graph, arcs=arcs)


Spoken = dict[tuple[int, str], set[int]]
"""By holder and role, the positions among its fillers of those that a construct has words for."""


def spoken(target: Target, unifier: Unifier, anchors: Anchors, open_roles: Set[str]) -> Spoken:
    """The members of held sets, but for those that a constituent has yet to bring."""
    sets, types = unifier.lattice.member_types, unifier.types

    def below(node: int) -> list[int]:
        fillers = [node + distance for distance in unifier.arcs[node].values()]
        return [] if any(types[n] in sets for n in fillers) else [*map(unifier.find, fillers)]

    slots = (unifier.follow(0, role) for role in open_roles)
    awaited = {anchors.get(node) for node in postorder(filter(None, slots), below)}
    found: Spoken = {}
    for node, place, role in held_sets(unifier, anchors):
        fillers = target.lists.get((place, role), ())
        said = {anchors[member] for member in members_of(unifier, node).values()} - awaited
        found[place, role] = {number for number, each in enumerate(fillers) if each in said}
    return found


def goes_on_in_order(before: Spoken, after: Spoken) -> bool:
    """Whether a construct's words so far say a run of each role's fillers, from left to right.

    There are only quadratically many runs, where the sets of fillers double with each.
    """
    return all(
        max(run) - min(run) < len(run) and min(run) == min(before.get(key) or run)
        for key, run in after.items()
        if run
    )
