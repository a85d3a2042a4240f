from pathlib import Path

import pytest

from ecgc.project import from_modules, from_text, library, locate, read

LIBRARY = {
    "std:basics.ecg": "import std:pond\nschema Thing",
    "std:pond/frogs.ecg": "import std:basics\nschema Frog",
    "std:pond/reeds.ecg": "schema Reed",
    "std:unused.ecg": "schema Unused",
}


def loaded(project):
    return " ".join(sorted(definition.name for definition in project.definitions))


def test_everything_loads_whatever_its_package(write):
    write({"a.ecg": "package p\nimport q\nschema A\nmap M\nsituation S", "b.grm": "construction B"})
    project = read(locate("."))
    assert (loaded(project), project.rules, project.diagnostics) == ("A B M S", "native", ())
    assert project.ontology == ()


def test_standard_imports_are_transitive_and_load_once(write):
    write({**LIBRARY, "a.ecg": "import std:basics\nschema A", "b.ecg": "import std:basics"})
    project = read(locate("."))
    assert (loaded(project), len(project.modules)) == ("A Frog Reed Thing", 5)


@pytest.mark.parametrize("target", ["std:basics", "std:pond", "../std/pond/frogs.ecg"])
def test_a_standard_file_that_is_also_given_loads_once(write, target):
    write(LIBRARY)
    assert loaded(read(locate(target))) == "Frog Reed Thing"


def test_one_file_of_a_standard_folder_can_be_imported(write):
    write(LIBRARY)
    assert loaded(from_text("import std:pond/reeds")) == "Reed"


def test_an_unknown_import(write):
    write(LIBRARY)
    project = from_text("\nimport std:pnod\nschema A", "draft")
    (problem,) = project.diagnostics
    assert (problem.code, problem.span[:2]) == ("unknown-import", ("draft", 2))
    assert (problem.hint, loaded(project)) == ("did you mean `pond`?", "A")


def test_text_keeps_its_syntax_errors():
    assert {d.span.file for d in from_text("schema A roles x: :").diagnostics} == {"<text>"}


def test_a_project_can_be_rebuilt_from_its_modules(write):
    write(LIBRARY)
    assert loaded(from_modules(from_text("import std:pond").modules)) == "Frog Reed Thing"


def test_the_library_is_parsed_once_until_it_changes(write):
    write(LIBRARY)
    first, second = (from_text("import std:unused") for _ in range(2))
    assert first.modules[0] is second.modules[0]
    write({"std:unused.ecg": "schema Changed"})
    assert loaded(from_text("import std:unused")) == "Changed"


def test_the_library_is_found_in_the_package():
    assert (library.folder() / "__init__.py").is_file()


def test_unsaved_text_replaces_a_file_by_any_of_its_names(write):
    write({"a.ecg": "schema Old", "t.ont": "(type old)"})
    texts = {Path("a.ecg").resolve(): "\N{BOM}schema New", Path("t.ont"): "(type new)"}
    project = read(locate("."), texts)
    assert (loaded(project), project.definitions[0].span.file) == ("New", "a.ecg")
    assert [kind.name for kind in project.ontology[-2:]] == ["Multitude", "new"]


def test_reading_goes_on_past_files_that_cannot_be_read(write):
    write({"a.ecg": b"schema Caf\xe9", "b.ecg": "", "c.ecg": "schema C"})
    manifest = locate(".")
    Path("b.ecg").unlink()
    project = read(manifest)
    assert [(d.code, str(d.span)) for d in project.diagnostics] == [
        ("not-utf8", "a.ecg:1:11"),
        ("unreadable-file", "b.ecg:1:1"),
    ]
    assert loaded(project) == "C"
