"""Diagnostics for people, with an excerpt of the source, and for programs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from click import style

from ecgc.diagnostics import Diagnostic, Edit, InputError, Label, Span, errors
from ecgc.files import read_bytes, read_text
from ecgc.project import Manifest, locate
from ecgc.project.lines import split_lines
from ecgc.render.terminal import colour_is_on, counted, inert, margin, strong

COLOURS = {"error": "red", "warning": "yellow"}
WIDEST_EXCERPT = 120


class Sources:
    """The lines of the files that diagnostics point into, each read once."""

    def __init__(self, texts: Mapping[str, str] = {}, projects: Sequence[str] = ()) -> None:
        """`projects` are the `.prefs` files that say which encoding their files are in."""
        self._projects = projects
        self._lines = {file: split_lines(text) for file, text in texts.items()}
        self._colours: dict[str, list[list[str]]] = {}

    def line(self, span: Span) -> str | None:
        """The line on which a span starts. None if it cannot be read, or a whole file is meant."""
        if span.file not in self._lines:
            self._lines[span.file] = []
            with suppress(InputError):
                if Path(span.file).is_file():
                    self._lines[span.file] = split_lines(self._text(Path(span.file)))
        lines = self._lines[span.file]
        if _is_whole_file(span) or span.line > len(lines):
            return None
        return lines[span.line - 1]

    def _text(self, path: Path) -> str:
        for manifest in self._manifests:
            if manifest.encoding and path in manifest.inputs:
                return manifest.encoding.text(path, read_bytes(path), [])
        return read_text(path)

    @cached_property
    def _manifests(self) -> list[Manifest]:
        found = []
        for prefs in self._projects:
            with suppress(InputError):
                found.append(locate(prefs))
        return found

    def excerpt(self, span: Span, gutter: int, mark: str, colour: str, note: str) -> Iterator[str]:
        """The lines that show a span: its place, its source, and under that `mark` and `note`.

        `gutter` is the width that is kept for the line's number.
        """
        from rich.cells import cell_len

        line, blank = self.line(span), " " * gutter
        place = span.file if _is_whole_file(span) else str(span)
        arrow = "-->" if mark == "^" else ":::"
        yield f"{blank}{margin(arrow)} {inert(place)}"
        if line is None:
            if note:
                yield f"{blank} {margin('=')} {inert(note)}"
            return
        start = span.column - 1
        end = span.end_column - 1 if span.end_line == span.line else len(line.rstrip())
        left = max(0, start - WIDEST_EXCERPT // 2) if len(line) > WIDEST_EXCERPT else 0
        shown = [inert(c.replace("\t", "    ")) for c in line.rstrip()[: left + WIDEST_EXCERPT]]
        before, marked = "".join(shown[left:start]), "".join(shown[start:end])
        before += " " * (start - max(left, len(shown)))
        underline = style(f"{mark * max(1, cell_len(marked))} {inert(note)}".rstrip(), fg=colour)
        yield f"{margin(f'{span.line:>{gutter}} |')} {self._painted(span, shown, left)}".rstrip()
        yield f"{blank} {margin('|')} {' ' * cell_len(before)}{underline}"

    def _painted(self, span: Span, shown: list[str], left: int) -> str:
        if not (span.file.lower().endswith((".ecg", ".grm")) and colour_is_on()):
            return "".join(shown[left:])
        from ecgc.render.highlighting import painted, terminal_colours

        # The whole file is read, since only that tells a keyword from a name.
        if span.file not in self._colours:
            text = "\n".join(self._lines[span.file])
            self._colours[span.file] = terminal_colours(text, span.file)
        return painted(shown[left:], self._colours[span.file][span.line - 1][left:])


def _is_whole_file(span: Span) -> bool:
    return span == Span(span.file)


def as_text(diagnostic: Diagnostic, sources: Sources) -> str:
    """A diagnostic for the terminal: its message, an excerpt for each place, and its hint."""
    colour = COLOURS[diagnostic.severity]
    spans = (diagnostic.span, *(label.span for label in diagnostic.labels))
    gutter = max(len(str(span.line)) for span in spans)
    heading = style(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    lines = [f"{heading}: {strong(inert(diagnostic.message))}"]
    lines += sources.excerpt(diagnostic.span, gutter, "^", colour, "")
    for label in diagnostic.labels:
        lines += sources.excerpt(label.span, gutter, "-", "blue", label.message)
    if diagnostic.hint:
        lines.append(f"{' ' * gutter} {margin('=')} {strong('hint')}: {inert(diagnostic.hint)}")
    return "\n".join(lines)


def as_record(diagnostic: Diagnostic) -> dict[str, object]:
    """A diagnostic as the plain data of `--format json`."""
    return {
        **diagnostic.span._asdict(),
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "labels": list(map(label_record, diagnostic.labels)),
        "fix": list(map(_edit_record, diagnostic.fix)),
        "suggestions": [
            {"title": suggestion.title, "edits": list(map(_edit_record, suggestion.edits))}
            for suggestion in diagnostic.suggestions
        ],
    }


def _edit_record(edit: Edit) -> dict[str, object]:
    return {**edit.span._asdict(), "text": edit.text}


def label_record(label: Label) -> dict[str, object]:
    """A label as plain data: the fields of its span, and its message."""
    return {**label.span._asdict(), "message": label.message}


def as_annotation(diagnostic: Diagnostic) -> str:
    """A workflow command, which GitHub Actions shows beside the line."""
    file, line, column, end_line, end_column = diagnostic.span
    place: dict[str, object] = {"file": file, "line": line, "endLine": end_line}
    if end_line == line:  # GitHub takes columns within one line only
        place |= {"col": column, "endColumn": end_column}
    properties = ",".join(
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in (place | {"title": diagnostic.code}).items()
    )
    lines = [diagnostic.message, *(f"{label.span}: {label.message}" for label in diagnostic.labels)]
    if diagnostic.hint:
        lines.append(f"hint: {diagnostic.hint}")
    return f"::{diagnostic.severity} {properties}::{'%0A'.join(map(_escaped, lines))}"


def _escaped(text: str) -> str:
    return inert(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def tally(found: Sequence[Diagnostic]) -> str:
    """The line that sums up a check, such as `1 error, 2 warnings`."""
    wrong = len(errors(found))
    return f"{counted(wrong, 'error')}, {counted(len(found) - wrong, 'warning')}"
