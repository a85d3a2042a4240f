"""Scripts without spaces, which the grammar cuts."""

import pytest

import ecgc

JAPANESE = """
schema Thing roles count
schema Act roles doer: Thing done: Thing time

general construction Noun meaning: Thing
words subcase of Noun meaning: Thing
  "猫" as Cat
  "魚" as Fish
  "ミルク" as Milk
  "Tシャツ" as Shirt
  "CD" as Disc
  "子" as Child
  "子猫" as Kitten
construction Digits form orth matches "[0-9]+([.][0-9]+)?"
construction Hiki form orth <-- "匹の"
construction Counted subcase of Noun
  constituents number: Digits counter: Hiki noun: Noun
  form number.f meets counter.f counter.f meets noun.f
  meaning self.m <--> noun.m self.m.count <--> number.f.orth
construction Ga form orth <-- "が"
construction Wo form orth <-- "を"

schema Voicing roles voiced
general construction Stem constructional: Voicing meaning: Act
words subcase of Stem meaning: Act
  "食べ" as Eat, voiced <-- "no"
  "飲ん" as Drink, voiced <-- "yes"
general construction Past constructional: Voicing
construction Ta subcase of Past constructional voiced <-- "no" form orth <-- "た"
construction Da subcase of Past constructional voiced <-- "yes" form orth <-- "だ"
construction Verb
  constructional
    constituents stem: Stem ending: Past
    constraints stem.voiced <--> ending.voiced
  form stem.f joins ending.f
  meaning: Act self.m <--> stem.m self.m.time <-- "past"

construction Clause
  constituents subject: Noun ga: Ga object: Noun wo: Wo verb: Verb
  form subject.f meets ga.f ga.f meets object.f object.f meets wo.f wo.f meets verb.f
  meaning self.m <--> verb.m verb.m.doer <--> subject.m verb.m.done <--> object.m
"""


def any_two(*words):
    lines = "\n".join(f'  "{word}" as W{number}' for number, word in enumerate(words))
    return ecgc.loads(f"""
general construction Word
construction Pair constituents a: Word b: Word form a.f meets b.f
words subcase of Word
{lines}
""")


@pytest.fixture(scope="module")
def japanese():
    return ecgc.loads(JAPANESE)


@pytest.mark.parametrize(
    ("text", "done"),
    [
        ("猫が魚を食べた。", "Fish"),
        ("猫 が 魚 を 食べた", "Fish"),
        ("猫が\N{IDEOGRAPHIC SPACE}魚を食べた", "Fish"),
        ("「猫が、ミルクを飲んだ！」", "Milk"),
        ("猫がTシャツを食べた", "Shirt"),
        ("猫がcdを食べた", "Disc"),
        ("猫が2.5匹の魚を食べた", "Fish"),
        ("猫か\N{COMBINING KATAKANA-HIRAGANA VOICED SOUND MARK}魚を食べた", "Fish"),
    ],
)
def test_mixed_scripts_with_and_without_spaces(japanese, text, done):
    [best] = japanese.analyze(text, top=3).analyses
    assert (best.at("m.doer").type, best.at("m.done").type) == ("Cat", done)


@pytest.mark.parametrize("text", ["猫が魚を食べだ", "猫が魚を食べ た", "が猫魚を食べた", "た"])
def test_what_does_not_fit(japanese, text):
    result = japanese.analyze(text)
    assert (bool(result), result.unknown) == (False, ())


@pytest.mark.parametrize(
    ("text", "unknown"),
    [
        ("猫が野菜を食べた", ["野菜"]),
        ("兎がミルクチョコを食べた", ["兎", "ミルクチョコ"]),
        ("猫がDVDを読む。", ["DVD", "読む"]),
        ("猫がりんご、バナナを食べた", ["りんご", "バナナ"]),
    ],
)
def test_unknown_stretches_are_named(japanese, text, unknown):
    for partial in (False, True):
        result = japanese.analyze(text, partial=partial)
        assert [result.words[at] for at in result.unknown] == unknown
        assert [text[slice(*result.offsets[at])] for at in result.unknown] == unknown


def test_it_is_generated_without_spaces(japanese):
    meaning = '(d / Drink :doer (k / Kitten) :done (m / Milk) :time "past")'
    assert [s.text for s in japanese.generate(meaning, top=3).sentences] == ["子猫がミルクを飲んだ"]
    assert not any(" " in text for text, _ in japanese.sample(5).sentences)


def test_each_analysis_has_its_own_words():
    result = any_two("研究", "研究生", "生命", "命").analyze("研究生命。", top=3)
    cuts = {("研究", "生命", "。"), ("研究生", "命", "。")}
    assert {each.words for each in result.analyses} == cuts
    assert result.words == result.best.words


def test_overlapping_words_leave_something_unknown():
    result = any_two("研究", "究生").analyze("研究生")
    assert [len(result.words[at]) for at in result.unknown] == [1]


@pytest.mark.parametrize(
    ("first", "second"), [("แมว", "กิน"), ("ខ្ញុំ", "ញ៉ាំ"), ("ແມວ", "ກິນ"), ("ကြောင်", "စား")]
)
def test_other_scripts(first, second):
    grammar = any_two(first, second)
    for gap in ("", " ", "\N{ZERO WIDTH SPACE}"):
        assert grammar.analyze(first + gap + second).best.words == (first, second)


def test_a_thai_vowel_stays_with_its_consonant():
    result = any_two("มว", "ก", "กิน").analyze("แมวกิน")
    assert [result.words[at] for at in result.unknown] == ["แมว"]


def test_words_that_are_spaced_by_hand_are_not_cut_again():
    grammar = any_two("吃", "饭", "吃饭", "好")
    assert grammar.analyze("吃饭 好", partial=True, top=9).analyses[-1].words == ("吃饭", "好")
    assert len(grammar.analyze("吃饭", top=9).analyses) == 2


def test_a_pattern_competes_with_the_words_that_it_overlaps():
    grammar = ecgc.loads("""
construction Number form orth matches "[一二三十]+"
construction Anything form orth matches ".+"
construction People form orth <-- "人"
construction Alone form orth <-- "一人"
construction Count constituents number: Number unit: People form number.f meets unit.f
""")
    for text, words in (("十一人", ("十一", "人")), ("三人", ("三", "人"))):
        counts = [a for a in grammar.analyze(text, top=9).analyses if a.roots[0].name == "Count"]
        assert [each.words for each in counts] == [words]
