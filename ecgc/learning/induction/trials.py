"""Trying a grammar on the corpus: what is worth listing whole, and what needs no learning."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from ecgc.analysis import Analysis, Analyzer, Limits
from ecgc.analysis.meanings import meaning_of
from ecgc.compiler import Grammar
from ecgc.learning.induction.examples import Example
from ecgc.learning.inventory import Phrase, Prior
from ecgc.learning.inventory.inventory import ROOT
from ecgc.meaning.copies import same_but_for_copies

RECURRENCE = 0.1
"""A sentence is listed only if another corpus of this size would have it this often."""
LIMITS = Limits(size=50_000)
WORK = 8_000_000
"""For all the sentences together, in the units of the size limit: about twenty seconds."""


def candidates(examples: Sequence[Example]) -> list[Example]:
    """Each sentence that may well come again, with its commonest meaning."""
    readings: dict[tuple[str, ...], list[Example]] = defaultdict(list)
    for example in examples:
        if example.words:
            readings[example.words].append(example)
    counts = {words: sum(e.count for e in some) for words, some in readings.items()}
    frequencies = Counter((len(words), count) for words, count in counts.items())
    return [
        max(some, key=lambda example: example.count)
        for words, some in readings.items()
        # For a sentence heard once, Good and Turing's estimate among those of its length.
        if counts[words] > 1
        or 2 * frequencies[len(words), 2] >= RECURRENCE * frequencies[len(words), 1]
    ]


def misread(examples: Iterable[Example], grammar: Grammar) -> list[Example]:
    """The commonest are tried first, until the grammar has proved too ambiguous to go on."""
    analyzer, wrong = Analyzer(grammar), []
    for example in sorted(examples, key=lambda example: (-example.count, len(example.words))):
        result = analyzer.analyze(example.text, limits=LIMITS)
        if not _is_right(result.best, example):
            wrong.append(example)
        if analyzer.work > WORK:
            break
    return wrong


def understood(examples: Iterable[Example], prior: Prior, sign: str) -> set[Example]:
    """Those that the prior gets right with phrases that a person wrote, which are no `sign`.

    A construction that was learned from them would take their sentences away from those phrases.
    """
    given = prior.original
    phrases = (phrase.name for phrase in given.of_kind(Phrase) if not phrase.general)
    written = {name for name in phrases if not given.constructions.under(name, sign)} - {ROOT}
    analyzer, found = Analyzer(prior.grammar), set()
    for example in examples if written else ():
        best = analyzer.analyze(example.text, limits=LIMITS).best
        if best and _is_right(best, example) and any(c.name in written for c in best.constructs):
            found.add(example)
    return found


def _is_right(best: Analysis | None, example: Example) -> bool:
    return best is not None and same_but_for_copies(example.context, meaning_of(best))
