"""A grammar's weights for the words in a slot or next to it, indexed by the word."""

from collections.abc import Callable
from math import inf

from ecgc.analysis.memo import Memo
from ecgc.compiler import Grammar
from ecgc.compiler.weights import Event, grained
from ecgc.project.weights import WORD_KINDS, FeatureKind


class SlotsByWord:
    """A sentence asks about few words and many slots, so each word has a row of its own."""

    def __init__(self, grammar: Grammar, can_loop: Callable[[int], bool]) -> None:
        """`can_loop` says whether a slot is on a cycle of single constituents."""
        self._grammar, self._can_loop = grammar, can_loop
        self.rows: dict[tuple[FeatureKind, str], dict[int, float]] = {
            feature: {} for feature in grammar.weights.words()
        }
        """For a kind of feature and a word, the weight in each slot that `kinds` has met."""
        self.kinds = Memo(self._enter)
        """For a slot, the kinds of feature that it has weights for."""

    def _enter(self, slot: int) -> frozenset[FeatureKind]:
        construction, _, member = self._grammar.slots.all[slot]
        # The search could not end if going round a cycle raised the score.
        most = 0.0 if self._can_loop(slot) else inf
        kinds = set()
        for kind in WORD_KINDS:
            sums = self._grammar.weights.by_filler(Event(kind, construction.type, member.name))
            for word, weight in sums.items():
                self.rows[kind, word][slot] = grained(min(weight, most))
                kinds.add(kind)
        return frozenset(kinds)
