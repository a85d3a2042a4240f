"""Intents whose slots are tagged word by word, as in SNIPS and ATIS.

A folder has a line for each sentence in `seq.in`, `seq.out` and `label`. Any other file has a row
of those three for each sentence, or a line for each word, with the intent in a comment, in a
column, or on a line of its own:

# intent = PlayMusic
play    O
Abba    B-artist
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from ecgc.corpus import tables, writing
from ecgc.corpus.formats.terms import noting
from ecgc.corpus.tables import Row
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning import Item, Meaning, Role
from ecgc.meaning.entries import malformed

FILES = ("seq.in", "seq.out", "label")

_TAG = re.compile(r"O|[BIESLU]-\S+")
_TAGS = re.compile(r"(O|[BIESLU]-[^\s,;]+)( (O|[BIESLU]-[^\s,;]+))*")
_SENTENCE_HEADINGS = ("sentence", "utterance", "text", "words", "tokens")
_INTENT_HEADINGS = ("intent", "label")
_TAG_HEADINGS = ("tag", "tags", "slot", "slots")
_COMMENT = re.compile(r"#\s*(?:([\w.-]+)\s*[=:]\s*(.*)|.*)")
_TAG_HINT = "a slot is `B-NAME` and then any `I-NAME`; other words are `O`"
_INTENT_HINT = "write `# intent = NAME` above the words, or the name alone on a line below them"
_ROW_HINT = (
    "a row has the sentence, and then its intent and its tags; for other columns or another order,"
    " write `text` and `intent` in a header"
)


class _Line(NamedTuple):
    text: str
    span: Span


class _Slot(NamedTuple):
    name: str
    words: list[str]


def files_of(path: Path) -> list[Path]:
    """The three files of a folder, if the path is that folder or one of them. Or else none."""
    if path.is_dir():
        return [path / name for name in FILES]
    return [path.with_name(name) for name in FILES] if path.name in FILES else []


def folder_entries(contents: Sequence[Sequence[str]], files: Sequence[str]) -> Iterator[str]:
    """From the lines of the three `FILES`. After the last, `InputError` reports bad sentences."""
    columns = [list(_filled(lines, file)) for lines, file in zip(contents, files, strict=True)]
    if len(set(map(len, columns))) > 1:
        sizes = ", ".join(f"{len(c):,} in `{name}`" for name, c in zip(FILES, columns, strict=True))
        message = f"the sentences number {sizes}"
        hint = "each of the three files has one line for each sentence, in the same order"
        shortest = min(zip(map(len, columns), files, strict=True))[1]
        raise InputError(Diagnostic("bad-table", message, Span(shortest), hint=hint))
    problems: list[Diagnostic] = []
    for sentence, tagging, intent in zip(*columns, strict=True):
        with noting(problems):
            yield _tagged_entry(intent.text, sentence.text, tagging)
    if problems:
        raise InputError(*problems)


def _filled(lines: Iterable[str], file: str) -> Iterator[_Line]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    return (_Line(line.strip(), Span.of_line(file, number, line)) for number, line in numbered)


def entries(lines: Sequence[str], file: str) -> Iterator[str]:
    """From a file of columns. After the last sentence, `InputError` reports the bad ones."""
    lines = tables.with_tabs(_TAGS, lines, file)
    filled = list(_filled(lines, file))
    if any(_are_tags(cell) and " " in cell for line in filled for cell in _cells(line)):
        yield from _row_entries(tables.rows_with(_TAGS, lines, file))
        return
    if filled and _is_header(filled[0]):
        lines = [""] * filled[0].span.line + list(lines[filled[0].span.line :])
    problems: list[Diagnostic] = []
    numbered = enumerate(lines, 1)
    for is_filled, run in groupby(numbered, lambda pair: bool(pair[1].strip())):
        block = [_Line(line.strip(), Span.of_line(file, number, line)) for number, line in run]
        if is_filled and not all(map(_is_comment, block)):
            with noting(problems):
                yield _block_entry(block)
    if problems:
        raise InputError(*problems)


def _is_header(line: _Line) -> bool:
    cells = _cells(line)
    return len(cells) > 1 and cells[-1].casefold() in _TAG_HEADINGS and not _is_comment(line)


def _row_entries(rows: Sequence[Row]) -> Iterator[str]:
    """From a table with a row for each sentence: its words, its intent and its tags."""
    top = list(takewhile(lambda row: not _has_a_tag(row), rows))  # a title, and then a header
    header = [name.casefold() for name in top[-1].cells] if top else []
    named = [
        next((header.index(name) for name in headings if name in header), None)
        for headings in (_SENTENCE_HEADINGS, _INTENT_HEADINGS)
    ]
    columns = [*named, tables.column_of(_TAGS, rows)]
    is_named = None not in columns and len(set(columns)) == len(columns)
    problems: list[Diagnostic] = []
    for cells, span in rows[len(top) :]:
        if is_named:
            by_column = dict[int | None, str](enumerate(cells))
            cells = [by_column.get(column, "") for column in columns]
        with noting(problems):
            yield _row_entry(cells, span)
    if problems:
        raise InputError(*problems)


def _has_a_tag(row: Row) -> bool:
    return any(_TAG.fullmatch(word) for cell in row.cells for word in cell.split())


def _row_entry(cells: Sequence[str], span: Span) -> str:
    cells = [cell for cell in cells if cell]
    if len(cells) != 3 or not any(map(_are_tags, cells[1:])):
        raise malformed("this line is not a row of the table", span, _ROW_HINT)
    sentence, intent, tagging = cells if _are_tags(cells[2]) else (cells[0], cells[2], cells[1])
    return _tagged_entry(intent, sentence, _Line(tagging, span))


def _are_tags(cell: str) -> bool:
    return all(map(_TAG.fullmatch, cell.split()))


def _tagged_entry(intent: str, sentence: str, tagging: _Line) -> str:
    words, tags = sentence.split(), tagging.text.split()
    if len(words) != len(tags):
        message = f"the words number {len(words)} and the tags {len(tags)}"
        raise malformed(message, tagging.span, f"the sentence is `{sentence}`")
    return _entry(intent, words, [_Line(tag, tagging.span) for tag in tags])


def _cells(line: _Line) -> list[str]:
    if "\t" not in line.text:
        return line.text.split()
    cells = [cell.strip() for cell in line.text.split("\t") if cell.strip()]
    # A word can have quotation marks of its own, but a tag cannot.
    is_quoted = cells[-1].startswith('"') or '""' in cells[0]
    return [tables.unquoted(cell) or cell for cell in cells] if is_quoted else cells


def _is_comment(line: _Line) -> bool:
    """`#` can also be a word, which then has a tag."""
    cells = _cells(line)
    is_word = (
        len(cells) > 1 and _TAG.fullmatch(cells[-1]) and not re.match(r"#\s+\S+\s+", line.text)
    )
    return cells[0].startswith(("#", "-DOCSTART-")) and not (is_word and cells[0][0] == "#")


def _block_entry(block: list[_Line]) -> str:
    comments = (_COMMENT.fullmatch(" ".join(_cells(line))) for line in block if _is_comment(line))
    intents = [found[2] for found in comments if found and (found[1] or "").lower() == "intent"]
    rows = [(_cells(line), line.span) for line in block if not _is_comment(line)]
    for end in (-1, 0):
        if not intents and len(rows) > 1 and len(rows[end][0]) == 1:
            intents = rows.pop(end)[0]
    if all(len(cells) > 2 and cells[0].isdecimal() for cells, _ in rows):
        rows = [(cells[1:], span) for cells, span in rows]
    for cells, span in rows:
        if len(cells) < 2:
            raise malformed("this word has no tag", span, _TAG_HINT)
    in_column = {cells[-2] if len(cells) > 2 else None for cells, _ in rows}
    if not intents and len(in_column) == 1:
        intents = list(filter(None, in_column))
    if len(set(intents)) > 1:
        hint = "leave a blank line between two sentences"
        raise malformed("this sentence has several intents", block[0].span, hint)
    if not intents or not intents[0]:
        raise malformed("this sentence has no intent", block[0].span, _INTENT_HINT)
    tags = [_Line(cells[-1], span) for cells, span in rows]
    return _entry(intents[0], [cells[0] for cells, _ in rows], tags)


def _entry(intent: str, words: Sequence[str], tags: Sequence[_Line]) -> str:
    roles = (Role(slot.name, " ".join(slot.words), constant=True) for slot in _slots(words, tags))
    meaning = Meaning({"x0": Item(intent, tuple(roles))}, ("x0",))
    return writing.entry({"snt": " ".join(words)}, meaning)


def _slots(words: Sequence[str], tags: Sequence[_Line]) -> list[_Slot]:
    """An `I-` that has nothing to go on from begins a slot, as in the older kind of tagging."""
    slots: list[_Slot] = []
    open_slot = None
    for word, (tag, span) in zip(words, tags, strict=True):
        if not _TAG.fullmatch(tag):
            raise malformed(f"`{tag}` is no tag", span, _TAG_HINT)
        kind, _, name = tag.partition("-")
        if kind in "IEL" and name == open_slot:
            slots[-1].words.append(word)
        elif name:
            slots.append(_Slot(name, [word]))
        open_slot = name if kind in "BI" else None
    return slots
