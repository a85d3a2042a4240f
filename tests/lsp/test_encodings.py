"""Projects whose files are not in UTF-8."""

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

pytestmark = pytest.mark.asyncio

PREFS = "FILE_ENCODING = {}\nIMPORT_PATHS = .\n"
FIRST = "schema Thing\n"
ENCODINGS = [("ISO-8859-1", "Caña"), ("GBK", "东西"), ("UTF-16", "Caña")]


async def project(start, encoding, name):
    """An editor with the file that defines `Thing` open, and the text of a file that uses it."""
    editor = await start({"p.prefs": PREFS.format(encoding)})
    second = f"schema {name} subcase of Thing\n"
    for file, text in {"a.grm": FIRST, "b.grm": second}.items():
        (editor.folder / file).write_bytes(text.encode(encoding))
    editor.open("a.grm", FIRST)
    return editor, second


@pytest.mark.parametrize(("encoding", "name"), ENCODINGS)
async def test_places_in_a_closed_file_are_right(start, encoding, name):
    editor, second = await project(start, encoding, name)
    context = lsp.ReferenceContext(include_declaration=False)
    (use,) = await editor.ask("references", "a.grm", "Th|ing", context=context)
    assert use.uri == editor.uri("b.grm")
    assert second[use.range.start.character : use.range.end.character] == "Thing"


@pytest.mark.parametrize(("encoding", "name"), ENCODINGS)
async def test_a_rename_waits_until_the_editor_has_read_the_file_rightly(start, encoding, name):
    editor, second = await project(start, encoding, name)
    with pytest.raises(JsonRpcException, match=r"open b\.grm first"):
        await editor.ask("rename", "a.grm", "Th|ing", new_name="Item")
    editor.open("b.grm", second.replace(name, "X /* \ufffd */"))
    with pytest.raises(JsonRpcException, match=r"lost characters of b\.grm"):
        await editor.ask("rename", "a.grm", "Th|ing", new_name="Item")
    editor.change("b.grm", second)
    edit = await editor.ask("rename", "a.grm", "Th|ing", new_name="Item")
    wanted = {"a.grm": "schema Item\n", "b.grm": f"schema {name} subcase of Item\n"}
    assert editor.applied(edit) == wanted


async def test_a_name_that_the_encoding_lacks_is_refused(start):
    editor, _ = await project(start, "ISO-8859-1", "Cane")
    with pytest.raises(JsonRpcException, match=r"cannot be saved in a\.grm"):
        await editor.ask("rename", "a.grm", "Th|ing", new_name="东西")


async def test_a_file_that_cannot_be_read_stops_a_rename(start):
    editor = await start({"ecg.toml": "", "a.ecg": FIRST})
    (editor.folder / "b.ecg").write_bytes("schema Cane subcase of Thing".encode("utf-16"))
    with pytest.raises(JsonRpcException, match=r"may also stand in b\.ecg"):
        await editor.ask("rename", "a.ecg", "Th|ing", new_name="Item")
