"""Writing a chosen meaning into a suite, and leaving all else in it as it is."""

import os
from codecs import BOM_UTF8
from collections.abc import Sequence
from io import StringIO
from pathlib import Path
from textwrap import indent
from unicodedata import normalize

from ecgc.diagnostics import Diagnostic, InputError, Span
from ecgc.files import decode, line_end, read_bytes, write_atomically
from ecgc.meaning import Meaning, same
from ecgc.suites.model import Case, Suite
from ecgc.suites.reading import comment_in, parse_suite, plain, statement_lines

_NEED_A_BACKSLASH = ("*", "∗", "＊", "#", "@", "//", "\\", ")")


def save_meaning(path: Path, sentence: str, meaning: Meaning) -> Span:
    """Make a suite say that a sentence `means` this, and give the place of the sentence.

    An earlier `means` of the sentence is replaced, but for its comments. Raises `InputError`, and
    writes nothing, if the suite has a mistake or stars the sentence.
    """
    stored = read_bytes(path) if os.path.lexists(path) else b""
    text, sentence = decode(stored, str(path)), _as_in_suites(sentence)
    cases = _cases_of(sentence, parse_suite(text, path))
    starred = next((case for case in cases if case.starred), None)
    if starred:
        message, hint = "the suite stars this sentence", "take the star away first"
        raise InputError(Diagnostic("malformed-suite", message, starred.span, hint=hint))
    lines, end = StringIO(text, newline="").readlines(), line_end(text)
    if lines and not lines[-1].endswith(("\n", "\r")):
        lines[-1] += end
    statement = f"means {indent(meaning.to_penman(), '  ').lstrip()}"
    for case in reversed(cases):
        _replace_means(lines, case, statement, end)
    if not cases:
        escape = "\\" if sentence.startswith(_NEED_A_BACKSLASH) else ""
        gap = "\n" if lines and lines[-1].strip() else ""
        lines.append(f"{gap}{escape}{sentence}\n{indent(statement, '  ')}\n".replace("\n", end))
    new = "".join(lines)
    place = _place_of(sentence, meaning, parse_suite(new, path))
    write_atomically(path, (BOM_UTF8 if stored.startswith(BOM_UTF8) else b"") + new.encode())
    return place


def entries_for(sentence: str, suite: Suite) -> list[Case]:
    """The cases of a suite that are about a sentence, however it was typed."""
    wanted = _as_in_suites(sentence)
    return [case for case in suite.cases if case.sentence == wanted]


def _as_in_suites(sentence: str) -> str:
    return plain(normalize("NFC", sentence))


def _cases_of(sentence: str, suite: Suite) -> list[Case]:
    if suite.errors:
        raise InputError(*suite.errors)
    return entries_for(sentence, suite)


def _replace_means(lines: list[str], case: Case, statement: str, end: str) -> None:
    """The new statement takes the place of the first `means`, or else follows the sentence."""
    text = "".join(lines)
    old = [n - 1 for each in case.expected("means") for n in statement_lines(text, each.span.line)]
    written = [each.span.line - 1 for each in case.expectations if each.span != case.span]
    margin = _margin(lines, old or written)
    comments = filter(None, (comment_in(lines[number]) for number in old))
    new = indent("\n".join([*comments, statement]), margin) + "\n"
    for number in reversed(old):
        del lines[number]
    lines.insert(old[0] if old else case.span.line, new.replace("\n", end))


def _margin(lines: Sequence[str], numbers: Sequence[int]) -> str:
    """The indentation that the suite's writer uses."""
    line = lines[numbers[0]] if numbers else "  "
    return line[: len(line) - len(line.lstrip())]


def _place_of(sentence: str, meaning: Meaning, suite: Suite) -> Span:
    """Where the new text has the sentence. It is read back, so that nothing wrong is saved."""
    cases = () if suite.errors else _cases_of(sentence, suite)
    for case in cases:
        if any(each.meaning and same(each.meaning, meaning) for each in case.expected("means")):
            return case.span
    message = "a suite cannot hold this sentence with its meaning"
    hint = "` //` starts a comment there" if "//" in sentence else None
    raise InputError(Diagnostic("malformed-suite", message, Span(str(suite.path)), hint=hint))
