"""Measuring grammars and learners on a corpus."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from attrs import field, frozen

from ecgc import corpus as corpora
from ecgc import project
from ecgc.api.grammars import Grammar, origin_of
from ecgc.api.learning import (
    Lesson,
    Settings,
    named_grammar,
    require_model,
    settings_file,
    settings_of,
    spoken_tokens,
)
from ecgc.compiler import read_files
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import Target
from ecgc.learning import MODELS
from ecgc.learning.evaluation import Design, Experiment, Meter, Results, Subject
from ecgc.learning.evaluation.experiments import BEFORE, GOLD, Progress
from ecgc.learning.parameters import named_files, swept
from ecgc.learning.task import has_contexts
from ecgc.outputs import Output, seals, write_set
from ecgc.parallel import workers
from ecgc.project.disk import identity
from ecgc.render import evaluation as render
from ecgc.render import plots


@frozen
class Evaluation(Results):
    """What `evaluate` measured. It prints as a table."""

    inputs: tuple[Path, ...] = field(default=(), eq=False, repr=False)

    def __str__(self) -> str:
        return render.table(self)

    def errors_text(self, most: int = render.GROUPS_SHOWN) -> str:
        """The errors by cause, with the `most` largest groups of each and a few examples."""
        return render.errors_text(self, most)

    def save_csv(self, path: Target, *, force: bool = False) -> None:
        """One row for each subject, seed and point of the learning curve."""
        _table_output(path, self.inputs, force).write(render.csv_text(self).encode())

    def save_plot(self, path: Target, *, force: bool = False) -> None:
        """The learning curves, in the format that the name ends in. Needs matplotlib."""
        _plot_output(path, self.inputs, force).write(plots.curves(self, Path(path)))


def evaluate(
    corpus: Target,
    grammar: Target | Grammar | None = None,
    *,
    models: Sequence[str] = (),
    train: Target | None = None,
    gold: Target | Grammar | None = None,
    folds: int | None = None,
    split: float = 0.2,
    seeds: int = 1,
    curve: int = 1,
    measures: Literal["comprehension", "exact"] | None = None,
    copies: bool = False,
    errors: bool = True,
    parameters: Settings = None,
    sweep: Mapping[str, Sequence[object]] | None = None,
    csv: Target | None = None,
    plot: Target | None = None,
    force: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
    track: Progress = lambda done, _: done,
    on_done: Callable[[Evaluation], object] = lambda evaluation: None,
) -> Evaluation:
    """Measure a grammar on a corpus, or measure what some models learn, as `ecgc eval` does.

    Without `models`, it measures `grammar`. With them, `grammar` is the prior that each starts
    from, and `gold` is a grammar to compare them with. The corpus may name both itself.

    The models learn from the corpus `train`. Without one, the share `split` of the entries is held
    out for the test, or with `folds`, each entry is held out once. The experiment is repeated with
    so many `seeds`, and measured at so many points of the learning `curve`. `sweep` gives values
    for parameters, and each model runs with every combination of those that it has.

    With `copies`, exact match accepts two copies of a node for one shared node. With `errors` off,
    it does not look for the causes of errors. If `minimalist` is among the models, each entry's
    dependency structure takes the place of its scene.

    The files `csv` and `plot` are checked before the work. They are written after it, once
    `on_done` has been given the figures. Bad input raises `InputError`.
    """
    for model in models:
        require_model(model)
    design = Design(folds=folds, split=split, seeds=seeds, points=curve)
    tokens, settings = spoken_tokens(corpus), settings_of(parameters)
    variants = swept({model: settings.get(model) for model in models}, sweep or {})
    if models:
        lesson = Lesson(train or corpus, grammar)
        for model in models:
            lesson.require_prior(model)
        training = lesson.tokens if train else None
        learners = dict(MODELS)
        if "minimalist" in models:
            from ecgc.learning.minimalist.model import learn_ecg, with_structures_as_scenes

            learners["minimalist"] = learn_ecg
            tokens = with_structures_as_scenes(tokens)
            training = training and with_structures_as_scenes(training)
        subjects = [Subject(BEFORE, lesson.prior.project)]
        subjects += [
            Subject(name, lesson.prior, learners[m], own, named_files(own))
            for name, m, own in variants
        ]
        gold = gold or named_grammar(corpus, tokens, "gold")
        if not train and len(tokens) < (folds or 2):
            message = f"this corpus has too few entries to be divided into {folds or 2} parts"
            raise _unfit(
                corpus, "too-few-entries", message, "give a training corpus with `--train`"
            )
    else:
        grammar = grammar or named_grammar(corpus, tokens, "prior")
        if not grammar:
            hint = "give one with `--grammar`, or learn one with `--model`"
            raise _unfit(corpus, "no-prior", "there is no grammar to measure on this corpus", hint)
        training = spoken_tokens(train) if train else None
        subjects = [_given("grammar", grammar)]
    if gold:
        subjects.append(_given(GOLD, gold))
    exact = measures == "exact" if measures else copies or not has_contexts(tokens)
    meter = Meter(exact, settings["scoring"], settings["chang"], copies, errors)
    inputs = [corpora.locate(each) for each in (corpus, train) if each]
    inputs += settings_file(parameters)
    inputs += lesson.inputs if models else ()
    inputs += (Path(name) for subject in subjects for name in subject.files)
    origins = (origin_of(each) for each in (grammar, gold) if each)
    inputs += (path for origin in origins for path in project.locate(*origin).inputs)
    inputs = [path.absolute() for path in inputs]  # it may be saved from another folder
    table = _table_output(csv, tuple(inputs), force) if csv else None
    image = _plot_output(plot, tuple(inputs), force) if plot else None
    _check_outputs(table, image)
    with workers(jobs, scheduler) as pool:
        results = Experiment(tokens, subjects, meter, design, training).run(pool, track)
    evaluation = Evaluation(
        results.runs, results.tested, results.warnings, tuple(inputs), errors=results.errors
    )
    on_done(evaluation)
    contents = {table: render.csv_text(evaluation).encode()} if table else {}
    if image:
        contents[image] = plots.curves(evaluation, image.path)
    write_set(contents)
    return evaluation


def _check_outputs(table: Output | None, image: Output | None) -> None:
    for output in filter(None, (table, image)):
        output.check()
    if table and image and identity(table.path) == identity(image.path):
        message, hint = "the plot would replace the table", "give them different names"
        raise InputError(Diagnostic("cannot-plot", message, Span(str(image.path)), hint=hint))


def _table_output(path: Target, inputs: tuple[Path, ...], force: bool) -> Output:
    return Output(Path(path), seals.CSV, inputs, force)


def _plot_output(path: Target, inputs: tuple[Path, ...], force: bool) -> Output:
    plots.check_plot(Path(path))
    return Output(Path(path), seals.IMAGES[Path(path).suffix.lower()], inputs, force)


def _given(name: str, grammar: Target | Grammar) -> Subject:
    target, texts = origin_of(grammar)
    return Subject(name, read_files(project.locate(target, texts), texts))


def _unfit(corpus: Target, code: str, message: str, hint: str) -> InputError:
    return InputError(Diagnostic(code, message, Span(str(corpora.locate(corpus))), hint=hint))
