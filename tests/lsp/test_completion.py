import pytest
from support import PETS, write_prefs

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCHEMAS = {"Thing", "Animal", "Cat", "Yarn", "Colour", "Act", "Nap", "Grab"}
PHRASE = "construction P\n  constituents\n    verb: Grabs\n    np: NP\n"
FILES = {"ecg.toml": "", "pets.ecg": PETS, "new.ecg": ""}


async def offers(editor, text, name="new.ecg", keywords=False):
    editor.change(name, text.replace("|", ""))
    found = await editor.ask("completion", name, text)
    return {item.label for item in found.items if (item.detail == "keyword") == keywords}


async def test_types_of_the_kind_that_fits(shared_editor):
    editor = shared_editor(FILES)
    editor.open("new.ecg")
    for text in (
        "schema X subcase of |",
        "schema X\n  subcase of Cat, A|",
        "schema X roles\n  a: |\n  b",
        "schema X evokes |",
    ):
        assert await offers(editor, text) == SCHEMAS | {"X"}
    for text in (PHRASE + "  meaning: |", PHRASE + "  meaning\n    roles r: |", 'words\n  "x": |'):
        assert await offers(editor, text) - {"X"} == SCHEMAS
    for text in (
        "construction X subcase of |",
        PHRASE + "    optional more: N|\n  form",
        "paradigm V\n  base: |",
    ):
        found = await offers(editor, text)
        assert {"Noun", "NP"} <= found and "Thing" not in found
    assert "core" in await offers(editor, "import std:|")


async def test_roles_along_a_chain_on_a_broken_line(shared_editor):
    editor = shared_editor(FILES)
    editor.open("new.ecg")
    for line, wanted in {
        "verb.|": {"f", "m"},
        "np.|": {"det", "colour", "noun", "f", "m"},
        "verb.m.|": {"actor", "prey"},
        "verb_m.pr|": {"actor", "prey"},
        "np.m <--> verb.m.prey.|": {"number"},
        "ignore np.colour.m.bearer.|": {"number"},
        "self.m.|": {"actor", "prey"},  # known only by the identification below
        "|": {"verb", "np", "f", "m", "actor", "prey"},
        "np.f.|": {"orth", "text"},
        "nothing.|": set(),
        "// verb.|": set(),
        'np.m.number <-- "verb.|': set(),
    }.items():
        text = f"schema Broken rols\n{PHRASE}  meaning\n    constraints\n      {line}\n      self.m <--> verb.m\n"
        assert await offers(editor, text) == wanted, line


async def test_keywords_where_they_fit(shared_editor):
    editor = shared_editor(FILES)
    editor.open("new.ecg")
    assert {"schema", "construction"} <= await offers(editor, "sch|", keywords=True)
    assert {"subcase of", "roles"} <= await offers(editor, "schema X\n  |", keywords=True)
    assert {"before", "meets", "joins"} <= await offers(
        editor, PHRASE + "  form\n    verb.f |", keywords=True
    )
    assert not await offers(editor, "schema X subcase of |", keywords=True)


async def test_the_typed_part_is_replaced_by_a_name_in_backticks(shared_editor):
    editor = shared_editor({})
    text = "schema 𝒜 roles `first one`\nschema B roles `a.b`: 𝒜 constraints /* 😀 */ `a.b`.`fi"
    editor.open("g.ecg", text)
    (item,) = (await editor.ask("completion", "g.ecg", "`a.b`.`fi|")).items
    assert editor.edited("g.ecg", [item.text_edit]) == text + "rst one`"


async def test_a_long_list_is_narrowed_by_what_is_typed(shared_editor):
    editor = shared_editor({})
    editor.open(
        "g.ecg", "".join(f"schema S{i}\n" for i in range(1000)) + "schema T subcase of S999"
    )
    found = await editor.ask("completion", "g.ecg", "of S999|")
    assert found.is_incomplete and [item.label for item in found.items] == ["S999"]


async def test_by_icsi_rules_and_in_side_files(shared_editor):
    editor = shared_editor({})
    source = "schema Hop roles gait\ngeneral construction Verb meaning: Hop constraints\n  self.m.gait <-- @jump\n"
    write_prefs(editor.folder, source, "(type jump)")
    for name in ("g.grm", "g.tokens", "g.ont"):
        editor.open(name)
    assert await offers(editor, "hop :: Verb :: self.m.|", "g.tokens") == {"gait"}
    assert "Verb" in await offers(editor, "hop :: |", "g.tokens")
    assert "jump" in await offers(editor, "(type jump) (type leap sub |", "g.ont")
    assert await offers(editor, source + "  |", "g.grm") == {"f", "m"}
    assert "@jump" in await offers(editor, source + "  m.gait <-- @|", "g.grm")
    unloaded = source + "package idle\nschema Skip subcase of Hop constraints\n  |"
    assert await offers(editor, unloaded, "g.grm") == {"gait"}


async def test_in_an_x_schema(shared_editor):
    editor = shared_editor(FILES)
    editor.open("new.ecg")
    net = "xschema Grabbing\n  meaning: Grab\n  places\n"
    assert await offers(editor, net + "    held(prey.|") == {"number"}
    assert await offers(editor, net + "    held(prey, |") == {"actor", "prey"}
    assert "Grabbing" in await offers(editor, net + "xschema Other subcase of |")
