"""Words of lists that no phrase can tell apart, so that the search unifies only one of them."""

from attrs import evolve

from ecgc.analysis.memo import Memo
from ecgc.compiler import Grammar
from ecgc.features import Graph


class LookAlikes:
    """Lets one listed word's types stand for those of all others that have the same ancestors.

    Nothing names a type outside the grammar's core, so it unifies with just what its twin does.
    Only two such types, which clash, now unify. The analysis is checked in full for that.
    """

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._firsts: dict[frozenset[int], int] = {}
        self.twin = Memo(self._twin)
        """For a type, the first one like it that was asked about."""

    def blurred(self, word: Graph) -> Graph:
        """A word's feature structure, with each of its own types replaced by its twin."""
        return evolve(word, types=[self.twin[type] for type in word.types])

    def _twin(self, type: int) -> int:
        grammar, listed = self._grammar, self._grammar.listed
        if listed is None or type < listed.first_type:
            return type
        if type not in grammar.constructions and type not in grammar.schemas:
            return type  # such as `A & B`
        known = frozenset(t for t in grammar.lattice.ancestors(type) if t < listed.first_type)
        return self._firsts.setdefault(known, type) if known else type
