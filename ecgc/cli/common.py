"""What the subcommands share."""

import json
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from io import FileIO, TextIOWrapper
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ecgc.diagnostics import Diagnostic
    from ecgc.render.diagnostics import Sources

F = TypeVar("F", bound=Callable[..., Any])

MALFORMED_SHOWN = 10
_PROJECTS = "ecgc.projects"


class Commands(click.Group):
    """Turns bad input into diagnostics and exit status 1."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, context_settings={"help_option_names": ["-h", "--help"]}, **options)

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


def note_projects(ctx: click.Context, arguments: Iterable[str]) -> None:
    """Remember the `.prefs` files among a command's arguments, for `sources`."""
    noted = ctx.meta.setdefault(_PROJECTS, [])
    noted += (each for each in arguments if each.lower().endswith(".prefs"))


def sources() -> "Sources":
    """The lines that messages quote, in the encodings that the command's projects name."""
    from ecgc.render.diagnostics import Sources

    ctx = click.get_current_context(silent=True)
    return Sources(projects=ctx.meta.get(_PROJECTS, ()) if ctx else ())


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


force_option = click.option(
    "--force", is_flag=True, help="Replace even an input, or a file that a person wrote or edited."
)


def echo_if_read(text: str, err: bool = False) -> None:
    """Print, and carry on if the reader has gone, as `head` does: there are files to write."""
    try:
        click.echo(text, err=err)
    except BrokenPipeError:
        stream = sys.stderr if err else sys.stdout
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def show_diagnostics(diagnostics: Iterable["Diagnostic"], err: bool = False) -> None:
    """Print each with its excerpt of the source; with `err`, to standard error."""
    from ecgc.render.diagnostics import as_text

    quoted = sources()
    for diagnostic in diagnostics:
        echo = echo_if_read if err else click.echo
        echo(as_text(diagnostic, quoted) + "\n", err=err)


def show_errors(diagnostics: Sequence["Diagnostic"]) -> None:
    """Why a command stops. Of a corpus's malformed entries, only the first few are shown."""
    malformed = [each for each in diagnostics if each.code == "malformed-entry"]
    left_out = set(malformed[MALFORMED_SHOWN:])
    show_diagnostics((each for each in diagnostics if each not in left_out), err=True)
    if left_out:
        echo_if_read(f"These are the first of {len(malformed):,} malformed entries.", err=True)


def show_findings(diagnostics: Iterable["Diagnostic"], format: str) -> None:
    """What a check found, in the format that was asked for."""
    from ecgc.render.diagnostics import as_annotation, as_record

    if format == "text":
        show_diagnostics(diagnostics)
        return
    for each in diagnostics:
        click.echo(json_line(as_record(each)) if format == "json" else as_annotation(each))


def show_record(record: object) -> None:
    """Print plain data as one line of JSON."""
    click.echo(json_line(record))


def json_line(record: object) -> str:
    """Plain data as JSON on one line, with letters of any script left as they are."""
    return json.dumps(record, ensure_ascii=False, check_circular=False)
