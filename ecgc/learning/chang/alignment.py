"""Structural alignment (thesis 6.3.1): what two relational constructions have in common."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import Constraint, Pattern, moved
from ecgc.learning.inventory import Order
from ecgc.learning.inventory.taxonomy import Taxonomy

UNMAPPED = 1_000
"""Added to the position of a constituent that has no counterpart."""


class Relation(StrEnum):
    """How one thing compares with another in generality."""

    EQUIVALENT = "≈"
    MORE_SPECIFIC = "≺"
    MORE_GENERAL = "≻"
    RELATED = "∼"
    INCOMPARABLE = "⊥"


class Alignment(NamedTuple):
    """Figure 6.8. The shared constraints are in terms of the first construction."""

    first: str
    second: str
    pairs: tuple[tuple[int, int], ...]
    """The constituent map, by position."""
    distance: int
    shared: frozenset[Constraint]
    constituents: Relation
    constraints: Relation
    poles: Relation

    @property
    def relation(self) -> Relation:
        """How the first construction compares with the second as a whole."""
        return composite((self.constituents, self.constraints, self.poles))


def composite(relations: Iterable[Relation]) -> Relation:
    """The relation of two wholes whose parts have these relations."""
    found = set(relations) - {Relation.EQUIVALENT}
    if Relation.INCOMPARABLE in found:
        return Relation.INCOMPARABLE
    return Relation.RELATED if len(found) > 1 else next(iter(found), Relation.EQUIVALENT)


def compare(taxonomy: Taxonomy, a: str, b: str) -> Relation:
    """The relation of one type to another."""
    if not taxonomy.common(a, b):
        return Relation.INCOMPARABLE
    return _by_inclusion(taxonomy.under(a, b), taxonomy.under(b, a))


def _by_inclusion(narrower: bool, wider: bool) -> Relation:
    if narrower:
        return Relation.EQUIVALENT if wider else Relation.MORE_SPECIFIC
    return Relation.MORE_GENERAL if wider else Relation.RELATED


def common_schema(inventory: GrowingInventory, schemas: Iterable[str | None]) -> str | None:
    """Their least common ancestor, if they are all schemas and have one."""
    found, *others = dict.fromkeys(schemas)
    for other in others:
        above = inventory.schemas.common(found, other) if found and other else []
        found = above[0].name if above else None
    return found


def distance(inventory: GrowingInventory, a: str, b: str, farthest: int) -> int | None:
    """None if two constituents are too far apart to be mapped onto each other."""
    under = inventory.constructions.under
    if under(a, b) or under(b, a):
        return int(a != b)
    steps = schema_distance(inventory, inventory.meaning(a), inventory.meaning(b), farthest)
    if steps is not None:
        return 1 + steps
    return 2 + farthest if shared_category(inventory, (a, b), farthest) else None


def shared_category(inventory: GrowingInventory, names: Sequence[str], farthest: int) -> str | None:
    """Step 2 of figure 6.11: a parent of theirs whose meaning is close to their common one."""
    common = common_schema(inventory, map(inventory.meaning, names))
    above = inventory.schemas.ancestors(common) if common and farthest > 1 else {}
    for parent in (p for name in names for p in (name, *inventory.constructions.parents(name))):
        is_close = above.get(inventory.meaning(parent) or "", farthest + 1) <= farthest
        if is_close and all(inventory.constructions.under(name, parent) for name in names):
            return parent
    return None


def schema_distance(
    inventory: GrowingInventory, a: str | None, b: str | None, farthest: int
) -> int | None:
    """The steps from one schema to another by way of their least common ancestor, if few enough."""
    for common in inventory.schemas.common(a, b)[:1] if a and b else ():
        if sum(common.steps) <= farthest and 2 * max(common.steps) <= farthest + 1:
            return sum(common.steps)
    return None


def align(inventory: GrowingInventory, first: str, second: str, farthest: int) -> Alignment | None:
    """The largest map, then the closest, then that with the most shared constraints.

    A map keeps the constituents in their order. None if there is no overlap.
    """
    a, b = inventory.pattern(first), inventory.pattern(second)
    assert a and b
    for size in range(min(len(a.constituents), len(b.constituents)), 0, -1):
        found = []
        for pairs in _maps(a, b, size):
            types = [(a.constituents[i], b.constituents[j]) for i, j in pairs]
            distances = [distance(inventory, *pair, farthest) for pair in types]
            if None not in distances:
                relations = _relations(inventory, a, b, pairs)
                found.append(
                    Alignment(first, second, pairs, sum(filter(None, distances)), *relations)
                )
        if found:
            return min(found, key=lambda alignment: (alignment.distance, -len(alignment.shared)))
    return None


def _maps(a: Pattern, b: Pattern, size: int) -> Iterator[tuple[tuple[int, int], ...]]:
    for ours in combinations(range(len(a.constituents)), size):
        for theirs in combinations(range(len(b.constituents)), size):
            yield tuple(zip(ours, theirs, strict=True))


def _relations(
    inventory: GrowingInventory, a: Pattern, b: Pattern, pairs: tuple[tuple[int, int], ...]
) -> tuple[frozenset[Constraint], Relation, Relation, Relation]:
    places = {j: UNMAPPED + j for j in range(len(b.constituents))} | {j: i for i, j in pairs}
    ours = a.constraints
    theirs = {
        Order(places[c.first], places[c.second], c.meets)
        if isinstance(c, Order)
        else moved(c, places)
        for c in b.constraints
    }
    constituents = Relation.INCOMPARABLE
    if len(pairs) == len(a.constituents) == len(b.constituents):
        types = zip(a.constituents, b.constituents, strict=True)
        explicit = (compare(inventory.constructions, *pair) for pair in types)
        # Mapped constituents without a common ancestor are related by their meanings.
        constituents = composite(
            Relation.RELATED if each is Relation.INCOMPARABLE else each for each in explicit
        )
    poles = compare(inventory.schemas, a.meaning, b.meaning)
    return ours & theirs, constituents, _by_inclusion(ours >= theirs, ours <= theirs), poles
