"""What older and non-English projects have, and ICSI's analyzer loads."""

import re

import pytest
from support import ICSI_ROOT, word, write_prefs

import ecgc
from ecgc.api.checking import fix
from ecgc.api.formatting import format_files

NOUN = "schema Beast roles name size kind: @animal\n" + word(
    "Noun",
    "*",
    "RootType",
    'meaning: Beast constraints self.m.name <-- "*" self.m.kind <-- @animal',
)
OTTER = 'otter :: Noun :: self.m.name <-- "otter"\n'
A = word("A", parents="RootType")


@pytest.fixture
def write(tmp_path):
    def write(source="", ontology="", tokens=OTTER, forms="", rows="", settings=""):
        table = f"Meaning\nOne :: , :: Noun\n{rows}"
        forms = f"otter otter One\n{forms}"
        ontology = f"(type animal) {ontology}"
        path = write_prefs(tmp_path, NOUN + source, ontology, tokens, forms, table)
        path.write_text(path.read_text() + settings)
        return path

    return write


def found(path):
    return [(d.severity, d.code) for d in ecgc.check(path) if d.code != "never-used"]


def best(path, sentence):
    return ecgc.load(path).analyze(sentence).best


def test_every_construction_has_its_own_discourse_segment(write):
    source = (
        "schema Discourse_Segment roles speaker mood\n"
        + word("I", rest="meaning constraints self.m <--> DS.speaker")
        + "construction Pair subcase of RootType constructional constituents a: I b: I\n"
        "form constraints a.f before b.f\n"
        'meaning constraints self.DS <--> a.DS DS.speaker <-- "me" b.DS.mood <-- "calm"'
    )
    analysis = best(write(source), "i i")
    assert analysis.at("top.DS").type == "Discourse_Segment"
    assert (analysis.at("top.a.m").value, analysis.at("top.b.m").value) == ("me", None)


def test_a_discourse_segment_is_in_the_semspec_only_if_it_is_used(write):
    source = (
        "schema Discourse_Segment roles speaker\n"
        + word("I", parents="RootType", rest='meaning constraints DS.speaker <-- "me"')
        + word("We", parents="I", rest="meaning evokes Speakers as DS")
        + "schema Speakers roles speaker"
    )
    path = write(source)
    assert "Discourse_Segment" in str(best(path, "i"))
    assert "Discourse_Segment" not in str(best(path, "otter"))
    assert best(path, "we").at("top.DS").type == "Speakers"


def test_the_word_for_unknown_items_needs_no_use(write):
    assert ecgc.check(write(word("Unknown", "UNKNOWN-ITEM"))) == []


def test_without_the_schema_there_is_no_discourse_segment(write):
    source = word("I", rest="meaning constraints self.m <--> DS")
    assert found(write(source)) == [("error", "unknown-role")]


STEMMED = """schema Parts roles ending
general construction Inflected subcase of RootType constructional constituents stem: A
  form: Parts constraints stem.f meets self.f.ending
"""


def test_a_role_of_the_form_can_be_ordered_to_no_effect(write):
    assert ("warning", "inert-constraint") not in found(write(A + STEMMED))
    path = write(A + STEMMED + "construction Word subcase of Inflected")
    assert ("warning", "inert-constraint") in found(path)
    assert best(path, "a")


CYCLE = (
    "construction P constructional constituents a: A b: A form constraints a before b b before a"
)


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        (f"general {CYCLE}", ("warning", "impossible-order")),
        (f"general {CYCLE} construction Q subcase of P", ("error", "impossible-order")),
        ("general construction Morph construction S subcase of Morph", ("warning", "no-form")),
        (
            "general construction P constructional constituents a: Beast",
            ("warning", "unknown-type"),
        ),
        (
            "general construction P constructional constituents a: Nothing",
            ("error", "unknown-type"),
        ),
        ("schema S subcase of S", ("warning", "inheritance-cycle")),
        ("schema S roles a b constraints a <-- b", ("warning", "bad-constraint")),
    ],
)
def test_a_mistake_in_what_is_never_built_is_a_warning(write, source, problem):
    problems = found(write(A + source))
    assert problem in problems
    assert all(severity == "warning" for severity, code in problems if code != problem[1])


