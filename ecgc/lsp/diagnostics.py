"""Diagnostics as editors take them."""

from collections import defaultdict
from collections.abc import Iterable

from lsprotocol import types as lsp

from ecgc.diagnostics import NOWHERE, Diagnostic
from ecgc.lsp.snapshot import Snapshot


def reports(snapshots: Iterable[Snapshot]) -> dict[str, list[lsp.Diagnostic]]:
    """The diagnostics of each file, by its URI. What several projects say alike is said once."""
    by_uri = defaultdict(list)
    for problem, snapshot in {d: s for s in snapshots for d in s.diagnostics}.items():
        if problem.span != NOWHERE:
            by_uri[snapshot.uri(problem.span.file)].append(for_editor(snapshot, problem))
    return by_uri


def for_editor(snapshot: Snapshot, problem: Diagnostic) -> lsp.Diagnostic:
    """A diagnostic in the protocol's terms. Its hint is the second line of its message."""
    labels = (label for label in problem.labels if not label.span.file.startswith("<"))
    return lsp.Diagnostic(
        range=snapshot.range(problem.span),
        message="\n".join(filter(None, (problem.message, problem.hint))),
        severity=lsp.DiagnosticSeverity[problem.severity.title()],
        code=problem.code,
        source="ecgc",
        related_information=[
            lsp.DiagnosticRelatedInformation(snapshot.location(label.span), label.message)
            for label in labels
        ],
    )
