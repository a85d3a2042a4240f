"""One definition, with the members that its chains can name."""

from collections.abc import Iterator

from attrs import define, field

from ecgc.compiler.model import Member
from ecgc.features import Origin
from ecgc.syntax import ast

POLES = ("f", "m")
"""The names of a construction's form and meaning."""


@define(getstate_setstate=False)
class Scope:
    """A definition, with all that its chains can name."""

    definition: ast.Schema | ast.Construction
    type: int
    origin: Origin
    parents: list["Scope"]
    doubtful: bool
    """It or an ancestor has an error, so a name that it lacks is not reported."""
    members: dict[str, Member] = field(factory=dict)
    pole_roles: dict[str, dict[str, Member]] = field(factory=dict)
    """The roles that a pole adds to those of its schema."""
    features: Member | None = None
    """The type of the constructional block, whose roles are among the members."""

    @property
    def name(self) -> str:
        """The name that the definition is written with."""
        return self.definition.name

    @property
    def constituents(self) -> tuple[Member, ...]:
        """The members that are constituents, inherited ones first."""
        return tuple(member for member in self.members.values() if member.kind == "constituent")

    def excluding_from(self, line: ast.Constraint) -> Member | None:
        """The constituent that a line such as `object != Pronoun` keeps a construction out of."""
        if line.operator is not ast.Operator.DIFFERS or line.ignored or len(line.left.names) != 1:
            return None
        member = self.members.get(line.left.names[0])
        return member if member and member.kind == "constituent" else None

    def blocks(self) -> Iterator[tuple[str, ast.Block]]:
        """The blocks as written, each with its pole: `f`, `m`, or the empty string."""
        if isinstance(self.definition, ast.Schema):
            yield "", self.definition.body
            return
        written = self.definition.constructional, self.definition.form, self.definition.meaning
        for pole, block in zip(("", *POLES), written, strict=True):
            if block:
                yield pole, block
