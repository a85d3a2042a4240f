"""Sentences typed one by one, with a grammar that is being edited."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

import click

import ecgc
from ecgc.cli.printing import show_diagnostics, sources


class Reloading:
    """Keeps a grammar loaded, and loads it again when one of its files has changed."""

    def __init__(self, target: str) -> None:
        self._target = target
        self._grammar: ecgc.Grammar | None = None
        self._fingerprint: bytes | None = None

    def current(self) -> ecgc.Grammar | None:
        """The grammar as it is on disk now. None, after showing why, if it has errors."""
        from ecgc.api.sources import fingerprint

        try:
            now = fingerprint(self._target)
            if self._fingerprint != now:
                verb = "Reloaded" if self._grammar else "Loaded"
                self._grammar = ecgc.load(self._target)
                self._fingerprint = now
                click.echo(f"{verb} {self._target}.", err=True)
        except ecgc.InputError as error:
            show_diagnostics(error.diagnostics, err=True)
            return None
        return self._grammar


def converse(target: str, show: Callable[[ecgc.Grammar, str], bool]) -> None:
    """Ask for sentences until the input ends, and explain those that have no analysis.

    `show` prints a sentence's analyses, and tells whether there were any.
    """
    from ecgc.render.explanation import explanation_text

    with suppress(ImportError):  # importing it gives `input` a history and editing keys
        import readline  # noqa: F401
    grammar = Reloading(target)
    grammar.current()
    click.echo("Type a sentence, or Ctrl-D to leave.", err=True)
    while True:
        try:
            sentence = input("> ").strip()
            loaded = grammar.current() if sentence else None
            if loaded and not show(loaded, sentence):
                click.echo(explanation_text(loaded.explain(sentence), sources()) + "\n", err=True)
        except KeyboardInterrupt:
            click.echo(err=True)
        except EOFError:
            click.echo(err=True)
            return
