import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import format_option
from ecgc.cli.printing import show_record


@click.command("compile", epilog=examples("ecgc compile std:child"))
@click.argument("grammar", default=".")
@format_option("json")
def compile_(grammar: str, format: str) -> None:
    """List a grammar's types, with all that they inherit."""
    from ecgc.render.listing import type_records
    from ecgc.render.terminal import inert

    for record in type_records(ecgc.load(grammar).compiled):
        if format == "json":
            show_record(record)
            continue
        members = (f"{n}: {type}" if type else n for n, type in record["members"].items())
        parents = f" < {', '.join(record['parents'])}" if record["parents"] else ""
        listed = f" ({', '.join(members)})" if record["members"] else ""
        click.echo(inert(f"{record['kind']} {record['name']}{parents}{listed}"))
