"""Each error of exact match is put down to its cause, and to a definition to edit."""

import json

import pytest

import ecgc

GRAMMAR = """
schema Thing roles size
schema Dog subcase of Thing
schema Bat subcase of Thing
schema Club subcase of Thing
schema Cat subcase of Thing
schema Chase roles chaser chased time
general construction Noun meaning: Thing
construction Dog-Noun subcase of Noun form orth <-- "dog" meaning: Dog
construction Cat-Noun subcase of Noun form orth <-- "cat" meaning: Cat
construction Pup-Noun subcase of Noun form orth <-- "pup" meaning: Dog self.m.size <-- "small"
//@ weight 1
construction Bat-Animal subcase of Noun form orth <-- "bat" meaning: Bat
construction Bat-Tool subcase of Noun form orth <-- "bat" meaning: Club
construction Chases form orth <-- "chases" meaning: Chase
construction ROOT
  constituents subject: Noun verb: Chases object: Noun
  form subject.f meets verb.f verb.f meets object.f
  meaning
    self.m <--> verb.m
    verb.m.chaser <--> subject.m
    verb.m.chased <--> object.m
"""


def chase(chaser, chased, more=""):
    return f"(e / Chase :chaser (a / {chaser}) :chased (b / {chased}){more})"


def line_of(text):
    return next(n for n, line in enumerate(GRAMMAR.split("\n"), 1) if text in line)


@pytest.fixture
def evaluate(tmp_path):
    def evaluated(*pairs, **options):
        (tmp_path / "g.ecg").write_text(GRAMMAR)
        (tmp_path / "c.penman").write_text("".join(f"# ::snt {s}\n{m}\n\n" for s, m in pairs))
        return ecgc.evaluate(tmp_path / "c.penman", tmp_path / "g.ecg", **options)

    return evaluated


@pytest.mark.parametrize(
    ("sentence", "meaning", "cause", "edit", "line", "said"),
    [
        ("dog chases fox", chase("Dog", "Fox"), "unknown word", "fox", None, "nothing gives `Fox`"),
        ("dog cat chases", chase("Dog", "Cat"), "no analysis", "ROOT", "meets", "stops at [Dog-Noun dog]"),
        ("dog chases bat", chase("Dog", "Club"), "outranked", "Bat-Animal", "Bat-Animal", "over `Bat-Tool`"),
        ("dog chases cat", chase("Dog", "Lion"), "wrong concept", "Cat-Noun", "Cat-Noun", "`Lion` is wanted"),
        ("dog chases pup", chase("Dog", 'Dog :size "tiny"'), "wrong concept", "Pup-Noun", "Pup-Noun", "another value"),
        ("dog chases cat", chase("Cat", "Dog"), "wrong role or attachment", "ROOT", "m.chase", "is wanted"),
        ("dog chases cat", chase("Dog", "Cat", ' :time "now"'), "missing", "Chases", "n Chases", "`:time`"),
        ("dog chases pup", chase("Dog", "Dog"), "extra", "Pup-Noun", "Pup-Noun", "`:size`"),
        ("dog chases cat", "(e / Chase :chaser (a / Dog))", "extra", "Cat-Noun", "Cat-Noun", "`Cat`"),
    ],
)  # fmt: skip
def test_an_error_has_a_cause_and_a_place(evaluate, sentence, meaning, cause, edit, line, said):
    (group,) = evaluate((sentence, meaning)).errors["grammar"]
    assert (group.cause, group.edit) == (cause, edit)
    assert (line in GRAMMAR.split("\n")[group.place.line - 1]) if line else not group.place
    assert said in group.problem + group.examples[0].detail


def test_an_analysis_that_only_weights_on_concepts_favour_is_not_blamed_on_a_limit(tmp_path):
    weights = "//@ weight Bat-Tool -20\n//@ weight ROOT.object means Club 30\n"
    (tmp_path / "g.ecg").write_text(GRAMMAR + weights)
    (tmp_path / "c.penman").write_text(f"# ::snt dog chases bat\n{chase('Dog', 'Club')}\n")
    (group,) = ecgc.evaluate(tmp_path / "c.penman", tmp_path / "g.ecg").errors["grammar"]
    assert group.cause == "search cut short"
    assert "weights on concepts" in group.problem


MIXED = [
    ("dog chases cat", chase("Dog", "Cat")),
    ("dog chases bat", chase("Dog", "Club")),
    ("dog chases elk", chase("Dog", "Elk")),
    ("fox chases pup", chase("Fox", "Dog")),
    ("dog chases fox", chase("Dog", "Fox")),
]


def test_the_commonest_come_first_however_many_processes_work(evaluate):
    errors = evaluate(*MIXED).errors
    assert [(each.edit, len(each.examples)) for each in errors["grammar"]] == [
        ("fox", 2),
        ("elk", 1),
        ("Bat-Animal", 1),
    ]
    assert evaluate(*MIXED, jobs=2).errors == errors


def test_the_text_shows_so_many_groups_and_counts_the_rest(evaluate):
    text = evaluate(*MIXED).errors_text(1)
    assert "grammar gets 4 sentences wrong." in text and "unknown word: 3" in text
    assert "1  others" in text and "elk" not in text
    assert f"g.ecg:{line_of('Bat-Animal')})" in text


def test_errors_are_a_key_of_the_record_of_exact_match(evaluate):
    match, smatch = json.loads(json.dumps(list(evaluate(*MIXED).records())))
    assert "errors" not in smatch
    assert match["errors"][0]["count"] == 2
    assert match["errors"][-1]["place"]["line"] == line_of("Bat-Animal")


def test_there_is_no_list_without_errors_or_when_none_is_wanted(evaluate):
    assert not evaluate(MIXED[0]).errors_text()
    assert not evaluate(*MIXED, errors=False).errors


def test_a_model_has_the_errors_of_its_first_seed_without_places(evaluate):
    errors = evaluate(*MIXED, models=["memorise"], folds=5, seeds=2).errors
    assert list(errors) == ["memorise"]
    assert sum(len(group.examples) for group in errors["memorise"]) <= 5
    assert not any(group.place for group in errors["memorise"])
