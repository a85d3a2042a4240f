"""Whether a meaning is, or contains, an expected one. Variables and the order of roles are free."""

from collections.abc import Collection, Iterator

from attrs import evolve

from ecgc.meaning import spelling
from ecgc.meaning.graph import INVERSE, Item, Meaning, Role
from ecgc.meaning.pairing import pairings


def same(expected: Meaning, found: Meaning) -> bool:
    """Whether they are the same graph. If `expected` has one top, it is that of `found`."""
    if len(expected.items) != len(found.items):
        return False
    expected = respelled(expected, found.role_names)
    by_outline: dict[object, list[str]] = {}
    for other in found.items:
        by_outline.setdefault(_outline(found, other), []).append(other)
    options = {node: by_outline.get(_outline(expected, node), []) for node in expected.items}
    if len(expected.tops) == 1:
        top = expected.tops[0]
        options[top] = [other for other in found.tops[:1] if other in options[top]]
    return next(pairings(expected, found, options), None) is not None


def contains(found: Meaning, expected: Meaning) -> bool:
    """Whether `expected` is a part of `found`, anywhere in it, with subtypes for its concepts."""
    expected = respelled(expected, found.role_names)
    return next(occurrences(expected, found), None) is not None


def occurrences(part: Meaning, whole: Meaning) -> Iterator[dict[str, str]]:
    """Each way to pair the variables of `part` with different ones of `whole` that say as much."""
    return pairings(part, whole, candidates(part, whole))


def candidates(part: Meaning, whole: Meaning) -> dict[str, list[str]]:
    """For each node of `part`, those of `whole` that have its concept and its constants."""
    concepts = {item.concept for item in part.items.values()}
    kinds = {each: [node for node in whole.items if whole.is_a(node, each)] for each in concepts}
    options = {}
    for node, item in part.items.items():
        options[node] = kinds[item.concept]
        for constant in (role for role in item.roles if role.constant):
            options[node] = [each for each in options[node] if constant in whole.items[each].roles]
    return options


def _outline(meaning: Meaning, node: str) -> object:
    """All that a node says by itself: its concept, its constants and its number of roles."""
    item = meaning.items[node]
    constants = frozenset(role for role in item.roles if role.constant)
    return item.concept, constants, len(set(item.roles))


def respelled(meaning: Meaning, names: Collection[str]) -> Meaning:
    """The meaning in terms of the roles `names`, where its PENMAN could be read in two ways.

    `:part-of` is read as the inverse of `part`, but the writer may have meant a role `part-of`,
    and `:a_b` may stand for `a b`. A role that is among `names` is left alone.
    """
    if all(name in names for name in meaning.role_names):
        return meaning
    known = {spelling.loosely(name): name for name in names} | {name: name for name in names}
    roles: dict[str, list[Role]] = {node: [] for node in meaning.items}
    for node, item in meaning.items.items():
        for role in item.roles:
            opposite = _opposite(role.name)
            if not role.constant and role.name not in known and opposite in known:
                roles[role.filler].append(Role(known[opposite], node))
            else:
                roles[node].append(role._replace(name=known.get(role.name, role.name)))
    items = {node: Item(item.concept, tuple(roles[node])) for node, item in meaning.items.items()}
    return evolve(meaning, items=items)


def _opposite(role: str) -> str:
    """The name of the role that leads the other way."""
    return role.removesuffix(INVERSE) if role.endswith(INVERSE) else role + INVERSE
