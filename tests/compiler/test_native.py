import pytest
from support import compiled, problems, word

import ecgc


def meaning(source, sentence="w"):
    return ecgc.loads(source).analyze(sentence).best


def test_thesis_and_icsi_notation_mean_the_same():
    words = (
        "schema Ball schema Throw roles throwee\n"
        + word("Throw-Cn", "throw", rest="meaning: Throw")
        + word("Ball-Cn", "ball", rest="meaning: Ball")
    )
    thesis = """
construction Throw-Ball
  constituents t: Throw-Cn b: Ball-Cn
  form t_f before b_f
  meaning t_m.throwee ⟷ b_m"""
    icsi = """
construction Throw-Ball
  constructional constituents t: Throw-Cn b: Ball-Cn
  form constraints t.f before b.f
  meaning constraints t.m.throwee <--> b.m"""
    analysis = meaning(words + thesis, "throw ball")
    assert analysis.at("t.m.throwee") is analysis.at("b.m")
    assert analysis == meaning(words + icsi, "throw ball")


def test_a_subcase_has_what_each_parent_has():
    source = """
schema Toy schema Soft schema Teddy subcase of Toy, Soft
schema Holding roles thing: Toy grip constraints grip <-- firm
schema Stroking roles thing: Soft pace constraints pace <-- slow
schema Cuddling subcase of Holding, Stroking
""" + word("W", rest="meaning: Cuddling")
    analysis = meaning(source)
    assert (analysis.at("m.grip").value, analysis.at("m.pace").value) == ("firm", "slow")
    assert analysis.at("m.thing").type == "Teddy"


def test_a_meet_of_two_types_obeys_both():
    source = """
schema A roles a constraints a <-- one
schema B roles b constraints b <-- two
schema C subcase of A, B
schema D subcase of A, B
""" + word("W", rest="meaning: A self.m <-- B")
    analysis = meaning(source)
    assert analysis.at("m").type == "A & B"
    assert (analysis.at("m.a").value, analysis.at("m.b").value) == ("one", "two")


def test_a_bare_word_is_a_place_a_type_or_a_constant():
    source = "schema Red schema Box roles colour size lid evokes Red as own\n" + word(
        "W", rest="meaning: Box evokes Box as other colour <-- Red size <-- large lid <-- other"
    )
    analysis = meaning(source)
    assert analysis.at("m.colour") == ("Red", None, {})
    assert analysis.at("m.size") == (None, "large", {})
    assert analysis.at("m.lid") is analysis.at("other")


def test_an_evoked_name_is_reachable_with_and_without_the_pole():
    source = """
schema Referent roles access
construction The form orth <-- the meaning evokes Referent as ref ref.access <-- given
construction Phrase
  constructional det: The
  meaning: Referent self_m <--> det_m.ref
construction Other
  constructional det: The
  meaning: Referent self.m <--> det.ref
"""
    analyses = ecgc.loads(source).analyze("the", top=5).analyses
    phrases = [a for a in analyses if a.roots[0].children]
    assert [a.at("m.access").value for a in phrases] == ["given", "given"]


def test_features_and_roles_added_by_a_pole():
    source = """
schema Agreement roles person other constraints person <--> other
construction He
  constructional: Agreement
    case <-- subject
    person <-- third
  form orth <-- "he"
  meaning
    roles gender
    constraints gender <-- male
construction Clause
  constituents s: He
  meaning
    roles copy
    constraints copy <--> s.m.gender
"""
    analysis = next(
        a for a in ecgc.loads(source).analyze("he", top=2).analyses if a.roots[0].children
    )
    values = [analysis.at(path).value for path in ("s.case", "s.other", "m.copy")]
    assert values == ["subject", "third", "male"]


def test_a_member_with_a_subscript_in_its_name_is_not_a_pole():
    source = word("A") + word("B") + "construction P constituents x: A x_f: B form x_f before x"
    grammar = ecgc.loads(source)
    assert grammar.analyze("b a")
    assert not grammar.analyze("a b")


def test_ignore_cancels_for_descendants_and_with_sides_swapped():
    source = """
schema S roles a b c
general construction Base meaning: S a <--> b c <-- one
general construction Middle subcase of Base
  meaning
    ignore self.m.b <--> self.m.a
    ignore c <-- one
""" + word("W", parents="Middle", rest="meaning c <-- two")
    analysis = meaning(source)
    assert analysis.at("m.a") is not analysis.at("m.b")
    assert analysis.at("m.c").value == "two"


