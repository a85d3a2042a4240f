import pytest

import ecgc
from ecgc import project
from ecgc.compiler.compilation import Compilation
from ecgc.project import library, locate, read
from ecgc.project.wordtable import ListedWord
from ecgc.syntax import ast

PACKAGES = [n for n in library.catalog() if n.startswith("std:english/") and n.count("/") == 1]


@pytest.fixture(scope="module")
def english():
    return ecgc.load("std:english")


def test_no_warnings():
    assert ecgc.check("std:english") == []


def test_the_library_is_formatted():
    root = library.folder()
    files = list(ecgc.format_files(root / "core.ecg", root / "english", write=False))
    assert files
    assert [each.file for each in files if each.changed or each.errors] == []


@pytest.mark.parametrize("name", ["std:english", "std:child"])
def test_the_suites_pass(name):
    report = ecgc.run_suites(name)
    assert [each.case.sentence for each in report.outcomes if not each.passed] == []
    assert report.passed


@pytest.mark.parametrize("name", PACKAGES)
def test_each_package_can_be_imported_alone(name):
    assert ecgc.loads(f"import {name}").constructions


def test_every_schema_that_is_written_out_is_documented():
    items = (item for module in read(locate("std:english")).modules for item in module.items)
    assert [each.name for each in items if isinstance(each, ast.Schema) and not each.above] == []


@pytest.mark.parametrize(
    "words",
    [
        "cries cried crying plays played lying tied seeing dancing chewing fixing opening visited",
        "hopped hopping stirred quitting goes does washes has gotten forgetting gluing",
        "babies boys boxes dishes pianos potatoes knives children",
        "bigger biggest happier nicest newer better",
    ],
)
def test_words_inflect(english, words):
    assert not english.analyze(words).unknown


@pytest.mark.parametrize("word", ["runned", "crys", "stoped", "makeing", "childs", "gooder"])
def test_an_irregular_or_respelled_form_replaces_the_plain_one(english, word):
    assert not english.compiled.lexicon.has(word)


def test_an_application_adds_words_with_a_line_each():
    grammar = ecgc.loads("""
import std:english

words Noun
  subcase of CountNoun
  meaning: Vessel
  "crate"

words Verb
  subcase of ForceVerb
  meaning: ForceApplication
  "nudge"
""")
    best = grammar.analyze("Mary nudged the balls into the crates").best
    assert best.at("m.content").type == "CausedMotion"
    assert best.at("m.content.means").type == "Nudge"


def test_a_transcript_may_join_words(english):
    joined, apart = map(english.analyze, ["you have_to eat ice+cream", "you have to eat ice cream"])
    assert joined.best.to_penman().splitlines()[1:] == apart.best.to_penman().splitlines()[1:]


@pytest.mark.parametrize("name", ["Mary", "Mommy"])
def test_no_transitive_verb_loses_its_object_to_a_vocative(english, name):
    verbs = ["ate", "saw", "pushed", "read", "washed", "answered", "forgot", "heard", "drew"]
    for verb in verbs:
        plain, set_off = (english.analyze(f"Joe {verb}{mark} {name}").best for mark in ("", ","))
        assert plain.at("m.addressee").type == "Human"
        assert set_off.at("m.addressee").type in ("Mary", "Mother")


def test_a_final_stop_changes_nothing(english):
    bare, stopped = (english.analyze(text).best for text in ("Harry ran", "Harry ran."))
    assert (bare.score, bare.roots) == (stopped.score, stopped.roots)


@pytest.mark.parametrize("options", [{"scoring": ecgc.Scoring()}, {"context": "Lamp"}])
def test_a_context_without_evidence_leaves_the_grammars_order(english, options):
    if "context" in options:
        [token] = ecgc.corpus.parse("(c / ecg-context :participant (l / Lamp))")
        options = {"context": token}
    for sentence in ["turn it off", "she saw it fall", "put it on the table"]:
        plain, scored = english.analyze(sentence), english.analyze(sentence, **options)
        assert scored.best.roots == plain.best.roots


def test_every_kind_of_listed_word_compiles():
    """Loading the library compiles only some of them."""
    listed = Compilation(project.read(project.locate("std:english"))).listed
    for number, page in enumerate(listed.table.pages):
        for rows in page.index.groups.values():
            if listed.table.is_spoken(word := ListedWord(number, rows[0])):
                listed.load(word)
    assert not listed.compiler.problems.all() and not listed.compiler.hierarchy.unknown


def test_a_users_names_keep_their_meaning_beside_the_dictionarys():
    grammar = ecgc.loads("""
import std:english
schema Aardvark subcase of Animal
schema Abacus subcase of Event
words Noun
  subcase of CountNoun
  meaning: Vessel
  "gadget"
words Noun
  subcase of CountNoun
  meaning: Gadget
  "gizmo"
""")

    def is_a(word, concept):
        return grammar.analyze(f"I like the {word}").best.meaning.match(f"(x / {concept})")

    assert is_a("aardvarks", "Animal") and is_a("gizmo", "Vessel")
    assert is_a("abacuses", "Abacus-std")
