"""The nodes of a meaning's forest."""

from typing import NamedTuple

from ecgc.analysis.automata import State
from ecgc.analysis.nodes import Action
from ecgc.generation.shapes import Shape


class Said(NamedTuple):
    """What a construct has done with the target."""

    shape: Shape
    closed: int
    mentioned: int = 0
    """The nodes within reach that have been the meaning of a constituent."""
    attached: frozenset[tuple[int, int]] = frozenset()
    """The slots by which other nodes have joined its own meaning, each with the node. None does so
    twice, or "on the table" could be repeated for ever."""


class PhraseKey(NamedTuple):
    """All that can be seen of a construct from outside. Those with one key are one `Phrase`."""

    said: Said
    state: State | None
    """None for a whole construct."""
    type: int
    corner: int = 0
    slash: int = 0


class Trees:
    """A node of the forest: the trees that end in any of its edges."""

    __slots__ = ("corner", "edges", "type")

    def __init__(self, type: int = 0, corner: int = 0) -> None:
        self.type, self.corner = type, corner
        self.edges: list[Edge] = []


Edge = tuple[Action, Trees | None, Trees | None]
"""An action on what has been built so far, on the left, with a construct on the right."""


class Phrase(Trees):
    """The constructs, whole or begun, that look the same from outside. With no edge, a template."""

    __slots__ = ("head", "said", "slash", "state", "touched")

    def __init__(self, key: PhraseKey) -> None:
        super().__init__(key.type, key.corner)
        self.said, self.state, self.slash = key.said, key.state, key.slash
        self.head = key.said.shape.head
        self.touched = key.said.shape.touched | key.said.closed
