from math import log

import pytest
from support import brackets, word, write_prefs

import ecgc

ONTOLOGY = "(type a) (type b) (type ab sub a b) (type ac sub a)"


@pytest.fixture
def load(tmp_path):
    return lambda source, **files: ecgc.load(write_prefs(tmp_path, source, ONTOLOGY, **files))


def lexeme(rest, name="W", parents="RootType"):
    return word(name, parents=parents, rest=rest)


def phrase(constituents, order="", rest=""):
    return (
        f"construction P subcase of RootType constructional constituents {constituents}\n"
        f"form constraints {order} {rest}\n"
    )


ABC = word("A") + word("B") + word("C")


def test_assignments_overwrite_and_the_subcase_wins(load):
    source = """
    schema S roles x y: @a constraints x <-- "schema"
    general construction Base subcase of RootType meaning: S constraints self.m.x <-- "parent"
    """ + lexeme('meaning constraints m.x <-- "child" self.m.y <-- @b', parents="Base")
    analysis = load(source).analyze("w").best
    assert (analysis.at("m.x").value, analysis.at("m.y").type) == ("child", "@b")


def test_templates_are_shallow(load):
    source = 'schema Path roles bend constraints bend <-- "no"\nschema S roles path: Path\n'
    assert load(source + lexeme("meaning: S")).analyze("w").best.at("m.path") == ("Path", None, {})


def test_a_role_that_has_roles_gains_its_schemas_simple_identities(load):
    source = "schema Pair roles p q r s constraints p <--> q r <--> s\nschema S roles pair: Pair\n"
    analysis = load(source + lexeme('meaning: S constraints m.pair.p <-- "1"')).analyze("w").best
    assert set(analysis.at("m.pair").roles) == {"p", "q"}
    assert analysis.at("m.pair.q").value == "1"


@pytest.mark.parametrize(
    ("demand", "given", "result"),
    [
        ("<-- @a", "@ab", "@ab"),
        ("<-- @a", "@b", None),
        ("<= @a", "@ab", "@a"),
        ("<= @ab", "@a", None),
        ("# @ab", "@a", None),
        ("# @a", "@b", "#@a"),
    ],
)
def test_types_and_marks(load, demand, given, result):
    source = (
        "schema S roles x\n"
        + word("A", rest=f"meaning: S constraints self.m.x <-- {given}")
        + phrase("a: A", rest=f"meaning constraints a.m.x {demand}")
    )
    analysis = load(source).analyze("a").best
    assert (analysis and analysis.at("top.a.m.x").type) == result


@pytest.mark.parametrize(
    ("constituents", "order", "accepted"),
    [
        ("a: A b: B c: C", "a.f meets b.f", {"a b c", "a c b", "c a b"}),
        ("a: A b: B c: C", "a.f meets b.f c.f before b.f", {"c a b"}),
        ("a: A optional b: B c: C", "a.f before b.f b.f before c.f", {"a b c", "a c"}),
    ],
)
def test_word_order(load, constituents, order, accepted):
    grammar = load(ABC + phrase(constituents, order))
    tried = ["a b c", "a c b", "b a c", "b c a", "c a b", "c b a", "a c", "c a"]
    assert {sentence for sentence in tried if grammar.analyze(sentence)} == accepted


def test_the_cost_of_one_word(load):
    source = "".join(lexeme("", name) for name in ("X", "Y", "Z"))
    assert load(source).analyze("x").best.score == pytest.approx(-log(3))


def test_the_cost_of_an_omitted_constituent(load):
    grammar = load(ABC + phrase("a: A b: B [.8]", "a.f before b.f"))
    assert grammar.analyze("a").best.score == pytest.approx(log(0.2))
    assert grammar.analyze("a b").best.score == pytest.approx(log(0.8))


NOUNS = {
    "source": "schema Thing roles kind number value\n"
    + word("NounType", "*", "RootType", "meaning: Thing constraints self.m.kind <-- @a")
    + word("NumberType", "*", "RootType", "meaning: Thing"),
    "tokens": "box :: NounType :: self.m.kind <-- @ab\nice_box :: NounType :: self.m.kind <-- @ac",
    "forms": "box box Singular\nboxes box Plural box Verbal\nice_box ice_box Singular",
    "table": """
        Constructional
        Singular :: , :: NounType
        Plural :: self.features.n, "many" :: NounType
        Meaning
        Singular :: self.m.number, "one" :: NounType
        Plural :: self.m.number, "many" :: NounType
        """,
}


