"""The examples and formulas of the thesis's chapter 7."""

from collections import Counter
from math import log2
from random import Random

import pytest
from attrs import evolve
from learners import LEXICON, SCHEMAS, learner, tell, throwing, token, understood
from support import word

import ecgc
from ecgc.compiler.census import usable_mask
from ecgc.learning.chang import THESIS
from ecgc.learning.chang.counting import mass
from ecgc.learning.chang.lengths import (
    Costs,
    ReferenceCosts,
    Usage,
    analysis_length,
    token_length,
)
from ecgc.learning.chang.memory import Memory
from ecgc.learning.inventory.mentions import mentions
from ecgc.syntax import parse

(TRANSITIVE,) = parse("""
construction Throw-Transitive
  constituents t1: Ref-Expr t2: Throw-Cn t3: Ref-Expr
  form t1_f before t2_f t2.f before t3.f
  meaning t2_m.thrower <--> t1_m t2.m.throwee <--> t3.m
""")[0].items


def test_figure_7_1_whose_sum_is_17_and_not_13():
    kinds = Counter(kind for kind, _ in mentions([TRANSITIVE]))
    assert kinds == {"construction": 3, "constraint": 4, "slot": 10}
    assert Costs(evolve(THESIS, construction_cost=1)).length([TRANSITIVE]) == 17


def test_the_example_of_section_7_2_3():
    grammar = ecgc.loads(f"""{SCHEMAS}
general construction Referent
//@ count 100
{word("Throw")}
//@ count 50
{word("Ball", parents="Referent")}
//@ count 40
{word("Block", parents="Referent")}
//@ count 10
//@ filler t1 Throw 10
//@ filler t2 Ball 7
construction Throw-Imp constituents t1: Throw t2: Referent form t1.f before t2.f""")
    analysis = grammar.analyze("throw the ball", partial=True).best
    constructions = grammar.compiled.constructions
    usage = Usage(mass([*constructions.values()]), usable_mask(constructions), uniform=False)
    length = analysis_length(analysis, usage)
    assert length == pytest.approx(4.84, abs=0.005)
    assert token_length(length, 0.5, 0.432) == pytest.approx(7.05, abs=0.005)
    # The formula asks for the recall, where the example has .432.
    assert token_length(length, 0.5, 7 / 22) == pytest.approx(7.49, abs=0.005)
    assert analysis_length(analysis, usage._replace(uniform=True)) == pytest.approx(log2(20 * 2))


def test_reference_costs():
    counts = {"Ref-Expr": 8, "Throw-Cn": 4, "Throw-Transitive": 4}
    costs = ReferenceCosts(THESIS, [TRANSITIVE], counts)
    # Constituents cost 1, 2 and 1, each of two equally frequent constraint types 1, and slots 10.
    assert costs.length([TRANSITIVE]) == 4 + 4 + 10
    grown = ReferenceCosts(THESIS, [TRANSITIVE], counts | {"New": 16})
    assert costs.dilution(16) == grown.length([TRANSITIVE]) - costs.length([TRANSITIVE]) == 3


def steps_for(child, utterance, thing):
    return child.hear(child.listener.episode(token(utterance, throwing(thing))))


def test_a_mapping_lengthens_the_grammar_and_shortens_the_data():
    child = learner()
    ((_, _, chosen),) = steps_for(child, "throw the ball", "Ball")
    assert chosen.change.grammar == pytest.approx((2 * 4 + 4 + 3 + 7) / 3)
    # Two roots of weight 1/17 give way to one of 1/18; form recall goes from 4/9 to 5/9.
    before = understood(learner(), "throw the ball", throwing("Ball")).scores
    after = understood(child, "throw the ball", throwing("Ball")).scores
    saved = 2 * log2(17) - log2(18) + log2(5 / 4) + log2(after.recall / before.recall)
    assert chosen.change.data == pytest.approx(-2 / 3 * saved)


def test_a_merge_saves_the_shared_structure():
    """Section 7.3.1 has 2 ℓc - s. It leaves out the merge's own generalized constituent."""
    prior = LEXICON + "general construction Verb meaning: Throw"
    for verb in ("Throw", "Throwing"):
        prior = prior.replace(
            f"construction {verb} subcase of Label", f"construction {verb} subcase of Verb"
        )
    child = learner(prior, grammar_weight=1)
    child.parameters = evolve(child.parameters, threshold=99)
    steps_for(child, "throw the ball", "Ball"), steps_for(child, "throwing the ball", "Ball")
    ((_, _, chosen),) = steps_for(child, "throw the ball", "Ball")
    shared = (
        4 + 4 + 3 + 7
    )  # a constituent, the meaning's type, and three constraints with their slots
    assert (chosen.name, chosen.change.grammar) == ("Verb-Ball", 3 * 4 - shared)


def test_the_threshold_refuses_and_leaves_nothing_behind():
    child = learner(threshold=0)
    ((_, proposals, chosen),) = steps_for(child, "throw the ball", "Ball")
    assert ([p.name for p in proposals], chosen) == (["Throw-Ball"], None)
    assert "Throw-Ball" not in child.inventory.constructions


def test_initial_counts_come_from_co_occurrence():
    child = learner()
    for _ in range(3):
        tell(child, "ball throw", "(c / ecg-context :scene (t / Throw) :scene (b / Ball))")
    tell(child, "throw ball", throwing("Ball"))
    assert child.inventory["Throw-Ball"].count == 4
    tell(child, "throw ball", throwing("Ball"))
    assert child.counts.of_mapping("Throw-Ball", "Ball") == 1  # one is inside the other
    assert child.counts.of_join("Throw", "Throw", "Throw-Ball", "Ball") == (5 + 1) / 2


def test_the_memories_hold_ten_tokens():
    memory = Memory(THESIS, Random(1))
    for number in range(1_000):
        memory.add(number, challenging=number % 100 == 0)
    tokens = memory.tokens()
    assert tokens[:7] == [999, 998, 997, 996, 700, 800, 900]
    assert len(tokens) == 10
    assert max(tokens[7:]) > 100


def test_only_tokens_that_an_operation_can_affect_are_reanalyzed():
    child = learner(threshold=-99)
    for said, thing in (("throw a ball", "Ball"), ("throw a bear", "Bear"), ("ball throw", "Ball")):
        steps_for(child, said, thing)
    ((_, (proposal,), _),) = steps_for(child, "throw the ball", "Ball")
    utterances = [heard.episode.utterance for heard in proposal.affected.values()]
    assert utterances == ["throw the ball", "throw a ball"]
