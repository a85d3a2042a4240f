"""Measures the default learner on public corpora, and prints the rows of a Markdown table.

    python benchmarks/induction.py CORPORA

CORPORA has the folders `cogs`, `slog` and `eve`, each with `train.penman` and `dev.penman`.
"""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from random import Random

from timing import command, report

import ecgc
from ecgc import corpus
from ecgc.analysis.meanings import meaning_of
from ecgc.meaning import same
from ecgc.meaning.copies import same_but_for_copies

FROM_TERMS = ("slog", "eve", "adam")
"""These corpora may spell one entity twice."""
SIZES = (500, 1_000, 2_000, 4_000, 8_000, 16_000)


def learn(train: Path, output: Path, prior: Path | None = None) -> str:
    run = command("learn", train, "-o", output, *(["--grammar", prior] if prior else []))
    phrasal = sum(bool(c.constituents) for c in ecgc.load(output).constructions.values())
    return f"{run.seconds:.0f} s, {run.megabytes:.0f} MB, {phrasal} phrasal constructions"


def accuracy(grammar: Path, test: Path, train: Path | None = None, copies: bool = False) -> str:
    """Exact matches, with the worst group. Given `train`, the groups are seen and unseen."""
    loaded, groups = ecgc.load(grammar), defaultdict(list)
    matches = same_but_for_copies if copies else same
    seen = {token.utterance for token in corpus.read(train)} if train else None
    for token in corpus.read(test):
        result = loaded.analyze(token.utterance or "")
        group = token.metadata.get("group", "all")
        if seen is not None:
            group = "seen" if token.utterance in seen else "unseen"
        groups[group].append(
            bool(result.best and matches(token.contexts[0], meaning_of(result.best)))
        )
    shares = {group: sum(right) / len(right) for group, right in groups.items()}
    overall = sum(map(sum, groups.values())) / sum(map(len, groups.values()))
    worst = min(shares, key=shares.__getitem__)
    return f"{overall:.1%}" + (f"; {worst} {shares[worst]:.1%}" if shares[worst] < overall else "")


def disguise(files: list[Path], folder: Path) -> list[Path]:
    """Copies with every word, concept and role renamed at random, and the words reversed."""
    rng, names = Random(0), dict[tuple[str, str], str]()

    def renamed(kind: str, name: str) -> str:
        return names.setdefault((kind, name), "".join(rng.choices("bcdfghklmnpqrstvz", k=8)))

    def line(text: str) -> str:
        if text.startswith("# ::snt "):
            return "# ::snt " + " ".join(renamed("word", w) for w in reversed(text.split()[2:]))
        text = re.sub(r"(?<= :)[^\s:]+", lambda m: renamed("role", m[0]), text)
        return re.sub(r"(?<=/ )[^\s()]+", lambda m: renamed("concept", m[0]), text)

    copies = [folder / f"disguised-{file.name}" for file in files]
    for file, copy in zip(files, copies, strict=True):
        lines = file.read_text(encoding="utf-8").splitlines()
        kept = (text if text.startswith("# ::group") else line(text) for text in lines)
        copy.write_text("\n".join(kept), encoding="utf-8")
    return copies


def measure(name: str, corpora: Path, scratch: Path) -> None:
    folder, grammar = corpora / name, scratch / f"{name}.ecg"
    train, prior = folder / "train.penman", folder / "schemas.ecg"
    tests = [test for stem in ("dev", "gen-sample") if (test := folder / f"{stem}.penman").exists()]
    known, copies = train if prior.exists() else None, name in FROM_TERMS
    report(f"{name}: learning", learn(train, grammar, prior if prior.exists() else None))
    for test in tests:
        report(f"{name}: `{test.stem}`", accuracy(grammar, test, known, copies))
    train, *tests = disguise([train, *tests], scratch)
    known = train if known else None
    learn(train, other := scratch / "disguised.ecg")
    for test in tests:
        what = f"{name}: `{test.stem.removeprefix('disguised-')}`, renamed and reversed, no prior"
        report(what, accuracy(other, test, known, copies))


def cogs_in_detail(folder: Path, scratch: Path) -> None:
    sentences = [token.utterance or "" for token in corpus.read(folder / "dev.penman")]
    options = ("--input", "-", "--format", "penman")
    run = command("analyze", scratch / "cogs.ecg", *options, input="\n".join(sentences))
    report("cogs: analyzing `dev`", f"{len(sentences) / run.seconds:,.0f} sentences a second")
    stacked = "Emma saw a cake " + "in a box on the table beside a bed " * 4
    run = command("analyze", scratch / "cogs.ecg", stacked, "--format", "json")
    report("cogs: twelve stacked prepositional phrases", f"{json.loads(run.output)['ms']:.0f} ms")
    entries = (folder / "train.penman").read_text(encoding="utf-8").split("\n\n")
    for size in SIZES:
        part, grammar = scratch / "part.penman", scratch / "part.ecg"
        part.write_text("\n\n".join(entries[:size]), encoding="utf-8")
        cost, loaded = learn(part, grammar), ecgc.load(grammar)
        known = sum(not loaded.analyze(s).unknown for s in sentences) / len(sentences)
        right = accuracy(grammar, folder / "dev.penman")
        report(f"cogs: `dev` from {size:,} pairs", f"{right}; {known:.1%} have no new word; {cost}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", default=["cogs", "slog", "eve"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.names:
            measure(name, arguments.corpora, Path(scratch))
            if name == "cogs":
                cogs_in_detail(arguments.corpora / name, Path(scratch))


if __name__ == "__main__":
    main()
