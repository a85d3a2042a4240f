"""What a grammar's annotations tell the generator alone."""

from typing import NamedTuple

from ecgc.compiler.model import Path


class GrammaticalValue(NamedTuple):
    """A value that a sentence may leave unsaid, if its language has no way to say it."""

    schema: int
    role: str
    value: str


class Assumption(NamedTuple):
    """A value that a sentence may give to a role which the meaning leaves open."""

    schema: int
    role: str
    value: str
    chain: Path = ()
    """It must lead somewhere from the schema's instance."""
    filler: str | None = None
    """The value or the schema that it must lead to."""


class Marking(NamedTuple):
    """How far the generator may depart from a meaning, and what it should avoid."""

    grammatical: tuple[GrammaticalValue, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    """Of those that fit one role, the first holds."""
    marginal: tuple[int, ...] = ()
    """The constructions that are understood, but are said only as a last resort."""
    said_before: tuple[tuple[int, str], ...] = ()
    """Constructions that are said only where the text goes on as a regular expression does."""
