import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import format_option, timeout_option
from ecgc.cli.printing import echo_if_read, json_line, show_diagnostics, show_record, sources


@click.command("test", epilog=examples("ecgc init farm", "ecgc test farm"))
@click.argument("grammar", default=".")
@click.argument("suites", metavar="[SUITE]...", nargs=-1)
@click.option("--update", is_flag=True, help="Write the snapshots instead of comparing with them.")
@click.option("--unused", is_flag=True, help="List all the constructions that no sentence used.")
@click.option(
    "--against", metavar="GRAMMAR", help="Show what has changed since this older version."
)
@timeout_option
@format_option("json")
def test_(
    grammar: str,
    suites: tuple[str, ...],
    update: bool,
    unused: bool,
    against: str | None,
    timeout: float,
    format: str,
) -> None:
    """Test a grammar against suites of sentences.

    GRAMMAR is the current folder by default. SUITE is a file or a folder; by default, the
    grammar's own .suite files and EXAMPLE_SENTENCES are run. A suite reads:

    \b
        Harry ran home
          uses SelfMotion
          contains (r / Run :mover (h / Harry))
          snapshot
        * Harry the ran
    """
    from ecgc.render import suites as render

    if grammar.endswith(".suite"):
        grammar, suites = ".", (grammar, *suites)
    quoted = sources()
    echo = echo_if_read if update else click.echo

    def show(outcome: "ecgc.Outcome") -> None:
        if format == "json":
            echo(json_line(render.outcome_record(outcome)))
        elif not outcome.passed:
            echo(render.outcome_text(outcome, quoted) + "\n")

    older = ecgc.load(against) if against else None
    limits = ecgc.Limits(seconds=timeout)
    report = ecgc.run_suites(grammar, suites, update=update, limits=limits, each=show)
    if older is not None:
        cases = (outcome.case for outcome in report.outcomes)
        _show_comparison(ecgc.compare(older, grammar, cases, limits=limits), format)
    if format == "json":
        show_record(render.report_record(report))
    else:
        show_diagnostics(report.errors, err=True)
        click.echo(render.report_text(report, unused))
    raise SystemExit(0 if report.passed else 1)


def _show_comparison(comparison: "ecgc.Comparison", format: str) -> None:
    from ecgc.render.comparisons import change_record, comparison_text

    if format == "json":
        for change in comparison.changes:
            show_record(change_record(change))
    else:
        click.echo(comparison_text(comparison) + "\n")
