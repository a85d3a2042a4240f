"""A compiled grammar that grows in place, so that a learner never compiles the whole again."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from attrs import evolve

from ecgc.compiler.census import Census
from ecgc.compiler.compilation import Compilation
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.lexicon import Lexicon, Morphology, SpelledConstructions
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Construction
from ecgc.compiler.native import NativeRules
from ecgc.compiler.ranking import SmoothedCounts
from ecgc.compiler.restrictor import Restrictor
from ecgc.compiler.slots import Slots
from ecgc.diagnostics import errors
from ecgc.features import UNTYPED
from ecgc.project import Project, without_lists
from ecgc.syntax import ast

K = TypeVar("K")
V = TypeVar("V")


class IllFormed(Exception):
    """A new construction does not compile. The trial that it is in has to be given up."""


class GrowingGrammar:
    """Takes new constructions and subcase links under the native rules.

    Nothing here takes time in proportion to the number of phrases: a sentence is analyzed with the
    `excerpt` that its words can use.
    """

    def __init__(self, project: Project) -> None:
        self._compilation = compilation = Compilation(without_lists(project))
        self._whole = evolve(compilation.grammar, core=compilation.scopes.hierarchy.types)
        self.lattice, self.schemas = self._whole.lattice, self._whole.schemas
        self.constructions = compilation.constructions
        self.types = {c.name: type for type, c in self.constructions.items()}
        self.usable = 0
        self._words: dict[int, Construction] = {}
        self._lexicon: Lexicon | None = None
        self._phrases: dict[int, dict[int, set[int]]] = defaultdict(dict)
        """By the types of their first and last required constituents."""
        self._spare: list[int] = []
        self._excerpted: set[int] = set()
        self._journal: list[Callable[[], object]] | None = None
        for construction in self.constructions.values():
            self._toggle(construction)

    @contextmanager
    def trial(self) -> Iterator[None]:
        """All that changes inside is undone at the end."""
        journal: list[Callable[[], object]] = []
        self._journal = journal
        try:
            yield
        finally:
            self._journal = None
            for undo in reversed(journal):
                undo()

    def on_undo(self, undo: Callable[[], object]) -> None:
        """Have `undo` called when the current trial ends. Outside a trial it is dropped."""
        if self._journal is not None:
            self._journal.append(undo)

    def put(self, table: MutableMapping[K, V], key: K, value: V) -> None:
        """An assignment that a trial takes back."""
        known = key in table
        self.on_undo(
            partial(table.__setitem__, key, table[key]) if known else partial(table.pop, key)
        )
        table[key] = value

    def define(self, definition: ast.Construction) -> Construction:
        """Add a construction, or replace the one of its name. It inherits nothing by `link`."""
        compilation, name = self._compilation, definition.name
        scopes, hierarchy = compilation.scopes, compilation.scopes.hierarchy
        assert isinstance(compilation.rules, NativeRules)
        type = self.types.get(name) or self._declare(name)
        self.put(hierarchy.definitions, type, definition)
        parents, self.lattice.parents[type] = self.lattice.parents[type], ()
        self.put(scopes, type, scopes.scope(type, definition))
        self.lattice.parents[type] = parents
        compilation.rules.admit([scopes[type]])
        construction = compilation.compiler.construction(scopes[type])
        if _take_errors(scopes):
            raise IllFormed(name)
        for each in filter(None, (self.constructions.get(type), construction)):
            self._toggle(each)
            self.on_undo(partial(self._toggle, each))
        self.put(self.constructions, type, construction)
        return construction

    def link(self, child: int, parent: int) -> None:
        """Make one construction a subcase of another, all of whose constraints it already has."""
        lattice = self.lattice
        self.on_undo(partial(lattice.parents.__setitem__, child, lattice.parents[child]))
        lattice.parents[child] += (parent,)
        for type in lattice.ancestors(parent):
            self.on_undo(partial(lattice.below.__setitem__, type, lattice.below[type]))
            lattice.below[type] |= lattice.below[child]

    @property
    def lexicon(self) -> Lexicon:
        """The same object for as long as the words stay the same."""
        if self._lexicon is None:
            self._lexicon = Lexicon(
                self.lattice, SpelledConstructions(self.lattice, dict(self._words)), Morphology()
            )
        return self._lexicon

    def phrases_over(self, types: Iterable[int]) -> Iterator[Construction]:
        """The phrases whose first and last required constituents have some of these types."""
        present = {UNTYPED, *types}
        for first in present & self._phrases.keys():
            by_last = self._phrases[first]
            for last in present & by_last.keys():
                yield from map(self.constructions.__getitem__, by_last[last])

    def excerpt(self, types: Iterable[int], barred: Container[int] = ()) -> Grammar:
        """A grammar that analyzes with only these constructions, until the next change.

        They must include their ancestors. Those that are `barred` only share in the weights.
        `ROOT` is a construction like any other there, since it need not be among them.
        """
        lattice = self.lattice
        chosen = {type: self.constructions[type] for type in sorted(types)}
        # The last excerpt's meets may be those of links and constructions that are gone.
        for type in self._excerpted:
            lattice.meets[type].clear()
        self._excerpted = {*chosen, *(m.type for c in chosen.values() for m in c.constituents)}
        slots = Slots(lattice, {t: c for t, c in chosen.items() if t not in barred})
        census = Census(lattice, chosen)
        return evolve(
            self._whole,
            lexicon=self.lexicon,
            root=None,
            slots=slots,
            census=census,
            ranking=SmoothedCounts(lattice, chosen, slots, census),
            restrictor=Restrictor(lattice, self.schemas, chosen),
        )

    def _declare(self, name: str) -> int:
        type = self._spare.pop() if self._spare else self.lattice.extend([name], [()])[0]
        self.on_undo(partial(self._spare.append, type))
        self.lattice.names[type] = name
        hierarchy = self._compilation.scopes.hierarchy
        hierarchy.kinds[type] = "construction"
        self.put(hierarchy.types, ("construction", name), type)
        self.put(self.types, name, type)
        return type

    def _toggle(self, construction: Construction) -> None:
        """Enter a construction in the indexes, or take it out if it is there."""
        if not construction.usable:
            return
        type = construction.type
        self.usable ^= 1 << type
        if construction.constituents:
            members = construction.constituents
            needed = [m.type for m in members if m.presence.local == 1] or [UNTYPED]
            parts = self.lattice.parts
            by_last = self._phrases[parts(needed[0])[0]]
            by_last.setdefault(parts(needed[-1])[0], set()).symmetric_difference_update([type])
        else:
            self._lexicon = None
            if self._words.pop(type, None) is None:
                self._words[type] = construction


def _take_errors(scopes: Scopes) -> bool:
    """Whether there are any. They are forgotten, or the next of a kind would pass for a repeat."""
    unknown = scopes.hierarchy.unknown
    failed = bool(unknown or errors(scopes.problems.all()))
    for memory in (unknown, scopes.missed, scopes.problems):
        memory.clear()
    return failed
