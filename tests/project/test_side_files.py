from unicodedata import normalize

import pytest
from attrs import astuple
from hypothesis import given
from hypothesis import strategies as st

from ecgc.diagnostics import Span
from ecgc.project import locate, read
from ecgc.project.forms import read_forms
from ecgc.project.lexicon import read_mappings, read_table, read_tokens
from ecgc.project.ontology import read_ontology
from ecgc.syntax.ast import Chain, Constraint, Operator, Text, TypeName

FILES = {
    "g.prefs": """\
IMPORT_PATHS ::==
  g.grm
;
ONTOLOGY_PATHS ::==
  g.ont
;
TOKEN_PATH ::==
  g.tokens
;
MORPHOLOGY_PATH ::==
  g.ecgmorph
  more.ecgmorph
;
TABLE_PATH = g.morph
MAPPING_PATH = g.mappings
EXAMPLE_SENTENCES ::==
  the café hops
;
""",
    "g.ont": "DEFS:\n(type café sub Individual)\nINSTS:\n",
    "g.tokens": """\
# lemma, construction, assignments
hop :: Verb :: self.m.kind <-- @jump :: m.note <-- "a::b<--c" :: self.frame <-- Intransitive
café :: Noun
""",
    "g.ecgmorph": """\
# hop
hops hop Third/Present hops Plural
cafés café Plural
the article None
yes yes None
no no None
toads toad Plural
odd odd hop
""",
    "more.ecgmorph": "hops hop Present,Third hop Plural\n",
    "g.morph": """\
Constructional
Plural :: self.number, "one" :: Unused
Plural :: self.number, "two,three", self.mood, Plain :: Unused
Rare :: , :: Unused
Meaning
Plural :: self.m.count, @many :: Noun, Verb
Present,Third :: , :: Verb
""",
    "g.mappings": "@leap :: $walk\n@café :: $shop\n@leap :: $jump\n",
}
GRAMMAR = """\
schema Yes roles orth gloss constraints orth <-- "yes" gloss <-- "no"
construction The form constraints self.f.orth <-- "the" meaning constraints self.m.x <-- "odd"
package unwanted
construction Toad form constraints self.f.orth <-- "toad"
"""


@pytest.fixture
def load(write):
    def load(change=str):
        write({"g.grm": GRAMMAR, **{name: change(text) for name, text in FILES.items()}})
        project = read(locate("g.prefs"))
        assert project.diagnostics == ()
        return project

    return load


def fill(chain, value):
    names = chain.removeprefix("self.").split(".")
    return Constraint(Chain(tuple(names), chain.startswith("self.")), Operator.FILL, value)


def test_tokens(load):
    hop, cafe = load().tokens
    assert (hop.lemma, hop.construction) == ("hop", TypeName("Verb"))
    assert hop.assignments == (
        fill("self.m.kind", TypeName("jump", ontology=True)),
        fill("m.note", Text("a::b<--c")),
        fill("self.frame", TypeName("Intransitive")),
    )
    assert hop.assignments[0].span == Span("g.tokens", 2, 16, 2, 37)
    assert hop.assignments[0].right.span == Span("g.tokens", 2, 32, 2, 37)
    assert (cafe.lemma, cafe.assignments) == ("café", ())


def test_strings_are_escaped_as_in_ecg():
    (token,) = read_tokens(r'hop :: Verb :: m.x <-- "a \"b\" :: c"', "f", [])
    assert token.assignments[0].right == Text('a "b" :: c')


def test_forms_are_kept_for_tokens_and_spellings(load):
    assert load().forms == {
        "hops": (("hop", "Present,Third"), ("hops", "Plural"), ("hop", "Plural")),
        "cafés": (("café", "Plural"),),
        "the": (("article", "None"),),
        "yes": (("yes", "None"),),
    }


def test_the_table(load):
    table = load().inflections
    assert table["Plural"].constructions == (TypeName("Noun"), TypeName("Verb"))
    assert table["Plural"].assignments == (
        fill("self.m.count", TypeName("many", ontology=True)),
        fill("self.number", Text("two,three")),
        fill("self.mood", TypeName("Plain")),
    )
    assert table["Present,Third"].assignments == table["Rare"].constructions == ()


def test_mappings_and_examples(load):
    project = load()
    assert project.mappings == {"leap": "jump", "café": "shop"}
    assert project.examples == ("the café hops",)


def content(project):
    parts = (*project.tokens, *project.ontology, *project.inflections.values())
    unplaced = [astuple(part, recurse=False)[:-1] for part in parts]
    return unplaced, project.forms, project.mappings, project.examples


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\N{BOM}" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n "),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: normalize("NFD", text),
        str.rstrip,
    ],
    ids=["bom", "crlf", "cr", "padding", "tabs", "nbsp", "nfd", "no-final-newline"],
)
def test_how_a_file_was_saved_makes_no_difference(load, change):
    assert content(load(change)) == content(load())


