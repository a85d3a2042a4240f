"""Times the analyzer, and prints the rows of a Markdown table.

    python benchmarks/analyzer.py [--prefs GRAMMAR.prefs]...

A .prefs grammar is timed on its own example sentences, and on stacked prepositional phrases.
"""

import argparse
import json
import tempfile
from pathlib import Path
from random import Random
from statistics import mean, median

import synthetic
from timing import command, report, typical

import ecgc

PLACES = ["near the box", "near the table", "in the room", "near the cat", "in the house"]


def analyze(grammar: Path, sentences: list[str], cache: Path) -> tuple[list[float], float]:
    """Each sentence's milliseconds in one new process, and that process's peak memory."""
    options = ("--input", "-", "--format", "json", "--top", 4)
    run = command("analyze", grammar, *options, cache=cache, input="\n".join(sentences))
    records = [json.loads(line) for line in run.output.splitlines()]
    if len(records) != len(sentences) or any(record["limit"] for record in records):
        raise SystemExit(f"{grammar} did not get through its sentences")
    return [record["ms"] for record in records], run.megabytes


def one_sentence(what: str, grammar: Path, sentence: str, cache: Path) -> None:
    found = "analyzed" if ecgc.load(grammar).analyze(sentence) else "rejected"
    ms = typical(lambda: analyze(grammar, [sentence], cache)[0][0])
    report(f"{what}, {len(sentence.split())} words, {found}", f"{ms:.0f} ms")


def published(prefs: Path, cache: Path) -> None:
    name, examples = f"`{prefs.parent.name}/{prefs.name}`", list(ecgc.load(prefs).compiled.examples)
    times, megabytes = analyze(prefs, examples, cache)
    cold = typical(lambda: command("analyze", prefs, examples[0]).cpu)
    cached = typical(lambda: command("analyze", prefs, examples[0], cache=cache).cpu)
    report(f"{name}: first answer, empty cache / cached", f"{cold:.2f} s / {cached:.2f} s")
    report(
        f"{name}: an example sentence, median / worst", f"{median(times):.1f} / {max(times):.0f} ms"
    )
    report(f"{name}: peak memory", f"{megabytes:.0f} MB")
    for count, clause in ((3, "he saw the man"), (10, "the red man saw the red cat and the box")):
        sentence = " ".join([clause, *(PLACES * 2)[:count]])
        one_sentence(f"{name}: {count} stacked phrases", prefs, sentence, cache)


def lexicons(folder: Path) -> None:
    for size in (1_000, 10_000):
        grammar = folder / f"{size}.ecg"
        grammar.write_text(synthetic.grammar(size), encoding="utf-8")
        rng = Random(0)
        sentences = [synthetic.sentence(rng, size, rng.randrange(3)) for _ in range(200)]
        ms = typical(lambda g=grammar, s=sentences: mean(analyze(g, s, folder)[0]))
        report(f"native, {size:,} words: a sentence of words drawn evenly, mean", f"{ms:.2f} ms")
        cached = command("analyze", grammar, sentences[0], cache=folder).cpu
        cold = command("analyze", grammar, sentences[0]).cpu
        report(
            f"native, {size:,} words: first answer, empty cache / cached",
            f"{cold:.2f} s / {cached:.2f} s",
        )
    stacked = synthetic.sentence(Random(0), 1_000, 10)
    one_sentence("native: 10 stacked phrases", folder / "1000.ecg", stacked, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefs", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for prefs in arguments.prefs:
            published(prefs, Path(folder))
        lexicons(Path(folder))


if __name__ == "__main__":
    main()
