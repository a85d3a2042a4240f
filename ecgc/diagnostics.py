"""One record of a problem, for the terminal, JSON and editors alike."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from attrs import frozen

Severity = Literal["error", "warning"]


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count from 1, and the end is exclusive."""

    file: str
    """The name of the file."""
    line: int = 1
    """The line on which it begins."""
    column: int = 1
    """The column of its first character."""
    end_line: int = 1
    """The line on which it ends."""
    end_column: int = 1
    """The column just after its last character."""

    @classmethod
    def of_line(cls, file: str, number: int, text: str) -> "Span":
        """The span of a whole line, given its number and its text."""
        return cls(file, number, 1, number, len(text) + 1)

    @property
    def start(self) -> tuple[int, int]:
        """The line and the column at which it begins, for comparing positions."""
        return self.line, self.column

    @property
    def end(self) -> tuple[int, int]:
        """The line and the column just after it."""
        return self.end_line, self.end_column

    @property
    def file_line(self) -> tuple[str, int]:
        """The file and the line, which are equal for spans that begin on one line."""
        return self.file, self.line

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = Span("<generated>")


@frozen
class Label:
    """Another place that helps to understand a problem."""

    span: Span
    message: str


@frozen
class Edit:
    """Text to put in place of a span."""

    span: Span
    text: str


@frozen
class Suggestion:
    """Edits that may be what the writer meant, so that a person has to choose them."""

    title: str
    edits: tuple[Edit, ...]

    @classmethod
    def change_to(cls, text: str, span: Span) -> "Suggestion":
        """To write `text` in place of a span."""
        return cls(f"Change to `{text}`", (Edit(span, text),))


@frozen
class Diagnostic:
    """A problem at a place in a file, with what helps to understand and to mend it."""

    code: str
    """The kind of problem, such as `unknown-type`, which `ecgc check --explain` describes."""
    message: str
    """What is wrong, in one line."""
    span: Span
    """Where it is."""
    severity: Severity = "error"
    """An error makes the input unusable, and a warning does not."""
    labels: tuple[Label, ...] = ()
    """Other places that bear on it, each with a remark."""
    hint: str | None = None
    """What might mend it."""
    fix: tuple[Edit, ...] = ()
    """Edits that are safe to apply unseen: there is one thing that the writer can have meant."""
    suggestions: tuple[Suggestion, ...] = ()
    """Likely cures, of which an editor offers each. They are never applied unseen."""

    def __str__(self) -> str:
        return f"{self.span}: {self.severity}[{self.code}]: {self.message}"


class InputError(Exception):
    """A grammar, corpus or other input cannot be used, for the reasons in `diagnostics`."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics
        """The problems, each with its place."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UnknownName(LookupError):
    """A definition or a model was asked for that does not exist."""

    def __init__(
        self,
        kind: str,
        name: str,
        known: Iterable[str],
        owner: str = "the grammar",
        hint: str = "",
    ) -> None:
        hint = hint or did_you_mean(name, known) or ""
        super().__init__(f"{owner} has no {kind} `{name}`" + (f"; {hint}" if hint else ""))


def offsets_in(text: str) -> Callable[[Span], tuple[int, int]]:
    """A function from a span of the text to its start and end, as indexes."""
    starts = [0, *(line_end.end() for line_end in re.finditer(r"\r\n|\r|\n", text))]
    return lambda s: (starts[s.line - 1] + s.column - 1, starts[s.end_line - 1] + s.end_column - 1)


def errors(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics without the warnings."""
    return [d for d in diagnostics if d.severity == "error"]


def near_spellings(name: str, known: Iterable[str], most: int = 1) -> list[str]:
    """The known names that `name` could be a slip for, closest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = min(3, (len(name) + 1) // 3)
    close = process.extract(
        name,
        list(known),
        scorer=OSA.distance,
        processor=str.casefold,
        score_cutoff=slips,
        limit=None,
    )
    ranked = sorted((distance, other) for other, distance, _ in close if other != name)
    return [other for _, other in ranked[:most]]


def how_to_install(extra: str) -> str:
    """The hint for a missing extra. It installs by path, since the package is on no index."""
    return f"run `pip install '.[{extra}]'` in a clone of ecgc"


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    """A hint with the known name that is closest to `name`, or None if none is close."""
    close = near_spellings(name, known)
    return f"did you mean `{close[0]}`?" if close else None
