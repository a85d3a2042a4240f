"""Constraints on a word's own line of a list."""

import pytest
from support import compiled, problems

import ecgc
from ecgc.syntax import parse, unparse

GRAMMAR = """
schema Thing roles size
schema Big
general construction Noun constructional roles gender meaning: Thing
general construction One
general construction Many
paradigm Count
  one: One
  many: Many
    "" becomes "en"
construction Die form orth <-- "die"
construction ROOT
  constituents article: Die noun: Noun
  constraints noun.gender <-- "f"
  form article.f meets noun.f
  meaning self.m <--> noun.m
words Count
  subcase of Noun
  meaning: Thing
  "Frau", gender <-- "f"
  "Burg" as Castle, many "Bürgen", gender ← "f", m.size <-- Big // in any order
  "Herr", gender <-- "m"
"""


def filler(count):
    return "".join(f'  "wort{n}", gender <-- "{"fm"[n % 2]}"\n' for n in range(count))


@pytest.mark.parametrize("others", [0, 40], ids=["nodes", "pages"])
def test_all_forms_of_a_word_have_its_features(others):
    grammar = ecgc.loads(GRAMMAR + filler(others))
    accepted = [w for w in ("Frau", "Frauen", "Herr", "Herren") if grammar.analyze(f"die {w}")]
    assert accepted == ["Frau", "Frauen"]
    assert grammar.analyze("die Bürgen").best.at("m.size").type == "Big"


def test_a_long_list_is_compiled_only_as_far_as_its_features_differ():
    short, long = compiled(GRAMMAR + filler(10)), compiled(GRAMMAR + filler(900))
    assert len(long.core) == len(short.core)
    grammar = ecgc.Grammar(long)
    assert grammar.analyze("die wort500")
    assert not grammar.analyze("die wort501")


@pytest.mark.parametrize("line", ['"odd", gendr <-- "f"', '"odd", m.sise <-- "1"'])
def test_a_mistake_is_found_in_the_middle_of_a_long_list(line):
    source = GRAMMAR + filler(30) + f"  {line}\n" + filler(30).replace("wort", "word")
    assert problems(source) == [("unknown-role", line)]


@pytest.mark.parametrize("others", [0, 40], ids=["nodes", "pages"])
def test_features_are_printed_before_the_forms(others):
    module, _ = parse(GRAMMAR + filler(others), "g.ecg")
    printed = unparse(module)
    assert '"Burg" as Castle, gender <-- "f", m.size <-- Big, many "Bürgen" // in any' in printed
    assert parse(printed, "g.ecg")[0] == module


def test_an_ending_that_takes_too_long_is_reported_and_a_quick_one_works():
    rule = '"^((?:a|aa)+)(?<!a)b?" becomes "\\1x"'
    source = f"general construction One\nparadigm P\n  one: One\n    {rule}\nwords P\n"
    assert problems(source + f'  "{"a" * 80}"') == [("bad-word-list", rule)]
    assert ecgc.loads(source.replace("(?<!a)", "") + '  "aab"').analyze("aax")


ENDINGS = """
schema Thing roles case
schema Shore subcase of Thing
general construction Ending meaning: Thing
words subcase of Ending
"""


def endings(*lines):
    return ENDINGS + "".join(f"  {line}\n" for line in lines)


def senses(text, word):
    analyses = ecgc.loads(text).analyze(word, top=9).analyses
    return {each.roots[0].name: " ".join(str(each.meaning).split()) for each in analyses}


@pytest.mark.parametrize("between", [0, 3000])
def test_each_line_for_a_lemma_is_a_sense_that_means_nothing_new(between):
    others = (f'"w{number}x"' for number in range(between))
    text = endings('"i", m.case <-- "nom"', *others, '"i", m.case <-- "gen"', '"i": Shore')
    assert senses(text, "i") == {
        "I-Ending": '(x0 / Thing :case "nom")',
        "I2-Ending": '(x0 / Thing :case "gen")',
        "I3-Ending": "(x0 / Shore)",
    }


def test_the_sense_with_a_new_schema_keeps_the_name():
    text = endings("meaning: Thing", '"bank": Shore', '"bank"')
    assert senses(text, "bank") == {"Bank-Ending": "(x0 / Bank)", "Bank2-Ending": "(x0 / Shore)"}


@pytest.mark.parametrize(
    "lines",
    [('"i": Shore', '"i": Shore'), ("meaning: Thing", '"i"', '"i", m.case <-- "gen"')],
)
def test_a_copied_line_or_two_new_schemas_of_one_name_are_mistakes(lines):
    [problem] = compiled(endings(*lines)).diagnostics
    assert problem.message == "the word `I` is defined twice"


def test_a_name_that_makes_a_schema_without_a_parent_is_explained():
    [problem] = compiled(endings('"i" as Plural')).diagnostics
    assert "`: Thing as Plural`" in problem.hint


@pytest.mark.parametrize("line", ['"i", m.case <-- "nom" or "gen"', '"i", case: "nom"'])
def test_a_misspelt_feature_is_one_mistake(line):
    assert [problem.code for problem in compiled(endings(line)).diagnostics] == ["syntax"]
