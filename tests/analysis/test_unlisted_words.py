"""Words that name their own concepts, and words that are spelled nearly as listed ones are."""

import pytest
from click.testing import CliRunner
from support import compiled

import ecgc
from ecgc.cli import main
from ecgc.meaning import read_meaning, same
from ecgc.text.likeness import nearest_spellings

NAMING = """
schema Thing roles number
//@ names {}
construction Unknown
  form orth guesses "(?<stem>\\p{{L}}+)s"
  meaning: Thing self.m.number <-- "plural"
""".format

NEAR = """
schema Mushroom
schema Seven
schema Count
//@ approximate {}
general construction Topping
construction MushroomWord subcase of Topping form orth <-- "mushroom" meaning: Mushroom
construction Code subcase of Topping form orth <-- "mix1234" meaning: Count
construction SevenWord form orth <-- "seven" meaning: Seven
""".format


@pytest.mark.parametrize(
    ("naming", "concept"),
    [("{stem}-01", "Wug-01"), ("n_{stem} lowercase", "n_wug"), ("A_{stem} uppercase", "A_WUG")],
)
def test_a_word_names_its_concept(naming, concept):
    best = ecgc.loads(NAMING(naming)).analyze("Wugs").best
    assert same(best.meaning, read_meaning(f'(x / {concept} :number "plural")'))


@pytest.mark.parametrize(
    "source",
    [
        NAMING(""),
        NAMING("{stam}"),
        NAMING("{stem} small"),
        '//@ names {orth}\nconstruction Hoot form orth <-- "hoot"',
        NEAR("much"),
        NEAR("-1"),
    ],
)
def test_a_line_that_cannot_hold_gets_a_warning(source):
    assert [problem.code for problem in compiled(source).diagnostics] == ["bad-annotation"]


@pytest.mark.parametrize("word", ["mushrooms", "mushrom", "Mushroons", "mushroie"])
def test_a_near_spelling_is_read_at_its_cost_and_reported(word):
    grammar = ecgc.loads(NEAR(2))
    result, exact = grammar.analyze(word), grammar.analyze("mushroom")
    assert same(result.best.meaning, exact.best.meaning)
    assert result.best.score == pytest.approx(exact.best.score - 2)
    assert (result.guessed, result.unknown, exact.unknown) == ((0,), (0,), ())


@pytest.mark.parametrize("word", ["seventy", "mustard", "mix1235", "mushy"])
def test_other_words_stay_unknown(word):
    assert ecgc.loads(NEAR(2)).analyze(word).unread == (0,)


def test_penman_output_tells_of_a_guess_on_standard_error(tmp_path):
    (tmp_path / "near.ecg").write_text(NEAR(2))
    arguments = [
        "analyze",
        str(tmp_path / "near.ecg"),
        "mushrom",
        "mushroom .",
        "--format",
        "penman",
    ]
    result = CliRunner().invoke(main, arguments)
    assert result.stderr == "guessed at `mushrom`: 'mushrom'\n"
    assert result.stdout.count("/ Mushroom") == 2


def test_an_ending_may_replace_another_after_a_long_enough_stem():
    assert nearest_spellings("старая", ["старый", "стол"]) == ["старый"]
    assert nearest_spellings("cart", ["card"]) == []


TIMES = """
construction Number form orth matches "\\d+"
construction Evening form orth <-- "pm"
construction Time constituents hour: Number half: Evening form hour.f meets half.f
construction AnyWord form orth matches ".+"
"""


@pytest.mark.parametrize(
    ("more", "text", "words"),
    [
        ("", "7pm", ("7", "pm")),
        ("", "7PM", ("7", "PM")),
        ("", "7am", ("7am",)),
        ("", "b7pm", ("b7pm",)),
        ('construction Show form orth <-- "7pm"', "7pm", ("7pm",)),
        ('construction Late form orth matches "\\d+pm"', "7pm", ("7pm",)),
    ],
)
def test_a_number_is_cut_from_a_listed_unit(more, text, words):
    assert ecgc.loads(TIMES + more).analyze(text).words == words


def test_a_guess_does_not_swallow_the_listed_words_of_unspaced_text():
    grammar = ecgc.loads(
        """
        general construction Part
        //@ weight -3
        construction Cat subcase of Part form orth <-- "猫"
        //@ weight -3
        construction Runs subcase of Part form orth <-- "跑"
        //@ weight -4
        construction Unknown subcase of Part form orth guesses "\\D+"
        construction More subcase of Part
          constituents first: Part rest: Part form first.f meets rest.f
        """
    )
    assert list(grammar.analyze("猫竟跑").best.words) == ["猫", "竟", "跑"]
