import json

import pytest
from support import compiled, word, write_prefs

import ecgc
from ecgc.features import CLASH, Choice, Lattice
from ecgc.render.records import result_json
from ecgc.syntax import parse, unparse
from ecgc.syntax.formatter import format_source

TYPES = """
schema Being roles size
schema Animal subcase of Being
schema Dog subcase of Animal
schema Cat subcase of Animal
schema Rock roles size
schema Box roles content
"""


def content(*lines):
    """What is left of a role after a word for each line has said that of it."""
    names = [f"W{number}" for number in range(len(lines))]
    words = [
        word(name, rest=f"meaning: Box content {line}")
        for name, line in zip(names, lines, strict=True)
    ]
    slots = " ".join(f"{name.lower()}: {name}" for name in names)
    shared = " ".join(f"self.m <--> {name.lower()}.m" for name in names)
    phrase = f"construction ROOT constituents {slots} meaning: Box {shared}"
    grammar = ecgc.loads("\n".join([TYPES, *words, phrase]))
    best = grammar.analyze(" ".join(names).lower()).best
    if best is None:
        return None
    assert grammar.generate(best.meaning.to_penman()), "what is written is not read"
    node = best.at("m.content")
    return node.type if node.value is None else f"= {node.value}"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (['<-- "b" | "a"'], '"a" | "b"'),
        (["<-- a | b | c", "<-- d | c | b"], '"b" | "c"'),
        (['<-- "a" | "b"', '<-- "b" | "c"'], "= b"),
        (['<-- "a" | "b"', '<-- "c" | "d"'], None),
        (['<-- "a" | "b"', '<-- "c"'], None),
        (['<-- "a" | "b"', '!= "a"'], "= b"),
        (['!= "a"', "≠ b"], 'not "a", not "b"'),
        (['!= "a" | "b"', '<-- "b"'], None),
        (['!= "a"', '<-- "b"'], "= b"),
        (['<-- "it\'s" | "a, b"'], '"a, b" | "it\'s"'),
        (['!= "a"', '<-- Dog content.size <-- "big"'], "Dog"),
        (['<-- "a" | "b"', "<-- Dog"], None),
        (["<-- Dog | Rock"], "Dog | Rock"),
        (["<-- Dog | Animal"], "Animal"),
        (["<-- Animal | Rock", "<-- Dog | Box"], "Dog"),
        (['<-- Dog | Rock content.size <-- "big"', "<-- Being"], "Dog"),
        (["<-- Dog | Cat", "!= Dog"], "Cat"),
        (["<-- Being", "!= Dog"], "Being, not Dog"),
        (["<-- Being", "!= Animal", "<-- Dog"], None),
        (["!= Dog", "<-- Cat"], "Cat"),
    ],
)
def test_what_two_words_leave_open(lines, expected):
    assert content(*lines) == content(*reversed(lines)) == expected


ARTICLES = """
schema Agreement
  dimension Nominative | Dative
  dimension Masculine | Feminine
schema Inflected roles agreement: Agreement
general construction Agreeing constructional: Inflected
general construction Article subcase of Agreeing
general construction Noun subcase of Agreeing
words
  subcase of Article
  "der", agreement <-- Nominative & Masculine | Dative & Feminine
  "die", agreement <-- Nominative & Feminine
  "dem", agreement != Nominative | Feminine
words
  subcase of Noun
  "Mann", agreement <-- Masculine
  "Frau", agreement <-- Feminine
construction Phrase subcase of Agreeing
  constituents article: Article noun: Noun
  constraints agreement <--> article.agreement agreement <--> noun.agreement
  form article.f meets noun.f
construction Mit form orth <-- "mit"
construction With
  constituents mit: Mit object: Phrase
  constraints object.agreement <-- Dative
  form mit.f meets object.f
"""
CELLS = """
schema Agreement roles case gender
schema MasculineNominative subcase of Agreement constraints case <-- nom gender <-- masc
schema FeminineDative subcase of Agreement constraints case <-- dat gender <-- fem
construction Der
  constructional roles agreement: MasculineNominative | FeminineDative
  form orth <-- "der"
general construction Noun constructional roles gender
words
  subcase of Noun
  "Mann", gender <-- masc
  "Frau", gender <-- fem
construction Phrase
  constructional
    constituents article: Der noun: Noun
    roles agreement: Agreement
    constraints agreement <--> article.agreement agreement.gender <--> noun.gender
  form article.f meets noun.f
construction Mit form orth <-- "mit"
construction With
  constituents mit: Mit object: Phrase
  constraints object.agreement.case <-- dat
  form mit.f meets object.f
"""


