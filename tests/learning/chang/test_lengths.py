"""The examples and formulas of the thesis's chapter 7."""

from collections import Counter
from math import log2
from random import Random

import pytest
from attrs import evolve
from learners import LEXICON, SCHEMAS, learner, tell, throwing, token
from support import word

import ecgc
from ecgc.analysis.context.parts import Size
from ecgc.learning.chang import THESIS
from ecgc.learning.chang.counting import mass
from ecgc.learning.chang.lengths import (
    Costs,
    Coverage,
    ReferenceCosts,
    Usage,
    analysis_length,
    recall_length,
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
    usage = Usage(constructions, mass([*constructions.values()]))
    length = analysis_length(analysis, usage, uniform=False)
    assert length == pytest.approx(4.84, abs=0.005)
    assert length + recall_length(1, 2) + recall_length(0.432, 1) == pytest.approx(7.05, abs=0.005)
    # The formula asks for the recall, where the example has .432.
    coverage = Coverage(Size(3, 3), Size(15, 7), 3, Size(2, 1), Size(5, 2), Size(5, 2))
    by_recall = evolve(THESIS, leftovers="recall", unit_weight=1)
    assert token_length(analysis, coverage, usage, by_recall) == pytest.approx(7.49, abs=0.005)
    assert analysis_length(analysis, usage, uniform=True) == pytest.approx(log2(20 * 2))
    # By parts: a word of three letters, two orders, ten units of meaning and five bindings are left over.
    leftovers = (log2(200) + 3 * 2) + 2 * 3 + 10 * 4 + 5 * 4
    assert token_length(analysis, coverage, usage, THESIS) == pytest.approx(length + leftovers)


def test_a_better_grammar_makes_the_data_shorter():
    evaluation = ecgc.evaluate(
        "std:ft", models=["chang"], parameters={"chang": {"fewest_tokens": 0}}
    )
    before, learned, gold = (evaluation.figure(s, "length(D|G)").mean for s in evaluation.subjects)
    assert before > max(learned, gold)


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
    chosen = steps_for(child, "throw the ball", "Ball")[-1].chosen
    assert chosen.change.grammar == pytest.approx((2 * 2 + 4 + 3 + 7) / 3)
    # Two roots of weight 1/17 give way to one, and an order and a binding are accounted for.
    assert chosen.change.data == pytest.approx(-2 / 3 * (log2(17) + 3 + 4))


def test_a_merge_saves_the_shared_structure():
    """Section 7.3.1 has 2 ℓc - s. It leaves out the merge's own generalized constituent."""
    prior = LEXICON + "general construction Verb meaning: Throw"
    for verb in ("Throw", "Throwing"):
        prior = prior.replace(
            f"construction {verb} subcase of Label", f"construction {verb} subcase of Verb"
        )
    child = learner(prior, grammar_weight=1, construction_cost=4)
    child.parameters = evolve(child.parameters, threshold=99)
    steps_for(child, "throw the ball", "Ball"), steps_for(child, "throwing the ball", "Ball")
    chosen = steps_for(child, "throw the ball", "Ball")[1].chosen
    shared = (
        4 + 4 + 3 + 7
    )  # a constituent, the meaning's type, and three constraints with their slots
    assert (chosen.name, chosen.change.grammar) == ("Verb-Ball", 3 * 4 - shared)


def test_what_lengthens_the_description_is_refused_and_leaves_nothing_behind():
    child = learner(grammar_weight=0.5)
    *_, proposals, chosen = steps_for(child, "throw the ball", "Ball")[-1]
    assert ([p.name for p in proposals], chosen) == (["Throw-Ball"], None)
    assert "Throw-Ball" not in child.inventory.constructions


def test_a_pair_that_is_too_dear_at_first_pays_once_it_has_been_heard_again():
    child = learner(grammar_weight=0.5)
    assert [tell(child, "throw ball", throwing("Ball")) for _ in range(2)] == [[], ["Throw-Ball"]]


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
    (proposal,) = steps_for(child, "throw the ball", "Ball")[-1].proposals
    utterances = [heard.episode.utterance for heard in proposal.affected.values()]
    assert utterances == ["throw the ball", "throw a ball"]
