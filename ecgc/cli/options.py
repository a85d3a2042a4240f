"""The options and kinds of argument that several subcommands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


def _text(argument: str) -> str:
    """Python keeps the bytes that the locale cannot decode as surrogates."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise click.BadParameter(f"`{argument}` is not UTF-8") from None


TEXT = click.types.convert_type(_text)


def format_option(*formats: str) -> Callable[[F], F]:
    """The option `--format`, which offers `text` and these other formats."""
    choice = click.Choice(["text", *formats])
    return click.option("--format", type=choice, default="text", help="How to print the results.")


timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(0, min_open=True),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Give up on a sentence after this long.",
)


scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Send the work to this Dask cluster, in place of --jobs."
)


copies_option = click.option(
    "--copies",
    is_flag=True,
    help="When meanings are compared, take copies of a node for one shared node.",
)


force_option = click.option(
    "--force", is_flag=True, help="Replace even an input, or a file that a person wrote or edited."
)
