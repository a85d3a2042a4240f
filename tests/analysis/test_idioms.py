"""`ignore CHAIN` leaves a constituent or a node out of the meaning, wherever that is used."""

import pytest

import ecgc
from ecgc.meaning import read_meaning, same

WORDS = """
schema Thing
schema Bean subcase of Thing
schema Cat subcase of Thing
schema Known roles thing: Thing
schema Act roles actor: Thing time
schema Spill subcase of Act roles stuff: Thing
schema Tell subcase of Act

general construction Noun meaning: Thing
construction Beans subcase of Noun form orth <-- "beans" meaning: Bean
construction Cats subcase of Noun form orth <-- "cats" meaning: Cat
construction The form orth <-- "the" meaning: Known
general construction Spill meaning: Spill
construction Spills subcase of Spill form orth <-- "spill" meaning time <-- "present"
construction Spilled subcase of Spill form orth <-- "spilled" meaning time <-- "past"
construction NP
  constituents det: The noun: Noun
  form det before noun
  meaning
    self.m <--> noun.m
    det.m.thing <--> noun.m
general construction Idiom
  constituents subject: Noun verb: Spill object: NP
  form
    subject before verb
    verb before object
  meaning: Act
    self.m.actor <--> subject.m
    self.m.time <--> verb.m.time
    verb.m.actor <--> subject.m
    verb.m.stuff <--> object.m
    object.m <-- Bean
    {}
construction SpillTheBeans subcase of Idiom meaning: Tell
"""
IDIOM = WORDS.format("ignore verb ignore object")
TOLD = '(t / Tell :actor (c / Cat) :time "past")'
spilling = ecgc.loads(IDIOM)


def test_the_parts_are_in_no_output():
    analysis = spilling.analyze("cats spilled the beans").best
    assert same(read_meaning(TOLD), read_meaning(analysis.to_penman()))
    frames = [(frame.type, frame.span) for frame in analysis.frames]
    assert frames == [("Cat", (0, 4)), ("Tell", (5, 22))]
    _, semspec, frames = str(analysis).split("\n\n")
    assert semspec.split() == ["Tell", "actor:", "Cat", "time:", '"past"']
    assert frames == 'Tell "spilled the beans": actor "cats"'


def test_the_parts_still_have_to_fit():
    assert not spilling.analyze("cats spilled the cats")


def test_one_node_can_be_left_out_alone():
    grammar = ecgc.loads(WORDS.format("ignore verb.m"))
    meaning = grammar.analyze("cats spilled the beans").best.meaning
    assert {each.concept for each in meaning.instances()} == {"Tell", "Cat", "Known", "Bean"}


def test_the_idiom_is_generated_in_the_right_form():
    assert [each.text for each in spilling.generate(TOLD, top=5).sentences] == [
        "cats spilled the beans"
    ]


def test_a_context_need_not_have_the_parts(tmp_path):
    (tmp_path / "scene.penman").write_text(TOLD, "utf-8")
    best = spilling.analyze("cats spilled the beans", context=tmp_path / "scene.penman").best
    assert best.scores.precision == 1
    assert {each.referent for each in best.meaning.instances()} == {"t", "c"}


def test_it_is_checked_and_formatted(tmp_path):
    formatted = ecgc.format_source(IDIOM)
    assert "      ignore verb\n      ignore object\n" in formatted
    (tmp_path / "g.ecg").write_text(formatted, "utf-8")
    assert not ecgc.check(tmp_path / "g.ecg")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("ignore objekt", "unknown-role"),
        ("ignore verb.m.time", "bad-constraint"),
        ("ignore verb.f", "bad-constraint"),
        ("ignore self", "bad-constraint"),
    ],
)
def test_what_cannot_be_left_out(line, code):
    with pytest.raises(ecgc.InputError) as caught:
        ecgc.loads(WORDS.format(line))
    assert [problem.code for problem in caught.value.diagnostics] == [code]


def test_a_schema_leaves_nothing_out():
    with pytest.raises(ecgc.InputError, match="can be left out"):
        ecgc.loads("schema A roles m constraints ignore m")


def test_the_english_idiom():
    english = ecgc.load("std:english")
    meaning = english.analyze("Mary kicked the bucket").best.meaning
    assert meaning.top["content"].concept == "Die"
    assert not meaning.instances("Kick") and not meaning.instances("Bucket")
    wordings = {each.text for each in english.generate(meaning.to_penman(), top=20).sentences}
    assert {"Mary died", "Mary kicked the bucket"} <= wordings
