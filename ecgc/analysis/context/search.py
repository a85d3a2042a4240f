"""Branch and bound over resolution maps, with unification as the check of each binding."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, combinations
from typing import NamedTuple

from ecgc.analysis.context.graph import identify
from ecgc.analysis.limits import Budget
from ecgc.features import Unifier

TRIALS = 30_000
"""The problem is NP-hard, so a search gives up after so many unifications without a new map."""
LAST_TRIAL = 2 * TRIALS
"""Even on the way to the first map, what has not been tried by now is left unbound."""

Candidates = Mapping[int, Mapping[int, int]]
"""For each semspec item, its candidate context items, each with the parts that it would map."""


class Merit(NamedTuple):
    """How good a map is: first by its number of bindings, then by the weight of what it maps."""

    bindings: int
    mapped: float


class PartialMap(NamedTuple):
    """A resolution map under way, with a unifier in which its bindings hold."""

    unifier: Unifier
    bindings: Mapping[int, int]
    mapped: int
    open: Candidates
    """The undecided items that can still be bound, with the candidates that are still valid."""


class MapSearch:
    """Binds the items of a semspec to their `candidates` in a context, in the ways that unify.

    `weigh` gives the worth of a bit set of mapped parts.
    """

    def __init__(
        self,
        unifier: Unifier,
        candidates: Candidates,
        context_items: list[int],
        weigh: Callable[[int], float],
        budget: Budget | None = None,
    ) -> None:
        self._context_items, self._weigh, self._budget = context_items, weigh, budget
        self._trials = 0
        self.exhaustive = True
        self._root = PartialMap(unifier, {}, 0, self._valid(unifier, candidates))
        self._conflicts = [p for p in combinations(self._root.open, 2) if self._conflict(*p)]

    def best(self) -> PartialMap:
        """Of the maps with the most bindings, one that maps the most.

        The number of bindings is settled first, since its bound is the tighter one.
        """
        best, merit = self._root, Merit(-1, 0)
        larger = self.maps(lambda bound: bound.bindings > merit.bindings)
        better = self.maps(lambda bound: bound > merit)
        for best in chain(larger, better):
            merit = self._bound(best)
        return best

    def maps(self, wanted: Callable[[Merit], bool]) -> Iterator[PartialMap]:
        """The valid maps whose merit is `wanted`, depth first."""
        stack = [(iter([self._root]), self._bound(self._root))]
        self._trials = 0
        while stack:
            branches, bound = stack[-1]
            state = next(branches, None) if wanted(bound) else None
            if state is None:
                stack.pop()
            else:
                bound = self._bound(state)
                if wanted(bound) and state.open:
                    stack.append((self._branches(state), bound))
                elif wanted(bound):
                    yield state
                    self._trials = 0
            # Until the first map is found, even the empty one is wanted.
            if self._trials > TRIALS and not wanted(Merit(0, 0)):
                self.exhaustive = False
                return

    def _branches(self, state: PartialMap) -> Iterator[PartialMap]:
        """Bind the most constrained item to each of its candidates, and last to none."""
        item = min(state.open, key=lambda item: len(state.open[item]))
        rest = {other: choices for other, choices in state.open.items() if other != item}
        mapped = {image: state.mapped | parts for image, parts in state.open[item].items()}
        taken = set(state.bindings.values())
        for image in sorted(mapped, key=lambda i: (-self._weigh(mapped[i]), i in taken)):
            unifier = self._bind(state.unifier, item, image)
            if unifier:
                bindings = {**state.bindings, item: image}
                yield PartialMap(unifier, bindings, mapped[image], self._valid(unifier, rest))
        yield state._replace(open=rest)

    def _bind(self, unifier: Unifier, item: int, image: int) -> Unifier | None:
        self._trials += 1
        if self._trials > LAST_TRIAL or (self._budget and self._budget.out_of_time):
            self.exhaustive = False
            return None
        return identify(unifier, image, item, self._context_items)

    def _valid(self, unifier: Unifier, candidates: Candidates) -> Candidates:
        valid = {
            item: {i: parts for i, parts in choices.items() if self._bind(unifier, item, i)}
            for item, choices in candidates.items()
        }
        return {item: choices for item, choices in valid.items() if choices}

    def _conflict(self, one: int, other: int) -> bool:
        """Whether no valid map binds both."""
        unifier, open = self._root.unifier, self._root.open
        firsts = filter(None, (self._bind(unifier, one, image) for image in open[one]))
        return not any(self._bind(first, other, i) for first in firsts for i in open[other])

    def _bound(self, state: PartialMap) -> Merit:
        """No map that extends the state has more merit. Exact when nothing is open."""
        once = common = state.mapped
        for choices in state.open.values():
            reach = 0
            for parts in choices.values():
                reach |= parts
            common |= once & reach
            once |= reach
        gains = {
            item: max(self._weigh(parts & ~common) for parts in choices.values())
            for item, choices in state.open.items()
        }
        unpaired = set(gains)
        for pair in self._conflicts:
            if unpaired.issuperset(pair):
                unpaired.difference_update(pair)
                del gains[min(pair, key=gains.__getitem__)]
        return Merit(len(state.bindings) + len(gains), self._weigh(common) + sum(gains.values()))
