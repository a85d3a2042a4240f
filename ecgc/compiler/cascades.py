"""Keeping the consequences of a mistake in reading out of the compiler's reports."""

import re
from collections.abc import Iterator

from attrs import evolve

from ecgc.diagnostics import Diagnostic, errors
from ecgc.project.model import Project

UNREAD = ("unreadable-file", "not-utf8", "oversized-file")
"""The errors that say that a file is there, and that its text could not be read."""
LOSSES = (*UNREAD, "missing-file", "owl-ontology", "unknown-import", "unclosed-comment")
"""The errors after which some definitions have not been read."""

_UNDEFINED = ("unknown-type", "missing-package")
_SYNTAX = ("syntax", "unclosed-string")
_DEFINITION = re.compile(
    r"^(/\*)?[^\S\n]*((general|abstract)\s+)?(schema|construction)\s", re.MULTILINE | re.IGNORECASE
)


def without_cascades(project: Project, compiled: list[Diagnostic]) -> list[Diagnostic]:
    """What reading found, and what compiling found that does not follow from it."""
    read = list(_escalated(project))
    if any(error.code in _UNDEFINED for error in errors(compiled)):
        # A .prefs project may list a path that is not there, as long as nothing is missed.
        read = [evolve(d, severity="error") if d.code == "missing-file" else d for d in read]
    lost = any(error.code in LOSSES for error in errors(read))
    garbled = {error.span.file_line for error in read if error.code in _SYNTAX}
    return read + [
        found
        for found in _once_for_a_paradigm(project, compiled)
        if found.span.file_line not in garbled and not (lost and found.code in _UNDEFINED)
    ]


def _once_for_a_paradigm(project: Project, compiled: list[Diagnostic]) -> Iterator[Diagnostic]:
    """A paradigm's feature stands in the forms of many words, and has one mistake for them all."""
    paradigms = {page.paradigm for page in project.words.pages if page.paradigm}
    lines = {line.span.file_line for paradigm in paradigms for line in paradigm.features}
    reported = set()
    for found in compiled:
        if (found.code, found.span.file_line) not in reported:
            yield found
        if found.span.file_line in lines:
            reported.add((found.code, found.span.file_line))


def _escalated(project: Project) -> Iterator[Diagnostic]:
    """ICSI's files retire their last definitions with an open `/*`. In others it is a slip."""
    last = {m.span.file: m.closing[-1].text for m in project.modules if m.closing}
    for found in project.diagnostics:
        file = found.span.file
        strict = project.rules == "native" and not file.lower().endswith(".grm")
        if found.code == "unclosed-comment" and strict and _DEFINITION.search(last.get(file, "")):
            found = evolve(found, severity="error")
        yield found
