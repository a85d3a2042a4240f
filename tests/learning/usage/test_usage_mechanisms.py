from math import exp

import pytest

from ecgc import corpus
from ecgc.learning import Prior
from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.learner import Learner
from ecgc.learning.usage.measures import common_length, generation
from ecgc.learning.usage.parameters import Parameters
from ecgc.learning.usage.perception import Perception, heard
from ecgc.learning.usage.production import produce
from ecgc.learning.usage.situations import HEAD, TYPE, Construction, Form

PERCEPTION = Perception(Prior("std:nursery").grammar)
THEME = ("theme",)


def situation(graph):
    [found] = PERCEPTION.situations(next(corpus.parse(graph)))
    return found


def event(verb, theme):
    return situation(f"(e / {verb} :theme (t / {theme}))")


def word(text, concept=None):
    facts = situation(f"(x / {concept or text.title()})").facts(HEAD, [HEAD])
    return Construction(Form.of_word((text,)), facts)


def phrase(verb, theme, words=None):
    form = Form(
        (HEAD, THEME), frozenset({HEAD, THEME}), (verb.lower(),) if words is None else words
    )
    return Construction(form, event(verb, theme).facts(HEAD, form.nodes))


def knowing(*constructions):
    learner = Learner()
    for each in constructions:
        learner.grammar.use(word(each) if isinstance(each, str) else each)
    return learner


def test_probability_is_smoothed_as_in_formula_3():
    grammar = knowing("ball", "ball", "get").grammar
    [score] = grammar.fitting(event("Get", "Ball"), THEME).values()
    assert exp(score) == pytest.approx((2 + 1) / (3 + 2 + 1))


def test_concatenation_costs_one_unseen_construction_and_ignoring_two():
    reading = knowing("get", "ball").understand(("get", "the", "ball"), [event("Get", "Ball")])
    assert reading.parse.positions() == {0, 2}
    assert exp(reading.parse.score) == pytest.approx((2 / 5) ** 2 * (1 / 5) ** 3)


def test_a_parse_sums_its_derivations():
    learner = knowing("ball", phrase("Get", "Ball"), phrase("Get", "Doll"))
    reading = learner.understand(("get", "ball"), [event("Get", "Ball")])
    # `get` with a ball has count 1, and with a plaything 2; all counts make 5, in 4 constructions.
    assert exp(reading.parse.score) == pytest.approx((2 + 3) / 10 * 2 / 10)


def test_two_constructions_cannot_share_a_node():
    reading = knowing("ball").understand(("ball", "ball"), [event("Get", "Ball")])
    assert len(reading.parse.positions()) == 1


def test_the_best_parse_identifies_the_situation():
    scenes = [event("Get", "Doll"), event("Get", "Ball"), event("See", "Ball")]
    assert knowing("get", "ball").understand(("get", "ball"), scenes).situation == scenes[1]


def test_without_a_parse_chance_picks_the_situation():
    scenes, learner = [event("Get", "Doll"), event("See", "Ball")], Learner()
    assert {scenes.index(learner.understand(("hm",), scenes).situation) for _ in range(30)} == {
        0,
        1,
    }


def test_association_pairs_what_two_items_share_with_count_0():
    learner = Learner()
    learner.hear(("get", "ball"), [event("Get", "Ball")])
    learner.hear(("see", "ball"), [event("See", "Ball")])
    assert learner.grammar.counts == {word("ball"): 0}


def test_association_forgets_after_five_items():
    learner = Learner()
    learner.hear(("ball",), [event("Get", "Ball")])
    for filler in "abcde":
        learner.hear((filler,), [event("Eat", "Egg")])
    learner.hear(("ball",), [event("See", "Ball")])
    assert not learner.grammar.counts


def test_a_repeated_utterance_becomes_a_holophrase():
    learner, scene = Learner(), event("Get", "Ball")
    for _ in range(2):
        learner.hear(("get", "ball"), [scene])
    [holophrase] = learner.grammar.counts
    assert holophrase.form == Form((HEAD,), frozenset({HEAD, THEME}), ("get", "ball"))


def test_a_concatenation_is_syntagmatized_and_makes_production_longer():
    learner, scene = knowing("get", "ball"), event("Get", "Ball")
    assert len(produce(learner.grammar, scene).words) == 1
    learner.hear(("get", "ball"), [scene])
    assert learner.grammar.counts[phrase("Get", "Ball")] == 0
    assert produce(learner.grammar, scene).words == ("get", "ball")


