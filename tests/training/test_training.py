import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from support import write_prefs

import ecgc
from ecgc.cli import main
from ecgc.training.writing import HEADING

MANUAL = (Path(__file__).parents[2] / "docs/reference/ranking.md").read_text("utf-8")
GRAMMAR = re.search(r"file=meals.ecg\n(.*?)```", MANUAL, re.S)[1]
SUITE = re.search(r"file=meals.suite\n(.*?)```", MANUAL, re.S)[1]
CORPUS = """
# ::snt eat pasta with fork
(e / Eat :eaten (p / Pasta) :with (f / Fork))

# ::snt eat cheese with spoon
(e / Eat :eaten (p / Cheese) :with (f / Spoon))

# ::snt eat pasta with cheese
(e / Eat :eaten (p / Pasta :with (c / Cheese)))

# ::snt eat cheese with rice
(e / Eat :eaten (p / Cheese :with (c / Rice)))

# ::snt eat soup
(e / Eat :eaten (s / Soup))
"""


def tree(food, other, head):
    rows = [("eat", "VERB", 0, "root"), (food, "NOUN", 1, "obj"), ("with", "ADP", 4, "case")]
    rows += [(other, "NOUN", head, "obl" if head == 1 else "nmod"), (".", "PUNCT", 1, "punct")]
    lines = (f"{n}\t{w}\t{w}\t{t}\t_\t_\t{h}\t{r}\t_\t_" for n, (w, t, h, r) in enumerate(rows, 1))
    return f"# text = eat {food} with {other}.\n" + "\n".join(lines) + "\n\n"


TREES = "".join(
    tree(*each)
    for each in [
        ("pasta", "fork", 1),
        ("cheese", "spoon", 1),
        ("pasta", "cheese", 2),
        ("cheese", "rice", 2),
    ]
)
DATA = {"data.suite": SUITE, "data.penman": CORPUS, "data.conllu": TREES}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"meals.ecg": GRAMMAR, **DATA}.items():
        Path(name).write_text(text, "utf-8")


def accompanied(grammar, sentence):
    """The concept that gets the `with`."""
    return (
        ecgc.load(grammar).analyze(sentence).best.meaning.match("(x / Thing :with ?y)")["x"].concept
    )


def has_learned(grammar):
    pair = "eat rice with fork", "eat rice with pasta"
    return [accompanied(grammar, sentence) for sentence in pair] == ["Eat", "Rice"]


@pytest.mark.parametrize("data", DATA)
def test_each_kind_of_data_teaches_the_ranking_of_other_sentences(data):
    assert not has_learned("meals.ecg")
    trained = ecgc.train("meals.ecg", data)
    assert (trained.before.right, trained.after.right, trained.after.analyzed) == (2, 4, 4)
    assert has_learned("meals.ecg")
    assert not [each for each in ecgc.check("meals.ecg") if each.code == "bad-annotation"]


@pytest.mark.parametrize(
    "saved",
    [lambda b: b, lambda b: b.rstrip(), lambda b: b"\xef\xbb\xbf" + b.replace(b"\n", b"\r\n")],
)
def test_the_rest_of_the_file_stays_byte_for_byte(saved):
    before = saved(GRAMMAR.encode())
    Path("meals.ecg").write_bytes(before)
    ecgc.train("meals.ecg", "data.suite")
    after = Path("meals.ecg").read_bytes()
    assert after.startswith(before)
    assert (after.count(b"\r\n") == after.count(b"\n")) == (b"\r" in before)
    assert has_learned("meals.ecg")


def test_a_project_gets_a_file_of_weights_which_the_formatter_leaves_alone():
    Path("project").mkdir()
    Path("meals.ecg").rename("project/meals.ecg")
    Path("data.suite").rename("project/meals.suite")
    trained = ecgc.train("project")
    assert trained.path == Path("project/weights.ecg")
    assert Path("project/meals.ecg").read_text() == GRAMMAR
    assert ecgc.format_source(trained.path.read_text()) == trained.path.read_text()
    assert has_learned("project")


