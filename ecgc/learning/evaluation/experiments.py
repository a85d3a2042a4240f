"""Training and testing: splits, folds, seeds and learning curves."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import fmean, mean
from typing import NamedTuple

from attrs import field, frozen
from attrs.validators import ge, gt, lt, optional

from ecgc.compiler import StoredMemo
from ecgc.compiler.compilation import Compilation
from ecgc.corpus import InputToken, splitting
from ecgc.learning.evaluation.errors import Diagnosis, ErrorGroup, grouped
from ecgc.learning.evaluation.measuring import (
    DATA_LENGTH,
    EXACT,
    FORM_MEANING,
    GRAMMAR_LENGTH,
    SMATCH,
    TOTAL_LENGTH,
    TRIPLES,
    Measured,
    Meter,
    Values,
)
from ecgc.learning.evaluation.results import Results, Run
from ecgc.learning.inventory import Prior
from ecgc.learning.models import Model
from ecgc.learning.task import Task, untracked
from ecgc.parallel import Workers
from ecgc.project.model import Project

BEFORE, GOLD, GAP = "before", "gold", "gap closed"

Tokens = Sequence[InputToken]
Progress = Callable[[Iterable[Measured], int], Iterable[Measured]]
"""Passes on the outcomes of so many jobs, and may show how far they have come."""


@frozen(kw_only=True)
class Design:
    folds: int | None = field(default=None, validator=optional(ge(2)))
    split: float = field(default=0.2, validator=[gt(0), lt(1)])
    """The share that is held out, if there are no folds and no training corpus."""
    seeds: int = field(default=1, validator=ge(1))
    """Each seed, from 0, divides the corpus anew and is given to the learner."""
    points: int = field(default=1, validator=ge(1))
    """A learning curve has so many, at equal steps up to all the training tokens."""


class Subject(NamedTuple):
    """A given grammar, or a model with its prior and parameters."""

    name: str
    start: Project | Prior
    model: Model | None = None
    parameters: object = None
    files: Mapping[str, str] = {}


class Fold(NamedTuple):
    train: Tokens
    test: Sequence[int]
    """The numbers of tokens in the corpus."""


class Job(NamedTuple):
    subject: Subject
    seed: int
    point: int
    fold: Fold


@frozen
class Experiment:
    tokens: Tokens
    subjects: Sequence[Subject]
    meter: Meter
    design: Design = Design()
    training: Tokens | None = None

    def folds(self, seed: int) -> list[Fold]:
        """Each keeps the order of the corpus. Without a model, nothing is held back."""
        size, design = len(self.tokens), self.design
        if self.training is not None or not any(subject.model for subject in self.subjects):
            return [Fold(self.training or (), list(range(size)))]
        ratio = round(1 - design.split, 12)  # or 1 - 0.7 would not be the 0.3 of `corpus split`
        return [
            Fold([t for number, t in enumerate(self.tokens) if number not in test], sorted(test))
            for test in splitting.held_out(size, ratio, design.folds, seed)
        ]

    def jobs(self, shares: int = 1) -> Iterator[Job]:
        """A given grammar is measured once on all the tokens, in so many `shares`."""
        size, points = len(self.tokens), self.design.points
        for subject in self.subjects:
            for start in () if subject.model else range(min(shares, size)):
                yield Job(subject, 0, 0, Fold((), range(start, size, shares)))
            for seed in range(self.design.seeds if subject.model else 0):
                for point in range(1, points + 1):
                    for train, test in self.folds(seed):
                        part = train[: max(1, len(train) * point // points)]
                        yield Job(subject, seed, point, Fold(part, test))

    def run(self, pool: Workers, track: Progress = lambda done, _: done) -> Results:
        # Given grammars go first, so that a mistake in one shows before anything is learned.
        jobs = sorted(self.jobs(pool.size), key=lambda job: bool(job.point))
        tasks = ((job, self._meter(job), [self.tokens[n] for n in job.fold.test]) for job in jobs)
        outcomes = track(pool.map(_work, tasks), len(jobs))
        return self._results(list(zip(jobs, outcomes, strict=True)))

    def _meter(self, job: Job) -> Meter:
        """Errors are listed for a given grammar, and for each model's first full run."""
        is_full_run = job.seed == 0 and job.point in (0, self.design.points)
        is_listed = is_full_run and job.subject.name not in (BEFORE, GOLD)
        return self.meter if is_listed else self.meter._replace(diagnoses=False)

    def _results(self, done: list[tuple[Job, Measured]]) -> Results:
        by_run = defaultdict(list)
        names = [subject.name for subject in self.subjects]
        for job, measured in sorted(done, key=lambda pair: names.index(pair[0].subject.name)):
            by_run[job.subject.name, job.point, job.seed].append((job, measured))
        runs, tested = [], dict[str, int]()
        for (name, point, seed), parts in by_run.items():
            trained = fmean(len(job.fold.train) for job, _ in parts) if point else None
            for each in [seed] if point else range(self.design.seeds):
                values, sizes = self._pooled(parts, self.folds(each))
                runs.append(Run(name, each, trained, values))
                tested = sizes | tested
        warnings = sorted((w for _, each in done for w in each.warnings), key=lambda w: w.span)
        firsts = {warning.message: warning for warning in reversed(warnings)}
        return Results(
            tuple(_with_gaps(runs)), tested, tuple(reversed(firsts.values())), errors=_errors(done)
        )

    def _pooled(
        self, parts: list[tuple[Job, Measured]], folds: list[Fold]
    ) -> tuple[Values, dict[str, int]]:
        """Means over the tokens of all folds. A length is a sum over one fold's, averaged."""
        by_number = {n: v for job, m in parts for n, v in zip(job.fold.test, m.tokens, strict=True)}
        found: dict[str, list[float]] = defaultdict(list)
        for train, test in folds:
            seen = {token.utterance for token in train}
            for number in test:
                for measure, value in by_number[number].items():
                    found[measure].append(value)
                    for group in _groups(self.tokens[number], seen) if measure == EXACT else ():
                        found[group].append(value)
        if EXACT in found:
            return _pooled_matches(found)
        data = sum(found.pop(DATA_LENGTH)) / len(folds)
        grammar = mean(measured.grammar_length for _, measured in parts)
        means = {measure: fmean(values) for measure, values in found.items()}
        return means | {
            GRAMMAR_LENGTH: grammar,
            DATA_LENGTH: data,
            TOTAL_LENGTH: grammar + data,
        }, {}


