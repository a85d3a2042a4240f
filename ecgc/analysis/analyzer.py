"""The chart parser: words, forest, search and unpacking, put together."""

from bisect import bisect_right
from contextlib import suppress
from math import inf
from time import perf_counter

from attrs import Factory, define

from ecgc.analysis.automata import Automata
from ecgc.analysis.beam import Beam, widening_beams
from ecgc.analysis.concept_events import ConceptEvents
from ecgc.analysis.few_trees import all_trees, best_analyses
from ecgc.analysis.forest import Forest, Mode
from ecgc.analysis.inside import InsideScores
from ecgc.analysis.limits import Budget, Limit, LimitReached, Limits
from ecgc.analysis.nodes import Node
from ecgc.analysis.reranking import Breadth, reranked
from ecgc.analysis.results import Analysis, Result
from ecgc.analysis.scanner import Scanner
from ecgc.analysis.search import Search
from ecgc.analysis.signatures import Signatures
from ecgc.analysis.unpacking import unpack
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar, paused_collector

REMEMBERED_NODES = 500_000
"""The table of unifications starts afresh at this size, which is about 80 MB."""
REMEMBERED_STATES = 50_000
"""So do the automata, at this number of states and of constructions met."""
LETTERS_IN_A_WORD = 100
"""A text longer than this times the limit on words is refused without being split into words."""
FALSE_ALARMS = 16
"""So many derivations may fail in full before the search starts again, keeping more detail."""
EXACT_SHARE = 0.5
"""The part of the time that the exact search may take. The rest is kept for pruned ones."""
WIDENING_SHARE = 1 / 4
"""A beam that finds an answer and uses over this part of the size limit is the last one tried,
since one of twice the width would pass the limit."""


@define
class Findings:
    """The best analyses so far, which are the answer if a limit ends the search."""

    analyses: list[Analysis] = Factory(list)
    weight: float = -inf
    """Of the first: its score, less the penalties of a partial analysis."""
    limit: Limit | None = None


