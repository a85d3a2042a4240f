"""What the commands that run a learner share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from ecgc.cli.printing import echo_if_read, show_diagnostics

if TYPE_CHECKING:
    from ecgc.diagnostics import Diagnostic

WARNINGS_SHOWN = 5

parameters_option = click.option(
    "--parameters", metavar="FILE", help="A TOML file with a table for each model."
)


def check_models(*names: str) -> None:
    """Raise a usage error that lists the learners, if one of the names is none of theirs."""
    from ecgc.api.learning import MODELS

    if any(name not in MODELS for name in names):
        raise click.BadParameter(f"the models are {', '.join(MODELS)}", param_hint="--model")


def show_warnings(warnings: Sequence["Diagnostic"]) -> None:
    """Print the first few to standard error, and say how many more there are."""
    from ecgc.render.terminal import counted

    show_diagnostics(warnings[:WARNINGS_SHOWN], err=True)
    more = len(warnings) - WARNINGS_SHOWN
    if more > 0:
        echo_if_read(f"And {counted(more, 'more warning')}.", err=True)
