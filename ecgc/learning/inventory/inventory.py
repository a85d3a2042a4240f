"""A grammar as a learner holds it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from typing import TypeVar, cast

from attrs import evolve

from ecgc.learning.inventory.entries import Category, Concept, Entry, Phrase, Word
from ecgc.learning.inventory.names import Names
from ecgc.learning.inventory.taxonomy import Taxonomy
from ecgc.project.weights import Feature

E = TypeVar("E", bound=Entry)

ROOT = "ROOT"


class Inventory:
    """Counted words, categories and phrases, and their concepts.

    It starts as what the prior has. A learner adds entries, and gives old ones more parents,
    counts and roles.
    """

    def __init__(self, entries: Iterable[Entry] = (), concepts: Iterable[Concept] = ()) -> None:
        self.entries = {entry.name: entry for entry in entries}
        self.concepts = {concept.name: concept for concept in concepts}
        self.given = frozenset(self.entries)
        """The names of the prior's entries."""
        self.renamed: dict[str, str] = {}
        """The new name of any of those that had to give up its own."""
        self.weights: dict[Feature, float] = {}
        """Each takes the place of any that was trained into the prior."""
        self.names = Names([ROOT, *self.entries])
        self.constructions, self.schemas = Taxonomy(self.entries), Taxonomy(self.concepts)
        self._reserved = frozenset[str]()
        self._by_content = {_content(entry): entry for entry in reversed(self.entries.values())}

    def of_kind(self, kind: type[E]) -> Iterator[E]:
        """All the words, or categories, or phrases."""
        return (entry for entry in self.entries.values() if isinstance(entry, kind))

    def learned(self) -> list[Entry]:
        """The entries that the prior does not have, in the order in which they were added."""
        return [entry for entry in self.entries.values() if entry.name not in self.given]

    def add(self, entry: E) -> E:
        """Add an entry whose name came from `names`."""
        self.entries[entry.name] = entry
        return entry

    def include(self, entry: E) -> E:
        """The entry that says the same as this one, with this one's parents and roles added.

        If there is none, this one is added, under the first free name that is like its own.
        """
        if _content(entry) not in self._by_content:
            entry = evolve(entry, name=self.apart(entry.name))
        content = _content(entry)
        if content not in self._by_content:
            self._by_content[content] = self.add(evolve(entry, name=self.names.new(entry.name)))
        found = self._by_content[content]
        for parent in entry.parents:
            self.link(found.name, parent)
        roles = dict.fromkeys([*found.meaning.roles, *entry.meaning.roles])
        found.meaning = found.meaning._replace(roles=tuple(roles))
        return cast(E, found)

    def include_with_counts(self, entry: E) -> E:
        """As `include`, but an entry that is found gains this one's counts."""
        found = self.include(evolve(entry, count=0, fillers=Counter()))
        found.count += entry.count
        found.fillers.update(entry.fillers)
        return found

    def reserve(self, names: frozenset[str]) -> None:
        """Before anything is added: the prior has these names too, though they are no entries."""
        self._reserved, self.names = names, Names([ROOT, *self.entries, *names])

    def apart(self, wish: str) -> str:
        """A name that the prior has for something else becomes `Learned-Verb`, and not `Verb-2`."""
        return f"Learned-{wish}" if wish in self.given or wish in self._reserved else wish

    def new_name(self, wish: str) -> str:
        """Take a name for a new entry, which is the wish unless something has that."""
        return self.names.new(self.apart(wish))

    def link(self, child: str, parent: str) -> None:
        """Make one entry a subcase of another."""
        parents = self.entries[child].parents
        if parent not in parents:
            parents.append(parent)

    def use(self, name: str, fillers: Mapping[str, str] = {}, times: int = 1) -> str:
        """Count an entry, and what filled its constituents. Gives its name back."""
        entry = self.entries[name]
        entry.count += times
        for filling in fillers.items():
            entry.fillers[filling] += times
        return name

    def rename(self, name: str, wish: str) -> str:
        """Free the name of one of the prior's entries. Its subcases stay its own."""
        entry = self.entries.pop(name)
        entry.name = self.renamed[name] = self.names.new(wish)
        self.given = self.given - {name} | {entry.name}
        for other in self.entries.values():
            other.parents = [entry.name if parent == name else parent for parent in other.parents]
        return self.add(entry).name

    def remove(self, names: set[str]) -> None:
        """Take entries out, with the counts of them as fillers."""
        for name in names:
            del self.entries[name]
        self._by_content = {k: e for k, e in self._by_content.items() if e.name not in names}
        for entry in self.entries.values():
            for constituent, filler in list(entry.fillers):
                if filler in names:
                    del entry.fillers[constituent, filler]
        for feature in list(self.weights):
            named = (feature.owner_kind, feature.owner), (feature.filler_kind, feature.filler)
            if any(kind == "construction" and name in names for kind, name in named):
                del self.weights[feature]

    def roles(self, schema: str) -> dict[str, str | None]:
        """A concept's roles with their types, inherited ones included."""
        above = (self.concepts.get(name) for name in reversed(self.schemas.ancestors(schema)))
        return {role: type for each in above if each for role, type in each.roles.items()}


def _content(entry: Entry) -> Hashable:
    """What makes two entries the same. A category has only its name to tell it from another."""
    meaning = entry.meaning._replace(roles=())
    if isinstance(entry, Word):
        return Word, entry.spelling, entry.pattern, entry.pattern and entry.annotations, meaning
    if isinstance(entry, Phrase):
        # How often a constituent is left out is a count, and makes no other construction.
        parts = tuple(each._replace(present=each.present == 1) for each in entry.constituents)
        return Phrase, parts, entry.order, entry.general, meaning
    return Category, entry.name, meaning
