"""What a meaning knows beyond its graph, if it is that of an analysis."""

from collections.abc import Collection, Iterable
from typing import Protocol


class Provenance(Protocol):
    """The grammar and the sentence behind a meaning. Nodes are given by their variables."""

    @property
    def text(self) -> str:
        """The sentence."""

    def kinds(self, variable: str) -> Collection[str]:
        """A node's type with all its supertypes."""

    def span(self, variable: str) -> tuple[int, int] | None:
        """The characters of the phrase that means a node."""

    def trigger(self, variable: str) -> tuple[int, int] | None:
        """The characters of the words that evoke a node."""

    def referent(self, variable: str) -> str | None:
        """The variable of the context's item that a node was resolved to."""

    def concepts(self) -> Iterable[str]:
        """All that the grammar has."""

    def has_concept(self, concept: str) -> bool:
        """Whether the grammar has it."""

    def roles(self, concept: str) -> Collection[str]:
        """Those that a node of a concept, or of one of its subtypes, can have."""
