"""A compiled grammar: plain data, the same whichever rules made it."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

from attrs import define, field, frozen

from ecgc.features import UNTYPED, Graph, Origin

Path = tuple[str, ...]
Kind = Literal["schema", "construction", "ontology type"]
Key = tuple[Kind, str]
"""A type's name after its kind. That of an ontology type has no `@`."""
MemberKind = Literal["role", "evoked name", "constituent", "pole"]

COVERED_TEXT = "f.text"
"""The role of a construct that the chain `x.f.text` leads to. It is not on the form pole, since
constructs over different words may share that."""


class Presence(NamedTuple):
    """How likely a constituent is to be in its place, absent, or a gap that is filled elsewhere."""

    local: float = 1.0
    absent: float = 0.0
    gap: float = 0.0
    extraposed: bool = False
    omissible: bool = False
    """Whether it is a participant of the meaning even when it is absent."""


class Member(NamedTuple):
    """Something that a chain can name."""

    name: str
    kind: MemberKind
    type: int
    origin: Origin
    presence: Presence = Presence()
    doubtful: bool = False
    """Its declaration has an error, so chains through it are not checked."""
    repeated: bool = False
    """It is a role with any number of fillers, each of which has the `type`."""


class Binding(NamedTuple):
    """A constraint: the node at `left` is the node at `right`, or else has the type or value."""

    left: Path
    right: Path | None
    type: int
    value: str | None
    origin: Origin
    includes: bool = False
    """`left` is a repeated role, and the other side is one of its fillers."""

    @property
    def leaves_out(self) -> bool:
        """Whether it is a line `ignore CHAIN`, which identifies the chain only with itself."""
        return self.left == self.right and "<-->" not in self.origin.text


class Precedence(NamedTuple):
    """A constraint on word order: `first` meets `second` if `adjacent`, else is before it."""

    first: str
    second: str
    adjacent: bool
    origin: Origin
    joined: bool = False
    """Whether they are adjacent inside one word, and so join and do not meet."""

    @property
    def names(self) -> tuple[str, str]:
        """The two constituents that it orders."""
        return self.first, self.second


class Calculation(NamedTuple):
    """A constraint `result <-- first + second`. An operand is a path, or a number as a string."""

    result: Path
    first: Path | str
    sign: str
    second: Path | str
    origin: Origin

    @property
    def paths(self) -> list[Path]:
        """That of its result, and those among its operands."""
        return [part for part in (self.result, self.first, self.second) if isinstance(part, tuple)]


class Pattern(NamedTuple):
    """A regular expression for a construction's word. One that `guesses` is for unlisted words."""

    source: str
    guesses: bool
    origin: Origin


# The options here and below let the cache load these without calling Python code for each.
@frozen(slots=False)
class WordOrder:
    """For each constituent, three bit sets over the construction's constituents."""

    earlier: tuple[int, ...] = ()
    """Those that come before it, if they are there."""
    run: tuple[int, ...] = ()
    """Those that follow it with nothing else between."""
    joined: tuple[int, ...] = ()
    """Those of its run that follow it inside the same word."""
    precedences: tuple[Precedence, ...] = ()

    @property
    def in_words(self) -> int:
        """The bit set of the constituents that join another, or that another joins."""
        return reduce(or_, (later | 1 << i for i, later in enumerate(self.joined) if later), 0)


@define(getstate_setstate=False)
class Definition:
    """What compiled schemas and constructions share. `members` includes what is inherited."""

    name: str
    type: int
    parents: tuple[str, ...]
    members: Mapping[str, Member]
    origin: Origin
    bindings: tuple[Binding, ...]
    """Its identifications and fillers, inherited ones included."""


@define(getstate_setstate=False)
class Schema(Definition):
    """A compiled schema. Its template is in the lattice, under its `type`."""

    kind: str = "schema"
    """`schema`, `map` or `situation`."""


@define(getstate_setstate=False)
class Construction(Definition):
    """A compiled construction. Its `template` is the feature structure of a new construct."""

    general: bool
    template: Graph
    constituents: tuple[Member, ...] = ()
    order: WordOrder = WordOrder()
    spelling: str | None = None
    count: float = 0.0
    filler_counts: Mapping[str, Mapping[int, float]] = field(factory=dict)
    """For a constituent, how often each construction has filled it."""
    weights: Mapping[int, float] = field(factory=dict, kw_only=True)
    """The bare `//@ weight` of itself and of each ancestor that has one. A use adds them all."""
    patterns: tuple[Pattern, ...] = field(default=(), kw_only=True)
    """If it has any in place of a spelling, its word is whatever fits them all."""
    calculations: tuple[Calculation, ...] = field(default=(), kw_only=True)

    @property
    def is_word(self) -> bool:
        """Whether it says how it is written, by a spelling or by patterns."""
        return self.spelling is not None or bool(self.patterns)

    @property
    def usable(self) -> bool:
        """Whether an analysis can hold an instance of exactly this construction."""
        return not self.general and (bool(self.constituents) or self.is_word)

    @property
    def evoked(self) -> tuple[str, ...]:
        """The names of what it evokes."""
        return tuple(name for name, member in self.members.items() if member.kind == "evoked name")

    @property
    def left_out(self) -> tuple[Path, ...]:
        """The constituents and nodes that its lines `ignore CHAIN` keep out of the semspec."""
        return tuple(binding.left for binding in self.bindings if binding.leaves_out)

    @property
    def meaning(self) -> int:
        """The declared type of its meaning pole, or `UNTYPED` if it has none."""
        return self.members["m"].type if "m" in self.members else UNTYPED
