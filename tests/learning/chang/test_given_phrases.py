"""Both models build on phrases that a person wrote."""

import pytest
from learners import LEXICON, throwing
from support import word

BOTH = pytest.mark.parametrize("model", ["chang", "chang-extended"])
NOUN_PHRASES = f"""{LEXICON}{word("The")}{word("Big")}
construction NounPhrase
  constituents article: The optional size: Big noun: Label
  form article.f before size.f size.f before noun.f article.f before noun.f
  meaning: Entity self.m <--> noun.m
"""
THROW_BALL = f"""{LEXICON}
construction BallGame
  constituents toy: Ball verb: Throw
  form verb.f meets toy.f
  meaning self.m <--> verb.m toy.m <--> self.m.throwee
"""


def names(analysis):
    return [construct.name for construct in analysis.constructs]


@BOTH
def test_a_given_phrase_becomes_a_constituent_and_is_about_its_head(learn, model):
    learned = learn(*[("throw the ball", throwing("Ball"))] * 2, prior=NOUN_PHRASES, model=model)
    best = learned.grammar.analyze("throw the big kite").best
    assert "NounPhrase" in names(best)
    assert best.at("m.throwee").type == "Kite"


def test_a_given_phrase_may_say_what_the_scenes_do_not_record(learn):
    prior = f"""{LEXICON}{word("My")}
construction Mine
  constituents my: My noun: Label
  form my.f meets noun.f
  meaning: Thing self.m <--> noun.m self.m.owner <-- Mother
"""
    learned = learn(*[("throw my ball", throwing("Ball"))] * 2, prior=prior)
    assert learned.grammar.analyze("throw my kite").best.at("m.throwee.owner").type == "Mother"


@BOTH
def test_what_a_given_phrase_covers_is_not_learned_again(learn, model):
    assert not learn(("throw ball", throwing("Ball")), prior=THROW_BALL, model=model).constructions


@BOTH
def test_a_given_phrase_that_is_false_of_the_scene_does_not_block_another(learn, model):
    prior = THROW_BALL.replace("toy: Ball", "toy: Naomi")
    learned = learn(*[("throw naomi", throwing("Ball"))] * 2, prior=prior, model=model)
    readings = learned.grammar.analyze("throw naomi", top=5).analyses
    assert "Naomi" in [each.at("m.thrower").type for each in readings]


def test_a_given_phrase_counts_towards_a_merge_and_stays_as_it_was_written(learn):
    heard = [(f"throw {toy.lower()}", throwing(toy)) for toy in ("Block", "Bear", "Ball")]
    assert not learn(*heard[:2], prior=THROW_BALL).grammar.analyze("throw kite")
    learned = learn(*heard, prior=THROW_BALL)
    assert "Throw-Ball" not in learned.constructions
    assert learned.grammar.analyze("throw kite").best.at("m.throwee").type == "Kite"
    assert not learned.grammar.constructions["BallGame"].parents


def test_a_given_phrase_is_joined_with_a_learned_one(learn):
    heard = [("naomi throw", throwing("Ball")), ("naomi throw ball", throwing("Ball"))]
    learned = learn(*heard, prior=THROW_BALL, parameters={"chang": {"grammar_weight": 0.2}})
    assert "JOIN" in learned.source
    assert learned.grammar.analyze("naomi throw ball").best.at("m.throwee").type == "Ball"


@BOTH
def test_a_given_suffix_is_used(learn, model):
    prior = f"""{LEXICON}{word("S")}
construction Plural
  constituents noun: Label ending: S
  form noun.f joins ending.f
  meaning: Thing self.m <--> noun.m
"""
    learned = learn(*[("throw balls", throwing("Ball"))] * 2, prior=prior, model=model)
    assert "Plural" in names(learned.grammar.analyze("throw kites").best)
