from itertools import islice

import click


@click.group()
def minimalist() -> None:
    """Recognize and generate with a minimalist grammar.

    LEXICON is a file in Stabler's notation, as `ecgc learn --model minimalist` writes it.
    """


@minimalist.command()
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


@minimalist.command()
@click.argument("lexicon")
@click.option(
    "-n", "--most", type=click.IntRange(1, 10**9), default=20, help="How many; 20 by default."
)
@click.option("--structures", is_flag=True, help="Print a corpus of dependency structures.")
def generate(lexicon: str, most: int, structures: bool) -> None:
    """Print the language's sentences, the shortest first."""
    from ecgc.api.minimalist import Lexicon
    from ecgc.render.terminal import inert

    grammar = Lexicon.load(lexicon)
    if not next(grammar.structures(), None):
        raise click.ClickException("this lexicon derives nothing of the category `T`")
    entries = (f"{entry}\n" for entry in grammar.corpus_entries())
    for text in islice(entries if structures else map(inert, grammar.sentences()), most):
        click.echo(text)
