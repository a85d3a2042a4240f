import re
from pathlib import Path
from typing import Literal

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import format_option
from ecgc.cli.printing import show_record

KINDS: dict[str, Literal["schema", "construction", "ontology type"]] = {
    "schema": "schema",
    "construction": "construction",
    "ontology": "ontology type",
}


@click.command(
    epilog=examples(
        "ecgc show std:child SelfMotion", "ecgc show std:child --format html > child.html"
    )
)
@click.argument("grammar", default=".")
@click.argument("name", required=False)
@click.option("--tree", is_flag=True, help="Show all that is above and below NAME instead.")
@click.option(
    "--kind",
    type=click.Choice(list(KINDS)),
    help="Show only this kind of type.",
)
@format_option("json", "dot", "html", "svg", "latex")
def show(grammar: str, name: str | None, tree: bool, kind: str | None, format: str) -> None:
    """Show a definition with all that it inherits, or the hierarchy.

    NAME is a schema, a construction or an @type. The default GRAMMAR is the current folder.
    """
    from ecgc.diagnostics import errors
    from ecgc.render.terminal import counted, inert

    if name is None and _names_a_definition(grammar):
        grammar, name = ".", grammar
    try:
        view = ecgc.show(grammar, name, kind=KINDS[kind] if kind else None, tree=tree)
    except ecgc.UnknownName as error:
        raise click.ClickException(inert(str(error))) from None
    if format == "json":
        for record in view.to_dicts():
            show_record(record)
    else:
        writers = {
            "text": view.to_terminal,
            "dot": view.to_dot,
            "html": view.to_html,
            "svg": view.to_svg,
            "latex": view.to_latex,
        }
        click.echo(writers[format]())
    wrong = errors(view.diagnostics)
    if wrong:
        raise click.ClickException(
            f"the grammar has {counted(len(wrong), 'error')}, so parts may be missing: "
            "see `ecgc check`"
        )


def _names_a_definition(argument: str) -> bool:
    """Whether a lone argument is no path, in a folder that holds a grammar."""
    here = Path()
    return (
        re.search(r"[./\\:]", argument) is None
        and not (here / argument).exists()
        and any(any(here.glob(pattern)) for pattern in ("ecg.toml", "*.ecg", "*.grm", "*.prefs"))
    )
