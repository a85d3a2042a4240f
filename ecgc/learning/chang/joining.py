"""Joining (thesis 6.3.3): two constructions that compete for a constituent become one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from ecgc.analysis import Construct
from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import Pattern, moved
from ecgc.learning.inventory.taxonomy import Taxonomy


class Competition(NamedTuple):
    """A root construct has a constituent that a rival construction would take with another root."""

    root: Construct
    rival: str
    other: Construct
    own: str
    """A construction in the root that the rival does not want."""
    joined: Pattern


def join(
    schemas: Taxonomy, a: Pattern, b: Pattern, places: Sequence[int], others: Sequence[int]
) -> Pattern | None:
    """The union, given where each one's constituents go in it. They have one place in common.

    None unless that has one type in both, and each has its meaning from a constituent.
    """
    types = dict(zip(places, a.constituents, strict=True))
    if a.head is None or b.head is None:
        return None
    if any(
        types.setdefault(p, type) != type for p, type in zip(others, b.constituents, strict=True)
    ):
        return None
    leader, where = (b, others) if places[a.head] in others else (a, places)
    is_narrower = places[a.head] == others[b.head] and schemas.under(a.meaning, b.meaning)
    sides = ((a, places), (b, others))
    bindings = (moved(each, dict(enumerate(at))) for side, at in sides for each in side.bindings)
    meets = {at[i] for side, at in sides for i in side.meets if at[i + 1] == at[i] + 1}
    return Pattern(
        tuple(types[place] for place in sorted(types)),
        where[leader.head or 0],
        a.meaning if is_narrower else leader.meaning,
        frozenset(bindings),
        frozenset(meets),
        a.discourse or b.discourse,
    )


def competitions(inventory: GrowingInventory, heard: Comprehension) -> Iterator[Competition]:
    """Between neighbouring roots, with rivals of two constituents that are true of the context."""
    names = inventory.grammar.lattice.names
    candidates = (
        (names[type], inventory.pattern(names[type])) for type in heard.candidates.reaches
    )
    rivals = sorted(
        (name, p) for name, p in candidates if p and p.is_plain and len(p.constituents) == 2
    )
    roots = [root for root in heard.analysis.roots if any(heard.referents[root])]
    neighbours = (
        pair for left, right in pairwise(roots) for pair in ((left, right), (right, left))
    )
    for root, other in neighbours:
        pattern = inventory.pattern(root.name)
        if pattern is None or not pattern.is_plain:
            continue
        spoken = sorted([*root.children, other], key=lambda construct: construct.start)
        places = [*map(spoken.index, root.children)]
        for (name, rival), shared in product(rivals, root.children):
            pair = (shared, other) if shared.start < other.start else (other, shared)
            if _fits(inventory, heard, rival, pair):
                joined = join(inventory.schemas, pattern, rival, places, [*map(spoken.index, pair)])
                own = next(child.name for child in root.children if child is not shared)
                yield from [Competition(root, name, other, own, joined)] if joined else ()


def _fits(
    inventory: GrowingInventory,
    heard: Comprehension,
    rival: Pattern,
    pair: tuple[Construct, Construct],
) -> bool:
    under = inventory.constructions.under
    return (
        all(under(c.name, type) for c, type in zip(pair, rival.constituents, strict=True))
        and (not rival.meets or heard.touch(*pair))
        and any(heard.scene.groundings(rival, [heard.referents[c] for c in pair]))
    )
