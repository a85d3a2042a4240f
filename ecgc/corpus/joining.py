"""Scenes that are kept apart from their words, and a table of utterances that has the words."""

import csv
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from unicodedata import normalize

from ecgc.corpus import writing
from ecgc.corpus.documents import Document
from ecgc.corpus.model import InputToken
from ecgc.corpus.reading import lines_of
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.meaning.entries import malformed

COLUMNS = ("id", "gloss")
"""As childes-db names them."""


def spoken(gloss: str) -> str:
    """CHILDES ties words together with `_` and `+`, which a child does not hear."""
    return " ".join(re.sub("[_+]", " ", normalize("NFC", gloss)).split())


def checksum(sentence: str) -> str:
    return f"{zlib.crc32(sentence.encode()) & 0xFFFF:04x}"


def joined(scenes: Document, table: Path) -> list[str]:
    """The passages, each under its `::snt` line. Those that have one stay as they are."""
    silent = [token for token in scenes.tokens if token.utterance is None]
    if nameless := [token.span for token in silent if not token.metadata.get("id")]:
        raise malformed(
            "this graph has neither a `::snt` nor an `::id` to find one by", nameless[0]
        )
    wanted = {token.metadata["id"] for token in silent}
    sentences = {id: spoken(gloss) for id, gloss in _utterances(table) if id in wanted}
    if faults := [(token, fault) for token in silent if (fault := _fault(token, sentences))]:
        token, fault = faults[0]
        message = f"`{table}` {fault} `{token.metadata['id']}`"
        hint = f"{len(faults)} of {len(silent)} scenes do not fit; this may be another edition"
        raise InputError(Diagnostic("other-transcripts", message, token.span, hint=hint))
    return [
        passage
        if token.utterance
        else f"{writing.comment('snt', sentences[token.metadata['id']])}\n{passage}"
        for token, passage in zip(scenes.tokens, scenes.passages, strict=True)
    ]


def _fault(token: InputToken, sentences: dict[str, str]) -> str | None:
    if not (sentence := sentences.get(token.metadata["id"])):
        return "has no utterance"
    if token.metadata.get("checksum") not in (None, checksum(sentence)):
        return "has other words for the utterance"
    return None


def _utterances(table: Path) -> Iterator[tuple[str, str]]:
    """The header is the first line with both columns, and shows which mark parts them."""
    lines = enumerate(lines_of(table), 1)
    for start, line in lines:
        for mark in ",;\t":
            names = [name.strip().strip('"').casefold() for name in line.split(mark)]
            if set(names).issuperset(COLUMNS):
                id, gloss = map(names.index, COLUMNS)
                rows = csv.reader(
                    (f"{r}\n" for _, r in lines), delimiter=mark, skipinitialspace=True
                )
                try:
                    yield from ((r[id].strip(), r[gloss]) for r in rows if len(r) > max(id, gloss))
                except csv.Error as error:
                    raise _bad_table(
                        f"this is not CSV: {error}", table, start + rows.line_num
                    ) from None
                return
    raise _bad_table("this table has no header with the columns `id` and `gloss`", table, 1)


def _bad_table(message: str, table: Path, line: int) -> InputError:
    hint = "the transcripts are a CSV table of utterances, as childes-db gives it"
    return InputError(Diagnostic("bad-table", message, Span(str(table), line, 1, line), hint=hint))
