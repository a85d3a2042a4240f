import pytest

from ecgc.learning.tolerance.rules import Condition, Lexicon, Rule, Support
from ecgc.learning.verbs.usages import Usage

V, V_NP = (), ("NP",)
CAUSATIVE = Rule(Condition(feature="cause"), Condition(V_NP))


def usages(verbs, frame, *features):
    return [Usage(verb, frame, frozenset(features)) for verb in verbs]


@pytest.mark.parametrize(("types", "fewest"), [(3, 1), (5, 2), (10, 6), (60, 46), (100, 79)])
def test_the_threshold_is_n_less_n_over_ln_n(types, fewest):
    assert Support(fewest, types).sufficient
    assert not Support(fewest - 1, types).sufficient


def test_a_rule_needs_enough_types_and_some_evidence():
    assert not Lexicon(usages("ab", V_NP, "cause")).is_productive(CAUSATIVE)
    assert Lexicon(usages("ab", V_NP, "cause"), min_types=2).is_productive(CAUSATIVE)
    assert not Lexicon(usages("ab", V, "cause"), min_types=2).is_productive(CAUSATIVE)


def test_tokens_count_for_nothing():
    lexicon = Lexicon(usages("abcdefghij", V_NP, "cause") + usages("ab" * 500, V, "cause"))
    assert lexicon.is_productive(CAUSATIVE)
    assert not lexicon.is_productive(Rule(Condition(feature="cause"), Condition(V)))


def test_a_rule_is_lost_when_too_many_verbs_are_not_heard_to_follow_it():
    lexicon = Lexicon(usages("abcdef", V_NP, "cause") + usages("ghij", V, "cause"))
    assert lexicon.is_productive(CAUSATIVE)
    lexicon.hear(*usages("k", V, "cause"))
    assert not lexicon.is_productive(CAUSATIVE)


def test_a_frame_and_a_feature_must_come_in_one_usage():
    lexicon = Lexicon(usages("abcd", V_NP, "cause") + usages("abcd", V, "change"))
    assert lexicon.support(Rule(Condition(feature="cause"), Condition(V))) == (0, 4)
    assert lexicon.support(Rule(Condition(V), Condition(feature="cause"))) == (0, 4)


def test_an_alternation_extends_to_a_verb_that_was_not_heard_to_alternate():
    lexicon = Lexicon(usages("abcd", V_NP, "cause") + usages("abcdx", V, "change"))
    rules = [r for r in lexicon.productive() if r.then.frame == V_NP]
    assert [str(r) for r in rules if "x" in lexicon.verbs(r.given)] == ["V & change → V NP"]
