import json
from pathlib import Path


def test_a_definition_names_the_file_and_line_of_what_it_inherits(run):
    result = run("show", "pets.ecg", "Grab")
    assert result.exit_code == 0
    assert "  actor: Animal  Act   pets.ecg:7\n" in result.stdout
    assert "\x1b" not in result.stdout


def test_json_has_a_line_for_each_definition_of_the_name(run):
    def kinds(*options):
        lines = run("show", "pets.ecg", "Cat", "--format", "json", *options).stdout.splitlines()
        return [json.loads(line)["kind"] for line in lines]

    assert kinds() == ["schema", "construction"]
    assert kinds("--kind", "construction") == ["construction"]
    assert kinds("--tree", "--kind", "construction") == ["construction", "general construction"]


def test_without_a_name_it_is_the_hierarchy(run):
    assert "Noun  (general)\n├─ Cat\n" in run("show", "pets.ecg").stdout
    assert run("show", "pets.ecg", "--format", "dot").stdout.startswith("digraph")


def test_an_unknown_name(run):
    result = run("show", "pets.ecg", "Yran")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean `Yarn`?" in result.stderr


def test_a_grammar_with_errors_is_shown_and_fails(run):
    Path("bad.ecg").write_text("schema A subcase of Missing roles x: Lost y")
    for format in ("text", "json", "html"):
        result = run("show", "bad.ecg", "A", "--format", format)
        assert result.exit_code == 1
        assert "Lost" in result.stdout and "2 errors" in result.stderr


def test_analyze_writes_one_page_for_all_the_sentences(run):
    sentences = ("the cat naps", "the dog naps", "cat " * 501)
    result = run("analyze", "pets.ecg", *sentences, "--format", "html")
    assert result.exit_code == 1
    assert result.stdout.count("<!DOCTYPE") == 1
    assert result.stdout.count('<section class="sentence">') == 3
    assert 'has no word “<bdi class="unknown">dog' in result.stdout
    assert "too many words" in result.stdout and "too many words" in result.stderr


def test_the_page_is_the_same_from_several_processes(run, pools):
    line = ("analyze", "pets.ecg", *["the cat naps", "the yarn"] * 2, "--format", "html")
    alone, shared = run(*line), run(*line, "--jobs", "2")
    assert (shared.exit_code, shared.stdout) == (0, alone.stdout)
    assert pools == [2]


def test_the_page_has_the_scores_that_were_asked_for(run):
    page = run("analyze", "pets.ecg", "the cat naps", "--scores", "--format", "html").stdout
    assert "value density" in page and "\x1b" not in page


def test_a_name_alone_is_looked_up_in_the_current_folder(run, monkeypatch):
    result = run("show", "Grab")
    assert (result.exit_code, result.stdout) == (0, run("show", ".", "Grab").stdout)
    assert "did you mean `Yarn`?" in run("show", "Yran").stderr
    assert "`pest.ecg` does not exist" in run("show", "pest.ecg").stderr
    Path("empty").mkdir()
    monkeypatch.chdir("empty")
    assert "`Grab` does not exist" in run("show", "Grab").stderr
