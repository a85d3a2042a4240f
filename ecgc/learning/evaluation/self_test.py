"""A learner tries what it wrote, on a sample of the corpus that it learned from."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

from attrs import evolve, frozen

from ecgc.analysis import Analyzer, Limits, Result
from ecgc.analysis.context import CANDIDATES, ContextGraph
from ecgc.analysis.limits import Budget
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler import Grammar
from ecgc.corpus import InputToken
from ecgc.corpus.splitting import shuffled
from ecgc.diagnostics import Diagnostic, Span
from ecgc.learning.evaluation.measuring import (
    EXACT,
    FORM_MEANING,
    SCORING,
    best_in_context,
    form_meaning,
)
from ecgc.meaning import contains, same
from ecgc.meaning.copies import same_but_for_copies

LARGEST_SAMPLE = 100
SECONDS = 2.0
"""The processor time after which the test ends, given enough entries or limits reached."""
ENOUGH_ENTRIES, ENOUGH_LIMITS = 20, 3
LIMITS = Limits(seconds=5)
"""For one sentence."""

LEAST_SCORE = 10.0
"""A grammar that gives back less than this percentage of its own corpus has failed."""
MOST_CUT_OFF = 0.1
"""So has one whose search reaches a limit for more than this share of the sentences."""


@frozen
class SelfTest:
    """How a learned grammar did on a sample of its own corpus."""

    measure: str
    """`exact match`, or `form-meaning` for what is understood in context."""
    tried: int = 0
    """How many entries of the corpus were analyzed."""
    score: float = 0.0
    """The measure's mean, in percent."""
    complete: int = 0
    """How many sentences had a complete analysis."""
    cut_off: int = 0
    """How many reached a limit of the search."""
    median_ms: float = 0.0
    """The median time for one of them, in milliseconds."""
    misses: tuple[Diagnostic, ...] = ()
    """A warning at each entry of the sample that did not come back, with the cause."""
    failure: Diagnostic | None = None
    """Why the grammar is of no use, if it is not."""
    given_back: float = 0.0
    """The score, if it also counts where nothing of the meaning is missing."""

    def __str__(self) -> str:
        limits = f", {self.cut_off} cut off by a limit" if self.cut_off else ""
        score = f"{self.score:.0f}% {self.measure}"
        if round(self.given_back) > round(self.score):
            score = f"{self.given_back:.0f}% with all of their meaning, and {score},"
        return (
            f"{score} on {self.tried} of its own utterances "
            f"({self.complete} analyzed whole{limits}), in a median of {self.median_ms:.1f} ms"
        )


class _Attempt(NamedTuple):
    token: InputToken
    result: Result
    score: float
    """From 0 to 1."""
    fault: str | None
    is_near: bool = False
    """Whether it is no exact match, but nothing of the meaning is missing."""


def self_test(
    grammar: Grammar, tokens: Sequence[InputToken], exact: bool, corpus: Span
) -> SelfTest:
    """By exact match, or else by comprehension in context. Entries come in a fixed random order."""
    analyzer, deadline = Analyzer(grammar), process_time() + SECONDS
    namesakes = defaultdict(list)
    for token in tokens:
        namesakes[token.utterance].append(token)
    attempts: list[_Attempt] = []
    cut_off = 0
    for number in shuffled(len(tokens), seed=0)[:LARGEST_SAMPLE]:
        token = tokens[number]
        if exact:
            attempts.append(_by_exact_match(analyzer, token, namesakes[token.utterance]))
        else:
            attempts.append(_by_comprehension(grammar, analyzer, token))
        cut_off += attempts[-1].result.limit is not None
        is_enough = len(attempts) >= ENOUGH_ENTRIES or cut_off >= ENOUGH_LIMITS
        if is_enough and process_time() > deadline:
            break
    # A prior's words may say more than the corpus does, which leaves the grammar useful.
    given_back = 100 * fmean(1 if each.is_near else each.score for each in attempts)
    return SelfTest(
        measure=EXACT if exact else FORM_MEANING,
        tried=len(attempts),
        score=100 * fmean(each.score for each in attempts),
        complete=sum(bool(each.result.best and each.result.best.complete) for each in attempts),
        cut_off=cut_off,
        median_ms=median(each.result.ms for each in attempts),
        misses=tuple(sorted((_miss(a) for a in attempts if a.fault), key=lambda miss: miss.span)),
        given_back=given_back,
        failure=_failure(len(attempts), given_back, cut_off, corpus),
    )