def test_training_can_be_repeated_and_changes_nothing_once_all_is_right():
    ecgc.train("meals.ecg", "data.suite")
    first = Path("meals.ecg").read_text()
    assert ecgc.train("meals.ecg", "data.suite").path is None
    ecgc.train("meals.ecg", "data.suite", fresh=True)
    assert Path("meals.ecg").read_text() == first


def test_training_goes_on_from_an_edited_block_and_leaves_other_lines():
    own = "//@ weight With -2\n"
    Path("meals.ecg").write_text(f"{GRAMMAR}\n{HEADING}\n//@ weight EatVerb 7\n\n{own}")
    ecgc.train("meals.ecg", "data.suite")
    text = Path("meals.ecg").read_text()
    assert "//@ weight EatVerb 7\n" in text and text.endswith("\n\n" + own)
    assert text.count(HEADING) == 1
    ecgc.train("meals.ecg", "data.suite", fresh=True)
    assert "EatVerb 7" not in Path("meals.ecg").read_text()


def test_a_right_analysis_is_found_far_below_the_best():
    senses = "".join(f'  "fork": Tool as Fork{n}\n' for n in range(40))
    extra = f"\n//@ weight 30\nwords\n  subcase of Noun\n{senses}"
    Path("meals.ecg").write_text(GRAMMAR + extra)
    Path("one.penman").write_text("# ::snt eat fork\n(e / Eat :eaten (f / Fork))\n")
    Path("many.penman").write_text("\n".join([Path("one.penman").read_text()] * 40))
    trained = ecgc.train("meals.ecg", "many.penman", settings=ecgc.TrainingSettings(caution=0))
    assert (trained.before.right, trained.after.right) == (0, 40)


def test_words_around_a_slot_can_be_trained():
    settings = ecgc.TrainingSettings(kinds=frozenset({"ends"}))
    assert ecgc.train("meals.ecg", "data.suite", settings=settings).after.right == 4
    assert re.search(r'Eating.object ends "fork" -', Path("meals.ecg").read_text())


def test_a_grammar_of_the_library_is_trained_into_a_file_that_imports_it():
    Path("vocative.suite").write_text(
        "Joe saw Mary\n  contains (u / Utterance :addressee (m / Mary))\n" * 30
    )
    with pytest.raises(ecgc.InputError, match="file of your own"):
        ecgc.train("std:english", "vocative.suite")
    with pytest.raises(ecgc.InputError, match="person's work"):
        ecgc.train("std:english", "vocative.suite", output="meals.ecg")
    ecgc.train("std:english", "vocative.suite", output="mine.ecg")
    assert ecgc.run_suites("mine.ecg", "vocative.suite").passed


def test_an_icsi_project_is_trained_too(tmp_path):
    source = """
    construction A subcase of RootType form constraints self.f.orth <-- "a"
    construction B subcase of RootType form constraints self.f.orth <-- "a"
    """
    prefs = write_prefs(tmp_path, source)
    loser = ({"A", "B"} - {c.name for c in ecgc.load(prefs).analyze("a").best.constructs}).pop()
    Path("a.suite").write_text(f"a\n  uses {loser}\n")
    ecgc.train(prefs, "a.suite")
    assert ecgc.run_suites(prefs, "a.suite").passed


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("plain.suite", "eat rice\n* rice eat\n", "no sentence says which"),
        ("bad.suite", "eat rice\n  means (e / Eat\n", "bad.suite:2"),
        ("slip.suite", "eat rice\n  uses Eatnig\n", "did you mean `Eating`"),
        ("bad.conllu", "1\teat\n", "bad.conllu:1"),
        ("bad.penman", "# ::snt eat\n(e / Eat\n", "bad.penman:2"),
    ],
)
def test_bad_data_is_an_error_and_changes_nothing(name, text, message):
    Path(name).write_text(text)
    result = CliRunner().invoke(main, ["train", "meals.ecg", name])
    assert result.exit_code == 1 and message in result.output
    assert Path("meals.ecg").read_text() == GRAMMAR
