"""The corpus as trees of words and shapes in use."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import define, field

from ecgc.learning.induction.examples import Example
from ecgc.learning.induction.gaps import GapFinder
from ecgc.learning.induction.markers import markers
from ecgc.learning.induction.shapes import Shape, Unreachable, shape
from ecgc.learning.induction.trees import Branch, Gap, Leaf, Tree, phrase_structure, within

LONGEST = 100
"""In words. A longer sentence adds little to what shorter ones show, and costs much."""
STRAY = 0.1
"""A pair is taken for noise if it needs a word to mean what that word so seldom means."""
NOISE = "it is taken for noise, since it needs a word to mean what that word almost never means"


class Sense(NamedTuple):
    """A word with one meaning, or with none."""

    word: str
    concept: str | None = None
    constants: tuple[tuple[str, str], ...] = ()


@define(eq=False)
class Use:
    """A word or a shape in one sentence. Its `label` is that of its class or its variant."""

    of: Sense | Shape
    example: Example
    parent: "Use | None" = None
    place: int = 0
    parts: dict[int, "Use"] = field(factory=dict)
    gap: tuple[int, "Use"] | None = None
    """A place that is left open, and the filler that stands for it elsewhere."""
    label: int = -1


def uses(examples: Sequence[Example]) -> list[Use]:
    """Every use of a word or a shape, parents first. An example without any is told why."""
    found = markers([example for example in examples if len(example.words) <= LONGEST])
    trees = {}
    for example in examples:
        if len(example.words) > LONGEST:
            example.passed_over = f"the sentence has more than {LONGEST} words"
        elif example.anchors:
            trees[example] = phrase_structure(example, found)
        else:
            example.passed_over = "no word of the sentence was found to stand for any of its nodes"
    attested: Counter[Shape] = Counter()
    for example, top in trees.items():
        with suppress(Unreachable):
            attested.update([shape(p, example) for p in within(top) if isinstance(p, Branch)])
    gaps, sentences = GapFinder(attested), []
    distinct: dict[Sense | Shape, Sense | Shape] = {}
    for example, top in trees.items():
        try:
            gaps.rewrite(top, example)
            sentences.append(list(_uses(top, example)))
        except Unreachable:
            example.passed_over = "a phrase relates a node that no chain of roles leads to"
        else:
            for use in sentences[-1]:  # one object for all that are equal, to save memory
                use.of = distinct.setdefault(use.of, use.of)
    return [use for sentence in _without_noise(sentences) for use in sentence]


def _uses(top: Tree, example: Example) -> Iterator[Use]:
    made: dict[Tree, Use] = {}
    fillers: dict[str | None, Tree] = {}
    for part in within(top):
        if isinstance(part, Branch):
            made[part] = Use(shape(part, example), example)
            if part.filler:
                fillers[part.filler.node] = part.filler
        elif isinstance(part, Leaf):
            made[part] = Use(_sense(part, example), example)
    for part, use in made.items():
        for place, inner in enumerate(part.parts if isinstance(part, Branch) else ()):
            if isinstance(inner, Gap):
                use.gap = place, made[fillers[inner.node]]
            else:
                use.parts[place] = made[inner]
                made[inner].parent, made[inner].place = use, place
        yield use


def _sense(word: Leaf, example: Example) -> Sense:
    spelling = example.words[word.position]
    if word.node is None:
        return Sense(spelling)
    own = (c.kind for c in example.constants if c.node == word.node and c not in example.triggers)
    return Sense(spelling, example.concept(word.node), tuple(own))


def _without_noise(sentences: list[list[Use]]) -> Iterator[list[Use]]:
    senses = Counter(u.of for sentence in sentences for u in sentence if isinstance(u.of, Sense))
    words: Counter[str] = Counter()
    for sense, count in senses.items():
        words[sense.word] += count
    strays = {e for e, count in senses.items() if count <= 2 and count < STRAY * words[e.word]}
    for sentence in sentences:
        if any(use.of in strays for use in sentence):
            sentence[0].example.passed_over = NOISE
        else:
            yield sentence
