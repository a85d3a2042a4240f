"""Of sentences that score alike, those that keep the meaning's order of modifiers come first.

A grammar seldom orders adjectives, and "the big red cat" should not come back as "the red big cat".
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, islice

from ecgc.analysis.meanings import meaning_of
from ecgc.generation.wording import Wording
from ecgc.meaning import Meaning

MOST_TIES = 24
"""So many sentences of one score are compared: all orders of four modifiers."""


def in_given_order(wordings: Iterator[Wording], meaning: Meaning) -> Iterator[Wording]:
    """The same sentences, best first, with ties settled by the order of modifiers."""
    given = _modifiers(meaning)
    if not given:
        yield from wordings
        return
    for _, tied in groupby(wordings, lambda wording: wording.score):
        others = []
        for wording in islice(tied, MOST_TIES):
            if _modifiers(meaning_of(wording.analysis)) == given:
                yield wording
            else:
                others.append(wording)
        yield from others
        yield from tied


def _modifiers(meaning: Meaning) -> set[tuple[str, ...]]:
    """For each node that several modifiers have in one role, their concepts in order."""
    reached = meaning.reach(meaning.tops)
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for holder, role, filler in meaning.edges:
        is_lone_word = len(meaning.items[holder].roles) == 1
        if is_lone_word and holder not in reached:
            groups[filler, role].append(meaning.items[holder].concept)
    return {tuple(concepts) for concepts in groups.values() if len(concepts) > 1}
