import gc

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import timeout_option


@click.command(epilog=examples("ecgc init farm", "ecgc serve farm"))
@click.argument("grammar", default=".")
@click.argument("suites", metavar="[SUITE]...", nargs=-1)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The port; by default, any free one."
)
@click.option(
    "--editor",
    metavar="ADDRESS",
    default="vscode://file{file}:{line}",
    show_default=True,
    help="What opens your editor at a line.",
)
@timeout_option
def serve(grammar: str, suites: tuple[str, ...], port: int, editor: str, timeout: float) -> None:
    """Work on a grammar in the browser.

    This prints the address to open. GRAMMAR is the current folder by default. SUITE is a file or
    a folder to run and to save choices in; by default, the grammar's own suites are.
    """
    from ecgc.server import Server

    try:
        server = Server(grammar, suites, port, editor, ecgc.Limits(seconds=timeout))
    except OSError as error:
        message = f"cannot listen on port {port}: {error.strerror}. Leave out --port for a free one"
        raise click.ClickException(message) from None
    gc.freeze()  # most of it is the library, which the collector need never go through
    click.echo(server.address)
    click.echo("Open this address in a browser. Ctrl-C stops the workbench.", err=True)
    server.run()
