"""Cutting an affix into two that share out its features, as *-lerde* is *-ler* and *-de*."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from ecgc.learning.induction.shapes import Branch

Features = tuple[Branch, ...]

ROUNDS = 6
UNSEEN = 0.02
"""What counts in place of a count of nothing."""
MOST_FEATURES = 3
"""One of the two has no more than so many."""
PRODUCTIVE = 2
"""A kind of chain must predict so many affixes that were heard only once."""


class Affix(NamedTuple):
    """Letters, if any, and the features that they mark."""

    spelling: str
    features: Features

    @property
    def roles(self) -> tuple[str, ...]:
        """Those that it fills."""
        return tuple(feature.role for feature in self.features)


class Chain(NamedTuple):
    """Two affixes in a row."""

    first: Affix
    second: Affix
    spaced: bool

    @property
    def kind(self) -> Hashable:
        """Chains of one kind are one construction, which brings any features without letters."""
        return self.spaced, *(a.roles if a.spelling else a for a in (self.first, self.second))


def find_chains(counts: Counter[Affix]) -> tuple[dict[Affix, Chain], set[Affix]]:
    """The affixes that are chains of a productive kind, and those that the others predict."""
    chains = _likeliest(counts)
    links = Counter(link for chain in chains.values() for link in enumerate(chain[:2]))
    predicted = {
        affix
        for affix, chain in chains.items()
        if counts[affix] == 1 and all(links[link] > 1 for link in enumerate(chain[:2]))
    }
    kinds = Counter(chains[affix].kind for affix in predicted)
    chains = {affix: chain for affix, chain in chains.items() if kinds[chain.kind] >= PRODUCTIVE}
    return chains, predicted & chains.keys()


def _likeliest(affixes: Iterable[Affix]) -> dict[Affix, Chain]:
    """EM for the chance of each half's letters given its features. No affix counts for itself."""
    options = {affix: list(_chains(affix)) for affix in affixes}
    firsts = Counter(chain.first for chains in options.values() for chain in chains)
    seconds = Counter(chain.second for chains in options.values() for chain in chains)
    numbers: dict[Hashable, int] = {}
    keys: dict[Affix, dict[Chain, list[int]]] = defaultdict(dict)
    for affix, chains in options.items():
        for chain in chains:
            first, second, _ = chain
            if firsts[first] > 1 and seconds[second] > 1:
                outcomes = (0, first), (1, second), (first.roles, second.roles)
                contexts = (0, first.features, None), (1, second.features, None)
                found = [numbers.setdefault(key, len(numbers)) for key in (*outcomes, *contexts)]
                keys[affix][chain] = found
    uses = [list(chains.values()) for chains in keys.values()]
    shares = [[1 / len(each)] * len(each) for each in uses]
    for _ in range(ROUNDS):
        owns = list(map(_evidence, uses, shares))
        counts = [0.0] * len(numbers)
        for own in owns:
            for number, share in own.items():
                counts[number] += share
        shares = [_shares(each, own, counts) for each, own in zip(uses, owns, strict=True)]
    return {
        affix: list(chains)[each.index(max(each))]
        for (affix, chains), each in zip(keys.items(), shares, strict=True)
    }


def _evidence(uses: list[list[int]], shares: list[float]) -> dict[int, float]:
    evidence: dict[int, float] = defaultdict(float)
    for numbers, share in zip(uses, shares, strict=True):
        for number in numbers:
            evidence[number] += share
    return evidence


def _shares(uses: list[list[int]], own: dict[int, float], counts: list[float]) -> list[float]:
    odds = []
    for numbers in uses:
        first, second, kind, firsts, seconds = (counts[n] - own[n] + UNSEEN for n in numbers)
        odds.append(kind * first / (firsts + 1) * second / (seconds + 1))
    total = sum(odds)
    return [each / total for each in odds]


def _chains(affix: Affix) -> Iterator[Chain]:
    letters, features = affix
    halves = [
        (letters[:at], letters[at:].lstrip(), letters[at : at + 1] == " ")
        for at in range(len(letters) + 1)
        if not letters[:at].endswith(" ")
    ]
    for size in range(1, len(features)):
        if min(size, len(features) - size) <= MOST_FEATURES:
            for some in combinations(features, size):
                rest = tuple(feature for feature in features if feature not in some)
                for first, second, spaced in halves:
                    yield Chain(Affix(first, some), Affix(second, rest), spaced)
