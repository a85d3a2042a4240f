"""Matching for corpora that were made from terms, which spell an entity again where it recurs."""

from functools import cache
from typing import NamedTuple

from ecgc.features import postorder
from ecgc.meaning.graph import Edge, Meaning
from ecgc.meaning.matching import respelled, same


def same_but_for_copies(expected: Meaning, found: Meaning) -> bool:
    """As `same`, but a shared node also counts as copies: whole, or bare after the first."""
    if same(expected, found):
        return True
    if _concepts(expected) != _concepts(found):
        return False
    expected = respelled(expected, found.role_names)
    rooted = len(expected.tops) == 1
    terms: dict[object, int] = {}
    return any(
        _terms(expected, rooted, whole, terms) == _terms(found, rooted, whole, terms)
        for whole in (False, True)
    )


def _concepts(meaning: Meaning) -> set[str]:
    return {item.concept for item in meaning.items.values()}


class _Copy(NamedTuple):
    """A place in a term where a node is spelled."""

    node: str
    bare: bool
    """Whether it has only its concept and its constants there."""
    above: frozenset[str]
    """The nodes on the way to it that it leads back to. A cycle is cut at those."""


def _terms(
    meaning: Meaning, rooted: bool, whole: bool, terms: dict[object, int]
) -> tuple[list[int], list[int]]:
    """The term of the top, and those of the graphs that it does not reach."""
    tops = meaning.tops[:1] if rooted else ()
    apart = sorted(_term(meaning, source, whole, terms) for source in meaning.sources(tops))
    return [_term(meaning, top, whole, terms) for top in tops], apart


def _term(meaning: Meaning, top: str, whole: bool, terms: dict[object, int]) -> int:
    """A number that is the same for the same term. `terms` has those given out so far."""
    firsts = _first_mentions(meaning, top)

    @cache
    def reach(node: str) -> set[str]:
        return meaning.reach([node])

    def arguments(copy: _Copy) -> list[tuple[str, _Copy]]:
        found = []
        for name, filler, constant in () if copy.bare else meaning.items[copy.node].roles:
            if constant:
                continue
            if whole:
                above = (copy.above | {copy.node}) & reach(filler)
                found.append((name, _Copy(filler, filler in copy.above, above)))
            else:
                bare = Edge(copy.node, name, filler) not in firsts
                found.append((name, _Copy(filler, bare, frozenset())))
        return found

    start = _Copy(top, False, frozenset())
    numbers: dict[_Copy, int] = {}
    for copy in postorder([start], lambda each: [below for _, below in arguments(each)]):
        concept, roles = meaning.items[copy.node]
        constants = frozenset(role for role in roles if role.constant)
        below = sorted((name, numbers[argument]) for name, argument in arguments(copy))
        numbers[copy] = terms.setdefault((concept, constants, *below), len(terms))
    return numbers[start]


def _first_mentions(meaning: Meaning, top: str) -> set[Edge]:
    """The edge by which each node is first reached: breadth first, and by the names of roles."""
    firsts: set[Edge] = set()
    queue, seen = [top], {top}
    for node in queue:
        for name, filler, constant in sorted(meaning.items[node].roles, key=lambda role: role.name):
            if not constant and filler not in seen:
                firsts.add(Edge(node, name, filler))
                queue.append(filler)
                seen.add(filler)
    return firsts
