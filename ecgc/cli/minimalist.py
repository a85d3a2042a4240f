from itertools import islice

import click

from ecgc.cli.help import examples
from ecgc.cli.options import force_option

TINY_LEXICON = ('echo "Ann::D" > tiny.mg', 'echo "sees::=D =D T" >> tiny.mg')


@click.group(epilog=examples(*TINY_LEXICON, "ecgc minimalist generate tiny.mg"))
def minimalist() -> None:
    """Use a minimalist grammar, or write it as ECG.

    LEXICON is a file in Stabler's notation, as `ecgc learn --model minimalist` writes it.
    """


@minimalist.command(
    epilog=examples(*TINY_LEXICON, 'ecgc minimalist recognize tiny.mg "Ann sees Ann"')
)
@click.argument("lexicon")
@click.argument("sentences", nargs=-1, required=True, metavar="SENTENCE...")
def recognize(lexicon: str, sentences: tuple[str, ...]) -> None:
    """Say whether each sentence is in the language."""
    from ecgc.api.minimalist import Lexicon
    from ecgc.render.terminal import inert

    verdicts = list(map(Lexicon.load(lexicon).recognizes, sentences))
    for sentence, verdict in zip(sentences, verdicts, strict=True):
        click.echo(f"{'yes' if verdict else 'no'}\t{inert(sentence)}")
    raise SystemExit(0 if all(verdicts) else 1)


@minimalist.command(epilog=examples(*TINY_LEXICON, "ecgc minimalist generate tiny.mg --structures"))
@click.argument("lexicon")
@click.option(
    "-n", "--most", type=click.IntRange(1, 10**9), default=20, help="How many; 20 by default."
)
@click.option("--structures", is_flag=True, help="Print a corpus of dependency structures.")
@click.option(
    "--meanings", is_flag=True, help="Print a corpus of the meanings that they have in ECG."
)
def generate(lexicon: str, most: int, structures: bool, meanings: bool) -> None:
    """Print the language's sentences, the shortest first."""
    from ecgc.api.minimalist import Lexicon
    from ecgc.render.terminal import inert

    if structures and meanings:
        raise click.UsageError("give either `--structures` or `--meanings`")
    grammar = Lexicon.load(lexicon)
    if not next(grammar.structures(), None):
        raise click.ClickException("this lexicon derives nothing of the category `T`")
    entries = grammar.meaning_entries() if meanings else grammar.corpus_entries()
    corpus = (f"{entry}\n" for entry in entries)
    for text in islice(corpus if structures or meanings else map(inert, grammar.sentences()), most):
        click.echo(text)


@minimalist.command(epilog=examples(*TINY_LEXICON, "ecgc minimalist convert tiny.mg -o tiny.ecg"))
@click.argument("lexicon")
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The .ecg file to write."
)
@force_option
def convert(lexicon: str, output: str, force: bool) -> None:
    """Write the lexicon as ECG, if only one phrase moves at a time."""
    from ecgc.api.minimalist import Lexicon

    Lexicon.load(lexicon).save_ecg(output, force=force)
