from itertools import permutations

import pytest
from hypothesis import given
from random_meanings import meanings

from ecgc.meaning import read_meaning
from ecgc.meaning.smatch import Smatch, smatch

WANT = "(w / want :ARG0 (b / boy) :ARG1 (g / go :ARG0 b))"


@pytest.mark.parametrize(
    ("expected", "found", "triples"),
    [
        (WANT, WANT.replace("boy", "Boy"), (7, 7, 7)),
        (WANT, "(x / want :ARG0 (y / boy) :ARG1 (z / football))", (5, 7, 6)),
        (WANT, "(g / go :ARG0 (b / boy) :ARG1-of (w / want :ARG0 b))", (6, 7, 7)),
        (WANT, "()", (0, 7, 0)),
        ("(a / A :r (b / B))", "(c / C :s (d / D :r (e / E)))", (1, 4, 6)),
        ("(r / rose :mod (w / white))", "(r / rose :domain-of (w / white))", (4, 4, 4)),
        ("(m / multi-sentence :snt1 (a / A) :snt2 (b / B))", "(b / B)", (1, 6, 2)),
    ],
)
def test_triples(expected, found, triples):
    assert smatch(read_meaning(expected), read_meaning(found)) == triples


def test_a_corpus_pools_its_triples():
    assert Smatch.total([Smatch(1, 1, 1), Smatch(0, 4, 2)]).f_score == 0.25


def triples_of(meaning, names):
    triples = {("top", names[meaning.tops[0]])}
    for node, (concept, roles) in meaning.items.items():
        triples.add((names[node], concept))
        for name, filler, constant in roles:
            triples.add((names[node], name, filler if constant else names[filler]))
    return triples


@given(meanings(most=3), meanings(most=3))
def test_no_more_is_matched_than_the_best_alignment_allows(expected, found):
    ours = triples_of(expected, dict(zip(expected.items, range(3), strict=False)))
    namings = (dict(zip(found.items, order, strict=False)) for order in permutations(range(3)))
    best = max(len(ours & triples_of(found, names)) for names in namings)
    score = smatch(expected, found)
    assert 0 < score.matched <= best
    assert (score.f_score == 1) == (2 * best == score.expected + score.found)
