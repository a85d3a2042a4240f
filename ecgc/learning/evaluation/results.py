"""What an experiment found."""

from collections.abc import Iterator, Mapping
from statistics import fmean, stdev
from typing import NamedTuple

from attrs import field, frozen

from ecgc.diagnostics import Diagnostic
from ecgc.learning.evaluation.errors import ErrorGroup
from ecgc.learning.evaluation.measuring import EXACT


class Run(NamedTuple):
    """One grammar or model with one seed, over the test tokens of all folds."""

    subject: str
    seed: int
    trained: float | None
    """How many tokens it learned from, on average over the folds. None for a given grammar."""
    values: Mapping[str, float]


class Figure(NamedTuple):
    mean: float
    spread: float | None
    """The standard deviation over seeds, if there are several."""

    @classmethod
    def of(cls, values: list[float]) -> "Figure":
        return cls(fmean(values), stdev(values) if len(values) > 1 else None)


@frozen
class Results:
    runs: tuple[Run, ...]
    """For each subject, the points of its learning curve in order."""
    tested: Mapping[str, int]
    """For each measure of a group of tokens, the size of the group in the first run."""
    warnings: tuple[Diagnostic, ...]
    """What went amiss during the runs."""
    errors: Mapping[str, tuple[ErrorGroup, ...]] = field(factory=dict, kw_only=True)
    """For each subject that has any in exact match, the commonest first."""

    @property
    def subjects(self) -> list[str]:
        """The names of the grammars and models that were measured: the table's columns."""
        return list(dict.fromkeys(run.subject for run in self.runs))

    @property
    def measures(self) -> list[str]:
        """The names of what was measured: the table's rows."""
        return list(dict.fromkeys(measure for run in self.runs for measure in run.values))

    def curve(self, subject: str, measure: str) -> dict[float | None, Figure]:
        """A learning curve: the figure for each number of tokens learned from."""
        points: dict[float | None, list[float]] = {}
        for run in self.runs:
            if run.subject == subject and measure in run.values:
                points.setdefault(run.trained, []).append(run.values[measure])
        return {trained: Figure.of(values) for trained, values in points.items()}

    def figure(self, subject: str, measure: str) -> Figure | None:
        """The mean and the spread of a measure at the end of learning."""
        return next(reversed(self.curve(subject, measure).values()), None)

    def records(self) -> Iterator[dict[str, object]]:
        """What `--format json` prints: a record for each subject and measure."""
        for subject in self.subjects:
            for measure in self.measures:
                figure = self.figure(subject, measure)
                if not figure:
                    continue
                record = {"subject": subject, "measure": measure, **figure._asdict()}
                if measure in self.tested:
                    record["tokens"] = self.tested[measure]
                if measure == EXACT and subject in self.errors:
                    record["errors"] = [group.record() for group in self.errors[subject]]
                yield record
