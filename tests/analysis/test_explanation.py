import re
from itertools import product

import pytest
from support import PETS, brackets, word

import ecgc
from ecgc.analysis.explanation import explainer
from ecgc.analysis.forest import Forest, Mode

pets = ecgc.loads(PETS)


def line(label):
    return PETS.split("\n")[label.span.line - 1].strip()


def test_a_clash_names_both_sides_and_what_joins_them():
    explanation = pets.explain("the cats naps")
    [fault] = explanation.faults
    assert (fault.kind, fault.construction, fault.start, fault.end) == (
        "clash",
        "Intransitive",
        0,
        3,
    )
    assert 'both "plural" and "singular"' in fault.message
    assert [(line(label), label.message) for label in fault.labels] == [
        ("meaning: Cat number <-- plural", '"plural" comes from "cats" (`Cats`)'),
        ("meaning: Nap actor.number <-- singular", '"singular" comes from "naps" (`Naps`)'),
        ("verb_m.actor <--> subject_m", "this makes them one"),
    ]
    assert [piece.name for piece in explanation.pieces] == ["NP", "Naps"]


def test_a_clash_that_keeps_a_filler_out_of_a_slot_altogether():
    grammar = ecgc.loads(PETS + "construction ROOT constituents n: Noun meaning n.m <-- Animal")
    [fault] = grammar.explain("yarn").faults
    assert fault.message == '`n.m` would have to be both Animal and Yarn for "yarn" to fill `n`'


def test_wrong_order():
    [fault] = pets.explain("naps the cat").faults
    assert fault.message == '"the cat" (`subject`) would have to come before "naps" (`verb`)'
    assert list(map(line, fault.labels)) == ["form subject_f before verb_f"]


def test_a_missing_constituent():
    [fault] = pets.explain("the cat grabs").faults
    assert (fault.kind, fault.construction) == ("missing", "Transitive")
    assert list(map(line, fault.labels)) == ["object: NP"]


def test_unknown_words_get_near_spellings():
    [unknown] = pets.explain("the yran naps").unknown
    assert (unknown.position, unknown.word, unknown.near) == (1, "yran", ("yarn",))


def test_an_expected_construction_that_loses_on_score():
    grammar = ecgc.loads("//@ count 5\n" + word("Shore", "bank") + word("Lender", "bank"))
    explanation = grammar.explain("bank", expect="Lender")
    assert brackets(explanation.alternative.roots[0]) == "Lender"
    assert explanation.alternative.score < explanation.result.best.score
    assert "scores only" in str(explanation)


def test_an_expected_construction_that_the_search_misses_is_not_said_to_lose():
    grammar = ecgc.loads(
        """
        schema Money
        general construction Noun
        construction Shore subcase of Noun form orth <-- "bank"
        //@ weight -20
        construction Lender subcase of Noun form orth <-- "bank" meaning: Money
        construction ROOT constituents all: Noun
        //@ weight ROOT.all means Money 30
        """
    )
    explanation = grammar.explain("bank", expect="Lender")
    assert "scores only" not in str(explanation)
    assert "beyond where the search looked" in str(explanation)


def test_an_expected_construction_that_clashes():
    source = PETS + "construction Many subcase of NP meaning number <-- plural"
    [fault] = ecgc.loads(source).explain("the cat", expect="Many").faults
    assert (fault.kind, fault.construction) == ("clash", "Many")


def test_an_expected_construction_that_nothing_can_use():
    source = PETS + "construction Pair constituents a: Red b: Noun form a before b"
    assert ecgc.loads(source).explain("the red cat naps", expect="Pair").stranded == (1, 3)


def test_an_expected_construction_that_lacks_a_constituent():
    [fault] = pets.explain("the cat naps", expect="Transitive").faults
    assert list(map(line, fault.labels)) == ["verb: Grabs"]


def test_an_unknown_construction():
    with pytest.raises(ecgc.UnknownName, match="did you mean `Transitive`"):
        pets.explain("the cat", expect="Transitiv")


def test_a_profile_counts_each_constructions_unifications():
    costs = pets.profile("the cats naps").costs
    assert (costs["NP"].unifications, costs["NP"].failures) == (2, 0)
    assert (costs["Intransitive"].unifications, costs["Intransitive"].failures) == (2, 1)


CLASSES = (
    "general construction Verb\ngeneral construction Phrase\n"
    "general construction Alone subcase of Verb\ngeneral construction Taking subcase of Verb\n"
    "general construction Thing subcase of Phrase\ngeneral construction Place subcase of Phrase\n"
    + word("Coughs", parents="Alone")
    + word("Lays", parents="Taking")
    + word("Ann", parents="Thing")
    + word("Tea", parents="Thing")
    + word("On")
    + "construction OnThing subcase of Place constituents on: On thing: Thing form on before thing\n"
    "construction Doing constituents who: Thing verb: Alone form who before verb\n"
    "construction Putting constituents who: Thing verb: Taking what: Thing where: Place\n"
    "  form who before verb verb before what what before where\n"
)


