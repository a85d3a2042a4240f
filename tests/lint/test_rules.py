"""What the rules leave alone, and the cases that their examples do not show."""

import pytest
from support import PETS, word, write_prefs

import ecgc
from ecgc import lint, project
from ecgc.compiler.compilation import Compilation
from ecgc.project import library


def diagnose(source):
    return lint.diagnose(Compilation(project.from_text(source)))


def codes(source):
    return [d.code for d in diagnose(source)]


WORDS = word("A") + word("B") + word("C")
FLOCK = "schema Flock\nschema Bird\n  evokes Flock as flock"


@pytest.mark.parametrize(
    "source",
    [
        PETS,
        WORDS,
        "schema A\nschema B subcase of A roles r: A",
        "construction DETERMINER\nconstruction NOUN\n" + word("The", parents="DETERMINER"),
        "general construction N\nconstruction P constituents a: N b: N form a before b",
        WORDS + "construction Free constituents a: A b: B",
        WORDS + "//@ count 3\nconstruction P constituents a: A b: B c: C form a before b",
        FLOCK + "\nschema Wren subcase of Bird constraints flock <-- Flock",
        FLOCK + "\n" + word("Wren", rest="meaning: Bird flock <-- Flock"),
        FLOCK + "\nschema Song roles singer: Bird x constraints x <--> singer.flock",
        "schema S roles r\ngeneral construction N meaning: S\n"
        + word("A", parents="N", rest="meaning r <-- one")
        + "construction Once subcase of N constituents n: N meaning n.m.r <-- one r <-- two",
    ],
)
def test_no_warning(source):
    assert diagnose(source) == []


@pytest.mark.parametrize("name", [name for name in library.catalog() if "/" not in name])
def test_the_standard_library_is_clean(name):
    assert ecgc.check(name) == []


def test_what_is_imported_is_not_reported():
    assert diagnose("import std:child\nconstruction ROOT constituents a: Hi\n" + word("Hi")) == []


def test_an_error_leaves_only_the_warnings_of_sound_definitions():
    source = FLOCK + "\nschema A subcase of Brid, Brid\nschema B subcase of Bird, Bird"
    assert codes(source) == ["unknown-type", "redundant-parent"]


def test_a_clash_is_found_under_a_recursive_filler():
    source = (
        "schema S roles r\ngeneral construction NP meaning: S\n"
        + word("N", rest="meaning: S r <-- one")
        + "construction Bare subcase of NP constituents n: N meaning m <--> n.m\n"
        "construction More subcase of NP constituents a: NP b: N form a before b meaning m <--> a.m\n"
        "construction Top constituents np: NP meaning np.m.r <-- "
    )
    assert (codes(source + "one"), codes(source + "two")) == ([], ["never-unifies"])


@pytest.mark.parametrize("demand", ["v.m <-- E{}", 'v.f.orth <-- "v{}"', "v.m <-- Rare"])
def test_one_filler_among_many_is_found(demand):
    words = "".join(
        f"schema E{i} subcase of E\n" + word(f"V{i}", parents="V", rest=f"meaning: E{i}")
        for i in range(40)
    )
    source = "schema E\nschema Rare\nschema Both subcase of Rare, E0\nschema E99 subcase of E\n"
    source += words + "general construction V\nconstruction P constituents v: V meaning "
    assert codes(source + demand.format(0)) == []
    assert codes(source + demand.format(99)) == ["never-unifies"] * ("{}" in demand)


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        (FLOCK + " //@ ignore unused-evokes", []),
        (FLOCK + " //@ ignore unary-cycle, unused-evokes", []),
        (FLOCK + " //@ ignore unary-cycle", ["unused-evokes"]),
        (FLOCK + "\n  roles r //@ ignore unused-evokes", ["unused-evokes"]),
        ("//@ ignore unused-evokes\n" + FLOCK, ["unused-evokes"]),
        ("//@ ignore-file unused-evokes\n" + FLOCK, []),
        ("//@ ignore-file unused-evokes\n\npackage p\n" + FLOCK, []),
        ("//@ ignore\nschema A", ["bad-suppression"]),
        ("//@ ignore unknown-role\nschema A subcase of B", ["bad-suppression", "unknown-type"]),
    ],
)
def test_suppression_by_comment(comment, left):
    assert codes(comment) == left


