"""Repeats the experiments of the model `usage`: prints a Markdown table, and draws the curves.

python benchmarks/usage.py [--seeds 5] [--plot docs/usage.svg]
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import fmean

import ecgc
from ecgc import corpus
from ecgc.analysis.meanings import meaning_of
from ecgc.learning.evaluation import Figure
from ecgc.learning.usage.measures import simulate
from ecgc.meaning import same

SIZE, HELD_OUT = 2000, 500
CONDITIONS = {"1 distractor": (1, 0), "5 distractors": (5, 0), "1, with 20% noise": (1, 0.2)}
PAPER = {
    "1 distractor": {"identification": 0.95, "expressed": 0.93, "precision": 0.91, "recall": 0.81},
    "5 distractors": {"identification": 0.62, "expressed": 0.79, "precision": 0.76, "recall": 0.59},
}
PANELS = ("identification", "utterance coverage", "length", "expressed", "precision", "recall")


def written(uncertainty: int, noise: float, seed: int) -> dict[str, float]:
    """The written grammar in the ordinary analyzer, on sentences that training did not have."""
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
        "`.ecg`: errors and warnings": problems,
        "`.ecg`: complete analyses": fmean(bool(best) for _, best in tests),
        "`.ecg`: exact match": fmean(
            bool(b and same(t.contexts[0], meaning_of(b))) for t, b in tests
        ),
        "`.ecg`: sentences that say their whole scene": fmean(says_all(t) for t, _ in tests),
    }


def says_all(token: corpus.InputToken) -> bool:
    words = token.utterance.lower().split()
    concepts = [item.concept.lower() for item in token.contexts[0].items.values()]
    return all(words.count(concept) >= concepts.count(concept) for concept in concepts)


def run(uncertainty: int, noise: float, seed: int) -> tuple[dict, dict[str, float]]:
    start = time.process_time()
    curve = simulate(SIZE, uncertainty, noise, seed)
    seconds = time.process_time() - start
    early = {"length after 50 items": curve[50]["length"]}
    return curve, curve[SIZE] | early | {"CPU seconds": seconds} | written(uncertainty, noise, seed)


def cell(condition: str, measure: str, runs: list) -> str:
    mean, spread = Figure.of([final[measure] for _, final in runs])
    paper = PAPER.get(condition, {}).get(measure)
    return f"{mean:.2f}" + (f" ± {spread:.2f}" if spread else "") + (f" ({paper})" if paper else "")


def plot(results: dict[str, list], path: Path) -> None:
    from matplotlib import pyplot

    figure, panels = pyplot.subplots(2, 3, figsize=(9.6, 5.6), layout="constrained")
    for axes, measure in zip(panels.flat, PANELS, strict=True):
        for condition, runs in results.items():
            curves = [curve for curve, _ in runs]
            ends = [end for end in curves[0] if all(measure in each[end] for each in curves)]
            means = [fmean(each[end][measure] for each in curves) for end in ends]
            (line,) = axes.plot(ends, means, label=condition)
            if paper := PAPER.get(condition, {}).get(measure):
                axes.plot(SIZE, paper, "x", color=line.get_color())
        axes.set(title=measure, xlabel="input items")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*panels[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    with pyplot.rc_context({"svg.hashsalt": "ecgc", "svg.fonttype": "none"}):
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--plot", type=Path, default=Path("usage.svg"))
    options = parser.parse_args()
    results = {
        name: [run(*condition, seed) for seed in range(options.seeds)]
        for name, condition in CONDITIONS.items()
    }
    print("| Measure |", " | ".join(results), "|\n" + "|---" * (len(results) + 1) + "|")
    for measure in results["1 distractor"][0][1]:
        print(f"| {measure} |", " | ".join(cell(n, measure, r) for n, r in results.items()), "|")
    plot(results, options.plot)


if __name__ == "__main__":
    main()
