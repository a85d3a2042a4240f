"""In these grammars `¶` stands for the name at each place that a rename must change."""

import re

import pytest
from pygls.exceptions import JsonRpcException
from support import PETS, write_prefs

import ecgc

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def renames(editor, files, old, new, written=None):
    """From each of the places, the rename changes all of them and nothing else."""
    editor.write({name: text.replace("¶", old) for name, text in files.items()})
    wanted = {
        name: text.replace("¶", written or new) for name, text in files.items() if "¶" in text
    }
    for name in wanted:
        for match in re.finditer("¶", files[name]):
            place = files[name][: match.start()].replace("¶", old) + "|"
            assert editor.applied(await editor.ask("rename", name, place, new_name=new)) == wanted
    return wanted


def analyses(grammar, sentences, renamed={}):  # noqa: B006
    """Each node is known by the set of the short paths to it, as numbering goes by names."""

    def described(analysis):
        level, facts = [((), 0)], {}
        for _ in range(7):
            for path, node in level:
                facts.setdefault((node, *analysis.nodes[node][:2]), set()).add(path)
            level = [
                ((*p, renamed.get(r, r)), n)
                for p, at in level
                for r, n in analysis.nodes[at].roles.items()
            ]
        nodes = {(key[1:], frozenset(paths)) for key, paths in facts.items()}
        return analysis.score, [construct[:3] for construct in analysis.constructs], nodes

    loaded = ecgc.load(grammar)
    return [
        list(map(described, loaded.analyze(sentence, top=5).analyses)) for sentence in sentences
    ]


async def test_an_inherited_role_leaves_the_analyses_the_same(shared_editor):
    schemas, constructions = PETS.replace("actor", "¶").split("general ")
    files = {"ecg.toml": "", "schemas.ecg": schemas, "rest/words.ecg": "general " + constructions}
    editor = shared_editor({})
    edited = await renames(editor, files, "actor", "doer")
    sentences = ["the cat naps", "the red cat grabs the yarn", "the cats naps", "the yarn naps"]
    before = analyses(editor.folder, sentences, {"actor": "doer"})
    assert [len(found) for found in before] == [1, 1, 0, 0]
    assert before != analyses(editor.folder, sentences)
    editor.write(edited)
    assert analyses(editor.folder, sentences) == before


ROLE = """
schema Thing roles size
schema Big subcase of Thing
schema Act roles ¶: Thing
schema Run subcase of Act roles ¶: Big constraints ¶.size <-- agent
schema Cause roles ¶
schema Push subcase of Act, Cause
schema Spy roles agent constraints agent <-- "agent"  // agent
schema Scene roles event constraints event <-- Run event.¶.size <-- agent
general construction V meaning: Act ¶.size <-- small
general construction Adds meaning: Cause roles ¶
general construction Also subcase of V meaning ignore ¶.size <-- small
general construction P constituents v: V meaning evokes Cause as c
  self.m <--> v.m
  self.m.¶ <--> c.¶
  v_m.¶ <--> self_m.¶
general construction Q subcase of P meaning ignore self.m <--> v.m ignore self.m.¶ <--> c.¶
  ignore v_m.¶ <--> self_m.¶
"""

CONSTITUENT = """
construction W form orth <-- "w" meaning evokes S as head
schema S roles head
//@ filler ¶ W 3
construction P constituents optional ¶: W other: W
  form ¶_f before other_f
  meaning self.m <--> ¶_m
construction Q subcase of P constituents ¶: W form ignore ¶.f before other.f
construction R constituents p: Q meaning self.m <--> p.¶_m.head.head
"""

EVOKED = """
schema S roles r
construction W form orth <-- "w" meaning: S evokes S as ¶ r <-- ¶
construction P constituents w: W meaning w.¶.r <--> w.m.¶.r w_m.¶ <--> self.m
"""

SCHEMA = """
schema ¶ roles r
schema T subcase of ¶ evokes ¶ as e roles a: ¶ b constraints b <-- ¶
general construction Old constructional: ¶ x: T meaning: ¶ m.r <-- "Old"
words subcase of Old
  meaning: ¶
  "one": ¶
  "two": ¶ as Two
"""

CONSTRUCTION = """
schema Old
general construction ¶ meaning: Old
//@ filler x ¶ 2
construction P subcase of ¶ constructional x: ¶ constituents y: ¶
paradigm Old
  base: ¶
words Old
  subcase of ¶
  "go"
"""


@pytest.mark.parametrize(
    ("source", "old"),
    [
        (ROLE, "agent"),
        (CONSTITUENT, "head"),
        (EVOKED, "ref"),
        (SCHEMA, "Old"),
        (CONSTRUCTION, "Old"),
    ],
    ids=["role", "constituent", "evoked name", "schema", "construction"],
)
async def test_every_use_and_nothing_else(shared_editor, source, old):
    editor = shared_editor({})
    await renames(editor, {"g.ecg": source}, old, "new")
    assert not [d for d in ecgc.check(editor.folder / "g.ecg") if d.severity == "error"]


