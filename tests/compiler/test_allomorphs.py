"""Paradigms whose features call for spellings, or follow from them."""

import pytest
from support import problems

import ecgc
from ecgc.syntax import parse, unparse

FRAME = """
schema Thing roles marked
schema Sound roles context sound
general construction Stem constructional: Sound meaning: Thing
general construction Affix constructional: Sound
construction Word
  constructional
    constituents stem: Stem affix: Affix
    constraints stem.context <--> affix.sound affix.context <--> stem.sound
  form {order}
  meaning self.m <--> stem.m self.m.marked <-- "yes"
"""
SUFFIXING = FRAME.format(order="stem.f joins affix.f")

UMLAUT = r"""
paradigm Stem
  stem: Stem
  context <-- "plain"
  context <-- "umlaut"
    "a(u?[^aeiou]*)" becomes "ä\1"
    "u([^aeiou]*)" becomes "ü\1"
words Stem meaning: Thing
  "Haus"
  "Buch"
  "Kind"
  "Wort", umlaut "Wört"
words subcase of Affix
  "er", sound <-- "umlaut"
"""

COALESCENCE = r"""
paradigm Stem
  stem: Stem
  context <-- "a"
    "^i(.*)" becomes "e\1"
  context <-- "i"
  sound <-- lemma
    "^[aeiou].*" becomes "vowel"
    "" becomes "consonant"
paradigm Prefix
  prefix: Affix
  context <-- "consonant"
  context <-- "vowel"
    "[ai]" becomes ""
  sound <-- lemma
    "([ai])" becomes "\1"
words Stem meaning: Thing
  "ingi"
  "zuri"
words Prefix
  "wa"
"""

VOICING = r"""
paradigm Stem
  stem: Stem
  context <-- "plain"
  context <-- "past"
    "[くぐ]" becomes "い"
    "[むぶぬ]" becomes "ん"
    "[うつる]" becomes "っ"
  sound <-- lemma
    "[ぐむぶぬ]" becomes "voiced"
    "" becomes "voiceless"
paradigm Ending
  ending: Affix
  context <-- "voiceless"
  context <-- "voiced"
    "た" becomes "だ"
words Stem meaning: Thing
  "書く" as Write
  "泳ぐ" as Swim
  "飲む" as Drink
  "行く" as Go, past "行っ"
words Ending
  "た", sound <-- "past"
"""

HARMONY = r"""
paradigm Vowels
  sound <-- orth
    "[aı][^aeıi]*" becomes "back"
    "[ei][^aeıi]*" becomes "front"
paradigm Stem subcase of Vowels
  stem: Stem
paradigm Suffix
  suffix: Affix
  context <-- "back"
    every "A" becomes "a"
    every "I" becomes "ı"
  context <-- "front"
    every "A" becomes "e"
    every "I" becomes "i"
words Stem meaning: Thing
  "ev"
  "kız"
  "saat", sound <-- "front"
words Suffix
  "lArImIz"
"""


@pytest.mark.parametrize(
    ("source", "words", "wrong"),
    [
        (
            SUFFIXING + UMLAUT,
            {"Haus": "Häuser", "Buch": "Bücher", "Kind": "Kinder", "Wort": "Wörter"},
            ["Hauser", "Worter"],
        ),
        (
            FRAME.format(order="affix.f joins stem.f") + COALESCENCE,
            {"Ingi": "wengi", "Zuri": "wazuri"},
            ["waingi", "wingi", "waengi", "wzuri"],
        ),
        (
            SUFFIXING + VOICING,
            {"Write": "書いた", "Swim": "泳いだ", "Drink": "飲んだ", "Go": "行った"},
            ["書いだ", "泳いた", "飲むだ"],
        ),
        (
            SUFFIXING + HARMONY,
            {"Ev": "evlerimiz", "Kız": "kızlarımız", "Saat": "saatlerimiz"},
            ["evlarımız", "saatlarımız"],
        ),
    ],
    ids=["umlaut", "coalescence", "voicing", "harmony"],
)
def test_changes_at_a_joint_both_ways(source, words, wrong):
    grammar = ecgc.loads(source)
    for concept, word in words.items():
        assert [each.at("m").type for each in grammar.analyze(word, top=3).analyses] == [concept]
        assert grammar.generate(f'(x / {concept} :marked "yes")', top=3).texts == [word]
    for word in wrong:
        result = grammar.analyze(word)
        assert (bool(result), result.unknown) == (False, ()), word


