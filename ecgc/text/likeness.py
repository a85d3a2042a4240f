"""Which listed word an unknown one may be a slip for, or another form of."""

from collections.abc import Collection

LIKENESS = 0.91
"""By Jaro and Winkler's measure, which cares most for how two words begin. This lets a word of four
letters differ by an ending of one, and a word of ten by an ending of three or by two slips."""


def nearest_spellings(word: str, listed: Collection[str]) -> list[str]:
    """Those that are most like a word, if they are like enough. A number is like no other."""
    from rapidfuzz import process
    from rapidfuzz.distance import JaroWinkler

    if any(map(str.isdigit, word)):
        return []
    scorer = JaroWinkler.normalized_similarity
    found = process.extract(word, listed, scorer=scorer, processor=str.lower, score_cutoff=LIKENESS)
    others = [(spelling, likeness) for spelling, likeness, _ in found if spelling != word]
    return [spelling for spelling, likeness in others if likeness == others[0][1]]
