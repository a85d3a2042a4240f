import sys
from typing import BinaryIO

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import TEXT, format_option, timeout_option
from ecgc.cli.printing import show_record
from ecgc.cli.sentences import Sentences, asking, note_unquoted


@click.command(
    epilog=examples('ecgc simulate std:english "Harry ran home" "Harry is running home"')
)
@click.argument("grammar")
@click.argument("sentences", nargs=-1, type=TEXT, metavar="[SENTENCE]...")
@click.option("--input", "source", type=click.File("rb"), help="A file of sentences, or -.")
@click.option("--context", metavar="CORPUS", help="Resolve the meanings in these contexts.")
@click.option("--story", is_flag=True, help="Start each sentence where the last one left off.")
@click.option("--trace", is_flag=True, help="Show each firing, with its start and end.")
@click.option("--seed", type=int, default=0, help="Decides among transitions that can all fire.")
@click.option(
    "--steps",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    help="Stop after so many firings.",
)
@timeout_option
@format_option("json")
def simulate(
    grammar: str,
    sentences: tuple[str, ...],
    source: BinaryIO | None,
    context: str | None,
    story: bool,
    trace: bool,
    seed: int,
    steps: int,
    timeout: float,
    format: str,
) -> None:
    """Say what follows from sentences, by running x-schemas.

    With no sentence, they are read from standard input. But if a context has sentences, they are
    used.
    """
    from ecgc.render.terminal import inert, strong
    from ecgc.render.text import trouble_text

    loaded = ecgc.load(grammar)
    ask, own = asking(context)
    if sentences or source or not own:
        source = source or (None if sentences else sys.stdin.buffer)
        own = []
    world: dict[ecgc.Fact, int] = {}
    lines, failed = Sentences(sentences, source), False
    for sentence, scene in own or map(ask, lines):
        result = loaded.analyze(sentence, context=scene, limits=ecgc.Limits(seconds=timeout))
        found = result.best and ecgc.simulate(result.best, world=world, seed=seed, steps=steps)
        failed |= not (found and found.finished)
        if found and story:
            world = dict(found.after)
        if format == "json":
            show_record({"text": sentence, "simulation": found.to_dict() if found else None})
        else:
            told = found.to_terminal(trace) if found else trouble_text(result) or ""
            click.echo("\n  ".join([strong(inert(sentence)), *told.split("\n")]) + "\n")
    note_unquoted(sentences)
    raise SystemExit(1 if failed or lines.unread else 0)
