"""Changes of anchors that only pay if many pairs make them together.

A word that stands for the wrong thing in many pairs is supported in each of them by all the others.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ecgc.learning.induction.anchoring import consistent
from ecgc.learning.induction.pairs import CARRIED, SILENT, Anchors, Pair, Stretch

FEWEST = 5
"""Fewer pairs can change one at a time."""
WORDLESS = 0.1
"""A kind of atom may need no word at all if it has none this often."""
TOGETHER = 0.8
"""An idle word may stand for a kind of atom that is silent in this share of its sentences."""

JointMove = Callable[[Pair], Anchors]
"""Gives the anchors that a pair has after it."""


def joint_moves(pairs: Sequence[Pair]) -> list[JointMove]:
    """Those that take words away from atoms, and then those that give words to silent atoms."""
    return [*_silencings(pairs), *_voicings(pairs)]


def _silencings(pairs: Sequence[Pair]) -> Iterator[JointMove]:
    """For each kind of atom that often has no word: of all its words, and of each common one."""
    nodes = Counter(atom.kind for pair in pairs for atom in pair.atoms)
    spoken: Counter[str] = Counter()
    senses: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        for atom, anchor in zip(pair.atoms, pair.anchors, strict=True):
            if anchor.start >= 0:
                spoken[atom.kind] += 1
                senses[atom.kind, pair.spelling(anchor)] += 1
    for kind, count in spoken.most_common():
        if FEWEST <= count <= (1 - WORDLESS) * nodes[kind]:
            yield partial(_silenced, kind, None)
    for (kind, spelling), count in senses.most_common():
        if FEWEST <= count < spoken[kind] <= (1 - WORDLESS) * nodes[kind]:
            yield partial(_silenced, kind, spelling)


def _silenced(kind: str, spelling: str | None, pair: Pair) -> Anchors:
    anchors = list(pair.anchors)
    for number in _atoms_of(pair, kind):
        if anchors[number].start >= 0 and spelling in (None, pair.spelling(anchors[number])):
            anchors[number] = CARRIED
    return _made_consistent(pair, anchors)


def _voicings(pairs: Sequence[Pair]) -> Iterator[JointMove]:
    """For each idle word, with each kind of atom that is usually silent beside it."""
    idle: Counter[str] = Counter()
    held = Counter(kind for pair in pairs for kind in {atom.kind for atom in pair.atoms})
    meetings: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        words = sorted({pair.words[position] for position in pair.idle_positions()})
        anchored = zip(pair.atoms, pair.anchors, strict=True)
        kinds = sorted({atom.kind for atom, anchor in anchored if anchor == SILENT})
        idle.update(words)
        meetings.update((kind, word) for word in words for kind in kinds)
    for (kind, word), count in meetings.most_common():
        is_everywhere = held[kind] >= TOGETHER * len(pairs)
        if count >= max(FEWEST, TOGETHER * idle[word]) and not is_everywhere:
            yield partial(_voiced, kind, word)


def _voiced(kind: str, word: str, pair: Pair) -> Anchors:
    anchors = list(pair.anchors)
    silent = [number for number in _atoms_of(pair, kind) if anchors[number] == SILENT]
    positions = (p for p in pair.idle_positions() if pair.words[p] == word) if silent else ()
    for number, position in zip(silent, positions, strict=False):
        anchors[number] = Stretch(position, position + 1)
    return _made_consistent(pair, anchors)


def _atoms_of(pair: Pair, kind: str) -> list[int]:
    return [number for number in pair.open_atoms() if pair.atoms[number].kind == kind]


def _made_consistent(pair: Pair, anchors: list[Stretch]) -> Anchors:
    return pair.anchors if tuple(anchors) == pair.anchors else consistent(pair, anchors)
