import re
from functools import cache

import pytest
from learners import LEXICON, throwing

import ecgc

toys = cache(lambda: ecgc.learn("std:toys"))


def test_the_toys_lead_to_throw_ball_throw_block_and_their_merge():
    constructions = toys().grammar.constructions
    under = toys().grammar.compiled.lattice.under
    for toy in ("Ball", "Block"):
        assert under(constructions[f"Throw-{toy}"].type, constructions["Throw-ToyL"].type)
    assert "// Made by MAP (Throw, Ball)\n// Example: throw the ball\n//@ count " in toys().source


@pytest.mark.parametrize(
    ("sentence", "thrower", "throwee"),
    [("throw the doll", "Human", "Doll"), ("Mommy threw a kite", "Mother", "Kite")],
)
def test_sentences_that_were_never_heard(sentence, thrower, throwee):
    at = toys().grammar.analyze(sentence).best.at
    assert (at("m.thrower").type, at("m.throwee").type) == (thrower, throwee)
    assert not toys().grammar.analyze(" ".join(reversed(sentence.split())))


def test_every_operation_shortens_the_description_and_the_concrete_comes_first():
    lines = []
    ecgc.learn("std:toys", trace=lines.append)
    made = re.findall(r"OP \d+: .* ==> (\S+) .* dGD=(\S+)]", "\n".join(lines))
    assert max(float(change) for _, change in made) <= 0
    stages = ["Throw-Ball", "Throw-ToyL", "You-Throw-ToyL", "HumanL-ThrowL"]
    assert [name for name in dict(made) if name in stages] == stages


@pytest.mark.parametrize("model", ["chang", "chang-extended", "memorise"])
@pytest.mark.parametrize(("corpus", "seed"), [("std:toys", 0), ("std:toys", 1), ("std:ft", 2)])
def test_what_is_written_passes_check_and_can_be_learned_from(tmp_path, corpus, seed, model):
    first, second = tmp_path / "first.ecg", tmp_path / "second.ecg"
    brief = {"chang": {"fewest_tokens": 0, "reference_costs": seed == 1}}
    brief["chang-extended"] = {"fewest_tokens": 0}
    ecgc.learn(corpus, model=model, seed=seed, parameters=brief).save(first)
    ecgc.learn(corpus, first, model="chang", seed=seed + 1, parameters=brief).save(second)
    assert ecgc.check(first) == ecgc.check(second) == []


@pytest.mark.parametrize("order", ["SVO", "OVS", "SOV", "VSO", "OSV", "VOS"])
def test_any_word_order(learn, order):
    def said(thrower, thing):
        words = {"S": thrower.lower(), "V": "throw", "O": thing.lower()}
        return " ".join(words[part] for part in order), throwing(thing, thrower)

    heard = [("Naomi", "Ball"), ("Mother", "Bear"), ("Naomi", "Kite"), ("Mother", "Ball")]
    grammar = learn(*(said(*pair) for pair in heard)).grammar
    at = grammar.analyze(said("Mother", "Doll")[0]).best.at
    assert (at("m.thrower").type, at("m.throwee").type) == ("Mother", "Doll")


def test_learning_goes_on_from_an_edited_grammar(learn):
    first = learn(*((f"throw {toy.lower()}", throwing(toy)) for toy in ("Ball", "Block")))
    assert not first.grammar.analyze("throw kite")
    edited = first.source.replace("Throw-BallBlockE", "Toss").replace("// Made by MERGE", "// mine")
    second = learn(("throw bear", throwing("Bear")), ("throw ball", throwing("Ball")), prior=edited)
    assert second.constructions == ("Throw-Bear", "ToyL", "Throw-ToyL")
    assert "Throw-ToyL" in second.grammar.constructions["Toss"].parents
    assert second.grammar.analyze("throw kite")
    assert "// mine" in second.source


def test_the_prior_keeps_its_layout(learn):
    ball = '/* round */ construction   Ball\r\n\tform orth <-- "ball" // as spelled\r\n\tmeaning: Ball\r\n'
    prior = (
        "// first\r\nimport std:core // second\r\nschema Toy subcase of Thing schema Ball subcase of Toy schema Bat subcase of Toy\r\n"
        f'{ball}  //@ count 5\r\n  construction Bat form orth <-- "bat" meaning: Bat\r\n'
        'construction Toss   form orth <-- "toss"   meaning: Throw\r\n'
        'construction Idle   form orth <-- "idle"   meaning: Fall // third'
    )
    once = {"chang": {"passes": 1, "fewest_tokens": 0, "threshold": 20}}
    heard = [
        (f"toss {t.lower()}", f"(t / Throw :throwee (x / {t}))") for t in ("Ball", "Bat", "Bat")
    ]
    source = learn(*heard, prior=prior, parameters=once).source
    assert "schema DiscourseSpace" in source
    assert (
        "// first\n // second\nschema Toy subcase of Thing schema Ball subcase of Toy schema Bat subcase of Toy\n"
        '/* round */ \n//@ count 1\nconstruction   Ball\n  subcase of ToyL\n\tform orth <-- "ball" // as spelled\n\tmeaning: Ball\n'
        '  //@ count 7\n  construction Bat subcase of ToyL form orth <-- "bat" meaning: Bat\n'
        '//@ count 3\nconstruction Toss   form orth <-- "toss"   meaning: Throw\n'
        'construction Idle   form orth <-- "idle"   meaning: Fall // third\n\n// Learned categories\n'
    ) in source


def test_words_of_any_script(learn):
    prior = LEXICON.replace('"throw"', '"бросай"').replace('"ball"', '"мяч"')
    learned = learn(("бросай мяч !", throwing("Ball")), prior=prior)
    assert learned.constructions == ("Бросай-Мяч",)


def test_the_candidate_scene_that_fits_the_words_is_used(learn):
    graph = (
        f"(c / ecg-context :candidate (f / Fall :mover (b / Ball)) :candidate {throwing('Ball')})"
    )
    assert learn(("throw ball", graph)).constructions == ("Throw-Ball",)


def test_what_is_left_out_is_a_warning(learn):
    graph = "(t / Throw :throwee (b / Ball) :thrower (r / Robot) :place (n / Naomi))"
    learned = learn(("throw ball", graph), ("ball " * 16, "(b / Ball)"), ("hm", "()"))
    assert [w.code for w in learned.warnings] == ["unknown-concept", "unknown-role", "too-long"]
    assert learned.constructions == ("Throw-Ball",)


@pytest.mark.parametrize(
    ("prior", "code"),
    [("schema A subcase of B", "unknown-type"), (LEXICON + "/* ", "unclosed-comment")],
)
def test_a_broken_prior_is_refused(learn, prior, code):
    with pytest.raises(ecgc.InputError, match=code):
        learn(("throw ball", throwing("Ball")), prior=prior)


def test_memorising_keeps_the_commonest_meaning(learn):
    meanings = [throwing("Bear"), throwing("Ball"), throwing("Ball").replace("x", "y")]
    learned = learn(
        *(("go on", meaning) for meaning in meanings),
        ("new", "(z / Zap :how fast)"),
        model="memorise",
    )
    assert learned.grammar.analyze("go on").best.at("m.throwee").type == "Ball"
    assert learned.grammar.analyze("new").best.at("m.how").value == "fast"
    assert not learned.grammar.analyze("throw ball")
