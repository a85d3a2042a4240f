import pytest

from ecgc import InputError
from ecgc.meaning import read_meaning

WASH = read_meaning("""
    (w / Wash :agent (d / Dog :bearer-of (b / Big) :bearer-of (o / Old)) :theme d
       :time "noon" :with "soap" :with "?water")
""")


def test_nodes_lead_to_nodes_both_ways():
    dog = WASH.top["agent"]
    assert (dog.concept, dog) == ("Dog", WASH.top["theme"])
    assert dog["agent-of"] == WASH.top
    assert [each.concept for each in dog.fillers("bearer-of")] == ["Big", "Old"]
    assert WASH.top.fillers("with") == ["soap", "?water"]
    assert dog.get("time") is None
    with pytest.raises(KeyError):
        dog["time"]


def test_a_pattern_names_nodes_and_constants():
    found = WASH.match("(e / Wash :agent (who / _) :time ?when)")
    assert found == {"e": WASH.top, "who": WASH.top["agent"], "when": "noon"}
    assert WASH.match("(e / Wash :place ?where)") is None


def test_blanks_may_coincide_but_nodes_may_not():
    assert WASH.match("(e / Wash :agent ?a :theme ?b)")
    assert WASH.match("(e / Wash :agent ?a :theme ?a)")
    assert WASH.match("(e / Wash :agent (?a / Dog) :theme ?a)")["a"].concept == "Dog"
    assert not WASH.match("(e / Wash :agent ?a :time ?a)")
    assert not WASH.match("(e / Wash :agent (a / _) :theme (b / _))")


def test_every_match_is_given():
    found = WASH.matches("(d / Dog :bearer-of ?property)")
    assert [each["property"].concept for each in found] == ["Big", "Old"]
    assert list(WASH.matches('(e / _ :with "?water")')) == [{"e": WASH.top}]


def test_a_mistake_in_a_pattern_is_located():
    with pytest.raises(InputError, match="no node `d`") as raised:
        WASH.match("(e / Wash :agent d)")
    assert raised.value.diagnostics[0].span.column == 18
