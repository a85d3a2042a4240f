import json
from pathlib import Path

from support import word, write_prefs

from ecgc.project import library


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def cases(run, *arguments):
    *records, _ = map(json.loads, run("test", *arguments, "--format", "json").stdout.splitlines())
    return [(Path(case["file"]).name, case["line"], case["passed"]) for case in records]


def test_a_failure_is_located_and_explained(run):
    write("pets.suite", "the cat naps\nthe cats naps\n")
    result = run("test")
    assert result.exit_code == 1
    assert "pets.suite:2:1" in result.stdout
    assert result.stdout.count("has no analysis") == 1
    assert "Closest: Intransitive" in result.stdout
    assert result.stdout.endswith(
        "No sentence used 5 of 10 constructions:\n  Cats, Grabs, Red, Transitive, Yarn\n1 passed, 1 failed\n"
    )


def test_a_run_without_cases_fails(run):
    assert run("test").exit_code == 1
    write("pets.suite", "// nothing yet\n")
    result = run("test")
    assert (result.exit_code, "no-cases" in result.stderr) == (1, True)


def test_which_suites_run(run):
    write("pets.suite", "the cat\n")
    write("more/b.suite", "\nthe yarn\n")
    own, more = ("pets.suite", 1, True), ("b.suite", 2, True)
    assert cases(run) == [more, own]
    assert cases(run, "pets.ecg") == cases(run, "pets.suite") == [own]
    assert cases(run, "pets.ecg", "more", "more/b.suite") == [more]
    write("ecg.toml", '[test]\nsuites = ["more"]\n')
    assert cases(run) == [more]
    write("ecg.toml", '[test]\nsuites = ["more", "gone.suite"]\n')
    assert "ecg.toml:2" in run("test").stderr
    assert (run("test").exit_code, run("compile").exit_code) == (1, 0)


def test_a_bad_suite_fails_the_run_and_the_others_go_on(run):
    write("a.suite", "the cat\n  usse NP\n")
    write("b.suite", "the cat\n")
    result = run("test", ".", "a.suite", "gone.suite", "b.suite")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "1 passed, 0 failed, 2 errors")


def test_the_standard_library_has_its_suites_beside_it(run, monkeypatch):
    monkeypatch.setattr(library, "folder", lambda: Path("lib").absolute())
    write("lib/base.ecg", word("Imported"))
    write("lib/talk/words.ecg", "import std:base\n" + word("Hi") + word("Bye"))
    write("lib/talk/words.suite", "hi\n")
    write("lib/talk.suite", "* hi hi\n")
    assert cases(run, "std:talk") == [("talk.suite", 1, True), ("words.suite", 1, True)]
    assert cases(run, "std:talk/words") == [("words.suite", 1, True)]
    assert "1 of 2 constructions:\n  Bye\n" in run("test", "std:talk").stdout


def test_example_sentences_are_a_suite(run):
    prefs = write_prefs(Path(), word("Hi", parents="RootType"))
    write("g.prefs", prefs.read_text() + "EXAMPLE_SENTENCES ::==\nhi\nhi   hi\nhi\n;\n")
    assert cases(run, "g.prefs") == [
        ("g.prefs", 15, True),
        ("g.prefs", 16, False),
        ("g.prefs", 17, True),
    ]


def test_snapshots(run):
    write("pets.suite", "@snapshot\nthe cat naps\nthe yarn\n* cat the\n")
    snap = Path("pets.snap")
    assert run("test").stdout.count("missing-snapshot") == 2
    assert not snap.exists()
    assert run("test", "--update").stdout.endswith("3 passed, 0 failed, 2 snapshots written\n")
    first = snap.read_text()
    assert (
        first == run("analyze", ".", "the cat naps", "the yarn", "--format", "penman").stdout[:-1]
    )

    renamed = first.replace("x1", "kitty").replace("\n    ", " ")
    write(snap, renamed)
    assert run("test").exit_code == run("test", "--update").exit_code == 0
    assert snap.read_text() == renamed

    write(snap, first.replace("singular", "dual"))
    assert 'Nap.actor.number: expected "dual", found "singular"' in run("test").stdout
    write(snap, first.replace(":actor", "<<<<<<<"))
    assert "pets.snap:3" in run("test").stdout
    assert run("test", "--update").exit_code == 0
    assert snap.read_text() == first


def test_updating_keeps_what_it_cannot_replace_and_drops_what_is_gone(run):
    kept = "# ::snt the dog\n(d / Dog)\n"
    write("pets.snap", f"{kept}\n# ::snt gone\n()\n")
    write("pets.suite", "the dog\n  snapshot\n")
    assert run("test", "--update").exit_code == 1
    assert Path("pets.snap").read_text() == kept
