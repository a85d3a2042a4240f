"""Schemas and constructions, with their blocks."""

from typing import Literal

from attrs import field, frozen

from ecgc.diagnostics import NOWHERE, Span
from ecgc.syntax.ast.basics import Alternatives, Annotation, Constraint, Line, TypeName


@frozen(slots=False)
class Role(Line):
    """A line `name` or `name: Type` that declares a role, perhaps after `repeated`."""

    name: str
    type: TypeName | Alternatives | None = None
    repeated: bool = False


@frozen(slots=False)
class Evokes(Line):
    """A line `evokes Type as name`."""

    name: str
    type: TypeName | Alternatives


@frozen(slots=False)
class Constituent(Line):
    """A line such as `optional det: Determiner [0.8]`."""

    name: str
    type: TypeName | Alternatives
    modifier: Literal["optional", "omissible", "extraposed"] | None = None
    probabilities: tuple[float, ...] = ()


@frozen(slots=False)
class Block(Line):
    """A schema's body, or a construction's `constructional`, `form` or `meaning` block.

    `x: T` directly under `constructional` is among the roles. The compiler makes it a constituent
    if `T` is a construction.
    """

    type: TypeName | Alternatives | None = None
    evokes: tuple[Evokes, ...] = ()
    constituents: tuple[Constituent, ...] = ()
    roles: tuple[Role, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    pairs: tuple[Constraint, ...] = field(default=(), kw_only=True)
    """Of a map. Each has a chain on both sides of `->`."""
    # The lines of the sections' keywords, for the sake of their comments.
    constituents_line: Line = field(default=Line(), repr=False, kw_only=True)
    roles_line: Line = field(default=Line(), repr=False, kw_only=True)
    constraints_line: Line = field(default=Line(), repr=False, kw_only=True)
    pairs_line: Line = field(default=Line(), repr=False, kw_only=True)


@frozen(slots=False)
class Dimension(Line):
    """A line `dimension A | B`, which declares subcases of its schema that exclude each other."""

    values: tuple[TypeName, ...]


@frozen(slots=False)
class Definition(Line):
    """What schemas and constructions share. Its span covers all of its lines."""

    name: str
    parents: tuple[TypeName, ...] = ()
    parents_line: Line = field(default=Line(), repr=False, kw_only=True)
    general: bool = field(default=False, kw_only=True)
    annotations: tuple[Annotation, ...] = field(default=(), kw_only=True)
    name_span: Span = field(default=NOWHERE, eq=False, repr=False, kw_only=True)
    damaged: bool = field(default=False, repr=False, kw_only=True)
    """Part of it was lost to a syntax error, so what seems to be missing may not be."""


@frozen(slots=False)
class Schema(Definition):
    """A schema, or a map or a situation, which are schemas of a special kind."""

    body: Block = Block()
    kind: Literal["schema", "feature schema", "semantic schema", "map", "situation"] = "schema"
    dimensions: tuple[Dimension, ...] = field(default=(), kw_only=True)
    implied: bool = field(default=False, repr=False, kw_only=True)
    """It is a value or a cell of another schema's dimensions, and has no text of its own."""

    @property
    def is_map_or_situation(self) -> bool:
        """Whether it was written with the keyword `map` or `situation`."""
        return self.kind in ("map", "situation")

    @property
    def keyword(self) -> str:
        """`schema`, `map` or `situation`."""
        return self.kind if self.is_map_or_situation else "schema"

    @property
    def blocks(self) -> list[Block]:
        """Its one body, so that schemas and constructions can be gone through alike."""
        return [self.body]


@frozen(slots=False)
class Construction(Definition):
    """A pairing of form and meaning. A block that is not written is None."""

    constructional: Block | None = None
    form: Block | None = None
    meaning: Block | None = None

    @property
    def blocks(self) -> list[Block]:
        """Those of its three blocks that are written."""
        return [block for block in (self.constructional, self.form, self.meaning) if block]