def test_a_filler_is_syntagmatized_with_what_is_concatenated_in_its_own_roles():
    learner = knowing("go", "in", "box")
    learner.hear(("go", "in"), [situation("(e / Go :goal (p / In))")])
    scene = situation("(e / Go :goal (p / In :landmark (b / Box)))")
    learner.hear(("go", "in", "box"), [scene])
    assert produce(learner.grammar, scene).words == ("go", "in", "box")


def test_an_unknown_word_is_bootstrapped_and_updated_with_full_features():
    learner = knowing(phrase("Get", "Ball"), phrase("Get", "Doll"))
    learner.hear(("get", "dax"), [event("Get", "Block")])
    assert learner.grammar.counts[word("dax", "Block")] == 1
    assert learner.grammar.counts[phrase("Get", "Block")] == 1


def test_paradigmatization_counts_direct_descendants_and_opens_differing_words():
    grammar = Constructicon()
    for each in [("Get", "Ball"), ("Get", "Egg"), ("Get", "Doll"), ("Get", "Toy"), ("Want", "Egg")]:
        grammar.add(phrase(*each))
    assert {each: count for each, count in grammar.counts.items() if count} == {
        phrase("Get", "Plaything"): 3,
        phrase("Get", "Thing"): 2,
        phrase("Possession", "Egg", ()): 2,
        phrase("Possession", "Thing", ()): 2,
    }


def test_no_node_becomes_empty():
    assert len(knowing(word("x", "Ball"), word("x", "Get")).grammar.counts) == 2


def test_production_leaves_no_constituent_open():
    grammar = knowing("get", phrase("Get", "Ball")).grammar
    assert produce(grammar, event("Get", "Ball")).words == ("get",)


def test_a_shared_node_stands_once_and_a_constant_is_a_feature():
    found = situation("(e / See :agent (d / Dog) :theme d)")
    assert list(found.features) == [HEAD, ("agent",)]
    assert (TYPE, "Animal") in found.features["agent",]
    assert ("theme", "x") in situation('(e / See :theme "x")').features[HEAD]


def test_precision_and_recall_use_the_longest_common_subsequence():
    assert common_length(tuple("abcbdab"), tuple("bdcaba")) == 4
    scene = event("Get", "Ball")
    scores = generation(produce(knowing("get").grammar, scene), scene, ("get", "the", "ball"))
    assert (scores["precision"], scores["recall"], scores["expressed"]) == (1, 1 / 3, 1 / 3)


def heard_among_distractors(least_share):
    """`ball` starts as a word for a doll, which is in every item but in no special way."""
    learner = Learner(parameters=Parameters(least_share=least_share))
    for each in (word("ball", "Doll"), word("get"), phrase("Get", "Ball"), phrase("Get", "Doll")):
        learner.grammar.use(each)
    for _ in range(20):
        learner.hear(("get", "egg"), [event("Get", "Egg"), event("Get", "Doll")])
        reading = learner.hear(("get", "ball"), [event("Get", "Ball"), event("Get", "Doll")])
    return reading.situation


def test_a_wrong_pairing_that_always_fits_is_unlearned():
    assert heard_among_distractors(least_share=0.25) == event("Get", "Ball")
    assert heard_among_distractors(least_share=0) == event("Get", "Doll")


def test_a_word_keeps_two_meanings():
    learner = knowing(word("toy", "Ball"), word("toy", "Doll"))
    for theme in ["Ball", "Doll"] * 20:
        learner.hear(("hm",), [event("Eat", "Egg")])
        assert learner.hear(("toy",), [event("Get", theme)]).parse.covered == {THEME}


def test_a_word_between_two_constituents_is_concatenated_and_syntagmatized():
    learner = knowing("mommy", "ball", phrase("Give", "Ball"))
    scene = situation("(e / Give :theme (t / Ball) :recipient (r / Mommy))")
    learner.hear(("give", "mommy", "ball"), [scene])
    assert produce(learner.grammar, scene).words == ("give", "mommy", "ball")


def test_a_question_mark_is_heard_and_other_punctuation_is_not():
    [token] = corpus.parse("# ::snt Well, more juice?\n(j / Juice)")
    assert heard(token) == ("well", "more", "juice", "?")


def test_a_word_that_was_only_associated_is_not_said():
    grammar = Constructicon()
    grammar.add(word("ball"))
    assert produce(grammar, event("Get", "Ball")).words == ()
