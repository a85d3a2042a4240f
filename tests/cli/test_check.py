from pathlib import Path

import pytest

import ecgc
from ecgc.api import checking
from ecgc.project import library

BROKEN = (
    "\ufeff// cafe\u0301 🐦\nschema Bird\troles size\n"
    "shema Wren subcase of bird, Bird,  Bird // small\n"
    "  constraints size   <--> “tiny”\n\nschema 鳥 subcase of Bird, Wren"
)
MENDED = (
    "\ufeff// cafe\u0301 🐦\nschema Bird\troles size\n"
    "schema Wren subcase of Bird // small\n"
    '  constraints size <-- "tiny"\n\nschema 鳥 subcase of Wren'
)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_fix_changes_nothing_else(run, end):
    path = Path("my birds.ecg")
    path.write_bytes(BROKEN.replace("\n", end).encode())
    outcome = run("check", "--fix", str(path))
    assert (outcome.exit_code, outcome.stdout) == (0, "")
    assert path.read_bytes() == MENDED.replace("\n", end).encode()


@pytest.mark.parametrize(
    "source",
    [
        "schema A\nschema B extends A",
        "schema Bird\nschema B subcase of Brid",
        "schema A\nschema B subcase of A, /* why */ A",
        "schema A\nschema B subcase of A, A //@ ignore redundant-parent",
    ],
)
def test_fix_leaves_what_is_not_safe(run, source):
    Path("g.ecg").write_text(source)
    run("check", "--fix", "g.ecg")
    assert Path("g.ecg").read_text() == source


def test_fix_in_an_ontology(run):
    Path("g.ont").write_text("(type bird) (type wren sub Bird)")
    Path("g.ecg").write_text("schema A roles r: @Bird")
    assert len(ecgc.fix(".")) == 1
    assert Path("g.ont").read_text() == "(type bird) (type wren sub bird)"
    assert Path("g.ecg").read_text() == "schema A roles r: @bird"


def test_fix_spares_the_standard_library(tmp_path, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: tmp_path)
    (tmp_path / "birds.ecg").write_text("shema Bird")
    assert ecgc.fix("std:birds") == []
    assert (tmp_path / "birds.ecg").read_text() == "shema Bird"


def test_warnings_fail_only_when_strict(run):
    Path("g.ecg").write_text("schema A\nschema B subcase of A, A")
    assert run("check", "g.ecg").stderr == "0 errors, 1 warning; --fix mends 1\n"
    assert [run("check", "g.ecg", *flags).exit_code for flags in ((), ("--strict",))] == [0, 1]


def test_github_annotations(run):
    Path("a,b.ecg").write_text("schema Bird\nschema B subcase of `Bird%`")
    assert run("check", "a,b.ecg", "--format", "github").stdout == (
        "::error file=a%2Cb.ecg,line=2,endLine=2,col=21,endColumn=28,title=unknown-type"
        "::there is no schema `Bird%25`%0Ahint: did you mean `Bird`?\n"
    )


def test_explain(run):
    assert run("check", "--explain", "clash").stdout.startswith("clash (error)\n\nA definition")
    outcome = run("check", "--explain", "clahs")
    assert outcome.exit_code == 2
    assert "did you mean `clash`?" in outcome.stderr


def test_several_grammars_are_all_checked(run):
    Path("bad.ecg").write_text("schema A subcase of B")
    outcome = run("check", "nowhere.ecg", "pets.ecg", "bad.ecg", "bad.ecg")
    assert (outcome.exit_code, outcome.stderr) == (1, "2 errors, 0 warnings\n")


def test_files_are_checked_within_their_project(run, monkeypatch):
    Path("g/words").mkdir(parents=True)
    Path("g/ecg.toml").write_text("")
    Path("g/a.ecg").write_text("schema A")
    Path("g/words/b.ecg").write_text("schema B subcase of A")
    Path("stray.tokens").write_text("")
    files = ["g/words/b.ecg", "g/a.ecg", "pets.ecg", "stray.tokens"]
    assert checking.projects_of(files) == [str(Path("g/ecg.toml")), "pets.ecg"]
    assert run("check", "--project", *files).exit_code == 0
    monkeypatch.chdir("g/words")
    assert [run("check", *flags, "b.ecg").exit_code for flags in ((), ("--project",))] == [1, 0]
    assert "--project checks with the other files of" in run("check", "b.ecg").stderr


@pytest.mark.parametrize("config", ["ecg.toml", "pond.prefs"])
def test_a_folder_of_a_project_points_to_the_project(run, config):
    Path("pond").mkdir()
    Path(config).write_text("" if config == "ecg.toml" else "IMPORT_PATHS ::==\n./pond\n;\n")
    Path("pond/b.grm").write_text("schema B subcase of Animal")
    assert f"--project checks with the other files of {config}" in run("check", "pond").stderr
    assert f"give `{config}` as the grammar" in run("analyze", "pond", "cat").stderr
    Path("pond/ecg.toml").write_text("")
    assert "--project" not in run("check", "pond").stderr


def test_one_file_of_a_project_points_to_the_project(run):
    Path("ecg.toml").write_text("")
    Path("b.ecg").write_text("schema B subcase of Animal")
    for command in (("analyze", "b.ecg", "cat"), ("explain", "b.ecg", "cat"), ("compile", "b.ecg")):
        result = run(*command)
        assert result.exit_code == 1
        assert "give `ecg.toml` as the grammar" in result.stderr


def test_a_project_does_not_point_to_itself(run):
    Path("ecg.toml").write_text("")
    Path("b.ecg").write_text("schema B subcase of Aminal")
    assert "--project" not in run("check", "./ecg.toml").stderr
    assert "did you mean `Animal`?" in run("analyze", "./ecg.toml", "cat").stderr


def test_watch_checks_again_after_each_change(run, monkeypatch):
    def stop():
        raise KeyboardInterrupt

    path = Path("pets.ecg")
    events = [lambda: None, lambda: path.write_text("shema A"), path.unlink, stop]
    monkeypatch.setattr(checking, "sleep", lambda _: events.pop(0)())
    outcome = run("check", "--watch", "pets.ecg")
    assert outcome.exit_code == 0
    assert outcome.stderr.count("Watching") == 3
    assert outcome.stdout.index("[syntax]") < outcome.stdout.index("[missing-file]")
