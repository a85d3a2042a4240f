"""No command replaces an input or a person's work without `--force`."""

import csv
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import penman
import pytest
from support import PETS

import ecgc
from ecgc.api.learning import Lesson

ENTRY = "# ::snt the cat naps\n(n / Nap :actor (c / Cat))\n\n"
LEARN = "learn c.penman --model memorise"
EVAL = "eval c.penman --grammar pets"
WRITERS = {
    "out.ecg": f"{LEARN} -o out.ecg",
    "out.mg": "learn trees.penman --model minimalist -o out.mg",
    "out.csv": f"{EVAL} --csv out.csv",
    "out.svg": f"{EVAL} --plot out.svg",
    "out.png": f"{EVAL} --plot out.png",
    "out.pdf": f"{EVAL} --plot out.pdf",
    "converted.penman": "corpus convert --from cogs rows.tsv -o converted.penman",
    "joined.penman": "corpus join scenes.penman words.csv -o joined.penman",
    "made.penman": "corpus generate --size 3 -o made.penman",
    "d/test.penman": "corpus split c.penman -o d",
    "p/ecg.toml": "init p",
}


@pytest.fixture(autouse=True)
def files(folder):
    Path("pets").mkdir()
    Path("pets/g.ecg").write_text(PETS)
    Path("c.penman").write_text(ENTRY * 6)
    Path("trees.penman").write_text("# ::snt cats nap\n# ::arcs 1>0\n(n / nap)\n")
    Path("rows.tsv").write_text("Ann ran .\trun ( agent = Ann )\n")
    Path("scenes.penman").write_text("# ::id 1\n(c / Cat)\n")
    Path("words.csv").write_text("id,gloss\n1,cat\n")


@pytest.fixture
def do(run):
    return lambda line: run(*line.split())


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(do, line, code):
    before, result = everything(), do(line)
    assert (result.exit_code, f"[{code}]" in result.stderr) == (1, True), result.stderr
    assert everything() == before


@pytest.mark.parametrize(("name", "line"), WRITERS.items())
def test_only_untouched_output_is_replaced(do, name, line):
    output = Path(name)
    assert do(line).exit_code == 0
    first = output.read_bytes()
    assert (do(line).exit_code, output.read_bytes()) == (0, first)
    middle = len(first) // 2
    for edited in (first + b"mine\n", first[:middle] + first[middle + 1 :], b"\xffmine"):
        output.write_bytes(edited)
        assert_refused(do, line, "file-exists")
    assert (do(f"{line} --force").exit_code, output.read_bytes()) == (0, first)


@pytest.mark.parametrize("name", ["out.ecg", "out.mg", "out.csv", "out.svg", "made.penman"])
def test_a_checkout_with_other_line_ends_is_still_untouched(do, name):
    do(WRITERS[name])
    checked_out = Path(name).read_bytes().replace(b"\n", b"\r\n")
    Path(name).unlink()
    Path(f"copy-{name}").write_bytes(checked_out)
    assert do(WRITERS[name].replace(name, f"copy-{name}")).exit_code == 0
    assert Path(f"copy-{name}").read_bytes() == checked_out


def test_other_programs_read_what_has_a_checksum(do):
    from matplotlib.image import imread

    for line in WRITERS.values():
        do(line)
    [graph] = penman.load("converted.penman")
    assert graph.metadata == {"snt": "Ann ran ."}
    [row] = csv.DictReader(Path("out.csv").read_text().splitlines())
    assert row["subject"] == "grammar"
    assert ElementTree.parse("out.svg").getroot().tag.endswith("svg")
    assert imread("out.png").shape[2] == 4
    document = Path("out.pdf").read_bytes()
    *_, offset, end = document.split()
    assert (document[int(offset) :][:4], end) == (b"xref", b"%%EOF")
    assert ecgc.Lexicon.load("out.mg").recognizes("cats nap")
    assert ecgc.load("out.ecg").analyze("the cat naps")


def test_a_table_that_lost_a_row_is_edited(do):
    line = "eval c.penman --model memorise --csv out.csv"
    do(line)
    Path("out.csv").write_text("".join(Path("out.csv").read_text().splitlines(True)[:-1]))
    assert_refused(do, line, "file-exists")


