"""What an inventory holds: words, categories and phrases, and the concepts that they mean."""

from collections import Counter
from collections.abc import Container
from typing import Literal, NamedTuple

from attrs import Factory, define, field

from ecgc.diagnostics import Span
from ecgc.learning.inventory.poles import OWN, Binding, Pole, Slot
from ecgc.syntax import ast


class Constituent(NamedTuple):
    """A part of a phrase, with the name of the entry that it takes."""

    name: str
    type: str
    present: float = 1.0
    """The chance that it is expressed at all."""
    in_place: float = 1.0
    """The chance, if so, that it is not a gap."""
    extraposed: bool = False
    barred: tuple[str, ...] = ()
    """The entries under its type that it does not take."""


class Order(NamedTuple):
    """The constituent at one position comes before that at another, or `meets` or `joins` it."""

    first: int
    second: int
    meets: bool = False
    joins: bool = False


def in_sequence(size: int, meeting: Container[int] = ()) -> frozenset[Order]:
    """Each constituent before the next. Those at the positions in `meeting` meet it."""
    return frozenset(Order(first, first + 1, first in meeting) for first in range(size - 1))


def probability(share: float, digits: int = 3) -> float:
    """A share, rounded, but never to impossible or certain."""
    least = 10.0**-digits
    return round(min(max(share, least), 1 - least), digits)


@define
class Entry:
    """A construction with its counts. It also holds what it inherits from its parents."""

    name: str
    meaning: Pole = field(default=Pole(), kw_only=True)
    parents: list[str] = field(factory=list, kw_only=True)
    count: float = field(default=0, kw_only=True)
    fillers: Counter[tuple[str, str]] = field(factory=Counter, kw_only=True)
    """How often each constituent was filled by each entry, by their names."""
    features: dict[str, str] = field(factory=dict, kw_only=True)
    """Its constructional features that have a value."""
    annotations: tuple[ast.Annotation, ...] = field(default=(), kw_only=True)
    """Its `//@` lines on unknown words."""
    abridged: bool = field(default=False, kw_only=True)
    """It was read from a definition that says more than an entry can, such as agreement."""
    notes: tuple[str, ...] = field(default=(), kw_only=True, eq=False)
    """The comments to write above it."""
    heading: str | None = field(default=None, kw_only=True, eq=False)
    """The section to write it in, if not the usual one of its kind."""
    prompted_by: Span | None = field(default=None, kw_only=True, eq=False)
    """A place in the corpus that calls for it."""


@define
class Word(Entry):
    """A lexical construction. Its spelling may have several words."""

    spelling: str
    pattern: Literal["matches", "guesses"] | None = field(default=None, kw_only=True)
    """With one of these, the spelling is a regular expression."""


@define
class Category(Entry):
    """A general construction that only groups others."""

    kind: Literal["lifted", "enumerated"] | None = None
    """How the thesis's learner formed it, which says what else may join it."""


@define
class Phrase(Entry):
    """A phrasal construction. Its constituents stand in an order in which they can be spoken."""

    constituents: tuple[Constituent, ...]
    order: frozenset[Order] = Factory(
        lambda phrase: in_sequence(len(phrase.constituents)), takes_self=True
    )
    general: bool = False

    @property
    def is_written(self) -> bool:
        """Whether it is a person's: it has no count, or says more than a learner could."""
        return not self.count or self.abridged

    @property
    def head(self) -> int | None:
        """The position of the first constituent whose meaning is the phrase's own."""
        for position in range(len(self.constituents)):
            own, its = Slot(OWN), Slot(position)
            if {Binding(own, its), Binding(its, own)} & self.meaning.bindings:
                return position
        return None


@define
class Concept:
    """A schema."""

    name: str
    parents: list[str] = field(factory=list)
    roles: dict[str, str | None] = field(factory=dict)
    """Those that it declares itself, each with its type."""
    repeated: set[str] = field(factory=set)
    """Those of them that can have several fillers."""
