"""Which entries to hold out. The same seed gives the same choice in every version of Python."""

from random import Random


def held_out(size: int, ratio: float, folds: int | None, seed: int) -> list[set[int]]:
    """The numbers of the entries to test on, in each fold. The folds differ in size by one at most.

    Without `folds` there is one set, which leaves `ratio` of the entries. Neither side is empty.
    """
    order = shuffled(size, seed)
    if folds:
        return [set(order[fold::folds]) for fold in range(folds)]
    kept = min(max(round(size * ratio), 1), size - 1)
    return [set(order[kept:])]


def shuffled(size: int, seed: int) -> list[int]:
    """The entries' numbers in a random order."""
    chance = Random(seed)
    return sorted(range(size), key=lambda _: chance.random())  # only `random()` is kept stable
