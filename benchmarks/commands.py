"""Times every feature on an input of a usual size and on one ten times as large.

    python benchmarks/commands.py [--only TEXT]... [--keep FOLDER]

It prints a Markdown table of CPU time and peak memory. The cache is warm unless a row says
otherwise. `workloads.py` makes the inputs, and `--keep` leaves them in a folder to be used again.
"""

import argparse
import json
import os
import shlex
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

import servers
from timing import Run, command, python, report
from workloads import write_inputs

PREPARING = (
    "analyze g.ecg --input few.txt --format penman > few.penman",
    "corpus generate --size {entries} -o speech.penman",
    "corpus convert --from terms terms.tsv -o terms.penman",
    "minimalist generate crossing.mg --structures -n {few} > crossing.penman",
    "test shop --update",
    "compile older",
    "compile std:english",
    "compile std:motion/gold",
)
COMMANDS = (
    "analyze g.ecg {sentence} (cold)",
    "analyze g.ecg {long}",
    "analyze g.ecg --input many.txt",
    "analyze g.ecg --input many.txt --format json",
    "analyze g.ecg --input many.txt --format penman --jobs 2",
    "analyze g.ecg --input few.txt --partial --top 5",
    "analyze shop --input english.txt --format html",
    "analyze shop --input english.txt --format svg",
    "analyze std:motion/gold --context scenes.penman",
    "explain g.ecg {broken}",
    "generate g.ecg --input few.penman",
    "generate g.ecg --random {few}",
    "generate verbs.ecg --random {few}",
    "simulate std:english --story {story}",
    "check g.ecg",
    "check shop",
    "fmt g.ecg --diff",
    "test shop",
    "test shop failing.suite",
    "test shop --against older",
    "train shop -o weights.ecg",
    "compile shop",
    "show shop",
    "show shop Dealing1",
    "show shop Dealing1 --format html",
    "show g.ecg --format html",
    "show g.ecg --format svg",
    "corpus generate --size {entries} -o again.penman",
    "corpus convert --from terms terms.tsv -o again.penman",
    "corpus check terms.penman",
    "corpus stats terms.penman",
    "corpus split terms.penman -o folds --folds 5",
    "learn speech.penman --model induction -o learned.ecg",
    "learn terms.penman --model memorise -o learned.ecg",
    "learn scenes.penman --model chang -o learned.ecg",
    "learn speech.penman --model usage -o learned.ecg",
    "learn roles.txt --model analogy -o learned.ecg",
    "learn roles.txt --model tolerance -o learned.ecg",
    "learn roles.txt --model bayes -o learned.ecg",
    "learn crossing.penman --model minimalist -o learned.mg",
    "eval scenes.penman --grammar std:motion/gold",
    "eval terms.penman --model memorise",
    "interpret roles.txt 'Joe crutched Mary the apple'",
    "minimalist generate crossing.mg -n {entries}",
    "minimalist recognize crossing.mg {crossing}",
)
FAILING = ("explain", "fmt", "analyze std:motion", "test shop failing")
"""These end with the status 1, as they should."""
API = {
    "grammar.analyze": "for s in open('many.txt'): grammar.analyze(s).best.semspec",
    "result._repr_html_": "for s in open('few.txt'): grammar.analyze(s)._repr_html_()",
    "grammar._repr_html_": "grammar._repr_html_()",
}
CACHE = Path("cache")

Values = dict[str, object]


def run(row: str, values: Values) -> Run:
    line, _, output = row.removesuffix(" (cold)").format(**values).partition(" > ")
    done = command(*shlex.split(line), cache=None if row.endswith("(cold)") else CACHE)
    if output:
        Path(output).write_text(done.output, encoding="utf-8")
    return checked(row, done, 1 if row.startswith(FAILING) else 0)


def call(row: str, _: Values) -> Run:
    script = f"import ecgc\ngrammar = ecgc.load('g.ecg')\n{API[row]}"
    return checked(row, python("-c", script, cache=CACHE))


def checked(row: str, done: Run, status: int = 0) -> Run:
    if done.status != status:
        raise SystemExit(f"`{row}` ended with the status {done.status}")
    return done


Measure = Callable[[Values], dict[str, Run | servers.Cost]]


def measures() -> dict[str, Measure]:
    """By a name for `--only`, what gives the titles and figures of some rows."""

    def one(how: Callable[[str, Values], Run], row: str) -> Measure:
        return lambda values: {f"`{row}`": how(row, values)}

    return {
        **{row: one(run, row) for row in COMMANDS},
        **{row: one(call, row) for row in API},
        "lsp": lambda _: servers.editor(),
        "serve": lambda _: servers.workbench(),
        "Chromium": lambda _: servers.browser(),
    }


def prepared(folder: Path, scale: int) -> Values:
    """Fill a folder with the inputs of one size, unless it has them."""
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        kept = Path("values.json")
        if not kept.exists():
            values = write_inputs(scale)
            for row in PREPARING:
                run(row, values)
            kept.write_text(json.dumps(values), encoding="utf-8")
        return json.loads(kept.read_text(encoding="utf-8"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", help="only the rows with this text")
    parser.add_argument("--keep", type=Path, help="the folder for the inputs")
    arguments = parser.parse_args()
    os.environ["ECGC_CACHE_DIR"] = str(CACHE)  # for the servers
    with tempfile.TemporaryDirectory() as scratch:
        folders = {scale: (arguments.keep or Path(scratch)) / str(scale) for scale in (1, 10)}
        inputs = {folder: prepared(folder, scale) for scale, folder in folders.items()}
        report("Feature", "Usual | Ten times")
        report("---", "--- | ---")
        for name, measure in measures().items():
            if any(text in name for text in arguments.only or [""]):
                figures = defaultdict(list)
                for folder, values in inputs.items():
                    with chdir(folder):
                        for title, cost in measure(values).items():
                            figures[title].append(f"{cost.cpu:.2f} s, {cost.megabytes:.0f} MB")
                for title, both in figures.items():
                    report(title, " | ".join(both))


if __name__ == "__main__":
    main()
