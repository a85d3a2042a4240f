"""A corpus of single forms, as UniMorph has them, where nothing needs to be aligned."""

from collections.abc import Sequence

from ecgc.learning.induction.affixes import LOOSELY, are_kindred
from ecgc.learning.induction.anchoring import FEW, drop_idle_marks
from ecgc.learning.induction.clues import Known
from ecgc.learning.induction.pairs import CARRIED, SILENT, Pair, Stretch
from ecgc.text import fold

LONGEST_FORM = 3
"""In words, on average."""
MOSTLY = 0.75


def is_table(pairs: Sequence[Pair]) -> bool:
    """Whether each pair is a few words that spell its one node, whose constants they do not."""
    if len(pairs) <= FEW or sum(len(pair.words) for pair in pairs) > LONGEST_FORM * len(pairs):
        return False
    if not all(atom.constant for pair in pairs for atom in pair.atoms[1:]):
        return False
    return sum(map(_is_form, pairs)) >= MOSTLY * len(pairs)


def _is_form(pair: Pair) -> bool:
    lemma, *features = (fold(atom.label) for atom in pair.atoms)
    text = fold(pair.text)
    is_copied = any(f" {feature} " in f" {text} " for feature in features)
    return (
        bool(features)
        and not is_copied
        and (len(pair.words) == 1 or are_kindred(lemma, text, LOOSELY))
    )


def anchor_whole(pairs: Sequence[Pair], known: Known) -> None:
    """Let all the words of each form mean all of its meaning together, as *has gone* does."""
    for pair in pairs:
        pair.anchors = (SILENT,) * len(pair.atoms)
    drop_idle_marks(pairs, known)
    for pair in pairs:
        if pair.words:
            pair.anchors = (Stretch(0, len(pair.words)), *[CARRIED] * (len(pair.atoms) - 1))
