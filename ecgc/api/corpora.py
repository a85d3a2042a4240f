"""Checking, counting, splitting, joining and making corpora. Bad input raises `InputError`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal

from ecgc import corpus as corpora
from ecgc.corpus import InputToken, converting, joining, splitting, writing
from ecgc.corpus.documents import Document
from ecgc.corpus.reading import no_entries
from ecgc.corpus.statistics import Statistics
from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import Target
from ecgc.outputs import Output, seals, write_set

__all__ = [
    "Statistics",
    "check_corpus",
    "convert_corpus",
    "corpus_statistics",
    "generate_corpus",
    "join_corpus",
    "split_corpus",
]


_FOLD_NAME = re.compile(r"(train|test)-[1-9][0-9]*\.penman")

Format = Literal["babysrl", "bio", "chat", "cogs", "conllu", "lambda", "terms", "unimorph"]

RATIO = 0.8
"""The share for training in the thesis (section 8.1.4)."""


def check_corpus(corpus: Target, grammar: Target | None = None) -> list[Diagnostic]:
    """A corpus's errors and warnings; with a grammar, also what its schemas do not allow."""
    tokens: list[InputToken] = []
    found: list[Diagnostic] = []
    try:
        tokens += corpora.read(corpus)
    except InputError as error:
        found += error.diagnostics
    if not tokens and not found:
        found.append(no_entries(corpora.locate(corpus)))
    found += _gaps(tokens)
    if grammar is not None:
        found += dict.fromkeys(_misfits(tokens, grammar))
    return sorted(found, key=lambda diagnostic: diagnostic.span)


def _gaps(tokens: list[InputToken]) -> Iterator[Diagnostic]:
    """One warning of each kind, since a corpus that awaits its scenes has thousands."""
    silent = [token.span for token in tokens if token.utterance is None]
    empty = [token.span for token in tokens if not any(each.items for each in token.contexts)]
    for code, lack, spans in (
        ("no-sentence", "`::snt` line", silent),
        ("no-scene", "scene", empty),
    ):
        if spans:
            more = f", nor have {len(spans) - 1:,} more" if spans[1:] else ""
            hint = "nothing can be learned from such an entry"
            yield Diagnostic(
                code, f"this entry has no {lack}{more}", spans[0], "warning", hint=hint
            )


def _misfits(tokens: list[InputToken], grammar: Target) -> Iterator[Diagnostic]:
    from ecgc.analysis.context import ContextGraph
    from ecgc.api.grammars import load

    compiled = load(grammar).compiled
    for token in tokens:
        for context in token.contexts:
            yield from ContextGraph(compiled, context).problems


def corpus_statistics(corpus: Target) -> Statistics:
    """Count a corpus's entries, words, concepts and roles, as `ecgc corpus stats` does."""
    return Statistics.of(corpora.read(corpus))


def split_corpus(
    corpus: Target,
    folder: Target,
    *,
    ratio: float = RATIO,
    folds: int | None = None,
    seed: int = 0,
    force: bool = False,
) -> dict[Path, int]:
    """Write `train.penman` with `ratio` of the entries and `test.penman` with the rest.

    With `folds`, write `train-1.penman`, `test-1.penman` and so on instead, and remove any further
    folds of an earlier split. Returns the number of entries in each file.
    """
    if not 0 < ratio < 1 or (folds is not None and folds < 2):
        raise ValueError("the ratio must be between 0 and 1, and the folds at least 2")
    document, folder = _document(corpus), Path(folder)
    size, least = len(document.tokens), folds or 2
    if size < least:
        message = f"this split needs {least} entries, and the corpus has {size}"
        raise InputError(Diagnostic("too-few-entries", message, Span(str(document.path))))
    tests = splitting.held_out(size, ratio, folds, seed)
    parts: dict[Path, list[str]] = {}
    for fold, test in enumerate(tests, 1):
        for number, passage in enumerate(document.passages):
            name = ("test" if number in test else "train") + (f"-{fold}" if folds else "")
            parts.setdefault(folder / f"{name}.penman", []).append(passage)

    def output(path: Path) -> Output:
        return Output(path, seals.PENMAN, (document.path,), force)

    contents = {output(path): document.text(parts[path], folder).encode() for path in parts}
    earlier = sorted(folder.glob("*.penman")) if folds else []
    stale = [path for path in earlier if _FOLD_NAME.fullmatch(path.name) and path not in parts]
    write_set(contents, map(output, stale))
    return {path: len(parts[path]) for path in sorted(parts)}


def join_corpus(
    scenes: Target, transcripts: Target, output: Target | None = None, *, force: bool = False
) -> str:
    """Give each scene the words that its `::id` has in a CSV table of utterances."""
    document, table = _document(scenes), Path(transcripts)
    text = document.text(joining.joined(document, table), Path(output or "").parent)
    return _saved(text, output, [document.path, table], force)


def convert_corpus(
    files: Target | Sequence[Target],
    format: Format,
    output: Target | None = None,
    *,
    speakers: Collection[str] = (),
    on_bad_entry: Callable[[Diagnostic], object] | None = None,
    force: bool = False,
) -> str:
    """One corpus from files in another format. `speakers` are CHAT's codes, such as `MOT`.

    With `on_bad_entry`, a malformed entry is passed over, and its error is given to that function.
    """
    paths = [Path(files)] if isinstance(files, str | PathLike) else list(map(Path, files))
    entries, problems = converting.converted(paths, format, speakers)
    passable = all(problem.code == "malformed-entry" for problem in problems)
    if problems and not (on_bad_entry and passable and entries):
        raise InputError(*problems)
    if not entries:
        raise InputError(*map(no_entries, paths))
    inputs = [file for path in paths for file in converting.files_behind(path, format)]
    text = _saved(writing.document(entries), output, inputs, force)
    if on_bad_entry:
        for problem in problems:
            on_bad_entry(problem)
    return text


def generate_corpus(
    output: Target | None = None,
    *,
    size: int = 2000,
    uncertainty: int = 1,
    noise: float = 0.0,
    seed: int = 0,
    force: bool = False,
) -> str:
    """Made-up speech to a child. Each utterance has its scene and `uncertainty` others.

    For a `noise` share of them, the right scene gives way to one more wrong one.
    """
    from ecgc.learning.usage.speech import entries

    if size < 1 or uncertainty < 0 or not 0 <= noise <= 1:
        raise ValueError("the size must be at least 1, the uncertainty 0, and the noise 0 to 1")
    return _saved(writing.document(entries(size, uncertainty, noise, seed)), output, [], force)


def _document(corpus: Target) -> Document:
    document = Document(corpora.locate(corpus))
    if not document.tokens:
        raise InputError(no_entries(document.path))
    return document


def _saved(text: str, output: Target | None, inputs: list[Path], force: bool) -> str:
    if output is not None:
        Output(Path(output), seals.PENMAN, tuple(inputs), force).write(text.encode())
    return text