def test_values_that_spell_alike_share_a_construction():
    grammar = ecgc.loads(SUFFIXING + UMLAUT.replace('"plain"', '"plain"\n  context <-- "other"'))
    assert {"Kind-stem", "Haus-stem", "Haus-stem-2"} <= set(grammar.constructions)
    assert not {"Kind-stem-2", "Haus-stem-3"} & set(grammar.constructions)
    assert grammar.analyze("Kind").best.at("context").value is None


def test_an_empty_spelling_takes_a_value_away():
    grammar = ecgc.loads(SUFFIXING + UMLAUT.replace('"Kind"', '"Kind", umlaut ""'))
    assert grammar.analyze("Kind") and not grammar.analyze("Kinder")


def test_a_subcase_replaces_an_inherited_line():
    own = 'stem: Stem\n  sound <-- orth\n    "" becomes "back"\n'
    grammar = ecgc.loads(SUFFIXING + HARMONY.replace("stem: Stem\n", own))
    assert grammar.analyze("evlarımız") and not grammar.analyze("evlerimiz")


def test_a_paradigm_can_build_on_the_library():
    grammar = ecgc.loads(
        'import std:turkish\nparadigm Loan subcase of Noun\n  shape <-- "bound"\n'
        'words Loan meaning: Entity\n  "hukuk"\n'
    )
    assert grammar.analyze("hukuku") and not grammar.analyze("hukuğu")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("subcase of Vowels", "subcase of Vowel", "bad-word-list"),
        ("paradigm Vowels", "paradigm Vowels subcase of Stem", "bad-word-list"),
        ("sound <-- orth", "sound <-- spelling", "bad-word-list"),
        ('every "A" becomes "a"', 'every "(" becomes "a"', "bad-word-list"),
        ('context <-- "front"', 'context <-- "back"', "duplicate-definition"),
        ("  stem: Stem\n", "  stem: Stem\n  context <-- lemma\n", "bad-word-list"),
        ("words Stem", "words Vowels", "bad-word-list"),
        ('"kız"', '"kız", fronted "kiz"', "bad-word-list"),
        ("sound <-- orth", "suond <-- orth", "unknown-role"),
    ],
)
def test_a_mistake_is_reported_once(old, new, code):
    assert [found for found, _ in problems(SUFFIXING + HARMONY.replace(old, new, 1))] == [code]


def test_it_is_printed_as_it_is_read():
    module, mistakes = parse(HARMONY.replace("every", "// all\n    every", 1))
    text = unparse(module)
    assert not mistakes and parse(text)[0] == module
    assert '    // all\n    every "A" becomes "a"\n' in text


def test_every_is_a_name_where_no_rule_fits():
    source = 'paradigm P\n  every: every\n    "a" becomes "b"\n  more: every <-- every\n    "b" becomes "c"'
    [paradigm], mistakes = parse(source)[0].items, parse(source)[1]
    assert not mistakes
    assert [len(form.rewrites) for form in paradigm.inflections] == [1, 1]


def test_features_cannot_multiply_without_end():
    lines = "".join(f'f{n} <-- "a" f{n} <-- "b" "" becomes "{n};"\n' for n in range(40))
    source = f'general construction C\nparadigm P form: C\n{lines}words P "x"'
    assert [code for code, _ in problems(source)] == ["bad-word-list"]


def test_several_values_share_their_rules():
    text = r"""
paradigm Stem
  stem: Stem
  context <-- "plain"
  context <-- "ta" | "nai"
    "(\p{Han}\p{Hiragana})る" becomes "\1"
words Stem meaning: Thing
  "食べる"
words subcase of Affix
  "た", sound <-- "ta"
  "ない", sound <-- "nai"
  "と", sound <-- "plain"
"""
    printed = unparse(parse(text)[0])
    assert 'context <-- "ta" | "nai"' in printed
    grammar = ecgc.loads(SUFFIXING + printed)
    forms = [stem + affix for stem in ("食べ", "食べる") for affix in ("た", "ない", "と")]
    assert list(filter(grammar.analyze, forms)) == ["食べた", "食べない", "食べると"]


def test_a_bad_rule_of_several_values_is_reported_once():
    text = 'paradigm P\n  stem: Stem\n  context <-- "a" | "b"\n    "\\p{L}" becomes "\\1"'
    with pytest.raises(ecgc.InputError) as raised:
        ecgc.loads(SUFFIXING + text)
    [problem] = raised.value.diagnostics
    assert problem.message == "this rule cannot be read: invalid group reference 1"
