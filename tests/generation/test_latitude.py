"""What the generator leaves out or assumes when a meaning comes from another language."""

import pytest

import ecgc

TENSED = """
//@ grammatical time past present
//@ assume time past if aspect perfective
//@ assume time present
//@ grammatical aspect perfective
schema Running
  roles
    runner
    time
    aspect
    polarity

//@ grammatical number singular plural
//@ assume number singular
schema Dog
  roles
    number

general construction Noun
  meaning: Dog
construction OneDog subcase of Noun
  form orth <-- "dog"
  meaning number <-- "singular"
construction Dogs subcase of Noun
  form orth <-- "dogs"
  meaning number <-- "plural"
construction AnyDog subcase of Noun
  form orth <-- "dogkind"

general construction Verb
  meaning: Running
construction Ran subcase of Verb
  form orth <-- "ran"
  meaning time <-- "past"
construction Runs subcase of Verb
  form orth <-- "runs"
  meaning time <-- "present"

construction ROOT
  constituents
    noun: Noun
    verb: Verb
  form noun.f meets verb.f
  meaning
    self.m <--> verb.m
    verb.m.runner <--> noun.m
"""


@pytest.fixture
def grammar(tmp_path):
    (tmp_path / "g.ecg").write_text(TENSED)
    return ecgc.load(tmp_path / "g.ecg")


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


def changes(result):
    return [(each.change, each.role, each.value) for each in result.adjustments]


def test_an_exact_sentence_has_no_adjustments(grammar):
    result = grammar.generate('(r / Running :time "past" :runner (d / Dog))', top=5)
    assert (result.texts, result.adjustments, result.remark) == (["dogkind ran"], (), None)


def test_only_what_the_grammar_must_say_is_assumed(grammar):
    result = grammar.generate("(r / Running :runner (d / Dog))", top=5)
    assert result.texts == ["dogkind runs"]
    assert result.remark == 'assumed `(r / Running :time "present")`'


def test_what_can_be_said_is_said_and_the_rest_is_reported(grammar):
    result = grammar.generate(
        '(r / Running :aspect "perfective" :runner (d / Dog :number "plural"))'
    )
    assert result.texts == ["dogs ran"]
    assert changes(result) == [("left out", "aspect", "perfective"), ("assumed", "time", "past")]
    assert result.to_dict()["adjustments"][0]["variable"] == "r"


@pytest.mark.parametrize(
    "content", [':polarity "negative"', ':aspect "habitual"', ':time "future"']
)
def test_content_is_never_left_out(grammar, content):
    result = grammar.generate(f"(r / Running {content} :runner (d / Dog))")
    assert not result
    assert not result.adjustments


def test_a_marginal_construction_is_a_last_resort():
    twins = TENSED + 'construction Dawg subcase of Slang\n  form orth <-- "dawg"\n'
    plain = (
        '//@ weight 3\ngeneral construction Slang subcase of Noun meaning number <-- "singular"\n'
    )
    meaning = '(r / Running :time "past" :runner (d / Dog :number "singular"))'
    assert ecgc.loads(twins + plain).generate(meaning, top=2).texts == ["dawg ran", "dog ran"]
    marked = ecgc.loads(twins + "//@ marginal\n" + plain)
    assert marked.generate(meaning, top=2).texts == ["dog ran", "dawg ran"]


@pytest.mark.parametrize(
    "noun", ["an apple", "a big apple", "an old book", "a university", "an hour"]
)
def test_english_chooses_its_article_by_the_next_word(english, noun):
    text = f"Mary wanted {noun}"
    assert english.generate(english.analyze(text).best).texts == [text]


@pytest.mark.parametrize(
    "text", ["the dog that Mary saw ran", "which red ball did he throw?", "he wants to sleep"]
)
def test_the_search_for_plain_sentences_finds_what_the_full_one_does(english, text):
    best = english.analyze(text).best
    assert (
        english.generate(best).sentences[0].score
        == english.generate(best, top=2).sentences[0].score
    )


def test_exact_allows_no_adjustment(grammar):
    assert not grammar.generate("(r / Running :runner (d / Dog))", exact=True)


@pytest.mark.parametrize(
    ("note", "message"),
    [
        ("grammatical tim past", "`Event` has no role `tim`"),
        ("grammatical time", "this `grammatical` cannot be read"),
        ("assume time past unless aspect", "this `assume` cannot be read"),
    ],
)
def test_a_bad_annotation_gets_a_warning(tmp_path, note, message):
    (tmp_path / "g.ecg").write_text(f"//@ {note}\nschema Event\n  roles\n    time\n")
    found = ecgc.check(tmp_path / "g.ecg")
    assert [each.message for each in found if each.code == "bad-annotation"] == [message]


@pytest.mark.parametrize("text", ["大黑狗跑了", "黑大狗跑了", "新好大车来了"])
def test_adjectives_keep_their_order_where_the_grammar_does_not_mind(text):
    mandarin = ecgc.load("std:mandarin")
    assert mandarin.generate(mandarin.analyze(text).best.meaning.to_penman()).texts == [text]
