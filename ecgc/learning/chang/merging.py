"""Merging (thesis 6.3.2): the generalization of two constructions becomes their parent."""

from collections.abc import Iterable, Iterator
from functools import partial

from attrs import evolve

from ecgc.learning.chang.alignment import Alignment, Relation, align, common_meaning
from ecgc.learning.chang.counting import fill
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import CategoryPattern, Pattern
from ecgc.learning.inventory import OWN


def merges(
    inventory: GrowingInventory, used: Iterable[str], primed: Iterable[str], parameters: Parameters
) -> Iterator[Operation]:
    """For each construction in use, the merge with the closest of those that are primed.

    A construction that has been merged is represented by its merge.
    """
    partners = [(name, inventory.pattern(name)) for name in primed]
    for name in used:
        pattern = inventory.pattern(name)
        aligned = (
            align(inventory, name, partner, parameters.merge_distance)
            for partner, other in partners
            if partner != name and pattern and other and _are_alike(pattern, other, parameters)
        )
        alignments = [each for each in aligned if each and is_mergeable(inventory, each)]
        closest = min(alignments, key=lambda alignment: alignment.distance, default=None)
        if closest:
            perform = partial(merge, alignment=closest, members=parameters.leap_members)
            yield Operation("merge", (closest.first, closest.second), perform)


def _are_alike(a: Pattern, b: Pattern, parameters: Parameters) -> bool:
    """A merge may drop constraints, but not those that say why its constituents go together."""
    if a.head != b.head or a.family != b.family:
        return False
    waiting_to_split = any(binding.is_typing for binding in a.bindings | b.bindings)
    return not waiting_to_split and bool(a.bindings & b.bindings or parameters.idle_words)


def is_mergeable(inventory: GrowingInventory, alignment: Alignment) -> bool:
    """There is global shared structure, and the generalized types still have its roles."""
    if alignment.relation is Relation.INCOMPARABLE:
        return False
    a, b = _patterns(inventory, alignment)
    shared = a.with_bindings(a.bindings & b.bindings, a.discourse)
    schemas = {OWN: inventory.schemas.common(a.meaning, b.meaning)[0].name}
    for position, pair in enumerate(zip(a.constituents, b.constituents, strict=True)):
        common = common_meaning(inventory, *pair)
        if common:
            schemas[position] = common.name
    if a.head is not None:
        schemas[a.head] = schemas[OWN]
    return all(shared.roles(owner) <= {*inventory.roles(s)} for owner, s in schemas.items())


def _patterns(inventory: GrowingInventory, alignment: Alignment) -> tuple[Pattern, Pattern]:
    a, b = inventory.pattern(alignment.first), inventory.pattern(alignment.second)
    assert a and b
    return a, b


def merge(inventory: GrowingInventory, alignment: Alignment, members: int = 3) -> str:
    """The relational merge of figure 6.10. If one of the two covers the other, it is the merge."""
    a, b = _patterns(inventory, alignment)
    pairs = zip(a.constituents, b.constituents, strict=True)
    pattern = evolve(
        a.with_bindings(a.bindings & b.bindings, a.discourse),
        constituents=tuple(merge_constituents(inventory, *pair, members) for pair in pairs),
        meaning=inventory.schemas.common(a.meaning, b.meaning)[0].name,
        meets=a.meets & b.meets,
    )
    sources = inventory[alignment.first], inventory[alignment.second]
    is_new = inventory.name_of(pattern) is None
    merged = inventory.add(pattern, sum(source.count for source in sources))
    for source in sources:
        inventory.link(source.name, merged)
        for constituent, fillers in source.filler_counts.items() if is_new else ():
            for filler, times in fillers.items():
                fill(inventory[merged], constituent, filler, times)
    return merged


def merge_constituents(inventory: GrowingInventory, a: str, b: str, members: int = 3) -> str:
    """The constituent merge of figure 6.11, which forms a category where none will do."""
    common = common_meaning(inventory, a, b)
    meaning = common and common.name
    for name, _ in inventory.constructions.common(a, b):
        if name in (a, b) or inventory.meaning(name) == meaning:
            return name
    assert meaning
    if warrants_leap(inventory, meaning, (a, b), members):
        return inventory.add(CategoryPattern(meaning), 0)
    return inventory.add(CategoryPattern(meaning, frozenset((a, b))), 0)


def warrants_leap(
    inventory: GrowingInventory, schema: str, known: Iterable[str], members: int
) -> bool:
    """The inductive leap condition: whether a category should take all that mean its schema.

    It should if the known constructions cover enough of the schema's subcases, or more than half of
    them; or if they all mean the schema itself.
    """
    names = (each for name in known for each in (name, *inventory.subcases(name)))
    meanings = {inventory.meaning(name) for name in names} - {None}
    above = {a for meaning in meanings if meaning for a in inventory.schemas.ancestors(meaning)}
    subcases = inventory.subschemas[schema]
    covered = len(above.intersection(subcases))
    return meanings == {schema} or covered >= members or 2 * covered > len(subcases)
