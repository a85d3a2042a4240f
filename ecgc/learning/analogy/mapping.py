"""Structure mapping (Gentner 1983), by the greedy merge of SME. It knows nothing of language."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

MERGES = 3
"""How many of the best kernels each start a mapping."""

Pairs = Mapping[int, int]
"""Entities of the base, each with its entity of the target."""


class Fact(NamedTuple):
    """A predicate over entities, or over other facts."""

    predicate: tuple[str, ...]
    arguments: tuple["Fact | int", ...]
    """A number is an entity."""

    def entities(self) -> Iterator[int]:
        """Those that it is about, at any depth."""
        for argument in self.arguments:
            yield from argument.entities() if isinstance(argument, Fact) else [argument]

    def renamed(self, pairs: Pairs) -> "Fact":
        """The same fact about the entities that these are paired with."""
        parts = (a.renamed(pairs) if isinstance(a, Fact) else pairs[a] for a in self.arguments)
        return Fact(self.predicate, tuple(parts))

    def shape(self) -> tuple[object, ...]:
        """Parallel connectivity: facts match only if their arguments do, all the way down."""
        return self.predicate, *(a.shape() if isinstance(a, Fact) else None for a in self.arguments)

    def weight(self, trickle: float) -> float:
        """Systematicity: a match also counts through the matches of its arguments."""
        below = (a.weight(trickle) if isinstance(a, Fact) else 1 for a in self.arguments)
        return 1 + trickle * sum(below)


class Case:
    """Facts with their probabilities, ready to be matched."""

    def __init__(self, facts: Mapping[Fact, float], trickle: float) -> None:
        self.facts = facts
        self.shapes: dict[object, list[tuple[tuple[int, ...], float, float]]] = {}
        """For each fact of a shape: its entities, its probability and its weight."""
        self.score = 0.0
        """Of its mapping onto itself."""
        for fact, probability in facts.items():
            shape, entities, weight = _traits(fact, trickle)
            self.shapes.setdefault(shape, []).append((entities, probability, weight))
            self.score += probability * weight


@lru_cache(maxsize=10_000)
def _traits(fact: Fact, trickle: float) -> tuple[object, tuple[int, ...], float]:
    """Most facts come again in sentence after sentence."""
    return fact.shape(), tuple(fact.entities()), fact.weight(trickle)


class Alignment(NamedTuple):
    """A mapping between the entities of two cases."""

    pairs: Pairs
    score: float
    similarity: float
    """The score over the mean of the two cases' own scores: from 0 to 1."""


Kernel = frozenset[tuple[int, int]]


def align(base: Case, target: Case, required: Pairs) -> Alignment:
    """The best mapping found. Relations pair entities; attributes count only once they have."""
    scores: dict[Kernel, float] = defaultdict(float)
    for shape, theirs in target.shapes.items():
        for entities, probability, weight in base.shapes.get(shape, ()):
            for others, likelihood, _ in theirs:
                kernel = frozenset(zip(entities, others, strict=True))
                scores[kernel] += min(probability, likelihood) * weight
    given = frozenset(required.items())
    relations = (k for k in scores if len(k) > 1 and _one_to_one(k | given))
    kernels = sorted(relations, key=lambda kernel: -scores[kernel])
    mappings = [_merged(given | first, kernels) for first in kernels[:MERGES]] or [given]
    totals = {m: sum(score for k, score in scores.items() if k <= m) for m in mappings}
    best = max(totals, key=totals.__getitem__)
    similarity = 2 * totals[best] / (base.score + target.score or 1)
    return Alignment(dict(sorted(best)), totals[best], round(similarity, 9))


def _merged(pairs: Kernel, kernels: list[Kernel]) -> Kernel:
    for kernel in kernels:
        if not kernel <= pairs and _one_to_one(pairs | kernel):
            pairs |= kernel
    return pairs


def _one_to_one(pairs: Kernel) -> bool:
    return len({*dict(pairs).values()}) == len(pairs)


def candidate_inferences(base: Case, target: Case, pairs: Pairs) -> dict[Fact, float]:
    """What the base says of the paired entities and the target does not, with its probability."""
    carried = (f for f in base.facts if all(entity in pairs for entity in f.entities()))
    projected = {fact.renamed(pairs): base.facts[fact] for fact in carried}
    return {fact: p for fact, p in projected.items() if fact not in target.facts}
