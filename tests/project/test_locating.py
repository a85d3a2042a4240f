from pathlib import Path

import pytest

from ecgc.diagnostics import InputError
from ecgc.project import locate


def names(paths):
    return [path.as_posix() for path in paths]


def refusal(target):
    with pytest.raises(InputError) as caught:
        locate(target)
    (problem,) = caught.value.diagnostics
    return problem


def test_a_file_is_taken_alone(write):
    write({"g/pond.ecg": "", "g/other.ecg": "", "g/types.ont": "", "g/ecg.toml": ""})
    manifest = locate("./g/../g/pond.ecg")
    assert (manifest.name, manifest.rules) == ("pond", "native")
    assert names(manifest.inputs) == ["g/pond.ecg"]


def test_a_folder_is_searched_in_order_without_hidden_files(write):
    files = ["z.ecg", "b/c.grm", "a.ecg", "b/t.ont", ".git/x.ecg", "._a.ecg", "notes.txt"]
    write({f"pond/{name}": "" for name in files})
    manifest = locate(Path("pond"))
    assert manifest.name == "pond"
    assert names(manifest.sources) == ["pond/a.ecg", "pond/b/c.grm", "pond/z.ecg"]
    assert names(manifest.ontologies) == ["pond/b/t.ont"]


def test_links_are_followed_and_each_file_is_taken_once(write):
    write({"g/a.ecg": "", "elsewhere/b.ecg": ""})
    Path("g/loop").symlink_to(".")
    Path("g/more").symlink_to("../elsewhere")
    Path("g/same.ecg").symlink_to("a.ecg")
    assert names(locate("g").sources) == ["g/a.ecg", "g/more/b.ecg"]


def test_a_step_up_from_a_link_goes_where_the_system_takes_it(write):
    write({"far/in/x.txt": "", "far/a.ecg": "the right one", "a.ecg": ""})
    Path("link").symlink_to("far/in")
    assert locate("link/../a.ecg").sources[0].read_text() == "the right one"


def test_the_standard_library_is_an_input_of_native_projects(write):
    write({"a.ecg": "", "std:one.ecg": "", "std:two/part.ecg": "", "std:talk.penman": ""})
    assert [path.name for path in locate("a.ecg").inputs] == ["a.ecg", "one.ecg", "part.ecg"]


def test_a_standard_grammar_is_a_file_or_a_folder(write):
    write({"std:one.ecg": "", "std:two/b.ecg": "", "std:two/a.ecg": ""})
    assert [path.name for path in locate("std:one").sources] == ["one.ecg"]
    assert [path.name for path in locate("std:two").sources] == ["a.ecg", "b.ecg"]


@pytest.mark.parametrize(
    ("target", "code", "hint"),
    [
        ("pnod.ecg", "missing-file", "did you mean `pond.ecg`?"),
        ("pond", "missing-file", "did you mean `pond.ecg`?"),
        ("old/a", "missing-file", "did you mean `a.prefs`?"),
        ("basics", "missing-file", "did you mean `std:basics`?"),
        ("the frog hops", "missing-file", "name the grammar first"),
        ("std:basic", "unknown-import", "did you mean `basics`?"),
        ("std:../work/pond", "unknown-import", "it has basics"),
        ("empty", "no-grammar", "a grammar is an .ecg"),
        ("empty/notes.txt", "no-grammar", "a grammar is an .ecg"),
        ("", "no-grammar", "a grammar is an .ecg"),
        ("old", "no-grammar", "`old/a.prefs`, `old/b.prefs`"),
    ],
)
def test_what_is_no_grammar_is_refused_with_advice(write, target, code, hint):
    files = ["pond.ecg", "std:basics.ecg", "empty/notes.txt", "old/a.prefs", "old/b.prefs"]
    write(dict.fromkeys([*files, "old/src/c.grm"], ""))
    problem = refusal(target)
    assert problem.code == code
    assert hint in problem.hint


def test_an_overlong_name_is_a_missing_file(write):
    assert refusal("x" * 5000).code == "missing-file"


def test_the_repr_changes_when_a_file_appears_and_not_otherwise(write):
    write({"a.ecg": ""})
    before = repr(locate("."))
    assert repr(locate(".")) == before
    write({"b.ecg": ""})
    assert repr(locate(".")) != before
