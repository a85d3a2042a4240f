"""Regenerate the tables and plots of docs/chang.md.

    python benchmarks/chang.py Sachs.csv [--jobs N] [--only TABLE...]

`Sachs.csv` is the table of utterances that `ecgc corpus join` takes.
"""

import argparse
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count, islice
from math import comb
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time

from attrs import evolve

import ecgc
from ecgc.analysis.context.parts import Size
from ecgc.analysis.scanner import Scanner
from ecgc.api.corpora import join_corpus
from ecgc.api.learning import Lesson
from ecgc.corpus import InputToken
from ecgc.files import read_text, write_atomically
from ecgc.learning import Task, chang
from ecgc.learning.chang import EXTENDED, THESIS
from ecgc.learning.chang.stages import STAGES, milestones
from ecgc.learning.chang.training import Training
from ecgc.learning.evaluation import Design, Experiment, Meter, Subject
from ecgc.learning.evaluation.measuring import SCORING
from ecgc.render.evaluation import cell
from ecgc.text import fold

PAGE = Path(__file__).parents[1] / "docs/chang.md"
MODELS = ("memorise", "chang", "chang-extended")
SEEDS = {"ft": 5, "csm": 3}

# Figures 8.6 and 8.9 of the thesis: before, after and gold, on FT and then on CSM.
PUBLISHED = {
    "token": (45.5, 54.6, 62.2, 40.0, 46.9, 52.3),
    "form": (53.5, 68.0, 79.1, 48.3, 53.9, 71.6),
    "meaning": (52.1, 58.4, 65.2, 54.2, 58.5, 71.2),
    "precision": (91.7, 92.1, 96.3, 86.2, 90.6, 92.7),
    "recall": (37.3, 44.3, 50.2, 39.5, 43.2, 57.8),
    "form-meaning": (52.8, 63.2, 72.2, 51.3, 56.2, 71.4),
    "roots": (4.6, 3.1, 2.3, 7.0, 6.3, 3.4),
    "analyses": (1.6, 3.1, 1.2, 1.5, 2.0, 1.7),
    "forms": (3.7, 5.6, 8.4, 5.4, 6.0, 10.8),
    "meanings": (14.5, 13.8, 12.8, 19.4, 18.9, 18.3),
    "path density": (3.2, 9.0, 10.1, 3.1, 3.8, 8.9),
    "value density": (41.3, 38.6, 36.4, 29.7, 29.3, 28.0),
    "length(G)": (1711, 2246, 3054, 1934, 2612, 3433),
    "length(D|G)": (726, 562, 430, 892, 828, 637),
    "length(G|D)": (2437, 2808, 3484, 2826, 3440, 4070),
}
ABLATIONS = {
    "`chang` with `idle_words`": {"idle_words": True},
    "`chang` with `lift`": {"lift": True},
}

Rows = Iterable[Sequence[object]]


class Tables:
    """Each public method gives the rows of one table, the first of which is its heading."""

    def __init__(self, real: dict[str, Path], jobs: int) -> None:
        self._real, self._jobs = real, jobs
        self._main = cache(self._with_curves)

    def _evaluate(self, corpus: str | Path, name: str, **options: object) -> ecgc.Evaluation:
        return ecgc.evaluate(corpus, folds=5, seeds=SEEDS[name], jobs=self._jobs, **options)

    def _with_curves(self, name: str) -> ecgc.Evaluation:
        evaluation = self._evaluate(self._real[name], name, models=MODELS, curve=4)
        evaluation.save_plot(PAGE.with_name(f"chang-{name}.svg"), force=True)
        return evaluation

    def gaps(self) -> Rows:
        yield "Gap closed (%)", "FT, real", "CSM, real", "`std:ft`", "`std:csm`"
        scores = (_published("form-meaning", name) for name in SEEDS)
        yield "the thesis", *(f"{100 * (b - a) / (c - a):.0f}" for a, b, c in scores), "", ""
        made_up = [self._evaluate(f"std:{name}", name, models=MODELS) for name in SEEDS]
        for model in MODELS:
            every = (*map(self._main, SEEDS), *made_up)
            yield f"`{model}`", *(cell(each.figure(model, "gap closed")) for each in every)
        for title, own in ABLATIONS.items():
            options = {"models": ["chang"], "parameters": {"chang": own}}
            found = (self._evaluate(self._real[name], name, **options) for name in SEEDS)
            yield title, *(cell(each.figure("chang", "gap closed")) for each in found), "", ""

    def ft(self) -> Rows:
        return self._measures("ft")

    def csm(self) -> Rows:
        return self._measures("csm")

    def _measures(self, name: str) -> Rows:
        evaluation = self._main(name)
        subjects = evaluation.subjects
        yield "Measure", *subjects, "Thesis: before, after, gold"
        for measure in (each for each in evaluation.measures if each != "gap closed"):
            figures = (cell(evaluation.figure(subject, measure)) for subject in subjects)
            yield measure, *figures, ", ".join(map(str, _published(measure, name)))

    def reach(self) -> Rows:
        """No learned grammar covers a word that neither the prior nor the training fold has."""
        yield "", "FT, real", "CSM, real"
        columns = [list(self._reachable(name)) for name in SEEDS]
        titles = "test utterances with a word never heard (%)", "highest possible form score"
        for index, title in enumerate(titles):
            yield title, *(f"{100 * fmean(each[index] for each in c):.1f}" for c in columns)

    def _reachable(self, name: str) -> Iterator[tuple[bool, float]]:
        lesson = Lesson(self._real[name])
        read = Scanner(lesson.prior.grammar.lexicon).read
        subjects = [Subject("", lesson.prior, chang.learn)]
        experiment = Experiment(lesson.tokens, subjects, Meter(exact=False), Design(folds=5))
        for train, test in (each for seed in range(SEEDS[name]) for each in experiment.folds(seed)):
            heard = {fold(word) for token in train for word in read(token.utterance).words}
            for sentence in (read(lesson.tokens[number].utterance) for number in test):
                new = sum(fold(sentence.words[n]) not in heard for n in sentence.unknown())
                counts = len(sentence.positions) - new, len(sentence.positions)
                covered, whole = (SCORING.weigh(Size(n, comb(n, 2))) for n in counts)
                yield new > 0, covered / whole

    def course(self) -> Rows:
        corpora = {f"{name.upper()}, real": path for name, path in self._real.items()}
        found = [milestones(Training(_task(Lesson(corpus)))) for corpus in corpora.values()]
        yield "Stage", *(f"{title}: tokens heard, first, how many" for title in corpora)
        for stage in STAGES:
            firsts = (each.get(stage) for each in found)
            yield stage, *("{}, `{}`, {}".format(*first) if first else "none" for first in firsts)

    def speed(self) -> Rows:
        yield "CPU time", "`chang`", "`chang-extended`"
        times = (_seconds(self._real["csm"], model) for model in MODELS[1:])
        yield "the 200 real CSM tokens, read, learned from twice and written", *times
        lesson = Lesson("std:csm")
        lesson.tokens = list(islice(_varied(lesson), 5_000))
        columns = [list(_stretches(lesson, each)) for each in (THESIS, EXTENDED)]
        for number, row in enumerate(zip(*columns, strict=True)):
            yield f"each of tokens {1_000 * number + 1:,} to {1_000 * (number + 1):,}", *row


