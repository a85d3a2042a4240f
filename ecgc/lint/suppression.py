"""Turning warnings off: in the configuration, and with `//@ ignore` and `//@ ignore-file`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ecgc.diagnostics import Diagnostic, Span, did_you_mean
from ecgc.lint.catalog import explanations
from ecgc.project import Project
from ecgc.syntax import ast
from ecgc.syntax.pages import TextPage
from ecgc.syntax.quoting import read_annotation
from ecgc.syntax.word_sequence import Page


class Suppressions:
    """The codes that a project ignores everywhere, in single files, and on single lines."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._named = [(code, project.places[code]) for code in sorted(project.suppressed)]
        self._files: set[tuple[str, str]] = set()
        self._lines: dict[tuple[str, str], set[int]] = defaultdict(set)
        for module in (each for each in project.modules if each.span.file not in project.imported):
            for note, stretch in _annotations(module):
                if note.key in ("ignore", "ignore-file"):
                    self._add(note, stretch)

    def _add(self, note: ast.Annotation, stretch: Span) -> None:
        for code in " ".join(note.arguments).replace(",", " ").split() or [""]:
            self._named.append((code, note.span))
            if note.key == "ignore-file":
                self._files.add((code, stretch.file))
            else:
                self._lines[code, stretch.file].update(range(stretch.line, stretch.end_line + 1))

    def cover(self, warning: Diagnostic) -> bool:
        """Whether a warning is to be left out, as ignored or as being in an imported file."""
        code, file, line = warning.code, warning.span.file, warning.span.line
        return (
            code in self._project.suppressed
            or file in self._project.imported
            or (code, file) in self._files
            or line in self._lines.get((code, file), ())
        )

    def mistakes(self) -> Iterator[Diagnostic]:
        """A warning for each request to ignore no code, an unknown code or an error."""
        for code, span in self._named:
            known = explanations()
            hint = "`ecgc check --explain CODE` describes a code"
            if not code:
                message, hint = "this names no code to ignore", "write `//@ ignore CODE`"
            elif code not in known:
                message, hint = f"there is no code `{code}`", did_you_mean(code, known) or hint
            elif known[code].severity == "error":
                message = f"`{code}` is an error, and only warnings can be ignored"
            else:
                continue
            yield Diagnostic("bad-suppression", message, span, "warning", hint=hint)


def _annotations(module: ast.Module) -> Iterator[tuple[ast.Annotation, Span]]:
    """Each structured comment, with the definition or the line that it is about."""
    comments = [(comment, comment.span) for comment in module.closing]
    for item in module.items:
        if isinstance(item, ast.Definition):
            yield from ((note, item.span) for note in item.annotations)
        for line in _lines(item):
            if line is item and isinstance(item, ast.XSchema):
                comments += [(comment, item.span) for comment in line.above + line.beside]
            elif line.above or line.beside or line.below:
                comments += [(comment, line.span) for comment in line.beside]
                comments += [(comment, comment.span) for comment in line.above + line.below]
    for comment, stretch in comments:
        note = read_annotation(comment)
        if note:
            yield note, stretch


def _may_suppress(page: Page) -> bool:
    """Words that are kept as text are parsed only if it may have such a note."""
    return not isinstance(page, TextPage) or bool(re.search(r"//@\s+`?ignore", page.content.text))


def _lines(item: ast.Item) -> Iterator[ast.Line]:
    yield item
    if isinstance(item, ast.Package | ast.Import):
        return
    if isinstance(item, ast.Paradigm):
        yield from (line for form in item.lines for line in (form, *form.rewrites))
        return
    yield item.parents_line
    if isinstance(item, ast.XSchema):
        yield from (item.meaning_line, item.places_line, *item.places)
        yield from (line for each in item.transitions for line in (each, *each.steps))
        return
    if isinstance(item, ast.WordList):
        yield item.meaning_line
        for page in item.words.pages:
            if _may_suppress(page):
                yield from page
        return
    for block in item.blocks:
        yield from (block, block.constituents_line, block.roles_line, block.constraints_line)
        yield from block.evokes + block.constituents + block.roles + block.constraints
        yield from (block.pairs_line, *block.pairs)
