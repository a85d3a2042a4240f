import sys
from collections import Counter
from typing import TYPE_CHECKING

import click

from ecgc.cli.help import examples
from ecgc.cli.printing import show_diagnostics

if TYPE_CHECKING:
    from ecgc.api.formatting import Formatted


@click.command(epilog=examples("ecgc init farm", "ecgc fmt farm"))
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--check", is_flag=True, help="Write nothing, and list the files that would change.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
@click.option("--heed-exclude", is_flag=True, help="Pass over what the nearest ecg.toml excludes.")
def fmt(paths: tuple[str, ...], check: bool, diff: bool, heed_exclude: bool) -> None:
    """Rewrite grammar files in the one style.

    PATH is a file, a folder, an ecg.toml or a .prefs file; the default is the current folder.
    With -, standard input is formatted to standard output.

    With --check or --diff, the exit status is 1 if a file would change.
    """
    from ecgc.api.formatting import format_files, format_stream

    piped, write = "-" in paths, not (check or diff)
    if piped and len(paths) > 1:
        raise click.UsageError("`-` cannot be given together with other paths")
    if "" in paths:
        raise click.UsageError("a PATH is empty")
    if piped:
        results = iter([format_stream(sys.stdin.buffer, "<stdin>")])
    else:
        results = format_files(*paths or ["."], write=write, heed_exclude=heed_exclude)
    tally: Counter[str] = Counter()
    for result in results:
        tally["refused" if result.errors else "changed" if result.changed else "unchanged"] += 1
        show_diagnostics(result.errors, err=True)
        if piped and write:
            click.echo(result.after, nl=False)
        elif result.changed and not write:
            _show_change(result, diff)
    if not piped:
        click.echo(_summary(tally, write), err=True)
    raise SystemExit(1 if tally["refused"] or (tally["changed"] and not write) else 0)


def _show_change(result: "Formatted", diff: bool) -> None:
    from ecgc.render.changes import coloured, patch
    from ecgc.render.terminal import inert

    if not diff:
        click.echo(inert(result.file))
    elif sys.stdout.isatty():
        click.echo("\n".join(map(coloured, patch(result.file, result.before, result.after))))
    else:
        click.echo(b"".join(patch(result.file, result.before, result.after)), nl=False)


def _summary(tally: Counter[str], write: bool) -> str:
    from ecgc.render.terminal import counted

    parts = [f"{counted(tally['changed'], 'file')} {'reformatted' if write else 'would change'}"]
    parts += [f"{tally[state]:,} {state}" for state in ("unchanged", "refused") if tally[state]]
    return ", ".join(parts)
