"""The sentences that a command is given, and their contexts."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

import click

import ecgc
from ecgc.cli.printing import show_diagnostics

if TYPE_CHECKING:
    from ecgc.api.context import InputToken

    Question = tuple[str, InputToken | None]


def asking(context: str | None) -> tuple[Callable[[str], Question], list[Question]]:
    """What pairs a sentence with its context, and the sentences that come with the contexts."""
    if context is None:
        return lambda sentence: (sentence, None), []
    from attrs import evolve

    from ecgc.api.context import Contexts

    contexts = Contexts(context)

    def ask(sentence: str) -> Question:
        try:
            return sentence, contexts.of(sentence)
        except ecgc.InputError as error:
            show_diagnostics((evolve(d, severity="warning") for d in error.diagnostics), err=True)
            return sentence, None

    return ask, [(token.utterance, token) for token in contexts.tokens if token.utterance]


def note_unquoted(given: tuple[str, ...]) -> None:
    """Single words may be meant as such, or be a sentence that the shell has cut up."""
    from ecgc.api.sentences import is_one_word

    if given[1:] and all(map(is_one_word, given)):
        note = "Each word was taken by itself. If they are one sentence, put it in quotes."
        click.echo(note, err=True)


class Sentences:
    """Those given, and then a file's. A line that is not UTF-8 is reported and passed over."""

    def __init__(self, given: tuple[str, ...], source: BinaryIO | None) -> None:
        self._given, self._source = given, source
        self.unread = 0

    def __iter__(self) -> Iterator[str]:
        from ecgc.api.sentences import read_sentences

        yield from self._given
        if self._source:
            yield from read_sentences(self._source, self._report)

    def _report(self, error: ecgc.InputError) -> None:
        show_diagnostics(error.diagnostics, err=True)
        self.unread += 1
