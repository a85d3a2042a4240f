"""Many modifiers of one node are first said in their order, or work would double with each."""

from collections import defaultdict
from itertools import accumulate

from ecgc.features import bits
from ecgc.generation.target import Target

FEW_MODIFIERS = 3
"""Up to so many modifiers of a node in one role are always tried in every order."""


class ModifierRuns:
    """Which of a node's many modifiers one phrase may hold. It is true if some node has many.

    Modifiers are added from the head outwards, so a phrase holds a run of neighbours. Lone words
    are one series and phrases another, since the two often stand on different sides. Phrases cost
    much more to try, so a run of them has to reach the first or the last.
    """

    def __init__(self, target: Target) -> None:
        by_role: dict[tuple[int, str], list[int]] = defaultdict(list)
        for place in sorted(bits(target.modifiers)):
            for role, filler in target.roles[place].items():
                if filler < target.size:
                    by_role[filler, role].append(place)
        self._series: dict[int, set[int]] = {}
        """For each series of modifiers, the runs of it that are allowed, all as bit sets."""
        self._siblings: list[int] = []
        for places in by_role.values():
            if len(places) > FEW_MODIFIERS:
                self._siblings.append(sum(1 << place for place in places))
                words = [1 << place for place in places if len(target.roles[place]) == 1]
                phrases = [1 << place for place in places if len(target.roles[place]) > 1]
                self._series[sum(words)] = _runs(words)
                self._series[sum(phrases)] = _outer_runs(phrases)

    def __bool__(self) -> bool:
        return bool(self._siblings)

    def allow(self, touched: int) -> bool:
        """Whether the modifiers among some nodes are an allowed run of each series."""
        return all(touched & series in runs for series, runs in self._series.items())

    def inversions(self, left: int, right: int) -> int:
        """How many modifiers among the nodes `left` have an earlier one among those `right`."""
        count = 0
        for siblings in self._siblings:
            for place in bits(right & siblings & ~left):
                count += ((left & siblings) >> place).bit_count()
        return count


def _runs(series: list[int]) -> set[int]:
    return {0, *(run for start in range(len(series)) for run in accumulate(series[start:]))}


def _outer_runs(series: list[int]) -> set[int]:
    return {0, *series, *accumulate(series), *accumulate(reversed(series))}
