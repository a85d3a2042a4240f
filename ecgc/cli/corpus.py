from typing import TYPE_CHECKING

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.models import show_warnings
from ecgc.cli.options import force_option, format_option
from ecgc.cli.printing import echo_if_read, show_errors, show_findings, show_record

if TYPE_CHECKING:
    from ecgc.api.corpora import Format

output_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False), help="Write this file, and print nothing."
)


@click.group(epilog=examples("ecgc corpus stats std:toys"))
def corpus() -> None:
    """Check, count, split, join, convert and generate corpora.

    CORPUS is a PENMAN file, or std:NAME.
    """


@corpus.command(epilog=examples("ecgc corpus check std:toys --grammar std:child"))
@click.argument("corpus")
@click.option("--grammar", metavar="GRAMMAR", help="Also hold the scenes to its schemas.")
@format_option("json")
def check(corpus: str, grammar: str | None, format: str) -> None:
    """Report a corpus's errors and warnings."""
    from ecgc.api.corpora import check_corpus
    from ecgc.diagnostics import errors
    from ecgc.render.diagnostics import tally

    found = check_corpus(corpus, grammar)
    show_findings(found, format)
    if format != "json":
        click.echo(tally(found), err=True)
    raise SystemExit(1 if errors(found) else 0)


@corpus.command(epilog=examples("ecgc corpus stats std:toys"))
@click.argument("corpus")
@format_option("json")
def stats(corpus: str, format: str) -> None:
    """Count a corpus's entries, words and concepts."""
    from ecgc.api.corpora import corpus_statistics
    from ecgc.render.terminal import inert

    statistics = corpus_statistics(corpus)
    if format == "json":
        show_record(statistics.to_dict())
        return
    for name, figure in statistics.to_dict().items():
        if isinstance(figure, int | float):
            click.echo(f"{figure:>10,}  {name.replace('_', ' ')}")
    for group, count in statistics.groups.most_common():
        click.echo(f"{count:>10,}  in the group {inert(group)}")


@corpus.command(epilog=examples("ecgc corpus split std:toys -o parts --ratio 0.9"))
@click.argument("corpus")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False),
    help="The folder to write in.",
)
@click.option(
    "--ratio",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The share of entries for training; 0.8 by default.",
)
@click.option("--folds", type=click.IntRange(2), help="Write this many pairs, to cross-validate.")
@click.option("--seed", default=0, show_default=True, help="Decides which entries are held out.")
@force_option
def split(
    corpus: str, output: str, ratio: float | None, folds: int | None, seed: int, force: bool
) -> None:
    """Deal a corpus's entries into train.penman and test.penman."""
    from ecgc.api.corpora import RATIO, split_corpus
    from ecgc.render.terminal import counted, inert

    if ratio and folds:
        raise click.UsageError("give either --ratio or --folds")
    try:
        sizes = split_corpus(
            corpus, output, ratio=ratio or RATIO, folds=folds, seed=seed, force=force
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    for path, size in sizes.items():
        click.echo(f"Wrote {counted(size, 'entry', 'entries')} to {inert(str(path))}.", err=True)


@corpus.command(
    epilog=examples(
        'echo "# ::id 7" > scenes.penman',
        'echo "(f / Fall :mover (k / Kite))" >> scenes.penman',
        'echo "id,gloss" > speech.csv',
        'echo "7,the kite fell" >> speech.csv',
        "ecgc corpus join scenes.penman speech.csv -o joined.penman",
    )
)
@click.argument("scenes")
@click.argument("transcripts")
@output_option
@force_option
def join(scenes: str, transcripts: str, output: str | None, force: bool) -> None:
    """Give scenes their words, from your copy of the transcripts.

    SCENES is a corpus with `::id` lines, such as std:sachs-ft or std:sachs-csm. TRANSCRIPTS is
    a CSV table with the columns `id` and `gloss`.
    """
    from ecgc.api.corpora import join_corpus

    _deliver(join_corpus(scenes, transcripts, output, force=force), output)


@corpus.command(
    epilog=examples(
        'echo "how big is a lake,size(lake(all))" > questions.csv',
        "ecgc corpus convert --from terms questions.csv -o questions.penman",
    )
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--from",
    "format",
    required=True,
    type=click.Choice(["babysrl", "bio", "chat", "cogs", "conllu", "lambda", "terms", "unimorph"]),
    help="The format of the files.",
)
@click.option(
    "--speaker",
    multiple=True,
    metavar="CODE",
    help="Whose CHAT turns to keep, as in MOT,FAT; by default all but CHI.",
)
@click.option("--skip-bad", is_flag=True, help="Pass over malformed entries, and count them.")
@output_option
@force_option
def convert(
    files: tuple[str, ...],
    format: "Format",
    speaker: tuple[str, ...],
    skip_bad: bool,
    output: str | None,
    force: bool,
) -> None:
    """Make a corpus of files in another format.

    `terms` is a table of sentences and terms, in FunQL or in brackets as in TOP and PIZZA. `bio` is
    intents with tagged slots: a folder with seq.in, seq.out and label, or a file of columns.
    """
    from attrs import evolve

    from ecgc.api.corpora import convert_corpus
    from ecgc.render.terminal import counted

    if speaker and format != "chat":
        raise click.UsageError("--speaker goes with --from chat")
    speakers = " ".join(speaker).replace(",", " ").split()
    skipped: list[ecgc.Diagnostic] = []
    on_bad_entry = skipped.append if skip_bad else None
    try:
        text = convert_corpus(
            files, format, output, speakers=speakers, on_bad_entry=on_bad_entry, force=force
        )
    except ecgc.InputError as error:
        show_errors(error.diagnostics)
        if not skip_bad and all(each.code == "malformed-entry" for each in error.diagnostics):
            click.echo("Nothing was converted. --skip-bad passes over such entries.", err=True)
        raise SystemExit(1) from None
    if skipped:
        show_warnings([evolve(problem, severity="warning") for problem in skipped])
        echo_if_read(f"Passed over {counted(len(skipped), 'bad entry', 'bad entries')}.", err=True)
    _deliver(text, output)


@corpus.command(epilog=examples("ecgc corpus generate --size 100 --noise 0.1 -o speech.penman"))
@click.option(
    "--size", type=click.IntRange(1), default=2000, show_default=True, help="How many utterances."
)
@click.option(
    "--uncertainty",
    type=click.IntRange(0),
    default=1,
    show_default=True,
    help="Wrong scenes beside the right one.",
)
@click.option(
    "--noise",
    type=click.FloatRange(0, 1),
    default=0.0,
    show_default=True,
    help="The share of utterances whose right scene is replaced.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same corpus.")
@output_option
@force_option
def generate(
    size: int, uncertainty: int, noise: float, seed: int, output: str | None, force: bool
) -> None:
    """Make up speech to a child, with candidate scenes."""
    from ecgc.api.corpora import generate_corpus

    try:
        text = generate_corpus(
            output, size=size, uncertainty=uncertainty, noise=noise, seed=seed, force=force
        )
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    _deliver(text, output)


def _deliver(text: str, output: str | None) -> None:
    from ecgc.render.terminal import inert

    if output is None:
        click.echo(text, nl=False)
    else:
        click.echo(f"Wrote {inert(output)}.", err=True)
