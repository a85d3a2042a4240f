"""The meaning to be expressed, and how a feature structure lies over it."""

from collections.abc import Iterable, Iterator, Sequence

from ecgc.features import UNTYPED, Unifier
from ecgc.features.sets import spread_key
from ecgc.generation.index import GrammarIndex
from ecgc.generation.latitude import Option
from ecgc.generation.repeats import held_sets, members_of
from ecgc.meaning import Meaning
from ecgc.meaning.matching import respelled

Anchors = dict[int, int]
"""For nodes of a feature structure, the nodes of the target that they are. A node that has to stay
unfilled, because the target lacks its role, has `~n`, where `n` is the target's node above it."""


class Target:
    """An index of a meaning for the chart, which keeps sets of its nodes as bit sets.

    Nodes are numbered: the variables first, then each different constant.
    """

    def __init__(
        self, index: GrammarIndex, meaning: Meaning, options: Sequence[Option] = ()
    ) -> None:
        """`options` are the values of the meaning that a sentence need not say."""
        self.index = index
        self.meaning = meaning = respelled(meaning, index.roles)
        self.variables = list(meaning.items)
        self.size = len(self.variables)
        self.everything = (1 << self.size) - 1
        items = meaning.items.values()
        values = (role.filler for item in items for role in item.roles if role.constant)
        self.constants = list(dict.fromkeys(values))
        self.labels = [item.concept for item in items] + self.constants
        numbers = {variable: number for number, variable in enumerate(self.variables)}
        constants = {value: number for number, value in enumerate(self.constants, self.size)}
        self.roles: list[dict[str, int]] = [{} for _ in self.labels]
        """Each node's fillers. Each one of a repeated role has a key of its own."""
        self.lists: dict[tuple[int, str], list[int]] = {}
        """By a node and a repeated role, the fillers in the meaning's order."""
        self.is_plain = False
        """Whether only plain sentences are looked for."""
        self.in_order = False
        """Whether those fillers, and a node's many modifiers, have to be said in that order."""
        self.is_vague = False
        """Whether alternatives that allow one of its constants count as saying it."""
        self.holders = [0] * len(self.labels)
        """For each node, those whose roles it fills."""
        for holder, item in enumerate(items):
            for role in dict.fromkeys(item.roles):
                filler = constants[role.filler] if role.constant else numbers[role.filler]
                if index.repeats(item.concept, role.name):
                    self.lists.setdefault((holder, role.name), []).append(filler)
                    self.roles[holder][spread_key(role.name, filler)] = filler
                else:
                    self.roles[holder][role.name] = filler
                self.holders[filler] |= 1 << holder
        self.options: list[dict[str, int]] = [{} for _ in self.labels]
        """For each node, the roles that may stay unfilled, each with the bit of its option."""
        for number, option in enumerate(options):
            self.options[numbers[option.variable]][option.role.name] = 1 << number
        self.optional_values = {constants[option.role.filler] for option in options}
        self.required = [
            {role: filler for role, filler in roles.items() if role not in optional}
            for roles, optional in zip(self.roles, self.options, strict=True)
        ]
        """Each node's fillers, but for its options."""
        self.top = numbers[meaning.tops[0]] if len(meaning.tops) == 1 else None
        reached = sum(1 << numbers[variable] for variable in meaning.reach(meaning.tops))
        self.modifiers = self.everything & ~reached
        """The nodes that hang by inverse roles."""
        self._places: dict[tuple[int, str | None, bool], list[int]] = {}
        """Where a node fits, by its type, its value, and whether it has roles."""

    def can_be_top(self, anchor: int | None) -> bool:
        """Whether a sentence may mean this node. A constant can, though it is no meaning's top."""
        return anchor is None or self.top in (None, anchor) or anchor >= self.size

    def groundings(
        self, unifier: Unifier, pairs: list[tuple[int, int]], instances: Iterable[int | None]
    ) -> Iterator[Anchors]:
        """Each way to extend some anchors so that the instances that say anything have one."""
        nodes = [unifier.find(node) for node in instances if node is not None]
        nodes = [node for node in nodes if not _is_blank(unifier, node)]
        pending = [self.align(unifier, pairs)]
        while pending:
            anchors = pending.pop()
            if anchors is None or any(anchors.get(node, 0) < 0 for node in nodes):
                continue
            loose = next((node for node in nodes if node not in anchors), None)
            if loose is not None:
                choices = [(loose, place) for place in self._places_for(unifier, loose)]
            else:
                choices = self._choices_of_member(unifier, anchors) if self.index.sets else []
                if not choices:
                    yield anchors
            pending += [self.align(unifier, [pair, *anchors.items()]) for pair in choices[::-1]]

    def _places_for(self, unifier: Unifier, node: int) -> list[int]:
        key = unifier.types[node], unifier.values[node], bool(unifier.arcs[node])
        if key not in self._places:
            places = range(len(self.labels))
            self._places[key] = [place for place in places if self._fits(unifier, node, place)]
        return self._places[key]

    def _choices_of_member(self, unifier: Unifier, anchors: Anchors) -> list[tuple[int, int]]:
        """The anchors that one member of a set could have, if any member lacks one."""
        for node, place, role in held_sets(unifier, anchors):
            for member in members_of(unifier, node).values():
                if member not in anchors:
                    fillers = self.lists.get((place, role), ())
                    fitting = [each for each in fillers if self._fits(unifier, member, each)]
                    return [(member, filler) for filler in fitting or [~place]]
        return []

    def align(self, unifier: Unifier, pairs: list[tuple[int, int]]) -> Anchors | None:
        """Follow the roles down from some anchors. None if they say what the target does not."""
        anchors: Anchors = {}
        types, values, arcs, forward = unifier.types, unifier.values, unifier.arcs, unifier.forward
        quiet, constructions = self.index.quiet, self.index.grammar.constructions
        constrained, sets, unfolded = self.index.constrained, self.index.sets, 0
        for node, place in pairs:
            while node in forward:
                node = forward[node]
            if place < 0 and types[node] in sets:
                continue  # which member is which filler is a choice, left to `groundings`
            if node in anchors:
                if anchors[node] != place:
                    return None
                continue
            anchors[node] = place
            if place < 0:
                if values[node] is not None or not quiet[types[node]]:
                    return None
                pairs += [(node + distance, place) for distance in arcs[node].values()]
                continue
            if not self._fits(unifier, node, place):
                return None
            roles = self.roles[place]
            # A node without roles stands for its type's constraints. A cycle unfolds only once.
            implied = roles and not arcs[node] and constrained[types[node]]
            if implied and not unfolded >> place & 1 and not unifier.expand(node):
                return None
            if arcs[node] and types[node] not in constructions:
                unfolded |= 1 << place
                pairs += [(node + d, roles.get(role, ~place)) for role, d in arcs[node].items()]
        return anchors

    def _fits(self, unifier: Unifier, node: int, place: int) -> bool:
        value = unifier.values[node]
        if value is not None:
            return value == self.labels[place] and not self.roles[place]
        if place >= self.size:
            choice = unifier.lattice.choices.get(unifier.types[node])
            return not unifier.arcs[node] and (choice is None or choice.allows(self.labels[place]))
        return self.index.grows_into[unifier.types[node], self.labels[place]]

    def is_named(self, type: int, value: str | None, place: int) -> bool:
        """Whether an anchored node has come to have its concept or constant."""
        if value is not None:
            return True
        if place >= self.size:
            return self.is_vague and self.index.grammar.lattice.choice(type).values is not None
        return self.labels[place] in self.index.names[type]


def _is_blank(unifier: Unifier, node: int) -> bool:
    return (
        unifier.types[node] == UNTYPED and unifier.values[node] is None and not unifier.arcs[node]
    )
