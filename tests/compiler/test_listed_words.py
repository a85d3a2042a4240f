"""Words that are compiled when they are looked up, against the same words written out."""

import pickle
import random
from itertools import product

import pytest

import ecgc
from ecgc import project
from ecgc.compiler.compilation import Compilation
from ecgc.lint import diagnose

FRAME = r"""
schema Thing roles size
schema Beast subcase of Thing constraints size <-- "big"
schema Tool subcase of Thing
schema Pair roles left: Thing right: Thing
general construction Noun meaning: Thing
general construction Tame subcase of Noun
general construction Wild subcase of Noun
general construction One subcase of Noun
general construction Many subcase of Noun
paradigm Noun
  one: One
  many: Many
    "(x)" becomes "\1es"
    "" becomes "s"
general construction With-Tame constituents head: Tame
general construction With-Many constituents head: Many
construction Herd subcase of With-Tame, With-Many meaning self.m <--> head.m
//@ filler first Wild 3
construction Two
  constituents first: Noun second: Noun
  form first before second
  meaning: Pair left <--> first.m right <--> second.m
"""
LEMMAS = ["ax", "box", "cow", "elk", "sea cow", "Elk", "yak", "hoe", "gnu", "ox", "emu", "ram"]
ENDS = ["", "", "", "", ": Beast", " as N{}", ": Tool as T{}", ', many "kine"', ', one ""']
ENDS += [', many "a", many "b"', " //@ count 7"]


def random_lists(chance):
    lists = ['words Noun\n  subcase of Tame\n  meaning: Beast\n  "pig"']
    lemmas = iter(enumerate(chance.sample([x for x in LEMMAS if x != "Elk"], 10)))
    for size in chance.choice([(10,), (1, 9), (3, 3, 4), (1, 1, 2, 6)]):
        inflects = chance.random() < 0.8
        lines = ["//@ count 2"] * chance.randrange(2) + ["words Noun" if inflects else "words"]
        lines.append(f"  subcase of {chance.choice(['Tame', 'Wild', 'Tame, Wild'])}")
        lines += [f"  meaning: {chance.choice(['Beast', 'Tool'])}"] * (chance.random() < 0.7)
        ends = [end for end in ENDS if inflects or "," not in end]
        ends = [end for end in ends if "meaning" in lines[-1] or not end.startswith(" as")]
        for _, (number, lemma) in zip(range(size), lemmas, strict=False):
            lines.append(f'  "{lemma}"{chance.choice(ends).format(number)}')
        lists.append("\n".join(lines))
    return FRAME + "\n".join(lists) + "\n"


def answers(grammar, sentences):
    return {
        text: [(round(a.score, 6), a.to_penman(), [c.name for c in a.constructs]) for a in result]
        for text in sentences
        for result in [grammar.analyze(text, top=4).analyses]
    }


def written_out(text):
    return ecgc.Grammar(Compilation(project.without_lists(project.from_text(text))).grammar)


def templates(grammar):
    names = grammar.compiled.lattice.names
    return {
        name: ([names[type] for type in each.template.types], each.template.values, each.count)
        for name, each in grammar.constructions.items()
    }


@pytest.mark.parametrize("seed", range(40))
def test_the_same_analyses_in_any_order_of_looking_up(seed):
    chance = random.Random(seed)
    text = random_lists(chance)
    eager = written_out(text)
    words = sorted({*eager.compiled.lexicon.words(), "ELK"})
    sentences = words + [" ".join(pair) for pair in chance.sample(list(product(words, words)), 20)]
    expected = answers(eager, sentences)
    assert any(expected.values())
    lazy = ecgc.loads(text)
    assert answers(lazy, chance.sample(sentences, len(sentences))) == expected
    assert templates(lazy) == templates(eager)
    assert set(lazy.schemas) == set(eager.schemas)
    assert set(lazy.compiled.lexicon.words()) == set(eager.compiled.lexicon.words())


