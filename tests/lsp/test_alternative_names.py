"""The language server knows each name among alternatives, and those of repeated roles."""

import re

import pytest
from lsprotocol.types import Position

pytestmark = pytest.mark.asyncio(loop_scope="module")

GRAMMAR = """schema Agreement
  dimension Nominative | Dative
  dimension Masculine | Feminine
schema Cat roles size
schema Box
  roles
    size
    repeated contents: Cat | Box
general construction Word
  constructional roles agreement: Agreement
  meaning: Cat | Box
construction Pronoun subcase of Word form orth <-- "es"
words
  subcase of Word
  "der", agreement <-- Nominative & Masculine | Dative & Feminine
construction Phrase
  constituents
    word: Word
    last: Pronoun | Word
  constraints
    word != Pronoun
    word.agreement != Dative | Feminine
  meaning: Box
    contents includes word.m
    contents includes Cat
    word.m.size <-- "big" | "small"
"""


@pytest.mark.parametrize("name", ["Dative", "Feminine", "Cat", "Pronoun", "contents", "size"])
async def test_a_rename_reaches_each_place(shared_editor, name):
    editor = shared_editor({"ecg.toml": "", "g.ecg": GRAMMAR})
    for place in re.finditer(name, GRAMMAR):
        *above, line = GRAMMAR[: place.start()].split("\n")
        cursor = Position(len(above), len(line))
        edit = await editor.ask("rename", "g.ecg", position=cursor, new_name="Other")
        assert editor.applied(edit) == {"g.ecg": GRAMMAR.replace(name, "Other")}


@pytest.mark.parametrize(
    ("line", "offered", "not_offered"),
    [
        ("schema X roles r: Cat & |", "Box", "Pronoun"),
        ("construction X constituents c: Word & |", "Pronoun", "Box"),
        ("construction X meaning: Box size != |", "Dative", ""),
    ],
)
async def test_an_alternative_is_completed_like_the_first(
    shared_editor, line, offered, not_offered
):
    editor = shared_editor({"ecg.toml": "", "g.ecg": GRAMMAR, "new.ecg": ""})
    editor.open("new.ecg")
    editor.change("new.ecg", line.replace("|", ""))
    labels = {item.label for item in (await editor.ask("completion", "new.ecg", line)).items}
    assert offered in labels
    assert not_offered not in labels
