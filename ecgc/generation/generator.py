"""The chart generator: target, chart, ranking and wording, put together."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from math import inf
from random import Random
from time import perf_counter

from attrs import evolve, field, frozen

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.limits import Budget, Limit, LimitReached
from ecgc.analysis.meanings import has_meaning
from ecgc.analysis.nodes import Action
from ecgc.compiler import paused_collector
from ecgc.compiler.lexicon import Reading
from ecgc.generation.chart import Chart
from ecgc.generation.idioms import IdiomParts
from ecgc.generation.index import GrammarIndex
from ecgc.generation.latitude import Adjustment, Latitude
from ecgc.generation.modifier_order import in_given_order
from ecgc.generation.modifier_runs import ModifierRuns
from ecgc.generation.open_words import OpenWording
from ecgc.generation.phrases import Phrase, Trees
from ecgc.generation.quotations import is_quotation
from ecgc.generation.ranking import best_first, is_marginal, preference
from ecgc.generation.sampling import Sampler
from ecgc.generation.shapes import Shapes
from ecgc.generation.spacing import joined_words, written
from ecgc.generation.target import Target
from ecgc.generation.unexpressed import (
    UnexpressedPart,
    expressed_parts,
    unknown_parts,
    unsaid_parts,
)
from ecgc.generation.vagueness import allows_meaning, left_open
from ecgc.generation.wording import Wording, fits_next_words, realize, spacings, tightened
from ecgc.meaning import Meaning

RIVALS = 10
"""So many analyses of a sentence's tighter spelling are searched for the same meaning."""
FEWEST_WORDS, WORDS_A_SENTENCE = 100, 10
"""How many words of lists random sentences are made from. Each has to be compiled."""
FEW_FILLERS = 3
"""Up to so many fillers of a repeated role, other orders compete with that of the meaning."""
FEW_PHRASES = 100
"""With more phrasal constructions, it pays to look among the plain sentences first."""
CHART_SHARE = 0.9
"""The part of the time that the chart may take. The rest is kept for reading sentences off it."""


@frozen
class Generation:
    """The sentences for a meaning, best first. It is true if there is one."""

    sentences: tuple[Wording, ...]
    """The sentences, best first, each with its analysis."""
    limit: Limit | None = None
    """The limit that cut the search short, in which case better sentences may be missing."""
    unexpressed: tuple[UnexpressedPart, ...] = ()
    """If there is no sentence, the parts of the meaning that stood in the way."""
    closest: str | None = None
    """If there is no sentence, the phrase that says the most of the meaning and nothing else."""
    ms: float = field(default=0.0, eq=False)
    """How many milliseconds it took to find them."""
    adjustments: tuple[Adjustment, ...] = ()
    """The grammatical values, such as a tense, that the sentences leave out or assume."""

    def __bool__(self) -> bool:
        return bool(self.sentences)


