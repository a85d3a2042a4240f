"""The examples of the thesis's sections 6.2 and 8.3.1."""

import pytest
from learners import LEXICON, learner, spoken, tell, text, throwing
from support import word


def test_figures_6_3_to_6_5():
    child = learner()
    assert tell(child, "throw the ball", throwing("Ball")) == ["Throw-Ball"]
    assert text(child, "Throw-Ball") == (
        "construction Throw-Ball constructional constituents t1: Throw t2: Ball "
        "form constraints t1.f before t2.f "
        "meaning: Throw constraints self.m <--> t1.m t1.m.throwee <--> t2.m"
    )


def test_figure_8_3_has_meets_for_words_that_touch():
    child = learner()
    assert tell(child, "fell down again", "(f / Fall :goal (d / Down))") == ["Fell-Down"]
    assert "t1.f meets t2.f" in text(child, "Fell-Down")
    assert text(child, "Fell-Down").endswith("t1.m.goal <--> t2.m")


@pytest.mark.parametrize(
    ("utterance", "scene", "ending"),
    [
        (
            "spill down",
            "(s / Spill :spilled (b / Bottle :trajector-of (d / Down)))",
            "t1.m.spilled <--> t2.m.trajector",
        ),
        (
            "naomi ball",
            "(o / Own :holder (n / Naomi) :held (b / Ball))",
            "meaning: Own constraints self.m.held <--> t2.m self.m.holder <--> t1.m",
        ),
        (
            "fall bear",
            "(f / Fall :goal (d / Down :landmark (b / Bear)))",
            "t1.m.goal.landmark <--> t2.m",
        ),
    ],
)
def test_figure_6_6_needs_a_path_distance_of_three(utterance, scene, ending):
    child = learner(threshold=5)
    (name,) = tell(child, utterance, scene)
    assert text(child, name).endswith(ending)
    assert tell(learner(path_distance=2, threshold=5), utterance, scene) == []


def test_a_pair_that_can_be_related_in_two_ways_is_not_mapped():
    assert tell(learner(), "throw it", throwing("Ball")) == []


def test_a_vague_word_is_about_what_is_attended_to():
    child = learner()
    scene = spoken("(t / Throw :thrower n :throwee (x / Ball))", more=":joint-attention x")
    assert tell(child, "throw it", scene) == ["Throw-It"]
    assert text(child, "Throw-It").endswith("t1.m.throwee <--> t2.m")


def test_a_construction_that_is_false_of_the_context_does_not_block_another():
    child = learner()
    tell(child, "naomi throw", throwing("Ball"))
    (name,) = tell(child, "naomi throw", throwing("Naomi", "Mother"))
    assert text(child, name).endswith("t2.m.throwee <--> t1.m")


def test_an_unspoken_role_is_taken_from_the_discourse_space():
    child, scene = learner(), spoken("(t / Throw :thrower n :throwee (x / Ball))")
    tell(child, "throw ball", scene)
    assert tell(child, "throw ball", scene) == ["Throw-Ball_addressee"]
    assert text(child, "Throw-Ball_addressee") == (
        "construction Throw-Ball_addressee subcase of Throw-Ball "
        "meaning evokes DiscourseSpace as ds constraints t1.m.thrower <--> ds.addressee"
    )


def test_simple_mapping_names_the_one_nameless_item():
    child = learner()
    for _ in range(8):
        tell(child, "ball", "(b / Ball)")
    assert tell(child, "frisbee fell", "(f / Fall :mover (x / Frisbee))") == []
    assert tell(child, "throw frisbee", throwing("Frisbee")) == ["Frisbee"]
    assert text(child, "Frisbee") == (
        'construction Frisbee form constraints self.f.orth <-- "frisbee" meaning: Frisbee'
    )
    assert tell(child, "throw frisbee", throwing("Frisbee")) == ["Throw-Frisbee"]


