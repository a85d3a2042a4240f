"""Diagnostics as editors take them, and the edits that mend or format a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from ecgc.diagnostics import NOWHERE, Diagnostic, Edit, InputError, Span, Suggestion
from ecgc.lint import apply_fixes
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import touches
from ecgc.syntax.formatter import format_source

FIX_ALL = f"{lsp.CodeActionKind.SourceFixAll.value}.ecgc"


def reports(snapshots: Iterable[Snapshot]) -> dict[str, list[lsp.Diagnostic]]:
    """By URI. What several projects say alike is said once."""
    by_uri = defaultdict(list)
    for problem, snapshot in {d: s for s in snapshots for d in s.diagnostics}.items():
        if problem.span != NOWHERE:
            by_uri[snapshot.uri(problem.span.file)].append(_diagnostic(snapshot, problem))
    return by_uri


def _diagnostic(snapshot: Snapshot, problem: Diagnostic) -> lsp.Diagnostic:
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


def workspace_edit(snapshot: Snapshot, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
    changes = defaultdict(list)
    for edit in edits:
        change = lsp.TextEdit(snapshot.range(edit.span), edit.text)
        changes[snapshot.uri(edit.span.file)].append(change)
    return lsp.WorkspaceEdit(changes=dict(changes))


def actions(snapshot: Snapshot, span: Span, only: Iterable[str] | None) -> list[lsp.CodeAction]:
    found = [
        lsp.CodeAction(
            cure.title,
            lsp.CodeActionKind.QuickFix,
            [_diagnostic(snapshot, problem)],
            is_preferred=cure.edits == problem.fix,
            edit=workspace_edit(snapshot, cure.edits),
        )
        for problem in snapshot.diagnostics
        if touches(problem.span, span) or any(touches(edit.span, span) for edit in problem.fix)
        for cure in _cures(snapshot, problem)
    ]
    text = snapshot.text(span.file)
    fixed, mended = apply_fixes(text.body, span.file, snapshot.diagnostics)
    if mended:
        edit = workspace_edit(snapshot, [Edit(text.whole, fixed)])
        found.append(lsp.CodeAction("Make all the safe fixes in this file", FIX_ALL, edit=edit))
    wanted = tuple(only or [""])
    return [action for action in found if action.kind and action.kind.startswith(wanted)]


def _cures(snapshot: Snapshot, problem: Diagnostic) -> Iterator[Suggestion]:
    span, text = problem.span, snapshot.text(problem.span.file)
    if problem.fix:
        yield Suggestion(f"Fix: {problem.hint or problem.message}", problem.fix)
    yield from problem.suggestions
    line = text.line(span.line)
    commented = any(sign in line for sign in ("//", "/*", "*/"))
    if problem.severity == "warning" and span.file in snapshot.modules and not commented:
        end = Span(span.file, span.line, len(line.rstrip()) + 1, span.line, len(line) + 1)
        comment = Edit(end, f"  //@ ignore {problem.code}")
        yield Suggestion(f"Ignore `{problem.code}` here", (comment,))


def formatted(snapshot: Snapshot, file: str) -> list[lsp.TextEdit] | None:
    """None for a side file, and for one with a syntax error, which is already on show."""
    if file not in snapshot.modules:
        return None
    text = snapshot.text(file)
    try:
        styled = format_source(text.body, file, reserved=snapshot.project.reserves_keywords(file))
    except InputError:
        return None
    return [] if styled == text.body else [lsp.TextEdit(text.range(text.whole), styled)]
