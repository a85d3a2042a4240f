from math import log2

import pytest
from learners import LEXICON, spoken, throwing
from support import PETS

import ecgc
from ecgc import corpus
from ecgc.analysis.meanings import meaning_of
from ecgc.learning.evaluation import Design, Experiment, Meter, Subject
from ecgc.meaning import same

NAP = "(n / Nap :actor (c / Cat :number singular))"
GRAB = "(g / Grab :actor (c / Cat :number singular) :prey {})"


def write(path, *entries):
    path.write_text("".join(f"# ::snt {head}\n{graph}\n\n" for head, graph in entries))
    return path


@pytest.mark.parametrize(
    ("sentence", "graph", "expected"),
    [
        ("the cat naps", NAP, True),
        ("the cat naps", NAP.replace("singular", '"singular"'), True),
        ("the cat naps", NAP.replace("singular", "plural"), False),
        ("the cat naps", "(n / Nap :actor (c / Cat))", False),
        ("the cat naps", "(c / Cat :number singular :actor-of (n / Nap))", False),
        ("the cat naps", "()", False),
        ("the red cat naps", NAP, False),
        (
            "the cat grabs the yarn",
            "(g / Grab :prey (y / Yarn) :actor (c / Cat :number singular))",
            True,
        ),
        ("the cat grabs the cat", GRAB.format("c"), False),
        ("the cat grabs the cats", GRAB.format("c"), False),
    ],
)
def test_exact_match(sentence, graph, expected):
    (token,) = corpus.parse(graph)
    assert same(token.contexts[0], meaning_of(ecgc.loads(PETS).analyze(sentence).best)) is expected


def test_accuracy_by_group_and_by_what_training_had(tmp_path):
    (tmp_path / "g.ecg").write_text(PETS)
    test = write(
        tmp_path / "test.penman",
        ("the cat naps ::group short", NAP),
        ("the dog naps ::group short", NAP),
        ("the cat grabs the yarn ::group long", GRAB.format("(y / Yarn)")),
        ("cat the", NAP),
    )
    train = write(tmp_path / "train.penman", ("the dog naps", NAP))
    found = ecgc.evaluate(test, tmp_path / "g.ecg", train=train)
    assert [(r["measure"], r["tokens"], round(r["mean"])) for r in found.records()] == [
        ("exact match", 4, 50),
        ("group long", 1, 100),
        ("group short", 2, 50),
        ("seen", 1, 0),
        ("unseen", 3, 67),
        ("Smatch", 4, 71),
    ]
    memorised = ecgc.evaluate(test, train=train, models=["memorise"])
    assert [memorised.figure("memorise", group).mean for group in ("seen", "unseen")] == [100, 0]


def test_the_measures_of_figure_8_6(tmp_path):
    (tmp_path / "g.ecg").write_text(LEXICON)
    test = write(tmp_path / "c.penman", ("throw the ball", throwing("Ball")))
    (run,) = ecgc.evaluate(test, tmp_path / "g.ecg", measures="comprehension").runs
    # The context has 3 items, 2 roles and 2 bindings. The semspec has 2 items and 2 typed roles.
    form, recall, root = 4 / 9, 8 / 12, 1 / 17
    meaning = 2 * recall / (1 + recall)
    # Two roots, a skipped word of three letters, and three orders, an item and two bindings unsaid.
    grammar, data = 17 * (2 + 4 + 1 + 3) / 3, 2 / 3 * (3 * log2(17) + 3 * 2 + 3 * 3 + 3 * 4)
    assert run.values == pytest.approx(
        {
            "token": 25 * root**2 + 37.5 * (form + meaning),
            "form": 100 * form,
            "meaning": 100 * meaning,
            "precision": 100,
            "recall": 100 * recall,
            "form-meaning": 50 * (form + meaning),
            "complete": 0,
            "roots": 3,
            "analyses": 1,
            "forms": 2,
            "meanings": 4,
            "path density": 0,
            "value density": 0,
            "length(G)": grammar,
            "length(D|G)": data,
            "length(G|D)": grammar + data,
        }
    )


def test_an_utterance_without_a_known_word_scores_nothing(tmp_path):
    (tmp_path / "g.ecg").write_text(LEXICON)
    test = write(tmp_path / "c.penman", ("uh oh", spoken("(z / Zap)")))
    found = ecgc.evaluate(test, tmp_path / "g.ecg")
    assert (found.figure("grammar", "token").mean, found.figure("grammar", "roots").mean) == (0, 2)
    assert [warning.code for warning in found.warnings] == ["unknown-concept"]


@pytest.mark.parametrize(("design", "sizes"), [(Design(folds=5), [5, 5, 5, 5, 4]), (Design(), [5])])
def test_no_token_is_tested_by_a_grammar_that_learned_from_it(design, sizes):
    tokens = list(corpus.read("std:toys"))
    experiment = Experiment(tokens, [Subject("model", None, print)], Meter(exact=False), design)
    folds = experiment.folds(0)
    assert [len(fold.test) for fold in folds] == sizes
    assert len({number for fold in folds for number in fold.test}) == sum(sizes)
    for train, test in folds:
        assert sorted(map(id, [*train, *(tokens[n] for n in test)])) == sorted(map(id, tokens))
    assert folds != experiment.folds(1)


def test_processes_give_the_figures_of_one():
    options = {"models": ["chang-extended", "memorise"], "folds": 2, "seeds": 2, "curve": 2}
    serial = ecgc.evaluate("std:toys", gold="std:child", **options)
    assert serial == ecgc.evaluate("std:toys", gold="std:child", jobs=2, **options)
    assert serial.subjects == ["before", "chang-extended", "memorise", "gold"]
    assert list(serial.curve("memorise", "form")) == [6, 12]
    before, after, _, gold = (serial.figure(s, "form-meaning").mean for s in serial.subjects)
    gap = serial.figure("chang-extended", "gap closed")
    assert gap.mean == pytest.approx(100 * (after - before) / (gold - before))
    assert gap.mean > 50
    assert gap.spread > 0


@pytest.mark.parametrize(
    ("design", "options"), [(Design(folds=3), {"folds": 3}), (Design(split=0.7), {"ratio": 0.3})]
)
def test_the_entries_held_out_are_those_of_a_split_corpus(tmp_path, design, options):
    path = write(tmp_path / "c.penman", *((f"word{n}", "(x / Thing)") for n in range(15)))
    tokens = list(corpus.read(path))
    experiment = Experiment(tokens, [Subject("model", None, print)], Meter(exact=False), design)
    files = ecgc.split_corpus(path, tmp_path / "parts", seed=4, **options)
    tests = sorted(file for file in files if file.name.startswith("test"))
    written = [[token.utterance for token in corpus.read(file)] for file in tests]
    assert written == [[tokens[n].utterance for n in fold.test] for fold in experiment.folds(4)]
