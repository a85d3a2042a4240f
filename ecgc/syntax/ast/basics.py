"""What every kind of item is made of: lines, comments, names, strings and constraints."""

from enum import StrEnum

from attrs import field, frozen

from ecgc.diagnostics import NOWHERE, Span


@frozen(slots=False)
class Node:
    """Any part of the tree. Its `span` says where it was written.

    Nodes have no slots, since `attrs` would then load each from the cache by a Python function.
    """

    span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)


@frozen(slots=False)
class Comment(Node):
    """A `//` or `/* */` comment, which remembers whether blank lines set it apart."""

    text: str
    """As written, delimiters included."""
    blank_before: bool = field(default=False, eq=False, repr=False, kw_only=True)
    blank_after: bool = field(default=False, eq=False, repr=False, kw_only=True)


@frozen(slots=False)
class Line(Node):
    """Something that is printed on a line of its own, and so can carry comments."""

    above: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    beside: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    below: tuple[Comment, ...] = field(default=(), repr=False, kw_only=True)
    """Comments that end a list or a block, such as a last constraint that is commented out."""


@frozen(slots=False)
class Annotation(Node):
    """A structured comment: `//@ count 12` has the key `count` and the one argument `12`."""

    key: str
    arguments: tuple[str, ...] = ()


@frozen(slots=False)
class TypeName(Node):
    """A reference to a schema or a construction, or with `@` to a type of the ontology."""

    name: str
    ontology: bool = False

    def __str__(self) -> str:
        return f"@{self.name}" if self.ontology else self.name


@frozen(slots=False)
class Text(Node):
    """A quoted string."""

    value: str
    written: str | None = field(default=None, eq=False, repr=False, kw_only=True)
    """Exactly what stood between the quotes. In NFC, it is the value by ICSI's rules."""

    def __str__(self) -> str:
        return f'"{self.value}"'


@frozen(slots=False)
class Chain(Node):
    """Dotted names. A leading `self` sets `rooted` and is not among the names."""

    names: tuple[str, ...]
    rooted: bool = False

    def __str__(self) -> str:
        return ".".join(("self", *self.names) if self.rooted else self.names)


Operand = Chain | TypeName | Text


@frozen(slots=False)
class Alternatives(Node):
    """Types or strings with `|` between them. Within one option, `&` joins types."""

    options: tuple[tuple[Operand, ...], ...]

    def __str__(self) -> str:
        return " | ".join(" & ".join(map(str, option)) for option in self.options)


class Operator(StrEnum):
    """The sign or the word between the two sides of a constraint."""

    IDENTIFY = "<-->"
    FILL = "<--"
    DIFFERS = "!="
    AT_MOST = "<="
    EXCLUDE = "#"
    BEFORE = "before"
    MEETS = "meets"
    JOINS = "joins"
    MATCHES = "matches"
    GUESSES = "guesses"
    INCLUDES = "includes"
    PAIR = "->"
    """Only among a map's `pairs`."""
    LEAVE_OUT = "ignore"
    """`ignore x` has one chain, which its `Constraint` has on both sides."""


@frozen(slots=False)
class Arithmetic(Node):
    """The end of a calculation: the `+ b` of `sum <-- a + b`."""

    sign: str
    operand: Chain | Text


@frozen(slots=False)
class Constraint(Line):
    """A line `left operator right`, which cancels an inherited one if it is `ignored`.

    A bare word on the right is a `Chain`: the compiler decides what it names.
    """

    left: Chain
    operator: Operator
    right: Operand | Alternatives
    ignored: bool = False
    arithmetic: Arithmetic | None = field(default=None, kw_only=True)
