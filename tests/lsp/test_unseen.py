"""Edits to files that the editor changes without telling the server."""

import os

import pytest
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio

FILES = {
    "ecg.toml": '[grammar]\nontologies = ["a.ont"]\n',
    "a.ont": "(type animal)\n(type cat sub animal) (type dog sub animal)\n",
    "g.ecg": "schema Pen roles any: @animal pet: @dog\n",
}


async def rename(editor, place, name):
    return editor.applied(await editor.ask("rename", "g.ecg", place, new_name=name))


@pytest.mark.parametrize("cure", ["save", "open"])
async def test_a_second_edit_waits_until_the_first_can_be_seen(start, cure):
    editor = await start(FILES)
    os.utime(editor.folder / "a.ont", (1, 1))
    editor.open("g.ecg")
    texts = await rename(editor, "@ani|mal", "creature")
    editor.change("g.ecg", texts["g.ecg"])
    editor.change("g.ecg", texts["g.ecg"].replace("any: @creature", ""))
    with pytest.raises(JsonRpcException, match=r"a\.ont.*save it"):
        await rename(editor, "@d|og", "hound")
    if cure == "save":
        editor.write({"a.ont": texts["a.ont"]})
    else:
        editor.open("a.ont", texts["a.ont"])
    assert (await rename(editor, "@d|og", "hound"))["a.ont"] == texts["a.ont"].replace(
        "dog", "hound"
    )


async def test_an_edit_that_was_not_made_hinders_nothing(start):
    editor = await start(FILES)
    editor.open("g.ecg")
    await rename(editor, "@ani|mal", "creature")
    editor.change("g.ecg", FILES["g.ecg"] + "\n")
    assert "hound" in (await rename(editor, "@d|og", "hound"))["a.ont"]


async def test_an_open_buffer_whose_change_is_not_yet_reported_is_not_edited(start):
    editor = await start(FILES)
    editor.open("a.ont")
    editor.open("g.ecg")
    editor.change("g.ecg", (await rename(editor, "@ani|mal", "creature"))["g.ecg"])
    with pytest.raises(JsonRpcException, match=r"a\.ont"):
        await rename(editor, "@d|og", "hound")
