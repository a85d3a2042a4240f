"""Which words can be passed over."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ecgc.learning.induction.pairs import SILENT, Pair

WORDLESS = 0.01
"""A concept can go without saying if this share of its nodes have no word."""
STRAY = 0.03
"""A word for such a concept can be passed over if the corpus does so this often."""


def passable(
    idle: Counter[str], heard: Counter[str], pairs: Iterable[Pair], share: float
) -> Counter[str]:
    """Those of the `idle` words that are so in a `share` of their uses, and how often each is.

    A noisy corpus drops a negation now and then, but never has one that no word stands for. So
    less will do only for a word whose concept can go without saying, as the *one* of "a pizza"
    can. If such a word was heard once, it may well have meant nothing.
    """
    found = Counter({word: n for word, n in idle.items() if n >= share * heard[word]})
    for word in _light_words(pairs):
        if idle[word] >= STRAY * heard[word] or heard[word] == 1:
            found[word] = idle[word]
    return Counter({word: count for word, count in found.items() if not word.isdigit()})


def _light_words(pairs: Iterable[Pair]) -> list[str]:
    nodes: Counter[str] = Counter()
    wordless: Counter[str] = Counter()
    kinds: dict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        for atom, anchor in zip(pair.atoms, pair.anchors, strict=True):
            nodes[atom.kind] += 1
            wordless[atom.kind] += anchor == SILENT
            if anchor.end - anchor.start == 1:
                kinds[pair.words[anchor.start]].add(atom.kind)
    light = {kind for kind, count in wordless.items() if count >= max(2, WORDLESS * nodes[kind])}
    return [word for word, own in kinds.items() if own <= light]
