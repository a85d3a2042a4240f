"""An `omissible` constituent that is absent is still a participant."""

import random
from itertools import product

import pytest
from random_grammars import WORDS, random_grammar

import ecgc

GRAMMAR = """
schema Thing
schema Cat subcase of Thing
schema Fish subcase of Thing
schema Referent roles entity
schema Quickly roles bearer
schema Eating roles eater: Thing food: Thing
schema Wanting roles wanter: Thing wanted

general construction NP
  meaning: Thing
    evokes Referent as referent
    referent.entity <--> self.m
words subcase of NP
  "neko": Cat
  "sakana": Fish
construction Taberu form orth <-- "taberu" meaning: Eating
construction Hayaku form orth <-- "hayaku" meaning: Quickly
construction Tai form orth <-- "tai" meaning: Wanting

construction Clause
  constituents
    omissible subject: NP
    omissible object: NP [0.9]
    optional adverb: Hayaku
    verb: Taberu
  form subject.f before object.f object.f before adverb.f adverb.f before verb.f
  meaning: Eating
    self.m <--> verb.m
    eater <--> subject.m
    food <--> object.m
    adverb.m.bearer <--> self.m

construction Desire
  constituents
    subject: NP
    verb: Tai
    clause: Clause
  form subject.f meets verb.f verb.f meets clause.f
  meaning: Wanting
    self.m <--> verb.m
    wanter <--> subject.m
    wanter <--> clause.m.eater
    wanted <--> clause.m
"""
SOMEONE = '(t / Thing :omitted "yes" :entity-of (r / Referent))'
FISH = "(f / Fish :entity-of (r2 / Referent))"


@pytest.fixture(scope="module")
def grammar():
    return ecgc.loads(GRAMMAR)


def test_it_means_what_its_type_does_and_an_optional_one_means_nothing(grammar):
    meaning = grammar.analyze("sakana taberu").best.meaning
    assert meaning.match(f"(e / Eating :eater {SOMEONE} :food {FISH})")
    assert len(meaning.items) == 5


def test_a_constituent_that_is_only_improbable_is_no_participant():
    grammar = ecgc.loads(GRAMMAR.replace("omissible subject: NP", "subject: NP [0.5]"))
    assert "eater" not in grammar.analyze("sakana taberu").best.meaning.role_names


def test_one_that_another_phrase_says_is_not_marked(grammar):
    meaning = grammar.analyze("neko tai sakana taberu").best.meaning
    assert "omitted" not in meaning.role_names


def test_a_context_says_who_it_is(grammar, tmp_path):
    (tmp_path / "c.penman").write_text("(e / Eating :eater (c / Cat) :food (f / Fish))")
    best = grammar.analyze("sakana taberu", context=tmp_path / "c.penman").best
    assert best.meaning.match('(e / Eating :eater (c / Cat :omitted "yes"))')
    assert "c" in best.resolution.bindings.values()


@pytest.mark.parametrize(
    "text",
    ["taberu", "sakana taberu", "neko sakana hayaku taberu", "neko tai sakana taberu"],
)
def test_the_generator_omits_what_the_meaning_marks_and_says_the_rest(grammar, text):
    result = grammar.generate(grammar.analyze(text).best.meaning.to_penman(), exact=True)
    assert result.texts == [text]


def test_an_idiom_leaves_out_the_omitted_parts_of_its_parts():
    idiom = """construction ROOT constituents clause: Clause meaning: Cat ignore clause"""
    meaning = ecgc.loads(GRAMMAR + idiom).analyze("taberu").best.meaning
    assert [item.concept for item in meaning.items.values()] == ["Cat"]


def test_show_says_that_it_is_omissible(grammar):
    members = str(grammar.show("Clause")).partition("Members")[2]
    assert "omissible subject: NP " in members
    assert "omissible object: NP [0.9]" in members


@pytest.mark.parametrize("seed", range(12))
def test_on_random_grammars_it_costs_no_analysis_and_is_generated_back(seed):
    source = "\n".join(random_grammar(random.Random(seed))[0])
    optional, omissible = ecgc.loads(source), ecgc.loads(source.replace("optional", "omissible"))
    for words in [*WORDS, *product(WORDS, repeat=2)]:
        one, other = (each.analyze(" ".join(words), top=5) for each in (optional, omissible))
        assert [a.score for a in one.analyses] == [a.score for a in other.analyses]
        for analysis in other.analyses[:3]:
            result = omissible.generate(analysis, exact=True, limits=ecgc.Limits(size=3_000))
            assert result.limit or result.sentences[0].score >= analysis.score
