"""Maps and situations are types, under both sets of rules."""

import pytest
from support import ICSI_ROOT, word, write_prefs

import ecgc

MAPS = """
schema Heat roles degree
schema Anger roles degree
general map Metaphor roles source target
map AngerIsHeat subcase of Metaphor
  roles source: Heat target: Anger
  constraints source.degree <--> target.degree
situation Tale roles teller
"""
BOILS = word(
    "Boils",
    parents="RootType",
    rest="meaning: Anger evokes AngerIsHeat as link evokes Tale as space constraints "
    'link.target <--> self.m link.source.degree <-- "high"',
)
BROKEN = [
    ("map M roles a: Nothing", "unknown-type"),
    ("situation M subcase of Nothing", "unknown-type"),
    ("map M subcase of AngerIsHeat constraints source.colour <--> target", "unknown-role"),
    ("map M subcase of AngerIsHeat constraints source <--> target", "clash"),
    ("map M subcase of AngerIsHeat roles source: Anger", "bad-narrowing"),
]


@pytest.fixture(params=["native", "icsi"])
def write(request, tmp_path):
    def write(source):
        if request.param == "icsi":
            return write_prefs(tmp_path, source)
        (tmp_path / "g.ecg").write_text(ICSI_ROOT + source)
        return tmp_path / "g.ecg"

    return write


def test_a_map_is_evoked_with_what_it_inherits(write):
    analysis = ecgc.load(write(MAPS + BOILS)).analyze("boils").best
    assert analysis.at("m.degree").value == "high"
    assert (analysis.at("top.link").type, analysis.at("top.space").type) == ("AngerIsHeat", "Tale")


@pytest.mark.parametrize(("source", "code"), BROKEN)
def test_a_mistake_in_a_map_that_is_used_is_an_error(write, source, code):
    user = word("W", parents="RootType", rest="meaning: M")
    found = ecgc.check(write(f"{MAPS}{source}\n{user}"))
    assert [d.code for d in found if d.severity == "error"] == [code]


@pytest.mark.parametrize(("source", "code"), BROKEN)
def test_in_one_that_is_not_it_does_not_stop_a_prefs_project(write, source, code):
    path = write(MAPS + BOILS + source)
    (problem,) = (d for d in ecgc.check(path) if d.code == code)
    assert problem.severity == ("warning" if path.suffix == ".prefs" else "error")


def test_a_schema_keeps_a_name_that_a_map_also_has(write):
    path = write("map Heat roles other\n" + MAPS + BOILS)
    assert "duplicate-definition" in [d.code for d in ecgc.check(path)]
    assert ecgc.load(path).analyze("boils").best.at("m.degree").value == "high"
