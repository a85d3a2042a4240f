"""Lines that are well formed, but may not say what their writer meant."""

import pytest
from support import word

import ecgc

FEED = "schema Horse roles mane\nschema Feed roles giver taker\n"


def found(tmp_path, source, code):
    """The words at which a code is reported."""
    (tmp_path / "g.ecg").write_text(source)
    (tmp_path / "g.ont").write_text("(type fodder)")
    problems = ecgc.check(tmp_path)
    assert all(problem.severity == "warning" for problem in problems)
    spans = [problem.span for problem in problems if problem.code == code]
    return [source.split("\n")[s.line - 1][s.column - 1 : s.end_column - 1] for s in spans]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("schema Graze subcase of Feed constraints taker <-- giver", ["giver"]),
        ("situation Stall roles left right constraints left <-- right", ["right"]),
        ("general construction C meaning: Feed taker <-- giver", ["giver"]),
        (
            "general construction C meaning: Feed roles trough constraints giver <-- trough",
            ["trough"],
        ),
        ("general construction C constructional: Feed meaning: Horse mane <-- taker", ["taker"]),
        ("general construction C constructional: Feed self.giver <-- taker", ["taker"]),
        ("general construction C form roles stem constraints orth <-- stem", ["stem"]),
        ("general construction C meaning evokes Feed as e e.taker <-- m", ["m"]),
        ("general construction C sex <-- m\ngeneral construction D sex <-- f", []),
        ('schema Graze subcase of Feed constraints taker <-- "giver"', []),
        ("construction C form orth <-- giver meaning: Feed", []),
        ("general construction C meaning: Horse mane <-- giver", []),
    ],
)
def test_a_constant_that_is_also_a_role(tmp_path, source, words):
    source = source.replace("C sex", "C constructional sex").replace(
        "D sex", "D constructional sex"
    )
    assert found(tmp_path, FEED + source, "constant-like-role") == words


def test_such_a_constant_stays_a_constant():
    grammar = ecgc.loads(FEED + word("W", rest="meaning: Feed taker <-- giver"))
    assert grammar.analyze("w").best.at("m.taker").value == "giver"


@pytest.mark.parametrize("value", ["fodder", "Fodder"])
def test_an_ontology_type_without_its_sign(tmp_path, value):
    source = f"schema Hay roles kind constraints kind <-- {value}"
    assert found(tmp_path, source, "constant-like-schema") == [value]


def test_an_ontology_type_in_quotes(tmp_path):
    source = 'schema Hay roles a b c constraints a <-- "@fodder" b <-- "@home" c <-- "fodder"'
    assert found(tmp_path, source, "quoted-type") == ['"@fodder"']


@pytest.mark.parametrize(
    ("roles", "words"),
    [
        ("\n  rider horse", ["horse"]),
        (" steed horse", ["horse"]),
        ("\n  steed hrose", ["hrose"]),
        ("\n  load fodder", ["fodder"]),
        ("\n  steed Pony", ["Pony"]),
        ("\n  steed\n    Horse", ["Horse"]),
        ("\n  rider\n  steed pony\n  road", ["pony"]),
        (' steed Horse constraints Horse <-- "x"', ["Horse"]),
        (" rider road", []),
        (" rider horse road", []),
        (" rider ARG1", []),
        ("\n  rider\n  horse", []),
        ('\n  rider horse constraints horse <-- "bay"', []),
    ],
)
def test_a_type_without_its_colon(tmp_path, roles, words):
    assert found(tmp_path, f"{FEED}schema Ride roles{roles}", "missing-colon") == words
    added = f"{FEED}general construction Ride meaning roles{roles}"
    assert found(tmp_path, added, "missing-colon") == words