@pytest.mark.parametrize(
    ("source", "cell", "clash"),
    [
        (ARTICLES, "Dative & Feminine", "both Dative and Masculine & Nominative"),
        (CELLS, "FeminineDative", 'both "dat" and "nom"'),
    ],
    ids=["by dimensions", "by constraints"],
)
def test_syncretism_holds_across_features(source, cell, clash):
    grammar = ecgc.loads(source)
    assert grammar.analyze("der Frau").best.at("agreement").type == cell
    assert grammar.analyze("mit der Frau")
    assert not grammar.analyze("mit der Mann")
    assert clash in str(grammar.explain("mit der Mann"))


def test_alternatives_of_two_nodes_must_hold_together():
    pairs = """
    schema Pair roles left right
    schema Same1 subcase of Pair constraints left <-- "1" right <-- "1"
    schema Same2 subcase of Pair constraints left <-- "2" right <-- "2"
    schema Up subcase of Pair constraints left <-- "1" right <-- "2"
    schema Down subcase of Pair constraints left <-- "2" right <-- "1"
    schema Two roles a: Same1 | Same2 b: {}
    construction W form orth <-- "w" meaning: Two a.left <--> b.left a.right <--> b.right
    """
    assert ecgc.loads(pairs.format("Up | Same1")).analyze("w")
    with pytest.raises(ecgc.InputError, match="cannot be both"):
        ecgc.loads(pairs.format("Up"))
    assert not ecgc.loads(pairs.format("Up | Down")).analyze("w")


def test_constituents_have_alternatives_and_exclusions():
    grammar = ecgc.loads(f"""
    {TYPES}
    general construction Noun meaning: Being
    general construction Name constructional roles kind
    general construction Place constructional roles kind
    {word("Dog-Cn", "dog", parents="Noun", rest="meaning: Dog")}
    {word("Cat-Cn", "cat", parents="Noun", rest="meaning: Cat")}
    {word("Rex", parents="Name", rest="constructional kind <-- pet")}
    {word("Rome", parents="Place", rest="constructional kind <-- town")}
    construction Grey form orth <-- "grey" | "gray"
    construction ROOT
      constituents grey: Grey head: Noun | Name optional last: Name | Place
      constraints head != Cat-Cn last.kind != pet
      form grey.f before head.f head.f before last.f
    """)
    good = ["grey dog", "gray rex", "gray dog rome"]
    bad = ["grey cat", "grey rome", "grey dog rex"]
    assert [bool(grammar.analyze(text)) for text in good + bad] == [True] * 3 + [False] * 3
    assert grammar.analyze("gray dog").best.at("grey.f.orth").value == "gray"


def test_every_output_shows_what_is_open():
    rest = 'meaning: Animal self.m != Dog size <-- "big" | "small"'
    grammar = ecgc.loads(TYPES + word("Beast", rest=rest))
    result = grammar.analyze("beast")
    penman = """(a / "Animal, not Dog" :size (s / "'big' | 'small'"))"""
    assert result.best.meaning.to_penman().split()[2:5] == penman.split()[2:5]
    assert grammar.generate(penman).texts == ["beast"]
    assert grammar.generate(penman.replace('"Animal, not Dog"', "Animal")).texts == ["beast"]
    assert not grammar.generate(penman.replace('"Animal, not Dog"', "Dog"))
    assert 'size: "big" | "small"' in str(result)
    nodes = json.loads(result_json(result))["analyses"][0]["nodes"]
    assert {"Animal, not Dog", '"big" | "small"'} <= {node["type"] for node in nodes}


