from math import log

import pytest
from support import PETS, brackets, word

import ecgc
from ecgc.render.explanation import explanation_text

pets = ecgc.loads(PETS)


def test_a_sentence_gets_its_tree_and_its_bindings():
    analysis = pets.analyze("the cat grabs the red yarn").best
    assert brackets(analysis.roots[0]) == "Transitive(NP(The Cat) Grabs NP(The Red Yarn))"
    assert analysis.at("m.actor").type == "Cat"
    assert analysis.at("object.colour.m.bearer") is analysis.at("m.prey")
    assert analysis.complete


@pytest.mark.parametrize("text", ["the cats naps", "the yarn naps", "naps the cat", "", " ?"])
def test_what_has_no_analysis(text):
    result = pets.analyze(text)
    assert (result.analyses, result.unknown, result.limit) == ((), (), None)


def test_with_a_root_construction_only_it_is_an_analysis():
    grammar = ecgc.loads(PETS + "construction ROOT constituents clause: Intransitive")
    assert [bool(grammar.analyze(s)) for s in ("the cat naps", "the cat")] == [True, False]
    assert grammar.analyze("the cat naps", partial=True).best.complete
    assert not grammar.analyze("the cat", partial=True).best.complete


def test_a_partial_analysis_skips_words_and_has_several_roots():
    result = pets.analyze("the old cat naps yarn", partial=True)
    assert list(map(brackets, result.best.roots)) == ["Intransitive(NP(The Cat) Naps)", "Yarn"]
    assert result.unknown == result.best.skipped == (1,)
    assert result.best.at("root2.m").type == "Yarn"


def test_no_word_is_skipped_between_constituents_that_meet():
    best = pets.analyze("the red old cat", partial=True).best
    assert list(map(brackets, best.roots)) == ["NP(The Cat)"]


def test_counts_rank_the_analyses():
    source = (
        "general construction Noun\n//@ count 3\n"
        + word("Shore", "bank", "Noun")
        + word("Lender", "bank", "Noun")
        + "{}construction ROOT constituents noun: Noun"
    )
    assert ecgc.loads(source.format("")).analyze("bank").best.at("noun").type == "Shore"
    best = ecgc.loads(source.format("//@ filler noun Lender 9\n")).analyze("bank").best
    assert best.at("noun").type == "Lender"
    assert best.score == pytest.approx(log(1 / 6) + log((9 + 1 / 5) / 10))


ATTACHMENT = """
schema Thing roles near: Thing number
general construction NP meaning: Thing
construction Box subcase of NP form orth <-- "box" meaning number <-- one
construction Near form orth <-- "near"
construction Are form orth <-- "are"
construction Modified subcase of NP
  constituents head: NP near: Near place: NP
  form head before near near before place
  meaning evokes Thing as link self.m <--> head.m link.near <--> place.m
construction Plural
  constituents subject: NP verb: Are
  form subject before verb
  meaning evokes Thing as it it <--> subject.m it.number <-- many
"""


def test_a_billion_attachments_are_packed():
    grammar, phrase = ecgc.loads(ATTACHMENT), "box" + " near box" * 19
    limits = ecgc.Limits(size=20_000)
    assert len(grammar.analyze(phrase, top=3, limits=limits).analyses) == 3
    failure = grammar.analyze(f"{phrase} are", limits=limits)
    assert (failure.analyses, failure.limit) == ((), None)


def test_a_clash_below_the_restrictors_depth_is_found():
    source = """
schema List roles rest: List tag
general construction Items meaning: List
construction End subcase of Items form orth <-- "end" meaning tag <-- end
construction Stop subcase of Items form orth <-- "stop" meaning tag <-- stop
construction X form orth <-- "x"
construction More subcase of Items
  constituents x: X items: Items form x before items meaning self.m.rest <--> items.m
construction Again subcase of More
construction ROOT
  constituents a: Items b: Items form a before b meaning a.m <--> b.m
"""
    grammar, xs = ecgc.loads(source), "x " * 12
    assert grammar.analyze(f"{xs} end {xs} end")
    failure = grammar.analyze(f"{xs} end {xs} stop")
    assert (failure.analyses, failure.limit) == ((), None)


