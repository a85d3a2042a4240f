import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecgc.syntax import notation, parse, unparse

GRAMMAR = """\
schema Kicking
  subcase of Action, Contact
  evokes Leg as leg
  roles
    kicker: Animal
    target
  constraints
    kicker <--> leg.owner
    force <-- "high"
general construction Kick-Thing
  subcase of Clause
  constructional
    constituents
      verb: Kick
      optional thing: NP [0.8]
  form
    constraints
      verb.f before thing.f
  meaning: Kicking
    constraints
      self.m.target <--> thing.m
schema Leg
  roles
    owner
"""
OPERATOR = "an operator such as `<-->`"

# What is right, what is written instead, the message, and whether there is a fix.
MISTAKES = [
    ("constraints\n    kicker", "constriants\n    kicker", "`constriants` is not a keyword", True),
    ("general construction", "general constrution", "`constrution` is not a keyword", True),
    ("schema Leg", "shema Leg", "`shema` is not a keyword", True),
    ("of Action", "off Action", "`off` is not a keyword", True),
    ("meaning:", "meanign:", "`meanign` is not a keyword", True),
    ("  form", "  from", "`from` is not a keyword", True),
    ("optional", "optinal", "`optinal` is not a keyword", True),
    ("before", "befor", "`befor` is not a keyword", True),
    ("verb: Kick", "verb Kick", "expected `:` between `verb` and `Kick`", True),
    ("meaning:", "meaning", "expected `:` between `meaning` and `Kicking`", True),
    ("Action,", "Action", "expected `,` between `Action` and `Contact`", True),
    ("Leg as", "Leg", "expected `as` between `Leg` and `leg`", True),
    ("[0.8]", "[0.8", "expected `]` after `0.8`", True),
    ("force <--", "force =", "`=` is not an operator", True),
    ("force <--", "force <-", "`<-` is not an operator", True),
    ('"high"', "“high”", "a string needs straight double quotes, not curly ones", True),
    ('"high"', "'high'", "a string needs straight double quotes, not single ones", True),
    ('"high"', '"high', "this string has no closing quote", False),
    ("kicker <-->", "kicker =", "`=` is not an operator", False),
    ("kicker <--> ", "kicker->", "`->` is not an operator", False),
    ("kicker <--> ", "kicker-->", "`-->` is not an operator", False),
    ("kicker <-->", "kicker", f"expected {OPERATOR} between `kicker` and `leg.owner`", False),
    ("before", "after", f"expected {OPERATOR}, found `after`", False),
    ("<--> leg.owner", "<-->", "expected a name or a value after `<-->`", False),
    ("kicker: Animal\n    target", "kicker:", "expected a type after `:`", False),
    ("verb: Kick", "verb", "expected `:` after `verb`", False),
    ("Leg as leg", "Leg as", "expected a name after `as`", False),
    ("Leg as leg", "as leg", "expected a type between `evokes` and `as`", False),
    (", Contact", ",", "expected the name of a parent after `,`", False),
    ("constraints\n    kicker", "  kicker", "expected `constraints` before `kicker`", False),
    ("meaning:", ":", "expected a name or a keyword before `:`", False),
    ("subcase of Clause", "extends Clause", "expected `subcase of`, found `extends`", False),
    ("schema Kicking", "general schema Kicking", "`general` cannot stand before `schema`", False),
    ("meaning:", "meaning#:", "unexpected `#` after `meaning`", False),
    ("leg.owner", "leg.owner;", "unexpected `;` after `leg.owner`", False),
    ("leg.owner", "leg. owner", "unexpected `.` after `leg`", False),
    ("target\n", "target # a note\n", "unexpected `#` after `target`", False),
    ('"high"', "3", "expected a name or a value, found `3`", False),
    ("0.8", "80", "expected a probability, found `80`", False),
]


def applied(fix, text):
    (edit,) = fix
    lines = text.split("\n")
    line = lines[edit.span.line - 1]
    start, end = edit.span.column - 1, edit.span.end_column - 1
    lines[edit.span.line - 1] = line[:start] + edit.text + line[end:]
    return "\n".join(lines)


@pytest.mark.parametrize(("right", "wrong", "message", "fixable"), MISTAKES)
def test_one_mistake_gives_one_error_on_its_line(right, wrong, message, fixable):
    text = GRAMMAR.replace(right, wrong, 1)
    module, (problem,) = parse(text)
    assert problem.message == message
    assert problem.span.line == GRAMMAR[: GRAMMAR.index(right)].count("\n") + 1
    assert problem.hint
    assert [item.name for item in module.items] == ["Kicking", "Kick-Thing", "Leg"]
    assert sum(item.damaged for item in module.items) == 1
    assert bool(problem.fix) == fixable
    if fixable:
        assert applied(problem.fix, text) == GRAMMAR


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('schema A constraints a <-- "b”', "curly-quotes"),
        ('schema A constraints a <-- "b // c', "unclosed-string"),
        ('schema A constraints a <-- b"', "unclosed-string"),
        ("schema `A", "unclosed-string"),
        ("schema A constituents a: B", "syntax"),
        ("Some notes on my grammar.\nIt has dogs, too!\nschema A", "syntax"),
    ],
)
def test_codes(text, code):
    assert [problem.code for problem in parse(text)[1]] == [code]