def test_a_constituent_hides_an_inherited_evoked_name(write):
    source = (
        "general construction G subcase of RootType meaning evokes Beast as part\n"
        "construction P subcase of G constructional constituents part: A other: A"
    )
    path = write(A + source)
    assert ("warning", "duplicate-member") in found(path)
    assert best(path, "a a").at("top.part").type == "A"


def test_an_optional_constituent_heeds_one_probability(write):
    phrase = "construction P subcase of RootType constructional constituents b: B optional a: A"
    scores = [
        best(write(f"{A}{word('B')}{phrase} {given}"), "b a").score
        for given in ("[.4]", "[.4, .3]")
    ]
    assert scores[0] == scores[1]


def test_a_cycle_in_the_ontology_is_a_warning(write):
    assert found(write(ontology="(type pet sub pet)")) == [("warning", "inheritance-cycle")]


@pytest.mark.parametrize(
    "files",
    [
        {"tokens": OTTER + "mink :: Noun :: self.m.name <-- mink", "forms": "minks mink One"},
        {"rows": "Two :: self.m.size, @huge :: Noun", "forms": "minks otter Two"},
    ],
)
def test_an_unknown_value_costs_only_its_own_line(write, files):
    path = write(**files)
    assert ("warning", "unknown-type") in found(path)
    assert best(path, "otter").at("m.name").value == "otter"
    assert not ecgc.load(path).analyze("minks")


@pytest.mark.parametrize(
    ("files", "warned"),
    [
        ({}, False),
        ({"tokens": "otter :: Noun :: self.m.kind <-- @animal"}, True),
        ({"tokens": "otter :: Noun :: self.m.name <-- @animal"}, True),
        ({"tokens": "otter :: Noun", "rows": 'One :: self.m.name, "it" :: Noun'}, False),
        ({"source": word("Mink", parents="Noun")}, True),
    ],
)
def test_a_placeholder_that_nothing_fills(write, files, warned):
    assert found(write(**files)) == [("warning", "unfilled-placeholder")] * warned


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('construction B subcase of RootType form self.f.orth <-- "b"', "without `constraints`"),
        ("construction B subcase of RootType constituents a: A b: A", "without `constructional`"),
        ("construction B constructional a: A", "without `constituents`"),
        ("schema S roles r evokes Beast as b constraints r <--> b", "so late"),
        ("// `a`\nschema `S|T`\nschema `form`", "a name in backticks"),
        ('schema S roles a b constraints b <-- "`←`" a ⟷ b', "this arrow"),
    ],
)
def test_notation_that_only_ecgc_reads(write, source, message):
    (problem,) = (d for d in ecgc.check(write(A + source)) if d.code == "not-icsi-notation")
    assert message in problem.message


def test_a_missing_folder_is_an_error_only_if_something_is_missed(write):
    settings = "IMPORT_PATHS ::==\ngone\n;"
    assert found(write(settings=settings)) == [("warning", "missing-file")]
    assert found(write("schema S subcase of Lost", settings=settings)) == [
        ("error", "missing-file")
    ]


def test_owl_is_the_only_message(write):
    assert found(write(settings="ONTOLOGY_TYPE = OWL")) == [("error", "owl-ontology")]


def save_as(encoding, folder, *names):
    for path in (folder / name for name in names):
        path.write_bytes(path.read_text(encoding="utf-8").encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "named", "one", "other"),
    [
        ("latin-1", "ISO-8859-1", "été", "bête"),
        ("mac-roman", "x-MacRoman", "été", "bête"),
        ("gbk", "GB2312", "夏天", "青蛙"),
        ("utf-16", "UTF-16", "夏天", "bête"),
    ],
)
@pytest.mark.parametrize("side_files", [(), ("g.ont", "g.tokens", "g.ecgmorph", "g.morph")])
def test_file_encoding(write, encoding, named, one, other, side_files):
    path = write(
        word(one, parents="RootType"),
        ontology=f"(type {other} sub animal)",
        tokens=f'{other} :: Noun :: self.m.name <-- "x" :: self.m.kind <-- @{other}',
        forms=f"{other} {other} Two",
        rows=f'Two :: self.m.size, "{one}" :: Noun',
        settings=f"FILE_ENCODING = {named}",
    )
    save_as(encoding, path.parent, "g.grm", *side_files)
    assert found(path) == []
    assert best(path, one).at("top").type == one
    analysis = best(path, other)
    assert (analysis.at("m.kind").type, analysis.at("m.size").value) == (f"@{other}", one)


