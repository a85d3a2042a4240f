"""Holding a grammar to a suite's expectations."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Protocol

from attrs import frozen

from ecgc.analysis import Limits, Result
from ecgc.analysis.explanation import Explanation
from ecgc.analysis.meanings import has_meaning, meaning_of
from ecgc.compiler import Construction
from ecgc.diagnostics import Diagnostic, InputError, Label, Span, did_you_mean
from ecgc.meaning import Meaning, contains
from ecgc.meaning.differences import differences
from ecgc.suites.model import Case, Expectation, Failure, Outcome, Suite
from ecgc.suites.snapshots import Snapshots, is_unchanged
from ecgc.text import fold

READINGS = 100
"""How many of the best analyses `allows` looks through."""

_UPDATE = "if the new meaning is right, run `ecgc test --update`"


class Analyst(Protocol):
    """What a suite needs of the API's `Grammar`, which this layer may not import."""

    @property
    def constructions(self) -> Mapping[str, Construction]:
        """As `Grammar.constructions`."""

    def analyze(self, sentence: str, *, top: int, limits: Limits | None) -> Result:
        """As `Grammar.analyze`."""

    def explain(
        self, sentence: str, *, expect: str | None = None, limits: Limits | None
    ) -> Explanation:
        """As `Grammar.explain`."""


@frozen
class Runner:
    """Runs suites on one grammar. With `update`, it rewrites the snapshots that differ."""

    grammar: Analyst
    update: bool = False
    limits: Limits | None = None

    def run(self, suite: Suite) -> Iterator[Outcome]:
        """Each sentence's outcome. Raises `InputError` if snapshots cannot be read or saved."""
        pinned = [case.sentence for case in suite.cases if case.expected("snapshot")]
        snapshots = Snapshots(suite.path)
        for case in suite.cases:
            yield _Trial(self, case, snapshots).outcome()
        if self.update and pinned:
            snapshots.save(pinned)


