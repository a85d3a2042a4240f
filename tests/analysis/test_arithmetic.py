"""Constraints that calculate: `value <-- a + b`."""

import pytest
from support import problems

import ecgc
from ecgc.text.numbers import calculate

NUMBERS = r"""
schema Number roles value
general construction Numeral meaning: Number
construction Digits subcase of Numeral
  form orth matches "(?<digits>[\d.]+)(,(?<digits>\d{3}))*"
  meaning value <--> f.digits
construction Dozen subcase of Numeral form orth <-- "dozen" meaning value <-- "12"
construction Many subcase of Numeral form orth <-- "many"
construction Over form orth <-- "over"
construction Product subcase of Numeral
  constituents count: Digits unit: Numeral
  form count.f meets unit.f
  meaning value <-- count.m.value * unit.m.value
construction Share subcase of Numeral
  constituents whole: Dozen over: Over parts: Digits
  form whole.f meets over.f over.f meets parts.f
  meaning value <-- whole.m.value / parts.f.text
"""


@pytest.mark.parametrize(
    ("words", "value"),
    [("1,200,000", "1200000"), ("1.5 dozen", "18"), ("2 3 dozen over 8", "9"), ("2 many", None)],
)
def test_values_are_calculated_from_the_words_up(words, value):
    assert ecgc.loads(NUMBERS).analyze(words).best.at("m.value").value == value


@pytest.mark.parametrize("words", ["dozen over 0", "1.2.3 dozen"])
def test_what_cannot_be_calculated_is_no_analysis(words):
    assert not ecgc.loads(NUMBERS).analyze(words)


def test_a_result_can_be_tested():
    gross = ecgc.loads(
        NUMBERS + 'construction ROOT constituents n: Numeral meaning n.m.value <-- "144"'
    )
    assert gross.analyze("12 dozen")
    assert not gross.analyze("11 dozen")


def test_results_are_exact_and_plainly_written():
    assert calculate("0.1", "+", "0.20") == "0.3"
    assert calculate("07", "-", "7") == calculate("-1", "*", "0") == "0"
    assert calculate("٢", "*", "1000000000000") == "2000000000000"
    assert calculate("15", "%", "12") == "3"
    assert calculate("1", "/", "3") == "0.333333333333"
    assert calculate("9" * 99, "*", "9" * 99) is None


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("bad-constraint", 'construction A meaning: Number value <-- value + "ten"'),
        ("bad-constraint", 'schema A roles a b constraints a <-- b - "1"'),
        ("unknown-role", 'construction A meaning: Number value <-- "1" + self.m.valu'),
    ],
)
def test_a_bad_calculation_is_one_error(code, line):
    assert problems(NUMBERS + line) == [(code, line)]
