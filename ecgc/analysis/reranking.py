"""Ranking again, with the features that look at concepts, all the trees that are near the best.

The search leaves those trees packed. Here each of its items is split by the concepts that its
trees have, so that the cost stays polynomial however many trees there are.
"""

from collections.abc import Callable, Iterator
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ecgc.analysis.concept_events import ConceptEvents, Concepts
from ecgc.analysis.derivations import Item, Way, derivations
from ecgc.analysis.nodes import Arc, Derivation
from ecgc.analysis.search import Search, each_once
from ecgc.compiler.weights import Event
from ecgc.features import postorder

Guide = Callable[[Event], float]
"""What to add to the score for an event. With it, a trainer steers toward a known answer."""

STEPS_AT_A_TIME = 32


class Breadth(NamedTuple):
    """How far the search goes on after its best analysis. It stops at whichever comes first."""

    margin: float = 8.0
    """Below the best score."""
    steps: int = 600


def reranked(
    search: Search, events: ConceptEvents, breadth: Breadth
) -> Iterator[tuple[float, Derivation]]:
    """The trees near the best, best first by their whole scores. Then those further away."""
    return each_once(_ever_wider(search, events, breadth), search.budget)


def _ever_wider(
    search: Search, events: ConceptEvents, breadth: Breadth
) -> Iterator[tuple[float, Derivation]]:
    while True:
        widen(search, breadth)
        yield from best_packed(search, events)
        if search.bound == -inf:
            return
        breadth = Breadth(2 * breadth.margin, 2 * breadth.steps)


def widen(search: Search, breadth: Breadth) -> None:
    """Take a search to its best analysis, if it is not there yet, and then further."""
    if not search.found:
        search.advance(-1)
    floor = search.found[0].score - breadth.margin if search.found else -inf
    last_step = search.steps + breadth.steps
    while search.bound > -inf:
        # A search that starts afresh loses what it has found, and then has to go on regardless.
        if search.found and (search.bound < floor or search.steps >= last_step):
            return
        search.advance(STEPS_AT_A_TIME)


def best_packed(
    search: Search, events: ConceptEvents, guide: Guide | None = None
) -> Iterator[tuple[float, Derivation]]:
    """All the trees that a search has come upon so far, best first by their whole scores."""
    check = search.budget.check
    for goal in _split(search.found, events, guide, check):
        yield from derivations(goal, check=check)


def _split(
    goals: list[Item[Arc]], events: ConceptEvents, guide: Guide | None, check: Callable[[int], None]
) -> list[Item[Arc]]:
    """The goals, made again of items whose trees have the same concepts."""
    none: dict[Concepts, Item[Arc] | None] = {(): None}
    split: dict[Item[Arc] | None, dict[Concepts, Item[Arc] | None]] = {None: none}
    size = 0
    for item in _parts_first(goals):
        ways: dict[Concepts, list[Way[Arc]]] = {}
        for way in item.ways:
            arc = way.step
            # A part is missing only on a cycle of single constituents, which is cut here.
            for before, left in split.get(way.left, {}).items():
                for inside, right in split.get(way.right, {}).items():
                    concepts, happened, weight = events.step(arc.action, before, inside)
                    weight += arc.weight + (sum(map(guide, happened)) if guide else 0.0)
                    weight += (left.score if left else 0.0) + (right.score if right else 0.0)
                    ways.setdefault(concepts, []).append(Way(weight, arc, left, right))
        split[item] = {concepts: _packed(alike, item) for concepts, alike in ways.items()}
        size += sum(map(len, ways.values()))
        check(size)
    return [part for goal in goals for part in split[goal].values() if part]


def _packed(ways: list[Way[Arc]], original: Item[Arc]) -> Item[Arc]:
    if len(ways) > 1:
        ways.sort(key=attrgetter("score"), reverse=True)
    item = Item(ways[0], original.loop)
    item.ways = ways
    return item


def _parts_first(goals: list[Item[Arc]]) -> list[Item[Arc]]:
    """All items under the goals, each after its parts. On a cycle, after those of its best way."""

    def parts(ways: list[Way[Arc]]) -> list[Item[Arc]]:
        return [part for way in ways for part in (way.left, way.right) if part]

    def length(item: Item[Arc]) -> int:
        node = item.ways[0].step.head
        return node.end - node.start

    order = postorder(goals, lambda item: parts(item.ways))
    if not any(item.loop for item in order):
        return order
    return postorder(sorted(order, key=length), lambda item: parts(item.ways[:1]))
