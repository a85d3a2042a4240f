"""The type relations of the thesis's figure 6.7, by name, for schemas or for constructions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol


class Type(Protocol):
    """Anything that has parents."""

    @property
    def parents(self) -> Sequence[str]: ...


class Ancestor(NamedTuple):
    """A common ancestor, with its distance from each of two types."""

    name: str
    steps: tuple[int, int]


class Taxonomy:
    """A view of types by their names, which follows any change to them."""

    def __init__(self, types: Mapping[str, Type]) -> None:
        self._types = types

    def __contains__(self, name: object) -> bool:
        return name in self._types

    def parents(self, name: str) -> Sequence[str]:
        """The types that one is declared to be a subcase of."""
        return self._types[name].parents if name in self._types else ()

    def under(self, name: str, other: str) -> bool:
        """Whether a type is the other, or a subcase of it at any depth."""
        return other in self.ancestors(name)

    def nearest_parents(self, name: str) -> list[str]:
        """A type's parents, without those that another parent brings along."""
        parents = self.parents(name)
        return [p for p in parents if not any(q != p and self.under(q, p) for q in parents)]

    def ancestors(self, name: str) -> dict[str, int]:
        """A type and all above it, nearest first, each with its distance."""
        found, queue = {name: 0}, [name]
        for lower in queue:
            for parent in self.parents(lower):
                if parent not in found:
                    found[parent] = found[lower] + 1
                    queue.append(parent)
        return found

    def common(self, a: str, b: str) -> list[Ancestor]:
        """The common ancestors of two types, least first."""
        one, other = self.ancestors(a), self.ancestors(b)
        found = [Ancestor(name, (one[name], other[name])) for name in one if name in other]
        return sorted(found, key=lambda ancestor: (sum(ancestor.steps), ancestor.name))
