import csv
import json

import pytest


def test_a_table_with_curves(run, tmp_path):
    arguments = ("eval", "std:ft", "--model", "memorise", "--seeds", "2", "--curve", "2")
    result = run(*arguments, "--csv", "c.csv", "--plot", "c.svg")
    heading, *rows = result.stdout.splitlines()
    assert (result.exit_code, heading.split()) == (0, ["before", "memorise", "gold"])
    assert any(row.startswith("gap closed") and "±" in row for row in rows)
    with (tmp_path / "c.csv").open() as stream:
        points = [(r["seed"], r["trained"]) for r in csv.DictReader(stream) if r["trained"]]
    assert points == [("0", "16.0"), ("0", "32.0"), ("1", "16.0"), ("1", "32.0")]
    assert "training tokens" in (tmp_path / "c.svg").read_text()


def test_a_sweep_gives_what_a_file_of_parameters_does(run, tmp_path):
    def lengths(*options):
        line = ("eval", "std:toys", "--model", "chang", "--split", ".7", "--format", "json")
        records = map(json.loads, run(*line, *options).stdout.splitlines())
        return {r["subject"]: r["mean"] for r in records if r["measure"] == "length(G)"}

    (tmp_path / "p.toml").write_text("[chang]\nmerge_distance = 0")
    swept = lengths("--model", "memorise", "--sweep", "merge_distance=0,9", "--sweep", "focus=a")
    near, far = (f"chang merge_distance={distance} focus=a" for distance in (0, 9))
    assert list(swept) == ["before", near, far, "memorise"]
    assert lengths("--parameters", "p.toml", "--sweep", "focus=a")["chang focus=a"] == swept[near]
    assert swept[near] != swept[far]


def test_json_and_the_parameters_of_scoring(run, tmp_path):
    def form(*options):
        lines = run("eval", "std:toys", "--format", "json", *options).stdout.splitlines()
        return next(r["mean"] for r in map(json.loads, lines) if r["measure"] == "form")

    (tmp_path / "p.toml").write_text("[scoring]\nrelation_weight = 0")
    assert form() < form("--parameters", "p.toml") < form("--grammar", "std:child")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["std:toys", "--model", "other"], 2, "memorise"),
        (["std:toys", "--folds", "3"], 2, "needs a --model"),
        (["std:toys", "--model", "chang", "--folds", "3", "--split", ".5"], 2, "exclude"),
        (["std:toys", "--model", "chang", "--folds", "25"], 1, "too-few-entries"),
        (["std:toys", "--sweep", "merge_distance=1"], 2, "needs a --model"),
        (["std:toys", "--model", "chang", "--sweep", "merge_distance"], 2, "with its values"),
        (["std:toys", "--model", "chang", "--sweep", "merge_distanse=1"], 1, "`merge_distance`?"),
        (["std:toys", "--model", "chang", "--sweep", "merge_distance=1,far"], 1, "must be"),
        (["std:toys", "--model", "memorise", "--sweep", "focus=a"], 1, "they take none"),
        (["std:toys", "--plot", "curves.txt"], 1, ".svg"),
        (["std:toys", "--grammar", "broken.ecg"], 1, "unknown-type"),
        (
            ["std:toys", "--model", "chang", "--gold", "broken.ecg", "--jobs", "2"],
            1,
            "unknown-type",
        ),
        (["std:toys", "--parameters", "missing.toml"], 1, "unreadable-file"),
        (["c.penman"], 1, "--grammar"),
        (["c.penman", "--model", "chang"], 1, "no-prior"),
        (["c.penman", "--grammar", "pets.ecg", "--csv", "c.penman"], 1, "overwrites-input"),
    ],
)
def test_mistakes(run, tmp_path, arguments, status, message):
    (tmp_path / "c.penman").write_text("# ::snt cat\n(c / Cat)")
    (tmp_path / "broken.ecg").write_text("schema A subcase of B")
    result = run("eval", *arguments)
    assert (result.exit_code, message in result.stderr, result.stdout) == (status, True, "")


TWINS = """
schema Owl
schema Preen roles doer: Owl  done: Owl
construction Preens
  form orth <-- "preens"
  meaning: Preen
    evokes Owl as one
    evokes Owl as other
    self.m.doer <--> one
    self.m.done <--> other
"""


def test_two_nodes_are_one_only_with_copies(run, tmp_path):
    def figures(*options):
        result = run("eval", "c.penman", "--grammar", "g.ecg", "--format", "json", *options)
        return {r["measure"]: r["mean"] for r in map(json.loads, result.stdout.splitlines())}

    (tmp_path / "g.ecg").write_text(TWINS)
    scene = "(p / Preen :doer (o / Owl) :done o)"
    (tmp_path / "c.penman").write_text(f"# ::snt preens\n{scene}\n# ::snt hoots\n(h / Hoot)")
    # Of 5 and 2 expected triples and 6 found ones, 4 match.
    smatch = pytest.approx(100 * 2 * 4 / 13)
    assert figures() == {"exact match": 0, "Smatch": smatch}
    assert figures("--copies") == {"exact match": 50, "Smatch": smatch}
