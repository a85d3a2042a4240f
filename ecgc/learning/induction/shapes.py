"""What a derivation is made of: senses of words, shapes of phrases, and their uses."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import define

from ecgc.learning.induction.pairs import Pair

Kind = Literal["concept", "constant", "part", "feature", "text"]


class Fragment(NamedTuple):
    """A piece of a meaning, as a tree.

    | kind       | label      | is                                                     |
    |------------|------------|--------------------------------------------------------|
    | `concept`  | its name   | a new node                                             |
    | `constant` | its text   | a constant                                             |
    | `part`     | a position | the node that this part of a phrase means              |
    | `feature`  | a position | a constant that this part gives the holder, as *the* does |
    | `text`     | a position | the very text of this part                             |
    """

    kind: Kind
    label: str
    branches: tuple["Branch", ...] = ()

    @property
    def place(self) -> int | None:
        """The position of the part that it stands for."""
        return None if self.kind in ("concept", "constant") else int(self.label)

    def edges(self) -> Iterator[tuple["Fragment", "Branch"]]:
        """Each branch at any depth, with the fragment that it leaves."""
        for branch in self.branches:
            yield self, branch
            yield from branch.fragment.edges()


class Branch(NamedTuple):
    """A role that leads to a fragment, or if it is `inverse`, back from it."""

    role: str
    inverse: bool
    fragment: Fragment


Path = tuple[str, ...]
"""A chain of roles from the top of a fragment."""

TEXT = Fragment("text", "0")
"""The meaning of words that are copied into a role."""
NAMELESS = ""
"""The concept of a word that only gives constants to another's node."""


NUMERAL = r"\d+([.,]\d+)?"
NOT_A_NUMBER = r"\D+"


class Guess(NamedTuple):
    """A way for an unknown word to have a meaning."""

    pattern: str
    name: str = ""
    """As in `//@ names`, if it names its own concept."""
    case: str = ""
    weight: float = 0.0
    copied_into: str = ""
    """The role that its very text fills, if that is all that it means."""


class Sense(NamedTuple):
    """A spelling with one meaning."""

    spelling: str
    meaning: Fragment
    guess: Guess | None = None
    """With one, it stands for the unknown words that are like the word which has this meaning."""

    @property
    def concept(self) -> str:
        """That of its top, if it has one."""
        return self.meaning.label if self.meaning.kind == "concept" else NAMELESS


class Marker(NamedTuple):
    """A fixed word of a phrase. It opens or closes the space before the part at a position."""

    space: int
    closes: bool
    word: str


class Shape(NamedTuple):
    """How a phrase makes a meaning from its parts, which stand in the order of their positions."""

    meaning: Fragment
    size: int
    shared: tuple[tuple[Path, Path], ...] = ()
    """Chains that lead to one node."""
    whole: bool = False
    """It is a sentence, so it also has a space before its first part and after its last."""
    markers: tuple[Marker, ...] = ()
    extraposed: int | None = None
    """The position of a part that fills a gap in the other."""

    @property
    def head(self) -> int | None:
        """The position of the part that means what the phrase does."""
        return self.meaning.place if self.meaning.kind == "part" else None

    def branch_to(self, place: int) -> Branch | None:
        """The branch that leads to a part, unless that is the head."""
        return next((b for _, b in self.meaning.edges() if b.fragment.place == place), None)

    def roles_given(self, place: int | None) -> frozenset[str]:
        """The roles that it fills in the node of a part, or with None in a new top."""
        edges = self.meaning.edges()
        if place is None:
            return frozenset(b.role for b in self.meaning.branches if not b.inverse)
        return frozenset(
            branch.role
            for holder, branch in edges
            if (branch.fragment if branch.inverse else holder).place == place
        )


Space = tuple[str, ...]
"""The words between two parts, which stand for no atom."""


@define(eq=False)
class Use:
    """A sense or a shape in one sentence."""

    of: Sense | Shape
    concept: str
    """That of the node which it means."""
    parts: tuple["Use", ...] = ()
    spaces: tuple[Space, ...] = ()
    """Before each part, and after the last."""
    gap: int | None = None
    """The position of a part that stands elsewhere in the sentence."""
    parent: "Use | None" = None
    place: int = 0
    pair: Pair | None = None
    label: int = -1
    """The number of its word class or of its construction."""

    @property
    def head(self) -> "Use | None":
        """The part that means what it does."""
        place = self.of.head if isinstance(self.of, Shape) else None
        return None if place is None else self.parts[place]

    @property
    def is_guess(self) -> bool:
        """Whether it only stands beside the use of a rare word, for unknown words like that."""
        return isinstance(self.of, Sense) and self.of.guess is not None

    def role_of(self, place: int) -> tuple[str, str]:
        """The concept that holds one of its parts, and in which role. Both are empty for a head."""
        for holder, branch in self.of.meaning.edges():
            if branch.fragment.place == place:
                concept = holder.label if holder.place is None else self.parts[holder.place].concept
                return concept, branch.role
        return "", ""

    def within(self) -> list["Use"]:
        """It and all below it, parents first. Each is told where it stands."""
        found = [self]
        for use in found:
            for place, part in enumerate(use.parts):
                if place != use.gap:
                    part.parent, part.place, part.pair = use, place, use.pair
                    found.append(part)
        return found
