import json
from pathlib import Path

import ecgc

ROWS = "1 she gave him a pen ||| B-ARG0 B-V B-ARG2 B-ARG1 I-ARG1\n1 we fell ||| B-ARG1 B-V\n"


def test_interpret(run):
    Path("roles.txt").write_text(ROWS)
    assert run("interpret", "roles.txt", "Joe crutched Mary the apple").stdout.splitlines() == [
        "Joe crutched Mary the apple",
        "  crutched: Giving 100%",
        "  Joe: ARG0 100%",
        "  Mary: ARG2 100%",
        "  the apple: ARG1 100%",
        "  by analogy with 1 sentence like `she gave him a pen`",
    ]
    printed = run("interpret", "roles.txt", "cats dog", "--verb", "dog", "--format", "json").stdout
    assert json.loads(printed)["arguments"] == [
        {"phrase": "cats", "role": "ARG1", "probability": 1}
    ]


def test_a_lexicon_is_learned_again_from_its_own_structures(run):
    Path("target.mg").write_text("p::T\nnot::=T T\n")
    Path("text.penman").write_text(
        run("minimalist", "generate", "target.mg", "--structures").stdout
    )
    learning = run("learn", "text.penman", "--model", "minimalist", "-o", "out.mg")
    assert "2 lexical items from 20 utterances" in learning.stderr
    assert run("minimalist", "generate", "out.mg", "-n", "3").stdout == "p\nnot p\nnot not p\n"
    assert run("minimalist", "recognize", "out.mg", "not p").exit_code == 0
    result = run("minimalist", "recognize", "out.mg", "p", "p not")
    assert (result.exit_code, result.stdout) == (1, "yes\tp\nno\tp not\n")


def test_an_empty_language_is_reported(run):
    Path("empty.mg").write_text("p::T -f\n")
    result = run("minimalist", "generate", "empty.mg")
    assert (result.exit_code, "derives nothing" in result.stderr) == (1, True)


def test_eval_of_the_minimalist_model_needs_structures(run):
    result = run("eval", "std:toys", "--model", "minimalist")
    assert (result.exit_code, "needs dependency structures" in result.stderr) == (1, True)


def test_a_lexicon_is_converted_unless_two_phrases_move_at_once(run):
    Path("one.mg").write_text("who::D -f\nsaw::=D V\ndid::=V +f T\n")
    assert run("minimalist", "convert", "one.mg", "-o", "one.ecg").exit_code == 0
    assert run("minimalist", "convert", "one.mg", "-o", "one.mg").exit_code == 1
    assert run("check", "one.ecg", "--strict").exit_code == 0
    assert run("analyze", "one.ecg", "who did saw").exit_code == 0
    Path("one.penman").write_text(run("minimalist", "generate", "one.mg", "--meanings").stdout)
    assert ecgc.evaluate("one.penman", "one.ecg").figure("grammar", "exact match").mean == 100
    Path("two.mg").write_text("who::D -f\nsaw::=D V -g\ndid::=V +g +f T\n")
    result = run("minimalist", "convert", "two.mg", "-o", "two.ecg")
    assert (result.exit_code, "`-f` and `-g` at once" in result.stderr) == (1, True)
    assert not Path("two.ecg").exists()
