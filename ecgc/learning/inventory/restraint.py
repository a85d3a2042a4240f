"""Holding what was learned to the prior's suites.

Where a sentence that passed now fails, its new analyses are ruled out. Each loses the one filling
of a slot, or the two together, that the corpus calls for least.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from functools import cached_property
from itertools import combinations, takewhile
from typing import NamedTuple

from attrs import evolve

from ecgc.analysis import Analysis, Analyzer, Construct, Limits, Result
from ecgc.analysis.explanation import Explanation
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler import Grammar
from ecgc.compiler.by_name import ByName
from ecgc.corpus import InputToken
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.learning.inventory.borrowing import LIMITS, WORK
from ecgc.learning.inventory.entries import Constituent, Phrase
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.prior import Prior
from ecgc.learning.inventory.soundness import SoundGrammar, write_sound_grammar
from ecgc.meaning import contains
from ecgc.suites import Case, Suite
from ecgc.suites.running import Runner

ROUNDS, GENTLE_ROUNDS = 10, 6
"""After the gentle ones, a phrase that is still to blame is left out."""
READINGS = 30
"""So many analyses of a sentence are ruled out in one round."""


class _Filling(NamedTuple):
    """A construction in a slot of a phrase."""

    phrase: str
    constituent: str
    filler: str


class _Analyst:
    """What a suite's runner needs of a grammar. Why a sentence fails is of no interest here."""

    def __init__(self, grammar: Grammar) -> None:
        self.constructions = ByName(grammar, "construction", grammar.constructions)
        self._analyzer = Analyzer(grammar)

    def analyze(self, sentence: str, *, top: int, limits: Limits | None) -> Result:
        return self._analyzer.analyze(sentence, top, limits=limits or LIMITS)

    def explain(
        self, sentence: str, *, expect: str | None = None, limits: Limits | None
    ) -> Explanation:
        return Explanation(self.analyze("", top=1, limits=limits))


