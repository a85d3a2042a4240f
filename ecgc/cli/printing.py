"""How the subcommands print diagnostics and JSON."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from ecgc.diagnostics import Diagnostic
    from ecgc.render.diagnostics import Sources

MALFORMED_SHOWN = 10
_PROJECTS = "ecgc.projects"


def note_projects(ctx: click.Context, arguments: Iterable[str]) -> None:
    """Remember the `.prefs` files among a command's arguments, for `sources`."""
    noted = ctx.meta.setdefault(_PROJECTS, [])
    noted += (each for each in arguments if each.lower().endswith(".prefs"))


def sources() -> "Sources":
    """The lines that messages quote, in the encodings that the command's projects name."""
    from ecgc.render.diagnostics import Sources

    ctx = click.get_current_context(silent=True)
    return Sources(projects=ctx.meta.get(_PROJECTS, ()) if ctx else ())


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
