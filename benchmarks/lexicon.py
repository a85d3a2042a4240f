"""Times `std:english` with a long word list, and prints the rows of two Markdown tables.

    python benchmarks/lexicon.py [--words N]... [--cpu] [--no-editor]

The list has made-up nouns and verbs, half each. It stands in a file of its own or in the one with
the project's phrases, and has `meaning` lines or none. The first table has the time of `ecgc
analyze` with an empty cache, with a full one, and after an edit to the phrases; that of `ecgc
check`; and the most memory that any of these took. The second has the median wait for diagnostics
while a constraint, a type's name and a new word are typed. `--cpu` gives CPU time in the first,
which suits a busy machine.
"""

import argparse
import asyncio
import tempfile
from itertools import islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from lsp import CHAIN, Typist, typed
from timing import Run, command, report

SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
ENDINGS = ["x", "sh", "ry", "ve", "k", "nd"]
PHRASES = """import std:english

schema Greeting
  roles
    greeted: Entity

construction Howdy
  form orth <-- "howdy"

construction Howdy-You
  constituents
    howdy: Howdy
    who: Noun
  form howdy meets who
  meaning: Greeting
    greeted <--> who.m
"""
REPEATS = 3


class Layout(NamedTuple):
    words: int
    meanings: bool = True
    one_file: bool = False

    def __str__(self) -> str:
        if not self.words:
            return "no list"
        place = "with the phrases" if self.one_file else "in their own file"
        return f"{self.words:,} words {place}{'' if self.meanings else ', without `meaning`'}"


def lemmas(count: int) -> list[str]:
    parts = product(SYLLABLES, SYLLABLES, SYLLABLES, ENDINGS)
    return ["q" + "".join(word) for word in islice(parts, count)]


def word_lists(layout: Layout) -> str:
    words, half = lemmas(layout.words), layout.words // 2
    lists = [
        ("Noun", "CountNoun", "Artifact", words[:half]),
        ("Verb", "ActionVerb, TransitiveVerb", "Action", words[half:]),
    ]
    lines = []
    for paradigm, parent, meaning, listed in lists if words else []:
        lines += ["", f"words {paradigm}", f"  subcase of {parent}"]
        lines += [f"  meaning: {meaning}"] if layout.meanings else []
        lines += (f'  "{lemma}"' for lemma in listed)
    return "\n".join(lines) + "\n"


def write_project(folder: Path, layout: Layout) -> Path:
    """Gives the file with the phrases."""
    folder.mkdir()
    (folder / "ecg.toml").touch()
    lists, phrases = word_lists(layout), folder / "phrases.ecg"
    (folder / "words.ecg").write_text("" if layout.one_file else lists, encoding="utf-8")
    phrases.write_text(PHRASES + (lists if layout.one_file else ""), encoding="utf-8")
    return phrases


def starts(scratch: Path, layout: Layout, cpu: bool) -> None:
    phrases, cache = write_project(scratch / "grammar", layout), scratch / "cache"
    words = lemmas(layout.words) or ["dog", "kick"]
    sentence = f"I {words[-1]} the {words[0]}"

    def analyze(cache: Path | None) -> Run:
        return command("analyze", phrases.parent, sentence, cache=cache)

    def edited(number: int) -> Run:
        text = phrases.read_text(encoding="utf-8")
        phrases.write_text(f"schema Extra{number}\n{text}", encoding="utf-8")
        return analyze(cache)

    cold = [analyze(None) for _ in range(REPEATS - 1)] + [analyze(cache)]
    warm = [analyze(cache) for _ in range(REPEATS)]
    after_edit = [edited(number) for number in range(REPEATS)]
    check = [command("check", phrases.parent) for _ in range(REPEATS)]
    groups = cold, warm, after_edit, check
    assert not any(run.status for runs in groups for run in runs)
    times = (median(run.cpu if cpu else run.seconds for run in runs) for runs in groups)
    memory = max(run.megabytes for runs in groups for run in runs)
    report(str(layout), " | ".join([*(f"{time:.2f} s" for time in times), f"{memory:.0f} MB"]))


async def keystrokes(scratch: Path, layout: Layout) -> None:
    phrases = write_project(scratch / "grammar", layout)
    typist = Typist(phrases)
    await typist.connect(phrases.parent / "ecg.toml")
    typist.open()
    await typist.checked()
    figures = [
        await typist.keystrokes("  meaning: ProbeWhole constraints\n    ", typed(CHAIN)),
        await typist.keystrokes("  meaning: ", typed("ProbePart") * 2),
    ]
    lists = phrases if layout.one_file else phrases.with_stem("words")
    typist.uri = lists.as_uri()
    typist.start = typist.text = lists.read_text(encoding="utf-8")
    typist.open()
    above = "" if layout.words else "words Noun\n  subcase of CountNoun\n"
    words = [f'  "{start}"\n' for start in typed("catchphrases") * 2]
    figures.append(await typist.keystrokes(above, words))
    report(str(layout), " | ".join(figures))
    await typist.client.shutdown_async(None)
    typist.client.exit(None)
    await typist.client.stop()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, action="append")
    parser.add_argument("--cpu", action="store_true")
    parser.add_argument("--no-editor", action="store_true")
    arguments = parser.parse_args()
    first, *larger = arguments.words or [50_000, 500_000]
    layouts = [
        Layout(0),
        Layout(first),
        Layout(first, meanings=False),
        Layout(first, one_file=True),
    ]
    print("| List | Cold | Warm | After an edit | `check` | Memory |")
    for layout in (*layouts, *map(Layout, larger)):
        with tempfile.TemporaryDirectory() as scratch:
            starts(Path(scratch).resolve(), layout, arguments.cpu)
    print("\n| List | A constraint | A type's name | A word |")
    for layout in () if arguments.no_editor else layouts:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(keystrokes(Path(scratch).resolve(), layout))


if __name__ == "__main__":
    main()
