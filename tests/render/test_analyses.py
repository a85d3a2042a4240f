import penman
import pytest
from support import PETS, word

import ecgc

pets = ecgc.loads(PETS)


def triples(text):
    graph = penman.decode(text)
    concepts = {i.source: i.target for i in graph.instances()}
    arcs = [t for t in graph.triples if t[1] != ":instance"]
    return concepts[graph.top], {(concepts[s], r, concepts.get(t, t)) for s, r, t in arcs}


def test_text_shows_the_tree_and_all_of_the_semspec():
    assert str(pets.analyze("the red cat naps").best) == """\
Intransitive
├─ subject: NP
│  ├─ det: The  the
│  ├─ colour: Red  red
│  └─ noun: Cat  cat
└─ verb: Naps  naps

Nap
  actor: [1] Cat
    number: "singular"
Colour
  bearer: [1] Cat
  hue: "red"

Colour "red": bearer "cat"
Nap "naps": actor "the red cat\""""  # fmt: skip


def test_penman_reaches_a_modifier_by_an_inverse_role_and_omits_unfilled_roles():
    text = pets.analyze("The cat grabs the red yarn.").to_penman()
    assert text.startswith("# ::snt The cat grabs the red yarn.\n")
    assert ":bearer-of" in text
    assert triples(text) == (
        "Grab",
        {
            ("Grab", ":actor", "Cat"),
            ("Cat", ":number", '"singular"'),
            ("Grab", ":prey", "Yarn"),
            ("Colour", ":bearer", "Yarn"),
            ("Colour", ":hue", '"red"'),
        },
    )


def test_penman_wraps_unconnected_meanings():
    top, arcs = triples(pets.analyze("yarn red", partial=True).to_penman())
    assert {(top, ":snt1", "Yarn"), (top, ":snt2", "Colour")} <= arcs


def test_penman_inverts_a_whole_path():
    source = "schema Top\nschema Mid roles to\nschema Far roles mid: Mid\n" + word(
        "W", rest="meaning: Top evokes Far as far far.mid.to <--> self.m"
    )
    expected = ("Top", {("Far", ":mid", "Mid"), ("Mid", ":to", "Top")})
    assert triples(ecgc.loads(source).analyze("w").to_penman()) == expected


def test_without_a_root_meaning_the_top_is_what_reaches_the_rest():
    source = PETS + "construction P constituents a: Cat b: Naps meaning b.m.actor <--> a.m"
    assert triples(ecgc.loads(source).analyze("cat naps").to_penman())[0] == "Nap"


@pytest.mark.parametrize("text", ["the", "wug"])
def test_penman_of_nothing(text):
    assert pets.analyze(text).to_penman() == f"# ::snt {text}\n()"


def test_penman_quotes_awkward_text():
    source = "schema `a (b)` roles r s\n" + word(
        "W", rest='meaning: `a (b)` r <-- "x\\"y" s <-- x0'
    )
    _, arcs = triples(ecgc.loads(source).analyze("w").to_penman())
    assert arcs == {('"a (b)"', ":r", '"x\\"y"'), ('"a (b)"', ":s", '"x0"')}


def test_a_schemas_defaults_do_not_make_a_role_filled():
    source = """
schema Person roles alive constraints alive <-- yes
schema Child subcase of Person
schema Give roles giver: Person taker: Person
""" + word("W", rest="meaning: Give taker <-- Child")
    expected = ("Give", {("Give", ":taker", "Child"), ("Child", ":alive", '"yes"')})
    assert triples(ecgc.loads(source).analyze("w").to_penman()) == expected