@pytest.mark.parametrize(
    "line",
    [
        f"{LEARN} --grammar own.ecg -o own.ecg",
        f"{LEARN} --grammar own.ecg -o soft.ecg",
        f"{LEARN} --grammar soft.ecg -o hard.ecg",
        f"{LEARN} --parameters p.toml -o p.toml",
        "learn named.penman --model memorise -o own.ecg",
        "learn c.penman --model tolerance --parameters p.toml -o words.csv",
        f"{EVAL} --csv pets/g.ecg",
        f"{EVAL} --parameters p.toml --csv p.toml",
        f"{EVAL} --train trees.penman --csv trees.penman",
        "eval named.penman --csv own.ecg",
        "eval named.penman --model memorise --csv pets/g.ecg",
    ],
)
def test_an_input_is_known_by_any_name(do, line):
    do(f"{LEARN} -o own.ecg")
    Path("soft.ecg").symlink_to("own.ecg")
    os.link("own.ecg", "hard.ecg")
    Path("p.toml").write_text('[tolerance]\nverbs = "words.csv"')
    Path("named.penman").write_text("# ::prior own.ecg ::gold pets\n" + ENTRY * 2)
    assert_refused(do, line, "overwrites-input")


@pytest.mark.parametrize("way", ["missing/../{}", "c.penman/../{}", "link-to-{}"])
@pytest.mark.parametrize(
    ("name", "code"), [("c.penman", "overwrites-input"), ("rows.tsv", "file-exists")]
)
def test_a_file_is_known_by_a_way_that_is_not_there(do, way, name, code):
    Path(f"link-to-{name}").symlink_to(f"missing/../{name}")
    assert_refused(do, f"{LEARN} -o {way.format(name)}", code)


def test_a_set_is_refused_whole_by_a_way_that_is_not_there(do):
    Path("train.penman").write_text("mine")
    assert_refused(do, "corpus split c.penman -o missing/..", "file-exists")


def test_an_input_is_still_known_in_another_folder(do, monkeypatch):
    do(f"{LEARN} -o own.ecg")
    learned = ecgc.learn("c.penman", grammar="own.ecg", model="memorise")
    evaluation = ecgc.evaluate("c.penman", grammar="pets")
    monkeypatch.chdir("pets")
    with pytest.raises(ecgc.InputError, match="overwrites-input"):
        learned.save("../own.ecg")
    with pytest.raises(ecgc.InputError, match="overwrites-input"):
        evaluation.save_csv("../c.penman")


def test_what_replaced_an_input_counts_as_a_persons_work(do):
    assert do(f"{LEARN} --grammar pets -o pets/g.ecg --force").exit_code == 0
    assert_refused(do, f"{LEARN} -o pets/g.ecg", "file-exists")


def test_the_checksum_of_an_input_is_not_passed_on(do):
    do(WRITERS["made.penman"])
    do(f"{LEARN} -o first.ecg")
    for _ in range(2):
        assert do("corpus split made.penman -o d").exit_code == 0
        assert do(f"{LEARN} --grammar first.ecg -o second.ecg").exit_code == 0
    assert [Path(p).read_text().count("Checksum") for p in ("d/test.penman", "second.ecg")] == [
        1,
        1,
    ]
    assert "Checksum" not in do("corpus join made.penman words.csv").stdout


def test_a_refusal_comes_before_the_work(do, monkeypatch):
    for work in ("api.learning.Lesson.learn", "learning.evaluation.Experiment.run"):
        monkeypatch.setattr(f"ecgc.{work}", lambda *_, **__: pytest.fail("too late"))
    Path("mine.svg").write_text("mine")
    assert_refused(do, f"{LEARN} -o mine.svg", "file-exists")
    assert_refused(do, f"{EVAL} --csv new.csv --plot mine.svg", "file-exists")
    assert_refused(do, f"{EVAL} --csv new.svg --plot ./new.svg", "cannot-plot")


def test_a_checkpoint_that_is_edited_meanwhile_stays(do, monkeypatch):
    unfinished = Lesson.unfinished

    def edit_first(lesson, outcome):
        if Path("out.ecg").exists():
            assert "A checkpoint" in Path("out.ecg").read_text()
            Path("out.ecg").write_text("// mine")
        return unfinished(lesson, outcome)

    monkeypatch.setattr(Lesson, "unfinished", edit_first)
    assert "file-exists" in do("learn std:toys -o out.ecg --checkpoint 0").stderr
    assert Path("out.ecg").read_text() == "// mine"


