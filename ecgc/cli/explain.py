import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import TEXT, format_option, timeout_option
from ecgc.cli.printing import show_record, sources


@click.command(epilog=examples('ecgc explain std:child "Harry the ran"'))
@click.argument("grammar")
@click.argument("sentence", type=TEXT)
@click.option("--expect", metavar="NAME", help="Say why this construction was not used.")
@click.option("--profile", is_flag=True, help="Show which constructions cost the time.")
@timeout_option
@format_option("json")
def explain(
    grammar: str, sentence: str, expect: str | None, profile: bool, timeout: float, format: str
) -> None:
    """Say why a sentence has no analysis.

    The exit status is 0 if it has one, and with --expect, if the best one uses NAME.
    """
    from attrs import asdict

    from ecgc.render.explanation import explanation_record, explanation_text, profile_text

    loaded, limits = ecgc.load(grammar), ecgc.Limits(seconds=timeout)
    costs = loaded.profile(sentence, limits=limits) if profile else None
    try:
        explanation = loaded.explain(sentence, expect=expect, limits=limits)
    except ecgc.UnknownName as error:
        raise click.BadParameter(str(error), param_hint="--expect") from None
    if format == "json":
        show_record(explanation_record(explanation) | {"profile": costs and asdict(costs)})
    else:
        text = explanation_text(explanation, sources())
        click.echo(text + (f"\n\n{profile_text(costs)}" if costs else ""))
    best = explanation.result.best
    satisfied = best and (not expect or explanation.alternative == best)
    raise SystemExit(0 if satisfied else 1)
