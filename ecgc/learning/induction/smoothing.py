"""Chances from few counts, which lean on what is expected as far as held-out counts call for."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from math import log

Chances = Callable[[str], float]

CONCENTRATIONS = (1, 3, 10, 30, 100, 300, 1000, 10_000)


def _concentration(seen: Counter[str], expected: Chances) -> float:
    """What the expectation counts as, in occurrences: that which best predicts each held-out one.

    One more occurrence of something new is counted, since a few alike may be so by chance.
    """
    size = seen.total()
    pairs = [(count, expected(outcome)) for outcome, count in seen.items()]

    def held_out(weight: float) -> float:
        known = sum(n * log((n - 1 + weight * chance) / (size - 1 + weight)) for n, chance in pairs)
        return known + log(weight / (size + weight))

    return max(CONCENTRATIONS, key=held_out)


def ratios(seen: Counter[str], expected: Chances, default: str) -> Iterator[tuple[str, float]]:
    """The weight of the `default`, which every outcome has, and what each that was seen adds."""
    weight = _concentration(seen, expected)
    yield default, log(weight / (seen.total() + weight))
    for outcome, count in seen.items():
        yield outcome, log(1 + count / (weight * expected(outcome)))


def shares(counts: Mapping[str, float]) -> Chances:
    """An outcome that was never seen counts as half an occurrence."""
    total = sum(counts.values())
    return lambda outcome: counts.get(outcome, 0.5) / total


def mixed(parts: list[tuple[int, Chances]]) -> Chances:
    """The mean of some chances, each taken so many times."""
    total = sum(times for times, _ in parts)
    return cache(lambda outcome: sum(times * chances(outcome) for times, chances in parts) / total)


def smoothed(seen: Counter[str], expected: Chances) -> Chances:
    """Between what was seen and what was expected."""
    weight = _concentration(seen, expected)
    total = seen.total() + weight
    return lambda outcome: (seen[outcome] + weight * expected(outcome)) / total
