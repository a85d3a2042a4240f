"""Which word goes with which concept, across the whole corpus.

In the model, each node is either silent or is spoken as one word, and the other words mean
nothing. EM fits it, with belief propagation for the expected one-to-one matching of each pair.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ecgc.learning.induction.examples import Example
from ecgc.text import lookup_key

Floats = NDArray[np.float64]

ROUNDS = 14
PLAIN_ROUNDS = 4
"""After these, small counts are discounted, so that a concept settles on few words."""
MESSAGES = 6
TYPICAL = 0.5
"""The power of how often a word goes with a concept, which keeps common words from straying."""
RESEMBLANCE = 20.0
"""How much likelier a word is to stand for a concept whose name holds its spelling."""
PLACES = 3
MARKED_PLACE = 4
"""The first, the inner or the last words are suspect if they mean nothing so much more often."""


class _Batch:
    """The examples of one size, as arrays over (example, word, node)."""

    def __init__(self, examples: list[Example], words: dict[str, int], concepts: dict[str, int]):
        self.examples = examples
        self.words = np.array([[words[w] for w in e.words] for e in examples])
        self.concepts = np.array(
            [[concepts[e.concept(n)] for n in e.meaning.items] for e in examples]
        )
        self.pairs = self.words[:, :, None] * len(concepts) + self.concepts[:, None, :]
        places = np.ones_like(self.words)
        places[:, 0], places[:, -1] = 0, 2
        self.placed = self.words * PLACES + places
        self.matched: Floats = np.full(self.pairs.shape, 1 / (1 + max(self.pairs.shape[1:])))

    def match(self, odds: Floats) -> None:
        free = np.ones_like(odds)
        for _ in range(MESSAGES):
            offers = odds * free
            bids = odds / (1 + np.maximum(offers.sum(2, keepdims=True) - offers, 0))
            free = 1 / (1 + np.maximum(bids.sum(1, keepdims=True) - bids, 0))
        offers = odds * free
        self.matched = offers / (1 + offers.sum(2, keepdims=True))


def matchings(examples: Sequence[Example]) -> Iterator[tuple[Example, list[list[float]]]]:
    """For each example, how likely each word is to stand for each node."""
    words = _numbered(word for example in examples for word in example.words)
    concepts = _numbered(item.concept for e in examples for item in e.meaning.items.values())
    sizes = defaultdict(list)
    for example in examples:
        sizes[len(example.words), len(example.meaning.items)].append(example)
    batches = [_Batch(group, words, concepts) for group in sizes.values()]
    pairs = np.unique(np.concatenate([batch.pairs.ravel() for batch in batches]))
    for batch in batches:
        batch.pairs = np.searchsorted(pairs, batch.pairs)
    word_of, concept_of = np.divmod(pairs, len(concepts))
    spellings, names = list(words), list(concepts)
    alike = [_resembles(spellings[w], names[c]) for w, c in zip(word_of, concept_of, strict=True)]
    favour = np.where(alike, RESEMBLANCE, 1.0)
    nodes = _total([(batch.concepts, None) for batch in batches], len(concepts))
    placed = _total([(batch.placed, None) for batch in batches], len(words) * PLACES)
    heard = placed.reshape(-1, PLACES).sum(1)
    for round in range(ROUNDS):
        links = _total([(batch.pairs, batch.matched) for batch in batches], len(pairs))
        empty = [(batch.placed, np.maximum(1 - batch.matched.sum(2), 0)) for batch in batches]
        meaningless = _meaningless(_total(empty, len(placed)), placed, round > 0)
        spoken = np.bincount(concept_of, links, len(concepts))
        kept = links if round < PLAIN_ROUNDS else links * links / (links + 0.5)
        silent = np.maximum(nodes - spoken, 0) + 0.1
        typical = ((links + 0.01) / (heard[word_of] + 0.01)) ** TYPICAL if round else 1
        odds = favour * typical * (kept + 1e-6) / silent[concept_of]
        for batch in batches:
            batch.match(odds[batch.pairs] / meaningless[batch.placed][:, :, None])
    for batch in batches:
        yield from zip(batch.examples, batch.matched.tolist(), strict=True)


def _meaningless(empty: Floats, placed: Floats, settled: bool) -> Floats:
    """By word and place, the odds of that word meaning nothing against some word meaning more."""
    empty, placed = empty.reshape(-1, PLACES), placed.reshape(-1, PLACES)
    full = np.maximum(placed - empty, 0)
    by_word = (empty.sum(1) + 0.01) / (empty.sum() + 1)
    if settled:  # a word tends to mean something always, or never
        by_word *= np.sqrt((empty.sum(1) + 1) / (full.sum(1) + 1)).clip(max=1)
    overall, by_place = (empty.sum() + 1) / (full.sum() + 1), (empty.sum(0) + 1) / (full.sum(0) + 1)
    odds: Floats = np.outer(by_word, np.maximum(overall, by_place / MARKED_PLACE))
    return odds.ravel()


def _total(parts: list[tuple[NDArray[np.int64], Floats | None]], size: int) -> Floats:
    indices = np.concatenate([index.ravel() for index, _ in parts])
    weights = [np.ones(index.size) if weight is None else weight.ravel() for index, weight in parts]
    return np.bincount(indices, np.concatenate(weights), size).astype(np.float64)


def _numbered(names: Iterator[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _resembles(word: str, concept: str) -> bool:
    stem = lookup_key(word)[: max(3, len(word) - 3)]
    return len(stem) >= 3 and stem in lookup_key(concept)
