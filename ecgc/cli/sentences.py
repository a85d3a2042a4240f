"""The sentences that a command is given, and their contexts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

import ecgc
from ecgc.cli.common import show_diagnostics

if TYPE_CHECKING:
    from ecgc.corpus import InputToken

    Question = tuple[str, InputToken | None]


def asking(context: str | None) -> tuple[Callable[[str], Question], list[Question]]:
    """What pairs a sentence with its context, and the sentences that come with the contexts."""
    if context is None:
        return lambda sentence: (sentence, None), []
    from attrs import evolve

    from ecgc.corpus import Contexts

    contexts = Contexts(context)

    def ask(sentence: str) -> Question:
        try:
            return sentence, contexts.of(sentence)
        except ecgc.InputError as error:
            show_diagnostics((evolve(d, severity="warning") for d in error.diagnostics), err=True)
            return sentence, None

    return ask, [(token.utterance, token) for token in contexts.tokens if token.utterance]


class Sentences:
    """Those given, and then a file's. A line that is not UTF-8 is reported and passed over."""

    def __init__(self, given: tuple[str, ...], source: BinaryIO | None) -> None:
        self._given, self._source = given, source
        self.unread = 0

    def __iter__(self) -> Iterator[str]:
        from ecgc.files import decode, is_utf16, raw_lines

        yield from self._given
        file = getattr(self._source, "name", "<stdin>")
        for number, line in raw_lines(self._source, file) if self._source else ():
            try:
                if (text := decode(line, file, number)).strip():
                    yield text
            except ecgc.InputError as error:
                show_diagnostics(error.diagnostics, err=True)
                self.unread += 1
                if number <= 2 and is_utf16(line):  # and so are all the other lines
                    return
