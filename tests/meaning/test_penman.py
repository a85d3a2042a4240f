from unicodedata import normalize

import penman
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from penman.models import amr
from random_meanings import meanings

import ecgc
from ecgc import corpus
from ecgc.meaning import Item, Meaning, Role, read_meaning, same, spelling, write_meaning

MARKS = [
    *'()"/:~#\\ \t\n“”„\u2028\xa0\x00_%?',
    "%20",
    "%25",
    "%41",
    "-of",
    "x1",
    "x",
    "é",
    "語",
    "7",
]
SPECIAL = ["instance", "consist", "consist-of", "multi-sentence", "ecg-context", "snt1", "TOP"]
WORDS = st.lists(st.sampled_from(MARKS + SPECIAL), min_size=1, max_size=3).map(
    lambda parts: normalize("NFC", "".join(parts))
)
AWKWARD = meanings(most=5, concepts=WORDS, names=WORDS, values=WORDS | st.just(""))


def facts(meaning):
    """What must come back, whatever becomes of the variables, and without the matcher's help."""
    items = meaning.items
    return sorted(
        (concept, name, constant, filler if constant else items[filler].concept)
        for concept, roles in items.values()
        for name, filler, constant in roles
    )


@settings(max_examples=500)
@given(AWKWARD, st.integers(1, 3), st.booleans())
def test_any_meaning_is_read_back(meaning, tops, one_line):
    meaning = Meaning(meaning.items, tuple(meaning.items)[:tops])
    text = write_meaning(meaning, one_line=one_line)
    (token,) = corpus.parse(text)
    for back in (read_meaning(text), token.contexts[0]):
        assert facts(back) == facts(meaning)
        assert same(meaning, back)
        concepts = [back.items[top].concept for top in back.tops]
        assert concepts[:tops][: len(meaning.tops)] == [
            meaning.items[t].concept for t in meaning.tops
        ]


@settings(max_examples=300)
@given(AWKWARD)
def test_another_reader_finds_each_role_at_its_node(meaning):
    text = write_meaning(meaning)
    graph, ours = penman.decode(text, model=amr.model), read_meaning(text)
    assert {node for node, _, _ in graph.instances()} - {"x"} == set(ours.items)
    theirs = {
        (node, spelling.role_name(role[1:]), target if target in ours.items else None)
        for node, role, target in [*graph.edges(), *graph.attributes()]
        if node != "x"
    }
    roles = [(node, role) for node, item in ours.items.items() for role in item.roles]
    assert theirs == {(node, r.name, None if r.constant else r.filler) for node, r in roles}
    assert penman.format(penman.parse(text), indent=4) == text


@pytest.mark.parametrize(
    ("role", "written"),
    [
        (Role("made-of", "b"), ":made-of_ (x1 / B)"),
        (Role("consist-of", "b"), ":consist-of (x1 / B)"),
        (Role("instance", "b"), ":instance_ (x1 / B)"),
        (Role("in front", "b"), ":in%20front (x1 / B)"),
    ],
)
def test_the_spelling_of_awkward_roles(role, written):
    meaning = Meaning({"a": Item("A", (role,)), "b": Item("B")}, ("a",))
    assert write_meaning(meaning, one_line=True) == f"(x0 / A {written})"


def test_a_shared_node_opens_once_and_a_modifier_hangs_by_an_inverse():
    text = "(x0 / A :r (x1 / B :t x0 :on-of (x2 / C :u x0)) :s x1)"
    assert write_meaning(read_meaning(text), one_line=True) == text


def test_the_roles_of_amr_that_end_in_of_are_no_inverses():
    meaning = read_meaning("(w / wall :consist-of (b / brick :consist-of-of (h / house)))")
    assert set(meaning.edges) == {("w", "consist-of", "b"), ("h", "consist-of", "b")}


@pytest.mark.parametrize(
    ("more", "edge"),
    [
        (":ARG1-of (t / think-01)", ("t", "ARG1", "m")),
        (":time (t / today)", ("m", "time", "t")),
        (":snt2 (t / regret-01 :ARG1 m)", ("t", "ARG1", "m")),
    ],
)
def test_what_is_said_of_several_sentences_is_kept(more, edge):
    (token,) = corpus.parse(f"(m / multi-sentence :snt1 (r / rain-01) {more})")
    (context,) = token.contexts
    assert context.scene == ("m",)
    assert {("m", "snt1", "r"), edge} <= set(context.edges)


@pytest.mark.parametrize("word", ["mp3", "co2", "mm", "imperative"])
def test_a_bare_word_that_is_like_no_variable_is_a_constant(word):
    assert read_meaning(f"(a / A :r {word})").top["r"] == word


def test_a_very_deep_meaning_is_written():
    items = {str(n): Item("A", (Role("r", str(n + 1)),)) for n in range(3000)}
    text = write_meaning(Meaning({**items, "3000": Item("B")}, ("0",)), one_line=True)
    assert text.endswith("(x3000 / B" + ")" * 3001)


ODD = """
schema Clay
schema Pot
  roles
    part-of
    made-of: Clay
    instance
    `lid shape`
construction Jug
  form orth <-- "jug"
  meaning: Pot
    evokes Clay as clay
    self.m.made-of <--> clay
    self.m.part-of <-- "set"
    self.m.instance <-- "first"
    self.m.`lid shape` <-- "round"
construction Hum
  form orth <-- "hum"
  meaning
    self.m <-- "a tune"
construction Stamp
  form orth <-- "stamp"
  meaning
    evokes Pot as pot
    self.m <-- "a mark"
    pot.instance <--> self.m
"""


@pytest.mark.parametrize("word", ["jug", "hum", "stamp"])
def test_a_grammar_generates_from_what_it_wrote(word):
    grammar = ecgc.loads(ODD)
    text = grammar.analyze(word).to_penman()
    assert grammar.generate(text).texts == [word]
    assert read_meaning(text).to_penman() in text


def test_a_scene_may_spell_a_grammars_roles_plainly(tmp_path):
    (tmp_path / "g.ecg").write_text(ODD)
    (tmp_path / "c.penman").write_text(
        "# ::snt jug\n(p / Pot :made-of (c / Clay) :lid_shape round)"
    )
    assert ecgc.check_corpus(tmp_path / "c.penman", tmp_path / "g.ecg") == []