def test_a_construction_never_stands_twice_over_the_same_words():
    source = "general construction N\n" + word("A", parents="N")
    grammar = ecgc.loads(source + "construction Bare subcase of N constituents n: N")
    assert {brackets(a.roots[0]) for a in grammar.analyze("a", top=9).analyses} == {"A", "Bare(A)"}


def test_twenty_unordered_optional_constituents():
    words = "".join(word(f"W{i}") for i in range(20))
    slots = " ".join(f"optional c{i}: W{i}" for i in range(20))
    grammar = ecgc.loads(f"{words} construction ROOT constituents {slots}")
    assert len(grammar.analyze(" ".join(f"w{i}" for i in range(19, -1, -1))).best.constructs) == 21


@pytest.mark.parametrize(
    ("limits", "limit"),
    [
        (ecgc.Limits(words=9), "words"),
        (ecgc.Limits(size=50), "size"),
        (ecgc.Limits(seconds=0), "time"),
    ],
)
def test_a_search_that_is_cut_short_says_so(limits, limit):
    assert ecgc.loads(ATTACHMENT).analyze("box" + " near box" * 9, limits=limits).limit == limit


def test_a_count_for_a_category_is_shared_among_its_members():
    source = (
        "general construction Word general construction Noun subcase of Word\n//@ count 2\n"
        + word("Shore", "bank", "Noun")
        + word("Cat", "cat", "Noun")
        + word("Deposit", "bank", "Word")
        + "//@ filler w Noun 8\nconstruction ROOT constituents w: Word"
    )
    scores = [a.score - log(1 / 6) for a in ecgc.loads(source).analyze("bank", top=2).analyses]
    assert scores == pytest.approx([log((8 * 3 / 4 + 3 / 5) / 9), log(1 / 5 / 9)])


def test_a_filler_may_follow_its_gap():
    source = (
        PETS
        + """
construction Clause
  constituents verb: Naps subject: NP [1.0, .5]
  form subject before verb
  meaning self.m <--> verb.m verb.m.actor <--> subject.m
construction ROOT
  constituents clause: Clause extraposed afterthought: NP
  form clause before afterthought
"""
    )
    assert ecgc.loads(source).analyze("naps the cat").best.at("clause.m.actor").type == "Cat"


GENERAL_ROOT = f"""{word("A")} {word("B")}
general construction ROOT
construction Hi subcase of ROOT form orth <-- "hi"
construction Pair subcase of ROOT constituents a: A b: B form a before b
construction Other constituents b: B a: A form b before a
"""


def test_any_subcase_of_a_general_root_is_a_sentence():
    grammar = ecgc.loads(GENERAL_ROOT)
    for text, name in (("hi", "Hi"), ("a b", "Pair")):
        best = grammar.analyze(text).best
        assert best.complete and best.roots[0].name == name
    assert not grammar.analyze("b a") and not grammar.analyze("a")
    assert "no subcase" in grammar.explain("b a").faults[0].message
    assert set(grammar.sample(20).texts) == {"hi", "a b"}


def test_a_subcase_of_a_general_root_is_generated():
    hello = 'construction Hello subcase of ROOT form orth <-- "hello" meaning: Greeting'
    grammar = ecgc.loads(f"{GENERAL_ROOT} schema Greeting {hello}")
    assert grammar.generate("(g / Greeting)").texts == ["hello"]


def test_subcases_of_a_general_root_are_pieces_of_a_partial_analysis():
    grammar = ecgc.loads(GENERAL_ROOT)
    best = grammar.analyze("hi a b", partial=True).best
    assert [root.name for root in best.roots] == ["Hi", "Pair"] and not best.complete
    assert not grammar.analyze("b a", partial=True).best.complete
    assert grammar.analyze("a b", partial=True, top=5).best.complete


@pytest.mark.parametrize("text", ["?!", ""])
def test_punctuation_alone_is_said_to_have_no_words(text):
    grammar = ecgc.loads(GENERAL_ROOT)
    assert "has no words" in str(grammar.analyze(text))
    assert "has no words" in explanation_text(grammar.explain(text))
