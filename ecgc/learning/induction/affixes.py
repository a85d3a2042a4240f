"""Finding the stem in each form of a word. What stands before and after it are its affixes.

A cut is likely if other words with the same features have the same affixes, and other bases with
the same ending alternate in the same way. EM weighs the two, and no form is evidence for itself.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache
from math import prod
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ecgc.learning.induction.alternations import SHORTEST_STEM, Alternation, alternations
from ecgc.learning.induction.shapes import Sense
from ecgc.text import fold

ROUNDS = 5
LETTER = 0.1
"""The chance of each letter of an affix or an edit that nothing else has."""
EDGE = 0.25
"""For each letter that a stem gains at an edge, since the affix could have it as well."""
GROWTH = 3
"""A stem is at most so many letters longer than its base."""
BACK_OFF = 2.0
"""What a context has seen counts against its back-off as so many occurrences would."""
NEGLIGIBLE = 0.001
KINDRED = 0.65
"""Two spellings are forms of one word if they share this much of the shorter."""
LOOSELY = 0.5
"""So much is enough to tell a table of forms, since a pattern may leave only the consonants."""


class Cut(NamedTuple):
    """A form in three parts. An affix keeps the space that parts it from the stem."""

    prefix: str
    stem: str
    suffix: str
    alternation: Alternation


def lemma_of(sense: Sense) -> str:
    """The part of a concept's name that may spell its word: `cat` in `n_cat`, `run` in `run-01`."""
    whole = re.sub(r"-\d+$", "", sense.concept).replace("_", " ")
    names = (whole.partition(" ")[2] or whole, whole) if "_" in sense.concept else (whole,)
    name = max(names, key=lambda name: LCSseq.normalized_similarity(fold(name), sense.spelling))
    return name if sense.spelling[0].isupper() and name[0].isupper() else fold(name)


def are_kindred(one: str, other: str, share: float = KINDRED) -> bool:
    """Whether two spellings with one meaning look like forms of one word."""
    shorter = min(len(one), len(other))
    return LCSseq.similarity(one, other) >= max(min(shorter, 3), share * shorter, SHORTEST_STEM)


def bases_of(counts: Counter[Sense], has_lemmas: bool) -> dict[Sense, str]:
    """For each form, its concept's name, or else the commonest form of that concept like it."""
    bases: dict[Sense, str] = {}
    known: dict[str, list[str]] = defaultdict(list)
    for sense, _ in counts.most_common():
        lemma, others = lemma_of(sense), known[sense.concept]
        kindred = (base for base in (lemma, *others) if are_kindred(base, sense.spelling))
        bases[sense] = lemma if has_lemmas else next(kindred, sense.spelling)
        if bases[sense] not in others:
            others.append(bases[sense])
    return bases


def cut_forms(bases: Mapping[Sense, str], features: Mapping[Sense, Hashable]) -> dict[Sense, Cut]:
    """The likeliest cut of each form, given its base and the features that its affixes mark."""
    numbers: dict[Hashable, int] = {}
    forms = [_Form(sense.spelling, bases[sense], features[sense], numbers) for sense in bases]
    for _ in range(ROUNDS):
        counts = [0.0] * len(numbers)
        for form in forms:
            for number, share in form.evidence.items():
                counts[number] += share
        for form in forms:
            form.weigh(counts)
    return {sense: form.cuts[0] for sense, form in zip(bases, forms, strict=True) if form.cuts}


class _Choice(NamedTuple):
    """A prefix, a suffix or an alternation, by the numbers of the counts that speak for it."""

    narrow: int
    """Its count with the same features, or with the same base."""
    wide: int
    """Its count with any features, or with bases that end alike."""
    narrow_total: int
    wide_total: int
    chance: float
    """If no other form has it."""


class _Form:
    """One form, and how likely each of its cuts is."""

    def __init__(
        self, spelling: str, base: str, features: Hashable, numbers: dict[Hashable, int]
    ) -> None:
        @cache
        def choice(what: Hashable, narrow: Hashable, wide: Hashable, chance: float) -> _Choice:
            keys = (what, narrow), (what, wide), (narrow,), (wide,)
            first, second, third, fourth = (numbers.setdefault(key, len(numbers)) for key in keys)
            return _Choice(first, second, third, fourth, chance)

        self.cuts = list(_cuts(spelling, base))
        """The likeliest first."""
        self._choices = [
            (
                choice(prefix, ("prefix", features), "prefix", LETTER ** len(prefix)),
                choice(suffix, ("suffix", features), "suffix", LETTER ** len(suffix)),
                choice(alternation, ("base", base), ("end", base[-1]), _chance(alternation)),
            )
            for prefix, _, suffix, alternation in self.cuts
        ]
        self._share([_chance(cut.alternation) ** 0.25 * _bias(cut) for cut in self.cuts])

    def weigh(self, counts: list[float]) -> None:
        """Judge the cuts by the `counts` of all the other forms."""
        own = self.evidence

        @cache
        def chance(choice: _Choice) -> float:
            narrow, wide, narrow_total, wide_total = (
                max(0, counts[n] - own[n]) for n in choice[:4]
            )
            expected = (wide + BACK_OFF * choice.chance) / (wide_total + BACK_OFF)
            return (narrow + BACK_OFF * expected) / (narrow_total + BACK_OFF)

        options = zip(self.cuts, self._choices, strict=True)
        self._share([_bias(cut) * prod(map(chance, choices)) for cut, choices in options])

    def _share(self, odds: list[float]) -> None:
        total = sum(odds) or 1.0
        kept = [number for number, each in enumerate(odds) if each >= NEGLIGIBLE * total]
        kept.sort(key=lambda number: -odds[number])
        self.cuts = [self.cuts[number] for number in kept]
        self._choices = [self._choices[number] for number in kept]
        self.evidence: dict[int, float] = defaultdict(float)
        for number, choices in zip(kept, self._choices, strict=True):
            for counted in (counted for choice in choices for counted in choice[:4]):
                self.evidence[counted] += odds[number] / total


def _bias(cut: Cut) -> float:
    return EDGE ** len(cut.alternation.start.new + cut.alternation.end.new)


def _chance(alternation: Alternation) -> float:
    return LETTER ** sum(1 + len(edit.old) / 2 + len(edit.new) for edit in alternation.edits)


def _cuts(form: str, base: str) -> Iterator[Cut]:
    """Those whose stem lies around one of the stretches that the form shares with its base.

    The longest may mislead, as *an* does in *fing an*, so the rest of the base is tried too.
    """
    matcher = SequenceMatcher(None, base, form)
    shared = [longest := matcher.find_longest_match()]
    rests = (0, longest.a), (longest.a + longest.size, len(base))
    shared += (matcher.find_longest_match(*rest) for rest in rests if rest[1] - rest[0] > GROWTH)
    spans = set()
    for in_base, at, size in shared:
        starts = {at, *range(max(0, at - in_base - 1), min(at, at - in_base + 2) + 1)}
        last = min(len(form), at + len(base) - in_base + GROWTH)
        spans |= {(s, end) for s in starts for end in range(max(s + 1, at + size - 2), last + 1)}
    for start, end in sorted(spans):
        stem = form[start:end]
        if stem == stem.strip():
            for alternation in alternations(base, stem):
                yield Cut(form[:start], stem, form[end:], alternation)
