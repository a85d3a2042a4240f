"""What the rest of a sentence can see of a construct: a restricted graph, anchored in the target.

A node of the target is *closed* once no construction further up can reach it. By then it must
be whole, and there must be only one of it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import define, field

from ecgc.analysis import omissions
from ecgc.analysis.automata import Move
from ecgc.analysis.memo import Memo
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.model import COVERED_TEXT
from ecgc.features import Graph, Unifier
from ecgc.features.deciding import narrow
from ecgc.generation import repeats
from ecgc.generation.quotations import is_quotation
from ecgc.generation.target import Anchors, Target

GAP, FILLER = "\0gap", "\0filler"
"""Roles that carry a gap up, and hold an extraposed filler, until the two meet."""
ALWAYS_SEEN = frozenset({"m", GAP, FILLER})


@define(eq=False)
class Shape:
    """A construct's restricted feature structure, with the target's node for each of its own."""

    graph: Graph
    anchors: Anchors
    touched: int
    """The target's nodes that it holds, without the constants."""
    mute: bool = False
    """Whether it is a part of an idiom, whose meaning is nowhere in the target."""
    unsaid: int = 0
    """The target's options that it has closed without saying them."""
    head: int | None = field(init=False)
    """The target's node for its meaning, if that has one."""

    def __attrs_post_init__(self) -> None:
        self.head = self.anchor("m")

    def anchor(self, *path: str) -> int | None:
        """The target's node for the node at a path of roles, if that has one."""
        node = self.graph.at(*path)
        return None if node is None else self.anchors.get(node)


class Placement(NamedTuple):
    """A shape as it is laid over the target, with what that closes."""

    shape: Shape
    closed: int
    """The nodes that this placement closes."""
    holders: int
    """Those that have them as fillers, and so must be closed too."""


class _Closing(NamedTuple):
    closed: int
    holders: int
    unsaid: int


