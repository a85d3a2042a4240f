"""What two versions of a grammar make of the same sentences."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from attrs import evolve, frozen

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler import Grammar
from ecgc.meaning import Meaning, same
from ecgc.meaning.differences import Difference, differences
from ecgc.suites.model import Case

ChangeKind = Literal[
    "lost", "gained", "read differently", "more ambiguous", "less ambiguous", "slower"
]
CHANGE_KINDS: tuple[ChangeKind, ...] = get_args(ChangeKind)

MOST_COUNTED = 20
"""Analyses are counted up to this number."""
SLOWER_FACTOR, SLOWER_STEPS = 1.5, 200
"""A sentence is slower if its steps have grown by this factor, and by at least so many."""


class Reading(NamedTuple):
    """What one version of a grammar makes of a sentence."""

    meaning: Meaning | None
    """Of the best analysis."""
    analyses: int
    steps: int
    """The analyzer's edges and search steps. Unlike the time, they are the same in every run."""
    ms: float


class Change(NamedTuple):
    """One way in which a sentence fares differently with the newer version."""

    kind: ChangeKind
    """What has changed."""
    case: Case
    """The sentence, as its suite has it."""
    before: Reading
    """The older grammar's best `meaning`, with its numbers of `analyses`, `steps` and `ms`."""
    after: Reading
    """The same for the newer grammar."""
    differences: tuple[Difference, ...] = ()
    """Where the best meanings part. What is `expected` is the older one."""


@frozen
class Comparison:
    """The changes between two versions of a grammar, over so many sentences."""

    sentences: int
    """How many sentences were compared."""
    changes: tuple[Change, ...]
    """All that differs. A sentence can have changes of several kinds."""

    def of_kind(self, kind: ChangeKind) -> list[Change]:
        """The changes of one kind, in the order of the suites."""
        return [change for change in self.changes if change.kind == kind]


class Readings:
    """The readings that one version of a grammar gives, each worked out once."""

    def __init__(self, grammar: Grammar, limits: Limits | None = None) -> None:
        self._analyzer, self._limits = Analyzer(grammar), limits
        self._known: dict[str, Reading] = {}

    def __getitem__(self, sentence: str) -> Reading:
        if sentence not in self._known:
            work = self._analyzer.work
            result = self._analyzer.analyze(sentence, MOST_COUNTED, limits=self._limits)
            meaning = meaning_of(result.best) if result.best else None
            # Without its provenance, it does not keep the whole analysis in memory.
            meaning = meaning and evolve(meaning, provenance=None)
            steps = self._analyzer.work - work
            self._known[sentence] = Reading(meaning, len(result.analyses), steps, result.ms)
        return self._known[sentence]


def distinct_cases(cases: Iterable[Case]) -> list[Case]:
    """The first case of each sentence."""
    firsts: dict[str, Case] = {}
    for case in cases:
        firsts.setdefault(case.sentence, case)
    return list(firsts.values())


def changes_of(case: Case, older: Readings, newer: Readings) -> Iterator[Change]:
    """Each way in which a sentence fares differently."""
    before, after = older[case.sentence], newer[case.sentence]
    if before.meaning is None or after.meaning is None:
        if before.analyses != after.analyses:
            yield Change("gained" if after.analyses else "lost", case, before, after)
            return
    elif not same(before.meaning, after.meaning):
        found = tuple(differences(before.meaning, after.meaning))
        yield Change("read differently", case, before, after, found)
    if after.analyses != before.analyses:
        more = after.analyses > before.analyses
        yield Change("more ambiguous" if more else "less ambiguous", case, before, after)
    if after.steps >= max(SLOWER_FACTOR * before.steps, before.steps + SLOWER_STEPS):
        yield Change("slower", case, before, after)
