"""What a run leaves behind."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen


class Fact(NamedTuple):
    """A place that is about individuals. It holds while it has a token."""

    name: str
    arguments: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.arguments)})"


class Conclusion(NamedTuple):
    """A fact whose number of tokens a run has changed."""

    fact: Fact
    before: int
    after: int


class Firing(NamedTuple):
    """One occurrence of a transition, with its times on the simulation's clock."""

    start: float
    end: float | None
    """None if the step limit came first."""
    depth: int
    """How many nets are above its own."""
    net: str
    transition: str


class Process(NamedTuple):
    """One run of a net, on one instance of the semspec."""

    net: str
    subject: str
    depth: int
    marking: Mapping[str, int]
    """Its own places that have tokens at the end, such as a controller's `done`."""


@frozen
class Outcome:
    """The nets that ran, their firings, and the facts before and after."""

    processes: tuple[Process, ...]
    firings: tuple[Firing, ...]
    before: Mapping[Fact, int]
    """The facts that were given, and those that the nets assumed."""
    after: Mapping[Fact, int]
    finished: bool
    """False if the step limit cut the run short."""

    @property
    def conclusions(self) -> list[Conclusion]:
        """The facts that the run has changed."""
        every = (Conclusion(fact, self.before.get(fact, 0), n) for fact, n in self.after.items())
        return [each for each in every if each.before != each.after]

    def holds(self, place: str, *arguments: str) -> bool:
        """Whether the fact of this place and these arguments has a token after the run."""
        return self.after.get(Fact(place, arguments), 0) > 0

    def held(self, place: str, *arguments: str) -> bool:
        """Whether it held before the run."""
        return self.before.get(Fact(place, arguments), 0) > 0
