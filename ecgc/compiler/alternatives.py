"""What a compiled grammar needs to know of alternatives."""

from collections.abc import Mapping, Sequence

from ecgc.compiler.model import Member
from ecgc.features import UNTYPED, Graph, Lattice

Meant = int | str
"""A type or a string."""


def split_options(options: Sequence[Meant]) -> tuple[frozenset[int], frozenset[str]]:
    """The types among some options, and the strings."""
    types = frozenset(each for each in options if isinstance(each, int))
    return types, frozenset(each for each in options if isinstance(each, str))


def spellings_in(lattice: Lattice, template: Graph) -> list[str]:
    """The string at `f.orth` of a template, or each of its alternatives."""
    node = template.at("f", "orth")
    if node is None:
        return []
    value = template.values[node]
    return sorted(lattice.choice(template.types[node]).values or ()) if value is None else [value]


def common_members(lattice: Lattice, offers: Sequence[Mapping[str, Member]]) -> dict[str, Member]:
    """What a chain can name at a node of type `A | B`: what both have, with either's type."""
    first, *others = offers
    common = {}
    for name, member in first.items():
        rivals = [offer[name] for offer in others if name in offer]
        alike = all((r.kind, r.repeated) == (member.kind, member.repeated) for r in rivals)
        if alike and len(rivals) == len(others):
            types = {member.type, *(rival.type for rival in rivals)}
            if len(types) > 1:
                member = member._replace(
                    type=UNTYPED if UNTYPED in types else lattice.either(types)
                )
            common[name] = member
    return common
