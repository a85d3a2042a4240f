"""Generation: COMBINE alone, with no constituent left open."""

from collections.abc import Iterator
from typing import NamedTuple

from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.situations import HEAD, Construction, Form, Path, Situation, Words


class Production(NamedTuple):
    """Words, with the nodes that they express."""

    words: Words = ()
    covered: frozenset[Path] = frozenset()
    score: float = 0.0


def produce(grammar: Constructicon, situation: Situation) -> Production:
    """The derivation that expresses the most nodes, and of those the most probable."""
    best: dict[Path, Production] = {}
    for node in reversed(list(situation.features)):
        found = list(_productions(node, _sayable(grammar, situation, node), best))
        if found:
            best[node] = max(found, key=_merit)
    return max(best.values(), key=_merit, default=Production())


def _sayable(grammar: Constructicon, situation: Situation, node: Path) -> dict[Form, float]:
    """A word is said only for a meaning that it has been understood with. The rest are guesses."""
    return {
        form: score
        for form, score in grammar.fitting(situation, node).items()
        if not form.is_lexical
        or grammar.uses[Construction(form, situation.facts(node, form.nodes))]
    }


def _merit(production: Production) -> tuple[int, float]:
    return len(production.covered), production.score


def _productions(
    node: Path, forms: dict[Form, float], best: dict[Path, Production]
) -> Iterator[Production]:
    words = [Production(form.words, score=score) for form, score in forms.items() if form.is_word]
    word = max(words, key=_merit, default=None)
    for form, score in forms.items():
        head = Production(form.words) if form.words else word
        fillers = [head if slot == HEAD else best.get(node + slot) for slot in form.slots]
        parts = [each for each in fillers if each]
        if len(parts) == len(fillers):
            yield Production(
                tuple(word for part in parts for word in part.words),
                frozenset(node + each for each in form.nodes).union(*(p.covered for p in parts)),
                score + sum(part.score for part in parts),
            )
