"""How often generation gives a sentence back, and how long it takes.

python benchmarks/generate.py GRAMMAR [SOURCE]

SOURCE is a `.penman` corpus, whose meanings are used, or a file with a sentence on each line, whose
best analyses are. Without one, the sentences are those of the grammar's suites.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

from timing import command, report, typical

import ecgc
from ecgc import corpus
from ecgc.analysis.scanner import Scanner

TOPS = (1, 10, 100)


def cases(grammar: ecgc.Grammar, target: str, source: str | None) -> Iterator[tuple[str, str]]:
    """Sentences with their meanings."""
    if source and source.endswith(".penman"):
        yield from ((t.utterance or "", t.contexts[0].source.text) for t in corpus.read(source))
        return
    if source:
        sentences = Path(source).read_text(encoding="utf-8").splitlines()
    else:
        suites = ecgc.read_suites(target)
        sentences = [case.sentence for suite in suites for case in suite.cases if not case.starred]
    for sentence in dict.fromkeys(sentences):
        if best := grammar.analyze(sentence).best:
            yield sentence, best.to_penman()


def main(target: str, source: str | None = None) -> None:
    grammar = ecgc.load(target)
    words = Scanner(grammar.compiled.lexicon).wording
    pairs, ranks, times, cut = list(cases(grammar, target, source)), [], [], 0
    for sentence, meaning in pairs:
        began = process_time()
        best = grammar.generate(meaning)
        times.append(1000 * (process_time() - began))
        cut += best.limit is not None
        for top in TOPS:
            result = best if top == 1 else grammar.generate(meaning, top=top)
            if words(sentence) in map(words, result.texts):
                ranks.append(top)
                break
        else:
            print(f"missed: {sentence} -> {result.trouble or result.texts[:2]}", file=sys.stderr)
    for top in TOPS:
        back = sum(rank <= top for rank in ranks)
        report(f"among the best {top}", f"{back} of {len(pairs)} ({back / len(pairs):.1%})")
    report("cut short by a limit", str(cut))
    spread = median(times), quantiles(times, n=20)[-1], max(times)
    report("CPU time: median, 95th percentile, most", ", ".join(f"{ms:.0f} ms" for ms in spread))
    with TemporaryDirectory() as cache:
        for what, argument in (("one meaning", pairs[0][1]), ("--random 100", "--random=100")):
            seconds = typical(
                lambda given=argument: command("generate", target, given, cache=Path(cache)).cpu,
                3,
            )
            report(f"whole command, {what}", f"{seconds:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
