"""Coverage and speed of std:english: python benchmarks/english.py SACHS.csv

The file is a childes-db table of utterances. Every other transcript is for development.
"""

import csv
import random
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from timing import command, report, typical

import ecgc

ADULTS = ("Mother", "Father", "Grandmother", "Adult", "Student")
PLACES = "box table room house garden park city school store lake"


def halves(table: Path) -> dict[str, list[str]]:
    """The adults' utterances of 3 to 10 words, as they are spelled in the table."""
    with table.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream))
    transcripts = sorted({int(row["transcript_id"]) for row in rows})
    development = set(transcripts[::2])
    found: dict[str, list[str]] = {"development": [], "held out": []}
    for row in rows:
        if row["speaker_role"] in ADULTS and 3 <= len(row["gloss"].split()) <= 10:
            half = "development" if int(row["transcript_id"]) in development else "held out"
            found[half].append(row["gloss"])
    return found


def shuffled(sentences: list[str]) -> list[str]:
    """Any order is as likely as any other, so some come out unchanged."""
    chance = random.Random(0)
    return [" ".join(chance.sample(words, len(words))) for words in map(str.split, sentences)]


def coverage(name: str, sentences: list[str]) -> None:
    grammar = ecgc.load("std:english")
    results = [grammar.analyze(sentence) for sentence in sentences]
    report(f"{name}: analyzed, of {len(results)}", f"{sum(map(bool, results)) / len(results):.1%}")
    report(f"{name}: median time", f"{median(result.ms for result in results):.1f} ms")


def speed() -> None:
    with tempfile.TemporaryDirectory() as cache:
        line = ("analyze", "std:english", "Mary threw a ball to me")
        report("first sentence, compiling", f"{command(*line, cache=Path(cache)).cpu:.2f} s")
        seconds = typical(lambda: command(*line, cache=Path(cache)).cpu)
        report("first sentence, from the cache", f"{seconds:.2f} s")
    grammar = ecgc.load("std:english")
    stacked = "Mary put the ball " + " ".join(f"in the {place}" for place in PLACES.split())
    began = process_time()
    assert grammar.analyze(stacked)
    report("ten stacked prepositional phrases", f"{process_time() - began:.2f} s")


if __name__ == "__main__":
    speed()
    for table in sys.argv[1:]:
        for half, sentences in halves(Path(table)).items():
            coverage(half, sentences)
            coverage(f"{half}, shuffled", shuffled(sentences))
