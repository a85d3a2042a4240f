"""The fillers of repeated roles, put in the order of their words."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from ecgc.compiler import Grammar
from ecgc.compiler.model import Path
from ecgc.features import Unifier
from ecgc.features.sets import SEPARATOR, role_name, spread_key

if TYPE_CHECKING:
    from ecgc.analysis.unpacking import DraftConstruct


def spread(
    unifier: Unifier, arrange: Callable[[list[int]], Iterable[int]] = list, number: int = 0
) -> None:
    """Give each holder of a set the members themselves, each once, in the order of `arrange`.

    The keys count up from `number`, so unifying two such holders takes the union as well.
    """
    arcs, types, find = unifier.arcs, unifier.types, unifier.find
    for holder, roles in enumerate(arcs):
        if not roles or holder in unifier.forward:
            continue
        fillers: dict[str, list[int]] = defaultdict(list)
        for key, distance in roles.items():
            # Only a set is merged with a set, so its type can be read without `find`.
            if types[holder + distance] in unifier.lattice.member_types:
                members = find(holder + distance)
                fillers[key] += (find(members + each) for each in arcs[members].values())
            elif SEPARATOR in key:
                fillers[role_name(key)].append(find(holder + distance))
        if fillers:
            arcs[holder] = new = {k: d for k, d in roles.items() if role_name(k) not in fillers}
            for role, nodes in fillers.items():
                for filler in _distinct(unifier, arrange(nodes)):
                    number += 1
                    new[spread_key(role, number)] = filler - holder


def _distinct(unifier: Unifier, nodes: Iterable[int]) -> Iterable[int]:
    """Equal strings are one filler, wherever they come from."""
    firsts: dict[int | str, int] = {}
    for node in nodes:
        value = unifier.values[node]
        firsts.setdefault(node if value is None else value, node)
    return firsts.values()


class SpokenOrder:
    """Arranges the members of sets as the constructs of one analysis have brought them."""

    def __init__(self, grammar: Grammar, unifier: Unifier, drafts: list["DraftConstruct"]) -> None:
        self._grammar, self._unifier, self._drafts = grammar, unifier, drafts

    def __call__(self, members: list[int]) -> list[int]:
        """The members by their first words, without those of absent constituents."""
        present = [member for member in members if member not in self._unspoken]
        return sorted(present, key=self._place) if len(present) > 1 else present

    def _place(self, member: int) -> tuple[int, int]:
        return self._meant.get(member) or self._brought.get(member, (0, 0))

    @cached_property
    def _meant(self) -> dict[int | None, tuple[int, int]]:
        """For each meaning pole, the first words that mean it."""
        places = sorted(((draft.start, draft.end), draft.node) for draft in self._drafts)
        return {self._unifier.follow(node, "m"): place for place, node in reversed(places)}

    @cached_property
    def _brought(self) -> dict[int, tuple[int, int]]:
        """For each node, the words of the smallest construct whose template has it."""
        return {
            self._unifier.find(node): (draft.start, draft.end)
            for draft in sorted(self._drafts, key=lambda draft: draft.start - draft.end)
            for node in range(draft.node, draft.node + draft.size)
        }

    @cached_property
    def _unspoken(self) -> set[int | None]:
        """What is included from a constituent that nothing fills."""
        unspoken = set()
        for draft in self._drafts:
            construction = self._grammar.constructions[draft.type]
            if len(draft.children) < len(construction.constituents):
                absent = {member.name for member in construction.constituents}
                absent -= {child.role for child in draft.children} | draft.gaps
                for binding in construction.bindings:
                    if binding.includes and binding.right and binding.right[0] in absent:
                        unspoken.add(self._follow(draft.node, binding.right))
        return unspoken - self._meant.keys() if unspoken else unspoken

    def _follow(self, start: int, path: Path) -> int | None:
        node: int | None = start
        for role in path:
            node = None if node is None else self._unifier.follow(node, role)
        return node
