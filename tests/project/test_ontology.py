import pytest

from ecgc.diagnostics import Span
from ecgc.project.ontology import read_ontology


def read(text):
    problems = []
    types = read_ontology(text, "t.ont", problems).types
    return [" ".join([kind.name, *map(str, kind.parents)]) for kind in types], problems


def test_types_in_order_with_redefinitions():
    text = "DEFS:\n(type frog sub animal\n  wet-thing)(type मेंढक)\n(TYPE frog SUB x)\nINSTS:"
    assert read(text) == (["frog @animal @wet-thing", "मेंढक", "frog @x"], [])


def test_comments_and_other_forms_are_skipped():
    text = '// (type a) /*\n/* (type b)\n*/ (type c/**/sub d) (rel eats (x y) ")") (inst kermit c)'
    assert read(text) == (["c @d"], [])


def test_spans():
    (frog,) = read_ontology("/*\r\n*/\t(type frog sub\r\n animal)", "t.ont", []).types
    assert frog.span == Span("t.ont", 2, 10, 2, 14)
    assert frog.parents[0].span == Span("t.ont", 3, 2, 3, 8)


@pytest.mark.parametrize(
    ("form", "kept", "column", "message"),
    [
        ("(type a sub b", ["a @b"], 1, "never closed"),
        ("(rel a (b)", [], 1, "never closed"),
        ("(type a))", ["a"], 9, "expected `(`"),
        ("type a sub b)", [], 1, "expected `(`"),
        ("(type)", [], 2, "the type's name"),
        ('(type "a")', [], 7, "the type's name"),
        ("(type a b)", ["a"], 9, "expected `sub`"),
        ("(type a sub b (c d))", ["a @b"], 15, "expected a relation"),
        ("(type a rel (c))", ["a"], 13, "expected a relation"),
    ],
)
def test_a_mistake_spoils_one_form(form, kept, column, message):
    types, (problem,) = read(f"{form}\n(type z)")
    assert types == [*kept, "z"]
    assert (problem.severity, problem.span[1:3]) == ("error", (1, column))
    assert message in problem.message


@pytest.mark.parametrize("rest", ["/* (type b)", "(tpye b)"])
def test_types_that_would_vanish_get_a_warning(rest):
    types, (problem,) = read(f"(type a)\n{rest}")
    assert (types, problem.severity, problem.span.line) == (["a"], "warning", 2)


@pytest.mark.parametrize(
    ("form", "kept", "message"),
    [
        ("(type @a)", ["a"], "`@a` is not a name, and is read as `a`"),
        ("(type a sub b,c)", ["a @b @c"], "`b,c` is not a name, and is read as `b c`"),
        ("(type 2-way2)", ["way2"], "`2-way2` is not a name, and is read as `way2`"),
        ("(type a) ;;", ["a"], "`;;` is not a name, and is skipped"),
        ("(type a sub)", ["a"], "no parent follows `sub`"),
    ],
)
def test_what_icsi_passes_over_is_a_warning(form, kept, message):
    types, (problem,) = read(form)
    assert (types, problem.severity, problem.message) == (kept, "warning", message)


WORLD = """defs:
(type pond) (sub newt Individual pond)
(type toad sub newt REL (home pond) (nonblocking persistent foe newt) eq (home foe))
(type eft rel) (persistent fun mate toad toad) (eq toad home mate)
insts:
(ind Mill pond) (inst Tom toad fil (foe (inst newt)) (home Mill))
(fil mate Tom (inst Tess toad)) (rem mate Tom) (inst noon Interval BASE NONE)
"""


def test_relations_and_individuals_are_no_parents():
    assert read(WORLD) == (["pond", "newt @Individual @pond", "toad @newt", "eft"], [])
    facts = read_ontology(WORLD, "t.ont", []).facts
    assert [" ".join([fact.kind, fact.name, *map(str, fact.types)]) for fact in facts] == [
        "relation home @pond",
        "relation foe @newt",
        "relation mate @toad @toad",
        "individual Mill @pond",
        "individual Tom @toad",
        "individual newt @newt",
        "individual Tess @toad",
        "individual noon @Interval",
    ]


def test_a_type_can_be_named_like_a_keyword():
    text = "(type rel) (type fun) (type kin sub fun rel)"
    assert read(text) == (["rel", "fun", "kin @fun @rel"], [])


def test_xml_gets_one_message_that_names_owl():
    types, (problem,) = read('\n<?xml version="1.0"?>\n<rdf:RDF>(a) b</rdf:RDF>')
    assert (types, problem.code, problem.span.line) == ([], "owl-ontology", 2)
