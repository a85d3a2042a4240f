"""X-schemas, with their places and transitions."""

from attrs import field, frozen

from ecgc.diagnostics import NOWHERE, Span
from ecgc.syntax.ast.basics import Chain, Line, Node, Text, TypeName


@frozen(slots=False)
class Term(Node):
    """A place or a net, with the roles that it is about: `at(mover, path.goal)`."""

    name: str
    arguments: tuple[Chain, ...] = ()

    def __str__(self) -> str:
        return self.name + (f"({', '.join(map(str, self.arguments))})" if self.arguments else "")


@frozen(slots=False)
class Place(Line):
    """A line under an x-schema's `places`, with the number of tokens that it starts with."""

    term: Term
    tokens: float | None = None


@frozen(slots=False)
class Arc(Line):
    """A line that ties a transition to a place, such as `takes 2 energy(mover)`."""

    kind: str
    """`takes`, `gives`, `needs` or `unless`."""
    term: Term
    count: float | None = None


@frozen(slots=False)
class Test(Line):
    """A condition on the semspec: that a role is filled, perhaps with this value or type."""

    kind: str
    """`needs` or `unless`."""
    chain: Chain
    filler: Text | TypeName | None = None


@frozen(slots=False)
class Run(Line):
    """A line `runs Name` or `runs self.role`, by which a transition starts another net."""

    target: Term | Chain


@frozen(slots=False)
class Setting(Line):
    """A line that says how long a transition lasts, or how likely it is to be chosen."""

    kind: str
    """`lasts` or `weight`."""
    value: float


Step = Arc | Test | Run | Setting


@frozen(slots=False)
class Transition(Line):
    """A `transition` of an x-schema, with the lines under it in their order."""

    name: str
    steps: tuple[Step, ...] = ()


@frozen(slots=False)
class XSchema(Line):
    """An executing schema: a Petri net that simulates the instances of its `meaning`."""

    name: str
    parents: tuple[TypeName, ...] = ()
    meaning: TypeName | None = None
    places: tuple[Place, ...] = ()
    transitions: tuple[Transition, ...] = ()
    general: bool = field(default=False, kw_only=True)
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    meaning_line: Line = field(default=Line(), repr=False, kw_only=True)
    places_line: Line = field(default=Line(), repr=False, kw_only=True)
    name_span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)
    damaged: bool = field(default=False, repr=False, kw_only=True)