def not_compiled(errors: Sequence[Diagnostic], exact: bool, corpus: Span) -> SelfTest:
    """The test of a grammar that has errors."""
    reason = f"does not compile: {errors[0].message}"
    failure = _unusable(reason, corpus, "`ecgc check` shows all the errors in it")
    return SelfTest(EXACT if exact else FORM_MEANING, failure=failure)


def _by_exact_match(analyzer: Analyzer, token: InputToken, namesakes: list[InputToken]) -> _Attempt:
    result = analyzer.analyze(token.utterance or "", limits=LIMITS)
    found = None if result.best is None else meaning_of(result.best)

    def comes_back(entry: InputToken) -> bool:
        return found is not None and any(same(context, found) for context in entry.contexts)

    if comes_back(token):
        return _Attempt(token, result, 1, None)
    if found is None or result.limit:
        return _Attempt(token, result, 0, _why_incomplete(result))
    if any(same_but_for_copies(context, found) for context in token.contexts):
        return _Attempt(token, result, 0, "comes back with other nodes shared", is_near=True)
    if any(context.items and contains(found, context) for context in token.contexts):
        return _Attempt(token, result, 0, "comes back with more than its meaning", is_near=True)
    # A frequent sentence can have thousands of entries.
    rival = next(filter(comes_back, namesakes[:LARGEST_SAMPLE]), None)
    meaning = f"the meaning that it has at line {rival.span.line}" if rival else "another meaning"
    return _Attempt(token, result, 0, f"comes back with {meaning}")


def _by_comprehension(grammar: Grammar, analyzer: Analyzer, token: InputToken) -> _Attempt:
    result = analyzer.analyze(token.utterance or "", CANDIDATES, True, LIMITS)
    best = result.best
    if best is None:
        return _Attempt(token, result, 0, _why_incomplete(result))
    graphs = [ContextGraph(grammar, context) for context in token.contexts]
    budget = Budget(LIMITS)
    scores = best_in_context(result, graphs, SCORING, budget).scores
    if budget.out_of_time:
        result = evolve(result, limit="time")
        return _Attempt(token, result, 0, _why_incomplete(result))
    fault = None if best.complete else _why_incomplete(result)
    return _Attempt(token, result, form_meaning(scores), fault)


def _why_incomplete(result: Result) -> str:
    if result.limit:
        return f"reaches the search's limit on {result.limit}"
    if result.unread:
        return f"has the unknown word `{result.words[result.unread[0]]}`"
    return "is understood only in part" if result else "has no analysis"


def _miss(attempt: _Attempt) -> Diagnostic:
    message = f'"{attempt.token.utterance}" {attempt.fault}'
    return Diagnostic("missed-entry", message, attempt.token.span, "warning")


def _failure(tried: int, score: float, cut_off: int, corpus: Span) -> Diagnostic | None:
    if cut_off > MOST_CUT_OFF * tried:
        reason = f"reaches a limit of the search on {cut_off} of {tried} of its own sentences"
        hint = "`ecgc explain --profile` names the constructions that cost the most"
        return _unusable(reason, corpus, hint)
    if score < LEAST_SCORE:
        hint = (
            "another `--model` may suit this corpus, and `ecgc explain` tells why a sentence fails"
        )
        return _unusable(f"gives back only {score:.0f}% of its own corpus", corpus, hint)
    return None


def _unusable(reason: str, corpus: Span, hint: str) -> Diagnostic:
    return Diagnostic("unusable-grammar", f"the learned grammar {reason}", corpus, hint=hint)
