"""Usage counts (thesis 7.2.1), and the counts that new constructions start with (7.3.1)."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from ecgc.analysis import Analysis
from ecgc.compiler import Construction
from ecgc.learning.chang.growing import GrowingInventory


class Counts:
    """A construction's own counts are in the compiled grammar, where the analyzer uses them."""

    def __init__(self, inventory: GrowingInventory) -> None:
        self._inventory = inventory
        self._together: Counter[frozenset[str]] = Counter()
        self.total = mass(list(inventory.grammar.constructions.values()))

    def reinforce(self, analysis: Analysis, is_new: bool) -> None:
        """A merged construction is counted with its subcases. A token co-occurs only once."""
        inventory, constructs = self._inventory, analysis.constructs
        for construct in constructs:
            for name in inventory.constructions.ancestors(construct.name):
                if name == construct.name or inventory.pattern(name):
                    self.total += inventory[name].count >= 1
                    inventory[name].count += 1
                    for child in construct.children:
                        fill(inventory[name], child.role or "", inventory[child.name].type, 1)
        if is_new:
            self._together.update(map(frozenset, combinations({c.name for c in constructs}, 2)))

    def together(self, a: str, b: str) -> int:
        """[a, b]: in how many analyses both occur."""
        return self._together[frozenset((a, b))]

    def of_mapping(self, a: str, b: str) -> float:
        """7.3.2."""
        one, other = self._inventory[a], self._inventory[b]
        nested = sum(
            fillers.get(inner.type, 0)
            for outer, inner in ((one, other), (other, one))
            for fillers in outer.filler_counts.values()
        )
        return max(1, self.together(a, b) - nested)

    def of_join(self, a: str, a_unshared: str, b: str, b_unshared: str) -> float:
        """The first count of a join, by how often each source came with the other's own part."""
        return max(1, (self.together(a, b_unshared) + self.together(b, a_unshared)) / 2)


def mass(constructions: Sequence[Construction]) -> float:
    """What a count is divided by to give a weight. What has not been counted has a count of 1."""
    return sum(max(c.count, 1) for c in constructions if c.usable)


def fill(construction: Construction, constituent: str, filler: int, times: float) -> None:
    """Count a construction, given by its type, as the filler of a constituent."""
    counts = construction.filler_counts
    fillers = counts.get(constituent, {})
    assert isinstance(counts, dict) and isinstance(fillers, dict)
    fillers[filler] = fillers.get(filler, 0) + times
    counts[constituent] = fillers
