from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

import click

from ecgc.cli.help import examples
from ecgc.cli.models import parameters_option
from ecgc.cli.options import TEXT, format_option
from ecgc.cli.printing import show_record
from ecgc.cli.progress import tracked

if TYPE_CHECKING:
    from ecgc.api.analogy import Interpretation

FRAMES_SHOWN = 5


@click.command(
    epilog=examples(
        'echo "1 she gave him tea ||| B-ARG0 B-V B-ARG2 B-ARG1" > roles.txt',
        'ecgc interpret roles.txt "Joe crutched Mary the apple"',
    )
)
@click.argument("corpus")
@click.argument("sentences", nargs=-1, type=TEXT, required=True, metavar="SENTENCE...")
@click.option("--verb", metavar="WORD", help="The sentences' verb. By default, it is guessed.")
@parameters_option
@format_option("json")
def interpret(
    corpus: str, sentences: tuple[str, ...], verb: str | None, parameters: str | None, format: str
) -> None:
    """Read sentences with a novel verb, by analogy with a corpus.

    CORPUS has role-labelled sentences. In a SENTENCE, [brackets] may mark the phrases.
    """
    from ecgc.api.analogy import generalize
    from ecgc.render.terminal import inert

    analogies = generalize(
        corpus, parameters=parameters, track=lambda all, title: tracked(all, title, len(all))
    )
    for sentence in sentences:
        reading = analogies.interpret(sentence, verb)
        if format == "json":
            show_record(reading.to_dict())
        else:
            click.echo("\n  ".join(map(inert, _lines(reading))))


def _lines(reading: "Interpretation") -> Iterator[str]:
    from ecgc.render.terminal import counted

    frames = islice(reading.frames.items(), FRAMES_SHOWN)
    yield reading.sentence
    yield f"{reading.verb}: " + ", ".join(f"{frame} {share:.0%}" for frame, share in frames)
    for phrase, role, probability in reading.arguments:
        yield f"{phrase}: " + (f"{role} {probability:.0%}" if role else "no role")
    yield f"by analogy with {counted(reading.examples, 'sentence')} like `{reading.example}`"
