"""Which listed word an unknown one may be a slip for, or another form of."""

from collections.abc import Callable, Collection

LIKENESS = 0.91
"""By Jaro and Winkler's measure, which cares most for how two words begin. This lets a word of four
letters differ by an ending of one, and a word of ten by an ending of three or by two slips."""
STEM, SHORTEST_STEM = 0.66, 4
"""Failing that, one ending may stand in place of another: the two words begin alike for this share
of the longer one, and for so many letters."""


def nearest_spellings(word: str, listed: Collection[str]) -> list[str]:
    """Those that are most like a word, if they are like enough. A number is like no other."""
    from rapidfuzz import process
    from rapidfuzz.distance import JaroWinkler, Prefix

    if any(map(str.isdigit, word)):
        return []

    def nearest(scorer: Callable[..., float], least: float) -> list[str]:
        found = process.extract(
            word, listed, scorer=scorer, processor=str.lower, score_cutoff=least
        )
        others = [(spelling, likeness) for spelling, likeness, _ in found if spelling != word]
        return [spelling for spelling, likeness in others if likeness == others[0][1]]

    close = nearest(JaroWinkler.normalized_similarity, LIKENESS)
    if close or len(word) <= SHORTEST_STEM:
        return close
    # An ending that is only added may well make another word, as that of `seventy` does.
    alike = nearest(Prefix.normalized_similarity, STEM)
    return [other for other in alike if not (word.startswith(other) or other.startswith(word))]
