"""Types and their subcases."""

from collections.abc import Collection, Mapping
from functools import cached_property

from attrs import frozen

from ecgc.features import postorder
from ecgc.inspection.model import Name


@frozen(slots=False)
class Hierarchy:
    """Some or all of a grammar's types with their parents. Those in `focus` are highlighted."""

    parents: Mapping[Name, tuple[Name, ...]]
    """Schemas, then constructions, then ontology types, each in alphabetical order."""
    general: frozenset[Name]
    focus: frozenset[Name] = frozenset()

    @cached_property
    def subcases(self) -> dict[Name, list[Name]]:
        """For each type, those that have it as a parent."""
        subcases: dict[Name, list[Name]] = {name: [] for name in self.parents}
        for name, parents in self.parents.items():
            for parent in parents:
                subcases[parent].append(name)
        return subcases

    def around(self, names: Collection[Name]) -> "Hierarchy":
        """These types, with all that is above and below them."""
        above = postorder(names, self.parents.__getitem__)
        return self.only({*above, *postorder(names, self.subcases.__getitem__)}, names)

    def only(self, kept: Collection[Name], focus: Collection[Name] = ()) -> "Hierarchy":
        """The hierarchy of just these types, without the links to any others."""
        parents = {
            name: tuple(parent for parent in parents if parent in kept)
            for name, parents in self.parents.items()
            if name in kept
        }
        return Hierarchy(parents, self.general, frozenset(focus))
