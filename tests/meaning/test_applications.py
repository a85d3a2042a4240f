"""The meaning of an analysis, as a program uses it."""

import pickle
import re

import pytest
from support import PETS

import ecgc

pets = ecgc.loads(PETS)
GRAB = pets.analyze("The  red cat grabs the yarn").best


def test_instances_know_their_words():
    cat = GRAB.meaning.top["actor"]
    assert (cat.text, cat.span, cat.word) == ("The  red cat", (0, 12), "cat")
    assert (cat["bearer-of"].text, cat["actor-of"].word) == ("red", "grabs")
    assert cat.referent is None


def test_what_is_unspoken_has_no_text():
    order = ecgc.load("std:english").analyze("sing").best
    singer = order.meaning.top["addressee"]
    assert (singer.text, singer.span, singer.word) == (None, None, None)


def test_a_pattern_respects_subcases():
    found = GRAB.match("(a / Act :actor (who / Animal :number ?number) :prey ?what)")
    assert (found["who"].word, found["number"], found["what"].word) == ("cat", "singular", "yarn")
    assert GRAB.match("(n / Nap)") is None


def test_an_instance_matches_only_at_itself():
    grabbing = GRAB.meaning.top
    assert grabbing.match("(t / Thing)") is None
    assert grabbing["prey"].match("(t / Thing :prey-of ?act)")["act"] == grabbing


def test_matches_are_in_the_order_of_the_sentence():
    english = ecgc.load("std:english")
    found = english.analyze("the cat that the dog saw ate a cake").best.matches("(e / Event)")
    assert [each["e"].word for each in found] == ["saw", "ate"]


@pytest.mark.parametrize(
    ("pattern", "column", "message"),
    [
        ("(g / Grabb)", 6, "no schema `Grabb`; did you mean `Grab`?"),
        ("(g / Grab :pray ?x)", 11, "`Grab` has no role `pray`; did you mean `prey`?"),
        ("(n / Nap :prey ?x)", 10, "`Nap` has no role `prey`; it has actor"),
        ("(c / Cat :baerer-of ?x)", 10, "no role `baerer`"),
        ("(c / Cat :bearer-of (g / Grab))", 10, "`Grab` has no role `bearer`"),
        ("(g / Grab :prey Yarn)", 17, "write `(x / Yarn)`"),
        ("(g / Grab :prey what)", 17, "write `?what`"),
        ("(g / Grab :prey ?)", 17, "has no name"),
        ("(g / ?kind)", 6, "write `_` for any concept"),
        ("(g / Grab", 1, "never closed"),
    ],
)
def test_a_mistake_is_never_just_a_failure_to_match(pattern, column, message):
    with pytest.raises(ecgc.InputError, match=re.escape(message)) as caught:
        GRAB.match(pattern)
    assert caught.value.diagnostics[0].span.column == column


def test_a_role_that_a_pole_adds_is_known():
    grammar = ecgc.loads("""
        schema Ball
        construction Ball form orth <-- "ball" meaning: Ball
        construction Balls form orth <-- "balls" meaning: Ball roles many constraints many <-- "yes"
    """)
    assert grammar.analyze("ball").best.match("(b / Ball :many ?x)") is None
    assert grammar.analyze("balls").best.match("(b / Ball :many ?x)")["x"] == "yes"


def test_an_instance_tells_a_misspelt_name_from_an_unfilled_role():
    cat = GRAB.meaning.top["actor"]
    assert cat.get("prey") is None
    with pytest.raises(ecgc.MissingRole, match="it has `number`, `actor-of`, `bearer-of`"):
        cat["prey"]
    for ask in (cat.get, cat.holders, cat.is_a, GRAB.meaning.instances):
        with pytest.raises(ecgc.UnknownName):
            ask("nonesuch")


def test_a_path_takes_the_roles_that_penman_prints():
    assert GRAB.at("m.actor.bearer-of.hue").value == "red"
    pieces = pets.analyze("cat yarn", partial=True).best
    assert ":snt2 (x1 / Yarn)" in pieces.to_penman()
    assert pieces.at("snt2").type == "Yarn"
    with pytest.raises(KeyError, match=r"`m.actor` \(Cat\) has no role `barer-of`; did you mean"):
        GRAB.at("m.actor.barer-of")


def test_a_resolved_meaning_has_referents_and_words(tmp_path):
    (tmp_path / "room.penman").write_text("(lamp2 / Lamp)", "utf-8")
    order = ecgc.load("std:english").analyze("hit the lamp", context=tmp_path / "room.penman").best
    lamp = order.match("(a / Action :undergoer (it / Lamp))")["it"]
    assert (lamp.referent, lamp.text) == ("lamp2", "the lamp")


def test_pickling():
    found = GRAB.match("(c / Cat)")
    analysis, copy, frames = pickle.loads(pickle.dumps((GRAB, found, GRAB.frames)))
    assert (copy, frames) == (found, analysis.frames)
    assert copy["c"].text == "The  red cat" and copy["c"].is_a("Animal")
    assert analysis.match("(c / Cat)") == found