def test_your_head():
    child = learner(threshold=30)
    for _ in range(8):
        tell(child, "ball", spoken("(f / Fall :mover (b / Ball))"))
    scene = spoken("(f / Fall :mover (h / Head :owner n))")
    assert [tell(child, "your head", scene) for _ in range(2)] == [[], ["Your-Head"]]
    assert text(child, "Your-Head") == (
        "construction Your-Head constructional constituents t1: YourU t2: Head "
        "form constraints t1.f meets t2.f meaning: Head evokes DiscourseSpace as ds "
        "constraints self.m <--> t2.m t2.m.owner <--> ds.addressee"
    )


def test_dont_fall_down():
    child = learner(threshold=30)
    for _ in range(8):
        tell(child, "fall down", spoken("(f / Fall :mover (b / Ball) :goal (p / Down))"))
    scene = spoken("(f / Fall :mover n :goal (p / Down))", "NIMP")
    *_, (name,) = (tell(child, "don't fall down", scene) for _ in range(2))
    assert name.startswith("Dont-Fall-Down")
    assert text(child, name).endswith('t2.m.mover <--> ds.addressee ds.speech-act <-- "NIMP"')


def falling(mover="Naomi", more=""):
    return f"(f / Fall :mover (x / {mover}) {more})"


def unexplained(analysis):
    return [analysis.nodes[node].value for node in analysis.at("m").fillers("unexplained")]


@pytest.mark.parametrize("prior", [LEXICON, LEXICON + word("Not")])
def test_a_word_whose_meaning_no_context_shows_is_not_swallowed(learn, prior):
    heard = [(said, falling()) for said in ["naomi fall", "naomi not fall"] * 3]
    assert not learn(*heard, prior=prior).grammar.analyze("naomi not fall")
    grammar = learn(*heard, prior=prior, model="chang-extended").grammar
    assert unexplained(grammar.analyze("mother not fall").best) == ["not"]
    assert unexplained(grammar.analyze("mother fall").best) == []


def test_a_word_is_not_explained_by_what_it_only_happens_to_go_with(learn):
    times = ["past"] * 9 + ["future"] * 3
    heard = [("naomi fall", falling(more=f":time {time}")) for time in times]
    heard += [("naomi not fall", falling(more=":time future"))] * 3
    grammar = learn(*heard, model="chang-extended").grammar
    assert unexplained(grammar.analyze("naomi not fall").best) == ["not"]


@pytest.mark.parametrize("model", ["chang", "chang-extended"])
def test_not_means_what_the_contexts_show(learn, model):
    heard = [("naomi fall", falling()), ("spill", "(s / Spill)")] * 4
    heard += [
        ("naomi not fall", falling(more=":polarity no")),
        ("not spill", "(s / Spill :polarity no)"),
    ] * 2
    prior = LEXICON.replace("Event roles time", "Event roles time polarity")
    best = learn(*heard, prior=prior, model=model).grammar.analyze("naomi not fall").best
    assert (best.at("m.polarity").value, unexplained(best)) == ("no", [])


def test_a_word_that_was_never_heard_is_kept_in_the_meaning_too(learn, tmp_path):
    heard = [(f"naomi {idle} fall", falling()) for idle in ("just", "really", "oh")]
    learned = learn(*heard, model="chang-extended")
    assert unexplained(learned.grammar.analyze("naomi never fall").best) == ["never"]
    assert learn(*heard, prior=learned.source, model="chang-extended").constructions == ()
    off = {"chang-extended": {"guess": False}}
    assert not learn(*heard, model="chang-extended", parameters=off).grammar.analyze(
        "naomi never fall"
    )


def test_lifting_generalizes_from_one_example():
    child = learner(lift=True, threshold=5)
    assert tell(child, "throw the ball", throwing("Ball")) == ["EventL-EntityL"]
    assert "meaning: Throw" in text(child, "EventL-EntityL")
    assert child.inventory.constructions.under("Bottle", "EntityL")