def _published(measure: str, name: str) -> tuple[float, ...]:
    return PUBLISHED.get(measure, ())[slice(3) if name == "ft" else slice(3, 6)]


def _task(lesson: Lesson) -> Task:
    return Task(lesson.tokens, lesson.prior, 0, lambda tokens, _: tokens)


def _seconds(corpus: Path, model: str) -> str:
    began = process_time()
    ecgc.learn(corpus, model=model)
    return f"{process_time() - began:.1f} s"


def _stretches(lesson: Lesson, parameters: object) -> Iterator[str]:
    """The first pass, in thousands."""
    training = Training(_task(lesson)._replace(parameters=parameters))
    tokens = iter(training)
    for _ in range(len(lesson.tokens) // 1_000):
        began = process_time()
        heard = sum(1 for _ in islice(tokens, 1_000))
        each, size = (
            1_000 * (process_time() - began) / heard,
            len(training.learner.inventory.origins),
        )
        yield f"{each:.1f} ms ({size:,} constructions)"


def _varied(lesson: Lesson) -> Iterator[InputToken]:
    """Tokens without end, in which each word may have given way to one for a sibling schema."""
    grammar, random = lesson.prior.grammar, Random(0)
    words = [(c.spelling, grammar.schemas.get(c.meaning)) for c in grammar.constructions.values()]
    leaves = [
        (w, s) for w, s in words if w and s and grammar.lattice.below[s.type].bit_count() == 1
    ]
    for _ in count():
        token = random.choice(lesson.tokens)
        (context,), spoken = token.contexts, token.utterance.split()
        items = dict(context.items)
        for name, item in context.items.items():
            for word, schema in (each for each in leaves if each[1].name == item.concept):
                if word in spoken:
                    other, sibling = random.choice(
                        [e for e in leaves if e[1].parents == schema.parents]
                    )
                    spoken[spoken.index(word)], items[name] = (
                        other,
                        item._replace(concept=sibling.name),
                    )
                    break
        yield evolve(token, utterance=" ".join(spoken), contexts=(evolve(context, items=items),))


def _replace(name: str, rows: Rows) -> None:
    heading, *body = ([str(each).replace("|", "\\|") for each in row] for row in rows)
    lines = (f"| {' | '.join(row)} |\n" for row in (heading, ["---"] * len(heading), *body))
    table = f"<!-- {name} -->\n{''.join(lines)}"
    page = re.sub(rf"<!-- {name} -->\n(\|.*\n)*", lambda _: table, read_text(PAGE))
    write_atomically(PAGE, page.encode())
    print(table, flush=True)


def main() -> None:
    names = ["ft", "csm", "gaps", "reach", "course", "speed"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcripts")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        real = {name: Path(folder, f"{name}.penman") for name in SEEDS}
        for name, path in real.items():
            join_corpus(f"std:sachs-{name}", arguments.transcripts, path)
        tables = Tables(real, arguments.jobs)
        for name in arguments.only:
            _replace(name, getattr(tables, name)())


if __name__ == "__main__":
    main()
