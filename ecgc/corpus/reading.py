"""Reading a corpus, one input token at a time."""

import os
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO
from unicodedata import normalize

from ecgc.corpus.formats import guessing
from ecgc.corpus.model import InputToken
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import decode, opened, raw_lines
from ecgc.meaning.entries import Splitter, malformed
from ecgc.project import library
from ecgc.text import fold, tokenizer


def locate(corpus: str | os.PathLike[str]) -> Path:
    """The file of a corpus, which may be named `std:NAME`."""
    name = os.fspath(corpus)
    if not name.startswith(library.PREFIX):
        return Path(name)
    bundled = {library.PREFIX + path.stem: path for path in library.folder().glob("*.penman")}
    if name not in bundled:
        hint = f"its corpora are {', '.join(sorted(bundled))}"
        message = f"the standard library has no corpus `{name}`"
        raise InputError(Diagnostic("missing-file", message, Span(name), hint=hint))
    return bundled[name]


def read(corpus: str | os.PathLike[str]) -> Iterator[InputToken]:
    """The sound entries. After the last, `InputError` reports all the malformed ones."""
    path = locate(corpus)
    if path.name == "seq.in" or os.path.isfile(path / "seq.in"):  # noqa: PTH113 (it never raises)
        raise InputError(guessing.as_folder(str(path)))
    return _in_any_format(lines_of(path), str(path))


def parse(text: str, file: str = "<text>") -> Iterator[InputToken]:
    """As `read`, from text."""
    return tokens_of(decoded(BytesIO(text.encode(errors="surrogatepass")), file), file)


def no_entries(path: Path) -> Diagnostic:
    """The error for a corpus that is empty, or has only comments."""
    return Diagnostic("no-context", "this file has no entries", Span(str(path)))


class Contexts:
    """A corpus as the contexts of sentences."""

    def __init__(self, corpus: str | os.PathLike[str]) -> None:
        self._span = Span(str(locate(corpus)))
        self.tokens = list(read(corpus))
        if not self.tokens:
            raise InputError(no_entries(locate(corpus)))
        self._by_words: dict[tuple[str, ...], InputToken] = {}
        self._by_folded_words: dict[tuple[str, ...], InputToken] = {}
        for token in self.tokens:
            words, folded = _wordings(token.utterance or "")
            self._by_words.setdefault(words, token)
            if folded:
                self._by_folded_words.setdefault(folded, token)

    def of(self, sentence: str) -> InputToken:
        """The first entry with this sentence; or else with none; or else the only entry.

        If none has it exactly, capitals and punctuation do not count.
        """
        words, folded = _wordings(sentence)
        own = self._by_words.get(words) or self._by_folded_words.get(folded)
        only = self.tokens[0] if len(self.tokens) == 1 else None
        token = own or self._by_words.get(()) or only
        if token:
            return token
        hint = "an entry without a `::snt` line is the context of all other sentences"
        message = f"there is no context for `{sentence}`"
        raise InputError(Diagnostic("no-context", message, self._span, hint=hint))


def _wordings(sentence: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A sentence's words as they are, and without capitals and punctuation."""
    tokens = tokenizer.tokens_of(sentence)
    folded = tuple(fold(token.word) for token in tokens if not token.is_punctuation)
    return tuple(token.word for token in tokens), folded


def lines_of(path: Path) -> Iterator[str]:
    """A file's lines, without their ends, whichever kind those are."""
    with opened(path) as stream:
        yield from decoded(stream, str(path))


def decoded(stream: BinaryIO, file: str) -> Iterator[str]:
    """The lines of a stream as text. Raises `InputError` at one that is not UTF-8."""
    return (decode(line, file, number) for number, line in raw_lines(stream, file))


def _in_any_format(lines: Iterator[str], file: str) -> Iterator[InputToken]:
    """The first line that is neither blank nor a comment tells the format."""
    from ecgc.corpus.formats import babysrl, conllu

    opening = [""]
    for line in lines:
        opening.append(line)
        if line.lstrip()[:1] not in ("", "#"):
            break
    readers = (each.tokens for each in (babysrl, conllu) if each.ROW.fullmatch(opening[-1]))
    reader = next(readers, tokens_of)
    yield from reader((normalize("NFC", line) for line in chain(opening[1:], lines)), file)


def tokens_of(lines: Iterable[str], file: str) -> Iterator[InputToken]:
    """The sound entries in lines of PENMAN. After the last, `InputError` reports the others."""
    from ecgc.corpus.contexts import contexts  # only reading needs `penman`

    problems: list[Diagnostic] = []
    first_lines: list[str] = []
    any_sound = False
    for metadata, source in Splitter(file, problems).entries(_keeping(lines, first_lines)):
        opening = source.text.index("(")
        span = source.span(opening, opening + 1)
        try:
            if metadata.get("snt") == "":
                raise malformed("this graph's `::snt` line is empty", span)
            yield InputToken(metadata.get("snt"), contexts(source), metadata, span)
            any_sound = True
        except InputError as error:
            problems += error.diagnostics
    if problems:
        raise InputError(*guessing.condensed(problems, first_lines, "penman", any_sound))


def _keeping(lines: Iterable[str], first_lines: list[str]) -> Iterator[str]:
    """Copies the first lines as they pass, since a pipe cannot be read again."""
    for line in lines:
        if len(first_lines) < guessing.OPENING_LINES:
            first_lines.append(line)
        yield line