class Restraint:
    """Narrows what an inventory has learned from some `tokens`, until the prior's suites pass."""

    def __init__(self, prior: Prior, inventory: Inventory, tokens: Sequence[InputToken]) -> None:
        self._prior, self._inventory, self._tokens = prior, inventory, tokens
        self.lost: set[Span] = set()
        """The entries of the corpus whose analyses had to be ruled out too."""
        self._needed: dict[_Filling, set[Span]] = {}
        self._warnings: list[Diagnostic] = []

    def write(self) -> SoundGrammar:
        """The grammar, with a warning for each sentence that has cost a construction or fails."""
        sound, broken = self._try(self._prior.suites)
        for round in range(ROUNDS):
            before, self._needed = sound.source, {}
            for case in broken:
                self._mend(case, sound.grammar, round < GENTLE_ROUNDS)
            if broken:
                suites = (
                    evolve(s, cases=tuple(c for c in s.cases if c in broken))
                    for s in self._prior.suites
                )
                sound, broken = self._try(suites)
            if not broken or sound.source == before:
                break
        message = "this sentence passed with the prior, and fails with what was learned"
        failures = (Diagnostic("learned-failure", message, c.span, "warning") for c in broken)
        return sound._replace(warnings=[*self._warnings, *failures])

    def _try(self, suites: Iterable[Suite]) -> tuple[SoundGrammar, list[Case]]:
        sound = write_sound_grammar(self._prior, self._inventory, Span(self._tokens[0].span.file))
        self._warnings += sound.warnings
        broken, after = [], _Analyst(sound.grammar)
        for suite in suites:
            failed = _failing(after, suite)
            already = _failing(self._before, Suite(suite.path, tuple(failed))) if failed else []
            broken += [case for case in failed if case not in already]
        return sound, broken

    @cached_property
    def _before(self) -> _Analyst:
        return _Analyst(self._prior.whole_grammar)

    def _mend(self, case: Case, grammar: Grammar, gently: bool) -> None:
        if case.expected("unknown"):  # the corpus has taught that word, as it was meant to
            return
        analyses = Analyzer(grammar).analyze(case.sentence, READINGS, limits=LIMITS).analyses
        choose = filter if case.starred or case.expected("analyses") else takewhile
        new = list(choose(self._has_learned, analyses))
        for analysis in new:
            self._rule_out(analysis, case, gently)
        if analyses and not new:
            self._take_back(analyses[0])

    def _has_learned(self, analysis: Analysis) -> bool:
        return any(self._is_learned(construct.name) for construct in analysis.constructs)

    def _is_learned(self, name: str) -> bool:
        return name in self._inventory.entries and name not in self._inventory.given

    def _rule_out(self, analysis: Analysis, case: Case, gently: bool) -> None:
        if not self._has_learned(analysis) or any(map(self._is_barred, _fillings(analysis))):
            return
        self._needed = self._needed or _needed_fillings(analysis.grammar, self._tokens)
        least = min(self._suspects(analysis), key=self._support, default=())
        if least:
            self.lost |= self._needing(least)
        if least and gently:
            self._bar(*least)
            return
        learned = (each.name for each in analysis.constructs if self._is_learned(each.name))
        name = least[0].phrase if least else next(learned)
        self._inventory.remove({name})
        message = f"`{name}` is left out, since this sentence would fail with it"
        self._warnings.append(Diagnostic("learned-failure", message, case.span, "warning"))

    def _suspects(self, analysis: Analysis) -> Iterator[tuple[_Filling, ...]]:
        """Each filling of a learned phrase's slot, and each two of one phrase."""
        for construct in analysis.constructs:
            own = [each for each in _fillings_of(construct) if self._part(each) is not None]
            yield from (*combinations(own, 1), *combinations(own, 2))

    def _needing(self, fillings: Sequence[_Filling]) -> set[Span]:
        return set.intersection(*(self._needed.get(each, set()) for each in fillings))

    def _support(self, fillings: Sequence[_Filling]) -> tuple[int, int, float]:
        """How many entries need these very fillings, and how often the corpus has their class."""
        phrase, constituent, filler = fillings[0]
        counts = self._inventory.entries[phrase].fillers
        alike = (
            counts[constituent, name] for name in self._inventory.constructions.ancestors(filler)
        )
        return len(self._needing(fillings)), len(fillings), sum(alike)

    def _bar(self, filling: _Filling, beside: _Filling | None = None) -> None:
        """If it is wrong only `beside` another, a copy of the phrase takes it beside the rest."""
        inventory = self._inventory
        phrase = inventory.entries[filling.phrase]
        assert isinstance(phrase, Phrase)
        if beside:
            copy = deepcopy(phrase)
            copy.name = inventory.new_name(f"{phrase.name}_For_{filling.filler}")
            copy.count, copy.fillers = max(1, len(self._needing([filling]))), Counter()
            _narrow(copy, filling.constituent, type=filling.filler, barred=())
            self._bar(beside._replace(phrase=inventory.add(copy).name))
        part = self._part(filling)
        assert part
        _narrow(phrase, part.name, type=part.type, barred=(*part.barred, filling.filler))
        phrase.fillers.pop((part.name, filling.filler), None)

    def _part(self, filling: _Filling) -> Constituent | None:
        """The constituent that is filled, if it is a learned phrase's."""
        phrase = self._inventory.entries.get(filling.phrase)
        if not (isinstance(phrase, Phrase) and self._is_learned(phrase.name)):
            return None
        parts = (part for part in phrase.constituents if part.name == filling.constituent)
        return next((part for part in parts if part.type != filling.filler), None)

    def _is_barred(self, filling: _Filling) -> bool:
        part = self._part(filling)
        return bool(part and filling.filler in part.barred)

    def _take_back(self, analysis: Analysis) -> None:
        """The prior's own constructions go wrong by new categories, counts or weights."""
        inventory, original = self._inventory, self._prior.original.entries
        names = (c.name for c in analysis.constructs)
        above = {name for each in names for name in inventory.constructions.ancestors(each)}
        changed = [
            name for name in above & original.keys() if inventory.entries[name] != original[name]
        ]
        for name in changed:
            inventory.entries[name] = deepcopy(original[name])
        if not changed:
            inventory.weights = {}


def _failing(analyst: _Analyst, suite: Suite) -> list[Case]:
    try:
        return [each.case for each in Runner(analyst).run(suite) if not each.passed]
    except InputError:  # its snapshots cannot be read, which `ecgc test` reports
        return []


def _narrow(phrase: Phrase, name: str, type: str, barred: tuple[str, ...]) -> None:
    phrase.constituents = tuple(
        part._replace(type=type, barred=barred) if part.name == name else part
        for part in phrase.constituents
    )


def _fillings(analysis: Analysis) -> list[_Filling]:
    return [filling for construct in analysis.constructs for filling in _fillings_of(construct)]


def _fillings_of(construct: Construct) -> list[_Filling]:
    return [_Filling(construct.name, part.role or "", part.name) for part in construct.children]


def _needed_fillings(grammar: Grammar, tokens: Sequence[InputToken]) -> dict[_Filling, set[Span]]:
    """For each filling, the entries of the corpus whose right analyses have it."""
    analyzer, needed = Analyzer(grammar), defaultdict(set)
    for token in takewhile(lambda _: analyzer.work < WORK / 8, tokens):
        best = analyzer.analyze(token.utterance or "", limits=LIMITS).best
        if best and any(contains(meaning_of(best), context) for context in token.contexts):
            for filling in _fillings(best):
                needed[filling].add(token.span)
    return needed
