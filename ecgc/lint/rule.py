"""What a rule is: a function from a `Subject` to findings, whose docstring explains it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ecgc.diagnostics import Diagnostic, Edit, Label, Span, Suggestion
from ecgc.lint.subject import Subject


class Finding(NamedTuple):
    """What a rule has found at one place. It is a diagnostic but for the code."""

    span: Span
    message: str
    hint: str | None = None
    labels: Iterable[Label] = ()
    fix: Iterable[Edit] = ()
    suggestions: Iterable[Suggestion] = ()

    def as_warning(self, code: str) -> Diagnostic:
        """The diagnostic to show, under the code of the rule that found it."""
        return Diagnostic(
            code,
            self.message,
            self.span,
            "warning",
            tuple(self.labels),
            self.hint,
            tuple(self.fix),
            tuple(self.suggestions),
        )


Finder = Callable[[Subject], Iterable[Finding]]


class Rule(NamedTuple):
    """A check, with the code of its warnings and the grammars that it runs on."""

    code: str
    find: Finder
    local: bool
    """It looks at one definition at a time, so an error elsewhere cannot mislead it."""
    icsi: bool
    """It is for .prefs projects only."""


RULES: list[Rule] = []


def rule(code: str, *, local: bool = False, icsi: bool = False) -> Callable[[Finder], Finder]:
    """A decorator that adds a function to `RULES`. The arguments are the fields of `Rule`."""

    def register(find: Finder) -> Finder:
        RULES.append(Rule(code, find, local, icsi))
        return find

    return register
