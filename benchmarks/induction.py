"""Measures the default learner on public corpora, and prints the rows of a Markdown table.

    python benchmarks/induction.py FOLDER... [--folds 10] [--unspaced] [--disguised] [--in-halves]

Each folder has `train.penman`, which is learned with the defaults. The written grammar analyzes the
folder's `gen-sample.penman` or `dev.penman`. A folder with neither is cross-validated, and entries
of a single node, which list its names, are always learned from. The exit status is 1 if more than
one sentence in fifty reaches a limit, or if the exact matches are not `--at-least` some percentage.
"""

import argparse
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import NamedTuple

from timing import Run, command, report

import ecgc
from ecgc import corpus
from ecgc.meaning import Meaning, same
from ecgc.meaning.copies import same_but_for_copies
from ecgc.meaning.smatch import smatch

FROM_TERMS = ("slog", "eve", "adam")
"""These corpora may spell one entity twice."""
FOLDS = 10
MOST_CUT_OFF = 0.02


class Trial(NamedTuple):
    """How one sentence fared."""

    right: bool
    triples: tuple[int, ...]
    """Those that match, those expected, and those found."""
    cut_off: bool
    ms: float


def entries_of(path: Path, options: argparse.Namespace) -> list[str]:
    blocks = re.split(r"\n\s*\n", path.read_text(encoding="utf-8"))
    entries = [block for block in blocks if "::snt" in block]
    if options.unspaced:
        entries = [re.sub("(?<=::snt ).*", lambda m: m[0].replace(" ", ""), e) for e in entries]
    return list(map(disguised, entries)) if options.disguised else entries


def disguised(entry: str) -> str:
    """With every word, concept and role renamed at random, and the words reversed."""

    def renamed(kind: str, name: str) -> str:
        return "".join(Random(kind + name).choices("bcdfghklmnpqrstvz", k=8))

    def line(text: str) -> str:
        if text.startswith("# ::snt "):
            return "# ::snt " + " ".join(renamed("word", w) for w in reversed(text.split()[2:]))
        text = re.sub(r"(?<= :)[^\s:]+", lambda m: renamed("role", m[0]), text)
        return re.sub(r"(?<=/ )[^\s()]+", lambda m: renamed("concept", m[0]), text)

    return "\n".join(map(line, entry.splitlines()))


def splits(folder: Path, options: argparse.Namespace) -> Iterator[tuple[list[str], list[str]]]:
    """The entries to learn from, and those to try."""
    train = entries_of(folder / "train.penman", options)
    for test in (folder / "gen-sample.penman", folder / "dev.penman"):
        if test.exists() and (entries := entries_of(test, options)):
            yield train, entries
            return
    names = [entry for entry in train if entry.count("(") == 1]
    others = [entry for entry in train if entry.count("(") > 1]
    for fold in range(options.folds):
        yield [e for n, e in enumerate(others) if n % FOLDS != fold] + names, others[fold::FOLDS]


def learn(entries: list[str], grammar: Path, prior: Path | None = None) -> Run:
    train = grammar.with_suffix(".penman")
    train.write_text("\n\n".join(entries), encoding="utf-8")
    return command("learn", train, "-o", grammar, *(["--grammar", prior] if prior else []))


def trials(grammar: ecgc.Grammar, entries: list[str], copies: bool) -> Iterator[Trial]:
    for token in corpus.parse("\n\n".join(entries)):
        began = process_time()
        result = grammar.analyze(token.utterance or "")
        ms = 1000 * (process_time() - began)
        expected, found = token.contexts[0], result.best.meaning if result.best else Meaning({})
        right = (same_but_for_copies if copies else same)(expected, found)
        yield Trial(right, tuple(smatch(expected, found)), bool(result.limit), ms)


def measure(folder: Path, scratch: Path, options: argparse.Namespace) -> bool:
    """Print one row. True if enough sentences are right, and few enough reach a limit."""
    tried: list[Trial] = []
    for train, test in splits(folder, options):
        prior = None
        if options.in_halves:
            learn(Random(0).sample(train, len(train) // 2), prior := scratch / "half.ecg")
        run = learn(train, scratch / "learned.ecg", prior)
        if run.status:
            report(folder.name, "the grammar does not run")
            return False
        grammar = ecgc.load(scratch / "learned.ecg")
        sample = test[:: max(1, len(test) // options.sample)]
        tried += trials(grammar, sample, folder.name in FROM_TERMS)
    matched, expected, found = map(sum, zip(*(trial.triples for trial in tried), strict=True))
    exact = 100 * sum(trial.right for trial in tried) / len(tried)
    cut_off = sum(trial.cut_off for trial in tried)
    cells = (
        f"{len(tried):,}",
        f"{exact:.1f}",
        f"{200 * matched / (expected + found):.1f}",
        f"{run.cpu:.0f} s",
        f"{run.megabytes:.0f} MB",
        f"{sum(bool(c.constituents) for c in grammar.constructions.values())}",
        f"{median(trial.ms for trial in tried):.0f} ms",
    )
    report(folder.name, " | ".join(cells))
    return exact >= options.at_least and cut_off <= MOST_CUT_OFF * len(tried)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--folds", type=int, default=FOLDS, help="run only so many of the ten")
    parser.add_argument("--sample", type=int, default=10_000, help="try about so many sentences")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT")
    parser.add_argument("--unspaced", action="store_true", help="take the spaces out")
    parser.add_argument(
        "--disguised", action="store_true", help="rename all, and reverse the words"
    )
    parser.add_argument("--in-halves", action="store_true", help="go on from a grammar for half")
    options = parser.parse_args()
    report("Corpus", "Sentences | Exact | Smatch | Learning | Memory | Phrasal | Median")
    passed = []
    for folder in options.folders:
        with tempfile.TemporaryDirectory() as scratch:
            passed.append(measure(folder, Path(scratch), options))
    raise SystemExit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
