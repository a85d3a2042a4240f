"""Weights that choose among the senses of a word by the words before and after it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from ecgc.analysis.word_weights import around, quoted
from ecgc.learning.induction.constructions import Constructions
from ecgc.learning.induction.pairs import Pair, Stretch
from ecgc.learning.induction.shapes import NAMELESS, Sense, Use
from ecgc.learning.induction.text_weights import Weighted
from ecgc.project.weights import SIDES, Feature, FeatureKind

CONCENTRATION = 2.0
"""A word's senses in general count against those beside one neighbour as so many uses would."""
UNLISTED = ""
"""In place of the name of a sense that the grammar does not list."""


def neighbour_weights(uses: Sequence[Use], written: Constructions) -> Weighted:
    """How much likelier each sense of a word is beside another than it is in general."""
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    beside: dict[tuple[str, FeatureKind, str], Counter[str]] = defaultdict(Counter)
    for pair, names in _names_by_pair(uses, written).items():
        words = list(map(quoted, pair.words))
        for stretch, name in _readings(pair, names, written):
            spelling = pair.spelling(stretch)
            senses[spelling][name] += 1
            for kind, word in around(words, *stretch):
                if kind in SIDES:
                    beside[spelling, kind, word][name] += 1
    for (spelling, kind, word), seen in beside.items():
        usual = senses[spelling]
        listed = [name for name in usual if name != UNLISTED]
        for name in listed if len(listed) > 1 else ():
            chance = usual[name] / usual.total()
            here = (seen[name] + CONCENTRATION * chance) / (seen.total() + CONCENTRATION)
            yield Feature(kind, name, "", word), log(here / chance)


Names = dict[tuple[str, str], str]
"""Of the words of one pair, by their spellings and concepts."""


def _names_by_pair(uses: Sequence[Use], written: Constructions) -> dict[Pair, Names]:
    names: dict[Pair, Names] = defaultdict(dict)
    for use in uses:
        if use.pair and isinstance(use.of, Sense):
            names[use.pair][use.of.spelling, use.of.concept] = written.words.get(use.of, UNLISTED)
    return names


def _readings(pair: Pair, names: Names, written: Constructions) -> Iterator[tuple[Stretch, str]]:
    for atom, anchor in zip(pair.atoms, pair.anchors, strict=True):
        if anchor.start >= 0:
            concept = NAMELESS if atom.constant else atom.label
            yield anchor, names.get((pair.spelling(anchor), concept), UNLISTED)
    for place, owner in enumerate(pair.owners()):
        if owner is None:
            yield (
                Stretch(place, place + 1),
                written.text.idle_words.get(pair.words[place], UNLISTED),
            )
