"""Which word goes with which concept, across the whole corpus.

In the model, each node is either silent or is spoken as one word, and the other words mean
nothing. EM fits it, with belief propagation for the expected one-to-one matching of each pair.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecgc.learning.induction.clues import Clues
from ecgc.text.likeness import nearest_spellings

Floats = NDArray[np.float64]
Numbers = dict[str, int]

ROUNDS = 14
PLAIN_ROUNDS = 4
"""After these, small counts are discounted, so that a concept settles on few words."""
MESSAGES = 6
TYPICAL = 0.5
"""The power of how often a word goes with a concept, which keeps common words from straying."""
RARE = 2
"""A word that is heard no more often than this is also judged by its other forms."""
PLACES = 3
MARKED_PLACE = 4
"""The first, the inner or the last words are suspect if they mean nothing so much more often."""


class Problem(NamedTuple):
    """The words of one pair and the kinds of its atoms, as far as they are still to be matched."""

    words: Sequence[str]
    kinds: Sequence[str]


class _Batch:
    """The problems of one size, as arrays over (problem, word, atom)."""

    def __init__(self, problems: dict[int, Problem], words: Numbers, concepts: Numbers) -> None:
        self.numbers = list(problems)
        self.words = np.array([[words[w] for w in each.words] for each in problems.values()])
        self.concepts = np.array([[concepts[k] for k in each.kinds] for each in problems.values()])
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


def kindred(problems: Sequence[Problem], clues: Clues) -> set[tuple[str, str]]:
    """Each rare word with what the commoner words that are spelled nearly so mostly stand for."""
    heard = Counter(word for problem in problems for word in problem.words)
    links: dict[str, Counter[str]] = defaultdict(Counter)
    for number, matched in matchings(problems, clues):
        words, kinds = problems[number]
        for row, column in zip(*(matched > 1 / 2).nonzero(), strict=True):
            links[words[row]][kinds[column]] += 1
    spellings = sorted(heard)
    return {
        (word, kind)
        for word in spellings
        if heard[word] <= RARE
        for other in nearest_spellings(word, spellings)
        for kind, count in links[other].items()
        if 2 * count > heard[other] > 1
    }


def matchings(problems: Sequence[Problem], clues: Clues) -> Iterator[tuple[int, Floats]]:
    """For each problem by its number, how likely each word is to stand for each atom."""
    words = _numbered(word for problem in problems for word in problem.words)
    concepts = _numbered(kind for problem in problems for kind in problem.kinds)
    sizes: dict[tuple[int, int], dict[int, Problem]] = defaultdict(dict)
    for number, problem in enumerate(problems):
        if problem.words and problem.kinds:
            sizes[len(problem.words), len(problem.kinds)][number] = problem
    batches = [_Batch(group, words, concepts) for group in sizes.values()]
    if not batches:
        return
    pairs = np.unique(np.concatenate([batch.pairs.ravel() for batch in batches]))
    for batch in batches:
        batch.pairs = np.searchsorted(pairs, batch.pairs)
    word_of, concept_of = np.divmod(pairs, len(concepts))
    spellings, names = list(words), list(concepts)
    meetings = zip(word_of.tolist(), concept_of.tolist(), strict=True)
    favour = np.array([clues.favour(spellings[w], names[c]) for w, c in meetings])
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
        yield from zip(batch.numbers, batch.matched, strict=True)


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
