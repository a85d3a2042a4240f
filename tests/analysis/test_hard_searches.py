"""Cycles and gaps stay cheap, and a search that is cut off still answers."""

import pytest
from support import brackets, word

import ecgc

SMALL = ecgc.Limits(size=40_000)
VALUES = "schema V roles v inner: V\n"


def unary(name, category, below, meaning="self.m <--> x.m"):
    return (
        f"construction {name} subcase of {category} constituents x: {below} meaning: V {meaning}\n"
    )


def rooted(category):
    """`good` has an analysis. `bad` has every tree that `good` has, and fails at the very top."""
    return (
        word("Good", parents=category, rest='meaning: V v <-- "1"')
        + word("Bad", parents=category, rest='meaning: V v <-- "2"')
        + f"construction Top constituents x: {category} meaning: V self.m <--> x.m\n"
        + 'construction ROOT constituents t: Top meaning: V t.m.v <-- "1"\n'
    )


def clique(size):
    return "general construction K meaning: V\n" + "".join(
        unary(f"U{i}", "K", "K") for i in range(size)
    )


def ring_of_pairs(size):
    return "".join(
        f"general construction K{i or ''} meaning: V\n"
        + "".join(unary(f"{twin}{i}", f"K{i or ''}", f"K{(i + 1) % size or ''}") for twin in "AB")
        for i in range(size)
    )


@pytest.mark.parametrize("cycles", [clique(60), ring_of_pairs(40)], ids=["clique", "ring"])
def test_many_constructions_in_a_cycle(cycles):
    grammar = ecgc.loads(VALUES + cycles + rooted("K"))
    good, bad = (grammar.analyze(text, top=3, limits=SMALL) for text in ("good", "bad"))
    assert (good.limit, bad.limit, len(good.analyses), len(bad.analyses)) == (None, None, 3, 0)
    assert brackets(good.best.roots[0]) == "ROOT(Top(Good))"
    generated = grammar.generate(good.best, limits=SMALL)
    assert (generated.texts, generated.limit) == (["good"], None)


def test_a_construction_is_not_used_twice_though_that_would_score_better():
    wrap = "self.m.inner <--> x.m"
    source = (
        VALUES + "general construction K meaning: V\n"
        + word("A", parents="K", rest='meaning: V v <-- "a"')
        + "//@ count 99\n" + unary("Cheap", "K", "K", wrap + ' v <-- "w"')
        + unary("Dear", "K", "K", wrap + ' v <-- "w"')
        + 'construction ROOT constituents k: K meaning: V k.m.v <-- "w" k.m.inner.v <-- "w"\n'
    )  # fmt: skip
    trees = {brackets(a.roots[0]) for a in ecgc.loads(source).analyze("a", top=9).analyses}
    assert trees == {"ROOT(Cheap(Dear(A)))", "ROOT(Dear(Cheap(A)))"}


def test_a_filler_that_clashes_with_its_gap_is_found_out_once():
    grammar = ecgc.loads(
        VALUES
        + "general construction K\n"
        + word("A", parents="K")
        + word("Who", rest="meaning: V")
        + word("Saw")
        + "construction Pair subcase of K constituents l: K r: K form l before r\n"
        "construction Seeing subcase of K constituents s: Saw o: Who [1.0, 0.5] form s before o\n"
        '  meaning o.m.v <-- "object"\n'
        "construction ROOT constituents extraposed w: Who k: K form w before k\n"
        '  meaning w.m.v <-- "subject"\n'
    )
    result = grammar.analyze("who " + "a " * 18 + "saw", limits=SMALL)
    assert (result.limit, result.analyses) == (None, ())


AMBIGUOUS = (
    "general construction X\n"
    + word("A", parents="X")
    + "".join(
        f"construction P{i} subcase of X constituents l: X r: X form l before r\n" for i in range(4)
    )
)


def test_past_a_limit_there_is_still_a_complete_analysis():
    result = ecgc.loads(AMBIGUOUS).analyze("a " * 60, limits=SMALL)
    assert result.limit == "size" and result.best.complete
    assert result.best.roots[0].end == 60


def test_past_a_limit_a_partial_analysis_has_pieces():
    result = ecgc.loads(AMBIGUOUS).analyze("a a a a a zip " * 20, partial=True, limits=SMALL)
    assert result.limit == "size"
    assert result.best.skipped == tuple(range(5, 120, 6))
    assert len(result.best.roots) <= 40


def test_pieces_are_not_passed_off_as_an_analysis():
    grammar = ecgc.loads(AMBIGUOUS + word("B") + "construction ROOT constituents x: X")
    result = grammar.analyze("a " * 60 + "b", limits=SMALL)
    assert (result.limit, result.analyses) == ("size", ())
    assert grammar.explain("a " * 60 + "b", limits=SMALL).pieces[-1].name == "B"


def test_the_profile_of_a_search_that_is_cut_off():
    profile = ecgc.loads(AMBIGUOUS).profile("a " * 200, limits=ecgc.Limits(size=300))
    assert profile.costs.keys() == {"P0", "P1", "P2", "P3"}
    assert all(cost.edges for cost in profile.costs.values())


def test_there_are_pieces_however_little_time_is_given():
    result = ecgc.loads(AMBIGUOUS).analyze("a a a", partial=True, limits=ecgc.Limits(seconds=0))
    assert (result.limit, [root.name for root in result.best.roots]) == ("time", ["A"] * 3)
