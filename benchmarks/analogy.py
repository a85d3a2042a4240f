"""The figures of docs/explanation/analogy.md: `python benchmarks/analogy.py BABYSRL_FILE`."""

import sys
from collections.abc import Iterable
from random import Random
from statistics import fmean
from time import process_time

from timing import report

from ecgc import corpus
from ecgc.api.analogy import Analogies
from ecgc.learning.analogy.interpretation import Interpretation, Interpreter
from ecgc.learning.analogy.parameters import Parameters
from ecgc.learning.analogy.sage import Pool
from ecgc.learning.analogy.sentences import Chunk, Sentence, sentence_of

THRESHOLDS = (0.8, 0.7, 0.6)
HELD_OUT = 1000
DENOMINAL = "Joe crutched Mary the apple"


def pooled(sentences: Iterable[Sentence], threshold: float) -> Pool:
    pool = Pool(Parameters(threshold=threshold))
    for sentence in sentences:
        pool.hear(sentence)
    return pool


def row(pools: list[Pool]) -> str:
    columns = zip(*(pool.landscape() for pool in pools), strict=True)
    return " | ".join(f"{fmean(column):,.1f}" for column in columns)


def roles_of(reading: Interpretation) -> str:
    return " ".join(str(argument.role) for argument in reading.arguments)


def whole(sentences: list[Sentence]) -> None:
    for threshold in THRESHOLDS:
        began = process_time()
        pool = pooled(sentences, threshold)
        report(f"all, {threshold}", f"{row([pool])} | {process_time() - began:.0f} s")
        reading = Analogies(pool).interpret(DENOMINAL)
        frames = ", ".join(f"{frame} {p:.0%}" for frame, p in list(reading.frames.items())[:5])
        report("  reading", f"{frames} | {roles_of(reading)}")


def novel_verbs(sentences: list[Sentence]) -> None:
    """Held-out sentences keep their phrases, and lose their roles and their verb."""
    shuffled = Random(0).sample(sentences, len(sentences))
    for threshold in THRESHOLDS:
        interpreter, right = Interpreter(pooled(shuffled[HELD_OUT:], threshold)), []
        for sentence in shuffled[:HELD_OUT]:
            bare = (Chunk(p.words if p.role else ("blicked",), p.type) for p in sentence.phrases)
            reading = interpreter.interpret(Sentence(sentence.text, tuple(bare)))
            roles = [phrase.role for phrase in sentence.phrases if phrase.role]
            right += (a.role == role for a, role in zip(reading.arguments, roles, strict=True))
        report(f"roles of a novel verb, {threshold}", f"{fmean(right):.1%} of {len(right):,}")


if __name__ == "__main__":
    heard = list(map(sentence_of, corpus.read(sys.argv[1])))
    for part in (whole, novel_verbs):
        if part.__name__ in sys.argv[2:] or not sys.argv[2:]:
            part(heard)
