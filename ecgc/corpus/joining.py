"""Scenes that are kept apart from their words, and a table of utterances that has the words."""

import re
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from unicodedata import normalize

from ecgc.corpus import writing
from ecgc.corpus.documents import Document
from ecgc.corpus.model import InputToken
from ecgc.corpus.reading import lines_of
from ecgc.corpus.tables import QUOTING_HINT, Row, csv_rows
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning.entries import malformed

COLUMNS = ("id", "gloss")
"""As childes-db names them."""


def spoken(gloss: str) -> str:
    """A gloss as it is heard: without the `_` and `+` by which CHILDES ties words together."""
    return " ".join(re.sub("[_+]", " ", normalize("NFC", gloss)).split())


def checksum(sentence: str) -> str:
    """Four hex digits by which a scene recognizes its sentence without holding the words."""
    return f"{zlib.crc32(sentence.encode()) & 0xFFFF:04x}"


def joined(scenes: Document, table: Path) -> list[str]:
    """The passages, each under its `::snt` line. Those that have one stay as they are."""
    silent = [token for token in scenes.tokens if token.utterance is None]
    nameless = [token.span for token in silent if not token.metadata.get("id")]
    if nameless:
        raise malformed(
            "this graph has neither a `::snt` nor an `::id` to find one by", nameless[0]
        )
    wanted = {token.metadata["id"] for token in silent}
    sentences = _sentences(table, wanted)
    misfits = [token for token in silent if _fault(token, sentences)]
    if misfits:
        token = misfits[0]
        message = f"`{table}` {_fault(token, sentences)} `{token.metadata['id']}`"
        hint = f"{len(misfits)} of {len(silent)} scenes do not fit; this may be another edition"
        raise InputError(Diagnostic("other-transcripts", message, token.span, hint=hint))
    return [
        passage
        if token.utterance
        else f"{writing.comment('snt', sentences[token.metadata['id']])}\n{passage}"
        for token, passage in zip(scenes.tokens, scenes.passages, strict=True)
    ]


def _fault(token: InputToken, sentences: dict[str, str]) -> str | None:
    sentence = sentences.get(token.metadata["id"])
    if not sentence:
        return "has no utterance"
    if token.metadata.get("checksum") not in (None, checksum(sentence)):
        return "has other words for the utterance"
    return None


def _sentences(table: Path, wanted: set[str]) -> dict[str, str]:
    """The words of the wanted ids. A row that leaves any doubt about them is an error."""
    rows = _rows(table)
    header, header_span = next(rows)
    if any(_names(header).count(name) != 1 for name in COLUMNS):
        raise _bad_table("the header must have `id` and `gloss` once each", header_span)
    id_column, gloss_column = map(_names(header).index, COLUMNS)
    sentences: dict[str, str] = {}
    first_lines: dict[str, int] = {}
    for cells, span in rows:
        id = cells[id_column].strip() if id_column < len(cells) else ""
        if not id or cells == header:
            continue
        # Some programs end each row with the mark, which is harmless only after the gloss.
        overlong = any(map(str.strip, cells[len(header) :])) or (
            len(cells) > len(header) > gloss_column + 1
        )
        if overlong or (id in wanted and len(cells) < len(header)):
            message = f"the cells of this row number {len(cells)}, and the header's {len(header)}"
            raise _bad_table(message, span, QUOTING_HINT)
        if id in first_lines:
            message = f"the id `{id}` has come before, at line {first_lines[id]}"
            raise _bad_table(message, span, "keep one row for each id")
        first_lines[id] = span.line
        if id in wanted:
            sentences[id] = spoken(cells[gloss_column])
    return sentences


def _rows(table: Path) -> Iterator[Row]:
    """From the header on: the first line with both columns, which shows what mark parts them."""
    lines = enumerate(lines_of(table), 1)
    for start, line in lines:
        for mark in ",;\t":
            if set(_names(line.split(mark))).issuperset(COLUMNS):
                rest = chain([line], (later for _, later in lines))
                return csv_rows(rest, mark, str(table), start)
    message = "this table has no header with the columns `id` and `gloss`"
    raise _bad_table(message, Span(str(table)))


def _names(header: list[str]) -> list[str]:
    return [name.strip().strip('"').casefold() for name in header]


def _bad_table(message: str, span: Span, hint: str | None = None) -> InputError:
    hint = hint or "the transcripts are a CSV table of utterances, as childes-db gives it"
    return InputError(Diagnostic("bad-table", message, span, hint=hint))
