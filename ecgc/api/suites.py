"""Testing a grammar against suites of sentences."""

import os
from collections.abc import Callable, Iterable
from functools import cache

from ecgc import project
from ecgc.analysis import Limits
from ecgc.api.grammars import Grammar, load
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import Target
from ecgc.project.disk import identity
from ecgc.suites import Case, Outcome, Report, Suite
from ecgc.suites.finding import named_suites, own_suites
from ecgc.suites.running import Runner

__all__ = ["Case", "Outcome", "Report", "Suite", "read_suites", "run_suites"]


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
