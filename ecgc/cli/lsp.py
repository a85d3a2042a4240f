import click

from ecgc.cli.help import examples


@click.command(epilog=examples("ecgc lsp"))
@click.option("--stdio", is_flag=True, hidden=True)  # many clients add it unasked
def lsp(stdio: bool) -> None:
    """Run the language server, on standard input and output.

    An editor starts this command by itself, once it has been set up for ECG.
    """
    from ecgc.lsp import serve

    serve()
