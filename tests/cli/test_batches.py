import json
from pathlib import Path

from support import word

from ecgc.api import batches
from ecgc.cli import prompt


def test_jobs_give_the_same_results_in_the_same_order(run, pools):
    lines = "the cat naps\nthe cats naps\nthe red yarn\n" * 100
    arguments = ("analyze", "pets.ecg", "--input", "-", "--format", "penman")
    serial, parallel = run(*arguments, input=lines), run(*arguments, "--jobs", "2", input=lines)
    assert serial.stdout.count("# ::snt") == 300
    assert (parallel.stdout, parallel.exit_code) == (serial.stdout, 1)
    assert pools == [2]


def test_a_small_job_starts_no_processes(run, pools, monkeypatch):
    monkeypatch.setattr(batches, "LEAST_SECONDS", 1e6)
    result = run("analyze", "pets.ecg", *["the cat naps"] * 9, "--format", "penman", "--jobs", "2")
    assert (result.stdout.count("# ::snt"), pools) == (9, [])


def test_the_prompt_reloads_an_edited_grammar_and_survives_its_errors(run, monkeypatch):
    def typing():
        yield "dog"
        Path("pets.ecg").write_text("construction Dog subcase of Missing")
        yield "dog"
        Path("pets.ecg").write_text(word("Dog"))
        yield "dog"
        raise EOFError

    lines, found = typing(), []
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    prompt.converse("pets.ecg", lambda grammar, text: found.append(bool(grammar.analyze(text))))
    assert found == [False, True]


def test_explain(run):
    outcome = run("explain", "pets.ecg", "the cats naps", "--profile")
    assert '"plural" comes from "cats" (`Cats`)' in outcome.stdout
    assert "meaning: Cat number <-- plural" in outcome.stdout
    assert "unifications" in outcome.stdout
    assert outcome.exit_code == 1
    record = json.loads(run("explain", "pets.ecg", "the cats naps", "--format", "json").stdout)
    assert [label["file"] for label in record["faults"][0]["labels"]] == ["pets.ecg"] * 3


def test_explain_exit_status(run):
    def status(*options):
        return run("explain", "pets.ecg", "the cat naps", *options).exit_code

    expectations = [status("--expect", name) for name in ("Noun", "Transitive", "Nonesuch")]
    assert [status(), *expectations] == [0, 0, 1, 2]
