"""How the time to generate grows with the meaning: python benchmarks/generation_growth.py

It prints the CPU time for the best sentence of std:english, at each size, until a limit is reached.
"""

from collections.abc import Callable, Iterable
from itertools import cycle, islice
from time import process_time

from timing import report

import ecgc

SIZES = (2, 4, 6, 10, 20)
ADJECTIVES = """big red old small happy young green tall heavy soft wet dirty quiet warm cold long
    short round sweet dark"""
NOUNS = """cat man woman boy girl bird horse cow pig teacher doctor farmer king queen child baby
    lion bear wolf fox"""
PLACES = "road door wall tree river garden house chair table box"


def some(words: str, count: int) -> Iterable[str]:
    return islice(cycle(words.split()), count)


def each(pattern: str, count: int, first: str, second: str, joint: str = " ") -> str:
    return joint.join(map(pattern.format, some(first, count), some(second, count)))


SENTENCES: dict[str, Callable[[int], str]] = {
    "adjectives of one noun": lambda n: f"the {' '.join(some(ADJECTIVES, n))} dog ran",
    "places of one event": lambda n: "I saw the dog " + each("{} the {}", n, "near behind", PLACES),
    "nouns joined by and": lambda n: "I saw the " + " and the ".join(some(NOUNS, n)),
    "clauses joined by and": lambda n: each("the {} {}", n, NOUNS, "ran slept laughed", " and "),
    "relative clauses, each inside the last": lambda n: (
        "I saw the dog " + each("which {} the {}", n, "chased bit liked", NOUNS)
    ),
    "that-clauses, each inside the last": lambda n: (
        each("the {} {} that", n, NOUNS, "said thought knew") + " it rained"
    ),
}


def main() -> None:
    grammar = ecgc.load("std:english")
    grammar.generate(grammar.analyze("the dog ran").best)  # which makes the index of the grammar
    report("", " | ".join(map(str, SIZES)))
    for what, sentence in SENTENCES.items():
        times = []
        for size in SIZES:
            analysis = grammar.analyze(sentence(size)).best
            began = process_time()
            result = grammar.generate(analysis)
            times.append(
                f"{process_time() - began:.1f} s" + (", cut short" if result.limit else "")
            )
            if result.limit:
                break
        report(what, " | ".join(times))


if __name__ == "__main__":
    main()
