"""Weights from counts: how much likelier a thing is in its context than it is in general."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log

from ecgc.analysis.word_weights import quoted
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.constructions import Constructions
from ecgc.learning.induction.edge_weights import edge_weights
from ecgc.learning.induction.neighbours import neighbour_weights
from ecgc.learning.induction.rules import Slot
from ecgc.learning.induction.shapes import Fragment, Use
from ecgc.learning.induction.smoothing import Chances, mixed, ratios, shares, smoothed
from ecgc.learning.induction.text_weights import Weighted, text_weights
from ecgc.project.weights import ANY, Feature

FAMILIAR = 5
"""A concept that was heard fewer times is not taken to prefer the slots that it was heard in."""
CLOSED, CLOSED_NOVELTY = 5, 0.1
"""A role is closed if it has had so many kinds of filler at most, and a new kind has under this
chance. That a word has never been an agent, among hundreds that have, says nothing of it."""
SLIGHT = 0.3
"""A smaller weight is not worth its line."""


def first_weights(
    uses: Sequence[Use], written: Constructions, family: Family, selection: float
) -> dict[Feature, float]:
    """Those of concepts in roles and in slots, and of words in spaces, in text and side by side."""
    uses = [use for use in uses if use.label in written.names and not use.is_guess]
    weights: dict[Feature, float] = defaultdict(float)
    found = (
        *((f, selection * weight) for f, weight in _role_weights(uses, family)),
        *_closed_role_weights(uses, family),
        *_slot_weights(uses, written, family),
        *_space_weights(uses, written),
        *edge_weights(uses, written, family),
        *neighbour_weights(uses, written),
        *text_weights(uses, written.text),
    )
    for feature, weight in found:
        weights[feature] += weight
    return {
        feature: round(weight, 1) for feature, weight in weights.items() if abs(weight) >= SLIGHT
    }


def _role_weights(uses: Sequence[Use], family: Family) -> Weighted:
    """First by the family of the role's holder, and then by the holder itself.

    What is expected without them is what fills the same slots whatever the holder is.
    """
    of_slot: dict[Slot, Counter[str]] = defaultdict(Counter)
    slots: dict[tuple[str, str], Counter[Slot]] = defaultdict(Counter)
    of_family: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    of_member: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for use in uses:
        for place, (holder, role, filler) in enumerate(_bonds(use)):
            kind = family(filler) or filler
            of_slot[use.label, place][kind] += 1
            slots[family(holder) or holder, role][use.label, place] += 1
            of_family[family(holder) or holder, role][kind] += 1
            if family(holder):
                of_member[holder, role][kind] += 1
    of_families: dict[tuple[str, str], Chances] = {}
    of_slots = {slot: shares(seen) for slot, seen in of_slot.items()}
    for (holder, role), seen in of_family.items():
        expected = mixed([(n, of_slots[slot]) for slot, n in slots[holder, role].items()])
        of_families[holder, role] = smoothed(seen, expected)
        for filler, ratio in ratios(seen, expected, ANY):
            yield Feature("role", holder, role, filler), ratio
    for (holder, role), seen in of_member.items():
        for filler, ratio in ratios(seen, of_families[family(holder), role], ANY):
            yield Feature("role", holder, role, filler), ratio


def _closed_role_weights(uses: Sequence[Use], family: Family) -> Weighted:
    """A role that has seldom had a new kind of filler resists one, whichever phrase fills it."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for use in uses:
        for _, role, filler in _bonds(use):
            seen[role][family(filler) or filler] += 1
    for role, kinds in seen.items():
        novelty = (1 + sum(count == 1 for count in kinds.values())) / (1 + kinds.total())
        if len(kinds) <= CLOSED and novelty < CLOSED_NOVELTY:
            yield Feature("role", ANY, role, ANY), log(novelty)
            yield from ((Feature("role", ANY, role, kind), -log(novelty)) for kind in kinds)


def _bonds(use: Use) -> Iterator[tuple[str, str, str]]:
    def concept(fragment: Fragment) -> str:
        if fragment.kind == "part":
            return use.parts[int(fragment.label)].concept
        return fragment.label if fragment.kind == "concept" else ""

    for holder, (role, inverse, filler) in use.of.meaning.edges() if use.parts else ():
        if role and concept(holder) and concept(filler):
            holder, filler = (filler, holder) if inverse else (holder, filler)
            yield concept(holder), role, concept(filler)


def _slot_weights(uses: Sequence[Use], written: Constructions, family: Family) -> Weighted:
    """For the concept of what fills a slot, beyond what the counts of its fillers say."""
    of_label: dict[int, Counter[str]] = defaultdict(Counter)
    of_slot: dict[Slot, Counter[str]] = defaultdict(Counter)
    heard: Counter[str] = Counter()
    fillers: dict[Slot, Counter[int]] = defaultdict(Counter)
    for use in uses:
        if use.concept:
            kind = family(use.concept) or use.concept
            of_label[use.label][kind] += 1
            heard[kind] += not use.parts
            if use.parent and (use.parent.label, use.place) in written.parts:
                of_slot[use.parent.label, use.place][kind] += 1
                fillers[use.parent.label, use.place][use.label] += 1
    for (label, place), seen in of_slot.items():
        counts: dict[str, float] = defaultdict(float)
        for filler, times in fillers[label, place].items():
            share = times / max(1, of_label[filler].total())
            for kind, count in of_label[filler].items():
                counts[kind] += share * count
        expected = shares(counts)
        here = smoothed(seen, expected)
        for kind in counts:
            if not 0 < heard[kind] < FAMILIAR and max(counts[kind], seen[kind]) >= SLIGHT:
                feature = Feature("means", written.names[label], written.parts[label, place], kind)
                yield feature, log(here(kind) / expected(kind))


def _space_weights(uses: Sequence[Use], written: Constructions) -> Weighted:
    overall: Counter[str] = Counter()
    of_space: dict[Slot, Counter[str]] = defaultdict(Counter)
    for use in uses:
        for place, space in enumerate(use.spaces):
            overall.update(map(quoted, space))
            if space and (use.label, place) in written.spaces:
                of_space[use.label, place].update(map(quoted, space))
    for (label, place), seen in of_space.items():
        for word, ratio in ratios(seen, shares(overall), ANY):
            yield Feature("has", written.names[label], written.spaces[label, place], word), ratio
