"""A grammar's measures on single tokens: those of the thesis's figure 8.6, or matching meanings."""

from collections.abc import Sequence
from math import comb, inf
from typing import NamedTuple

from attrs import evolve

from ecgc.analysis import Analysis, Analyzer, Limits, Result, Semspec
from ecgc.analysis.context import (
    CANDIDATES,
    ContextGraph,
    Interpretation,
    Scores,
    Scoring,
    highest_scoring,
)
from ecgc.analysis.context.parts import Parts
from ecgc.analysis.limits import Budget
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler.compilation import Compilation
from ecgc.corpus import InputToken
from ecgc.diagnostics import Diagnostic, InputError, errors
from ecgc.learning.chang import THESIS, Parameters
from ecgc.learning.chang.counting import mass
from ecgc.learning.chang.lengths import Coverage, Usage, costs_of, token_length
from ecgc.learning.evaluation.diagnosing import diagnose
from ecgc.learning.evaluation.errors import Diagnosis
from ecgc.meaning import Meaning, same
from ecgc.meaning.copies import same_but_for_copies
from ecgc.meaning.smatch import smatch
from ecgc.project import without_lists
from ecgc.syntax import ast

LIMITS = Limits(seconds=inf)
"""A limit on time would make the figures depend on the machine and its load."""

SCORING = Scoring(unit_weight=THESIS.unit_weight, constructional="uniform")
FORM_MEANING, EXACT, SMATCH = "form-meaning", "exact match", "Smatch"
TRIPLES = "triples"
"""Those of both meanings together: the weight of a token's Smatch in that of a corpus."""
GRAMMAR_LENGTH, DATA_LENGTH, TOTAL_LENGTH = "length(G)", "length(D|G)", "length(G|D)"
SHARES = ("token", "form", "meaning", "precision", "recall", FORM_MEANING, "complete")
SIZES = ("roots", "analyses", "forms", "meanings", "path density", "value density")

Values = dict[str, float]


class Measured(NamedTuple):
    tokens: list[Values]
    grammar_length: float = 0.0
    warnings: tuple[Diagnostic, ...] = ()
    errors: tuple[Diagnosis, ...] = ()


class Meter(NamedTuple):
    """Shares are in percent."""

    exact: bool
    scoring: Scoring = SCORING
    lengths: Parameters = THESIS
    copies: bool = False
    """Whether copies of a node match a node that is shared."""
    diagnoses: bool = False
    """Whether exact match also finds the cause of each error."""

    def measure(self, compilation: Compilation, tokens: Sequence[InputToken]) -> Measured:
        grammar = compilation.grammar
        found = errors(grammar.diagnostics)
        if found:
            raise InputError(*found)
        analyzer = Analyzer(grammar)
        if self.exact:
            return self._matches(analyzer, tokens)
        constructions, lengths = list(grammar.constructions.values()), self.lengths
        usage = Usage(grammar.constructions, mass(constructions))
        values, problems = [], dict[str, Diagnostic]()
        for token in tokens:
            graphs = [ContextGraph(grammar, context) for context in token.contexts]
            problems |= {p.message: p for graph in graphs for p in graph.problems}
            values.append(self._comprehension(analyzer, token.utterance or "", graphs, usage))
        written = [
            each
            for each in without_lists(compilation.project).definitions
            if isinstance(each, ast.Construction)
        ]
        length = costs_of(lengths, written, constructions).length(written)
        warnings = tuple(evolve(problem, severity="warning") for problem in problems.values())
        return Measured(values, lengths.grammar_weight * length, warnings)

    def _matches(self, analyzer: Analyzer, tokens: Sequence[InputToken]) -> Measured:
        values, diagnoses = [], []
        for token in tokens:
            result = analyzer.analyze(token.utterance or "", limits=LIMITS)
            values.append(self._match(result.best, token))
            if self.diagnoses and not values[-1][EXACT]:
                diagnoses.append(diagnose(analyzer, result, token.contexts, self.copies))
        return Measured(values, errors=tuple(diagnoses))

    def _match(self, best: Analysis | None, token: InputToken) -> Values:
        """Of several candidate scenes, the one that is matched best counts."""
        found = meaning_of(best) if best else Meaning({})
        matches = same_but_for_copies if self.copies else same
        is_exact = best is not None and any(matches(scene, found) for scene in token.contexts)
        scores = (smatch(scene, found) for scene in token.contexts)
        score = max(scores, key=lambda each: each.f_score)
        return {
            EXACT: 100 * is_exact,
            SMATCH: 100 * score.f_score,
            TRIPLES: score.expected + score.found,
        }

    def _comprehension(
        self, analyzer: Analyzer, utterance: str, graphs: list[ContextGraph], usage: Usage
    ) -> Values:
        data_weight = 1 - self.lengths.grammar_weight
        result = analyzer.analyze(utterance, CANDIDATES, True, LIMITS)
        if not result:
            words = len(set(analyzer.scanner.read(utterance).positions))
            nothing = dict.fromkeys((*SHARES, *SIZES), 0.0)
            missed = min(Coverage.none(utterance, graph) for graph in graphs)
            length = token_length(None, missed, usage, self.lengths)
            return nothing | {"roots": words, DATA_LENGTH: data_weight * length}
        analysis, scores, resolution, _ = best_in_context(result, graphs, self.scoring)
        assert resolution
        length = token_length(analysis, Coverage.of(resolution), usage, self.lengths)
        shares = (
            *(scores.token, scores.form, scores.meaning, scores.precision, scores.recall),
            *(form_meaning(scores), analysis.complete),
        )
        rivals = _rivals(result)
        between = [
            n for n in analysis.skipped if not any(r.start < n < r.end for r in analysis.roots)
        ]
        sizes = (
            len(analysis.roots) + len(between),
            sum(len(each.skipped) == len(rivals[0].skipped) for each in rivals),
            _forms(analysis),
            sum(Parts.of(Semspec(analysis), analysis).size),
            100 * scores.path_density,
            100 * scores.value_density,
        )
        return {
            **{name: 100 * (share or 0) for name, share in zip(SHARES, shares, strict=True)},
            **dict(zip(SIZES, sizes, strict=True)),
            DATA_LENGTH: data_weight * length,
        }


def best_in_context(
    result: Result, graphs: list[ContextGraph], scoring: Scoring, budget: Budget | None = None
) -> Interpretation:
    """Of a result's analyses, of which there must be one, that which fits a context best."""
    return highest_scoring(_rivals(result), graphs, scoring, budget)


def form_meaning(scores: Scores) -> float:
    """The mean of the two scores, from 0 to 1."""
    return (scores.form + (scores.meaning or 0)) / 2


def _rivals(result: Result) -> list[Analysis]:
    """An analysis with more loose pieces cannot come first, so it need not be resolved."""
    return [each for each in result.analyses if _loose(each) == _loose(result.analyses[0])]


def _loose(analysis: Analysis) -> tuple[bool, int]:
    return analysis.complete, len(analysis.roots) + len(analysis.skipped)


def _forms(analysis: Analysis) -> int:
    """The words that are covered, and the pairs of them that are under one root."""
    words = [construct for construct in analysis.constructs if not construct.children]
    covered = (
        sum(word.end - word.start for word in words if root.start <= word.start < root.end)
        for root in analysis.roots
    )
    return sum(count + comb(count, 2) for count in covered)
