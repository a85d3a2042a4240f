"""A project on top of an imported library: whose names hold, and what is compiled again."""

import random

import pytest

import ecgc
from ecgc import project
from ecgc.compiler import packages
from ecgc.compiler.compilation import Compilation
from ecgc.lint import diagnose
from ecgc.project.memo import Memo

LIBRARY = """
schema Thing
schema Beast subcase of Thing
schema Toy subcase of Thing
schema Teddy subcase of Beast, Toy
schema Hug roles hugged: Beast
schema Fling roles flung
general construction Noun meaning: Thing
general construction One subcase of Noun
general construction Many subcase of Noun
paradigm Noun
  one: One
  many: Many
    "" becomes "s"
//@ count 9
words Noun
  subcase of Noun
  meaning: Beast
  "ant"
  "bat"
  "cow"
  "dog"
  "elk"
  "ted": Teddy
construction Hug form orth <-- "hug"
construction Hug-It
  constituents verb: Hug it: Noun
  form verb before it
  meaning: Hug hugged <--> it.m hugged <-- Toy
construction Holy form orth <-- "holy"
construction Holy-Cow
  constituents holy: Holy cow: Cow-one
  form holy before cow
  meaning: Fling flung <--> cow.m
"""
IMPORT = "import std:zoo\n"
NOUNS = "words Noun\n  subcase of Noun\n  meaning: Toy\n"


@pytest.fixture(autouse=True)
def library(tmp_path, monkeypatch):
    (tmp_path / "std").mkdir()
    (tmp_path / "std/zoo.ecg").write_text(LIBRARY)
    monkeypatch.setattr(project.library, "folder", lambda: tmp_path / "std")
    monkeypatch.setenv("ECGC_CACHE_DIR", str(tmp_path / "cache"))


def meanings(grammar, text):
    """The type of each analysis's meaning, with its parents."""
    analyses = grammar.analyze(text, top=9).analyses
    types = [a.nodes[a.nodes[0].roles["m"]].type for a in analyses]
    return [(type, *grammar.schemas[type].parents) for type in types]


@pytest.mark.parametrize("word", ["ant", "elk"])  # a sample of its list, and another word
def test_a_word_replaces_the_librarys_of_its_name(word):
    grammar = ecgc.loads(f'{IMPORT}{NOUNS}  "{word}"')
    assert meanings(grammar, f"{word}s") == [(word.title(), "Toy")]
    assert grammar.compiled.census.all.number == ecgc.loads(IMPORT).compiled.census.all.number


@pytest.mark.parametrize(
    "own",
    [
        NOUNS + '  "dog" as Plush',
        'schema Plush subcase of Toy construction Z subcase of One form orth <-- "dog" meaning: Plush',
    ],
)
def test_another_sense_outranks_the_librarys_whatever_its_count(own):
    assert meanings(ecgc.loads(IMPORT + own), "dog") == [("Plush", "Toy"), ("Dog", "Beast")]


def test_a_word_that_the_library_relies_on_stays_for_its_use():
    grammar = ecgc.loads(f'{IMPORT}{NOUNS}  "cow"')
    assert meanings(grammar, "cow") == [("Cow", "Toy"), ("Cow-std", "Beast")]
    assert "Cow-std" in grammar.analyze("holy cow").analyses[0].to_penman()


@pytest.mark.parametrize("word", ["ant", "elk"])
@pytest.mark.parametrize(("parent", "suffix"), [("Toy", ""), ("Fling", "-std")])
def test_the_librarys_word_means_the_users_schema_if_it_can(word, parent, suffix):
    name = word.title()
    grammar = ecgc.loads(f"{IMPORT}schema {name} subcase of {parent}")
    assert meanings(grammar, word) == [(name + suffix, "Beast" if suffix else parent)]
    assert grammar.schemas[name].parents == (parent,)


def test_the_library_keeps_its_own_schema_and_a_user_can_extend_it():
    grammar = ecgc.loads(
        IMPORT + "schema Beast roles legs\nschema Dog subcase of Dog-std roles tag"
    )
    assert grammar.analyze("hug ted")
    assert meanings(grammar, "elk") == [("Elk", "Beast-std")]
    assert meanings(grammar, "dog") == [("Dog", "Dog-std")]
    assert list(grammar.schemas["Beast"].members) == ["legs"]


def test_a_schema_hides_no_construction():
    grammar = ecgc.loads(IMPORT + "schema Hug\nconstruction Twice constituents a: Hug b: Hug")
    assert grammar.analyze("hug hug")
    assert meanings(grammar, "hug ted") == [("Hug-std",)]