def test_a_subtype_in_the_project_is_heeded_by_the_library():
    lattice = Lattice(["", "A", "B"], [(), (), ()])
    assert lattice.meet(lattice.type_of(Choice(excluded_types=frozenset([1]))), 2) == 2
    assert (2, 1, CLASH) in lattice.fragile_meets()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('meaning: Box content <-- Dog | "a"', "cannot be an alternative to a type"),
        ("meaning: Box content <-- Dog & Cat | Rock", "nothing is `Dog` and `Cat` at once"),
        ('meaning: Box content <-- Dog & "a"', "is a string, and no type"),
        ("meaning: Box content != self.m", "is a slot"),
        ('meaning: Box content <--> "a" | "b"', "needs a slot chain"),
        ('meaning: Box content <-- "a" content != "a"', 'both "a" and other than "a"'),
        ("meaning: Dog | Box self.m.size <-- big", "has no role `size`"),
        ("constituents x: C | Missing", "Missing"),
        ("constituents x: C constraints x != C", "leaves nothing"),
        ("constituents x: C constraints x <-- C | D", "none has `<--`"),
        ("constructional: Dog | Cat", "cannot have alternative types"),
    ],
)
def test_mistakes(line, said):
    (problem,) = compiled(f"{TYPES}{word('C')}\nconstruction D {line}").diagnostics
    assert said in problem.message


def test_long_alternatives_are_printed_one_to_a_line():
    options = [f"Value{number} & Other" for number in range(9)]
    source = f"schema S\n  dimension A | B\n  constraints\n    x <-- {' | '.join(options)} // all\n"
    printed = format_source(source)
    assert printed == source.replace(" | V", "\n      | V")
    assert parse(unparse(parse(ARTICLES, "a.ecg")[0]), "a.ecg") == parse(ARTICLES, "a.ecg")


def test_a_dimension_can_follow_the_roles_and_is_otherwise_a_name():
    (schema,) = parse("schema S roles dimension size\n dimension A | B", "s.ecg")[0].items
    assert [role.name for role in schema.body.roles] == ["dimension", "size"]
    assert [str(value) for value in schema.dimensions[0].values] == ["A", "B"]
    (problem,) = parse("construction C constraints dimension A | B", "c.ecg")[1]
    assert problem.message == "only a schema has dimensions"


@pytest.mark.parametrize(
    "line", ["r: S | S", 'r constraints r != "a"', "r constraints r <-- a | b"]
)
def test_icsi_rules_refuse_the_notation(tmp_path, line):
    problems = ecgc.check(write_prefs(tmp_path, f"schema S roles {line}"))
    assert any("ICSI's rules have no" in problem.message for problem in problems)


def test_alternatives_can_say_a_value_that_they_allow():
    grammar = ecgc.loads(f"""
    //@ grammatical size big small huge
    schema Being roles size
    schema Sheep subcase of Being
    schema Ant subcase of Being
    {word("Ewe", rest='meaning: Sheep size <-- "big" | "small"')}
    {word("Lamb", rest='meaning: Sheep size <-- "small"')}
    {word("Emmet", rest='meaning: Ant size != "huge"')}
    """)
    result = grammar.generate('(s / Sheep :size "big")')
    assert result.texts == ["ewe"]
    assert result.adjustments == (("left out", "s", "Sheep", "size", "big"),)
    assert not grammar.generate('(s / Sheep :size "big")', exact=True)
    assert grammar.generate('(s / Sheep :size "small")', top=5).texts == ["lamb"]
    assert grammar.generate("(s / Sheep)").texts == ["ewe"]
    assert not grammar.generate('(s / Sheep :size "huge")')
    assert not grammar.generate('(a / Ant :size "huge")')
    assert grammar.generate('(a / Ant :size "big")').texts == ["emmet"]
