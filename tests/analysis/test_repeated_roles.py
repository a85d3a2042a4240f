import json

import pytest
from support import compiled

import ecgc
from ecgc import corpus
from ecgc.analysis.context import ContextGraph, Resolver
from ecgc.render.records import as_json, result_json, result_record
from ecgc.syntax import parse, unparse

BALLS = """
schema Quality
schema Colour subcase of Quality
schema Ball
  roles
    repeated mod: Quality
    repeated tag
schema Rainbow subcase of Ball
  roles mod: Colour
schema Marble subcase of Ball
  constraints tag includes "glass"

general construction Adjective meaning: Quality
words
  subcase of Adjective
  meaning: Quality
  "big"
  "old"
  "new"
  "red": Colour as Red
general construction Nominal meaning: Ball
words
  subcase of Nominal
  "ball": Ball
  "marble": Marble as Small
construction Before subcase of Nominal
  constituents adjective: Adjective head: Nominal
  form adjective.f meets head.f
  meaning
    self.m <--> head.m
    self.m.mod includes adjective.m

general construction Tag
words
  subcase of Tag
  "x"
  "y"
construction Tagged subcase of Nominal
  constituents head: Nominal label: Tag
  form head.f meets label.f
  meaning
    self.m <--> head.m
    tag includes label.f.orth

construction The form orth <-- "the"
construction Phrase
  constituents the: The head: Nominal optional last: Adjective
  form the.f meets head.f head.f meets last.f
  meaning: Ball
    self.m <--> head.m
    mod includes last.m

construction Motley form orth <-- "motley"
construction Narrowing
  constituents motley: Motley head: Nominal
  form motley.f meets head.f
  meaning: Rainbow
    self.m <--> head.m
"""


@pytest.fixture(scope="module")
def balls():
    return ecgc.loads(BALLS)


def fillers(grammar, sentence, role):
    meaning = grammar.analyze(sentence).best.meaning
    roles = [each for each in meaning.items[meaning.tops[0]].roles if each.name == role]
    return [r.filler if r.constant else meaning.items[r.filler].concept for r in roles]


@pytest.mark.parametrize(
    ("sentence", "role", "expected"),
    [
        ("ball", "mod", []),
        ("big red ball", "mod", ["Big", "Red"]),
        ("red old big ball", "mod", ["Red", "Old", "Big"]),
        ("big big ball", "mod", ["Big", "Big"]),
        ("the old ball big", "mod", ["Old", "Big"]),
        ("the old ball", "mod", ["Old"]),
        ("ball y x", "tag", ["y", "x"]),
        ("ball y x y", "tag", ["y", "x"]),
        ("big old marble", "tag", ["glass"]),
        ("motley red ball", "mod", ["Red"]),
    ],
)
def test_fillers_stand_in_the_order_of_their_words(balls, sentence, role, expected):
    assert fillers(balls, sentence, role) == expected


def test_a_narrower_holder_narrows_each_filler(balls):
    assert not balls.analyze("motley red big ball")


def test_json_lists_the_fillers_and_frames_repeat_the_role(balls):
    result = balls.analyze("big red ball")
    assert result_json(result) == as_json(result_record(result))
    (analysis,) = json.loads(result_json(result))["analyses"]
    nodes = analysis["nodes"]
    members = nodes[nodes[0]["roles"]["m"]]["roles"]["mod"]
    assert [nodes[member]["type"] for member in members] == ["Big", "Red"]
    assert result.best.at("m").fillers("mod") == members
    assert analysis["frames"][-1]["roles"] == [
        {"role": "mod", "span": [0, 3]},
        {"role": "mod", "span": [4, 7]},
    ]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("one includes other", "`includes` needs a repeated role"),
        ("many <--> one", "`many` is a repeated role"),
        ("one <--> many", "`many` is a repeated role"),
        ('many <-- "a"', "`many` is a repeated role"),
        ("many includes more", "`includes` adds one filler"),
        ("many.part <--> one", "no chain goes through it"),
        ("many includes Other", "cannot be both"),
    ],
)
def test_misuse_is_an_error(line, said):
    source = f"""
    schema Part roles part
    schema Other
    schema S
      roles
        one
        other
        repeated many: Part
        repeated more: Part
      constraints {line}
    """
    (problem,) = compiled(source).diagnostics
    assert said in problem.message


def test_a_role_is_repeated_from_its_first_declaration():
    (problem,) = compiled("schema A roles x\nschema B subcase of A roles repeated x").diagnostics
    assert problem.code == "incompatible-parents"


def test_the_new_keywords_are_still_names():
    source = """schema S
  roles
    repeated
    includes
    other
    repeated repeated2: S
  constraints
    repeated <--> includes
    repeated2 includes repeated
"""
    module, diagnostics = parse(source, "s.ecg")
    roles = module.items[0].body.roles
    assert not diagnostics
    assert [role.repeated for role in roles] == [False, False, False, True]
    assert parse(unparse(module), "s.ecg")[0] == module


@pytest.mark.parametrize(
    "sentence",
    ["ball", "red big ball", "big big ball", "ball y x", "old marble x", "motley red ball"],
)
def test_a_meaning_is_said_in_its_own_order(balls, sentence):
    assert balls.generate(balls.analyze(sentence).best.meaning).texts == [sentence]


def test_each_filler_is_said_once_and_in_any_order(balls):
    texts = balls.generate("(b / Ball :mod (o / Old) :mod (r / Red))", top=20).texts
    nominals = ["old red ball", "red old ball"]
    assert texts[:2] == nominals
    others = ["the old red ball", "the red old ball", "the old ball red", "the red ball old"]
    assert sorted(texts[2:]) == sorted(others)


def test_work_does_not_double_with_each_filler(balls):
    sentence = "big old new red " * 3 + "ball"
    limits = ecgc.Limits(size=50_000)
    meaning = balls.analyze(sentence, limits=limits).best.meaning
    result = balls.generate(meaning, limits=limits)
    assert (result.texts, result.limit) == ([sentence], None)


def test_a_filler_tells_the_items_of_a_context_apart(balls):
    (token,) = corpus.parse("""(c / ecg-context
      :scene (b1 / Ball :mod (o1 / Old) :mod (r1 / Red))
      :scene (b2 / Ball :mod (o2 / Old) :mod (n2 / New)))""")
    context = ContextGraph(balls.compiled, token.contexts[0])
    assert not context.problems
    for sentence, items in {"red old ball": "b1 o1 r1", "old new ball": "b2 n2 o2"}.items():
        best = Resolver(balls.analyze(sentence).best, context).best
        assert sorted(best.bindings.values()) == items.split()
        assert len(best.resolved.at("m").fillers("mod")) == 2


NETS = """
xschema Inspect
  meaning: Ball
  places
    ready: 1
    coloured
  transition look
    takes ready
    needs self.mod: Colour
    gives coloured
    runs self.mod
xschema Note
  meaning: Quality
  places
    new: 1
    noted
  transition note
    takes new
    gives noted
"""


def test_a_net_tests_and_runs_each_filler():
    grammar = ecgc.loads(BALLS + NETS)
    fired = str(ecgc.simulate(grammar.analyze("big red ball").best))
    assert "coloured" in fired
    assert fired.count("by Note") == 2
    assert "coloured" not in str(ecgc.simulate(grammar.analyze("big old ball").best))
    (problem,) = compiled(
        BALLS + NETS.replace("coloured", "coloured(mod)", 1).replace("gives coloured", "")
    ).diagnostics
    assert "repeated role" in problem.message
