from collections.abc import Sequence
from contextlib import suppress

import click

from ecgc.cli.help import examples
from ecgc.cli.options import format_option
from ecgc.cli.printing import note_projects, show_findings


@click.command(
    epilog=examples("ecgc init farm", "ecgc check farm", "ecgc check --explain unknown-type")
)
@click.argument("grammars", nargs=-1, metavar="[GRAMMAR]...")
@click.option("--fix", is_flag=True, help="Make the safe fixes, and report what is left.")
@click.option("--watch", is_flag=True, help="Check again whenever a file changes.")
@click.option("--project", is_flag=True, help="Check each file within its ecg.toml or .prefs.")
@click.option("--strict", is_flag=True, help="Exit with status 1 on warnings too.")
@click.option("--explain", "code", metavar="CODE", help="Describe a code, with examples.")
@format_option("json", "github")
def check(
    grammars: Sequence[str],
    fix: bool,
    watch: bool,
    project: bool,
    strict: bool,
    code: str | None,
    format: str,
) -> None:
    """Report a grammar's errors and warnings. The default GRAMMAR is the current folder."""
    if code is not None:
        _explain(code)
        return
    from ecgc.api import checking

    targets = checking.projects_of(grammars or ["."]) if project else grammars or ["."]
    note_projects(click.get_current_context(), targets)
    if not watch:
        errors, warnings = _run(targets, fix, format)
        raise SystemExit(1 if errors or (strict and warnings) else 0)
    with suppress(KeyboardInterrupt):
        for _ in checking.changes(targets):
            if format == "text":
                click.clear()
            _run(targets, fix, format)
            click.echo("Watching for changes; Ctrl-C stops.", err=True)


def _run(targets: Sequence[str], fix: bool, format: str) -> tuple[int, int]:
    """Report on all the grammars, and count the errors and the warnings."""
    from ecgc.api import checking
    from ecgc.diagnostics import errors
    from ecgc.render.diagnostics import tally

    fixed = sum(len(checking.fix(target)) for target in targets if fix)
    # Grammars can share files.
    found = list(dict.fromkeys(d for target in targets for d in checking.check(target)))
    wrong, fixable = len(errors(found)), sum(bool(diagnostic.fix) for diagnostic in found)
    show_findings(found, format)
    summary = tally(found)
    if fix:
        summary += f"; {fixed:,} fixed"
    elif fixable:
        summary += f"; --fix mends {fixable:,}"
    owner = checking.missed_project(targets, found)
    if owner:
        summary += f"; --project checks with the other files of {owner}"
    if format != "json":
        click.echo(summary, err=True)
    return wrong, len(found) - wrong


def _explain(code: str) -> None:
    from ecgc.api.checking import explanations
    from ecgc.diagnostics import did_you_mean

    known = explanations()
    if code not in known:
        hint = did_you_mean(code, known) or f"the codes are {', '.join(sorted(known))}"
        raise click.BadParameter(f"there is no code `{code}`; {hint}", param_hint="--explain")
    click.echo(known[code])