def test_a_stray_byte_in_a_comment_is_a_warning(write):
    path = write("// déjà vu\n")
    save_as("latin-1", path.parent, "g.grm")
    (problem,) = ecgc.check(path)
    line = (ICSI_ROOT + NOUN).count("\n") + 1
    assert (problem.severity, problem.code, problem.span[1:3]) == ("warning", "not-utf8", (line, 5))
    assert best(path, "otter")
    (refused,) = format_files(path)
    assert [error.code for error in refused.errors] == ["not-utf8"]


def test_fixing_and_formatting_keep_the_encoding(write):
    path = write("schema Bête subcase of beast", settings="FILE_ENCODING = Cp1252")
    save_as("cp1252", path.parent, "g.grm")
    assert len(fix(path)) == 1
    assert [formatted.changed for formatted in format_files(path)] == [True]
    assert "schema Bête\n  subcase of Beast" in (path.parent / "g.grm").read_text(encoding="cp1252")


def only(path, code):
    (problem,) = (d for d in ecgc.check(path) if d.code == code)
    return problem


def test_a_bare_word_for_a_spelling_is_one_error_that_offers_the_quotes(write):
    path = write("construction B subcase of RootType form constraints self.f.orth <-- beaver")
    assert found(path) == [("error", "unknown-type")]
    problem = only(path, "unknown-type")
    assert problem.hint == 'for a string, write `"beaver"`'
    assert [edit.text for cure in problem.suggestions for edit in cure.edits] == ['"beaver"']


def test_a_clash_with_a_whole_constituent_asks_for_its_meaning(write):
    phrase = "construction P constructional constituents a: A meaning: Beast constraints m <--> a"
    assert "add `.m`" in only(write(A + phrase), "clash").hint


def test_a_role_named_like_a_pole_would_stop_the_workbench(write):
    assert "`f` and `m`" in only(write("schema Pair roles m"), "not-icsi-notation").hint


def test_a_misspelt_type_in_a_token_has_a_suggestion(write):
    problem = only(write(tokens="otter :: Noun :: self.m.kind <-- @aminal"), "unknown-type")
    (edit,) = problem.suggestions[0].edits
    assert (edit.text, edit.span.column, edit.span.end_column) == ("@animal", 34, 41)


def test_a_file_that_icsi_does_not_read_cannot_stop_a_project(write):
    mistakes = 'mink :: Nothing\nstoat :: Noun :: self.m.hue <-- "red"\n:: ::\n'
    path = write(tokens=OTTER + mistakes, forms="stoat stoat One")
    assert {("error", "unknown-type"), ("error", "bad-token")} <= set(found(path))
    path.write_text(re.sub(r"TOKEN_PATH ::==\s+(\S+)\s+;", r"TOKEN_PATH = \1", path.read_text()))
    assert {severity for severity, _ in found(path)} == {"warning"}
    assert best(path, "otter").at("m.name").value == "otter"
    assert best(path, "stoat").at("m.hue").value == "red"


@pytest.mark.parametrize(("value", "cure"), [("name", "<--> self.m.name"), ("Animal", "`@animal`")])
def test_a_bare_word_is_told_from_a_role_and_from_an_ontology_type(write, value, cure):
    path = write(word("B", rest=f"meaning: Beast constraints self.m.size <-- {value}"))
    (error,) = (d for d in ecgc.check(path) if d.severity == "error")
    assert cure in error.hint
