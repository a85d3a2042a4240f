"""Roles with any number of fillers.

In a template, such a role leads to a *set*: a node whose arcs are its members. Unifying two sets
takes their union. In a finished structure the members are *spread* over their holder, each under a
key of its own that begins with the role's name, so whatever walks roles need not know of sets.
"""

from collections.abc import Iterable

from ecgc.features.graph import Arcs

SEPARATOR = "\0"
"""In the key of a spread member, it stands between the role's name and a number."""
CONSTANT = "="
"""In a set, it begins the key of a member that is only a string or a type."""


def spread_key(role: str, number: int) -> str:
    """The key of one of a role's fillers. Keys sort by name, and then by number."""
    return f"{role}{SEPARATOR}{number:06}"


def role_name(key: str) -> str:
    """The name of the role that an arc's key stands for."""
    return key.partition(SEPARATOR)[0]


def with_members(members: Arcs, more: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The arcs of a set, and more. Only a constant takes the place of one with the same key."""
    united = dict(members)
    for key, distance in more:
        united[key if key.startswith(CONSTANT) else f"{len(united):06}"] = distance
    return united
