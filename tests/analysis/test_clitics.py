"""Words that are written against their neighbours."""

import unicodedata

import pytest

import ecgc
from ecgc.meaning import read_meaning, same

TRIPS = """
schema Trip roles goal
general construction Place
//@ enclitic
general construction Particle
construction To subcase of Particle form orth <-- "로"
construction LongTo subcase of Particle form orth <-- "으로"
construction OnFoot subcase of Particle form orth <-- "까지 걸어서"
construction Road subcase of Place form orth <-- "도로"
construction Bank subcase of Place form orth <-- "강으"
construction Named subcase of Place form orth guesses "\\p{L}+"
construction ROOT
  constituents place: Place optional particle: Particle [0.5]
  form place.f meets particle.f
  meaning: Trip self.m.goal <--> place.f.text
"""

HEBREW = """
schema House
schema Both roles what
//@ proclitic
construction And form orth <-- "ו"
//@ enclitic
construction Too form orth <-- "ה"
construction HouseWord form orth <-- "בית" meaning: House
construction ROOT
  constituents and: And noun: HouseWord too: Too
  form and.f meets noun.f noun.f meets too.f
  meaning: Both self.m.what <--> noun.m
"""


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("서울로", "서울"),
        ("부산으로", "부산"),
        ("강으로", "강으"),
        ("도로", "도로"),
        ("도로로", "도로"),
        ("서울 로", "서울"),
        ("서울까지 걸어서", "서울"),
    ],
)
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_enclitic_comes_off_an_unlisted_word(text, goal, form):
    best = ecgc.loads(TRIPS).analyze(unicodedata.normalize(form, text)).best
    assert same(best.meaning, read_meaning(f'(t / Trip :goal "{goal}")'))


def test_a_pattern_can_take_a_word_that_only_ends_like_a_clitic():
    grammar = ecgc.loads(TRIPS.replace("optional particle: Particle [0.5]", "particle: Particle"))
    assert same(grammar.analyze("종로 로").best.meaning, read_meaning('(t / Trip :goal "종로")'))


def test_a_word_can_have_a_clitic_at_each_end():
    assert ecgc.loads(HEBREW).analyze("וביתה").best
    assert not ecgc.loads(HEBREW).analyze("הביתו")
    assert not ecgc.loads(HEBREW.replace("//@ proclitic", "")).analyze("וביתה")


def test_generation_writes_clitics_against_their_host():
    [wording] = ecgc.loads(HEBREW).generate("(b / Both :what (h / House))").sentences
    assert wording.text == "וביתה"


def test_an_argument_is_warned_of(tmp_path):
    (tmp_path / "g.ecg").write_text(HEBREW.replace("proclitic", "proclitic 2"), encoding="utf-8")
    assert [each.code for each in ecgc.check(tmp_path / "g.ecg")] == ["bad-annotation"]
