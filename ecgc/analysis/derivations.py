"""The trees that a search has packed together, taken out one by one, best first."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, Generic, TypeVar

Step = TypeVar("Step")


class Way(Generic[Step]):
    """One way to build an item, with the best score that it gives."""

    __slots__ = ("left", "right", "score", "step")

    def __init__(
        self, score: float, step: Step, left: "Item[Step] | None", right: "Item[Step] | None"
    ) -> None:
        self.score, self.step, self.left, self.right = score, step, left, right


class Item(Generic[Step]):
    """Trees that can stand in for each other. The first way is the best."""

    __slots__ = ("loop", "number", "score", "signature", "stacked", "ways")

    def __init__(
        self, way: Way[Step], loop: int = 0, stacked: int = 0, signature: int = 0, number: int = 0
    ) -> None:
        self.score, self.ways = way.score, [way]
        self.loop = loop
        """Its construction's bit, if a cycle could make that stand twice over the same words."""
        self.stacked = stacked
        """All such bits of the constructions over just its words, in its best tree."""
        self.signature = signature
        self.number = number
        """Later items have higher numbers."""


def derivations(
    goal: Item[Step], floor: float = -inf, check: Callable[[int], object] = lambda size: None
) -> Iterator[tuple[float, tuple[Step, ...]]]:
    """The trees in an item that score at least `floor`, best first, each with its score.

    No construction stands twice over the same words in them. `check` is told how much is held, and
    may raise.

    The first tree takes the best way of every item. Each other way that it passes goes on a heap as
    a turn, from which a later tree goes on. A turn holds its cost, a number that breaks ties, the
    way to take, and three more things:

    `above` has the bits of the constructions that stand over just the words of the item in hand.
    `chosen` has the steps taken so far, and `pending` the items that still need a way. Both are
    linked lists of tuples, so that trees share them and nothing is copied.
    """
    ties = count()
    turns: list[tuple[float, int, Way[Step] | None, int, Any, Any]] = [
        (-goal.score, -1, None, 0, None, (goal, 0, None))
    ]
    while turns and -turns[0][0] >= floor:
        check(len(turns))
        cost, _, way, above, chosen, pending = heappop(turns)
        while way or pending:
            if way is None:
                item, above, pending = pending
                if above & item.loop:
                    break
                above |= item.loop
                way, *others = item.ways
                for other in others:
                    dearer = cost + item.score - other.score
                    heappush(turns, (dearer, next(ties), other, above, chosen, pending))
            if way.left and way.right:
                pending = (way.left, 0, (way.right, 0, pending))
            elif way.left or way.right:
                pending = (way.left or way.right, above, pending)
            chosen, way = (way.step, chosen), None
        else:
            yield -cost, _unlinked(chosen)


def _unlinked(chosen: Any) -> tuple[Any, ...]:
    steps = []
    while chosen:
        step, chosen = chosen
        steps.append(step)
    return tuple(steps)
