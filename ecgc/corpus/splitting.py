"""Which entries to hold out. The same seed gives the same choice in every version of Python."""

from random import Random


def by_ratio(size: int, ratio: float, seed: int) -> set[int]:
    """All but `ratio` of the entries' numbers. Neither side is left empty."""
    kept = min(max(round(size * ratio), 1), size - 1)
    return set(shuffled(size, seed)[kept:])


def by_folds(size: int, folds: int, seed: int) -> list[set[int]]:
    """Deal all the entries' numbers into so many sets, whose sizes differ by one at most."""
    order = shuffled(size, seed)
    return [set(order[fold::folds]) for fold in range(folds)]


def shuffled(size: int, seed: int) -> list[int]:
    """The entries' numbers in a random order."""
    chance = Random(seed)
    return sorted(range(size), key=lambda _: chance.random())  # only `random()` is kept stable
