"""What every operation gives the learner to choose from."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ecgc.learning.chang.growing import GrowingInventory

Kind = Literal["map", "merge", "join", "split"]


class Operation(NamedTuple):
    """A change that the learner could make, with the names of what it starts from."""

    kind: Kind
    sources: tuple[str, ...]
    perform: Callable[[GrowingInventory], str]
    """Changes an inventory, and gives the name of the resulting construction."""
    spared: tuple[str, ...] = ()
    """The prior's words that would follow from the result, and so need no entry of their own."""
    hearings: float = 1
    """To how many tokens it would have applied, going by the counts, whether remembered or not."""

    def __str__(self) -> str:
        return f"{self.kind.upper()} ({', '.join(self.sources)})"
