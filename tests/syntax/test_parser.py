import subprocess
import sys
from importlib.resources import files

import pytest

from ecgc.diagnostics import Span
from ecgc.syntax import parse, tables
from ecgc.syntax.ast import (
    Annotation,
    Block,
    Chain,
    Constituent,
    Constraint,
    Construction,
    Evokes,
    Import,
    Operator,
    Package,
    Role,
    Schema,
    Text,
    TypeName,
)

KICK = """\
construction Kick-Can
  subcase of Clause, Command
  constructional
    constituents
      k: Kick
      optional c: Can [0.8]
  form
    constraints
      k.f before c.f
  meaning: Kicking
    evokes Agent as who
    constraints
      k.m.target <--> c.m  // the can
"""


def items(text, file="<text>"):
    module, problems = parse(text, file)
    assert problems == []
    return module.items


def constraint(text):
    (schema,) = items(f"schema S constraints {text}")
    (only,) = schema.body.constraints
    return only


def chain(text):
    return Chain(tuple(text.split(".")))


def test_a_construction_has_all_its_parts():
    assert items(KICK.replace("// the can", "")) == (
        Construction(
            "Kick-Can",
            (TypeName("Clause"), TypeName("Command")),
            constructional=Block(
                constituents=(
                    Constituent("k", TypeName("Kick")),
                    Constituent("c", TypeName("Can"), "optional", (0.8,)),
                )
            ),
            form=Block(constraints=(Constraint(chain("k.f"), Operator.BEFORE, chain("c.f")),)),
            meaning=Block(
                TypeName("Kicking"),
                evokes=(Evokes("who", TypeName("Agent")),),
                constraints=(Constraint(chain("k.m.target"), Operator.IDENTIFY, chain("c.m")),),
            ),
        ),
    )


def test_the_thesis_style_means_the_same_in_any_order():
    thesis = """\
CONSTRUCTION Kick-Can
subcase Clause, Command
meaning : Kicking
k.m.target ⟷ c.m // the can
evokes Agent as who
form
k.f before c.f
constituents
k : Kick
optional c : Can [.8]
"""
    assert items(thesis) == items(KICK)


@pytest.mark.parametrize(
    "text",
    [
        KICK.replace("\n", "\r\n"),
        KICK.replace("\n", "\r"),
        KICK.replace("  ", "\t"),
        KICK.replace("  ", "\N{NO-BREAK SPACE}"),
        KICK.rstrip(),
        " ".join(KICK.split()),
    ],
)
def test_white_space_makes_no_difference(text):
    assert items(text) == items(KICK)


def test_a_member_directly_under_a_block_is_a_role_unless_only_a_constituent_looks_like_it():
    (cxn,) = items("construction C constructional a: A optional b: B c: C [1, .5]")
    assert cxn.constructional.roles == (Role("a", TypeName("A")),)
    assert cxn.constructional.constituents == (
        Constituent("b", TypeName("B"), "optional"),
        Constituent("c", TypeName("C"), None, (1.0, 0.5)),
    )


def test_kinds_of_item():
    assert items(
        "package pets import farm import std:core import std:english/reference\n"
        "feature schema A semantic schema B general map C situation D abstract construction E"
    ) == (
        Package("pets"),
        Import("farm"),
        Import("std:core"),
        Import("std:english/reference"),
        Schema("A", kind="feature schema"),
        Schema("B", kind="semantic schema"),
        Schema("C", kind="map", general=True),
        Schema("D", kind="situation"),
        Construction("E", general=True),
    )


@pytest.mark.parametrize(
    ("operator", "signs"),
    [
        (Operator.IDENTIFY, ["<-->", "<->", "⟷", "↔"]),
        (Operator.FILL, ["<--", "←", "⟵"]),
        (Operator.AT_MOST, ["<="]),
        (Operator.EXCLUDE, ["#"]),
    ],
)
def test_operators(operator, signs):
    for sign in signs:
        expected = Constraint(chain("a"), operator, TypeName("t", ontology=True), ignored=True)
        assert constraint(f"ignore a{sign}@t") == expected


