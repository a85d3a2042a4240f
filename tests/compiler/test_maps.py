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
def test_in_one_that_is_not_it_is_only_a_warning(write, source, code):
    path = write(MAPS + BOILS + source)
    (problem,) = (d for d in ecgc.check(path) if d.code == code)
    assert problem.severity == "warning"
    assert ecgc.load(path).analyze("boils").best.at("m.degree").value == "high"


def test_a_schema_keeps_a_name_that_a_map_also_has(write):
    path = write("map Heat roles other\n" + MAPS + BOILS)
    assert "duplicate-definition" in [d.code for d in ecgc.check(path)]
    assert ecgc.load(path).analyze("boils").best.at("m.degree").value == "high"


@pytest.mark.parametrize(
    ("mistake", "code"),
    [
        ("roles a: Nothing", "unknown-type"),
        ("roles a: Heat constraints a.hue <--> a", "unknown-role"),
    ],
)
@pytest.mark.parametrize(("last", "severity"), [("map", "warning"), ("schema", "error")])
def test_each_place_of_a_repeated_mistake_counts(write, mistake, code, last, severity):
    maps = "".join(f"map M{number} {mistake}\n" for number in range(6))
    found = ecgc.check(write(f"{MAPS}{BOILS}{maps}{last} Z {mistake}\n"))
    assert [d.severity for d in found if d.code == code] == [severity]


WORD = 'construction W form orth <-- "w" meaning: Heat\n'


def load(tmp_path, source):
    (tmp_path / "g.ecg").write_text(source)
    return ecgc.load(tmp_path / "g.ecg")


@pytest.mark.parametrize(
    "source",
    [
        "map M\nmap M",
        "map M subcase of M",
        "map M roles a b constraints a before b",
        "map M roles a constraints a <= @warm",
        "situation W roles a: W",
    ],
)
def test_no_mistake_in_an_unused_map_stops_a_native_grammar(tmp_path, source):
    grammar = load(tmp_path, f"schema Heat\n{WORD}{source}")
    assert grammar.analyze("w").best.at("m").type == "Heat"


@pytest.mark.parametrize(
    "user",
    [
        "schema S roles a: M",
        "general construction C meaning roles a: M",
        "general construction C constructional: M",
        'general construction N\nwords subcase of N\n  "v": M',
    ],
)
def test_whatever_uses_a_map_makes_its_mistake_an_error(tmp_path, user):
    with pytest.raises(ecgc.InputError, match="no schema `Nothing`"):
        load(tmp_path, f"map M roles a: Nothing\n{user}")


@pytest.mark.parametrize(
    ("rest", "role"),
    [
        ("import std:core\n" + WORD.replace("Heat", "Motion"), "mover"),
        (
            'schema Act roles doer\ngeneral construction N\nwords subcase of N meaning: Act\n  "w" as Motion',
            "doer",
        ),
    ],
)
def test_an_imported_or_listed_schema_keeps_its_name_too(tmp_path, rest, role):
    grammar = load(tmp_path, f"{rest}\nsituation Motion roles other")
    analysis = grammar.analyze("w").best
    (meaning,) = (node for node in analysis.nodes if node.type == "Motion")
    assert role in meaning.roles


def test_the_name_of_a_map_is_a_constant_after_an_arrow(tmp_path):
    grammar = load(tmp_path, f"schema Heat roles kind\n{WORD}  kind <-- Tale\nsituation Tale")
    assert grammar.analyze("w").best.at("m.kind").value == "Tale"
    assert "constant-like-schema" in [d.code for d in ecgc.check(tmp_path / "g.ecg")]
