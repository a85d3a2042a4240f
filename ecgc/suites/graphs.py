"""The PENMAN graphs that stand among the lines of a suite or of its snapshots."""

from collections.abc import Sequence

from attrs import evolve

from ecgc import corpus
from ecgc.corpus import Context
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.project.lines import Piece


def read_meaning(lines: Sequence[Piece], place: Span) -> Context:
    """The one graph that some lines of a file hold. `place` is what asks for it."""
    written = {line.line - place.line: " " * (line.column - 1) + line.raw for line in lines}
    text = "\n".join(written.get(number, "") for number in range(max(written, default=0) + 1))
    hint = "a meaning is one PENMAN graph, such as `(r / Run :mover (h / Harry))`"
    try:
        meanings = [each for token in corpus.parse(text, place.file) for each in token.contexts]
    except InputError as error:
        first = error.diagnostics[0]
        span, shift = first.span, place.line - 1
        span = span._replace(line=span.line + shift, end_line=span.end_line + shift)
        hint = first.hint if first.hint and "::snt" not in first.hint else hint
        raise InputError(evolve(first, code="malformed-suite", span=span, hint=hint)) from None
    if len(meanings) != 1:
        message = "there is more than one graph here" if meanings else "the meaning is missing"
        raise InputError(Diagnostic("malformed-suite", message, place, hint=hint))
    return meanings[0]
