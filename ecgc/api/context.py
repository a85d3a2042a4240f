"""Analyses that are resolved in a context and scored as in the thesis."""

from functools import cached_property
from os import PathLike
from time import perf_counter

from attrs import field, frozen

from ecgc import analysis, compiler
from ecgc.analysis.context import (
    CANDIDATES,
    ContextGraph,
    Interpretation,
    Resolution,
    Scores,
    Scoring,
    ranked,
)
from ecgc.analysis.limits import Budget, Limits
from ecgc.analysis.meanings import meaning_of
from ecgc.api.results import Analysis, Result, parts_of
from ecgc.corpus import Context, Contexts, InputToken
from ecgc.diagnostics import InputError
from ecgc.meaning import Meaning

__all__ = [
    "CANDIDATES",
    "ContextLike",
    "Contexts",
    "InputToken",
    "ScoredAnalysis",
    "ScoredResult",
    "scored",
]

ContextLike = InputToken | Context | str | PathLike[str]


@frozen(eq=False)
class ScoredAnalysis(Analysis):
    """An analysis that has the thesis's scores, and is resolved if a context was given."""

    interpretation: Interpretation = field(repr=False, eq=False)

    @property
    def scores(self) -> Scores:
        """How well it accounts for the words and for the context (thesis section 4.3)."""
        return self.interpretation.scores

    @property
    def resolution(self) -> Resolution | None:
        """Which item of the context each of its instances is. None without a context."""
        return self.interpretation.resolution

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints for it, which includes `scores` and `resolution`."""
        from ecgc.render.context import interpretation_record

        return super().to_dict() | interpretation_record(self.interpretation)

    @cached_property
    def meaning(self) -> Meaning:
        """The resolved meaning, if there is a context. Its instances then have a `referent`."""
        return meaning_of(self.resolution.resolved if self.resolution else self)


@frozen
class ScoredResult(Result):
    """What `Grammar.analyze` gives with a context or a scoring: analyses ranked by their scores."""

    analyses: tuple[ScoredAnalysis, ...]
    """The analyses that were found, in the order of their scores."""

    @property
    def best(self) -> ScoredAnalysis | None:
        """The analysis that ranks first, or None if the sentence has none."""
        return self.analyses[0] if self.analyses else None

    def to_dict(self) -> dict[str, object]:
        """What `--format json` prints for the sentence, with each analysis's scores."""
        return super().to_dict() | {"analyses": [found.to_dict() for found in self.analyses]}

    def to_json(self) -> str:
        """`to_dict()` as the line that `--format json` prints."""
        from ecgc.render.records import as_json

        return as_json(self.to_dict())

    def to_penman(self) -> str:
        """A corpus entry: the sentence, and the resolved meaning of its best analysis."""
        heading, _, meaning = super().to_penman().partition("\n")
        return f"{heading}\n{self.best.to_penman() if self.best else meaning}"

    def _notes(self) -> list[str]:
        from ecgc.render.context import interpretation_text

        return [interpretation_text(found.interpretation) for found in self.analyses]


def scored(
    grammar: compiler.Grammar,
    candidates: analysis.Result,
    top: int,
    context: ContextLike | None,
    scoring: Scoring | None,
    limits: Limits | None = None,
) -> ScoredResult:
    """Resolve the analyzer's candidates in a context, and keep the `top` by the thesis's scores.

    Raises `InputError` if the context has something that the grammar's schemas do not allow.
    """
    began = perf_counter()
    graphs = [ContextGraph(grammar, each) for each in _contexts(context, candidates.text)]
    problems = dict.fromkeys(problem for graph in graphs for problem in graph.problems)
    if problems:
        raise InputError(*problems)
    parts, budget = parts_of(candidates), Budget(limits or Limits())
    best = ranked(candidates.analyses, graphs, scoring or Scoring(), budget)[:top]
    if budget.out_of_time:  # what was not yet tried is left unbound
        parts["limit"] = "time"
    parts["analyses"] = tuple(
        ScoredAnalysis(**parts_of(found.analysis), interpretation=found) for found in best
    )
    parts["ms"] += 1000 * (perf_counter() - began)
    return ScoredResult(**parts)


def _contexts(context: ContextLike | None, sentence: str) -> tuple[Context, ...]:
    if context is None:
        return ()
    if isinstance(context, Context):
        return (context,)
    return (context if isinstance(context, InputToken) else Contexts(context).of(sentence)).contexts
