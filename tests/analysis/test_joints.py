"""Constructions inside words."""

import json
import unicodedata

import pytest

import ecgc
from ecgc.render.explanation import explanation_text

SWAHILI = """
schema Party
schema Speaker subcase of Party
schema Hearer subcase of Party
schema Child subcase of Party
schema Act roles doer: Party done: Party time polarity

general construction Subject meaning: Party
construction Ni subcase of Subject form orth <-- "ni" meaning: Speaker
construction U subcase of Subject form orth <-- "u" meaning: Hearer
general construction Object meaning: Party
construction Ku subcase of Object form orth <-- "ku" meaning: Hearer
general construction Tense constructional roles time
construction Na subcase of Tense constructional time <-- "present" form orth <-- "na"
construction Li subcase of Tense constructional time <-- "past" form orth <-- "li"
general construction Root meaning: Act
words subcase of Root meaning: Act
  "penda" as Love
  "ona" as See
construction Sana form orth <-- "sana"

construction Verb
  constituents subject: Subject tense: Tense optional object: Object root: Root
  form subject.f joins tense.f tense.f joins object.f object.f joins root.f
  meaning: Act
    self.m <--> root.m
    self.m.doer <--> subject.m
    self.m.done <--> object.m
    self.m.time <--> tense.time
construction Clause
  constituents verb: Verb degree: Sana
  form verb.f meets degree.f
  meaning self.m <--> verb.m
"""

COMPOUNDS = """
schema Thing roles kind
general construction Noun meaning: Thing
words subcase of Noun meaning: Thing
  "Haus" as House
  "Tür" as Door
  "Straße" as Street
  "Essen" as Meal
  "İstanbul" as Istanbul
  "ırmak" as River
  "ice cream" as IceCream
construction Essen-Verb form orth <-- "essen"
construction Compound subcase of Noun
  constituents first: Noun head: Noun
  form first.f joins head.f
  meaning self.m <--> head.m self.m.kind <--> first.m
"""

AFFIXES = """
schema Deed roles time doer
schema Say subcase of Deed
construction Ge form orth <-- "ge"
construction T form orth <-- "t"
general construction Stem meaning: Deed
construction Sag subcase of Stem form orth <-- "sag" meaning: Say
//@ weight -5
construction Guessed subcase of Stem form orth guesses "[a-z]+"
construction Participle
  constituents prefix: Ge stem: Stem suffix: T
  form prefix.f joins stem.f stem.f joins suffix.f
  meaning self.m <--> stem.m self.m.time <-- "past"

schema Year roles value
construction Digits form orth matches "[0-9]+"
construction Er form orth <-- "er"
construction Decade
  constituents year: Digits suffix: Er
  form year.f joins suffix.f
  meaning: Year self.m.value <--> year.f.orth
"""


@pytest.fixture(scope="module")
def swahili():
    return ecgc.loads(SWAHILI)


@pytest.fixture(scope="module")
def compounds():
    return ecgc.loads(COMPOUNDS)


def test_a_chain_of_prefixes_with_one_absent(swahili):
    best = swahili.analyze("Ninakupenda sana!").best
    assert best.words == ("Ni", "na", "ku", "penda", "sana", "!")
    assert (best.at("m.done").type, best.at("m.time").value) == ("Hearer", "present")
    assert [best.text_of(each) for each in best.constructs[:3]] == [
        "Ninakupenda sana",
        "Ninakupenda",
        "Ni",
    ]
    assert swahili.analyze("uliona").best.at("m.time").value == "past"


@pytest.mark.parametrize(
    "text", ["ni napenda", "ninapendasana", "nanipenda", "nipenda", "pendani", "ni", "na", "ni,na"]
)
def test_known_pieces_that_do_not_fit_are_not_unknown(swahili, text):
    result = swahili.analyze(text)
    assert not result
    assert result.unknown == ()


def test_a_stem_is_a_sentence_by_itself(swahili):
    assert swahili.analyze("penda")


def test_a_word_with_an_unknown_piece_is_unknown_as_a_whole(swahili):
    result = swahili.analyze("ninapenda ninasoma sana", partial=True)
    assert [result.words[at] for at in result.unknown] == ["ninasoma"]
    best = result.best
    assert [best.text_of(root) for root in best.roots] == ["ninapenda", "sana"]
    assert [best.words[at] for at in best.skipped] == ["ninasoma"]


def test_a_partial_analysis_passes_over_a_stray_affix(swahili):
    best = swahili.analyze("nininapenda", partial=True).best
    assert ([best.text_of(root) for root in best.roots], best.skipped) == (["ninapenda"], (0,))