class Analyzer:
    """Analyzes sentences with one grammar, and gets faster as it goes. One thread at a time."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.automata = Automata(grammar)
        self._forget_unifications()
        self.scanner = Scanner(grammar.lexicon, self.automata.joints, grammar)
        self.breadth = Breadth() if grammar.weights.reranks else None
        """How many analyses are ranked again by their concepts. None for none."""
        self._guesses = {c.construction.type for c in grammar.lexicon.open_classes if c.guesses}
        self.work = 0
        """The edges and search steps of all sentences so far. Unlike time, it can be repeated."""

    def analyze(
        self, text: str, top: int = 1, partial: bool = False, limits: Limits | None = None
    ) -> Result:
        """The `top` best analyses. With `partial`, they may skip words and have several roots."""
        began, limits = perf_counter(), limits or Limits()
        found = Findings(limit="words")
        with paused_collector():
            self.forget_if_full()
            readable = len(text) <= LETTERS_IN_A_WORD * limits.words
            sentence = self.scanner.read(text if readable else "")
            unread = sentence.unknown()
            if readable and len(sentence.words) <= limits.words:
                # Complete analyses come first among partial ones, and are much cheaper to look for.
                modes = [] if unread else [Mode.COMPLETE]
                if partial:
                    modes.append(Mode.PARTIAL)
                found = self.best(sentence, modes, top, Budget(limits))
        ms = 1000 * (perf_counter() - began)
        analyses = tuple(found.analyses)
        limit = found.limit or ("time" if sentence.cut_short else None)
        may_guess = self._guesses or self.grammar.guessing.approximate
        unlisted = sentence.unlisted(self._guesses) if may_guess else ()
        guessed = tuple(word for word in unlisted if word not in unread)
        unknown = tuple(sorted((*unread, *guessed)))
        result = Result(
            text, sentence.words, sentence.offsets, analyses, unknown, limit, ms, guessed=guessed
        )
        return result.cut_as(result.best) if sentence.is_cut else result

    def forget_if_full(self) -> None:
        """Empty the tables that outlive a sentence, if they have grown too large."""
        if len(self.automata.states) + len(self.automata.fills) > REMEMBERED_STATES:
            self.automata = Automata(self.grammar)
            self._forget_unifications()
        size = self.signatures.size + len(self.signatures.after) + len(self.events.moves)
        if size > REMEMBERED_NODES:
            self._forget_unifications()

    def _forget_unifications(self) -> None:
        self.signatures = Signatures(self.grammar)
        self.events = ConceptEvents(self.grammar)

    def best(self, sentence: WordLattice, modes: list[Mode], top: int, budget: Budget) -> Findings:
        """Try each mode until there are `top` analyses: exactly, or past a limit with a beam."""
        found = Findings()
        for mode in modes:
            share = budget if mode is modes[-1] else budget.share(1 / 2)
            if not found.limit:
                try:
                    self._attempt(found, sentence, mode, top, share.share(EXACT_SHARE))
                except LimitReached as reached:
                    found.limit = reached.limit
            if found.limit and not found.analyses:
                found.analyses = self._pruned(sentence, mode, top, share).analyses
            if len(found.analyses) >= top:
                break
        return found

    def _pruned(self, sentence: WordLattice, mode: Mode, top: int, budget: Budget) -> Findings:
        """The best that ever wider beams find within the budget."""
        best = Findings()
        for beam in widening_beams():
            found, before = Findings(), self.work
            last = True  # which it stays if the beam runs into a limit
            with suppress(LimitReached):
                # Single words take little time, and as pieces they are better than no answer.
                is_last_resort = beam.span == 1 and mode is not Mode.COMPLETE
                allowed = Budget(Limits(size=budget.size)) if is_last_resort else budget
                self._attempt(found, sentence, mode, top, allowed, beam)
                enough = WIDENING_SHARE * budget.size if found.analyses else budget.size
                last = self.work - before > enough or beam.signatures > budget.size
            if (found.weight, len(found.analyses)) > (best.weight, len(best.analyses)):
                best = found
            if last:
                break
        return best

    def _attempt(
        self,
        found: Findings,
        sentence: WordLattice,
        mode: Mode,
        top: int,
        budget: Budget,
        beam: Beam | None = None,
    ) -> None:
        forest = self.forest(sentence, mode, budget, beam)
        try:
            self.search(found, sentence, top, forest.goal, budget, beam)
        finally:
            forest.release()

    def forest(
        self, sentence: WordLattice, mode: Mode, budget: Budget, beam: Beam | None = None
    ) -> Forest:
        """The sentence's context-free forest. Raises `LimitReached`."""
        forest = Forest(self.automata, sentence, mode, beam)
        try:
            self._fill(forest, budget)
        except LimitReached:
            forest.release()
            raise
        return forest

    def _fill(self, forest: Forest, budget: Budget) -> None:
        try:
            forest.fill(budget)
        finally:
            self.work += forest.size

    def search(
        self,
        found: Findings,
        sentence: WordLattice,
        top: int,
        goal: Node,
        budget: Budget,
        beam: Beam | None = None,
    ) -> None:
        """Put the best analyses under a node of a forest in `found`. Raises `LimitReached`."""
        if not self.breadth and self._try_without_search(found, sentence, top, goal):
            return
        signatures = self.signatures
        while True:
            search = Search(self.automata, goal, signatures, budget, beam)
            patience = FALSE_ALARMS if signatures.can_be_finer else inf
            try:
                if self._unpack_best(found, sentence, top, search, patience):
                    return
            finally:
                self.work += search.steps
            signatures = signatures.finer()

    def _try_without_search(
        self, found: Findings, sentence: WordLattice, top: int, goal: Node
    ) -> bool:
        """One analysis is often the forest's best tree, and several are often among few trees."""
        inside = InsideScores(self.automata)
        nodes = inside.score([goal])
        if top > 1:
            trees = all_trees(self.grammar, inside, nodes)
        else:
            derivation = inside.sole_best(goal)
            trees = [(goal.inside, derivation)] if derivation else None
        best = best_analyses(self.grammar, sentence, trees, top) if trees else None
        if best:
            found.analyses, found.weight = list(best.values()), max(best)
        return bool(best)

    def _unpack_best(
        self, found: Findings, sentence: WordLattice, top: int, search: Search, patience: float
    ) -> bool:
        """Unify the search's derivations in full, best first, until `found` has `top` of them.

        It gives False if more than `patience` fail, so that a finer search should take over.
        """
        ranked: list[Analysis] = []
        costs: list[float] = []
        failures = held = 0
        trees = reranked(search, self.events, self.breadth) if self.breadth else search.best_first()
        for weight, derivation in trees:
            analysis = unpack(self.grammar, sentence, derivation, weight)
            if analysis is None:
                failures += 1
                if failures > patience + len(ranked):
                    return False
                continue
            # Reranking can turn up a better analysis when it looks further away.
            place = bisect_right(costs, -weight)
            costs.insert(place, -weight)
            ranked.insert(place, analysis)
            found.weight = max(found.weight, weight)
            if len(ranked) > len(found.analyses):
                found.analyses = ranked
            if len(ranked) == top:
                break
            held += len(analysis.graph.types) + len(derivation)
            search.budget.check(held)
        return True
