"""Requests in a word list that is too long to look through."""

import pytest
from lsprotocol import types as lsp

from ecgc.lsp.long_lists import MOST_WORDS

pytestmark = pytest.mark.asyncio

SPECIAL = {700: '"heron": Bird', 1400: '"bank" as Shore', 2100: '"wren": Bird as Wren'}
LINES = [SPECIAL.get(number, f'"w{number}"') for number in range(MOST_WORDS + 400)]
WORDS = "".join(f"  {line}\n" for line in LINES)
TEXT = f"""schema Thing roles size
schema Bird subcase of Thing
general construction Noun
words
  subcase of Noun
  meaning: Thing
{WORDS}"""


async def opened(start):
    editor = await start({"g.ecg": TEXT})
    editor.open("g.ecg")
    return editor


async def test_names_in_its_lines_are_found_and_renamed(start):
    editor = await opened(start)
    (place,) = await editor.ask("definition", "g.ecg", '"heron": Bi|rd')
    assert editor.marked(place) == ("g.ecg", "schema [Bird] subcase of Thing")
    edit = await editor.ask("rename", "g.ecg", "schema Bi|rd", new_name="Fowl")
    assert editor.applied(edit) == {"g.ecg": TEXT.replace("Bird", "Fowl")}
    context = lsp.ReferenceContext(include_declaration=True)
    (place,) = await editor.ask("references", "g.ecg", "as Sh|ore", context=context)
    assert editor.marked(place) == ("g.ecg", '"bank" as [Shore]')


async def test_a_word_that_nothing_names_is_described_and_offered(start):
    editor = await opened(start)
    hover = await editor.ask("hover", "g.ecg", '"w12|34"')
    assert "schema W1234\n  subcase of Thing" in hover.contents.value
    found = await editor.client.workspace_symbol_async(lsp.WorkspaceSymbolParams("Shore"))
    assert [symbol.name for symbol in found] == ["Shore", "Shore-Noun"]
    editor.change("g.ecg", TEXT.replace('"w1500"', '"w1500": Sho'))
    offered = await editor.ask("completion", "g.ecg", '"w1500": Sho|')
    assert "Shore" in [item.label for item in offered.items]


async def test_the_outline_has_the_list_and_not_its_words(start):
    editor = await opened(start)
    symbols = await editor.ask("documentSymbol", "g.ecg")
    assert [symbol.name for symbol in symbols] == ["Thing", "Bird", "Noun", "words Noun"]
    assert editor.covered("g.ecg", symbols[-1].range) == TEXT[TEXT.index("words") : -1]