def test_only_a_bare_leading_self_roots_a_chain():
    assert constraint("SELF.m.self <--> self") == Constraint(
        Chain(("m", "self"), rooted=True), Operator.IDENTIFY, Chain((), rooted=True)
    )
    assert constraint("`self`.`a.b`.form <--> self_m") == Constraint(
        Chain(("self", "a.b", "form")), Operator.IDENTIFY, chain("self_m")
    )


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("कुत्ता", "कुत्ता"),
        ("น้ำ", "น้ำ"),
        ("می\u200cرود", "می\u200cرود"),
        ("犬-2", "犬-2"),
        ("Cafe\u0301", "Café"),
        ("`3rd person`", "3rd person"),
        (r"`a\`b\\c\n`", "a`b\\c\n"),
    ],
)
def test_names(written, name):
    assert items(f"schema {written}") == (Schema(name),)


def test_a_string_has_a_value_and_a_spelling():
    text = constraint(r'a <--> "say \"\d\" // twice"').right
    assert text == Text(r'say "\d" // twice')
    assert text.written == r"say \"\d\" // twice"


def test_keywords_are_names_where_no_keyword_fits_or_layout_says_so():
    schema, cxn, situation = items("""\
schema package
  roles
    situation
    form: Map
    meaning before
  constraints
    before <--> meaning
    ignore <-- of
    form before import
construction AS
  constituents
    optional: AS
    general: Schema
  form
    optional before general
situation Picnic
""")
    assert [role.name for role in schema.body.roles] == ["situation", "form", "meaning", "before"]
    assert [str(c.left) for c in schema.body.constraints] == ["before", "ignore", "form"]
    assert [c.name for c in cxn.constructional.constituents] == ["optional", "general"]
    assert cxn.form.constraints[0].right == chain("general")
    assert (schema.name, cxn.name, situation.kind) == ("package", "AS", "situation")


def test_an_indented_definition_ends_a_list_of_roles():
    text = "  schema A\n    roles x\n  general construction B\n    meaning roles y\n  schema C"
    assert [item.name for item in items(text)] == ["A", "B", "C"]


def test_keywords_are_reserved_in_grm_files():
    text = "schema A roles x\n  package farm"
    assert [role.name for role in items(text)[0].body.roles] == ["x", "package", "farm"]
    assert items(text, "a.grm")[1] == Package("farm")


def test_a_role_that_resembles_a_keyword_is_a_role_among_its_fellows():
    for text in ["meaning\nroles\nfrom\nleaning", "  meaning\n    roles\n      from leaning"]:
        (cxn,) = items(f"construction C\n{text}")
        assert cxn.meaning.roles == (Role("from"), Role("leaning"))


def test_spans_count_characters_from_one():
    (schema,) = items("/* a\n*/ schema Été\n\troles 犬: @pet", "f")
    (role,) = schema.body.roles
    assert schema.above[0].span == Span("f", 1, 1, 2, 3)
    assert schema.span == Span("f", 2, 4, 3, 15)
    assert schema.name_span == Span("f", 2, 11, 2, 14)
    assert role.span == Span("f", 3, 8, 3, 15)
    assert role.type.span == Span("f", 3, 11, 3, 15)


def test_annotations_are_directly_above_or_inside_a_definition():
    (schema,) = items("""\
//@ apart

//@ count 12
schema A
  //@ seen `big dog` ``
  roles
    x //@ a remark
""")
    assert schema.annotations == (Annotation("count", ("12",)), Annotation("seen", ("big dog", "")))
    assert [comment.text for comment in schema.above] == ["//@ apart"]
    assert [comment.text for comment in schema.body.roles[0].beside] == ["//@ a remark"]


def test_parsing_does_not_import_lark():
    code = "import sys, ecgc; ecgc.loads('schema A'); sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_shipped_table_is_that_of_the_notation():
    shipped = files("ecgc.grammar").joinpath("ecg.json").read_text(encoding="utf-8")
    assert shipped.strip() == tables.written(), "python -m ecgc.syntax.tables > grammar/ecg.json"
