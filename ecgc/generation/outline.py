"""Which words and constructions, laid over the target, can stand under which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from itertools import chain
from typing import NamedTuple

from ecgc.analysis.automata import Automata
from ecgc.analysis.memo import Memo
from ecgc.compiler.roots import can_be_sentence
from ecgc.features import bits
from ecgc.generation.quotations import is_quotation
from ecgc.generation.screening import Screen
from ecgc.generation.shapes import Shape
from ecgc.generation.target import Target


class _Outside(NamedTuple):
    """What can stand outside all the phrases about one node of the target."""

    heads: set[int | None]
    touched: int


class Outline:
    """A rough view of a meaning's sentences, by which the chart can skip dead ends."""

    def __init__(
        self, automata: Automata, target: Target, screen: Screen, types: Mapping[Shape, int]
    ) -> None:
        """`types` has each shape's construction."""
        self._grammar, self._target = automata.grammar, target
        self._screen, self._types = screen, types
        self._by_slots: dict[int, list[Shape]] = defaultdict(list)
        for shape, type in types.items():
            self._by_slots[automata.fills[type]].append(shape)
        self._fitting = Memo(self._find_fitting)
        self.fillers_by_slot = Memo(self._find_fillers)
        """For a shape, those that may fill each of its slots."""
        self._fillers = Memo[Shape, list[Shape]](
            lambda shape: [*chain.from_iterable(self.fillers_by_slot[shape].values())]
        )
        self.roots = [
            shape
            for shape, type in types.items()
            if can_be_sentence(self._grammar, type) and target.can_be_top(shape.head)
        ]
        self.usable = self._under(self.roots, types.keys())
        """Those that can be in a sentence."""
        words = (shape for shape, type in types.items() if type not in self._grammar.slots.first)
        heads = {shape.head for shape in words}
        self._spoken = sum(1 << place for place in range(target.size) if place in heads)
        """The nodes that are the meaning of some word."""
        self._outside = Memo(self._find_outside)

    def viable(self, shapes: Set[Shape]) -> set[Shape]:
        """Those that can be in a sentence that is made of them, with each required slot filled."""
        complete: set[Shape] = set()
        waiting = {shape: self._required_fillers(shape) for shape in shapes}
        while ready := [
            shape for shape, slots in waiting.items() if not any(map(complete.isdisjoint, slots))
        ]:
            complete.update(ready)
            for shape in ready:
                del waiting[shape]
        return self._under(self.roots, complete)

    def gap_holders(self, shapes: Set[Shape]) -> set[tuple[int, int | None]]:
        """The construction and head of each of some shapes that can have a gap in it.

        A gap is of use only under a construction with an extraposed constituent.
        """
        constructions = self._grammar.constructions
        binders = [
            shape
            for shape in shapes
            if any(
                each.presence.extraposed for each in constructions[self._types[shape]].constituents
            )
        ]
        return {(self._types[shape], shape.head) for shape in self._under(binders, shapes)}

    def _under(self, tops: Iterable[Shape], among: Set[Shape]) -> set[Shape]:
        """The tops and all that can stand under them, as far as they are `among` some."""
        reached: set[Shape] = set()
        new = set(tops) & among
        while new:
            reached |= new
            new = (set().union(*map(self._fillers.__getitem__, new)) & among) - reached
        return reached

    def _required_fillers(self, shape: Shape) -> list[list[Shape]]:
        """For each slot that a part of the target has to fill, the shapes that may."""
        if is_quotation(shape.graph):
            return []
        mute, required = self._target.index.mute[self._types[shape]], []
        for slot, fillers in self.fillers_by_slot[shape].items():
            member = self._grammar.slots.all[slot].member
            if not (member.presence.absent or member.presence.gap or member.name in mute):
                required.append(fillers)
        return required

    def splits(self, head: int, touched: int, parent: int) -> bool:
        """Whether a phrase about `head` goes into one about `parent` with some of its modifiers.

        The rest would need a second phrase about the same node. With none, it may be a pronoun.
        """
        modifiers = self._target.holders[head] & self._spoken
        if modifiers & touched in (0, modifiers):
            return False
        bound = modifiers & self.confined(head)
        return parent in self._outside[head].heads and bound & touched not in (0, bound)

    def confined(self, head: int) -> int:
        """The holders of a node that can be said only inside a phrase about it."""
        return self._target.holders[head] & ~self._outside[head].touched

    def _find_fillers(self, parent: Shape) -> dict[int, list[Shape]]:
        slots, prints, found = self._grammar.slots, self._screen.prints, {}
        for slot in bits(slots.of(self._types[parent])):
            has = prints[parent, slots.all[slot].member.name].has
            found[slot] = [each for bars, each in self._fitting[slot] if not has & bars]
        return found

    def _find_fitting(self, slot: int) -> list[tuple[int, Shape]]:
        """The shapes whose construction fits a slot, each after what its fingerprint bars."""
        groups = (shapes for slots, shapes in self._by_slots.items() if slots >> slot & 1)
        return [(self._screen.prints[each, None].bars, each) for each in chain(*groups)]

    def _find_outside(self, head: int) -> _Outside:
        others = {shape for shape in self._types if shape.head != head}
        outside = self._under(self.roots, others)
        touched = 0
        for shape in outside:
            touched |= shape.touched
        return _Outside({shape.head for shape in outside}, touched)
