"""Testing a grammar against suites of sentences."""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from ecgc import project
from ecgc.analysis import Limits
from ecgc.analysis.meanings import meaning_of
from ecgc.api.grammars import Grammar, load
from ecgc.api.results import Analysis
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import Target
from ecgc.project.disk import identity
from ecgc.suites import Case, Outcome, Report, Suite
from ecgc.suites.choosing import Choice, Question
from ecgc.suites.comparing import Change, Comparison, Readings, changes_of, distinct_cases
from ecgc.suites.finding import named_suites, own_suites
from ecgc.suites.running import Runner
from ecgc.suites.saving import save_meaning

__all__ = [
    "Case",
    "Change",
    "Choice",
    "Comparison",
    "Outcome",
    "Question",
    "Report",
    "Suite",
    "compare",
    "read_suites",
    "run_suites",
    "save_choice",
]


def read_suites(grammar: Target = ".", suites: Target | Iterable[Target] = ()) -> list[Suite]:
    """The suites in the given files and folders, or else the grammar's own."""
    names = [suites] if isinstance(suites, str | os.PathLike) else list(suites)
    if names:
        return list(named_suites(names))
    return list(own_suites(os.fspath(grammar), project.locate(grammar)))


def run_suites(
    grammar: Target = ".",
    suites: Target | Iterable[Target] = (),
    *,
    update: bool = False,
    limits: Limits | None = None,
    each: Callable[[Outcome], object] = lambda outcome: None,
) -> Report:
    """Run what `read_suites` gives, and call `each` with every outcome as it comes.

    With `update`, snapshots are rewritten instead of compared. Raises `InputError` if the grammar
    has errors.
    """
    loaded = load(grammar)
    runner = Runner(loaded, update, limits)
    outcomes: list[Outcome] = []
    errors: list[Diagnostic] = []
    for suite in read_suites(grammar, suites):
        if suite.errors:
            errors += suite.errors
            continue
        try:
            for outcome in runner.run(suite):
                outcomes.append(outcome)
                each(outcome)
        except InputError as error:
            errors += error.diagnostics
    if not outcomes and not errors:
        hint = "put them one to a line in a .suite file, in the project or named after the grammar"
        message = "there are no sentences to test"
        errors.append(Diagnostic("no-cases", message, Span(os.fspath(grammar)), hint=hint))
    return Report(tuple(outcomes), tuple(errors), _own_constructions(loaded, grammar))


def compare(
    older: Target | Grammar,
    newer: Target | Grammar,
    cases: Iterable[Case],
    *,
    limits: Limits | None = None,
) -> Comparison:
    """Which sentences of some suites fare differently with a newer version of a grammar."""
    loaded = (each if isinstance(each, Grammar) else load(each) for each in (older, newer))
    before, after = (Readings(grammar.compiled, limits) for grammar in loaded)
    distinct = distinct_cases(cases)
    changes = (change for case in distinct for change in changes_of(case, before, after))
    return Comparison(len(distinct), tuple(changes))


def save_choice(analysis: Analysis, suite: Target) -> Span:
    """Write into a suite that a sentence `means` what this analysis does, and give the place.

    The suite is made if it is missing, and all else in it is kept.
    """
    return save_meaning(Path(suite), analysis.text, meaning_of(analysis))


def _own_constructions(loaded: Grammar, grammar: Target) -> tuple[str, ...]:
    compiled = loaded.compiled
    sources = set(map(identity, project.locate(grammar).sources))
    is_own = cache(lambda file: identity(file) in sources)
    core = compiled.core_definitions(compiled.constructions)
    names = [each.name for each in core if not each.general and is_own(each.origin.span.file)]
    if compiled.listed:
        table = compiled.listed.table
        own = (word for word in table if is_own(table.pages[word.page].words.span.file))
        names += (name for word in own for name in table.usable_names(word))
    return tuple(sorted(names))
