from textwrap import dedent

import pytest
from support import problems

import ecgc

PHRASES = """
schema Thing
  roles
    with
schema Tool subcase of Thing
schema Food subcase of Thing
schema Act subcase of Thing
  roles
    object

general construction Nominal meaning: Thing
general construction Verbal meaning: Act
general construction Noun subcase of Nominal

words
  subcase of Noun
  meaning: Tool
  "fork"
words
  subcase of Noun
  meaning: Food
  "pasta"
  "cheese"
construction Eats form orth <-- "eat" meaning: Act
construction With form orth <-- "with"

construction Transitive subcase of Verbal
  constituents
    verb: Eats
    object: Nominal
  form verb.f meets object.f
  meaning
    self.m <--> verb.m
    self.m.object <--> object.m

general construction Accompanied
  constituents
    word: With
    other: Nominal
  form word.f meets other.f
  meaning: Thing
    self.m.with <--> other.m

construction NounWith subcase of Accompanied, Nominal
  constituents
    head: Nominal
  form head.f meets word.f
  meaning self.m <--> head.m

construction VerbWith subcase of Accompanied, Verbal
  constituents
    head: Verbal
  form head.f meets word.f
  meaning self.m <--> head.m
"""


def names(analysis):
    return {construct.name for construct in analysis.constructs}


def scores(weights, sentence="eat pasta with fork"):
    """By the construction that takes the "with"."""
    result = ecgc.loads(PHRASES + dedent(weights)).analyze(sentence, top=5)
    assert [each.score for each in result.analyses] == sorted(
        (each.score for each in result.analyses), reverse=True
    )
    return {(names(a) & {"NounWith", "VerbWith"}).pop(): a.score for a in result.analyses}


@pytest.mark.parametrize(
    ("line", "to_noun", "to_verb"),
    [
        ("NounWith 2", 2, 0),
        ("Accompanied -1.5", -1.5, -1.5),
        ("Noun 1", 2, 2),
        ("Pasta-Noun 3", 3, 3),
        ("Transitive.object Noun 2", 0, 2),
        ("Transitive.object NounWith −2", -2, 0),
        ("Accompanied.other Fork-Noun 1", 1, 1),
        ("Transitive.object means Food 2", 2, 2),
        ("VerbWith.other means Tool 2", 0, 2),
        ("VerbWith.other means Food 2", 0, 0),
        ("Transitive.object has * -1", -3, -1),
        ('Transitive.object has "With" 2', 2, 0),
        ('Transitive.object starts "pasta" 2', 2, 2),
        ('Transitive.object ends "pasta" 2', 0, 2),
        ('Transitive.object before "" 2', 2, 0),
        ('NounWith.head after "eat" 2', 2, 0),
        ('Accompanied.word after "eat" 2', 0, 0),
        ('Noun after "eat" 2', 2, 2),
        ('Fork-Noun before "" 1', 1, 1),
        ('Fork-Noun after "eat" 1', 0, 0),
        ("Transitive.object has digits 2", 0, 0),
        ("Act :with Tool 2", 0, 2),
        ("Pasta :with Fork -2", -2, 0),
        ("* :with Tool 1", 1, 1),
        ("Food :with * 1", 1, 0),
        ("Act :object Pasta 0.5", 0.5, 0.5),
    ],
)
def test_a_weight_is_added_once_for_each_time_that_its_feature_holds(line, to_noun, to_verb):
    before, after = scores(""), scores(f"//@ weight {line}")
    assert after["NounWith"] - before["NounWith"] == pytest.approx(to_noun)
    assert after["VerbWith"] - before["VerbWith"] == pytest.approx(to_verb)


def test_concepts_choose_the_attachment_however_deep_their_words_lie():
    grammar = ecgc.loads(PHRASES + "//@ weight Act :with Tool 6\n//@ weight Food :with Food 6\n")
    assert "VerbWith" in names(grammar.analyze("eat pasta with fork").best)
    assert "VerbWith" not in names(grammar.analyze("eat pasta with cheese").best)
    best = grammar.analyze("eat pasta with cheese with fork").best
    assert best.meaning.match("(a / Act :with (f / Fork) :object (p / Pasta :with (c / Cheese)))")


def test_reranking_loses_no_analysis():
    sentence = "eat pasta" + " with fork" * 3
    plain = ecgc.loads(PHRASES).analyze(sentence, top=100)
    weighted = ecgc.loads(PHRASES + "//@ weight * :with Tool -40").analyze(sentence, top=100)
    assert len(plain.analyses) > 1
    assert {a.roots for a in weighted.analyses} == {a.roots for a in plain.analyses}


def test_a_bare_weight_holds_for_a_construction_a_list_and_a_word():
    source = """
    //@ weight -1
    general construction Word
    //@ weight -2
    construction A subcase of Word form orth <-- "a"
    //@ weight -4
    words
      subcase of Word
      "b"
      "c" //@ weight -8
    construction D form orth <-- "d"
    """
    grammar = ecgc.loads(dedent(source))
    plain = grammar.analyze("d").best.score
    found = [grammar.analyze(word).best.score - plain for word in "abc"]
    assert found == pytest.approx([-3, -5, -13])


@pytest.mark.parametrize(
    "line", ["Up 50", "Up.part Down 50", "Up.part means Thing 50", "Up.part has * 50"]
)
def test_a_cycle_cannot_raise_a_score_for_ever(line):
    source = f"""
    schema Thing
    general construction Any meaning: Thing
    construction A subcase of Any form orth <-- "a"
    construction Up subcase of Any
      constituents part: Any
    construction Down subcase of Any
      constituents part: Any
    //@ weight {line}
    """
    result = ecgc.loads(dedent(source)).analyze("a", top=10)
    assert result.limit is None
    assert {"Up", "A"} in map(names, result.analyses)


def test_a_project_reweighs_the_library_by_name():
    plain = ecgc.loads("import std:child").analyze("throw the ball").best
    weighted = ecgc.loads("import std:child\n//@ weight DeterminedNoun -3")
    assert weighted.analyze("throw the ball").best.score == pytest.approx(plain.score - 3)


@pytest.mark.parametrize(
    "line",
    [
        "2",
        "NounWith heavy",
        "NounWith 1e9",
        "NounWith nan",
        "NounWit 1",
        "NounWith.hed Noun 1",
        "NounWith.head Food 1",
        "NounWith.head means Noun 1",
        "Act :with Spoon 1",
        "Act with Tool 1",
        "Act :wit Tool 1",
        "NounWith.head starts fork 1",
        'NounWith after "eat" 1',
        'Noun starts "eat" 1',
    ],
)
def test_a_line_that_can_have_no_effect_gets_a_warning(line):
    assert problems(f"{PHRASES}\n//@ weight {line}\n") == [("bad-annotation", f"//@ weight {line}")]


def test_listed_words_can_be_named_without_a_warning():
    assert problems(f"{PHRASES}\n//@ weight Cheese-Noun 1\n//@ weight Cheese :with * 1") == []


def test_a_repeated_role_is_weighed_for_each_filler():
    source = PHRASES.replace("    with\n", "    repeated with\n").replace(
        "with <-->", "with includes"
    )
    plain = ecgc.loads(source).analyze("pasta with fork with fork").best.score
    weighted = ecgc.loads(source + "//@ weight Food :with Tool 3").analyze(
        "pasta with fork with fork"
    )
    assert weighted.best.score == pytest.approx(plain + 6)
