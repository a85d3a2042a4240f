import pytest
from lsprotocol import types as lsp

from ecgc.lsp.semantic_tokens import LEGEND

pytestmark = pytest.mark.asyncio

FILES = {
    "ecg.toml": "",
    "zoo.ont": "(type beast)\n",
    "a.ecg": """\
        // Something *done*.
        // By someone.
        schema Act
          roles
            actor: @beast  // who does it
        schema Nap
          subcase of Act
          roles
            bed
        schema Film roles actor
        """,
    "b.ecg": """\
        construction Naps
          form orth <-- "naps"
          meaning: Nap
        construction Clause
          constituents
            verb: Naps
          meaning
            verb_m.bed <-- soft
            verb.m.actor <-- @beast
        schema Broken rols
        """,
}


async def test_definitions_and_references(start):
    editor = await start(FILES)
    editor.open("b.ecg")
    for place, wanted in {
        "meaning: N|ap": ("a.ecg", "schema [Nap]"),
        "m.actor|": ("a.ecg", "[actor]: @beast  // who does it"),
        "|verb_m": ("b.ecg", "[verb]: Naps"),
        "|@beast": ("zoo.ont", "(type [beast])"),
    }.items():
        assert list(map(editor.marked, await editor.ask("definition", "b.ecg", place))) == [wanted]
    assert not await editor.ask("definition", "b.ecg", "s|oft")
    found = await editor.ask("references", "b.ecg", "m.a|ctor", context=lsp.ReferenceContext(True))
    assert [name for name, _ in map(editor.marked, found)] == ["a.ecg", "b.ecg"]
    found = await editor.ask(
        "references", "a.ecg", "schema N|ap", context=lsp.ReferenceContext(False)
    )
    assert list(map(editor.marked, found)) == [("b.ecg", "meaning: [Nap]")]
    found = await editor.ask("documentHighlight", "b.ecg", "|verb:")
    assert [editor.covered("b.ecg", h.range) for h in found] == ["verb", "verb_m", "verb"]


async def test_an_import_leads_to_the_standard_library(start):
    editor = await start({"g.ecg": "import std:core\n"})
    found = await editor.ask("definition", "g.ecg", "co|re")
    assert found and all("/core" in location.uri for location in found)


async def test_hover_has_what_is_inherited_and_the_comment(start):
    editor = await start(FILES)

    async def hover(name, place):
        return (await editor.ask("hover", name, place)).contents.value

    assert await hover("b.ecg", ": N|ap\n") == (
        "```ecg\nschema Nap\n  subcase of Act\n  roles\n    actor: @beast  // from Act\n    bed\n```"
    )
    assert (await hover("a.ecg", "of A|ct")).endswith("Something \\*done\\*.\nBy someone.")
    assert (
        await hover("b.ecg", ".a|ctor")
        == "```ecg\nactor: @beast  // role of Act\n```\n\nwho does it"
    )
    assert await editor.ask("hover", "b.ecg", "const|ruction") is None


async def test_a_plain_client_gets_plain_answers(start):
    editor = await start(FILES, like=None)
    assert (await editor.ask("hover", "a.ecg", "of A|ct")).contents.value.startswith("schema Act\n")
    found = await editor.ask("documentSymbol", "a.ecg")
    assert [(s.name, s.container_name) for s in found[:2]] == [("Act", None), ("actor", "Act")]


async def test_symbols_and_folds(start):
    editor = await start(FILES)
    editor.open("b.ecg")
    found = await editor.ask("documentSymbol", "b.ecg")
    assert {s.name: [c.name for c in s.children] for s in found} == {
        "Naps": [],
        "Clause": ["verb"],
        "Broken": [],
    }
    found = await editor.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("np"))
    assert [editor.marked(s.location) for s in found] == [
        ("a.ecg", "schema [Nap]"),
        ("b.ecg", "construction [Naps]"),
    ]
    folds = {name: await editor.ask("foldingRange", name) for name in ("a.ecg", "b.ecg")}
    assert [(f.start_line, f.end_line) for f in folds["a.ecg"]] == [
        (0, 1),
        (2, 4),
        (3, 4),
        (5, 8),
        (7, 8),
    ]
    assert [(f.start_line, f.end_line) for f in folds["b.ecg"]] == [(0, 2), (3, 8), (4, 5), (6, 8)]


async def test_type_hierarchy(start):
    editor = await start(FILES)
    (nap,) = await editor.ask("prepareTypeHierarchy", "b.ecg", ": N|ap\n")
    (act,) = await editor.client.type_hierarchy_supertypes_async(
        lsp.TypeHierarchySupertypesParams(nap)
    )
    assert editor.marked(act) == ("a.ecg", "schema [Act]")
    below = await editor.client.type_hierarchy_subtypes_async(lsp.TypeHierarchySubtypesParams(act))
    assert list(below) == [nap]


async def test_semantic_tokens(start):
    editor = await start({})
    editor.open(
        "g.ecg",
        "/* 😀\r\n*/ schema 𝒜 roles optional: 𝒜\r\nconstruction AS constituents x: AS meaning: 𝒜 x_m <-- 𝒜",
    )
    data = (await editor.ask("semanticTokens/full", "g.ecg")).data
    found, line, column = [], 0, 0
    for lines, offset, length, type, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + lines, offset + (0 if lines else column)
        range = lsp.Range(lsp.Position(line, column), lsp.Position(line, column + length))
        found.append(f"{editor.covered('g.ecg', range)}={LEGEND.token_types[type]}")
    assert " ".join(found) == (
        "/* 😀=comment */=comment schema=keyword 𝒜=struct roles=keyword optional=property 𝒜=struct "
        "construction=keyword AS=class constituents=keyword x=parameter AS=class meaning=keyword "
        "𝒜=struct x_m=parameter <--=operator 𝒜=struct"
    )