def test_a_slot_does_not_hold_the_constraints_of_its_declared_type():
    source = (
        "schema S roles c\ngeneral construction Base meaning: S c <-- one\n"
        + word("W", parents="Base", rest="meaning ignore c <-- one c <-- two")
        + "construction ROOT constituents x: Base"
    )
    assert meaning(source).at("x.m.c").value == "two"


def test_a_chain_may_use_a_type_that_a_later_constraint_gives():
    source = "schema S roles a\n" + word("W", rest="meaning self.m.a <-- one self.m <-- S")
    assert meaning(source).at("m.a").value == "one"


def test_an_untouched_role_shows_its_schemas_constraints():
    source = "schema Line roles bend constraints bend <-- none\nschema Trip roles path: Line\n"
    assert meaning(source + word("W", rest="meaning: Trip")).at("m.path.bend").value == "none"


CHAIN = """
schema Link roles next: Link tag
schema Even subcase of Link roles next: Even constraints tag <--> next.tag
"""


def test_a_recursive_type_holds_at_any_depth():
    deep = ".".join(["next"] * 30)
    source = CHAIN + word("W", rest=f"meaning: Even tag <-- one\n{deep}.tag <-- two")
    assert problems(source) == [("clash", f"{deep}.tag <-- two")]


@pytest.mark.parametrize(("last", "fits"), [("one", True), ("two", False)])
def test_a_recursive_type_holds_of_a_structure_that_gains_it_in_analysis(last, fits):
    deep = ".".join(["next"] * 100)
    source = (
        CHAIN
        + word("W", rest=f"meaning: Link tag <-- one {deep}.tag <-- {last}")
        + "construction ROOT constituents x: W meaning: Even self.m <--> x.m"
    )
    assert bool(meaning(source)) == fits


def test_types_that_refer_to_each_other_stay_finite():
    source = """
schema Left roles right: Right far constraints right.left <--> self right.left.right.far <--> far
schema Right roles left: Left far twice: Right constraints twice.twice.far <-- one
""" + word("W", rest="meaning: Left far <-- one")
    analysis = meaning(source)
    assert analysis.at("m.right.left") is analysis.at("m")
    assert analysis.at("m.right.far").value == "one"


def test_a_deep_hierarchy_compiles():
    chain = "".join(f"schema S{i + 1} subcase of S{i}\n" for i in range(500))
    source = "schema S0 roles a constraints a <-- one\n" + chain + word("W", rest="meaning: S500")
    assert meaning(source).at("m.a").value == "one"


def test_a_template_remembers_where_each_value_comes_from():
    grammar = compiled(
        "schema S roles a b constraints\n a <-- one\n a <--> b\n" + word("W", rest="meaning: S")
    )
    [template] = [c.template for c in grammar.constructions.values()]
    origin = template.value_origins[template.at("m", "b")]
    assert (origin.owner, origin.text, origin.span.line) == ("S", "a <-- one", 2)


NAMESAKES = (
    "schema Tune roles key\nschema Lyric roles line\nschema Song roles part: Tune\n"
    + word("W", rest="meaning: Lyric")
    + "construction Verse constituents first: W\n"
    + "construction Sung constituents part: Verse meaning: Song\n"
)


@pytest.mark.parametrize(
    ("constraint", "path"),
    [
        ('part.first.m.line <-- "x"', "part.first.m.line"),
        ('part.first_m.line <-- "x"', "part.first.m.line"),
        ('part.key <-- "x"', "m.part.key"),
        ('part.key <--> part.first.m.line self.part.first.m.line <-- "x"', "m.part.key"),
    ],
)
def test_the_rest_of_a_chain_tells_a_constituent_from_a_role(constraint, path):
    analyses = ecgc.loads(NAMESAKES + constraint + " construction ROOT constituents s: Sung")
    assert analyses.analyze("w").best.at(f"s.{path}").value == "x"


def test_the_rest_of_a_chain_tells_an_evoked_name_from_a_role():
    rest = 'meaning: Song evokes Lyric as part part.line <-- "la" part.key <-- "C"'
    analysis = meaning(NAMESAKES.split("construction")[0] + word("W", rest=rest))
    assert (analysis.at("part.line").value, analysis.at("m.part.key").value) == ("la", "C")


def test_only_a_constituent_can_be_ordered():
    phrase = "construction P constituents a: W b: W form roles a constraints a before b"
    assert problems(word("W") + phrase) == []


@pytest.mark.parametrize("chain", ["part", "part.neither"])
def test_a_chain_that_fits_both_alike_is_ambiguous(chain):
    assert [code for code, _ in problems(NAMESAKES + f'{chain} <-- "x"')] == ["ambiguous-name"]