@pytest.mark.parametrize("heading", ["Toy", "Elk"])
def test_a_list_can_have_the_word_that_heads_it(heading):
    lines = f'words Noun\n  subcase of Noun\n  meaning: {heading}\n  "{heading.lower()}"\n  "top"'
    grammar = ecgc.loads(IMPORT + lines)
    assert meanings(grammar, "top") == [("Top", f"{heading}-std")]


def test_a_second_common_subtype_changes_the_librarys_meet():
    grammar = ecgc.loads(
        f'{IMPORT}schema Rocker subcase of Beast, Toy\n{NOUNS}  "horse": Rocker\n  "top"'
    )
    assert grammar.analyze("hug horse") and grammar.analyze("hug ted")
    assert not grammar.analyze("hug top")


EDITS = [
    "schema Rocker subcase of Beast, Toy",
    "schema Pup subcase of Dog, Toy",
    "schema Thing",
    "schema Ant subcase of Toy",
    "schema Elk",
    "schema Cub subcase of Teddy roles name",
    "schema Oops subcase of Bat, Nothing",
    "general construction Rare subcase of Noun",
    'construction Hug form orth <-- "cuddle"',
    "construction Hug-All subcase of Hug-It constituents it: Many",
    "construction Two constituents a: Elk-many b: Noun form a before b",
    "construction Bad subcase of Hug-It meaning hugged <-- Fling",
    "construction ROOT constituents top: Hug-It",
    NOUNS + '  "bat"\n  "top"',
    NOUNS + '  "cow"\n  "kite"\n  "yoyo"\n  "dog" as Plush',
    NOUNS + '  "toy"\n  "horse": Rocker',
]
SENTENCES = ["hug ted", "hug horses", "holy cow", "elks ant", "bats", "dog", "hug yoyo", "toy"]


def grammar_and_errors(compilation):
    names, grammar = compilation.scopes.lattice.names, compilation.grammar
    errors = {(d.code, d.span) for d in compilation.diagnostics}
    templates = {
        each.name: (each.parents, [names[t] for t in each.template.types], each.template.values)
        for each in grammar.constructions.values()
    }
    if errors:
        return errors, None, None
    results = (ecgc.Grammar(grammar).analyze(text, top=9).analyses for text in SENTENCES)
    return errors, templates, [sorted(a.to_penman() for a in found) for found in results]


@pytest.mark.parametrize("seed", range(12))
def test_compiling_again_gives_what_compiling_everything_at_once_does(seed, tmp_path):
    chance, memo, present = random.Random(seed), Memo(), set()
    path = tmp_path / "own.ecg"
    for _ in range(12):
        present ^= {chance.choice(EDITS)}
        path.write_text(IMPORT + "\n".join(sorted(present)) + "\n")
        manifest = project.locate(path)
        again = Compilation(project.read(manifest, memo=memo), memo)
        fresh = Compilation(project.read(manifest))
        assert diagnose(again) == diagnose(fresh) == ecgc.check(path)
        assert grammar_and_errors(again) == grammar_and_errors(fresh)
        flat = Compilation(project.without_lists(fresh.project))
        assert grammar_and_errors(flat) == grammar_and_errors(again)


def test_an_edit_compiles_neither_the_library_nor_an_unchanged_list(tmp_path, monkeypatch):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/words.ecg").write_text(IMPORT + NOUNS + '  "top"\n  "kite"')
    ecgc.load(tmp_path / "own")
    monkeypatch.setattr(packages, "_compile_library", print)
    monkeypatch.setattr("ecgc.project.listing.PageIndex", None)
    (tmp_path / "own/more.ecg").write_text("construction Two constituents a: Noun b: Noun")
    assert ecgc.load(tmp_path / "own").analyze("kites elk")


def test_a_change_to_the_library_is_noticed(tmp_path):
    (tmp_path / "own.ecg").write_text(IMPORT)
    assert not ecgc.load(tmp_path / "own.ecg").analyze("gnus")
    (tmp_path / "std/zoo.ecg").write_text(LIBRARY.replace("elk", "gnu"))
    assert ecgc.load(tmp_path / "own.ecg").analyze("gnus")


def test_the_librarys_paradigm_keeps_its_own_forms_for_a_users_words():
    words = '  "top"\n  "orb"\n  "gem"\n'
    grammar = ecgc.loads(IMPORT + "general construction Many\n" + NOUNS + words)
    for name in ("Top", "Gem"):
        assert set(grammar.constructions[f"{name}-many"].parents) == {f"{name}-Noun", "Many-std"}
