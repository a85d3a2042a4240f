"""What follows from the figurative sentences of std:english."""

import pytest

import ecgc


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("France fell into a recession", ["in-state(France, Recession)"]),
        ("France is sliding into a recession", ["tending-to(France, Recession)"]),
        ("France didn't fall into a recession", []),
        ("Harry is in trouble", ["in-state(Harry, Trouble)"]),
        ("Harry was in trouble", []),
        ("the war pushed France into debt", ["in-state(France, Debt)"]),
        ("the noise gave Mary a headache", ["in-state(Mary, Headache)"]),
        ("Mary caught the flu", ["in-state(Mary, Flu)"]),
        ("Mary grasped the idea", ["understands(Mary, Idea)"]),
        ("prices rose", ["more(Price)"]),
        ("prices are falling", ["less(Price)"]),
        ("prices will rise", []),
        ("Christmas is coming", ["nearing(Christmas, ThePresent)"]),
        ("the years passed", ["lies-in(Year, ThePast)"]),
        ("we reached the weekend", ["lies-in(ThePresent, Weekend)"]),
        ("Harry fell into a hole", ["at(Harry, Hole)"]),
        ("Harry barely walked, let alone ran", []),
    ],
)
def test_all_that_comes_to_hold(english, text, facts):
    conclusions = ecgc.simulate(english.analyze(text).best).conclusions
    assert [str(fact) for fact, _, tokens in conclusions if tokens] == facts


def test_the_construction_moves_the_napkin(english):
    simulation = ecgc.simulate(english.analyze("Mary sneezed the napkin off the table").best)
    assert simulation.held("at", "Napkin", "Table")
    assert not simulation.holds("at", "Napkin", "Table")
