"""All that there is to say of a compiled project."""

from collections.abc import Iterator

from ecgc.compiler import paused_collector
from ecgc.compiler.cascades import LOSSES
from ecgc.compiler.compilation import Compilation
from ecgc.diagnostics import Diagnostic, Span
from ecgc.lint.rules import RULES
from ecgc.lint.subject import Subject
from ecgc.lint.suppression import Suppressions


def diagnose(compilation: Compilation) -> list[Diagnostic]:
    """The errors, and the warnings that are not suppressed, in the order of the files."""
    subject = Subject(compilation)
    found = subject.errors
    # While a part of the grammar is missing, nothing else is worth reading.
    if not any(error.code in (*LOSSES, "missing-package") for error in found):
        with paused_collector():
            suppressions = Suppressions(compilation.project)
            compilers = (d for d in compilation.diagnostics if d.severity == "warning")
            warnings = (*compilers, *_warnings(subject), *suppressions.mistakes())
        found = found + [warning for warning in warnings if not suppressions.cover(warning)]
    return sorted(found, key=lambda diagnostic: diagnostic.span)


def _warnings(subject: Subject) -> Iterator[Diagnostic]:
    for code, find, local, icsi in RULES:
        if (subject.errors and not local) or (icsi and subject.project.rules != "icsi"):
            continue
        # Subcases inherit a mistake, and it is reported once, where it stands.
        seen: set[Span] = set()
        for finding in find(subject):
            if finding.span not in seen:
                seen.add(finding.span)
                yield finding.as_warning(code)
