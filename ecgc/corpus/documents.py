"""A corpus file as it is written, to be dealt out or added to without reformatting."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from unicodedata import normalize

from ecgc.corpus import writing
from ecgc.corpus.model import InputToken
from ecgc.corpus.reading import lines_of, tokens_of
from ecgc.meaning.entries import metadata_of
from ecgc.outputs import seals
from ecgc.project.library import PREFIX

GRAMMAR_KEYS = ("prior", "gold")
"""These stand before the first graph, and hold for the whole corpus."""


class Document:
    """Reads a corpus, and keeps the text of each entry beside its token."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = list(lines_of(path))
        self.tokens = list(tokens_of(lines, str(path)))
        first, *rest = _passages(lines, self.tokens) if self.tokens else [[]]
        opening = list(takewhile(_is_general, first))
        blanks = [number for number, line in enumerate(opening) if not line.strip()]
        end = max(blanks, default=0)
        heading = _joined(_without_grammars(first[:end]))
        self._heading = seals.PENMAN.removed(heading.encode()).decode()
        self.passages = [_joined(_without_grammars(first[end:])), *map(_joined, rest)]
        """Each token's text, with the comments above it."""

    def text(self, passages: Iterable[str], folder: Path) -> str:
        """A corpus of other passages under the same heading, for a file in `folder`."""
        named = self.tokens[0].metadata if self.tokens else {}
        grammars = [
            writing.comment(key, self._seen_from(folder, named[key]))
            for key in GRAMMAR_KEYS
            if named.get(key)
        ]
        return writing.document([_joined([self._heading, *grammars]), *passages])

    def _seen_from(self, folder: Path, grammar: str) -> str:
        if grammar.startswith(PREFIX) or Path(grammar).is_absolute():
            return grammar
        path = self.path.parent.resolve() / grammar
        with suppress(ValueError):  # on another drive
            path = Path(os.path.relpath(path, folder.resolve()))
        return path.as_posix()


def _passages(lines: list[str], tokens: list[InputToken]) -> Iterator[list[str]]:
    """A passage ends with its graph's last line, unless another graph starts there."""
    start = column = 0
    for token, following in zip(tokens, [*tokens[1:], None], strict=True):
        source = token.contexts[0].source
        end = source.line + source.text.count("\n") if following else len(lines)
        shared = following.span.column - 1 if following and following.span.line == end else None
        if shared is not None:
            lines[end - 1] = normalize("NFC", lines[end - 1])  # as columns are counted
        passage = [*lines[start : end - 1], lines[end - 1][:shared]]
        yield [passage[0][column:], *passage[1:]]
        start, column = (end, 0) if shared is None else (end - 1, shared)


def _is_general(line: str) -> bool:
    """Whether a line can belong to the heading: it has no graph, and no one entry's metadata."""
    blank_or_comment = line.lstrip()[:1] in ("", "#")
    return blank_or_comment and all(key in GRAMMAR_KEYS for key, _ in metadata_of(line))


def _without_grammars(lines: list[str]) -> Iterator[str]:
    for line in lines:
        fields = dict(metadata_of(line)) if line.lstrip().startswith("#") else {}
        if fields.keys().isdisjoint(GRAMMAR_KEYS):
            yield line
        else:
            yield from (writing.comment(k, v) for k, v in fields.items() if k not in GRAMMAR_KEYS)


def _joined(lines: Iterable[str]) -> str:
    kept = list(lines)
    written = [number for number, line in enumerate(kept) if line.strip()]
    return "\n".join(kept[written[0] : written[-1] + 1]) if written else ""
