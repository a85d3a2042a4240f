from __future__ import annotations

import gc
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import TEXT, format_option, timeout_option
from ecgc.cli.printing import show_diagnostics, show_errors, show_record

if TYPE_CHECKING:
    from ecgc.api.context import InputToken

FOR_MEANINGS = {"meanings": "PENMAN", "source": "--input", "top": "--top", "exact": "--exact"}
FOR_RANDOM = {"seed": "--seed", "start": "--from", "max_words": "--max-words"}


@click.command(
    epilog=examples(
        'ecgc analyze std:child "Harry fell" --format penman > meaning.penman',
        "ecgc generate std:child --input meaning.penman",
        "ecgc generate std:child --random 5",
    )
)
@click.argument("grammar")
@click.argument("meanings", nargs=-1, type=TEXT, metavar="[PENMAN]...")
@click.option("--input", "source", metavar="CORPUS", help="A file of meanings, or -.")
@click.option("--top", type=click.IntRange(1), default=1, help="How many sentences to give.")
@click.option("--exact", is_flag=True, help="Never leave out or assume a tense or the like.")
@click.option(
    "--random", type=click.IntRange(1), metavar="N", help="Give N sentences at random instead."
)
@click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same sentences."
)
@click.option(
    "--from", "start", metavar="CONSTRUCTION", help="Sample this, and not whole sentences."
)
@click.option(
    "--max-words",
    type=click.IntRange(1),
    default=12,
    show_default=True,
    help="The most words in a random sentence.",
)
@timeout_option
@format_option("json", "penman")
def generate(
    grammar: str,
    meanings: tuple[str, ...],
    source: str | None,
    top: int,
    exact: bool,
    random: int | None,
    seed: int,
    start: str | None,
    max_words: int,
    timeout: float,
    format: str,
) -> None:
    """Find the sentences for a meaning, or sample the grammar.

    A meaning is PENMAN, as `ecgc analyze --format penman` prints it. With none, they are read from
    standard input.
    """
    if random:
        _refuse(FOR_MEANINGS, "does not go with --random")
    else:
        _refuse(FOR_RANDOM, "needs --random")
        if not meanings and source is None:
            if sys.stdin.isatty():
                raise click.UsageError("Give a meaning, --input or --random.")
            source = "-"
    loaded, limits = ecgc.load(grammar), ecgc.Limits(seconds=timeout)
    gc.freeze()
    if random:
        try:
            result = loaded.sample(
                random, seed=seed, construction=start, max_words=max_words, limits=limits
            )
        except ecgc.UnknownName as error:
            raise click.ClickException(str(error)) from None
        _show(result, format, {})
        if len(result.sentences) < random and not result.limit:
            found = f"found only {len(result.sentences)} of the {random} sentences"
            click.echo(f"{found}, with up to {max_words} words in each", err=True)
        elif result.trouble:
            click.echo(result.trouble, err=True)
        raise SystemExit(0 if result else 1)
    outcomes: list[bool] = []
    for token in _tokens(meanings, source, outcomes):
        if outcomes and top > 1 and format == "text":
            click.echo()
        outcomes.append(_answer(loaded, token, top, exact, limits, format))
    raise SystemExit(0 if all(outcomes) else 1)


def _refuse(options: dict[str, str], reason: str) -> None:
    context = click.get_current_context()
    for name, written in options.items():
        given = context.get_parameter_source(name) is click.core.ParameterSource.COMMANDLINE
        if given and context.params[name] != ():
            raise click.UsageError(f"{written} {reason}.")


def _tokens(
    meanings: tuple[str, ...], source: str | None, outcomes: list[bool]
) -> Iterator[InputToken]:
    """The sound entries. A malformed one is reported, and counts as a failure."""
    from ecgc.api.generation import read_meanings

    readers = read_meanings(meanings, sys.stdin.buffer if source == "-" else source)
    for reader in readers:
        try:
            yield from reader
        except ecgc.InputError as error:
            show_errors(error.diagnostics)
            outcomes.append(False)
    if not outcomes:
        raise click.ClickException("there is no meaning in the input")


def _answer(
    grammar: ecgc.Grammar,
    token: InputToken,
    top: int,
    exact: bool,
    limits: ecgc.Limits,
    format: str,
) -> bool:
    try:
        result = grammar.generate(token, top=top, limits=limits, exact=exact)
    except ecgc.InputError as error:
        show_diagnostics(error.diagnostics, err=True)
        return False
    place = token.span
    _show(result, format, {"file": place.file, "line": place.line, "text": token.utterance})
    if result.remark and format != "json":
        click.echo(f"{place.file}:{place.line}: {result.remark}", err=True)
    if result.trouble and format != "json":
        if not result and format == "text" and top == 1:
            click.echo()  # so that each meaning has one line
        click.echo(f"{place.file}:{place.line}: {result.trouble}", err=True)
    return bool(result)


def _show(result: ecgc.Generation, format: str, origin: dict[str, object]) -> None:
    from ecgc.render.terminal import inert

    if format == "json":
        show_record(origin | result.to_dict())
    elif format == "text":
        for text in result.texts:
            click.echo(inert(text))
    else:
        for entry in result.corpus_entries():
            click.echo(f"{entry}\n")