def test_a_set_that_is_refused_late_is_not_written_and_its_figures_are_shown():
    def edit(evaluation):
        shown.append(evaluation.figure("grammar", "exact match"))
        Path("out.svg").write_text("mine")

    shown = []
    with pytest.raises(ecgc.InputError, match="file-exists"):
        ecgc.evaluate("c.penman", "pets", csv="out.csv", plot="out.svg", on_done=edit)
    assert shown[0] is not None
    assert (Path("out.csv").exists(), Path("out.svg").read_text()) == (False, "mine")


def test_fewer_folds_leave_none_of_the_earlier_ones(do):
    do("corpus split c.penman -o d --folds 5")
    Path("d/notes.penman").write_text("mine")
    Path("d/test-5.penman").write_text(ENTRY)
    assert_refused(do, "corpus split c.penman -o d --folds 3", "file-exists")
    Path("d/test-5.penman").unlink()
    assert_refused(do, "corpus split d/train-4.penman -o d --folds 2", "overwrites-input")
    assert do("corpus split c.penman -o d --folds 2").exit_code == 0
    names = sorted(path.stem for path in Path("d").iterdir())
    assert names == ["notes", "test-1", "test-2", "train-1", "train-2"]


def test_the_api_follows_the_same_rule():
    learned, evaluation = (
        ecgc.learn("c.penman", model="memorise"),
        ecgc.evaluate("c.penman", "pets"),
    )
    for save in (learned.save, evaluation.save_csv, evaluation.save_plot, ecgc.generate_corpus):
        Path("mine.svg").write_text("mine")
        with pytest.raises(ecgc.InputError, match="file-exists"):
            save("mine.svg")
        save("mine.svg", force=True)
        assert "mine" not in Path("mine.svg").read_text().split()
    with pytest.raises(ecgc.InputError, match="overwrites-input"):
        evaluation.save_csv("pets/g.ecg")


@pytest.mark.parametrize(
    ("line", "name", "last"),
    [
        ("learn std:toys -o out.ecg --trace --trace", "out.ecg", "Made by MERGE"),
        (f"{EVAL} --csv out.csv", "out.csv", "grammar"),
        ("test pets --update --format json", "pets/s.snap", "Grab"),
        ("fmt broken.ecg ugly.ecg", "ugly.ecg", "schema A"),
    ],
)
def test_files_are_written_though_nobody_reads(line, name, last):
    Path("pets/s.suite").write_text("@snapshot\nthe cat naps\nthe cat grabs the yarn\n")
    Path("broken.ecg").write_text("schema (")
    Path("ugly.ecg").write_text("schema    A")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "ecgc", *line.split()]
    subprocess.run(command, stdout=writing, stderr=writing, timeout=120)
    os.close(writing)
    assert last in Path(name).read_text()


def test_updating_snapshots_keeps_every_comment(do):
    Path("pets/s.suite").write_text("@snapshot\nthe cat naps\nthe cat\n")
    Path("pets/s.snap").write_text(
        "# Approved in May.\n\n# ::snt the cat\n# inside\n(x / Yarn) // beside\n\n"
        "# about a dropped one\n# ::snt gone\n(x / Cat) # its own\n\n"
        '# about napping\n# ::snt the cat naps\n(x / Nap :note "a # sign")\n'
    )
    assert do("test pets --update").exit_code == 0
    lines = Path("pets/s.snap").read_text().splitlines()
    assert [line for line in lines if "#" in line] == [
        *("# Approved in May.", "# about a dropped one", "# its own"),
        *("# about napping", "# ::snt the cat naps", "# ::snt the cat", "# inside", "# // beside"),
    ]
    assert do("test pets").exit_code == 0


def test_the_formatting_hook_heeds_exclude(do):
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    [entry] = [line.split("ecgc ")[1] for line in hooks.splitlines() if "entry: ecgc fmt" in line]
    Path("pets/drafts").mkdir()
    Path("pets/ecg.toml").write_text('[grammar]\nexclude = ["drafts"]')
    for name in ("pets/drafts/a.ecg", "pets/b.ecg"):
        Path(name).write_text("schema    A")
    assert do(f"{entry} pets/drafts/a.ecg pets/b.ecg").exit_code == 0
    assert Path("pets/drafts/a.ecg").read_text() == "schema    A"
    assert Path("pets/b.ecg").read_text() == "schema A\n"
