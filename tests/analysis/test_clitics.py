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

CASES = """
schema Trip roles goal owner
//@ enclitic
general construction Case
construction Into subcase of Case form orth <-- "an"
construction Of subcase of Case form orth <-- "n"
construction Name form orth guesses "\\p{L}+"
construction Go form orth <-- "mene"
construction Am form orth <-- "olen"
construction Journey form orth <-- "matka"
general construction ROOT meaning: Trip
construction Going subcase of ROOT constituents go: Go name: Name case: Into
  form go.f meets name.f name.f meets case.f meaning self.m.goal <--> name.f.text
construction Owning subcase of ROOT constituents name: Name case: Of journey: Journey
  form name.f meets case.f case.f meets journey.f meaning self.m.owner <--> name.f.text
construction Being subcase of ROOT constituents am: Am name: Name
  form am.f meets name.f meaning self.m.owner <--> name.f.text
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


def test_generation_writes_a_clitic_against_copied_text():
    assert ecgc.loads(CASES).generate('(t / Trip :goal "Oulu")').sentences[0].text == "mene Ouluan"


@pytest.mark.parametrize(
    ("text", "role", "name", "words"),
    [
        ("mene Saaran", "goal", "Saar", ("mene", "Saar", "an")),
        ("Saaran matka", "owner", "Saara", ("Saara", "n", "matka")),
        ("olen Johan", "owner", "Johan", ("olen", "Johan")),
    ],
)
def test_the_analysis_chooses_among_the_cuts(text, role, name, words):
    result = ecgc.loads(CASES).analyze(text)
    assert same(result.best.meaning, read_meaning(f'(t / Trip :{role} "{name}")'))
    assert result.words == words


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (HEBREW.replace("proclitic", "proclitic 2"), "`proclitic` takes no arguments"),
        (HEBREW.replace("proclitic", "proclitc"), "there is no annotation `proclitc`"),
        (HEBREW + '//@ enclitic\nwords "li"', "`enclitic` is not read above a word list"),
    ],
)
def test_an_annotation_that_does_nothing_is_warned_of(tmp_path, source, message):
    (tmp_path / "g.ecg").write_text(source, encoding="utf-8")
    found = ecgc.check(tmp_path / "g.ecg")
    assert [each.message for each in found if each.code == "bad-annotation"] == [message]
