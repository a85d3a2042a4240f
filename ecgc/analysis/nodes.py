"""What a sentence's forest is made of."""

from enum import Enum, auto
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from ecgc.analysis.automata import Move
from ecgc.compiler.lexicon import Reading

if TYPE_CHECKING:
    from ecgc.analysis.inside import CellFillers
    from ecgc.analysis.word_weights import WordWeights


class Link(Enum):
    """The steps that put root constructs together into an analysis."""

    SKIP = auto()
    """Leaves a word out."""
    ROOT = auto()
    """Makes a construct over all the words the analysis."""
    PIECE = auto()
    """Adds a root construct over some of the words."""


FAULTY = 1 << 60
"""In the search for an explanation, this bit of a `corner` sets apart the nodes with a fault."""

Action = Reading | Move | Link

Edge = tuple[Action, "Node | None", "Cell | None"]
"""An action on what is built so far, on the left, with any fitting construct on the right."""


class Node:
    """All the constructs over some words that look the same from outside.

    `type` is their construction, or 0 if they are only begun. `corner` is what the ranking asks
    about the first word. Where gaps are counted, `slash` is 1 with an unfilled gap inside, and -1
    with an extraposed filler that awaits one. Edges can lead from a node back to itself, through
    single constituents.
    """

    __slots__ = ("corner", "edges", "end", "inside", "rank", "slash", "start", "type")

    def __init__(self, type: int, start: int, end: int, corner: int = 0, slash: int = 0) -> None:
        self.type, self.start, self.end = type, start, end
        self.corner, self.slash = corner, slash
        self.edges: list[Edge] = []
        self.inside = -inf
        """The score of its best tree, if no unification were to fail."""
        self.rank = 0
        """Its turn in the scoring, from 1. Ties between analyses are broken by it."""


class Cell:
    """The whole constructs that have the same words, corner and slash.

    An edge takes a cell and not each construct in it, so the forest does not grow with the number
    of constructions that can fill one slot.
    """

    __slots__ = ("constructs", "corner", "end", "fillers", "slash", "slots", "start", "words")

    def __init__(self, start: int, end: int, corner: int = 0, slash: int = 0) -> None:
        self.start, self.end, self.corner, self.slash = start, end, corner, slash
        self.constructs: list[Node] = []
        self.slots = 0
        """The slots that one of them can fill."""
        self.fillers: dict[int | None, CellFillers] = {}
        """Those that fit each kind of slot, once they are asked for. None stands for a root."""
        self.words: WordWeights | None = None
        """Those of its sentence, if the grammar weighs the words in a slot."""

    def weight_in(self, action: Action) -> float:
        """What its words weigh in the slot that an action fills."""
        if self.words and isinstance(action, Move) and action.slot is not None:
            return self.words.of(action.slot, self.start, self.end)
        return 0.0


class Arc(NamedTuple):
    """An edge with one construct chosen from its cell."""

    head: Node
    action: Action
    left: Node | None
    right: Node | None
    weight: float


Derivation = tuple[Arc, ...]
"""The arcs of one tree, each after its right part and then its left."""
