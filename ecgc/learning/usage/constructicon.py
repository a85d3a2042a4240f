"""The constructions with their counts, closed under PARADIGMATIZE."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log

from ecgc.learning.usage.situations import (
    HEAD,
    Construction,
    Facts,
    Form,
    Path,
    Situation,
    Words,
)


class Constructicon:
    """All that a learner knows."""

    def __init__(self) -> None:
        self.counts: dict[Construction, int] = {}
        self.uses: Counter[Construction] = Counter()
        """The part of a count that is from UPDATE. The rest is the direct descendants."""
        self.known: set[Words] = set()
        self._total = 0
        self._children: dict[Construction, list[Construction]] = {}
        self._aligned: dict[Form, list[Construction]] = defaultdict(list)
        self._index: dict[frozenset[Path], dict[Facts, list[Construction]]] = {}
        """By a construction's nodes, and then by the features of its root."""

    @property
    def unseen(self) -> float:
        """The log probability of a construction without a count (formula 3)."""
        return -log(self._total + len(self.counts) + 1)

    def fitting(self, situation: Situation, node: Path) -> dict[Form, float]:
        """The log probability of each form at a node: the sum over its constructions that fit."""
        below, weights = situation.below[node], Counter[Form]()
        facts = situation.facts(node, below)
        for nodes, by_root in self._index.items():
            for root, constructions in by_root.items() if nodes <= below else ():
                for each in constructions if root <= facts else ():
                    if each.facts <= facts:
                        weights[each.form] += self.counts[each] + 1
        unseen = self.unseen
        return {form: log(weight) + unseen for form, weight in weights.items()}

    def use(self, construction: Construction) -> None:
        """UPDATE: count a construction that a best parse has used."""
        self.add(construction)
        self.uses[construction] += 1
        self._recount(construction)
        self.known.add(construction.form.words)

    def add(self, construction: Construction) -> list[Construction]:
        """Returns what is new: the construction and its overlaps with others, or nothing.

        The overlaps of the old ones are all present, so one round finds the overlaps of overlaps.
        """
        if construction in self.counts:
            return []
        aligned = self._aligned[construction.form.opened() or construction.form]
        above = list(dict.fromkeys([construction, *_overlaps(construction, aligned)]))
        new = [each for each in above if each not in self.counts]
        for each in new:
            self._insert(each, aligned)
        for parent in above:
            for child in new:
                self._adopt(parent, child)
            self._recount(parent)
        return new

    def _insert(self, new: Construction, aligned: list[Construction]) -> None:
        self.counts[new], self._children[new] = 0, []
        for old in filter(new.covers, aligned):
            self._adopt(new, old)
        aligned.append(new)
        root = frozenset(fact for fact in new.facts if fact[0] == HEAD)
        self._index.setdefault(new.form.nodes, {}).setdefault(root, []).append(new)

    def _adopt(self, parent: Construction, child: Construction) -> None:
        """Keeps the direct descendants only."""
        children = self._children[parent]
        if parent.covers(child) and parent != child and not any(c.covers(child) for c in children):
            children[:] = [*(each for each in children if not child.covers(each)), child]

    def _recount(self, construction: Construction) -> None:
        count = self.uses[construction] + len(self._children[construction])
        self._total += count - self.counts[construction]
        self.counts[construction] = count


def _overlaps(new: Construction, aligned: list[Construction]) -> Iterator[Construction]:
    form, opened = new.form, new.form.opened()
    shared = ((old.form.words == form.words, old.facts & new.facts) for old in aligned)
    for same_words, facts in dict.fromkeys(shared):
        if len({node for node, _ in facts}) == len(form.nodes):
            yield Construction(opened if opened and not same_words else form, facts)
