"""How much work one sentence may take."""

from time import perf_counter
from typing import Literal

from attrs import frozen

Limit = Literal["words", "time", "size"]


@frozen
class Limits:
    """How long a sentence may be, and how much time and memory its analysis may take."""

    words: int = 500
    """The most words that a sentence may have."""
    seconds: float = 30.0
    """The most time that may be spent on one sentence."""
    size: int = 500_000
    """Edges of the forest, steps of the search, or nodes of the analyses found: up to 200 MB."""


class LimitReached(Exception):
    """Ends a piece of work whose `Budget` is used up. `limit` says which part of it is."""

    def __init__(self, limit: Limit) -> None:
        self.limit: Limit = limit


class Budget:
    """The limits of one piece of work, whose time starts now."""

    def __init__(self, limits: Limits) -> None:
        self.size, self.words = limits.size, limits.words
        self._deadline = perf_counter() + limits.seconds

    @property
    def out_of_time(self) -> bool:
        """Whether the deadline has passed, for work that stops early instead of raising."""
        return perf_counter() > self._deadline

    def share(self, part: float) -> "Budget":
        """The same, with only a part of the time that is left."""
        return Budget(Limits(seconds=part * (self._deadline - perf_counter()), size=self.size))

    def check(self, size: int = 0) -> None:
        """Raise `LimitReached` if the time is up, or if so much is too much to hold."""
        if size > self.size:
            raise LimitReached("size")
        if perf_counter() > self._deadline:
            raise LimitReached("time")