class Shapes:
    """Makes the shapes for one target, each once, and remembers what moves make of them."""

    def __init__(self, target: Target) -> None:
        self._target, self._index = target, target.index
        self._grammar = target.index.grammar
        self._interned: dict[tuple[object, ...], Shape] = {}
        self.after = Memo(self._after)
        """The results of a move from one shape, with another as the filler."""
        self.size = 0

    def of(self, reading: Reading) -> Iterator[Placement]:
        """Each way to lay a word, or a phrase that has no constituent yet, over the target."""
        construction = self._grammar.constructions[reading.construction]
        if construction.calculations:
            return  # a result does not tell its operands
        if reading.graph.at(COVERED_TEXT) and not is_quotation(reading.graph):
            return
        instances = [reading.graph.at(name) for name in self._index.instances[construction.type]]
        mute = self._index.mute[construction.type]
        for member in construction.constituents:
            pole = None if member.name in mute else reading.graph.at(member.name, "m")
            if pole and reading.graph.arcs[pole] and not member.presence.absent:
                instances.append(pole)
        if not self._can_be_filled(reading):
            return
        slots = frozenset(member.name for member in construction.constituents)
        for graph in repeats.without_absent_members(construction, reading.graph):
            unifier = self._unifier()
            unifier.add(graph)
            yield from self._placements(unifier, [], instances, slots)

    def _can_be_filled(self, reading: Reading) -> bool:
        """Whether the target has what a phrase asks of the instances that its constituents evoke.

        A cleft asks for a focus, and so is not begun for a meaning that has none.
        """
        graph, paths = reading.graph, self._index.brought[reading.construction]
        asked = {node for path in paths if path[-1] != "m" and (node := graph.at(*path))}
        poles = {graph.at(*path) for path in paths if path[-1] == "m"}
        for node in asked:
            fillers = poles.intersection(graph.roles(node).values())
            unifier = self._unifier()
            unifier.add(graph)
            if (
                fillers
                and next(self._target.groundings(unifier, [], [node, *fillers]), None) is None
            ):
                return False
        return True

    def can_end(self, shape: Shape) -> bool:
        """Whether all that is left can be closed."""
        return self.unsaid_in_the_end(shape) is not None

    def unsaid_in_the_end(self, shape: Shape) -> int | None:
        """The options that a sentence of this shape does not say. None if it cannot end."""
        unifier = self._unifier()
        unifier.add(shape.graph)
        closing = self._close(unifier, shape.anchors, {})
        return None if closing is None else shape.unsaid | closing.unsaid

    def _unifier(self) -> Unifier:
        return Unifier(self._grammar.lattice)

    def _after(self, key: tuple[Move, Shape, Shape | None]) -> list[Placement]:
        move, left, right = key
        unifier, pairs = self._unifier(), list(left.anchors.items())
        unifier.add(left.graph)
        self.size += 1
        instances = [left.graph.at("m")]
        in_order = self._target.in_order and bool(self._target.lists)
        spoken: repeats.Spoken | None = {} if in_order else None
        if in_order and move.source.closed:
            spoken = repeats.spoken(self._target, unifier, left.anchors, move.source.open_roles)
        if move.gap:
            unifier.link(0, GAP, left.graph.arcs[0][move.gap.name])
        if move.member and right:
            is_quoted = left.anchor(move.member.name, COVERED_TEXT) is not None
            if is_quoted and not is_quotation(right.graph):
                return []
            child = unifier.add(right.graph)
            pairs += [(child + node, place) for node, place in right.anchors.items()]
            gap = unifier.follow(child, GAP)
            if gap is not None:
                unifier.link(0, GAP, gap)
                _unlink(unifier, child, GAP)
            if move.member.presence.extraposed:
                unifier.link(0, FILLER, child)
            if not (unifier.unify(left.graph.arcs[0][move.member.name], child) and _pair(unifier)):
                return []
            if unifier.lattice.alternatives and not narrow(unifier):
                return []
            if not right.mute:
                instances.append(unifier.follow(child, "m"))
        open_roles = move.target.open_roles if move.target else frozenset()
        unsaid = left.unsaid | (right.unsaid if right else 0)
        ways = [unifier]
        for member in omissions.omitted_by(move):
            slot = left.graph.arcs[0][member.name]
            ways = [way for way in ways if omissions.stand_in(self._grammar, way, slot, member)]
            if ways and member.name not in self._index.mute[move.source.construction.type]:
                names = omissions.contributed(self._grammar, member)
                instances += (unifier.follow(slot, name) for name in names)
                # It stays unmarked if another phrase says it, which is not yet known.
                ways += [twin for twin in map(Unifier.copy, ways) if omissions.mark(twin, slot)]
        return [
            placement
            for way in ways
            for placement in self._placements(way, [*pairs], instances, open_roles, unsaid, spoken)
        ]

    def _placements(
        self,
        unifier: Unifier,
        pairs: list[tuple[int, int]],
        instances: list[int | None],
        open_roles: frozenset[str],
        unsaid: int = 0,
        spoken: repeats.Spoken | None = None,
    ) -> Iterator[Placement]:
        """With what has been `spoken` before, only those that keep the meaning's order."""
        target, constructions = self._target, self._grammar.constructions
        for anchors in target.groundings(unifier, pairs, instances):
            sets = repeats.keyed_members(target, unifier, anchors) if self._index.sets else {}
            if sets is None:
                continue
            if sets and spoken is not None:
                now = repeats.spoken(target, unifier, anchors, open_roles)
                if not repeats.goes_on_in_order(spoken, now):
                    continue
            # The roles that the target lacks have been checked, and would only keep equals apart.
            whole, unifier.arcs = unifier.arcs, list(unifier.arcs)
            for node, place in anchors.items():
                if whole[node] and unifier.types[node] not in constructions:
                    kept = target.roles[place] if place >= 0 else ()
                    unifier.arcs[node] = {
                        role: distance
                        for role, distance in whole[node].items()
                        if role in kept or (sets and (place, role) in target.lists)
                    }
            for node, members in sets.items():
                unifier.arcs[node] = members
            graph, numbers = unifier.freeze(0, self._index.visible, open_roles | ALWAYS_SEEN)
            closing = self._close(unifier, anchors, numbers)
            unifier.arcs = whole
            if closing:
                seen = {new: anchors[old] for old, new in numbers.items() if old in anchors}
                shape = self._intern(graph, seen, unsaid | closing.unsaid)
                if not shape.touched & closing.closed:
                    yield Placement(shape, closing.closed, closing.holders)

    def _close(self, unifier: Unifier, anchors: Anchors, seen: dict[int, int]) -> _Closing | None:
        """The nodes that are no longer seen, and their holders. None if one is not whole."""
        target, closed, holders, unsaid = self._target, 0, 0, 0
        for node, place in anchors.items():
            if place < 0 or node in seen or place in target.optional_values:
                continue
            if not target.is_named(unifier.types[node], unifier.values[node], place):
                return None
            if place < target.size:
                lacking = target.required[place].keys() - unifier.arcs[node].keys()
                if lacking and target.lists:
                    lacking -= repeats.keys_of_members(unifier, node)
                if lacking or closed >> place & 1:
                    return None
                closed |= 1 << place
                holders |= target.holders[place]
                for role, option in target.options[place].items():
                    filler = unifier.follow(node, role)
                    if filler is None or unifier.values[filler] is None:
                        unsaid |= option
        return _Closing(closed, holders, unsaid)

    def _intern(self, graph: Graph, anchors: Anchors, unsaid: int) -> Shape:
        key = (graph.key(), unsaid, *anchors.items())
        if key not in self._interned:
            touched = sum({1 << place for place in anchors.values() if place >= 0})
            self._interned[key] = Shape(
                graph, anchors, touched & self._target.everything, unsaid=unsaid
            )
            self.size += len(graph.types)
        return self._interned[key]


def _pair(unifier: Unifier) -> bool:
    gap, filler = unifier.follow(0, GAP), unifier.follow(0, FILLER)
    if gap is None or filler is None:
        return True
    _unlink(unifier, 0, GAP, FILLER)
    return unifier.unify(gap, filler)


def _unlink(unifier: Unifier, node: int, *roles: str) -> None:
    unifier.arcs[node] = {role: to for role, to in unifier.arcs[node].items() if role not in roles}