def test_frames_have_the_offsets_of_pieces(swahili):
    [analysis] = json.loads(swahili.analyze(" ninakupenda").to_json())["analyses"]
    assert analysis["words"] == ["ni", "na", "ku", "penda"]
    [love] = (frame for frame in analysis["frames"] if frame["type"] == "Love")
    assert love["span"] == [7, 12]
    assert {r["role"]: r["span"] for r in love["roles"]} == {"doer": [1, 3], "done": [5, 7]}


@pytest.mark.parametrize(
    ("text", "first", "head"),
    [
        ("Haustür", "House", "Door"),
        ("HAUSTÜR", "House", "Door"),
        (unicodedata.normalize("NFD", "Türhaus"), "Door", "House"),
        ("Haus\N{SOFT HYPHEN}tür", "House", "Door"),
        ("Haus-Tür", "House", "Door"),
        ("STRASSEHAUS", "Street", "House"),
        ("Hausessen", "House", "Meal"),
        ("İSTANBULIRMAK", "Istanbul", "River"),
        ("istanbul'ırmak", "Istanbul", "River"),
        ("ice creamhaus", "IceCream", "House"),
        ("Hausice  cream.", "House", "IceCream"),
    ],
)
def test_compounds_in_any_case(compounds, text, first, head):
    [best] = compounds.analyze(text, top=3).analyses
    assert (best.at("m.kind").type, best.at("m").type) == (first, head)
    left, right = (best.characters(child) for child in best.roots[0].children)
    assert (left[0], right[1]) == (0, len(text.rstrip(".")))
    assert right[0] - left[1] in (0, 1)


def test_a_compound_is_written_with_one_capital(compounds):
    assert compounds.generate("(d / Door :kind (h / House))").sentences[0].text == "Haustür"


def test_words_are_generated_joined(swahili):
    meaning = '(l / Love :doer (s / Speaker) :done (h / Hearer) :time "past")'
    texts = [each.text for each in swahili.generate(meaning, top=5).sentences]
    assert texts == ["nilikupenda", "nilikupenda sana"]
    for text, _ in swahili.sample(10).sentences:
        assert text.removesuffix(" sana").isalpha()


def test_a_circumfix_around_a_listed_stem_and_a_guessed_one():
    grammar = ecgc.loads(AFFIXES)
    assert [a.at("m").type for a in grammar.analyze("gesagt", top=3).analyses] == ["Say"]
    result = grammar.analyze("gemacht", top=3)
    assert ("ge", "mach", "t") in [each.words for each in result.analyses]
    assert result.unknown == result.guessed == (0,)


@pytest.mark.parametrize("text", ["1990er", "1990'er"])
def test_a_pattern_takes_a_suffix(text):
    assert ecgc.loads(AFFIXES).analyze(text).best.at("m.value").value == "1990"


def test_a_grammar_without_joins_cuts_no_word():
    result = ecgc.loads(COMPOUNDS.replace("joins", "meets")).analyze("Haustür")
    assert (result.words, result.unknown) == (("Haustür",), (0,))


def test_joins_is_a_name_where_no_operator_fits():
    grammar = ecgc.loads("schema joins roles joins other constraints other <--> joins joins <-- x")
    assert "joins" in grammar.schemas


@pytest.mark.parametrize(
    ("text", "kind", "message"),
    [
        ("ni napenda", "spacing", '"na" would have to join "ni", with no space between'),
        ("ninapendasana", "spacing", '"ninapenda" and "sana" would have to be two words'),
        ("na", "spacing", "`Na` is an affix"),
        ("nanipenda", "order", '"ni" (`subject`) would have to come before "na"'),
        ("nipenda", "missing", 'before "penda" it needs `tense: Tense`'),
    ],
)
def test_explain_says_why_pieces_do_not_fit(swahili, text, kind, message):
    explanation = swahili.explain(text)
    [fault] = explanation.faults
    assert fault.kind == kind and message in fault.message
    assert explanation.result.text_between(fault.start, fault.end) == text


def test_explain_says_how_an_unknown_word_begins(swahili):
    assert "It begins with `ni` + `na`, and `soma` is left over" in explanation_text(
        swahili.explain("ninasoma")
    )


def test_affixes_that_spell_a_word_by_chance_do_not_keep_it_from_a_guess():
    grammar = ecgc.loads(SWAHILI + 'construction Name form orth guesses "[a-z]+"')
    result = grammar.analyze("nina")
    assert (result.best.roots[0].name, result.guessed) == ("Name", (0,))