@pytest.mark.parametrize("file", ["a.ecg", "a.grm"])
def test_a_misspelt_keyword_that_would_pass_for_roles_is_found_by_its_indentation(file):
    module, (problem,) = parse("schema A\n  roles x\nshema B\n", file)
    assert (problem.message, problem.fix) == ("`shema` is not a keyword", ())
    assert [item.name for item in module.items] == ["A", "B"]


def test_a_reserved_word_is_named_as_such():
    module, (problem,) = parse("schema A\n  roles\n    chart: Map\n", "a.grm")
    assert problem.message == "`Map` is a reserved word in a `.grm` file"
    assert module.items[0].body.roles[0].type.name == "Map"


def test_mistakes_on_neighbouring_lines_are_all_reported_and_later_lines_kept():
    text = "construction C\n constituents\n  a A\n  b B\n  c: !\n  d: D\n meaning: M"
    module, problems = parse(text)
    assert [problem.span.line for problem in problems] == [3, 4, 5]
    (cxn,) = module.items
    assert [member.name for member in cxn.constructional.constituents] == ["a", "b", "d"]
    assert cxn.meaning.type.name == "M"


def test_a_nameless_definition_is_dropped_but_not_its_comments():
    module, (problem,) = parse("schema A\nschema\n  roles x // kept\nschema B")
    assert (problem.span.line, problem.message) == (2, "expected a name after `schema`")
    assert unparse(module) == "schema A\n\nschema B\n\n// kept\n"


def test_a_repeated_block_is_one_error_and_loses_nothing():
    text = "construction C\n form constraints a before b\n form constraints b before c"
    module, (problem,) = parse(text)
    assert (problem.code, problem.span.line) == ("repeated-block", 3)
    assert problem.labels[0].span.line == 2
    assert len(module.items[0].form.constraints) == 2


def test_an_unclosed_comment_is_a_warning():
    module, (problem,) = parse("schema A /* schema B\nschema C")
    assert (problem.code, problem.severity) == ("unclosed-comment", "warning")
    assert [item.name for item in module.items] == ["A"]
    assert module.closing[0].text == "/* schema B\nschema C"


def test_thousands_of_errors():
    module, problems = parse("".join(f"schema S{n}\n  evokes A a\n" for n in range(2000)))
    assert len(module.items) == len(problems) == 2000


SIGNS = ': , [ ] .5 <--> <-- <= # = . @ @t " "s" “ \' ` /* */ // //@ a B a.b a/b self shema 3x'
PIECES = st.sampled_from([*notation.keywords(), *SIGNS.split(), *["\n", "\n  "] * 6])


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=25).map(" ".join) | st.text(), st.booleans())
def test_any_text_gives_a_module_and_errors_within_the_text(text, reserved):
    module, problems = parse(text, reserved=reserved)
    last_line = text.count("\n") + text.count("\r") + 1
    assert all(1 <= problem.span.line <= last_line for problem in problems)
    assert problems or parse(unparse(module))[0] == module


@pytest.mark.parametrize("source", ["schema Otter Beast", "construction Otter: Noun"])
def test_a_parent_without_its_keyword_is_told_of_it(source):
    (problem,) = parse(source, "g.ecg")[1]
    assert "`subcase of" in problem.hint


@pytest.mark.parametrize("file", ["g.ecg", "g.grm"])
def test_a_constructional_type_without_its_colon_begins_no_construction(file):
    (problem,) = parse("construction Otter\n  constructional Agreement\n  meaning: Beast", file)[1]
    assert [edit.text for edit in problem.fix] == [":"]


def test_roles_without_their_heading_are_not_blamed_on_the_keyword_above():
    source = "schema Beast\n  roles\n    name\nschema Swim\n    mover: Beast\n    pace\n"
    (problem,) = parse(source, "g.grm")[1]
    assert (problem.span.line, problem.hint) == (6, "a role without a type goes under `roles`")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('words\n  "x", case <-- "nom" or "acc"', "alternatives have `|`"),
        ('words\n  "x", case: "nom"', "a feature stands on each word's line"),
        ('words\n  case <-- "nom"\n  "x"', "a feature stands on each word's line"),
        ('paradigm P\n  one: One, case <-- "nom"', "the features of the construction"),
        ("construction C form\n  a.f joins b.f joins c.f", "give each pair its own line"),
        ("construction C form\n  a.f before b.f meets c.f", "`a.f before b.f` and `b.f meets c.f`"),
        ('construction C form\n  a.f joins "s"', "give the text a construction"),
        ("construction C form\n  orth matches /a+/", "goes in double quotes"),
        ("construction C constituents\n  a: A*", "its own kind as a constituent"),
        ("construction C constituents\n  a: A?", "`optional name: Type`"),
        ("schema S\n  dimension number: One | Many", "has no name"),
        ("schema S\n  dimension 1 | 2", "names of schemas"),
        ("map M pairs\n  source.x <--> target.x", "has the arrow `->`"),
    ],
)
def test_a_line_from_another_notation_is_told_how_to_say_it(text, advice):
    _, (problem, *_) = parse(text)
    assert advice in problem.hint
    assert not problem.fix
