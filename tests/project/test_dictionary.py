"""Word lists that take their words from the dictionary, and lemmas with several spellings."""

import pytest

import ecgc

NOUNS = """
schema Thing
schema Person
schema Act
general construction Noun
general construction Verb
general construction Singular
general construction Plural
paradigm Noun
  singular: Singular
  plural: Plural
    "" becomes "s"

words Noun
  subcase of Noun
  meaning: Thing
  "otter" as Mustelid
  "gaol", or "jail"
"""
DICTIONARY = f"""{NOUNS}
//@ dictionary count-nouns
//@ only .+ist
//@ except botanist
words Noun
  subcase of Noun
  meaning: Person

//@ dictionary count-nouns
//@ unless Noun
words Noun
  subcase of Noun
  meaning: Thing

//@ dictionary verbs
//@ only badger|befriend
words
  subcase of Verb
  meaning: Act
"""


@pytest.fixture(scope="module")
def grammar():
    return ecgc.loads(DICTIONARY)


def concepts(grammar, word):
    analyses = grammar.analyze(word, top=5).analyses
    return sorted(analysis.at("m").type for analysis in analyses)


@pytest.mark.parametrize(
    ("word", "meanings"),
    [
        ("aardvarks", ["Aardvark"]),
        ("wolves", ["Wolf"]),
        ("wolfs", []),
        ("otters", ["Mustelid"]),
        ("jails", ["Gaol"]),
        ("botanist", []),
        ("badger", ["Badger", "BadgerAct"]),
        ("befriend", ["Befriend"]),
        ("neighbours", ["Neighbor"]),
        ("neighbor", ["Neighbor"]),
    ],
)
def test_what_a_word_means(grammar, word, meanings):
    assert concepts(grammar, word) == meanings


def test_a_word_goes_to_the_first_list_that_it_fits(grammar):
    assert grammar.analyze("cyclist").best.meaning.match("(x / Person)")
    assert not grammar.analyze("aardvark").best.meaning.match("(x / Person)")


def test_its_words_are_not_counted_or_gone_through(grammar):
    assert len(grammar.constructions) < 100
    assert grammar.analyze("otter").best.score > -5


def test_a_definition_can_name_its_words_but_a_bare_word_stays_a_constant():
    pet = 'construction Arthur form orth <-- "arthur" meaning: Aardvark roles kind constraints kind <-- Aardvark'
    arthur = ecgc.loads(DICTIONARY + pet).analyze("arthur").best
    assert (arthur.at("m").type, arthur.at("m.kind").value) == ("Aardvark", "Aardvark")


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("//@ dictionary verb", "the dictionary has no `verb`"),
        ("//@ dictionary verbs\n//@ only (a", "the `only` above this list cannot be read"),
    ],
)
def test_a_mistake_is_reported(notes, message):
    with pytest.raises(ecgc.InputError, match=message):
        ecgc.loads(f"{NOUNS}\n{notes}\nwords\n  subcase of Verb\n")


def test_a_learned_grammar_keeps_the_dictionary(tmp_path):
    (tmp_path / "prior.ecg").write_text(DICTIONARY)
    (tmp_path / "c.penman").write_text("# ::snt the aardvark\n(a / Aardvark)\n")
    learned = ecgc.learn(tmp_path / "c.penman", tmp_path / "prior.ecg", model="memorise")
    assert "Aardvark-plural" in learned.source and "Wolf-plural" not in learned.source
    assert concepts(learned.grammar, "wolves") == ["Wolf"]
    assert concepts(learned.grammar, "aardvarks") == ["Aardvark"]