@pytest.mark.parametrize(
    ("sentence", "kind", "construction", "message"),
    [
        (
            "Ann coughs tea on Ann",
            "misfit",
            "Putting",
            '"coughs" is no `Taking`, so it does not fit `verb`',
        ),
        ("on tea coughs", "misfit", "Doing", '"on tea" is no `Thing`, so it does not fit `who`'),
        ("lays tea on Ann", "missing", "Putting", 'before "lays" it needs `who: Thing`'),
        (
            "Ann lays tea on",
            "missing",
            "OnThing",
            'after "on" it needs `thing: Thing`, and the words end',
        ),
    ],
)
def test_the_one_constituent_that_is_wrong_or_missing(sentence, kind, construction, message):
    [fault] = ecgc.loads(CLASSES).explain(sentence).faults
    assert (fault.kind, fault.construction, fault.message) == (kind, construction, message)


def test_an_expected_construction_whose_verb_is_of_another_class():
    [fault] = ecgc.loads(CLASSES).explain("Ann coughs tea on Ann", expect="Putting").faults
    assert fault.kind == "misfit"


@pytest.mark.parametrize(
    ("root", "reason"),
    [
        ("general construction ROOT", "is `general`"),
        ("construction ROOT", "has no constituents"),
        ("construction ROOT constituents all: Putting", "no constituent of `ROOT` leads to it"),
    ],
)
def test_a_construct_over_all_the_words_that_is_not_the_root(root, reason):
    fault = ecgc.loads(CLASSES + root).explain("Ann coughs").faults[0]
    assert (fault.kind, fault.construction) == ("root", "ROOT") and reason in fault.message


def test_a_phrase_over_all_the_words_does_not_hide_the_one_fault():
    by_chance = "construction Odd subcase of Thing constituents a: Ann b: Lays form a before b\n"
    grammar = ecgc.loads(CLASSES + by_chance + "construction ROOT constituents all: Doing")
    [fault] = grammar.explain("Ann lays").faults
    assert fault.construction == "Doing"


def test_a_phrase_that_is_far_from_a_sentence_is_called_a_part():
    grammar = ecgc.loads(CLASSES + "construction ROOT constituents all: Putting")
    assert "can only be a part" in grammar.explain("on tea").faults[0].message


@pytest.mark.parametrize(
    ("sentence", "word", "form"),
    [
        ("She can jumps", "jumps", "PlainVerb|Base"),
        ("they have ate", "ate", "Participle"),
        ("Did he took the cup?", "took", "PlainVerb|Base"),
    ],
)
def test_a_wrong_verb_form_names_the_form_that_is_needed(sentence, word, form):
    """By the class of verb that the slot takes, or by the inflection that the auxiliary asks for."""
    [fault] = ecgc.load("std:english").explain(sentence).faults
    assert f'"{word}"' in fault.message and re.search(form, fault.message)


@pytest.mark.parametrize(("sentence", "word"), [("the the cat naps", 1), ("the cat naps red", 3)])
def test_a_word_too_many(sentence, word):
    [fault] = pets.explain(sentence).faults
    assert (fault.kind, fault.start, fault.end) == ("extra", word, word + 1)


SWAHILI = """
schema Thing roles number
schema Book subcase of Thing
schema Smallness roles degree
general construction Piece constructional roles onset
general construction Prefix subcase of Piece
general construction Subject subcase of Piece
general construction Stem subcase of Piece
words subcase of Prefix
  "m", onset <-- "consonant"
  "ki": Smallness
words subcase of Subject
  "ki"
words subcase of Stem
  "alimu", onset <-- "vowel"
  "tabu": Book
construction Noun
  constituents prefix: Prefix stem: Stem
  constraints prefix.onset <--> stem.onset
  form prefix.f joins stem.f
  meaning prefix.m <--> stem.m
construction Root form orth <-- "lianguka"
construction ROOT
  constituents noun: Noun subject: Subject root: Root
  form noun.f meets subject.f subject.f joins root.f
"""


def test_a_wrong_allomorph_is_a_clash_even_in_a_word_that_is_no_sentence():
    [fault] = ecgc.loads(SWAHILI).explain("malimu").faults
    assert (fault.kind, fault.construction) == ("clash", "Noun")
    assert 'both "consonant" and "vowel"' in fault.message


def test_a_word_is_not_blamed_for_the_class_of_its_homonym():
    [fault] = ecgc.loads(SWAHILI).explain("kitabu kilianguka").faults
    assert "both Smallness and Book" in fault.message


def test_earlier_explanations_do_not_change_later_ones():
    sentences = ["naps the cat", "the cat grabs", "the cats naps", "the naps cat", "grabs yarn the"]
    used = ecgc.loads(PETS)
    for sentence in sentences * 2:
        assert used.explain(sentence).faults == ecgc.loads(PETS).explain(sentence).faults


def test_a_forest_with_one_fault_explains_as_the_whole_forest_does(monkeypatch):
    words = ["the", "red", "cat", "grabs", "naps"]
    sentences = [" ".join(each) for size in (2, 3) for each in product(words, repeat=size)]
    pruned = [pets.explain(sentence).faults for sentence in sentences]
    assert {"missing", "misfit"} <= {fault.kind for faults in pruned for fault in faults}
    monkeypatch.setattr(
        explainer, "OneFaultForest", lambda loose, _, words: Forest(loose, words, Mode.COMPLETE)
    )
    assert [pets.explain(sentence).faults for sentence in sentences] == pruned


def test_a_long_sentence_of_a_wide_grammar_is_explained_within_the_limits():
    sentence = "the cat ran and the man slept and the girl saw the dog near the house with the"
    explanation = ecgc.load("std:english").explain(sentence)
    assert explanation.faults and not explanation.limit
