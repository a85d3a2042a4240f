"""The analyses of an example among which the weights have to choose."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.forest import Mode
from ecgc.analysis.limits import Budget, LimitReached
from ecgc.analysis.nodes import Derivation
from ecgc.analysis.reranking import Breadth, Guide, best_packed, widen
from ecgc.analysis.search import Search
from ecgc.analysis.unpacking import unpack
from ecgc.analysis.word_lattice import WordLattice
from ecgc.analysis.word_weights import quoted_words, word_events
from ecgc.compiler.weights import Event
from ecgc.project.weights import FeatureKind
from ecgc.training.examples import Example

FAVOUR = 4.0
"""What an event that is known to be right or wrong weighs, in the search for a right analysis."""
BREADTH = Breadth(margin=12.0, steps=1500)
"""Wider than a user's search, since the right analysis may still be far from the best."""
TRIES = 3
"""Trees looked at for each candidate asked for, since some do not unify in full or are known."""


Known = dict[int, float]
"""For the hash of each analysis that has been found, its mistakes."""


class Candidate(NamedTuple):
    """One analysis, as far as the trainer needs it."""

    events: Counter[Event]
    score: float
    """In the exact search, and so without the features that look at concepts."""
    mistakes: float


class Collector:
    """Finds candidates with one analyzer, and so with one set of weights."""

    def __init__(
        self,
        analyzer: Analyzer,
        kinds: frozenset[FeatureKind],
        top: int,
        size: int,
        breadth: Breadth = BREADTH,
    ) -> None:
        """`size` limits the work on each sentence. No time does, so that a run can be repeated."""
        self._analyzer, self._kinds, self._top = analyzer, kinds, top
        self._breadth = breadth
        self._limits = Limits(seconds=inf, size=size)

    def candidates(self, example: Example, known: Known) -> list[Candidate]:
        """The likeliest analyses, and those that come nearest to being right.

        Those that are `known` are left out, and the new ones are added to them.
        """
        analyzer, grammar = self._analyzer, self._analyzer.grammar
        analyzer.forget_if_full()
        sentence = analyzer.scanner.read(example.text)
        if sentence.unknown() or len(sentence.words) > self._limits.words:
            return []
        found = list(self._search(example, sentence, known, None))
        if known and min(known.values()) > 0:

            def guide(event: Event) -> float:
                return FAVOUR * example.favour(grammar, event)

            found += self._search(example, example.narrowed(grammar, sentence), known, guide)
        return found

    def _search(
        self, example: Example, sentence: WordLattice, known: Known, guide: Guide | None
    ) -> Iterator[Candidate]:
        analyzer, budget = self._analyzer, Budget(self._limits)
        words = quoted_words(sentence)
        with suppress(LimitReached):
            forest = analyzer.forest(sentence, Mode.COMPLETE, budget)
            try:
                search = Search(analyzer.automata, forest.goal, analyzer.signatures, budget)
                widen(search, self._breadth)
                analyzer.work += search.steps
                trees = islice(best_packed(search, analyzer.events, guide), TRIES * self._top)
                judged = (self._judged(example, sentence, words, tree, known) for _, tree in trees)
                yield from islice(filter(None, judged), self._top)
            finally:
                forest.release()

    def _judged(
        self,
        example: Example,
        sentence: WordLattice,
        words: list[str],
        tree: Derivation,
        known: Known,
    ) -> Candidate | None:
        identity = hash(tuple([(arc.head.type, arc.head.start, arc.head.end) for arc in tree]))
        if identity in known:
            return None
        score = sum(arc.weight for arc in tree)
        analysis = unpack(self._analyzer.grammar, sentence, tree, score)
        if analysis is None:
            return None
        known[identity] = example.mistakes(analysis)
        events = Counter(self._analyzer.events.events(tree))
        events.update(word_events(tree, words, sentence.clinging, self._kinds))
        return Candidate(events, score, known[identity])