def test_suppression_in_the_configuration(tmp_path):
    (tmp_path / "g.ecg").write_text(FLOCK)
    (tmp_path / "ecg.toml").write_text('[check]\nignore = [\n"unused-evokes",\n"clahs"]')
    [found] = ecgc.check(tmp_path)
    assert (found.code, found.span.line, found.hint) == (
        "bad-suppression",
        4,
        "did you mean `clash`?",
    )


def test_suppression_in_prefs(tmp_path):
    prefs = write_prefs(tmp_path, FLOCK + "\n" + word("A", parents="RootType"))
    assert [d.code for d in ecgc.check(prefs)] == ["unused-evokes"]
    prefs.write_text(prefs.read_text() + "CHECK_IGNORE ::==\nunused-evokes\n;\n")
    assert ecgc.check(prefs) == []


SONG = "schema Song roles a b\n"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('meaning: Song constraints self.m.a <-- "1" self.m.a <-- "2"', ["lost-assignment"]),
        ('meaning: Song constraints m.a <--> m.b m.a <-- "1" m.b <-- "2"', ["lost-assignment"]),
        ('subcase of One meaning constraints m.a <--> m.b m.b <-- "2"', ["lost-assignment"]),
        ('subcase of One meaning constraints self.m.a <-- "2"', []),
        ("subcase of One meaning constraints ignore self.m <--> self.m.b", []),
        ("subcase of One meaning constraints ignore self.m.b <--> self.m", ["useless-ignore"]),
        ("meaning: Song roles c", ["inert-member"]),
        (
            'constructional constituents a: A form constraints a.f.orth <-- "a"',
            ["inert-constraint"],
        ),
    ],
)
def test_icsi_rules(tmp_path, source, expected):
    one = 'general construction One meaning: Song constraints self.m.a <-- "1"\n'
    if "ignore" in source:
        one = "general construction One meaning: Song constraints self.m <--> self.m.b\n"
    source = SONG + one + word("A", parents="RootType") + f"general construction G {source}"
    assert [d.code for d in ecgc.check(write_prefs(tmp_path, source))] == expected


def test_a_package_that_does_not_load_is_one_report(tmp_path):
    source = "schema X subcase of A, A roles b: B c: C\npackage p\nschema A\nschema B\npackage q\nschema C"
    [found] = ecgc.check(write_prefs(tmp_path, source))
    assert (found.code, found.hint) == ("missing-package", "add `p` and `q` to `PACKAGE_NAME`")


def test_a_hidden_package_is_reported_where_it_is_hidden(tmp_path):
    prefs = write_prefs(tmp_path, "import p\nschema X subcase of A, B\npackage p")
    (tmp_path / "h.grm").write_text("package p\nschema A\nschema B")
    prefs.write_text(prefs.read_text() + "IMPORT_PATHS ::==\nh.grm\n;\n")
    [found] = ecgc.check(prefs)
    lines = (tmp_path / "g.grm").read_text().split("\n")
    assert (found.code, lines[found.span.line - 1]) == ("missing-package", "package p")


@pytest.mark.parametrize(
    ("constraint", "name"),
    [("self.m.szie <-- x", "szie"), ("szie <-- x", "szie"), ("m <--> b.m.size.x", "x"), ("b_m.szie <-- x", "szie"), ("self.c.m <--> m", "c")],
)  # fmt: skip
def test_a_missing_name_is_pointed_at_within_its_chain(constraint, name):
    source = "schema S roles size\n" + word("B", rest="meaning: S")
    [found] = diagnose(f"{source}construction P constituents b: B meaning: S\n{constraint}")
    assert constraint[found.span.column - 1 : found.span.end_column - 1] == name


def test_near_spellings_are_found_among_many_names():
    many = "".join(f"schema Kind{i}\n" for i in range(1200))
    [found] = diagnose(many + "schema Sparrow\nschema A subcase of Sparorw")
    assert found.hint == "did you mean `Sparrow`?"
