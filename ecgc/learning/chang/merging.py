"""Merging (thesis 6.3.2): the generalization of some constructions becomes their parent."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from attrs import evolve

from ecgc.learning.chang.alignment import (
    Relation,
    align,
    common_schema,
    schema_distance,
    shared_category,
)
from ecgc.learning.chang.counting import fill
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import CategoryPattern, Pattern
from ecgc.learning.inventory import OWN


def merges(
    inventory: GrowingInventory, used: Iterable[str], primed: Iterable[str], parameters: Parameters
) -> Iterator[Operation]:
    """Each construction in use with the closest primed one, and with all that would follow.

    A new category often costs more than two constructions save, and less than several do. A
    construction that has been merged is represented by its merge.
    """
    partners = {name: inventory.pattern(name) for name in primed}
    for name in used:
        pattern = inventory.pattern(name)
        alike = [
            partner
            for partner, other in partners.items()
            if partner != name and pattern and other and _are_alike(pattern, other)
        ]
        closest = _closest(inventory, name, alike, parameters.merge_distance)
        if closest:
            pair = (name, closest)
            group = _gathered(inventory, pair, alike, parameters.merge_distance)
            for sources in dict.fromkeys((pair, group)):
                perform = partial(merge, names=sources, parameters=parameters)
                yield Operation("merge", sources, perform)


def _are_alike(a: Pattern, b: Pattern) -> bool:
    if a.family != b.family or not (a.is_plain and b.is_plain):
        return False
    waiting_to_split = any(binding.is_typing for binding in a.bindings | b.bindings)
    return not waiting_to_split


def _closest(
    inventory: GrowingInventory, name: str, partners: Iterable[str], farthest: int
) -> str | None:
    distances = {}
    for partner in partners:
        alignment = align(inventory, name, partner, farthest)
        is_total = alignment and alignment.relation is not Relation.INCOMPARABLE
        if alignment and is_total and _is_mergeable(inventory, (name, partner)):
            distances[partner] = alignment.distance
    return min(distances, key=distances.__getitem__, default=None)


def _gathered(
    inventory: GrowingInventory, pair: Sequence[str], partners: Sequence[str], farthest: int
) -> tuple[str, ...]:
    """A pair, and the partners that one merge after another would bring in."""
    group, size = list(pair), 0
    while len(group) > size:
        size = len(group)
        for partner in partners:
            is_near = partner not in group and _is_near(inventory, group, partner, farthest)
            if is_near and _is_mergeable(inventory, (*group, partner)):
                group.append(partner)
    return tuple(group)


def _is_near(inventory: GrowingInventory, group: Sequence[str], name: str, farthest: int) -> bool:
    """Whether each of a construction's constituents is close to what the group's have in common."""
    for *theirs, own in _columns(_patterns(inventory, (*group, name))):
        common = common_schema(inventory, map(inventory.meaning, theirs))
        meaning = inventory.meaning(own)
        is_within = own in theirs or (
            common and meaning and inventory.schemas.under(meaning, common)
        )
        is_close = schema_distance(inventory, common, meaning, farthest) is not None
        if not (is_within or is_close or shared_category(inventory, (*theirs, own), farthest)):
            return False
    return True


def _is_mergeable(inventory: GrowingInventory, names: Sequence[str]) -> bool:
    """They share a reason for their constituents to go together, which general types can state."""
    patterns = _patterns(inventory, names)
    shared = _shared(patterns)
    schemas = {OWN: common_schema(inventory, (pattern.meaning for pattern in patterns))}
    for position, column in enumerate(_columns(patterns)):
        schemas[position] = common_schema(inventory, map(inventory.meaning, column))
        if len(set(column)) > 1 and any(each.closed for each in _patterns(inventory, column)):
            return False  # the affix that marks a role would be lost
    if shared.head is not None:
        schemas[shared.head] = schemas[OWN]
    has_roles = all(shared.roles(owner) <= {*inventory.roles(s)} for owner, s in schemas.items())
    return bool(shared.bindings and schemas[OWN] and has_roles)


def _patterns(inventory: GrowingInventory, names: Iterable[str]) -> list[Pattern]:
    return list(filter(None, map(inventory.pattern, names)))


def _columns(patterns: Iterable[Pattern]) -> list[tuple[str, ...]]:
    """For each position, the constituents that the patterns have there."""
    return list(zip(*(pattern.constituents for pattern in patterns), strict=True))


def _shared(patterns: Sequence[Pattern]) -> Pattern:
    """The first, with only the constraints that all have."""
    bindings = frozenset.intersection(*(pattern.bindings for pattern in patterns))
    meets = frozenset.intersection(*(pattern.meets for pattern in patterns))
    return evolve(patterns[0].with_bindings(bindings, patterns[0].discourse), meets=meets)


def merge(inventory: GrowingInventory, names: Sequence[str], parameters: Parameters) -> str:
    """The relational merge of figure 6.10. If one of them covers the others, it is the merge."""
    patterns = _patterns(inventory, names)
    pattern = evolve(
        _shared(patterns),
        constituents=tuple(
            merge_constituents(inventory, c, parameters) for c in _columns(patterns)
        ),
        meaning=common_schema(inventory, (each.meaning for each in patterns)) or "",
    )
    sources = [inventory[name] for name in names]
    is_new = inventory.name_of(pattern) is None
    merged = inventory.add(pattern, sum(source.count for source in sources))
    for source in sources:
        if inventory.can_be_subcase(source.name):
            inventory.link(source.name, merged)
            for constituent, fillers in source.filler_counts.items() if is_new else ():
                for filler, times in fillers.items():
                    fill(inventory[merged], constituent, filler, times)
    return merged


def merge_constituents(
    inventory: GrowingInventory, names: Sequence[str], parameters: Parameters
) -> str:
    """The constituent merge of figure 6.11, which forms a category where none will do."""
    meanings = [inventory.meaning(name) for name in names]
    meaning, farthest = common_schema(inventory, meanings), parameters.merge_distance
    for above in inventory.constructions.ancestors(names[0]):
        covers = all(inventory.constructions.under(name, above) for name in names)
        if covers and (above in names or inventory.meaning(above) == meaning):
            return above
    assert meaning
    if warrants_leap(inventory, meaning, names, parameters.leap_members):
        return inventory.add(CategoryPattern(meaning), 0)
    distances = (schema_distance(inventory, meanings[0], each, farthest) for each in meanings)
    shared = shared_category(inventory, names, farthest) if None in distances else None
    return shared or inventory.add(CategoryPattern(meaning, frozenset(names)), 0)


def warrants_leap(
    inventory: GrowingInventory, schema: str, known: Iterable[str], members: int
) -> bool:
    """The inductive leap condition: whether a category should take all that mean its schema.

    It should if the known constructions mean enough different schemas below it, or cover more than
    half of its subcases; or if they all mean the schema itself.
    """
    names = (each for name in known for each in (name, *inventory.subcases(name)))
    meanings = {inventory.meaning(name) for name in names} - {None}
    above = {a for meaning in meanings if meaning for a in inventory.schemas.ancestors(meaning)}
    subcases = inventory.subschemas[schema]
    covered = len(above.intersection(subcases))
    return meanings == {schema} or len(meanings) >= members or 2 * covered > len(subcases)
