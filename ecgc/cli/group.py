"""What happens around every subcommand: the streams are set up, and failures are reported."""

import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import FileIO, TextIOWrapper
from typing import Any

import click

from ecgc.cli.help import write_jobs
from ecgc.cli.printing import note_projects, show_errors


class Commands(click.Group):
    """Lists its commands by job, and turns bad input into diagnostics and exit status 1."""

    def __init__(self, jobs: Mapping[str, Sequence[click.Command]], **options: Any) -> None:
        super().__init__(
            commands=[command for commands in jobs.values() for command in commands],
            context_settings={"help_option_names": ["-h", "--help"]},
            **options,
        )
        self.jobs = jobs

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Write the part of the help that lists the commands."""
        write_jobs(formatter, self.jobs)

    def main(self, *args: Any, **options: Any) -> Any:
        """Run a command. A failure of the system gets one line, and no traceback."""
        _prepare_streams()
        # joblib would advise on the tasks that a closed pipe leaves unread.
        warnings.filterwarnings("ignore", r"\d+ tasks", module="joblib")
        try:
            return super().main(*args, **options)
        except OSError as error:  # such as a full disk under standard output
            reason = ": ".join(map(str, filter(None, (error.filename, error.strerror or error))))
        except MemoryError:
            reason = "out of memory"
        with suppress(OSError):
            click.echo(f"Error: {reason}", err=True)
        with suppress(OSError):  # or else Python would fail to flush it once more, on leaving
            sys.stdout.close()
        raise SystemExit(1)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """Note the projects among the arguments, before click picks the subcommand."""
        note_projects(ctx, (each.split("=", 1)[-1] if each[:2] == "--" else each for each in args))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the subcommand, and print the diagnostics of any `InputError`."""
        try:
            return super().invoke(ctx)
        except Exception as error:
            from ecgc.diagnostics import InputError

            if not isinstance(error, InputError):
                raise
            show_errors(error.diagnostics)
            ctx.exit(1)


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed when the process started
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    if isinstance(getattr(sys.stdout, "buffer", None), FileIO):
        # Under PYTHONUNBUFFERED, what does not fit on the disk would be dropped in silence.
        sys.stdout = open(sys.stdout.fileno(), "w", closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
