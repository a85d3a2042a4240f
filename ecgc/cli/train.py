from pathlib import Path

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import copies_option, force_option
from ecgc.cli.printing import echo_if_read
from ecgc.cli.progress import tracked


@click.command(epilog=examples("ecgc init farm", "ecgc train farm farm/tests/sentences.suite"))
@click.argument("grammar", default=".")
@click.argument("data", metavar="[DATA]...", nargs=-1)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file for the weights. By default, one of the grammar's own.",
)
@click.option("--fresh", is_flag=True, help="Drop the weights of earlier training first.")
@copies_option
@click.option(
    "--rounds",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How often to analyze the sentences and fit the weights.",
)
@force_option
def train(
    grammar: str,
    data: tuple[str, ...],
    output: Path | None,
    fresh: bool,
    copies: bool,
    rounds: int,
    force: bool,
) -> None:
    """Fit the weights that rank a grammar's analyses.

    DATA is a corpus, a suite, a folder of suites or a .conllu treebank; by default, the grammar's
    own suites. Only `//@ weight` lines are written.
    """
    trained = ecgc.train(
        grammar,
        data,
        output=output,
        fresh=fresh,
        copies=copies,
        force=force,
        settings=ecgc.TrainingSettings(rounds=rounds),
        track=lambda examples, title: tracked(examples, title, len(examples)),
    )
    echo_if_read(str(trained))
