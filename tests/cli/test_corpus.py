import json
from pathlib import Path

import pytest

from ecgc import corpus
from ecgc.corpus.joining import checksum
from ecgc.outputs import seals


def write(name, text):
    Path(name).write_bytes(text.encode())
    return name


def read(name):
    """Without its checksum."""
    return seals.PENMAN.removed(Path(name).read_bytes()).decode()


def ids(name):
    return [token.metadata["id"] for token in corpus.read(name)]


def entry(number):
    return f"# a note\n# ::id {number} ::snt word\n(x /   Cat\n\n\t:name 'n{number}) # why"


TEN = "# Ten cats.\n# ::prior pets.ecg\n\n" + "\n\n".join(map(entry, range(10))) + "\n"


def test_check_reports_malformed_entries_and_misfits_together(run):
    write("c", "# ::snt a\n(x / Bal)\n\n# ::snt b\n(x / Ball :color)\n\n# ::snt c\n()\n()\n")

    def found(*options):
        result = run("corpus", "check", "c", "--format", "json", *options)
        assert result.exit_code == 1
        return [(r["line"], r["code"]) for r in map(json.loads, result.stdout.splitlines())]

    assert found() == [(5, "malformed-entry"), (8, "no-scene"), (9, "no-sentence")]
    assert found("--grammar", "std:child") == [(2, "unknown-concept"), *found()]


def test_check_passes_a_sound_corpus(run):
    result = run("corpus", "check", "std:toys", "--grammar", "std:child")
    assert (result.exit_code, result.stderr) == (0, "0 errors, 0 warnings\n")


def test_stats(run):
    write(
        "c",
        "# ::snt a b a ::group g\n(x / A :r (y / B))\n# ::snt c\n()\n"
        "# ::snt c\n(c / ecg-context :participant (x / A) :candidate (y / C) :candidate (z / C) :scene (w / A))",
    )
    assert json.loads(run("corpus", "stats", "c", "--format", "json").stdout) == {
        "entries": 3,
        "without_scene": 1,
        "with_candidates": 1,
        "sentences": 3,
        "distinct_sentences": 2,
        "mean_length": 1.67,
        "longest": 3,
        "words": 5,
        "distinct_words": 3,
        "words_seen_once": 1,
        "mean_items": 2,
        "distinct_concepts": 3,
        "distinct_roles": 1,
        "groups": {"g": 1},
    }
    assert "1  in the group g" in run("corpus", "stats", "c").stdout


def test_a_split_keeps_entries_verbatim_and_the_prior_in_reach(run):
    assert run("corpus", "split", write("c", TEN), "-o", "a b").exit_code == 0
    train, test = ids("a b/train.penman"), ids("a b/test.penman")
    assert (len(train), sorted(train + test)) == (8, ids("c"))
    heading = "# Ten cats.\n# ::prior ../pets.ecg"
    assert read("a b/test.penman") == "\n\n".join([heading, *map(entry, test)]) + "\n"


def test_the_seed_decides_the_split(run):
    def held_out(seed):
        run("corpus", "split", write("c", TEN), "-o", "out", "--ratio", ".5", "--seed", seed)
        return ids("out/test.penman")

    assert held_out("1") == held_out("1") != held_out("2")
    assert len(held_out("1")) == 5


def test_folds_hold_out_each_entry_once(run):
    run("corpus", "split", write("c", TEN), "-o", ".", "--folds", "3")
    tests = [ids(f"test-{fold}.penman") for fold in (1, 2, 3)]
    assert [len(test) for test in tests] == [4, 3, 3]
    assert sorted(id for test in tests for id in test) == ids("c")
    assert sorted(ids("train-2.penman") + tests[1]) == ids("c")


def test_graphs_on_one_line_are_parted(run):
    write("c", "# ::snt e\u0301 ::prior std:core\r\n(a / e\u0301) (b / B)(c / C)")
    run("corpus", "split", "c", "-o", ".", "--folds", "3")
    tokens = [token for fold in (1, 2, 3) for token in corpus.read(f"test-{fold}.penman")]
    assert {(t.utterance, *t.contexts[0].items, t.metadata["prior"]) for t in tokens} == {
        ("é", "a", "std:core"),
        (None, "b", "std:core"),
        (None, "c", "std:core"),
    }


@pytest.mark.parametrize(
    ("options", "status"),
    [(["--folds", "11"], 1), (["--ratio", "nan"], 2), (["--ratio", ".5", "--folds", "2"], 2)],
)
def test_an_impossible_split_writes_nothing(run, options, status):
    assert run("corpus", "split", write("c", TEN), "-o", "out", *options).exit_code == status
    assert not Path("out").exists()


SCENES = f"# ::id 7 ::checksum {checksum('out of the tub, Zoë')}\n(x / Out)\n\n# ::id 9\n(x / Up)\n"


@pytest.mark.parametrize(
    "table",
    [
        'speaker,gloss,id\nMOT,up,9\nMOT,"two\nlines",8\nFAT,"out_of the tub, Zoë",7\n',
        "\ufeffMy copy\r\n\r\nID;Gloss\r\n7;out_of the\xa0tub, Zoe\u0308\r\n9;up\r\n",
    ],
)
def test_join(run, table):
    result = run("corpus", "join", write("s", SCENES), write("t", table))
    assert [t.utterance for t in corpus.parse(result.stdout)] == ["out of the tub, Zoë", "up"]
    assert run("corpus", "join", write("s", result.stdout), "t").stdout == result.stdout


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("id,gloss\n7,in the tub\n9,up\n", "has other words for the utterance `7`"),
        ('id,gloss\n7,"out of the tub, Zoë"\n', "has no utterance `9`"),
        ("id,words\n", "no header with the columns"),
    ],
)
def test_join_refuses_another_copy(run, table, message):
    result = run("corpus", "join", write("s", SCENES), write("t", table), "-o", "out")
    assert result.exit_code == 1
    assert message in result.stderr
    assert not Path("out").exists()


def test_convert_takes_several_files(run):
    run("corpus", "convert", "--from", "cogs", write("a", "a\tA"), write("b", "b\tB"), "-o", "c")
    assert read("c") == "# ::snt a\n(x0 / A)\n\n# ::snt b\n(x0 / B)\n"
    assert run("corpus", "convert", "--from", "cogs", "a", "--speaker", "MOT").exit_code == 2


@pytest.mark.parametrize(
    "command",
    [
        ["split", "train.penman", "-o", "."],
        ["join", "train.penman", "table", "-o", "table"],
        ["convert", "--from", "cogs", "table", "-o", "./table"],
    ],
)
def test_no_input_is_overwritten(run, command):
    write("train.penman", TEN)
    write("table", "id\tgloss\n")
    assert "overwrites-input" in run("corpus", *command).stderr
    assert (read("train.penman"), read("table")) == (TEN, "id\tgloss\n")
    assert not Path("test.penman").exists()
