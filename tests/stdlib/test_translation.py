"""Twenty sentences go from each of four languages to each other one. They are model-written."""

from functools import cache
from itertools import permutations

import pytest

import ecgc

LANGUAGES = ("english", "turkish", "german", "mandarin")
SENTENCES = """
the man ran into the house | adam evin içine koştu | der Mann lief ins Haus | 男人跑进了房子
the girl walked out of the kitchen | kız mutfağın içinden yürüdü
  | das Mädchen spazierte aus der Küche | 女孩走出了厨房
Mary will go from the school to the park | Mary okuldan parka gidecek
  | Mary wird von der Schule zum Park gehen | 玛丽会从学校去公园
the children did not come | çocuklar gelmedi | die Kinder kamen nicht | 孩子们没来
did the bird fly to the garden? | kuş bahçeye uçtu mu | flog der Vogel zum Garten | 鸟飞到了花园吗
we are running to the city | biz şehre koşuyoruz | wir laufen zur Stadt | 我们往城市跑
two dogs swam | iki köpek yüzdü | zwei Hunde schwammen | 两只狗游泳了
the ball fell into the box | top kutunun içine düştü | der Ball fiel in die Kiste | 球掉进了盒子
they went home | onlar eve gittiler | sie gingen nach Hause | 他们回了家
I threw the red ball into the room | ben kırmızı topu odanın içine attım
  | ich warf den roten Ball ins Zimmer | 我把红球扔进了房间
the teacher put the cup on the table | öğretmen fincanı masaya koydu
  | der Lehrer legte die Tasse auf den Tisch | 老师把杯子放到了桌子上
do not push the chair into the room | sandalyeyi odanın içine itme
  | schieb den Stuhl nicht ins Zimmer | 别把椅子推进房间
Tom carried my bag out of the house | Tom benim çantamı evin içinden taşıdı
  | Tom trug meine Tasche aus dem Haus | 汤姆把我的包搬出了房子
the boy pulled the car to the school | oğlan arabayı okula çekti
  | der Junge zog das Auto zur Schule | 男孩把车拉到了学校
a woman gave the child a book | bir kadın çocuğa bir kitap verdi
  | eine Frau gab dem Kind ein Buch | 一个女人给了孩子一本书
give me an apple | bana bir elma ver | gib mir einen Apfel | 给我一个苹果
Anna sent a letter to the teacher | Anna öğretmene bir mektup gönderdi
  | Anna schickte dem Lehrer einen Brief | 安娜寄给了老师一封信
John will sell this horse to the student | John bu atı öğrenciye satacak
  | John wird dem Studenten dieses Pferd verkaufen | 约翰会卖给学生这匹马
she did not give us the key | o anahtarı bize vermedi | sie gab uns den Schlüssel nicht | 她没把钥匙给我们
did the friend bring you three cups? | arkadaş sana üç fincan getirdi mi
  | brachte der Freund dir drei Tassen | 朋友带给了你三个杯子吗
"""
ROWS = [row.split(" | ") for row in SENTENCES.replace("\n  |", " |").strip().splitlines()]
OTHERWISE = {
    # German has no progressive.
    ("wir laufen zur Stadt", "english"): "we run to the city",
    ("wir laufen zur Stadt", "turkish"): "biz şehre koşarız",
    ("wir laufen zur Stadt", "mandarin"): "我们跑到城市",
    # Turkish "o" has no gender, and before a noun it is first taken for "that".
    ("o anahtarı bize vermedi", "english"): "he did not give us that key",
    ("o anahtarı bize vermedi", "german"): "er gab uns jenen Schlüssel nicht",
    ("o anahtarı bize vermedi", "mandarin"): "他没给我们那把钥匙",
}


@cache
def grammar(language):
    return ecgc.load(f"std:{language}")


@cache
def said(meaning, language):
    return grammar(language).generate(meaning)


def translated(text, source, target):
    return said(grammar(source).analyze(text).best.meaning.to_penman(), target)


@pytest.mark.parametrize("row", ROWS, ids=[row[0] for row in ROWS])
def test_from_each_language_to_each_other(row):
    for (source, text), (target, usual) in permutations(zip(LANGUAGES, row, strict=True), 2):
        assert translated(text, source, target).texts == [OTHERWISE.get((text, target), usual)]


def test_an_omitted_subject_becomes_a_pronoun_and_what_is_made_up_is_reported():
    result = translated("买了两本书", "mandarin", "german")
    assert result.texts == ["er kaufte zwei Bücher"]
    assert ("assumed", "gender", "male") in [
        (a.change, a.role, a.value) for a in result.adjustments
    ]


def test_what_the_other_grammar_lacks_is_not_dropped():
    result = translated("the dog ran quickly", "english", "mandarin")
    assert not result
    assert "`Quickly`" in result.trouble


def test_english_has_each_shared_concept_with_the_same_roles():
    shared, english = grammar("concepts").compiled, grammar("english").compiled
    for name in shared.names("schema"):
        ours, theirs = (each.members(each.find("schema", name)) for each in (shared, english))
        assert ours.keys() <= theirs.keys(), name
