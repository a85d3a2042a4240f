"""MAC/FAC: many cases are compared by their kinds of fact, and a few by their structure."""

from array import array
from collections import defaultdict
from math import hypot

import numpy as np

from ecgc.learning.analogy.mapping import Alignment, Case, Pairs, align


class _Column:
    """The cases that have one kind of fact, in arrays that NumPy can read in place."""

    def __init__(self) -> None:
        self._rows: dict[int, int] = {}
        self.numbers, self.values = array("q"), array("d")

    def set(self, number: int, value: float) -> None:
        if self._rows.setdefault(number, len(self.numbers)) == len(self.numbers):
            self.numbers.append(number)
            self.values.append(0)
        self.values[self._rows[number]] = value


class CaseLibrary:
    """Cases by their numbers, indexed by their kinds of fact."""

    def __init__(self) -> None:
        self._columns: dict[object, _Column] = defaultdict(_Column)
        self._cases: dict[int, Case] = {}

    def put(self, number: int, case: Case) -> None:
        """Add the next case, or replace an earlier one."""
        former = self._cases.get(number, case).shapes
        for shape, value in (dict.fromkeys(former, 0.0) | _content(case)).items():
            self._columns[shape].set(number, value)
        self._cases[number] = case

    def retrieve(self, probe: Case, most: int, required: Pairs) -> dict[int, Alignment]:
        """The `most` cases whose content is nearest to the probe's, each aligned with it."""
        return {n: align(self._cases[n], probe, required) for n in self._nearest(probe, most)}

    def _nearest(self, probe: Case, most: int) -> list[int]:
        """By the cosine of their content vectors, and among equals the oldest first."""
        cosines = np.zeros(len(self._cases))
        for shape, value in _content(probe).items():
            column = self._columns.get(shape)
            if column:
                numbers = np.frombuffer(column.numbers, np.int64)
                cosines[numbers] += value * np.frombuffer(column.values)
        # Sorting them all for each sentence would take most of the time on a large corpus.
        least = np.partition(cosines, -most)[-most] if most < len(cosines) else 0
        near = np.flatnonzero(cosines >= least)
        return [int(number) for number in near[np.argsort(-cosines[near], kind="stable")[:most]]]


def _content(case: Case) -> dict[object, float]:
    counts = {shape: sum(p for _, p, _ in facts) for shape, facts in case.shapes.items()}
    length = hypot(*counts.values())
    return {shape: count / length for shape, count in counts.items()}