def long_list(count=3_000):
    lines = (f'  "w{chr(97 + n % 26)}{n}"' for n in range(count))
    return FRAME + "words Noun\n  subcase of Tame\n  meaning: Beast\n" + "\n".join(lines) + "\n"


def test_only_the_words_that_are_used_are_compiled():
    grammar = ecgc.loads(long_list())
    meaning = grammar.analyze("wc2004s WA26").analyses[0].to_penman()
    assert "Wc2004" in meaning
    assert [each.text for each in grammar.generate(meaning, top=4).sentences].count("wc2004s wa26")
    assert "construction Wd3-many" in str(grammar.show("Wd3-many"))
    assert len(grammar.constructions) == 3 * 3_000 + 9
    assert len(grammar.compiled.lattice.names) < 60


def test_a_pickled_grammar_goes_on_compiling_words():
    grammar = ecgc.loads(long_list(50))
    expected = answers(grammar, ["wb1s"])
    copy = ecgc.Grammar(pickle.loads(pickle.dumps(grammar.compiled)))
    assert answers(copy, ["wb1s"]) == expected
    assert answers(copy, ["wx49 wa26"]) == answers(grammar, ["wx49 wa26"])


def test_any_word_can_be_named(tmp_path):
    grammar = ecgc.loads(
        long_list(50)
        + "schema Calf subcase of Wx49\n"
        + "construction Call constituents it: Ww48-many meaning: Calf"
    )
    assert "Call" in {a.roots[0].name for a in grammar.analyze("ww48s", top=9).analyses}
    (tmp_path / "scene.penman").write_text("(x / Wv47)")
    assert grammar.analyze("wa0", context=tmp_path / "scene.penman")  # an unknown concept raises
    assert {each.text for each in grammar.sample(5, construction="Wu46-Noun").sentences} == {
        "wu46",
        "wu46s",
    }
    assert "Wt45-one" in str(grammar.explain("wa0", expect="Wt45-one"))


@pytest.mark.parametrize(
    ("line", "code", "advice"),
    [
        ('"wx49"', "duplicate-definition", "as Name"),
        ('"tool"', "duplicate-definition", "as AnotherName"),
        ('"odd": Pair', "bad-narrowing", "Thing"),
        ('"odd": Wxx49', "unknown-type", "Wx49"),
        ('"odd", mny "odds"', "bad-word-list", "many"),
        ('"odd" //@ count few', "bad-annotation", "count NUMBER"),
    ],
)
def test_a_mistake_deep_in_a_long_list_is_found(line, code, advice):
    text = long_list(2_000) + f"  {line}\n" + "".join(f'  "z{n}"\n' for n in range(20))
    found = [d for d in diagnose(Compilation(project.from_text(text))) if d.code != "never-filled"]
    assert [(d.code, d.span.line) for d in found] == [(code, text.count("\n") - 20)]
    assert advice in found[0].hint


def test_a_noun_and_a_verb_cannot_both_define_one_schema():
    text = long_list(50) + 'words\n  subcase of Wild\n  meaning: Tool\n  "wx49"\n'
    (error,) = Compilation(project.from_text(text)).diagnostics
    assert error.message == "the schema `Wx49` is defined twice"
    assert "`as Name`" in error.hint


@pytest.mark.parametrize(
    "more",
    [
        'construction Idiom constituents it: Many form it.f.orth <-- "wx49s"',
        'construction Idiom constituents it: Many form it.f.orth <-- "wx49"',
        "construction Idiom constituents it: Noun meaning it.m <-- Wx49",
        "construction Idiom constituents it: Noun meaning it.m <-- Tool",
        'words\n  subcase of Wild\n  "ah"\n  "eh"\n  "oh"\nconstruction Oh subcase of Wild form orth <-- "oh"',
    ],
)
def test_the_checks_say_what_they_say_of_the_words_written_out(more):
    read = project.from_text(long_list(50) + more)
    lazy, eager = (diagnose(Compilation(each)) for each in (read, project.without_lists(read)))
    # A hint may take another word as its example.
    assert [str(found) for found in lazy] == [str(found) for found in eager]
