"""A grammar's errors on a corpus, grouped by their cause and by what would have to be edited."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ecgc.diagnostics import Span

Cause = Literal[
    "unknown word",
    "no analysis",
    "outranked",
    "wrong concept",
    "wrong role or attachment",
    "missing",
    "extra",
    "search cut short",
]


class Diagnosis(NamedTuple):
    """Why one sentence is not understood rightly."""

    cause: Cause
    edit: str
    """The construction or word to edit. It is empty if there is none to point to."""
    problem: str
    """What is wrong with that, in words that hold for every sentence that it spoils."""
    place: Span | None
    sentence: str
    detail: str = ""
    """What happens in this sentence."""


class ErrorExample(NamedTuple):
    """A sentence that is not understood rightly, and what happens in it."""

    sentence: str
    detail: str


class ErrorGroup(NamedTuple):
    """The errors that one edit may mend. Its first four fields are those of a `Diagnosis`."""

    cause: Cause
    edit: str
    problem: str
    place: Span | None
    examples: tuple[ErrorExample, ...]
    """All of them, the shortest first."""

    def record(self) -> dict[str, object]:
        """The group as plain data."""
        return self._asdict() | {
            "place": self.place and {"file": self.place.file, "line": self.place.line},
            "count": len(self.examples),
            "examples": [example._asdict() for example in self.examples],
        }


def grouped(diagnoses: Iterable[Diagnosis]) -> tuple[ErrorGroup, ...]:
    """The commonest cause first, and of the groups of one cause, the largest."""
    by_cause: dict[Cause, dict[tuple[str, str], list[Diagnosis]]] = {}
    for each in sorted(diagnoses, key=lambda each: (len(each.sentence), each.sentence, each[:3])):
        by_cause.setdefault(each.cause, {}).setdefault((each.edit, each.problem), []).append(each)
    groups = []
    for alike in sorted(by_cause.values(), key=lambda alike: -sum(map(len, alike.values()))):
        for members in sorted(alike.values(), key=len, reverse=True):
            first = members[0]
            examples = tuple(ErrorExample(each.sentence, each.detail) for each in members)
            groups.append(ErrorGroup(first.cause, first.edit, first.problem, first.place, examples))
    return tuple(groups)
