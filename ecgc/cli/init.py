import shlex

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import force_option


@click.command(epilog=examples("ecgc init farm", 'ecgc analyze farm "the fox chases the geese"'))
@click.argument("folder", default=".")
@force_option
def init(folder: str, force: bool) -> None:
    """Start a project: a small grammar, and a suite that it passes.

    FOLDER is the current folder by default.
    """
    from ecgc.render.terminal import inert

    for path in ecgc.init(folder, force=force):
        click.echo(inert(str(path)))
    where = inert(shlex.quote(folder or "."))
    click.echo(f'\nTry: ecgc analyze {where} "the fox chases the geese"', err=True)
    click.echo(f"     ecgc test {where}", err=True)
