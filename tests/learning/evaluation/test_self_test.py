from pathlib import Path

import pytest
from click.testing import CliRunner
from support import PETS

import ecgc
from ecgc.cli import main
from ecgc.learning import MODELS, Outcome
from ecgc.learning.evaluation import self_test

NAPS = "# ::snt naps\n(n / Nap)\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def learn(monkeypatch):
    """Runs `ecgc learn` with a model that writes the given grammar."""

    def run(source, corpus):
        monkeypatch.setitem(MODELS, "induction", lambda task: Outcome(source, ("Naps",), ()))
        Path("c.penman").write_text(corpus)
        return CliRunner().invoke(main, ["learn", "c.penman", "-o", "out.ecg"])

    return run


def test_it_counts_what_comes_back_and_names_the_rest(learn):
    others = ["naps\n(g / Grab)", "grabs\n(n / Nap)", "purrs\n(p / Purr)", "naps naps\n(n / Nap)"]
    source = 'schema Nap schema Grab construction Naps form orth <-- "naps" meaning: Nap\n'
    source += 'construction Grabs form orth <-- "grabs" meaning: Grab'
    result = learn(source, NAPS + "".join(f"# ::snt {entry}\n" for entry in others))
    _, summary, *misses = result.stderr.splitlines()
    assert result.exit_code == 0
    assert summary.startswith("Self-test: 20% exact match on 5 of its own utterances (3 analyzed")
    assert misses == [
        '  c.penman:4:1: "naps" comes back with the meaning that it has at line 2',
        '  c.penman:6:1: "grabs" comes back with another meaning',
        '  c.penman:8:1: "purrs" has the unknown word `purrs`',
        '  c.penman:10:1: "naps naps" has no analysis',
    ]


@pytest.mark.parametrize(
    ("source", "corpus", "reason"),
    [
        ("schema A subcase of B", NAPS, "does not compile: "),
        (PETS, "# ::snt purrs\n(p / Purr)\n", "gives back only 0%"),
        (PETS, f"# ::snt {'cat ' * 501}\n(c / Cat)\n", "reaches a limit of the search on 1 of 1"),
    ],
)
def test_a_useless_grammar_is_kept_and_is_no_success(learn, source, corpus, reason):
    result = learn(source, corpus)
    assert (result.exit_code, reason in result.stderr) == (1, True)
    assert Path("out.ecg").read_text().endswith(source)
    with pytest.warns(RuntimeWarning, match=reason):
        learned = ecgc.learn("c.penman")
    assert (learned.warnings[-1].code, reason in repr(learned)) == ("unusable-grammar", True)


def test_a_grammar_that_says_more_than_the_corpus_is_still_of_use(learn):
    result = learn(PETS, "# ::snt cat\n(c / Cat)\n")
    assert (
        result.exit_code,
        "100% with all of their meaning, and 0% exact match" in result.stderr,
    ) == (0, True)
    assert "with more than its meaning" in result.stderr


def test_entries_that_cannot_be_represented_are_counted_by_cause():
    Path("pets.ecg").write_text(PETS)
    Path("c.penman").write_text(NAPS + "# ::snt odd\n(n / Nap :actor (y / Yarn))\n" * 3)
    line = "learn c.penman --grammar pets.ecg --model memorise -o out.ecg"
    _, heading, cause, test = CliRunner().invoke(main, line.split()).stderr.splitlines()
    assert heading == "Could not represent 3 entries:"
    assert cause.startswith("  c.penman:4:1: ") and cause.endswith("(3 entries)")
    assert test.startswith("Self-test: 25%")


@pytest.mark.parametrize(("seconds", "tried"), [(1000, 100), (-1, 20)])
def test_the_sample_is_bounded(monkeypatch, seconds, tried):
    monkeypatch.setattr(self_test, "SECONDS", seconds)
    Path("c.penman").write_text(NAPS * 150)
    test = ecgc.learn("c.penman", model="memorise").self_test
    assert (test.tried, test.score, test.misses) == (tried, 100, ())


def test_in_context_it_measures_as_eval_does():
    learned = ecgc.learn("std:toys", model="usage")
    learned.save("out.ecg")
    figure = ecgc.evaluate("std:toys", "out.ecg").figure("grammar", "form-meaning")
    assert learned.self_test.score == pytest.approx(figure.mean)


def test_entries_that_await_their_scenes_are_counted_and_not_tried():
    Path("c.penman").write_text(NAPS + "# ::snt purrs\n()\n" * 20)
    learned = ecgc.learn("c.penman")
    assert (learned.self_test.tried, learned.self_test.score) == (1, 100)
    assert [each.span.line for each in learned.omissions] == list(range(4, 44, 2))


def test_a_corpus_without_any_scene_is_refused():
    Path("c.penman").write_text("# ::snt purrs\n()\n")
    with pytest.raises(ecgc.InputError, match="no-scene"):
        ecgc.learn("c.penman")
