"""Pages of words and parsing in part give just what parsing every line gives."""

import pickle
import random
from functools import cache
from pathlib import Path

import attrs
import pytest

import ecgc
from ecgc.syntax import IncrementalParser, incremental, parse
from ecgc.syntax.pages import TextPage
from ecgc.syntax.parser import joined, read_sections
from ecgc.syntax.word_sequence import Words

ROOT = Path(__file__).parents[2]
LINES = [
    *['  "w{}"'] * 12,
    '  "w{}": Thing',
    '  "w{}" as as',
    '  "w {}" : `a b` AS Form , past "x\\"y",plural "é"  ',
    '  "w{}"  //@ count 3',
    '  "w//{}", past "//" // "no" word',
    '  //@ count 2\n  "w{}"',
    '\n// margin\n\n  "w{}"',
]
ODD_LINES = [
    '    "w{}"',
    '  "w{}"\n    // deep',
    '  "w{}"\n  , past "x"',
    '  "w{}" /* a\n  "b" */',
    '  "w{}" "v"',
    '  "w{}",\n past\n  "x"',
]
KEYS = [
    *'\n\n\n\n "`:,x.@(',
    *["/*", "*/", "//", "\r\n", "\n  ", "\nschema ", "\nwords\n", "roles ", "general ", " as "],
    *["\n  meanign: ", "<-->", "\n//@ count 1\n", "\n    // low\n", "\nconstruction A\n"],
]


def word_list(chance, size):
    lines = (chance.choice(ODD_LINES if chance.random() < 0.03 else LINES) for _ in range(size))
    return "words\n  subcase of N\n" + "".join(f"{x.format(n)}\n" for n, x in enumerate(lines))


@cache
def speller(kind):
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind)]
        return lambda value: [kind, *[spelled_out(getattr(value, name)) for name in names]]
    if issubclass(kind, tuple | list | Words):
        return lambda value: list(map(spelled_out, value))
    return lambda value: value


def spelled_out(value):
    """With the places and blank lines that equality passes over."""
    return speller(type(value))(value)


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr("ecgc.syntax.pages.PAGE_SIZE", 7)


@pytest.mark.parametrize("seed", range(10))
def test_pages_hold_the_words_that_parsing_each_line_gives(seed):
    text = word_list(random.Random(seed), 200)
    module, problems = parse(text)
    plainly = joined(read_sections(text, "<text>", False, None), "<text>")
    assert spelled_out((module, problems)) == spelled_out(plainly)
    assert not problems
    words, nodes = module.items[0].words, plainly[0].items[0].words
    assert any(isinstance(page, TextPage) for page in words.pages)
    assert [entry for page in words.pages for entry in page.entries] == [*nodes.pages[0].entries]
    assert spelled_out(words[::-1]) == spelled_out(nodes[::-1])
    assert pickle.loads(pickle.dumps(module)) == module == plainly[0]
    assert module != parse(text.replace("w100", "other").replace("w101", "other") + ' "z"')[0]
    assert parse(ecgc.format_source(text))[0] == module


@pytest.mark.parametrize("seed", range(8))
def test_any_edits_give_what_a_whole_parse_gives(seed):
    chance = random.Random(seed)
    sample = (ROOT / "tests/editors/sample.ecg").read_text("utf-8")
    text = clean = sample + word_list(chance, 60) + sample + word_list(chance, 40)
    file = "g.grm" if seed % 4 == 3 else "g.ecg"
    parser = IncrementalParser(file)
    for _ in range(60):
        text = clean if chance.random() < 0.2 else text
        start = chance.randrange(len(text) + 1)
        start = (
            text.rfind("\n", 0, start) + chance.choice([0, 1]) if chance.random() < 0.4 else start
        )
        end = start + chance.choice([0, 0, 0, 1, 1, 5, 200])
        text = text[: max(start, 0)] + chance.choice([*KEYS, "", "", ""]) + text[max(end, 0) :]
        assert spelled_out(parser.parse(text)) == spelled_out(parse(text, file))


def test_only_the_changed_stretch_is_read_again(monkeypatch):
    schemas = "".join(f"schema S{n}\n  roles\n    a: S0\n" for n in range(300))
    text = schemas + "words\n" + "".join(f'  "w{n}"\n' for n in range(300))
    parser, read = IncrementalParser(), []
    before, _ = parser.parse(text)

    def watched(text, *rest):
        read.append(text)
        return read_sections(text, *rest)

    monkeypatch.setattr(incremental, "read_sections", watched)
    text = text.replace("S150\n", "S150\n\n")
    after, _ = parser.parse(text)
    assert sum(map(len, read)) < len(schemas) / 20
    assert after.items[100] is before.items[100]
    assert after.items[200].span.line == before.items[200].span.line + 1
    last, _ = parser.parse(text.replace('"w150"', '"w150"\n  "new"'))
    old = [page.entries for page in before.items[-1].words.pages]
    pages = [page for page in last.items[-1].words.pages if isinstance(page, TextPage)]
    assert sum(len(p) for p in pages if not any(p.entries is each for each in old)) == 8