class _Trial:
    def __init__(self, runner: Runner, case: Case, snapshots: Snapshots) -> None:
        self._runner, self._case, self._snapshots = runner, case, snapshots
        counts = [each.count + 1 for each in case.expected("analyses")]
        self._top = max([READINGS if case.expected("allows") else 1, *counts])
        self._result = runner.grammar.analyze(case.sentence, top=self._top, limits=runner.limits)
        self._updated = False

    def outcome(self) -> Outcome:
        case = self._case
        if case.starred:
            failures = [self._starred()]
        elif self._result:
            failures = [self._check(expectation) for expectation in case.expectations]
        else:
            message = "this sentence has no analysis"
            failures = [self._explained("no-analysis", message, case.span)]
        return Outcome(case, self._result, tuple(filter(None, failures)), self._updated)

    @cached_property
    def _meaning(self) -> Meaning:
        return meaning_of(self._result.analyses[0])

    def _starred(self) -> Failure | None:
        result, span = self._result, self._case.span
        if result:
            return self._explained("overgeneration", "this starred sentence has an analysis", span)
        unknown = {fold(result.words[at]): result.words[at] for at in result.unread}
        guessed = {fold(result.words[at]) for at in result.guessed}
        declared = {fold(each.name): each for each in self._case.expected("unknown")}
        surprises = [word for folded, word in unknown.items() if folded not in declared]
        if surprises:
            message = "this starred sentence has an unknown word, so it tests no construction"
            hint = f"if that is the point, write `unknown {', '.join(surprises)}` under it"
            return self._explained("inconclusive", message, span, hint)
        for folded, expectation in declared.items():
            if folded not in unknown and folded not in guessed:
                message = f"`{expectation.name}` is not an unknown word of this sentence"
                return Failure(Diagnostic("known-word", message, expectation.span))
        return self._cut_short(span)

    def _check(self, expectation: Expectation) -> Failure | None:
        if expectation.keyword == "snapshot":
            return self._snapshot(expectation.span)
        if expectation.keyword == "analyses":
            return self._count(expectation)
        if expectation.meaning is not None:
            return self._means(expectation, expectation.meaning)
        return self._construction(expectation)

    def _construction(self, expectation: Expectation) -> Failure | None:
        name, span, best = expectation.name, expectation.span, self._result.analyses[0]
        known = self._runner.grammar.constructions
        if name not in known:
            return Failure(unknown_construction(expectation, known))
        under = best.grammar.lattice.under
        used = [c for c in best.constructs if under(known[c.name].type, known[name].type)]
        if expectation.keyword == "uses" and not used:
            message = f"the best analysis does not use `{name}`"
            return self._explained("wrong-construction", message, span, expect=name)
        if expectation.keyword == "avoids" and used:
            words = best.text_of(used[0])
            message = f'the best analysis uses `{used[0].name}` for "{words}"'
            return self._explained("wrong-construction", message, span)
        return None

    def _count(self, expectation: Expectation) -> Failure | None:
        count, found = expectation.count, len(self._result.analyses)
        if found <= count and self._result.limit:
            return self._cut_short(expectation.span)
        if found == count:
            return None
        number = f"at least {found}" if found == self._top or self._result.limit else found
        message = f"the number of analyses is {number}, not {count}"
        return Failure(Diagnostic("wrong-count", message, expectation.span))

    def _means(self, expectation: Expectation, expected: Meaning) -> Failure | None:
        keyword, span = expectation.keyword, expectation.span
        exact = keyword == "means"
        if (
            has_meaning(self._result.analyses[0], expected)
            if exact
            else contains(self._meaning, expected)
        ):
            return None
        message = f"the meaning {'is not' if exact else 'does not contain'} this"
        if keyword == "allows":
            others = map(meaning_of, self._result.analyses[1:READINGS])
            if any(contains(other, expected) for other in others):
                return None
            if self._result.limit:
                return self._cut_short(span)
            message = "no analysis has a meaning that contains this; the best one differs"
        listed = differences(expected, self._meaning, exact=exact)
        return Failure(Diagnostic("wrong-meaning", message, span), tuple(listed))

    def _snapshot(self, span: Span) -> Failure | None:
        sentence, penman = self._case.sentence, self._meaning.to_penman()
        failure = None if self._snapshots.holds(sentence, penman) else self._against_snapshot(span)
        if failure and self._runner.update:
            self._snapshots.replaced[sentence], self._updated = penman, True
            return None
        return failure

    def _against_snapshot(self, span: Span) -> Failure | None:
        stored = self._snapshots.stored.get(self._case.sentence)
        if stored is None:
            message = f"this sentence has no snapshot in `{self._snapshots.path.name}`"
            hint = "run `ecgc test --update`, and read what it writes"
            return Failure(Diagnostic("missing-snapshot", message, span, hint=hint))
        try:
            approved = stored.meaning()
        except InputError as error:
            label, listed = Label(error.diagnostics[0].span, error.diagnostics[0].message), []
        else:
            if is_unchanged(approved, self._meaning):
                return None
            label, listed = Label(stored.span, "the snapshot"), differences(approved, self._meaning)
        message = "the meaning differs from its snapshot"
        diagnostic = Diagnostic("changed-meaning", message, span, labels=(label,), hint=_UPDATE)
        return Failure(diagnostic, tuple(listed))

    def _cut_short(self, span: Span) -> Failure | None:
        limit = self._result.limit
        if limit is None:
            return None
        message = f"the search stopped at its limit on {limit}, so this is not proved"
        return Failure(Diagnostic("inconclusive", message, span))

    def _explained(
        self, code: str, message: str, span: Span, hint: str | None = None, *, expect: str = ""
    ) -> Failure:
        runner, result = self._runner, self._result
        if result.limit and not result:  # a second search would only run into it again
            explanation = Explanation(result, limit=result.limit)
        else:
            explanation = runner.grammar.explain(
                result.text, expect=expect or None, limits=runner.limits
            )
        return Failure(Diagnostic(code, message, span, hint=hint), explanation=explanation)


def unknown_construction(expectation: Expectation, known: Collection[str]) -> Diagnostic:
    """The error for a `uses` or an `avoids` whose name is none of the `known` ones."""
    name = expectation.name
    message, hint = f"the grammar has no construction `{name}`", did_you_mean(name, known)
    return Diagnostic("unknown-construction", message, expectation.span, hint=hint)
