"""Participants that a sentence has without words: the `omissible` constituents that it omits."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ecgc.analysis.automata import Move
from ecgc.compiler import Construction, Grammar, Member
from ecgc.features import Unifier, leaf

if TYPE_CHECKING:
    from ecgc.analysis.unpacking import DraftConstruct

OMITTED = "omitted"
"""The role that marks such a participant in a meaning. Its value is "yes"."""


def omitted_by(move: Move) -> list[Member]:
    """The omissible constituents that a move passes over, other than as a gap."""
    open_after = move.target.open_roles if move.target else frozenset()
    return [
        member
        for member in move.source.omissible
        if member.name not in open_after and member is not move.member and member is not move.gap
    ]


def stand_in(grammar: Grammar, unifier: Unifier, slot: int, member: Member) -> bool:
    """Let an omitted constituent mean what its declared type does. False on a clash."""
    templates = (each.template for each in _declared(grammar, member))
    return all(unifier.unify(slot, unifier.add(template)) for template in templates)


def contributed(grammar: Grammar, member: Member) -> list[str]:
    """What an omitted constituent adds to the semspec: its pole, and what it evokes."""
    return ["m", *(name for each in _declared(grammar, member) for name in each.evoked)]


def mark(unifier: Unifier, slot: int) -> bool:
    """Give the meaning of an omitted constituent the role `omitted`. False on a clash."""
    pole = unifier.follow(slot, "m")
    if pole is None or unifier.values[pole] is not None:
        return True
    marked = unifier.add(leaf())
    unifier.link(marked, OMITTED, unifier.add(leaf(value="yes")))
    return unifier.unify(pole, marked)


def complete_omitted(
    grammar: Grammar,
    unifier: Unifier,
    omitted: Sequence[tuple[int, Member]],
    drafts: Iterable["DraftConstruct"],
) -> bool:
    """Give omitted constituents, each with its slot, their meanings. False on a clash.

    One is not marked if a phrase of its kind says it elsewhere, as "he" does in "he wants to go".
    """
    if not all(stand_in(grammar, unifier, slot, member) for slot, member in omitted):
        return False
    for slot, member in omitted:
        alike = (draft for draft in drafts if grammar.lattice.under(draft.type, member.type))
        said = {unifier.follow(draft.node, "m") for draft in alike}
        if unifier.follow(slot, "m") not in said and not mark(unifier, slot):
            return False
    return True


def _declared(grammar: Grammar, member: Member) -> Iterator[Construction]:
    return (grammar.constructions[part] for part in grammar.lattice.parts(member.type))