def forms(text, file, problems):
    return list(read_forms(text, file, {"hop"}, problems))


@pytest.mark.parametrize(
    ("reader", "line", "column", "message"),
    [
        (read_tokens, "hop", 1, "`lemma :: Construction"),
        (read_tokens, ":: Verb", 1, "`lemma :: Construction"),
        (read_tokens, "hop :: m.x <-- @y", 8, "a construction's name"),
        (read_tokens, "hop :: Verb :: m.x = @y", 16, "`chain <-- value`"),
        (read_tokens, "hop :: Verb :: m..x <-- @y", 16, "a chain"),
        (read_tokens, "hop :: Verb :: m.x <-- 3", 24, '`"string"`'),
        (read_tokens, "hop :: Verb :: m.x <--> m.y", 23, '`"string"`'),
        (read_table, "Past :: m.x, @y", 1, "`key :: chain, value"),
        (read_table, "Past :: m.x, 3 :: Verb", 14, '`"string"`'),
        (read_mappings, "@a $b", 1, "`@ontologyName"),
        (read_mappings, "@a :: $", 1, "`@ontologyName"),
        (forms, "  toads", 3, "`form lemma features"),
        (forms, "toads toad Plural toad", 1, "`form lemma features"),
    ],
)
def test_a_malformed_line_is_reported_and_skipped(reader, line, column, message):
    first, good = {
        read_tokens: ("", "hop :: Verb"),
        read_table: ("Meaning", "Plural :: , :: Noun"),
        read_mappings: ("", "@c :: $d"),
        forms: ("", "hops hop Plural"),
    }[reader]
    problems = []
    assert len(reader(f"{first}\n{line}\n{good}", "f", problems)) == 1
    (problem,) = problems
    assert (problem.code, problem.span[:3]) == ("malformed-line", ("f", 2, column))
    assert message in problem.message


@pytest.mark.parametrize(
    ("row", "values", "constructions"),
    [
        ('m.x, "a", m.y :: Verb', ["a"], ["Verb"]),
        ('m.x, "a" :: Verb :: Noun', ["a"], ["Verb"]),
        ('m.x, "a" :: m.y, "b" :: Verb', ["a"], []),
        ('m.x, "a" :: Verb, Noun"', ["a"], ["Verb"]),
        ('m.x, "a :: Verb', ["a"], ["Verb"]),
        ('m x, "a", m.y, "b" :: Verb', ["b"], ["Verb"]),
        ('m.x,"a" :: Verb', ["a"], ["Verb"]),
    ],
)
def test_a_flawed_row_counts_as_far_as_it_can(row, values, constructions):
    problems = []
    (read,) = read_table(f"Meaning\nPast :: {row}", "f", problems).values()
    assert [assignment.right.value for assignment in read.assignments] == values
    assert [name.name for name in read.constructions] == constructions
    assert [problem.severity for problem in problems] == ["warning"]


def test_a_row_without_a_heading_is_constructional():
    problems = []
    table = read_table('Past :: tense, "past" :: Noun\nMeaning\nPast :: , :: Verb', "f", problems)
    assert table["Past"].assignments == (fill("tense", Text("past")),)
    assert table["Past"].constructions == (TypeName("Verb"),)
    assert [problem.severity for problem in problems] == ["warning"]


@pytest.mark.parametrize(
    ("line", "severity"), [("hops hop Plural more", "error"), ("efts eft Plural more", "warning")]
)
def test_a_flawed_form_is_an_error_only_if_the_grammar_has_the_word(line, severity):
    problems = []
    assert forms(f"{line}\nhop hop Bare/Bare", "f", problems) == [("hop", "hop", "Bare")]
    assert [problem.severity for problem in problems] == [severity]


def test_a_key_that_no_word_can_have():
    problems = []
    read_table("Meaning\nThird/Present :: , :: Verb", "f", problems)
    assert [(d.severity, d.hint) for d in problems] == [("warning", "write `Present,Third`")]


BITS = ["(", ")", "type", "sub", "hop", "::", "<--", "Meaning", "/*", "*/", *' \n\r",.@$#/\\']


@given(st.lists(st.sampled_from(BITS), max_size=30).map("".join))
def test_any_text_gives_problems_that_lie_within_it(text):
    problems = []
    for reader in (read_tokens, read_table, read_mappings, forms, read_ontology):
        reader(text, "f", problems)
    lines = text.splitlines()
    for span in (problem.span for problem in problems):
        assert 1 <= span.column <= span.end_column <= len(lines[span.line - 1]) + 1


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_lines_of_a_long_dictionary_keep_their_numbers(end):
    problems = []
    text = end.join(["toads toad Plural"] * 10_000 + ["hops hop Plural", "toads"])
    assert forms(text, "f", problems) == [("hops", "hop", "Plural")]
    assert [problem.span.line for problem in problems] == [10_002]
