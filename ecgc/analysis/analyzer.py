"""The chart parser: words, forest, search and unpacking, put together."""

from collections.abc import Iterator
from math import inf
from time import perf_counter

from ecgc.analysis.automata import Automata
from ecgc.analysis.forest import Forest, Mode, Node
from ecgc.analysis.limits import Budget, Limit, LimitReached, Limits
from ecgc.analysis.results import Analysis, Result
from ecgc.analysis.scanner import Scanner
from ecgc.analysis.search import Derivation, Search, derivations
from ecgc.analysis.signatures import NOTHING, Signatures
from ecgc.analysis.unpacking import unpack
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar, paused_collector

REMEMBERED_NODES = 300_000
"""The table of unifications starts afresh at this size, which is about 50 MB."""
REMEMBERED_STATES = 50_000
LETTERS_IN_A_WORD = 100
"""A text with more for each word that is allowed is refused without being split."""
FALSE_ALARMS = 16
"""So many derivations may fail in full before the search starts again, keeping more detail."""


class Analyzer:
    """Analyzes sentences with one grammar, and gets faster as it goes. One thread at a time."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.scanner = Scanner(grammar.lexicon)
        self.automata = Automata(grammar)
        self.signatures = Signatures(grammar)

    def analyze(
        self, text: str, top: int = 1, partial: bool = False, limits: Limits | None = None
    ) -> Result:
        """The `top` best analyses. With `partial`, they may skip words and have several roots."""
        began, limits = perf_counter(), limits or Limits()
        found: list[Analysis] = []
        limit: Limit | None = None
        with paused_collector():
            self._forget_if_full()
            readable = len(text) <= LETTERS_IN_A_WORD * limits.words
            sentence = self.scanner.read(text if readable else "")
            try:
                if not readable or len(sentence.words) > limits.words:
                    raise LimitReached("words")
                self._fill(found, sentence, top, partial, Budget(limits))
            except LimitReached as reached:
                limit = reached.limit
        ms = 1000 * (perf_counter() - began)
        unknown = tuple(sentence.unknown())
        return Result(text, sentence.words, sentence.offsets, tuple(found), unknown, limit, ms)

    def _forget_if_full(self) -> None:
        size = self.signatures.size + len(self.signatures.after)
        if size > REMEMBERED_NODES or len(self.automata.states) > REMEMBERED_STATES:
            self.automata, self.signatures = Automata(self.grammar), Signatures(self.grammar)

    def _fill(
        self, found: list[Analysis], sentence: WordLattice, top: int, partial: bool, budget: Budget
    ) -> None:
        # Complete analyses come first among partial ones, and are much cheaper to look for.
        modes = [Mode.COMPLETE] * (not sentence.unknown()) + [Mode.PARTIAL] * partial
        for mode in modes:
            if len(found) < top:
                self.search(found, sentence, top, self.forest(sentence, mode, budget).goal, budget)

    def forest(self, sentence: WordLattice, mode: Mode, budget: Budget) -> Forest:
        return Forest(self.automata, sentence, mode, budget)

    def search(
        self, found: list[Analysis], sentence: WordLattice, top: int, goal: Node, budget: Budget
    ) -> None:
        """Leave the best analyses in `found`, which holds the best so far if a limit strikes."""
        signatures: Signatures | None = self.signatures
        while signatures:
            search = Search(self.grammar, goal, signatures, budget)
            signatures, failures, ranked, held = signatures.finer(), 0, [], 0
            for weight, derivation in _best_first(search, budget):
                if analysis := unpack(self.grammar, sentence, derivation, weight):
                    ranked.append(analysis)
                    if len(ranked) > len(found):
                        found[:] = ranked
                    if len(ranked) == top:
                        return
                    budget.check(held := held + len(analysis.nodes) + len(derivation))
                elif (failures := failures + 1) > FALSE_ALARMS + len(ranked) and signatures:
                    break
            else:
                return


def _best_first(search: Search, budget: Budget) -> Iterator[tuple[float, Derivation]]:
    """Unify just enough to be sure of each next derivation, in batches that double."""
    goal = search.goal
    given: set[tuple[int, ...]] = set()
    search.advance(-1)
    while NOTHING in goal.items:
        bound = search.bound
        for weight, derivation in derivations(goal.items[NOTHING]):
            if weight < bound:
                break
            budget.check(len(given))
            if (identity := tuple(map(id, derivation))) not in given:
                given.add(identity)
                yield weight, derivation
        if bound == -inf:
            return
        search.advance(search.steps)
