"""Cutting rare words into a stem and an affix.

Rare words show what unheard ones will be like (Baayen 1992), so only they are cut, and common
words stay whole. The stem means the concept, and the affix all else that the word means.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from rapidfuzz.distance import Prefix

from ecgc.learning.induction.shapes import NAMELESS, Branch, Fragment, Sense, Shape, Use
from ecgc.text import fold

RARE = 2
PRODUCTIVE = 3
"""An affix must go with so many concepts, unless most of the corpus's words are rare."""
WORTHWHILE = 0.002
"""No word is cut unless this share of the words in running text are rare ones with an affix."""
SHORTEST_STEM = 2
ROUNDS = 6
UNSEEN = 0.05
NAMED = 2.0
"""A concept's name counts for its stem as so many words do."""


class Cut(NamedTuple):
    """A word as two senses. A word that is only its stem has an affix without letters."""

    stem: Sense
    affix: Sense


def cut_words(uses: Sequence[Use]) -> list[tuple[Sense, Sense]]:
    """Make each rare word that has an affix a phrase.

    Gives the stems that no use has yet, each after a word or a stem whose class it can join.
    """
    words = [use for use in uses if isinstance(use.of, Sense) and use.of.concept]
    counts = Counter(use.of for use in words if isinstance(use.of, Sense))
    senses = [sense for sense in counts if " " not in sense.spelling]
    is_mostly_rare = 2 * sum(count for count in counts.values() if count <= RARE) > len(words) > 100
    fewest = 1 if is_mostly_rare else PRODUCTIVE
    suffixed, prefixed = _cuts(senses, "suffix", fewest), _cuts(senses, "prefix", fewest)
    cuts = max(suffixed, prefixed, key=len)
    rare = {sense: cut for sense, cut in cuts.items() if counts[sense] <= RARE}
    if len(rare) < max(PRODUCTIVE, WORTHWHILE * len(words)):
        return []
    for use in words:
        if isinstance(use.of, Sense) and use.of in rare:
            _cut(use, rare[use.of])
    uncut = [(sense, cut.stem) for sense, cut in cuts.items() if sense not in rare]
    stems = list(dict.fromkeys(cut.stem for cut in cuts.values()))
    return [*uncut, *_alternants(stems, 1 if cuts is suffixed else -1)]


def _alternants(stems: list[Sense], step: int) -> Iterator[tuple[Sense, Sense]]:
    """If stems often change one letter to another beside an affix, so may any with that letter."""
    letters: dict[tuple[str, str], list[str]] = defaultdict(list)
    for stem in stems:
        spelling = stem.spelling[::step]
        letters[stem.concept, spelling[:-1]].append(spelling[-1])
    changes = Counter(change for found in letters.values() for change in permutations(found, 2))
    for (old, new), count in changes.items():
        for stem in stems if count >= PRODUCTIVE else ():
            spelling = stem.spelling[::step]
            if spelling.endswith(old):
                yield stem, stem._replace(spelling=(spelling[:-1] + new)[::step])


def _cuts(senses: list[Sense], side: Literal["prefix", "suffix"], fewest: int) -> dict[Sense, Cut]:
    """EM over the places to cut, where no word counts as evidence for itself."""
    step = 1 if side == "suffix" else -1
    forms: dict[str, set[str]] = defaultdict(set)
    for sense in senses:
        forms[sense.concept].add(sense.spelling[::step])
    names = {concept: _core(concept)[::step] for concept in forms}
    shares: dict[Sense, dict[Cut, float]] = {}
    for sense in senses:
        word, concept = sense.spelling[::step], sense.concept
        shared = Prefix.similarity(fold(word), names[concept])
        if shared < max(SHORTEST_STEM, len(names[concept]) - 2):
            kin = [form for form in forms[concept] if form[:SHORTEST_STEM] == word[:SHORTEST_STEM]]
            shared = min(Prefix.similarity(word, form) for form in kin) if len(kin) > 1 else 0
        ends = range(max(SHORTEST_STEM, shared - 1), min(len(word), shared + 1) + 1)
        if shared >= SHORTEST_STEM:
            rest = Fragment("concept", NAMELESS, sense.meaning.branches)
            shares[sense] = {
                Cut(
                    Sense(word[:end][::step], Fragment("concept", concept)),
                    Sense(word[end:][::step], rest, side),
                ): 1 / len(ends)
                for end in ends
            }
    for _ in range(ROUNDS):
        counts: Counter[Sense] = Counter()
        for cuts in shares.values():
            for (stem, affix), share in cuts.items():
                counts[stem] += share  # type: ignore[assignment]
                counts[affix] += share  # type: ignore[assignment]
        for sense, cuts in shares.items():
            for cut, share in cuts.items():
                named = NAMED * (fold(cut.stem.spelling)[::step] == names[sense.concept])
                stem_count, affix_count = (max(0, counts[piece] - share) for piece in cut)
                cuts[cut] = (stem_count + named + UNSEEN) * (affix_count + UNSEEN)
            total = sum(cuts.values())
            shares[sense] = {cut: odds / total for cut, odds in cuts.items()}
    best = {sense: max(cuts, key=cuts.__getitem__) for sense, cuts in shares.items()}
    hosts = Counter(cut.affix for cut in best.values())

    def is_worth_cutting(affix: Sense) -> bool:
        is_bare = fewest == 1 and affix.meaning.branches
        return hosts[affix] >= fewest and bool(affix.spelling or is_bare)

    return {sense: cut for sense, cut in best.items() if is_worth_cutting(cut.affix)}


def _core(concept: str) -> str:
    """The part of a concept's name that may spell a word: `cat` in `n_cat`, `run` in `run-01`."""
    return fold(re.sub(r"^[^_]*_|-\d+$", "", concept))


def _cut(use: Use, cut: Cut) -> None:
    stem, affix = Use(cut.stem, use.concept), Use(cut.affix, NAMELESS)
    if not cut.affix.spelling:
        use.of = Shape(Fragment("part", "0", cut.affix.meaning.branches), 1)
        use.parts, use.spaces = (stem,), ((), ())
        return
    head = int(cut.affix.bound == "prefix")
    branch = Branch(cut.affix.bound, False, Fragment("feature", str(1 - head)))
    use.of = Shape(Fragment("part", str(head), (branch,)), 2, joined=True)
    use.parts, use.spaces = (affix, stem) if head else (stem, affix), ((), (), ())