class Generator:
    """Generates with one grammar. One thread at a time."""

    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        with paused_collector():
            self.index = GrammarIndex(analyzer.grammar)
        self._idioms = IdiomParts(analyzer.automata, self.index)
        self._open_words = OpenWording(analyzer)

    def generate(
        self, meaning: Meaning, top: int = 1, limits: Limits | None = None, exact: bool = False
    ) -> Generation:
        """The `top` best sentences that have an analysis with exactly this meaning.

        If there is none, and unless `exact` is set, those that differ least in what they mark.
        """
        began = perf_counter()
        with paused_collector():
            result = self._generate(meaning, top, limits or Limits(), exact)
        return evolve(result, ms=1000 * (perf_counter() - began))

    def sample(
        self, count: int, seed: int, start: int | None, longest: int, limits: Limits | None = None
    ) -> Generation:
        """`count` different sentences at random, or as many as can be found."""
        began, limits = perf_counter(), limits or Limits()
        rng = Random(seed)
        with paused_collector():
            entries = self.index.entries(rng, FEWEST_WORDS + WORDS_A_SENTENCE * count, start)
            entries += self._open_words.made_up(rng)
            sampler = Sampler(self.analyzer, entries, rng, min(longest, limits.words))
        found: list[Wording] = []
        limit: Limit | None = None
        with paused_collector():
            try:
                while len(found) < count:
                    wording = sampler.draw(start, Budget(limits))
                    if wording is None:
                        break
                    found.append(wording)
            except LimitReached as reached:
                limit = reached.limit
        return Generation(tuple(found), limit, ms=1000 * (perf_counter() - began))

    def _generate(self, meaning: Meaning, top: int, limits: Limits, exact: bool) -> Generation:
        budget = Budget(limits)
        share = budget.share(CHART_SHARE)
        if top == 1 and len(self.index.grammar.slots.first) > FEW_PHRASES:
            plain = self._search_plainly(meaning, exact, share, budget)
            if plain:
                return plain
        target, latitude = Target(self.index, meaning), None
        result = self._search_by_order(target, None, top, share, budget)
        is_usual = result and not is_marginal(result.sentences[0].analysis)
        if not (exact or is_usual or result.limit):
            latitude = Latitude(self.index, target.meaning)
            if latitude.options:
                target = Target(self.index, latitude.meaning(), latitude.options)
                nearest = self._search_by_order(target, latitude, top, share, budget)
                result = result if result and not nearest else nearest
        if not (exact or result or result.limit) and self.index.has_open_values():
            latitude = latitude if latitude and latitude.options else None
            result = self._search_vaguely(target, latitude, top, share, budget, meaning)
        if result or result.limit or result.unexpressed:
            return result
        return self._failure(target, budget)

    def _search_plainly(
        self, meaning: Meaning, exact: bool, share: Budget, budget: Budget
    ) -> Generation:
        """The best plain sentence, which takes a fraction of the time."""
        target = Target(self.index, meaning)
        target.is_plain = True
        result = self._search_by_order(target, None, 1, share, budget)
        latitude = None if exact or result or result.limit else Latitude(self.index, target.meaning)
        if not (latitude and latitude.options):
            return result
        target = Target(self.index, latitude.meaning(), latitude.options)
        target.is_plain = True
        return self._search_by_order(target, latitude, 1, share, budget)

    def _search_vaguely(
        self,
        target: Target,
        latitude: Latitude | None,
        top: int,
        share: Budget,
        budget: Budget,
        meaning: Meaning,
    ) -> Generation:
        """The sentences that allow the meaning, though they leave some of its values open."""
        target.is_vague = True
        result = self._search_by_order(target, latitude, top, share, budget)
        if not result:
            return result
        unsaid = (*result.adjustments, *left_open(result.sentences[0].analysis, meaning))
        return evolve(result, adjustments=tuple(dict.fromkeys(unsaid)))

    def _search_by_order(
        self, target: Target, latitude: Latitude | None, top: int, share: Budget, budget: Budget
    ) -> Generation:
        """Repeated roles' fillers, and many modifiers, are first said in order, and then in any."""
        longest = max(map(len, target.lists.values()), default=0)
        has_many = longest > FEW_FILLERS or bool(ModifierRuns(target))
        target.in_order = has_many or longest > 1
        first = self._search(target, latitude, top, share, budget)
        is_enough = len(first.sentences) == top and has_many
        if not target.in_order or first.limit or is_enough:
            return first
        target.in_order = False
        second = self._search(target, latitude, top, share, budget)
        if second and second.adjustments != first.adjustments:
            return second
        texts = {wording.text for wording in first.sentences}
        found = [*first.sentences, *(each for each in second.sentences if each.text not in texts)]
        found.sort(key=lambda wording: -preference(wording.analysis))
        return evolve(first, sentences=tuple(found[:top]), limit=second.limit)

    def _search(
        self, target: Target, latitude: Latitude | None, top: int, share: Budget, budget: Budget
    ) -> Generation:
        """The chart may spend `share`, and all of the search `budget`."""
        unknown = tuple(unknown_parts(target))
        if unknown:
            return Generation((), None, unknown)
        chart = Chart(self.analyzer.automata, self._idioms, target, share, self._open_words)
        found: list[Wording] = []
        adjustments: tuple[Adjustment, ...] = ()
        limit: Limit | None = None
        try:
            chart.fill()
        except LimitReached as reached:
            limit = reached.limit
        try:
            if latitude:
                wordings, adjustments = self._nearest(chart, target, latitude, budget)
            else:
                wordings = self._wordings(chart, chart.goal, target.meaning, budget)
            for wording in islice(wordings, top):
                found.append(wording)
        except LimitReached as reached:
            limit = limit or reached.limit
        return Generation(tuple(found), limit, adjustments=adjustments)

    def _nearest(
        self, chart: Chart, target: Target, latitude: Latitude, budget: Budget
    ) -> tuple[Iterator[Wording], tuple[Adjustment, ...]]:
        """The sentences for the sayable meaning that departs least, and how it departs."""
        goals: dict[int, Trees] = defaultdict(Trees)
        shapes = Shapes(target)
        for edge in chart.goal.edges:
            sentence = edge[-1]
            assert isinstance(sentence, Phrase)
            goals[shapes.unsaid_in_the_end(sentence.said.shape) or 0].edges.append(edge)
        best = -inf
        nearest: tuple[Iterator[Wording], tuple[Adjustment, ...]] = iter(()), ()
        for unsaid in sorted(goals, key=latitude.cost):
            if -latitude.cost(unsaid) < best:  # scores are logarithms, which seldom pass 0
                break
            wordings = self._wordings(chart, goals[unsaid], latitude.meaning(unsaid), budget)
            for first in islice(wordings, 1):
                merit = preference(first.analysis) - latitude.cost(unsaid)
                if merit > best:
                    best = merit
                    nearest = chain([first], wordings), tuple(latitude.adjustments(unsaid))
        return nearest

    def _failure(self, target: Target, budget: Budget) -> Generation:
        if not target.meaning.items:
            message = "the meaning is empty, as is that of a sentence without an analysis"
            return Generation((), None, (UnexpressedPart("", None, message),))
        chart = Chart(self.analyzer.automata, self._idioms, target, budget, self._open_words)
        try:
            chart.fill(fragments=True)
        except LimitReached:
            return Generation(())  # there is no sentence all the same
        whole = (phrase for phrase in chart.constructs if not phrase.slash)
        closest = max(whole, key=lambda phrase: len(expressed_parts(target, phrase)), default=None)
        unsaid = tuple(unsaid_parts(target, chart, closest))
        if closest is None or not expressed_parts(target, closest):
            return Generation((), None, unsaid)
        with suppress(LimitReached):
            for actions in best_first(self.analyzer.automata, closest, budget):
                words = joined_words(actions, _spellings(chart, actions))
                return Generation((), None, unsaid, written(words))
        return Generation((), None, unsaid)

    def _wordings(
        self, chart: Chart, goal: Trees, meaning: Meaning, budget: Budget
    ) -> Iterator[Wording]:
        return in_given_order(self._checked(chart, goal, meaning, budget), meaning)

    def _checked(
        self, chart: Chart, goal: Trees, meaning: Meaning, budget: Budget
    ) -> Iterator[Wording]:
        """The chart sees constructs from outside only, so each tree is checked in full."""
        given: set[tuple[str, ...]] = set()
        fits = allows_meaning if chart.is_vague else has_meaning
        trees = best_first(self.analyzer.automata, goal, budget, chart.runs)
        for tries, actions in enumerate(trees):
            budget.check(tries * len(actions))
            spellings = _spellings(chart, actions)
            words = self.analyzer.scanner.wording(written(joined_words(actions, spellings)))
            wording = None if words in given else self._worded(actions, spellings, meaning)
            if wording is None or not fits_next_words(wording.analysis):
                continue
            if len(wording.analysis.words) > budget.words:
                raise LimitReached("words")
            if fits(wording.analysis, meaning):
                given.add(words)
                if not self._has_neater_twin(wording.text, meaning):
                    yield wording

    def _worded(
        self, actions: list[Action], spellings: tuple[str, ...], meaning: Meaning
    ) -> Wording | None:
        """A tree lacks the inside of a quotation, so a sentence with one is analyzed afresh."""
        if not any(isinstance(each, Reading) and is_quotation(each.graph) for each in actions):
            return realize(self.analyzer, actions, spellings)
        for text in spacings(self.analyzer.grammar, actions, spellings):
            for analysis in self.analyzer.analyze(text, RIVALS).analyses:
                if has_meaning(analysis, meaning):
                    return Wording(text, analysis)
        return None

    def _has_neater_twin(self, text: str, meaning: Meaning) -> bool:
        """Whether it is "ca n't", where "can't" is a word too and so comes in its own turn."""
        neater = tightened(text)
        rivals = self.analyzer.analyze(neater, RIVALS).analyses if neater != text else ()
        return any(has_meaning(analysis, meaning) for analysis in rivals)


def _spellings(chart: Chart, actions: list[Action]) -> tuple[str, ...]:
    return tuple(chart.spellings[id(action)] for action in actions if isinstance(action, Reading))