def _errors(done: list[tuple[Job, Measured]]) -> dict[str, tuple[ErrorGroup, ...]]:
    """A model's grammar is in no file, so its errors have no places."""
    found: dict[str, list[Diagnosis]] = defaultdict(list)
    for job, measured in done:
        for error in measured.errors:
            found[job.subject.name].append(error._replace(place=None) if job.point else error)
    return {name: grouped(errors) for name, errors in found.items()}


def _pooled_matches(found: dict[str, list[float]]) -> tuple[Values, dict[str, int]]:
    """Exact match by group and then Smatch, with the number of tokens behind each."""
    scores, triples = found.pop(SMATCH), found.pop(TRIPLES)
    sizes = {name: len(found[name]) for name in (EXACT, *sorted(found))}
    values = {name: fmean(found[name]) for name in sizes}
    # Empty scenes alone have no triples, and so no Smatch.
    if any(triples):
        values[SMATCH], sizes[SMATCH] = fmean(scores, triples), len(scores)
    return values, sizes


def _work(given: tuple[Job, Meter, Tokens]) -> Measured:
    job, meter, tokens = given
    _, start, model, parameters, files = job.subject
    if isinstance(start, Project):
        return meter.measure(Compilation(start, StoredMemo()), tokens)
    assert model
    task = Task(job.fold.train, start, job.seed, untracked, parameters, files=files)
    return meter.measure(start.compiled(model(task).source), tokens)


def _groups(token: InputToken, seen: set[str | None]) -> Iterator[str]:
    group = token.metadata.get("group")
    if group:
        yield f"group {group}"
    if seen:
        yield "seen" if token.utterance in seen else "unseen"


def _with_gaps(runs: list[Run]) -> Iterator[Run]:
    """How much of the way from the prior to the gold grammar each learner has come."""
    scores = {(run.subject, run.seed): run.values.get(FORM_MEANING) for run in runs}
    for run in runs:
        before, gold = scores.get((BEFORE, run.seed)), scores.get((GOLD, run.seed))
        if run.trained is not None and before is not None and gold is not None and gold > before:
            gap = 100 * (run.values[FORM_MEANING] - before) / (gold - before)
            run = run._replace(values={**run.values, GAP: gap})
        yield run
