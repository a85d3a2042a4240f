"""Which constructions could be true of a token. The analyzer is given only these.

It is a cheap estimate that errs on the side of too many, and it is what tells whether a change to
the grammar can affect a token at all.
"""

from collections.abc import Hashable, Iterable
from itertools import pairwise

from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Construction
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.scenes import Referent, Scene

Reach = dict[Referent, tuple[int, int]]
"""For each possible referent of a type's constructs, their earliest end and their latest start."""


class Candidates:
    """The constructions that a token's words can build, each with what it could refer to."""

    def __init__(self, inventory: GrowingInventory, scene: Scene, sentence: WordLattice) -> None:
        self._inventory, self._scene, self._length = inventory, scene, len(sentence.positions)
        self.reaches: dict[int, Reach] = {}
        grammar = inventory.grammar
        grown: set[int] = set()
        for start, end, (type, *_) in sentence.matches:
            referents: Iterable[Referent] = scene.referents(grammar.constructions[type]) or [None]
            grown |= self._enter(type, dict.fromkeys(referents, (end, start)))
        while grown:
            fresh, grown = grown, set()
            for phrase in list(grammar.phrases_over(self.reaches)):
                if any(grammar.lattice.parts(m.type)[0] in fresh for m in phrase.constituents):
                    grown |= self._enter(phrase.type, self.reach(phrase))

    def reach(self, phrase: Construction) -> Reach:
        """What a phrase could refer to, given the candidates for its constituents."""
        pattern = self._inventory.pattern(phrase.name)
        if pattern is None:
            return dict.fromkeys([*self._scene.referents(phrase), None], (0, self._length))
        types = self._inventory.grammar.types
        options = [self.reaches.get(types[name], {}) for name in pattern.constituents]
        found: Reach = {}
        for referent, chosen in self._scene.groundings(pattern, options):
            bounds = [reach[each] for reach, each in zip(options, chosen, strict=True)]
            if all(left[0] <= right[1] for left, right in pairwise(bounds)):
                _widen(found, referent, bounds[-1][0], bounds[0][1])
        return found

    def _enter(self, type: int, reach: Reach) -> set[int]:
        """The types that gain something by it."""
        return {
            ancestor
            for ancestor in (self._inventory.grammar.lattice.ancestors(type) if reach else ())
            for referent, bounds in reach.items()
            if _widen(self.reaches.setdefault(ancestor, {}), referent, *bounds)
        }

    def signature(self) -> Hashable:
        """What is the same whenever these constructions, with these parents, are the candidates.

        A category that none of the phrases asks for makes no difference.
        """
        inventory, lattice = self._inventory, self._inventory.grammar.lattice
        usable = [
            c for c in map(inventory.grammar.constructions.get, self.reaches) if c and c.usable
        ]
        asked = {type for c in usable for m in c.constituents for type in lattice.parts(m.type)}
        parents = (frozenset(asked.intersection(lattice.ancestors(c.type))) for c in usable)
        definitions = ((c.type, c.name, inventory.definitions.get(c.name)) for c in usable)
        return frozenset(zip(definitions, parents, strict=True))

    def are_changed_by(self, names: Iterable[str]) -> bool:
        """Whether new phrases, or new parents of these constructions, give the token any more."""
        for construction in map(self._inventory.__getitem__, names):
            if construction.type in self.reaches:
                return True
            if construction.constituents and self.reach(construction):
                return True
        return False


def _widen(reach: Reach, referent: Referent, end: int, start: int) -> bool:
    old = reach.get(referent)
    reach[referent] = new = (min(old[0], end), max(old[1], start)) if old else (end, start)
    return new != old
