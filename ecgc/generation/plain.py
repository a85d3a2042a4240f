"""The part of a large grammar that nearly every best sentence keeps to, which is searched first.

A *plain* sentence has no marginal construction, and never says a node inside a phrase about one of
its own participants. So for "Anna ran", the chart does not build "Anna, who ran" and all that can
be made of it, only to find that the running is then said twice.
"""

from collections import defaultdict
from collections.abc import Mapping

from ecgc.analysis.memo import Memo
from ecgc.features import postorder
from ecgc.generation.outline import Outline
from ecgc.generation.ranking import marginal_cost
from ecgc.generation.shapes import Shape
from ecgc.generation.target import Target


class PlainSentences:
    """Which shapes can be in a plain sentence, and what each slot's filler may then be about."""

    def __init__(self, target: Target, outline: Outline, types: Mapping[Shape, int]) -> None:
        """`types` has each shape's construction."""
        self._target, self._outline, self._types = target, outline, types
        self._below = Memo[int, set[int]](
            lambda place: set(postorder([place], lambda each: target.roles[each].values()))
        )
        self._around: dict[int, set[int | None]] = defaultdict(set)
        """For each slot, the nodes that the phrases around its filler can be about."""
        self.admits = Memo(self._admits)
        """Whether a slot may have a filler about a node."""
        grammar = target.index.grammar
        self._marginal = {type for type in set(types.values()) if marginal_cost(grammar, type)}
        roots = [(shape, shape.head) for shape in outline.roots]
        self.usable = {shape for shape, _ in postorder(roots, self._parts)}

    def _parts(self, phrase: tuple[Shape, int | None]) -> list[tuple[Shape, int | None]]:
        """A phrase is a shape with the node that it, or else the nearest one above, is about."""
        shape, about = phrase
        slots, parts = self._target.index.grammar.slots, []
        for slot, fillers in self._outline.fillers_by_slot[shape].items():
            asked = shape.anchor(slots.all[slot].member.name, "m")
            self._around[slot].add(about)
            for filler in fillers:
                head = asked if asked is not None else filler.head
                if self._types[filler] not in self._marginal and not self._encloses(head, about):
                    parts.append((filler, about if head is None else head))
        return parts

    def _admits(self, key: tuple[int, int | None]) -> bool:
        slot, head = key
        return not all(self._encloses(head, about) for about in self._around[slot])

    def _encloses(self, node: int | None, other: int | None) -> bool:
        """Whether a node that is no modifier leads to the other, which does not lead back."""
        if node is None or other is None or min(node, other) < 0:
            return False
        is_modifier = self._target.modifiers >> node & 1
        return not is_modifier and other in self._below[node] and node not in self._below[other]
