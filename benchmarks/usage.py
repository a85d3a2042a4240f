"""Beekhuizen's claims, for `claims.py`: the paper's experiments, and the written grammar."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple
from unittest.mock import patch

from findings import DOCS, Claim, Data, Rows, Table

import ecgc
from ecgc import corpus
from ecgc.analysis.meanings import meaning_of
from ecgc.learning.evaluation import Figure
from ecgc.learning.usage import speech
from ecgc.learning.usage.measures import WINDOW, Values, simulate
from ecgc.learning.usage.parameters import DEFAULTS, Parameters
from ecgc.meaning import same

SIZE, HELD_OUT = 2000, 500
ONE, FIVE = "1 distractor", "5 distractors"
PAPER = {
    ONE: {"identification": 0.95, "expressed": 0.93, "precision": 0.91, "recall": 0.81},
    FIVE: {"identification": 0.62, "expressed": 0.79, "precision": 0.76, "recall": 0.59},
}
PANELS = ("identification", "utterance coverage", "length", "expressed", "precision", "recall")

Curve = dict[int, Values]


class Condition(NamedTuple):
    uncertainty: int
    seeds: int
    noise: float = 0
    parameters: Parameters = DEFAULTS

    def curves(self) -> list[Curve]:
        return [
            simulate(SIZE, self.uncertainty, self.noise, seed, self.parameters)
            for seed in range(self.seeds)
        ]


CONDITIONS = {
    ONE: Condition(1, 5),
    FIVE: Condition(5, 20),
    "1, with 20% noise": Condition(1, 5, 0.2),
}
UNVERIFIED = Parameters(least_share=0)
VERIFY = "with [our added *verify*](#why-wrong-pairings-last)"


def written(condition: Condition, seed: int) -> Values:
    """The written grammar in the ordinary analyzer, on sentences that training did not have."""
    uncertainty, _, noise, _ = condition
    with tempfile.TemporaryDirectory() as folder:
        train, grammar = Path(folder, "train.penman"), Path(folder, "learned.ecg")
        ecgc.generate_corpus(train, size=SIZE, uncertainty=uncertainty, noise=noise, seed=seed)
        learned = ecgc.learn(train, model="usage", seed=seed)
        learned.save(grammar)
        problems, seen = len(ecgc.check(grammar)), {t.utterance for t in corpus.read(train)}
    fresh = corpus.parse(ecgc.generate_corpus(size=HELD_OUT, uncertainty=0, seed=1000 + seed))
    tests = [
        (t, learned.grammar.analyze(t.utterance).best) for t in fresh if t.utterance not in seen
    ]
    return {
        "errors and warnings": problems,
        "complete analyses": fmean(bool(best) for _, best in tests),
        "exact match": fmean(bool(b and same(t.contexts[0], meaning_of(b))) for t, b in tests),
        "sentences that say their whole scene": fmean(says_all(t) for t, _ in tests),
    }


def says_all(token: corpus.InputToken) -> bool:
    words = token.utterance.lower().split()
    concepts = [item.concept.lower() for item in token.contexts[0].items.values()]
    return all(words.count(concept) >= concepts.count(concept) for concept in concepts)


def table(columns: dict[str, list[Values]]) -> Rows:
    """Each measure's mean and standard deviation over the seeds."""
    yield "Measure", *(f"{name} ({len(runs)} seeds)" for name, runs in columns.items())
    for measure in next(iter(columns.values()))[0]:
        figures = (Figure.of([run[measure] for run in runs]) for runs in columns.values())
        yield measure, *(f"{mean:.2f} ± {spread:.2f}" for mean, spread in figures)


def mean(curves: list[Curve], measure: str, end: int = SIZE) -> float:
    return fmean(curve[end][measure] for curve in curves if measure in curve[end])


def ablations(verified: list[Curve], unverified: list[Curve]) -> Rows:
    inputs = {"with *verify*": verified, "without": unverified}
    with patch.object(speech, "_draw", lambda random, weights: random.choice(list(weights))):
        inputs["without, and all words equally frequent"] = Condition(5, 5, 0, UNVERIFIED).curves()
    yield "5 distractors", "Seeds", "Worst seed's identification", *PAPER[FIVE]
    for name, curves in inputs.items():
        worst = min(curve[SIZE]["identification"] for curve in curves)
        yield name, len(curves), f"{worst:.2f}", *(f"{mean(curves, m):.2f}" for m in PAPER[FIVE])


def claims(results: dict[str, list[Curve]], unverified: list[Curve]) -> Iterator[Claim]:
    for name, paper in PAPER.items():
        for text, measures in (
            ("the right situation is identified", ["identification"]),
            ("generation has this coverage, precision and recall", list(paper)[1:]),
        ):
            ours = {measure: mean(results[name], measure) for measure in measures}
            without = ", ".join(f"{mean(unverified, measure):.2f}" for measure in measures)
            yield Claim(
                f"With {name}, {text}.",
                ", ".join(f"{paper[measure]:.2f}" for measure in measures),
                ", ".join(f"{figure:.2f}" for figure in ours.values()),
                all(figure >= paper[measure] for measure, figure in ours.items()),
                proviso=f"{VERIFY}; without it, {without}" if name == FIVE else VERIFY,
            )
    for measure, text in (
        ("utterance coverage", "Over time, more of each utterance is understood."),
        ("situation coverage", "Over time, more of each situation is understood."),
        ("length", "Generated utterances grow longer."),
        ("recall", "Errors of omission decrease, so recall rises."),
    ):
        first, last = (mean(results[ONE], measure, end) for end in (WINDOW, SIZE))
        yield Claim(
            text, "a curve", f"from {first:.2f} to {last:.2f}", first < last, proviso=VERIFY
        )
    precision, recall = (mean(results[ONE], each, WINDOW) for each in ("precision", "recall"))
    yield Claim(
        "Precision is high from the start, unlike recall.",
        "a curve",
        f"{precision:.2f} against {recall:.2f} after {WINDOW} items",
        precision > max(0.75, recall),
    )


def plot(results: dict[str, list[Curve]], path: Path) -> None:
    from matplotlib import pyplot

    figure, panels = pyplot.subplots(2, 3, figsize=(9.6, 5.6), layout="constrained")
    for axes, measure in zip(panels.flat, PANELS, strict=True):
        for condition, curves in results.items():
            ends = [end for end in curves[0] if all(measure in each[end] for each in curves)]
            (line,) = axes.plot(ends, [mean(curves, measure, end) for end in ends], label=condition)
            if paper := PAPER.get(condition, {}).get(measure):
                axes.plot(SIZE, paper, "x", color=line.get_color())
        axes.set(title=measure, xlabel="input items")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with pyplot.rc_context({"svg.hashsalt": "ecgc", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None})


def findings(_: Data) -> Iterator[Claim | Table]:
    results = {name: condition.curves() for name, condition in CONDITIONS.items()}
    plot(results, DOCS / "usage.svg")
    unverified = Condition(5, 20, 0, UNVERIFIED).curves()
    yield from claims(results, unverified)
    finals = {name: [curve[SIZE] for curve in curves] for name, curves in results.items()}
    yield Table("usage-measures", table(finals))
    yield Table("usage-verify", ablations(results[FIVE], unverified))
    grammars = {name: [written(c, seed) for seed in range(5)] for name, c in CONDITIONS.items()}
    yield Table("usage-written", table(grammars))