def test_tokens_inflect(load):
    [analysis] = load(**NOUNS).analyze("boxes", top=5).analyses
    assert (analysis.at("m.kind").type, analysis.at("m.number").value) == ("@ab", "many")
    assert analysis.at("top.features").type is None
    assert analysis.at("top.features.n").value == "many"


def test_two_words_of_one_form_are_one_position(load):
    result = load(**NOUNS).analyze("ice box")
    assert result.words == ("ice_box",)
    assert result.best.at("m.kind").type == "@ac"


@pytest.mark.parametrize("text", ["Ice box", "ICE BOX.", "ice Box"])
def test_two_words_of_one_form_join_in_any_case(load, text):
    assert load(**NOUNS).analyze(text).best.at("m.kind").type == "@ac"


def test_words_that_are_known_as_spelled_do_not_join_in_another_case(load):
    grammar = load(**NOUNS | {"source": NOUNS["source"] + word("Brand", "Ice", "RootType")})
    assert grammar.analyze("Ice box").words == ("Ice", "box")


@pytest.mark.parametrize(("numeral", "number"), [("1", "one"), ("1.0", "one"), ("-2.5", "many")])
def test_numbers(load, numeral, number):
    analysis = load(**NOUNS).analyze(numeral).best
    assert (analysis.at("m.value").value, analysis.at("m.number").value) == (numeral, number)


@pytest.mark.parametrize("text", ["NaN", "3d", "*"])
def test_what_is_no_word(load, text):
    assert not load(**NOUNS).analyze(text)


@pytest.mark.parametrize("assignment", ["self.m.kind <-- @b", 'self.m.number <-- "one"'])
def test_a_token_may_only_narrow_what_its_construction_assigns(tmp_path, assignment):
    files = NOUNS | {"tokens": f"\nbox :: NounType :: {assignment}"}
    [found] = ecgc.check(write_prefs(tmp_path, ontology=ONTOLOGY, **files))
    assert (found.code, found.span.file[-8:], found.span.line) == ("bad-token", "g.tokens", 2)


FRONTING = (
    "schema See roles seen\nschema Thing\ngeneral construction NP meaning: Thing\n"
    + word("It", parents="NP")
    + word("Saw", rest="meaning: See")
    + """
construction VP subcase of RootType
  constructional constituents v: Saw np: NP [1.0, .9]
  form constraints v.f before np.f
  meaning: See constraints self.m <--> v.m self.m.seen <--> np.m
"""
    + phrase("extraposed np: NP vp: VP", "np.f before vp.f", "meaning constraints self.m <--> vp.m")
)


def test_an_extraposed_constituent_fills_a_later_gap(load):
    [analysis] = load(FRONTING).analyze("it saw", top=5).analyses
    assert brackets(analysis.roots[0]) == "ROOT(P(It VP(Saw)))"
    assert analysis.at("m.seen") is analysis.at("top.np.m")


@pytest.mark.parametrize("sentence", ["saw", "it saw it"])
def test_a_gap_and_a_filler_need_each_other(load, sentence):
    assert not load(FRONTING).analyze(sentence)


def test_a_construction_cannot_fill_its_own_gap(load):
    grammar = load(ABC + phrase("extraposed a: A b: B x: A [1.0, .5]", "a.f before b.f"))
    assert not grammar.analyze("a b")


def test_a_subcase_inherits_only_the_first_assignment_to_a_chain_even_an_ignored_one(load):
    source = """
    schema S roles x
    general construction Base subcase of RootType meaning: S constraints self.m.x <-- "old"
    general construction Middle subcase of Base
      meaning constraints ignore self.m.x <-- "old" self.m.x <-- "new"
    """
    assert load(source + lexeme("", parents="Middle")).analyze("w").best.at("m.x").value is None


def test_nothing_is_left_out_of_a_meaning(load):
    with pytest.raises(ecgc.InputError, match="needs a whole constraint"):
        load(lexeme("") + phrase("a: W", rest="meaning constraints ignore a"))
