"""Which words and constructions, laid over the target, can stand under which."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from ecgc.analysis.automata import Automata
from ecgc.analysis.memo import Memo
from ecgc.compiler.roots import can_be_sentence
from ecgc.features import bits, postorder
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
        self._heads = {shape: shape.anchor("m") for shape in types}
        self._fitting: dict[int, list[Shape]] = defaultdict(list)
        for shape, type in types.items():
            for slot in bits(automata.fills[type]):
                self._fitting[slot].append(shape)
        self.fillers_by_slot = Memo(self._find_fillers)
        """For a shape, those that may fill each of its slots."""
        self._fillers = Memo[Shape, list[Shape]](
            lambda shape: [*chain.from_iterable(self.fillers_by_slot[shape].values())]
        )
        self.roots = [
            shape
            for shape, type in types.items()
            if can_be_sentence(self._grammar, type) and target.can_be_top(self._heads[shape])
        ]
        self.usable = set(postorder(self.roots, self._fillers.__getitem__))
        """Those that can be in a sentence."""
        words = (shape for shape, type in types.items() if type not in self._grammar.slots.first)
        heads = {self._heads[shape] for shape in words}
        self._spoken = sum(1 << place for place in range(target.size) if place in heads)
        """The nodes that are the meaning of some word."""
        self._outside = Memo(self._find_outside)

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
            found[slot] = [
                each for each in self._fitting[slot] if not has & prints[each, None].bars
            ]
        return found

    def _find_outside(self, head: int) -> _Outside:

        def others(shapes: list[Shape]) -> list[Shape]:
            return [shape for shape in shapes if self._heads[shape] != head]

        outside = postorder(others(self.roots), lambda shape: others(self._fillers[shape]))
        touched = 0
        for shape in outside:
            touched |= shape.touched
        return _Outside({self._heads[shape] for shape in outside}, touched)
