"""Sentences to train on, each with a way to tell how wrong an analysis of it is."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ecgc.analysis import Analysis
from ecgc.analysis.concept_events import concept_of
from ecgc.analysis.meanings import has_meaning, meaning_of
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.weights import Event
from ecgc.meaning import Meaning, contains, same
from ecgc.meaning.copies import same_but_for_copies
from ecgc.suites.model import Expectation

EACH_FACT = 0.25
"""A wrong meaning counts as one mistake, and this much more for each fact that differs."""


class Example:
    """A sentence to train on. A subclass says which of its analyses are right."""

    gives_meaning = False
    """Whether all right analyses mean the same. If not, training keeps their order as it is."""

    def __init__(self, text: str) -> None:
        self.text = text

    def mistakes(self, analysis: Analysis) -> float:
        """How wrong an analysis is. A right one has 0."""
        raise NotImplementedError

    def narrowed(self, grammar: Grammar, sentence: WordLattice) -> WordLattice:
        """The sentence without what is known to be wrong, so that a search finds the rest."""
        return sentence

    def favour(self, grammar: Grammar, event: Event) -> float:
        """Positive for an event that a right analysis has, and negative for one that it lacks."""
        return 0.0


class CorpusExample(Example):
    """A sentence with its meaning, or with several of which any is right."""

    gives_meaning = True

    def __init__(self, text: str, meanings: Sequence[Meaning], copies: bool = False) -> None:
        """With `copies`, two like nodes of a meaning may stand for one shared node."""
        super().__init__(text)
        self._meanings = meanings
        self._copies = copies

    def mistakes(self, analysis: Analysis) -> float:
        found = meaning_of(analysis)
        if any(self._is_meant(analysis, found, meaning) for meaning in self._meanings):
            return 0.0
        facts = _facts(found)
        differing = ((facts - wanted) + (wanted - facts) for wanted in self._wanted)
        return 1 + EACH_FACT * min(each.total() for each in differing)

    def _is_meant(self, analysis: Analysis, found: Meaning, meaning: Meaning) -> bool:
        if self._copies and same_but_for_copies(meaning, found):
            return True
        has_exclusions = bool(analysis.grammar.lattice.choices)
        return has_meaning(analysis, meaning) if has_exclusions else same(meaning, found)

    def narrowed(self, grammar: Grammar, sentence: WordLattice) -> WordLattice:
        def is_possible(reading: Reading) -> bool:
            concept = concept_of(reading.graph)
            return not concept or any(grammar.lattice.under(t, concept) for t in concepts)

        names = {item.concept for meaning in self._meanings for item in meaning.items.values()}
        concepts = list(filter(None, (grammar.find("schema", name) for name in names)))
        return sentence.preferring(lambda match: is_possible(match.reading))

    def favour(self, grammar: Grammar, event: Event) -> float:
        if event.kind != "role":
            return 0.0
        names = grammar.lattice.names
        fact = (names[event.owner], event.member, names[event.filler])
        return 1.0 if any(fact in wanted for wanted in self._wanted) else -1.0

    @cached_property
    def _wanted(self) -> list[Counter[tuple[str, ...]]]:
        return list(map(_facts, self._meanings))


class SuiteExample(Example):
    """A sentence of a suite, with what is expected of its best analysis."""

    def __init__(self, text: str, expectations: Sequence[Expectation]) -> None:
        """Each is a `uses` or an `avoids`, or has a meaning."""
        super().__init__(text)
        self._expectations = expectations
        meanings = [each.meaning for each in expectations if each.keyword == "means"]
        self._whole = CorpusExample(text, list(filter(None, meanings))) if meanings else None
        self.gives_meaning = bool(meanings)

    def mistakes(self, analysis: Analysis) -> float:
        mistakes = self._whole.mistakes(analysis) if self._whole else 0.0
        for expectation in self._expectations:
            if expectation.meaning is None:
                mistakes += _uses(analysis, expectation.name) != (expectation.keyword == "uses")
            elif expectation.keyword != "means":
                mistakes += not contains(meaning_of(analysis), expectation.meaning)
        return mistakes

    def narrowed(self, grammar: Grammar, sentence: WordLattice) -> WordLattice:
        return self._whole.narrowed(grammar, sentence) if self._whole else sentence

    def favour(self, grammar: Grammar, event: Event) -> float:
        return self._whole.favour(grammar, event) if self._whole else 0.0


def _uses(analysis: Analysis, name: str) -> bool:
    grammar = analysis.grammar
    wanted = grammar.find("construction", name)
    used = (grammar.find("construction", construct.name) for construct in analysis.constructs)
    return wanted is not None and any(grammar.lattice.under(type or 0, wanted) for type in used)


def _facts(meaning: Meaning) -> Counter[tuple[str, ...]]:
    """Each concept, and each role with the concepts or the constant at its ends."""
    facts = Counter[tuple[str, ...]]()
    for concept, roles in meaning.items.values():
        facts[concept,] += 1
        for role in roles:
            filler = role.filler if role.constant else meaning.items[role.filler].concept
            facts[concept, role.name, filler] += 1
    return facts