async def test_a_name_gets_the_backticks_that_it_needs(shared_editor):
    editor = shared_editor({"g.ecg": CONSTITUENT.replace("¶", "head")})
    edit = await editor.ask("rename", "g.ecg", "optional |head", new_name="a b")
    assert editor.applied(edit)["g.ecg"] == re.sub("¶(_[fm])?", r"`a b\1`", CONSTITUENT)
    await renames(editor, {"g.ecg": EVOKED}, "ref", "form", "`form`")
    prepared = await editor.ask("prepareRename", "g.ecg", "as |ref")
    assert (prepared.placeholder, editor.covered("g.ecg", prepared.range)) == ("ref", "ref")


ICSI = {
    "g.grm": """
        schema Hop roles <gait>
        schema Other roles gait
        general construction <Verb> subcase of RootType meaning: Hop
        construction Word subcase of <Verb> form constraints self.f.orth <-- "*"
          meaning constraints self.m.<gait> <-- @<jump>
        construction ROOT constructional constituents top: RootType
        general construction RootType
        package idle
        general construction Idle subcase of <Verb> meaning constraints m.<gait> <-- @<jump>
        """,
    "h.grm": "schema Skip subcase of Hop constraints <gait> <-- @<jump>",
    "g.ont": "(type <jump>) (type leap sub <jump>)",
    "g.tokens": "hop :: Word :: self.m.<gait> <-- @<jump>",
    "g.morph": "Constructional\nBase :: , :: <Verb>\nMeaning\nBase :: self.m.<gait>, @<jump> :: <Verb>",
    "g.mappings": "@<jump> :: $jump",
}


@pytest.mark.parametrize("old", ["gait", "Verb", "jump"])
async def test_side_files_idle_packages_and_other_prefs(shared_editor, old):
    editor = shared_editor({})
    prefs = (
        write_prefs(editor.folder, "", forms="hop hop Base").read_text()
        + "MAPPING_PATH = g.mappings\n"
    )
    editor.write({"g.prefs": prefs, "h.prefs": prefs.replace("g.grm", "g.grm\nh.grm")})
    files = {
        name: re.sub(r"<(\w+)>", r"\1", re.sub(r"(?m)^ +", "", text).replace(f"<{old}>", "¶"))
        for name, text in ICSI.items()
    }
    files["h.grm"] = "package more\n" + files["h.grm"]
    await renames(editor, files, old, "words")  # a keyword, but not in these files
    with pytest.raises(JsonRpcException, match="cannot be written in"):
        await editor.ask("rename", "g.morph", "|" + old, new_name="a b")


REFUSALS = [
    ("schema |A\nschema B", "B", "already exists"),
    ("schema A roles |x\nschema B subcase of A roles y", "y", "`B` already has the role `y`"),
    ("schema |A\nschema B roles x constraints x <-- red", "red", "would change `B`"),
    ("construction |ROOT form orth <-- a", "Top", "built in"),
    ("construction |Top form orth <-- a", "ROOT", "would change what a complete analysis is"),
    (
        "schema S roles |x\nconstruction W form orth <-- a meaning: S evokes S as y x <-- b",
        "y",
        "cause an error",
    ),
    (
        "schema S roles |x\nschema T roles t: Unknown constraints t.x <-- a",
        "y",
        "unclear what `x` means",
    ),
    ("schema S roles |x constraints\n  x <-->\nschema T", "y", "unclear what `x` means"),
    ("schema S roles x constraints x <-- |red", "y", "no type, role"),
    ("schema S subcase of |Unknown", "T", "nothing defines"),
    ("schema |S", " ", "empty"),
    ("import std:core\nschema S subcase of |SourcePathGoal", "Way", "standard library"),
    ("import std:core\nschema S subcase of SourcePathGoal roles |goal", "end", "standard library"),
    (
        'schema S\nwords\n  meaning: S\n  "run"\nschema T subcase of |Run',
        "Go",
        "named after a word",
    ),
    ('general construction |N\nwords subcase of N\n  "cat"', "Noun", "would change `Cat-N`"),
]


async def test_refusals(shared_editor):
    editor = shared_editor({})
    editor.open("g.ecg", "")
    for source, new, reason in REFUSALS:
        editor.change("g.ecg", source.replace("|", ""))
        with pytest.raises(JsonRpcException, match=reason):
            await editor.ask("rename", "g.ecg", source, new_name=new)


async def test_an_error_elsewhere_does_not_prevent_a_rename(shared_editor):
    source = "schema S roles ¶ constraints ¶ <-- a\nschema T subcase of Unknown rols"
    await renames(shared_editor({}), {"g.ecg": source}, "x", "y")


