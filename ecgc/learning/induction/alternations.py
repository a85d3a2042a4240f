"""How a stem differs from its word's base form, in a way that can be tried on other words.

From *pensar* to *piens-*, the ending `ar` goes and the last `e` becomes `ie`. So *cerrar* may
have the stem *cierr-*.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from rapidfuzz.distance import Indel

from ecgc.learning.induction.shapes import Fragment

CONTEXT = 4
"""So many of a base's last letters tell which alternations it has."""
TRUST = 4.0
"""What is expected of a base or an ending counts as so many of its own forms."""
LIKELY = 0.004
"""A stem is formed if a new form of its word has this chance to need it."""
MOST_FORMED = 12_000
SHORTEST_STEM = 2


class Edit(NamedTuple):
    """Some letters, and what they become."""

    old: str = ""
    new: str = ""
    before: int | None = None
    """How many letters stay between it and the next edit. If None, it is at the last `old`."""


class Alternation(NamedTuple):
    """The edits at the start of a base, inside it, and at its end."""

    start: Edit
    inner: tuple[Edit, ...]
    end: Edit
    decomposed: bool = False
    """Accents count as letters of their own, and so do the sounds of a Hangul syllable."""

    @property
    def edits(self) -> list[Edit]:
        """Those that change something."""
        return [edit for edit in (self.start, *self.inner, self.end) if edit.old or edit.new]

    @property
    def outer(self) -> "Alternation":
        """Only what it does at the edges."""
        return Alternation(self.start, (), self.end)

    def apply(self, base: str) -> str | None:
        """The stem of a base, if it has the letters that change."""
        base = normalize("NFD", base) if self.decomposed else base
        if not (base.startswith(self.start.old) and base.endswith(self.end.old)):
            return None
        rest, stem = base[len(self.start.old) : len(base) - len(self.end.old)], self.end.new
        for old, new, before in reversed(self.inner):
            at = rest.rfind(old) if before is None else len(rest) - before - len(old)
            if at < 1 or not rest.startswith(old, at):
                return None
            rest, stem = rest[:at], new + rest[at + len(old) :] + stem
        return normalize("NFC", self.start.new + rest + stem) if rest else None


def alternations(base: str, stem: str) -> list[Alternation]:
    """The ways to describe how a base becomes a stem, which differ in what else they fit."""
    found = _descriptions(base, stem)
    apart = normalize("NFD", base), normalize("NFD", stem)
    if apart != (base, stem) and any(each.inner or each.end.new for each in found):
        new = (each for each in _descriptions(*apart) if each not in found)
        found += [each._replace(decomposed=True) for each in new]
    return found


def _descriptions(base: str, stem: str) -> list[Alternation]:
    """One that finds its inner edits by their places, and one that finds them by their letters."""
    *blocks, _ = Indel.opcodes(base, stem).as_matching_blocks()
    if not blocks:
        return [Alternation(Edit(), (), Edit(base, stem))]
    by_place, by_letters = [], []
    for last, (i, j, size) in pairwise(blocks):
        old, new = base[last.a + last.size : i], stem[last.b + last.size : j]
        by_place.append(Edit(old, new, size))
        by_letters.append(Edit(old, new) if old else Edit(base[i], new + base[i]))
    first, last = blocks[0], blocks[-1]
    start = Edit(base[: first.a], stem[: first.b])
    end = Edit(base[last.a + last.size :], stem[last.b + last.size :])
    placed, lettered = (Alternation(start, tuple(each), end) for each in (by_place, by_letters))
    return [placed, lettered] if by_place and lettered.apply(base) == stem else [placed]


class Base(NamedTuple):
    """The form of a word that its stems are made from: a lemma, or else its commonest form."""

    spelling: str
    meaning: Fragment
    kind: Hashable
    """Only bases of one kind are evidence for each other."""


class Formed(NamedTuple):
    """A stem that its base was not heard with."""

    base: Base
    alternation: Alternation
    stem: str


def likely_stems(heard: Mapping[Base, Counter[Alternation]]) -> list[Formed]:
    """Those that bases with the same ending often have.

    An edit inside is also tried apart from those at the edges, so that *anfangen* has what
    *fangen* and *ankommen* show together.
    """
    trunks: dict[Base, Counter[Alternation]] = defaultdict(Counter)
    origins = {}
    for base, found in heard.items():
        for alternation, count in found.items():
            if trunk := alternation.outer.apply(base.spelling):
                inside = alternation._replace(start=Edit(), end=Edit())
                trunks[base._replace(spelling=trunk)][inside] += count
                origins[base._replace(spelling=trunk)] = base, alternation.outer
    chances = dict(_chances(heard))
    for (trunk_base, inside, stem), chance in _chances(trunks):
        base, outer = origins[trunk_base]
        both = inside._replace(start=outer.start, end=outer.end)
        chances.setdefault(Formed(base, both, stem), chance)
    return sorted(chances, key=lambda formed: -chances[formed])[:MOST_FORMED]


def _chances(heard: Mapping[Base, Counter[Alternation]]) -> Iterator[tuple[Formed, float]]:
    hosts = Counter(alternation for found in heard.values() for alternation in found)
    productive = defaultdict(list)
    for alternation in (each for each, count in hosts.items() if count > 1):
        productive[alternation.end.old].append(alternation)
    rates, stems = _Rates(), []
    for base, found in heard.items():
        spellings = base.spelling, normalize("NFD", base.spelling)
        for end in dict.fromkeys(s[at:] for s in spellings for at in range(len(s) + 1)):
            for alternation in productive.get(end, ()):
                if stem := alternation.apply(base.spelling):
                    rates.count(base, alternation, found)
                    if alternation not in found and len(stem.strip()) >= SHORTEST_STEM:
                        stems.append(Formed(base, alternation, stem.strip()))
    for formed in stems:
        unheard = TRUST / (TRUST + heard[formed.base].total())
        chance = unheard * rates.of(formed.base, formed.alternation)
        if chance >= LIKELY:
            yield formed, chance


class _Rates:
    """How often forms have an alternation, of those that could, by the endings of their bases."""

    def __init__(self) -> None:
        self._could: dict[Alternation, Counter[Hashable]] = defaultdict(Counter)
        self._did: dict[Alternation, Counter[Hashable]] = defaultdict(Counter)

    def count(self, base: Base, alternation: Alternation, found: Counter[Alternation]) -> None:
        could, forms, times = self._could[alternation], found.total(), found[alternation]
        for ending in _endings(base, alternation):
            could[ending] += forms
            if times:
                self._did[alternation][ending] += times

    def of(self, base: Base, alternation: Alternation) -> float:
        could, did, rate = self._could[alternation], self._did[alternation], 0.0
        for ending in _endings(base, alternation):
            rate = (did[ending] + TRUST * rate) / (could[ending] + TRUST)
        return rate


def _endings(base: Base, alternation: Alternation) -> list[Hashable]:
    """Ever longer ones. Where the start changes, they are beginnings."""
    is_initial = alternation.start.old or alternation.start.new
    letters = base.spelling if is_initial else base.spelling[::-1]
    known = len(alternation.start.old if is_initial else alternation.end.old)
    return [
        (base.kind, letters[known : known + size]) for size in range(min(CONTEXT, len(letters)))
    ]
