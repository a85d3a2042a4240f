import pytest

from ecgc.project import locate, read


@pytest.fixture
def load(write):
    def load(packages, *entries):
        """Each entry is the texts of its files."""
        for folder, texts in enumerate(entries):
            write({f"{folder}/{name}.grm": text for name, text in enumerate(texts)})
        lines = ["TABLE_PATH = t", "PACKAGE_NAME ::==", *packages.split(), ";", "IMPORT_PATHS ::=="]
        write({"t": "", "g.prefs": "\n".join([*lines, *map(str, range(len(entries))), ";"])})
        return read(locate("g.prefs"))

    return load


def loaded(project):
    return " ".join(definition.name for definition in project.definitions)


def test_imports_are_followed_to_the_end(load):
    text = "package c\nschema C\npackage b\nimport c\nimport a\nschema B\npackage d\nschema D"
    project = load("a unheard-of", [text, "package a\nimport b\nschema A"])
    assert (loaded(project), project.diagnostics) == ("C B A", ())
    assert {name: (package, str(span)) for name, (package, span) in project.unloaded.items()} == {
        "D": ("d", "0/0.grm:8:8")
    }


def test_each_file_starts_in_the_global_package(load):
    assert loaded(load("", ["package a\nschema A", "schema G"])) == "G"


def test_the_global_package_loads_from_the_first_entry_only(load):
    assert loaded(load("a", ["package a\nschema A"], ["schema G"])) == "A"


def test_an_earlier_entry_shadows_a_whole_package_but_not_its_imports(load):
    later = ["package a\nimport b\nschema Hidden", "package b\nschema B"]
    assert loaded(load("a", ["package a"], later)) == "B"


def test_a_later_entry_cannot_import_from_an_earlier_one(load):
    assert loaded(load("a", ["package b\nschema B"], ["package a\nimport b\nschema A"])) == "A"


@pytest.mark.parametrize("wanted", ["", "a", "b"])
def test_a_duplicate_within_an_entry_is_an_error_though_it_does_not_load(load, wanted):
    (problem,) = load(
        wanted, ["package a\nschema X", "package b\n\nschema X", "schema Y"]
    ).diagnostics
    assert (problem.code, str(problem.span)) == ("duplicate-definition", "0/1.grm:3:8")
    assert str(problem.labels[0].span) == "0/0.grm:2:8"


def test_duplicates_that_both_load_are_left_to_the_compiler(load):
    project = load("", ["schema X", "schema X"])
    assert (loaded(project), project.diagnostics) == ("X X", ())


def test_a_name_can_recur_in_another_entry_or_as_another_kind(load):
    project = load("", ["package a\nschema X\nconstruction X\nmap X"], ["package b\nschema X"])
    assert (loaded(project), {d.code for d in project.diagnostics}) == ("", {"unloaded-entry"})


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("schema B", "nothing in this entry loads: only the first entry can have definitions"),
        ("schema B package b schema C", "not everything in this entry loads: only the first"),
        ("package c schema C", "nothing in this entry loads: none of its packages is wanted"),
        ("package a schema C", "nothing in this entry loads: an earlier entry also declares"),
    ],
)
def test_an_entry_that_is_left_out_gets_a_warning_where_it_is_listed(load, second, message):
    (problem,) = load("a b", ["package a schema A"], [second]).diagnostics
    assert str(problem).startswith(f"g.prefs:8:1: warning[unloaded-entry]: {message}")


def test_a_syntax_error_counts_though_its_package_does_not_load(load):
    project = load("", ["schema A", "package b\nschema B roles x: :"])
    assert {(d.severity, d.span.file) for d in project.diagnostics} == {("error", "0/1.grm")}


def test_keywords_are_reserved_whatever_the_file_is_called(write):
    write({"a.ecg": "schema A roles situation: A", "t": ""})
    write({"g.prefs": "TABLE_PATH = t\nIMPORT_PATHS ::==\na.ecg\n;"})
    assert read(locate("a.ecg")).diagnostics == ()
    assert {d.severity for d in read(locate("g.prefs")).diagnostics} == {"error"}


def test_the_standard_library_is_out_of_reach(load):
    assert [d.code for d in load("", ["import std:core"]).diagnostics] == ["unknown-import"]
