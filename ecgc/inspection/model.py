"""A definition, with all that it inherits and all that refers to it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from ecgc.analysis import Node
from ecgc.compiler import Grammar
from ecgc.compiler.model import Kind
from ecgc.diagnostics import Span
from ecgc.features import Origin


class Name(NamedTuple):
    """A type's name with its kind, since a schema and a construction may share a name."""

    text: str
    kind: Kind


class Piece(NamedTuple):
    """A member, a constraint or a token, and where it is written."""

    kind: str
    text: str
    types: tuple[Name, ...]
    """The types that its text names."""
    owner: Name
    span: Span
    name: str | None = None
    """A member's name, or a token's lemma."""


class Keywords(NamedTuple):
    """A definition's words, the members that it declares itself, and its comment."""

    words: Sequence[str]
    members: Sequence[str]
    comment: str


class Use(NamedTuple):
    """A constituent of a construction."""

    construction: Name
    constituent: str


@frozen(slots=False)
class Template:
    """A definition's feature structure. Node 0 is the root."""

    nodes: tuple[Node, ...]
    types: tuple[tuple[Name, ...], ...]
    origins: tuple[Origin | None, ...]
    """For each node, what gave it its value, or else its type."""

    @property
    def tops(self) -> list[int]:
        """Just the root. This and `roles` let a template be drawn as a semspec is."""
        return [0]

    @cached_property
    def roles(self) -> dict[int, dict[str, int]]:
        """For each node, the node that fills each of its roles."""
        return {number: node.roles for number, node in enumerate(self.nodes)}


@frozen
class Definition:
    """All that `ecgc show` says of one schema, construction or ontology type."""

    name: Name
    general: bool
    span: Span | None
    """None for a predefined ontology type."""
    comment: str
    source: str
    """In the standard layout, without `comment`."""
    parents: tuple[Name, ...]
    subcases: tuple[Name, ...]
    members: tuple[Piece, ...]
    constraints: tuple[Piece, ...]
    template: Template | None
    users: tuple[Piece, ...]
    """The members, constraints and tokens that name this type."""
    fillers: Mapping[str, tuple[Name, ...]]
    """For each constituent, the constructions whose templates fit it."""
    fills: tuple[Use, ...]
    words: tuple[str, ...]
    tokens: tuple[Piece, ...]
    keyword: str | None = None
    """For a schema: `schema`, `map` or `situation`."""

    @property
    def kind(self) -> str:
        """The words that introduce it, such as `schema` or `general construction`."""
        return f"general {self.name.kind}" if self.general else self.keyword or self.name.kind


def names_of(grammar: Grammar, type: int) -> tuple[Name, ...]:
    """The declared types that a node's type stands for: none if it is untyped.

    For alternatives, they are the types that are left open, and then those that are excluded.
    """
    lattice = grammar.lattice
    choice = lattice.choices.get(lattice.settled(type))
    named = [*lattice.options(type), *sorted(choice.excluded_types if choice else ())]
    parts = dict.fromkeys(part for each in named for part in lattice.parts(each) if part)
    return tuple(Name(lattice.names[part], _kind(grammar, part)) for part in parts)


def pairs_of(grammar: Grammar, type: int) -> list[tuple[str, str]]:
    """If a node's type is a map, the two sides of each pair, without `source.` and `target.`."""
    pairs = (pair for part in grammar.lattice.parts(type) for pair in grammar.maps.get(part, ()))
    sides = ([".".join(path[1:] or path) for path in (p.source, p.target)] for p in pairs)
    return list(dict.fromkeys((source, target) for source, target in sides))


def _kind(grammar: Grammar, type: int) -> Kind:
    if type in grammar.constructions:
        return "construction"
    return "schema" if type in grammar.schemas else "ontology type"
