"""Whether choosing the readings of 30 sentences improves the ranking of 30 others.

python benchmarks/choosing.py [SPLITS]

It answers the workbench's questions as `choices.txt` says, saves each choice to a suite, trains
`std:english` on that, and counts the other sentences whose best analysis agrees with their answer.
"""

import re
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from timing import report

import ecgc
from ecgc.suites.choosing import Claim, claims_of

SIZE = 30


class Answered(NamedTuple):
    sentence: str
    claim: Claim
    yes: bool

    def holds(self, grammar: ecgc.Grammar) -> bool:
        best = grammar.analyze(self.sentence).best
        return best is not None and (self.claim in claims_of(best)) == self.yes


def read(line: str) -> Answered:
    start, end = (match.start() for match in re.finditer(r"[][{}]", line))
    return Answered(re.sub(r"[][{}]", "", line), Claim("phrase", (start, end - 1)), "[" in line)


def main() -> None:
    lines = Path(__file__).with_name("choices.txt").read_text("utf-8").splitlines()
    written = [read(line) for line in lines if not line.startswith("#")]
    english, chosen = ecgc.load("std:english"), {}
    for each in written:
        choice = english.choose(each.sentence)
        agreeing = choice.answer(each.claim, each.yes).readings
        if 0 < len(agreeing) < len(choice.readings):
            chosen[each] = agreeing[0]
    report("Sentences whose answer parts their readings", f"{len(chosen)} of {len(written)}")
    if len(chosen) < 2 * SIZE:
        raise SystemExit("too few of the sentences are ambiguous")
    before, after = [], []
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 10):
        sample = Random(seed).sample(list(chosen), 2 * SIZE)
        with tempfile.TemporaryDirectory() as folder:
            suite, output = Path(folder, "choices.suite"), Path(folder, "trained.ecg")
            for each in sample[:SIZE]:
                ecgc.save_choice(chosen[each], suite)
            ecgc.train("std:english", suite, output=output)
            trained = ecgc.load(output) if output.exists() else english
            before.append(sum(each.holds(english) for each in sample[SIZE:]))
            after.append(sum(each.holds(trained) for each in sample[SIZE:]))
        report(f"Split {seed}: right of {SIZE} others", f"{before[-1]}, then {after[-1]}")
    report("Mean", f"{mean(before):.1f}, then {mean(after):.1f}")


if __name__ == "__main__":
    main()
