import json
from pathlib import Path

import pytest

import ecgc


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_analyze_goes_on_after_a_failure(run):
    lines = "\ufeffthe wug\r\n\r\nthe cat\r\n"
    outcome = run("analyze", "pets.ecg", "--input", "-", "--format", "json", input=lines)
    failure, success = records(outcome)
    assert (failure["text"], failure["analyses"], failure["unknown"]) == ("the wug", [], [1])
    [analysis] = success["analyses"]
    assert analysis["constructs"] == [["NP", 0, 2], ["The", 0, 1], ["Cat", 1, 2]]
    assert analysis["nodes"][analysis["nodes"][0]["roles"]["m"]]["type"] == "Cat"
    assert outcome.exit_code == 1


def test_analyze_succeeds(run):
    outcome = run("analyze", "pets.ecg", "the yarn", "--format", "penman")
    assert (outcome.stdout, outcome.exit_code) == ("# ::snt the yarn\n(x0 / Yarn)\n\n", 0)


@pytest.mark.parametrize("command", ["analyze", "simulate"])
def test_a_sentence_without_quotes_gets_a_note(run, command):
    assert "put it in quotes" in run(command, "pets.ecg", "the", "cat").stderr
    assert not run(command, "pets.ecg", "the cat", "cat").stderr
    assert not run(command, "pets.ecg", "cat").stderr
    assert "quotes" not in run(command, "pets.ecg", "猫跑了", "狗叫了").stderr


def test_sentences_that_are_not_utf8(run):
    outcome = run("analyze", "pets.ecg", "--input", "-", input=b"the cat\nthe caf\xe9\n")
    assert "not UTF-8" in outcome.stderr
    assert ":2:8" in outcome.stderr
    assert outcome.exit_code == 1


def test_compile_lists_inherited_members(run):
    types = {
        (t["kind"], t["name"]): t for t in records(run("compile", "pets.ecg", "--format", "json"))
    }
    assert types["schema", "Grab"]["members"] == {"actor": "Animal", "prey": "Thing"}
    assert types["schema", "Cat"]["members"] == {"number": None}
    assert types["construction", "Cat"]["parents"] == ["Noun"]
    assert ("general construction", "Noun") in types


def test_check_shows_the_source(run):
    Path("bad.ecg").write_text("schema Thing\nschema Toy\n\tsubcase of Thnig\n")
    outcome = run("check", "bad.ecg")
    assert outcome.stdout == (
        "error[unknown-type]: there is no schema `Thnig`\n"
        " --> bad.ecg:3:13\n"
        "3 |     subcase of Thnig\n"
        "  |                ^^^^^\n"
        "  = hint: did you mean `Thing`?\n\n"
    )
    assert outcome.exit_code == 1
    [record] = records(run("check", "bad.ecg", "--format", "json"))
    assert [record[key] for key in ("file", "line", "column", "severity")] == [
        "bad.ecg",
        3,
        13,
        "error",
    ]


@pytest.mark.parametrize("command", ["analyze", "compile"])
def test_a_grammar_with_errors_is_refused(run, command):
    Path("bad.ecg").write_text("schema Toy subcase of Thing")
    outcome = run(command, "bad.ecg")
    assert (outcome.stdout, outcome.exit_code) == ("", 1)
    assert "bad.ecg:1:23" in outcome.stderr


def test_wrong_usage(run):
    assert run("analyze", "pets.ecg", "--top", "0").exit_code == 2


def test_a_list_of_words_is_refused_as_a_sentence():
    with pytest.raises(TypeError, match="a sentence is one string, not list"):
        ecgc.loads('construction Cat form orth <-- "cat"').analyze(["cat"])


def test_a_construction_that_means_itself_is_told_to_get_a_schema(run):
    Path("b.ecg").write_text('construction Book form orth <-- "book" meaning: Book')
    assert "define `schema Book` too" in run("check", "b.ecg").stdout
