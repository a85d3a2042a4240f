from pathlib import Path

import pytest

from ecgc.diagnostics import InputError
from ecgc.project import locate

LEAST = "IMPORT_PATHS ::==\n./src\n;\nTABLE_PATH = t.morph\n"


@pytest.fixture
def prefs(write):
    def prefs(more, *files):
        write({**dict.fromkeys(["src/a.grm", "t.morph", *files], ""), "g.prefs": LEAST + more})
        return locate("g.prefs")

    return prefs


def paths(*names):
    return tuple(map(Path, names))


def test_every_file_is_an_input(prefs):
    lists = "ONTOLOGY_PATHS ::==\no\n;\nTOKEN_PATH ::==\nk\n;\nMORPHOLOGY_PATH ::==\ne\n;\n"
    manifest = prefs(lists + "MAPPING_PATH = m", "o", "k", "e", "m", "std:basics.ecg")
    assert (manifest.name, manifest.rules, manifest.diagnostics) == ("g", "icsi", ())
    assert manifest.inputs == paths("g.prefs", "src/a.grm", "o", "k", "e", "t.morph", "m")


def test_lists_accumulate_and_the_last_setting_wins(prefs):
    more = 'IMPORT_PATHS ::==\nb.txt\n;\nTABLE_PATH="my table.morph"'
    manifest = prefs(more, "b.txt", "my table.morph")
    assert manifest.entries == (paths("src/a.grm"), paths("b.txt"))
    assert manifest.table == Path("my table.morph")


def test_extensions(prefs):
    assert prefs("", "src/in/b.cxn", "src/c.txt").sources == paths("src/a.grm", "src/in/b.cxn")
    assert prefs("GRAMMAR_EXTENSIONS = txt cxn").sources == paths("src/c.txt", "src/in/b.cxn")


def test_comments_and_unknown_keys_do_nothing(prefs):
    more = "//TABLE_PATH = x\n//TOKEN_PATH ::==\n//x\n//;\nGRAMMAR_PATHS ::==\nsrc\n;\nSPEED = 3\n"
    assert prefs(more + "IMPORT_PATHS ::==\n// ./x\n;") == prefs("")


def test_sentences_stay_sentences(prefs):
    sentences = ("include the frog", "frogs hop; toads walk", "x = y", "it hops;")
    manifest = prefs("\n".join(["EXAMPLE_SENTENCES ::==", *sentences, ";", "stray"]))
    assert (manifest.examples, manifest.diagnostics) == (sentences, ())


def test_paths_stay_paths(prefs):
    more = "IMPORT_PATHS ::==\n./include\ninclude too\n;\nMAPPING_PATH = include\\m"
    manifest = prefs(more, "include/b.grm", "include too/c.grm", "include/m")
    assert manifest.sources == paths("src/a.grm", "include/b.grm", "include too/c.grm")
    assert (manifest.mappings, manifest.diagnostics) == (Path("include/m"), ())


def test_an_included_file_brings_its_folder(write, prefs):
    write({"sub/h.prefs": "#include deep/i.prefs\nTABLE_PATH = u.morph\nMAPPING_PATH = m"})
    write({"sub/deep/i.prefs": "IMPORT_PATHS ::==\n../lib\n;\nPACKAGE_NAME ::==\npond\n;"})
    manifest = prefs("include sub/h.prefs", "sub/u.morph", "sub/lib/b.grm", "m")
    assert manifest.sources == paths("src/a.grm", "sub/lib/b.grm")
    assert (manifest.table, manifest.mappings) == paths("sub/u.morph", "m")
    assert manifest.packages == ("pond",)
    assert manifest.configuration == paths("g.prefs", "sub/h.prefs", "sub/deep/i.prefs")


def test_base_moves_every_path(prefs):
    manifest = prefs("BASE = data", "data/src/b.grm", "data/t.morph")
    assert manifest.inputs == paths("g.prefs", "data/src/b.grm", "data/t.morph")


