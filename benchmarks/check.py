"""Measures the CPU time of `ecgc check`, and prints the rows of a Markdown table.

    python benchmarks/check.py [--prefs GRAMMAR.prefs]... [--shape NAME]...

Each shape of grammar is made with 5,000, 10,000 and 20,000 definitions.
"""

import argparse
import tempfile
from pathlib import Path

import synthetic
from timing import command, report, typical

SIZES = (5_000, 10_000, 20_000)


def word(i: int, parent: str, meaning: str = "") -> str:
    return f'construction W{i} subcase of {parent} form orth <-- "w{i}" {meaning}\n'


def lexicon(size: int) -> str:
    """Words that each have a schema, under a few phrases."""
    return synthetic.grammar(size // 2)


def phrases(size: int) -> str:
    """A phrase for each verb, which only that one of all the verbs unifies with."""
    return synthetic.grammar(100) + "".join(
        f"schema E{i} subcase of Event\n"
        + word(i, "Verb", f"meaning: E{i}")
        + f"construction P{i} subcase of VP constituents verb: Verb object: NP\n"
        f"  form verb before object meaning: E{i} self.m <--> verb.m patient <--> object.m\n"
        for i in range(size // 3)
    )


def deep(size: int) -> str:
    """One chain of schemas, one of words, and one of phrases inside each other."""
    links = (
        f"schema S{i} subcase of S{i - 1}\n"
        f"general construction C{i} subcase of C{i - 1} meaning: S{i}\n"
        + word(i, f"C{i}")
        + f"construction P{i} constituents a: P{i - 1} b: C{i} form a before b\n"
        for i in range(1, size // 4)
    )
    first = 'schema S0 roles r\ngeneral construction C0\nconstruction P0 form orth <-- "p"\n'
    return first + "".join(links) + f"construction ROOT constituents top: P{size // 4 - 1}\n"


def wide(size: int) -> str:
    """Schemas that all evoke one, and a schema with all of them as its parents."""
    schemas = (
        f"schema S{i} evokes F as f roles r{i} constraints f.r <--> r{i}\n" for i in range(size)
    )
    parents = ", ".join(f"S{i}" for i in range(size))
    return "schema F roles r\n" + "".join(schemas) + f"schema All subcase of {parents}\n"


def errors(size: int) -> str:
    """An unknown name, an unknown role or a syntax error in every definition."""
    return "".join(
        f"schema Thing{i} subcase of Thnig{i}\n"
        f"schema Act{i} roles actor constraints acter <-- value{i}\n"
        f"schema Place{i} rols spot\n"
        for i in range(size // 3)
    )


def warnings(size: int) -> str:
    """Unused words, slots that no noun fits, and unary cycles."""
    return synthetic.grammar(100) + "".join(
        word(i, "Noun, Noun", "meaning number <-- one")
        + f"construction P{i} subcase of NP constituents n: Noun meaning n.m.number <-- n{i}\n"
        f"construction U{i} subcase of VP constituents head: VP meaning number <-- n{i}\n"
        f'construction X{i} form orth <-- "x{i}"\n'
        for i in range(size // 4)
    )


SHAPES = {shape.__name__: shape for shape in (lexicon, phrases, deep, wide, errors, warnings)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefs", type=Path, action="append", default=[])
    parser.add_argument("--shape", choices=SHAPES, action="append")
    arguments = parser.parse_args()
    for prefs in arguments.prefs:
        seconds = typical(lambda p=prefs: command("check", p).cpu)
        report(f"`{prefs.parent.name}/{prefs.name}`", f"{seconds:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        grammar = Path(folder, "grammar.ecg")
        for name in arguments.shape or SHAPES:
            runs = []
            for size in SIZES:
                grammar.write_text(SHAPES[name](size), encoding="utf-8")
                runs.append(command("check", grammar))
            seconds = " / ".join(f"{run.cpu:.1f}" for run in runs)
            report(name, f"{seconds} s, {runs[-1].megabytes:.0f} MB")


if __name__ == "__main__":
    main()
