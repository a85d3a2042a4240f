from __future__ import annotations

import gc
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

import click

import ecgc
from ecgc.cli.help import examples
from ecgc.cli.options import TEXT, format_option, scheduler_option, timeout_option
from ecgc.cli.progress import tracked
from ecgc.cli.prompt import converse
from ecgc.cli.sentences import Sentences, asking, note_unquoted

if TYPE_CHECKING:
    from ecgc.cli.sentences import Question
    from ecgc.render.figures import Figure, Part

FIGURE_FORMATS = ("svg", "latex")


class Answer(NamedTuple):
    """What there is to print for one sentence, and whether it had an analysis."""

    text: str
    found: bool
    remark: str | None
    """What the format has no place for, and goes to standard error."""
    figures: Sequence[Figure] = ()

    def show(self) -> bool:
        """Print it, and tell whether the sentence had an analysis."""
        if self.text:
            click.echo(self.text, sys.stdout)
        if self.remark:
            click.echo(self.remark, sys.stderr)
        return self.found


class Request(NamedTuple):
    """The options that hold for every sentence. It is sent to the worker processes."""

    top: int
    partial: bool
    timeout: float
    format: str
    scores: bool
    figure: Part | None

    def answer(self, grammar: ecgc.Grammar, question: Question) -> Answer:
        """Analyze one sentence in its context, and put the result in the format asked for."""
        from ecgc.render.text import LIMITS, trouble_text, words_text

        sentence, context = question
        limits = ecgc.Limits(seconds=self.timeout)
        result = grammar.analyze(
            sentence,
            top=self.top,
            partial=self.partial,
            limits=limits,
            context=context,
            scoring=ecgc.Scoring() if self.scores else None,
        )
        if self.format == "json":
            return Answer(result.to_json(), bool(result), None)
        if self.format == "text":
            return Answer(result.to_terminal() + "\n", bool(result), None)
        remark = result.limit and f"{LIMITS[result.limit]}: {sentence!r}"
        if self.format in FIGURE_FORMATS:
            from ecgc.render.figures import figures_of

            trouble = trouble_text(result)
            figures = figures_of(result.analyses, self.figure)
            return Answer("", bool(result), trouble and f"{trouble}: {sentence!r}", figures)
        is_page = self.format == "html"
        if result and result.guessed and not (remark or is_page):
            remark = f"guessed at {words_text(result, result.guessed)}: {sentence!r}"
        text = grammar.section(result, limits) if is_page else result.to_penman() + "\n"
        return Answer(text, bool(result), remark)


@click.command(
    epilog=examples(
        'ecgc analyze std:english "the dog chased a cat"',
        'ecgc analyze std:child "Harry ran home" --format penman',
    )
)
@click.argument("grammar")
@click.argument("sentences", nargs=-1, type=TEXT, metavar="[SENTENCE]...")
@click.option("--input", "source", type=click.File("rb"), help="A file of sentences, or -.")
@click.option("--top", type=click.IntRange(1), default=1, help="How many analyses to give.")
@click.option("--partial", is_flag=True, help="Allow skipped words and several roots.")
@click.option("--context", metavar="CORPUS", help="Resolve the meanings in these contexts.")
@click.option("--scores", is_flag=True, help="Show the thesis's scores, and rank by them.")
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many processes to use.")
@scheduler_option
@timeout_option
@format_option("json", "penman", "html", *FIGURE_FORMATS)
@click.option(
    "--figure", type=click.Choice(["tree", "semspec"]), help="Draw only this, in SVG or LaTeX."
)
def analyze(
    grammar: str,
    sentences: tuple[str, ...],
    source: BinaryIO | None,
    top: int,
    partial: bool,
    context: str | None,
    scores: bool,
    jobs: int,
    scheduler: str | None,
    timeout: float,
    format: str,
    figure: Part | None,
) -> None:
    """Find the constructs and the meaning of sentences.

    With no sentence, they are read from standard input: on a terminal, at a prompt that reloads
    the grammar whenever one of its files changes. But if a context has sentences, they are used.
    """
    from ecgc.api.batches import map_with

    if figure and format not in FIGURE_FORMATS:
        raise click.UsageError("--figure needs --format svg or --format latex.")
    is_document = format == "html" or format in FIGURE_FORMATS
    request = Request(top, partial, timeout, format, scores or context is not None, figure)
    ask, own = asking(context)
    if sentences or source:
        own = []
    elif not own:
        if sys.stdin.isatty():
            if is_document:
                raise click.UsageError(f"--format {format} needs sentences, or --input.")

            def show(loaded: ecgc.Grammar, text: str) -> bool:
                answer = request.answer(loaded, ask(text))
                # The prompt explains a failure, which says all that the text would.
                return (answer.found or format != "text") and answer.show()

            return converse(grammar, show)
        source = sys.stdin.buffer
    gc.disable()  # or it would go through the whole grammar once before that is frozen
    try:
        loaded = ecgc.load(grammar)
        gc.freeze()
    finally:
        gc.enable()
    lines = Sentences(sentences, source)
    questions = own or map(ask, lines)
    answers = map_with(loaded, request.answer, questions, jobs, scheduler)
    if source and not source.isatty():
        answers = tracked(answers, "Analyzing", _total(source, len(sentences)))
    if is_document:
        answers = iter([_document(loaded, list(answers), format)])
    failures = sum(not answer.show() for answer in answers)
    note_unquoted(sentences)
    raise SystemExit(1 if failures or lines.unread else 0)


def _document(grammar: ecgc.Grammar, answers: list[Answer], format: str) -> Answer:
    """One page, image or LaTeX document for all the sentences."""
    from ecgc.render.figures.latex import latex
    from ecgc.render.figures.svg import svg

    if format == "html":
        text = grammar.page(answer.text for answer in answers)
    else:
        figures = [figure for answer in answers for figure in answer.figures]
        text = {"svg": svg, "latex": latex}[format](figures) if figures else ""
    remarks = [answer.remark for answer in answers if answer.remark]
    return Answer(text, all(answer.found for answer in answers), "\n".join(remarks))


def _total(source: BinaryIO, given: int) -> int | None:
    """The length of the progress bar, if there is one to draw and the file can be read twice."""
    from ecgc.api.sentences import count_sentences

    return given + count_sentences(source) if sys.stderr.isatty() and source.seekable() else None
