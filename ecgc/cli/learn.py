import signal
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.models import check_models, parameters_option, show_warnings
from ecgc.cli.options import force_option
from ecgc.cli.printing import echo_if_read
from ecgc.cli.progress import tracked

if TYPE_CHECKING:
    from ecgc.api.learning import Learned, Lesson, Outcome

CAUSES_SHOWN = 5


@click.command(
    epilog=examples("ecgc learn std:toys -o toys.ecg", 'ecgc analyze toys.ecg "Daddy threw a kite"')
)
@click.argument("corpus")
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The .ecg file to write."
)
@click.option("--grammar", metavar="PRIOR", help="The schemas and words to start from.")
@click.option("--only-new", is_flag=True, help="Write one more file for the prior's project.")
@click.option("--model", metavar="NAME", help="The learner. By default, it depends on the corpus.")
@click.option("--seed", default=0, show_default=True, help="Decides the order of the tokens.")
@parameters_option
@click.option("--trace", count=True, help="Print each step. Twice, print what was weighed too.")
@click.option(
    "--checkpoint",
    type=click.FloatRange(0),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="Write what has been learned so far this often.",
)
@force_option
def learn(
    corpus: str,
    output: str,
    grammar: str | None,
    only_new: bool,
    model: str | None,
    seed: int,
    parameters: str | None,
    trace: int,
    checkpoint: float,
    force: bool,
) -> None:
    """Learn a grammar from sentences and what they are about.

    CORPUS is a PENMAN, BabySRL or CoNLL-U file, or std:NAME. The grammar is then tried on a sample
    of it, and the exit status is 1 if it is of no use.
    """
    from ecgc.api.learning import Lesson
    from ecgc.render.terminal import inert

    if model:
        check_models(model)
    lesson = Lesson(corpus, grammar, model, parameters)
    lesson.output(output, force).check()
    with Checkpoints(lesson, Path(output), force, checkpoint) as checkpoints:
        learned = lesson.learn(
            seed,
            lambda tokens, title: tracked(tokens, title, len(tokens)),
            trace=(lambda line: echo_if_read(inert(line))) if trace else None,
            detailed=trace > 1,
            checkpoint=checkpoints.offer,
        )
        learned = learned.only_new if only_new else learned
        learned.save(output, force=force, only_new=only_new)
    _report(learned, lesson, output)


def _report(learned: "Learned", lesson: "Lesson", output: str) -> None:
    from ecgc.render.terminal import counted, inert

    test = learned.self_test
    failure = test.failure if test else None
    show_warnings([warning for warning in learned.warnings if warning != failure])
    unit = "construction" if lesson.writes_ecg else "lexical item"
    new, heard = counted(len(learned.constructions), unit), counted(len(lesson.tokens), "utterance")
    lines = [f"Learned {new} from {heard}, and wrote {output}."]
    lines += learned.report
    if not learned.constructions and lesson.model.startswith("chang"):
        lines.append("Learning needs two known words whose meanings a context relates.")
    if not learned.constructions and lesson.model == "usage":
        lines.append(
            "Learning needs a word or phrase that the prior lacks, and that comes with"
            " the same thing in the scenes of two utterances close together."
        )
    if learned.omissions:
        lines.append(f"Could not represent {counted(len(learned.omissions), 'entry', 'entries')}:")
        lines += _by_cause(learned.omissions)
    if test and test.tried:
        lines.append(f"Self-test: {test}.")
        omitted = {omission.span for omission in learned.omissions}
        lines += _by_cause([miss for miss in test.misses if miss.span not in omitted])
    for line in lines:
        echo_if_read(inert(line), err=True)
    if failure:
        raise ecgc.InputError(failure)


def _by_cause(entries: "Sequence[ecgc.Diagnostic]") -> list[str]:
    """The commonest causes, each at the first entry that has it."""
    counts = Counter(entry.message for entry in entries)
    firsts = {entry.message: entry.span for entry in reversed(entries)}
    shown = counts.most_common(CAUSES_SHOWN)
    lines = [
        f"  {firsts[cause]}: {cause}" + (f" ({count:,} entries)" if count > 1 else "")
        for cause, count in shown
    ]
    rest = len(entries) - sum(count for _, count in shown)
    return [*lines, f"  and {rest:,} more"] if rest else lines


class Checkpoints:
    """Saves a learner's work so far from time to time, and when Ctrl-C is pressed.

    Once a model has offered a checkpoint, Ctrl-C waits for the next. A second one does not.
    """

    def __init__(self, lesson: "Lesson", output: Path, force: bool, seconds: float) -> None:
        self._lesson, self._force = lesson, force
        self._output, self._seconds, self._last = output, seconds, monotonic()
        self._offered = self._interrupted = False

    def __enter__(self) -> "Checkpoints":
        self._handler = signal.signal(signal.SIGINT, self._interrupt)
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGINT, self._handler)

    def _interrupt(self, *_: object) -> None:
        if self._interrupted or not self._offered:
            raise KeyboardInterrupt
        self._interrupted = True

    def offer(self, outcome: "Callable[[], Outcome]") -> None:
        """Save the model's `outcome` so far if it is time to, and stop if Ctrl-C was pressed."""
        self._offered = True
        # A pipe would get one grammar after another.
        replaceable = self._output.is_file() or not self._output.exists()
        if self._interrupted or (replaceable and monotonic() - self._last >= self._seconds):
            self._lesson.unfinished(outcome()).save(self._output, force=self._force)
            self._last = monotonic()
        if self._interrupted:
            click.echo("The output has what was learned so far.", err=True)
            raise click.Abort
