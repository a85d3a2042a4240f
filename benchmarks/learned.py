"""Whether grammars that are learned from noisy corpora run, as rows of a Markdown table.

    python benchmarks/learned.py FOLDER...

Each folder has `train.penman`, which is learned with the defaults. The grammar analyzes the
folder's `dev.penman`, or else a fifth of the sentences that was held out. The exit status is 1 if
more than one sentence in fifty reaches a limit.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median

from timing import command, report

import ecgc
from ecgc import corpus

MOST_CUT_OFF = 0.02


def parts_of(folder: Path, scratch: Path) -> tuple[Path, Path]:
    """The corpus to learn from, and the one to try."""
    if (folder / "dev.penman").exists():
        return folder / "train.penman", folder / "dev.penman"
    ecgc.split_corpus(folder / "train.penman", scratch)
    return scratch / "train.penman", scratch / "test.penman"


def measure(folder: Path, scratch: Path) -> bool:
    """Print one row. True if few enough sentences reach a limit."""
    train, test = parts_of(folder, scratch)
    learning = command("learn", train, "-o", scratch / "learned.ecg")
    sentences = [token.utterance or "" for token in corpus.read(test)]
    options = ("--input", "-", "--format", "json")
    run = command("analyze", scratch / "learned.ecg", *options, input="\n".join(sentences))
    results = [json.loads(line) for line in run.output.splitlines()]
    if learning.status or len(results) < len(sentences):
        report(folder.name, "the grammar does not run")
        return False
    known = [result for result in results if not result["unknown"]]
    cut_off = sum(bool(result["limit"]) for result in results)
    cells = (
        f"{learning.seconds:.0f} s",
        f"{len(results):,}",
        f"{len(known):,}",
        f"{sum(bool(result['analyses']) for result in results):,}",
        f"{cut_off}",
        f"{median(result['ms'] for result in known):.0f} ms",
    )
    report(folder.name, " | ".join(cells))
    return cut_off <= MOST_CUT_OFF * len(results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    report("Corpus", "Learning | Sentences | No new word | Analyzed | Cut off | Median")
    passed = []
    for folder in parser.parse_args().folders:
        with tempfile.TemporaryDirectory() as scratch:
            passed.append(measure(folder, Path(scratch)))
    raise SystemExit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