def test_a_cycle_of_includes_is_cut(write, prefs):
    write({"h.prefs": "\ninclude g.prefs"})
    manifest = prefs("include h.prefs")
    assert [str(problem) for problem in manifest.diagnostics] == [
        "h.prefs:2:9: error[bad-config]: `g.prefs` ends up including itself"
    ]
    assert len(manifest.entries) == 1


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("include gone.prefs", "5:9: error[missing-file]: `gone.prefs` does not exist"),
        ("TOKEN_PATH ::==\n\tgone\n;", "6:2: error[missing-file]: `gone` does not exist"),
        ("IMPORT_PATHS ::==\ngone\n;", "6:1: warning[missing-file]: `gone` does not exist"),
        ("MAPPING_PATH = src", "5:16: error[missing-file]: `src` is a folder"),
        ("IMPORT_PATHS ::==\nbare\n;", "6:1: warning[bad-config]: no file under `bare`"),
        ("PACKAGE_NAME = pond", "5:16: warning[bad-config]: `PACKAGE_NAME` is a list"),
        ("IMPORT_PATHS = bare", "5:16: warning[bad-config]: `IMPORT_PATHS` is a list"),
        ("TOKEN_PATH = gone", "5:14: warning[missing-file]: `gone` does not exist"),
        ("GRAMMAR_PATHS ::==\nbare\n;", "6:1: warning[bad-config]: this is not read"),
        ("GRAMMAR_PARAMS_PATHS ::==\nk\n;", "6:1: warning[bad-config]: parameter files are not"),
        ("FILE_ENCODING = base64", "5:17: error[bad-config]: `base64` is not a known encoding"),
        ("ONTOLOGY_TYPE = Owl", "5:17: error[owl-ontology]"),
        ("ONTOLOGY_PATHS = pond.owl", "5:18: error[owl-ontology]"),
        ("PACKAGE_NAME ::==\npond;", "6:1: warning[bad-config]: `pond` is left out"),
        ("PACKAGE_NAME ::== pond\n;", "5:19: warning[bad-config]: `pond` is left out"),
        ("// include h.prefs", "5:1: warning[bad-config]: `//` does not turn off"),
        ("EXAMPLE_SENTENCES ::==\nhop;", "6:1: warning[bad-config]: `EXAMPLE_SENTENCES` is"),
        ("MAPPING_PATH = a\0/../b\0/c", "5:16: error[missing-file]"),
        ("TABLE_PATH =", "1:1: warning[bad-config]: `TABLE_PATH` is not set"),
        ("TABLE_PATH =\nTOKEN_PATH ::==\nk\n;", "1:1: error[bad-config]: `TABLE_PATH` is not"),
    ],
)
def test_mistakes_are_located(prefs, more, expected):
    manifest = prefs(more, "bare/notes.txt", "h.prefs", "k")
    (problem,) = manifest.diagnostics
    assert str(problem).startswith(f"g.prefs:{expected}")
    assert manifest.packages == ()


def test_finding_no_source_is_an_error_as_well_as_a_warning(prefs):
    with pytest.raises(InputError) as caught:
        prefs("GRAMMAR_EXTENSIONS = txt")
    assert [d.code for d in caught.value.diagnostics] == ["bad-config", "no-grammar"]


def test_grammar_paths_make_one_entry_where_there_are_no_import_paths(write):
    text = "GRAMMAR_PATHS ::==\nsrc\nlib\n;\nTABLE_PATH = t"
    write({"g.prefs": text, "src/a.grm": "", "lib/b.grm": "", "t": ""})
    manifest = locate("g.prefs")
    assert (manifest.entries, manifest.diagnostics) == ((paths("src/a.grm", "lib/b.grm"),), ())


def test_a_list_can_be_a_setting_and_a_setting_a_list(write):
    text = """
    GRAMMAR_PATHS = src
    PACKAGE_NAME = pond
    ONTOLOGY_PATHS = world
    TOKEN_PATH = k
    MORPHOLOGY_PATH = "e"
    TABLE_PATH ::==
      t
    ;
    GRAMMAR_EXTENSIONS ::==
      txt
    ;"""
    files = ["src/a.txt", "src/b.grm", "world/a.def", "world/b.ont", "world/notes", "k", "e", "t"]
    write({**dict.fromkeys(files, ""), "g.prefs": text})
    found = locate("g.prefs")
    assert (found.sources, found.packages, found.diagnostics) == (paths("src/a.txt"), ("pond",), ())
    assert found.ontologies == paths("world/a.def", "world/b.ont")
    assert (*found.tokens, *found.morphologies, found.table) == paths("k", "e", "t")


def test_a_project_must_list_its_grammar(write):
    write({"g.prefs": "TABLE_PATH = t", "t": ""})
    with pytest.raises(InputError, match="no `IMPORT_PATHS` are listed"):
        locate("g.prefs")


def test_a_setting_is_no_sentence(prefs):
    manifest = prefs("EXAMPLE_SENTENCES ::==\nhop\nMAPPING_PATH = m\n; // enough", "m")
    assert (manifest.examples, manifest.mappings, manifest.diagnostics) == (("hop",), Path("m"), ())


def test_sentences_can_be_in_the_files_encoding(write):
    text = LEAST + "EXAMPLE_SENTENCES ::==\n青蛙 跳\n;\nFILE_ENCODING = GBK"
    write({"g.prefs": text.encode("gbk"), "src/a.grm": "", "t.morph": ""})
    manifest = locate("g.prefs")
    assert (manifest.examples, manifest.diagnostics) == (("青蛙 跳",), ())
