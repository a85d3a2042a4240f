"""Weights for the idle word just outside a phrase, which may mark the role of the part beside it.

In "from Oslo to Rome", where no word stands for the journey, the phrase begins only at *Oslo*.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log

from ecgc.analysis.word_weights import quoted
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.constructions import Constructions
from ecgc.learning.induction.markers import FEWEST
from ecgc.learning.induction.rules import Slot
from ecgc.learning.induction.shapes import Use
from ecgc.learning.induction.smoothing import mixed, shares, smoothed
from ecgc.learning.induction.text_weights import Weighted
from ecgc.project.weights import SIDES, Feature, FeatureKind


def edge_weights(uses: Sequence[Use], written: Constructions, family: Family) -> Weighted:
    """How much likelier a word is beside a slot than beside the same concepts in any slot."""
    for side in SIDES:
        of_kind: dict[str, Counter[str]] = defaultdict(Counter)
        of_slot: dict[Slot, Counter[str]] = defaultdict(Counter)
        kinds: dict[Slot, Counter[str]] = defaultdict(Counter)
        for use in uses:
            if use.parent and use.parent.head is not use and _is_at_edge(use, side):
                word, kind = _idle_beside(use, side), family(use.concept) or use.concept
                of_kind[kind][word] += 1
                of_slot[use.parent.label, use.place][word] += 1
                kinds[use.parent.label, use.place][kind] += 1
        for slot in filter(written.parts.__contains__, of_slot):
            expected = mixed([(n, shares(of_kind[kind])) for kind, n in kinds[slot].items()])
            here = smoothed(of_slot[slot], expected)
            common = {w for kind in kinds[slot] for w, n in of_kind[kind].items() if n >= FEWEST}
            for word in sorted(filter(None, common)):
                feature = Feature(side, written.names[slot[0]], written.parts[slot], word)
                yield feature, log(here(word) / expected(word))


def _is_at_edge(use: Use, side: FeatureKind) -> bool:
    """A sentence has no edge, since the words around its parts are its own."""
    parent = use.parent
    if not (parent and parent.parent):
        return False
    return use.place == (0 if side == "after" else len(parent.parts) - 1)


def _idle_beside(use: Use, side: FeatureKind) -> str:
    """The idle word that a use comes after or before, if there is one."""
    while use.parent and _is_at_edge(use, side):
        use = use.parent
    assert use.parent
    space = use.parent.spaces[use.place + (side == "before")]
    return quoted(space[-1 if side == "after" else 0]) if space else ""
