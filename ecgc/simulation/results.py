"""What a run leaves behind."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen


class Fact(NamedTuple):
    """Something that can be so of individuals, such as `at(Harry, Cafe)`.

    It is a place of the x-schemas' nets, and holds while that place has a token.
    """

    name: str
    """The name of the place, such as "at"."""
    arguments: tuple[str, ...]
    """Whom or what it is about, such as `("Harry", "Cafe")`."""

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
class Execution:
    """The nets that ran, their firings, and the facts before and after."""

    processes: tuple[Process, ...]
    """Each x-schema that ran, with the state that it ended in."""
    firings: tuple[Firing, ...]
    """The transitions that fired, in order."""
    before: Mapping[Fact, int]
    """The facts that were given, and those that the nets assumed."""
    after: Mapping[Fact, int]
    """The facts at the end of the run, each with its number of tokens."""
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