@pytest.mark.parametrize(
    ("source", "old"),
    [
        ("schema Song roles ¶ next: Song\nxschema Singing meaning: Song\n  places singer(¶): 1\n  transition singer takes singer(next.¶) needs self.¶", "singer"),
        ("schema ¶ roles next\nxschema Song meaning: ¶\n  places a: 1\n  transition t takes a needs next: ¶ runs Song(next)", "Song"),
    ],
)  # fmt: skip
async def test_xschemas_follow_a_rename(shared_editor, source, old):
    await renames(shared_editor({}), {"a.ecg": source}, old, "other")


async def test_roles_and_schemas_in_an_x_schema(shared_editor):
    editor = shared_editor({})
    source = """
schema <Go> roles <mover> next: <Go>
xschema Go
  meaning: <Go>
  places
    mover(<mover>): 1
  transition mover
    takes mover(next.<mover>)
    needs next: <Go>
    runs Go(next)
"""
    for old in ("Go", "mover"):
        text = re.sub(r"<(\w+)>", r"\1", source.replace(f"<{old}>", "¶"))
        await renames(editor, {"g.ecg": text}, old, "new")
    editor.open("g.ecg", editor.text("g.ecg").replace("needs next: Go", "needs self.mover: :"))
    with pytest.raises(JsonRpcException, match="unclear"):
        await editor.ask("rename", "g.ecg", "roles |mover", new_name="new")


async def test_a_constituent_that_is_left_out(shared_editor):
    text = 'construction A form orth <-- "a"\nconstruction B constituents ¶: A meaning ignore ¶\n'
    await renames(shared_editor({}), {"g.ecg": text}, "part", "piece")


WEIGHED = """
schema Ball
  roles
    colour
schema Red
construction RedWord form orth <-- "red" meaning: Red
construction BallWord form orth <-- "ball" meaning: Ball
construction Phrase
  constituents
    quality: RedWord
    noun: BallWord
  form quality.f meets noun.f
  meaning noun.m.colour <--> quality.m
"""
WEIGHTS = """
//@ weight Phrase 1
//@ weight Phrase.quality RedWord 1
//@ weight Phrase.quality means Red 1
//@ weight Phrase.quality starts "red" 1
//@ weight Ball :colour Red 1
//@ weight * :colour * 1
"""


@pytest.mark.parametrize("name", ["Phrase", "quality", "RedWord", "Red", "Ball", "colour"])
async def test_weights_follow_a_name(shared_editor, name):
    texts = {"ecg.toml": "", "grammar.ecg": WEIGHED, "weights.ecg": WEIGHTS}
    files = {file: re.sub(rf"\b{name}\b", "¶", text) for file, text in texts.items()}
    await renames(shared_editor({}), files, name, "other")


async def test_a_role_is_renamed_in_the_pairs_of_a_map(shared_editor):
    text = (
        "schema Rising\n  roles\n    ¶\nschema Increase\n  roles\n    quantity\n"
        "map MoreIsUp\n  roles\n    source: Rising\n    target: Increase\n"
        "  pairs\n    source.¶ -> target.quantity\n"
    )
    await renames(shared_editor({}), {"a.ecg": text}, "mover", "riser")


FEATURES = """
schema Thing roles size
schema Big
general construction Noun constructional roles gender meaning: Thing
construction Double
  constituents noun: Noun
  meaning: Thing size <-- noun.m.size * noun.m.size
words
  subcase of Noun
"""


@pytest.mark.parametrize("name", ["gender", "size", "Big"])
async def test_the_names_in_features_and_calculations(shared_editor, name):
    lines = (f'  "w{n}", gender <-- "f", m.size <-- Big\n' for n in range(10))
    source = (FEATURES + "".join(lines)).replace(name, "¶")
    await renames(shared_editor({}), {"ecg.toml": "", "g.ecg": source}, name, "Other")


async def test_the_group_of_a_pattern_is_not_half_renamed(shared_editor):
    source = 'construction N form orth matches "(?<digits>[0-9]+)" meaning self.m <--> f.digits'
    editor = shared_editor({})
    editor.write({"ecg.toml": "", "g.ecg": source})
    with pytest.raises(JsonRpcException):
        await editor.ask("rename", "g.ecg", source[:-2] + "|", new_name="figures")


PARADIGMS = """
schema Sound roles vowel
general construction Stem constructional roles shape after: Sound
paradigm Sounds
  after.vowel <-- orth
    "a" becomes "back"
paradigm Noun subcase of Sounds
  noun: Stem
  shape <-- "free"
  shape <-- "bound"
    every "p" becomes "b"
words Noun
  "kapa"
  "oda", after.vowel <-- "front"
"""


@pytest.mark.parametrize("name", ["shape", "after", "vowel"])
async def test_the_names_in_the_features_of_a_paradigm(shared_editor, name):
    await renames(
        shared_editor({}), {"ecg.toml": "", "g.ecg": PARADIGMS.replace(name, "¶")}, name, "other"
    )
