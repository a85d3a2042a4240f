"""CPU time to parse large files, whole and after a keystroke: `python benchmarks/parsing.py`."""

import statistics
import time
from collections.abc import Callable
from functools import partial

from ecgc.compiler import paused_collector
from ecgc.syntax import IncrementalParser, ast, parse

WORD = '  "word{0}"\n'
FULL_WORD = '  "word{0}": Thing as Name{0}, plural "words{0}"  //@ count {0}\n'
CONSTRUCTION = """construction C{0}
  subcase of Phrase
  constructional
    constituents
      head: C0
  meaning: Thing
    constraints
      self.m <--> head.m

"""


def milliseconds(job: Callable[[], object]) -> float:
    with paused_collector():
        start = time.process_time()
        job()
        return 1000 * (time.process_time() - start)


def entries(module: ast.Module) -> list[object]:
    lists = (item for item in module.items if isinstance(item, ast.WordList))
    return [page.entries for each in lists for page in each.words.pages]


def measure(name: str, header: str, template: str, count: int) -> None:
    text = header + "".join(map(template.format, range(count)))
    parser = IncrementalParser()
    whole = milliseconds(partial(parser.parse, text))
    listing = milliseconds(partial(entries, parser.parse(text)[0]))
    place = text.index("7", len(text) // 10)
    line_end = text.index("\n", place)
    typed = []
    for key, at in (("\n", line_end), ("x", place)):
        versions = (text[:at] + key * number + text[at:] for number in range(1, 8))
        typed.append(statistics.median(milliseconds(partial(parser.parse, v)) for v in versions))
    print(f"| {count:,} {name} | {whole:.0f} | {listing:.0f} | {typed[1]:.1f} | {typed[0]:.1f} |")


if __name__ == "__main__":
    parse("words\n" + WORD * 20)
    print("| File | Whole, ms | Its entries | A letter | A new line |\n|---|---|---|---|---|")
    for size in (50_000, 500_000):
        measure("bare words", "words\n", WORD, size)
        measure("words with all parts", "words\n", FULL_WORD, size)
    for size in (200, 2_000):
        measure("constructions of nine lines", "", CONSTRUCTION, size)
