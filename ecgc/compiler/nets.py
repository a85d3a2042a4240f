"""Compiled x-schemas: Petri nets whose places can be about the fillers of a schema's roles.

The pairs of maps are here too, since they say how such facts carry over.
"""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import field, frozen

from ecgc.compiler.model import Path
from ecgc.diagnostics import Span
from ecgc.features import UNTYPED, Origin

INVERSE = "-of"
"""As in PENMAN, `scene-of` leads from a node to those that have it as their `scene`."""
SOME = "some"
"""Leads from a node to all that its roles reach."""
PUNCTUATION = ("punctuation",)
"""Tests for a mark after the sentence's last word, of which the semspec may know nothing."""
SOURCE, TARGET = "source", "target"
"""The roles of a map."""


class Pair(NamedTuple):
    """Two paths from a map, whose ends correspond. Or two places, each as a path of one name."""

    source: Path
    target: Path
    origin: Origin

    @property
    def of_places(self) -> bool:
        """Whether it says what a fact about the source means for the target: `at -> in-state`."""
        return self.source[0] != SOURCE


class Place(NamedTuple):
    """With arguments, it is a fact that all nets share. Without, each run has its own."""

    name: str
    arguments: tuple[Path, ...] = ()


class Test(NamedTuple):
    """Whether a role is filled: with this value or type, if there is one."""

    path: Path | None
    """None stands for the sentence's closing punctuation."""
    type: int = UNTYPED
    value: str | None = None


class Run(NamedTuple):
    """A net that a transition starts, on the node at `path`."""

    path: Path
    net: str | None
    """Without one, the filler's type chooses."""


@frozen
class Transition:
    """A step of a net, with what it needs in order to fire and what firing does."""

    name: str
    span: Span
    arcs: Mapping[tuple[str, Place], int] = field(factory=dict)
    """How many tokens it `takes`, `needs` and `gives`, and at how many `unless` stops it."""
    tests: Mapping[Test, bool] = field(factory=dict)
    """Each with the outcome that it needs."""
    runs: tuple[Run, ...] = ()
    lasts: float = 0.0
    weight: float = 1.0

    def places(self, kind: str) -> dict[Place, int]:
        """The places of its arcs of one kind, such as `takes`, each with its count."""
        return {place: count for (other, place), count in self.arcs.items() if other == kind}


@frozen
class Net:
    """An x-schema with all that it inherits."""

    name: str
    frame: int
    """The schema whose instances it simulates."""
    general: bool
    ancestors: frozenset[str]
    places: Mapping[Place, int]
    """Each with the tokens that it starts with."""
    transitions: Mapping[str, Transition]
