"""Smatch (Cai and Knight 2013): how many triples two meanings share under their best alignment.

Triples are counted as the authors' `smatch` package does. That package draws on the global random
state, so its figures change from run to run; here the same meanings always get the same score.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ecgc.meaning.graph import Edge, Meaning
from ecgc.meaning.matching import respelled, same

CLIMBS = 5
"""The best alignment is NP-hard to find, so it is climbed to from this many starts."""

Pair = tuple[str, str]
"""An expected node and a found one."""


class Smatch(NamedTuple):
    """Numbers of triples: one for the top, and one for each concept, constant and edge."""

    matched: int
    expected: int
    found: int

    @classmethod
    def total(cls, scores: Iterable["Smatch"]) -> "Smatch":
        """The score of a corpus, in which a larger meaning weighs more."""
        return cls(*map(sum, zip(cls(0, 0, 0), *scores, strict=True)))

    @property
    def f_score(self) -> float:
        """The harmonic mean of precision and recall, from 0 to 1."""
        size = self.expected + self.found
        return 2 * self.matched / size if size else 1.0


def smatch(expected: Meaning, found: Meaning) -> Smatch:
    """The triples that the two share. Case makes no difference."""
    expected, found = respelled(expected, found.role_names).with_one_top(), found.with_one_top()
    ours, theirs = _Triples.of(expected), _Triples.of(found)
    matched = ours.size if same(expected, found) else _Climber(ours, theirs).best()
    return Smatch(matched, ours.size, theirs.size)


class _Triples(NamedTuple):
    facts: dict[str, set[tuple[str, ...]]]
    """For each node, the triples that involve no other."""
    edges: list[Edge]

    @classmethod
    def of(cls, meaning: Meaning) -> "_Triples":
        facts: dict[str, set[tuple[str, ...]]] = {}
        edges = []
        for node, (concept, roles) in meaning.items.items():
            facts[node] = {("concept", concept.lower())}
            for name, filler, constant in roles:
                if constant:
                    facts[node].add(("constant", name.lower(), filler.lower()))
                elif filler == node:
                    facts[node].add(("loop", name.lower()))
                elif name == "mod":  # which AMR defines as the inverse of `domain`
                    edges.append(Edge(filler, "domain", node))
                else:
                    edges.append(Edge(node, name.lower(), filler))
        for top in meaning.tops:
            facts[top].add(("top",))
        return cls(facts, list(dict.fromkeys(edges)))

    @property
    def size(self) -> int:
        return sum(map(len, self.facts.values())) + len(self.edges)

    def labels(self) -> Counter[object]:
        """What the triples say, whichever nodes they say it of."""
        facts = (fact for some in self.facts.values() for fact in some)
        return Counter([*facts, *(edge.role for edge in self.edges)])


class _Climber:
    """Improves an alignment by pairing two nodes, or the ends of two edges, while that gains."""

    def __init__(self, ours: _Triples, theirs: _Triples) -> None:
        self._ceiling = (ours.labels() & theirs.labels()).total()
        self._facts = Counter[Pair]()
        for node, facts in ours.facts.items():
            for other, others in theirs.facts.items():
                if not facts.isdisjoint(others):
                    self._facts[node, other] = len(facts & others)
        self._moves: list[tuple[Pair, ...]] = [(pair,) for pair, _ in self._facts.most_common()]
        # For each pair, the pairs together with which it matches an edge.
        self._links: dict[Pair, list[Pair]] = defaultdict(list)
        for edge in ours.edges:
            for twin in theirs.edges:
                if edge.role == twin.role:
                    holders, fillers = (edge.holder, twin.holder), (edge.filler, twin.filler)
                    self._links[holders].append(fillers)
                    self._links[fillers].append(holders)
                    self._moves.append((holders, fillers))

    def best(self) -> int:
        """The most triples that any of the climbs matched."""
        random, moves, best = Random(0), self._moves, 0
        for _ in range(CLIMBS):
            best = max(best, self._climb(moves))
            if best == self._ceiling:
                break
            moves = random.sample(moves, len(moves))
        return best

    def _climb(self, moves: list[tuple[Pair, ...]]) -> int:
        alignment = _Alignment()
        score, before = 0, -1
        while before < score < self._ceiling:
            before = score
            for move in moves:
                score += self._try(alignment, move)
        return score

    def _try(self, alignment: "_Alignment", move: tuple[Pair, ...]) -> int:
        """Make the move if it gains, and return the gain."""
        done: list[tuple[Pair, bool]] = []
        gain = 0
        for pair in move:
            for changed, added in alignment.changes_for(pair):
                alignment.set(changed, added)
                gain += self._worth(alignment, changed) * (1 if added else -1)
                done.append((changed, added))
        if gain > 0:
            return gain
        for changed, added in reversed(done):
            alignment.set(changed, not added)
        return 0

    def _worth(self, alignment: "_Alignment", pair: Pair) -> int:
        links = self._links.get(pair, ())
        return self._facts[pair] + sum(alignment.found.get(node) == other for node, other in links)


class _Alignment:
    """Pairs of nodes, one to one."""

    def __init__(self) -> None:
        self.found: dict[str, str] = {}
        self.expected: dict[str, str] = {}

    def set(self, pair: Pair, present: bool) -> None:
        node, other = pair
        if present:
            self.found[node], self.expected[other] = other, node
        else:
            del self.found[node], self.expected[other]

    def changes_for(self, pair: Pair) -> list[tuple[Pair, bool]]:
        """The pairs to drop and to add. If both nodes had partners, those get each other."""
        node, other = pair
        old_other, old_node = self.found.get(node), self.expected.get(other)
        if old_other == other:
            return []
        changes = []
        if old_other is not None:
            changes.append(((node, old_other), False))
        if old_node is not None:
            changes.append(((old_node, other), False))
        if old_other is not None and old_node is not None:
            changes.append(((old_node, old_other), True))
        return [*changes, (pair, True)]
