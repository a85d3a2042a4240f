"""The edits that fix or format a file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from ecgc.diagnostics import Diagnostic, Edit, InputError, Span, Suggestion
from ecgc.lint import apply_fixes
from ecgc.lsp.diagnostics import for_editor
from ecgc.lsp.encodings import danger
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import touches
from ecgc.syntax.formatter import format_source

FIX_ALL = f"{lsp.CodeActionKind.SourceFixAll.value}.ecgc"


def workspace_edit(snapshot: Snapshot, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
    """Edits to any files, in the protocol's terms."""
    changes = defaultdict(list)
    for edit in edits:
        change = lsp.TextEdit(snapshot.range(edit.span), edit.text)
        changes[snapshot.uri(edit.span.file)].append(change)
    return lsp.WorkspaceEdit(changes=dict(changes))


def actions(snapshot: Snapshot, span: Span, only: Iterable[str] | None) -> list[lsp.CodeAction]:
    """The fixes and suggestions of the diagnostics at a span, of the kinds in `only` or of all."""
    found = [
        lsp.CodeAction(
            cure.title,
            lsp.CodeActionKind.QuickFix,
            [for_editor(snapshot, problem)],
            is_preferred=cure.edits == problem.fix,
            edit=workspace_edit(snapshot, cure.edits),
        )
        for problem in snapshot.diagnostics
        if touches(problem.span, span) or any(touches(edit.span, span) for edit in problem.fix)
        for cure in _cures(snapshot, problem)
        if not danger(snapshot, cure.edits)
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
    """The edit that formats a file. None for a side file, and for one with a syntax error."""
    if file not in snapshot.modules:
        return None
    text = snapshot.text(file)
    try:
        styled = format_source(text.body, file, reserved=snapshot.project.reserves_keywords(file))
    except InputError:
        return None
    return [] if styled == text.body else [lsp.TextEdit(text.range(text.whole), styled)]
