"""Words that name their own concepts, and words that are spelled nearly as listed ones are."""

import pytest
from click.testing import CliRunner
from support import compiled

import ecgc
from ecgc.cli import main
from ecgc.meaning import read_meaning, same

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


@pytest.mark.parametrize("word", ["mushrooms", "mushrom", "Mushroons"])
def test_a_near_spelling_is_read_at_its_cost_and_reported(word):
    grammar = ecgc.loads(NEAR(2))
    result, exact = grammar.analyze(word), grammar.analyze("mushroom")
    assert same(result.best.meaning, exact.best.meaning)
    assert result.best.score == pytest.approx(exact.best.score - 2)
    assert (result.guessed, result.unknown, exact.unknown) == ((0,), (0,), ())


@pytest.mark.parametrize("word", ["seventy", "mustard", "mix1235"])
def test_other_words_stay_unknown(word):
    assert ecgc.loads(NEAR(2)).analyze(word).unread == (0,)


def test_penman_output_tells_of_a_guess_on_standard_error(tmp_path):
    (tmp_path / "near.ecg").write_text(NEAR(2))
    arguments = ["analyze", str(tmp_path / "near.ecg"), "mushrom", "mushroom", "--format", "penman"]
    result = CliRunner().invoke(main, arguments)
    assert result.stderr == "guessed at `mushrom`: 'mushrom'\n"
    assert result.stdout.count("/ Mushroom") == 2
