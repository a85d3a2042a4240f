"""The text of a suite."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from attrs import evolve

from ecgc.diagnostics import Diagnostic, InputError, Span, did_you_mean
from ecgc.files import read_text
from ecgc.project.lines import STRING, Piece, pieces
from ecgc.suites.graphs import read_meaning
from ecgc.suites.model import Case, Expectation, Keyword, Suite
from ecgc.syntax.quoting import unquote_name

SNAPSHOT_ALL = "@snapshot"

_KEYWORDS: dict[str, Keyword] = {keyword: keyword for keyword in get_args(Keyword)}
_STARS = ("*", "∗", "＊")
_STRING_OR_COMMENT = re.compile(rf"({STRING})|(?<!\S)//.*")
_NAME = re.compile(r"`(?:[^`\\]|\\.)*`|[^\s,]+")
_KEYWORD = re.compile(r"([^\s(:]*):?")


def read_suite(path: Path) -> Suite:
    """The suite in a file. Whatever goes wrong is among its `errors`, and is not raised."""
    try:
        return parse_suite(read_text(path), path)
    except InputError as error:
        return Suite(path, errors=error.diagnostics)


def parse_suite(text: str, path: Path) -> Suite:
    """The sound cases, and a report of each mistake."""
    cases: list[Case] = []
    errors: list[Diagnostic] = []
    snapshot_all = False
    for first, *rest in _paragraphs(text, str(path)):
        try:
            is_setting = first.raw.lower() == SNAPSHOT_ALL
            if first.column > 1 or (is_setting and rest):
                stray = first if first.column > 1 else rest[0]
                hint = "a sentence starts at the margin, and what is expected of it is indented"
                raise _malformed("this indented line has no sentence above it", stray.span, hint)
            snapshot_all |= is_setting
            if not is_setting:
                cases.append(_case(first, rest, errors))
        except InputError as error:
            errors += error.diagnostics
    if snapshot_all:
        cases = [_with_snapshot(case) for case in cases]
    return Suite(path, tuple(cases), tuple(errors))


def sentence_case(line: Piece) -> Case:
    """The case of a line with a sentence, which may be starred. It has no expectations yet."""
    starred = line.raw.startswith(_STARS)
    sentence = line.cut(1 if starred else 0).text.removeprefix("\\")
    return Case(plain(sentence), line.span, starred)


def plain(sentence: str) -> str:
    """A sentence with single spaces, the form in which suites and snapshots compare them."""
    return " ".join(sentence.split())


def statement_lines(text: str, first: int) -> list[int]:
    """The numbers of the lines of the expectation that begins on the line `first` of a suite."""
    statements = (lines for _, *rest in _paragraphs(text, "") for lines in _statements(rest))
    return next([line.line for line in lines] for lines in statements if lines[0].line == first)


def comment_in(line: str) -> str | None:
    """The comment at the end of a line of a suite."""
    comments = (match[0] for match in _STRING_OR_COMMENT.finditer(line) if not match[1])
    return next((comment.rstrip() for comment in comments), None)


def _with_snapshot(case: Case) -> Case:
    if case.starred or case.expected("snapshot"):
        return case
    return evolve(case, expectations=(*case.expectations, Expectation("snapshot", case.span)))


def _paragraphs(text: str, file: str) -> list[list[Piece]]:
    """Each line at the margin, with the indented lines under it, and without comments."""
    paragraphs: list[list[Piece]] = []
    for line in pieces(text, file):
        line = line._replace(raw=_STRING_OR_COMMENT.sub(r"\1", line.raw).rstrip())
        if not line.raw:
            continue
        if paragraphs and (line.column > 1 or line.raw.startswith(")")):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _case(first: Piece, rest: Sequence[Piece], errors: list[Diagnostic]) -> Case:
    case = sentence_case(first)
    if first.raw.startswith(("#", "@")):
        hint = f"a comment starts with `//`; for a sentence, write `\\{first.raw[0]}`"
        hint = did_you_mean(first.raw, [SNAPSHOT_ALL]) or hint
        raise _malformed(f"a sentence cannot start with `{first.raw[0]}`", first.span, hint)
    if not case.sentence:
        raise _malformed("this line has no sentence", first.span)
    expectations: list[Expectation] = []
    for lines in _statements(rest):
        try:
            expectations += _expectations(lines, case.starred)
        except InputError as error:
            errors += error.diagnostics
    return evolve(case, expectations=tuple(expectations))


def _statements(lines: Sequence[Piece]) -> list[list[Piece]]:
    """A line goes on with the one above if it is indented further, or is plainly PENMAN."""
    statements: list[list[Piece]] = []
    for line in lines:
        is_keyword = _split(line)[0].raw.lower() in _KEYWORDS
        deeper = statements and line.column > statements[-1][0].column
        if statements and not is_keyword and (deeper or line.raw[0] in "(:)"):
            statements[-1].append(line)
        else:
            statements.append([line])
    return statements


def _split(line: Piece) -> tuple[Piece, Piece]:
    """Its first word, and the rest."""
    word = next(_KEYWORD.finditer(line.raw))
    return line.cut(0, word.end(1)), line.cut(word.end())


def _expectations(lines: Sequence[Piece], starred: bool) -> Iterator[Expectation]:
    word, rest = _split(lines[0])
    keyword, span = _keyword(word if word.raw else lines[0], starred), lines[0].span
    arguments = [piece for piece in (rest, *lines[1:]) if piece.raw]
    if keyword == "snapshot":
        if arguments:
            raise _malformed("`snapshot` stands alone", arguments[0].span)
        yield Expectation(keyword, span)
    elif keyword == "analyses":
        number = " ".join(piece.raw for piece in arguments)
        if not re.fullmatch(r"[1-9][0-9]{0,3}", number):
            hint = "for none, put `*` before the sentence" if number == "0" else None
            raise _malformed("`analyses` needs a number from 1 to 9999", span, hint)
        yield Expectation(keyword, span, count=int(number))
    elif keyword in ("means", "contains", "allows"):
        meaning = read_meaning(arguments, span)
        if not meaning.items and keyword != "means":
            raise _malformed("every meaning contains `()`", span, "write `means ()` for no meaning")
        yield Expectation(keyword, span, meaning=meaning)
    else:
        names = [piece.cut(*m.span()) for piece in arguments for m in _NAME.finditer(piece.raw)]
        if not names:
            what = "a word" if keyword == "unknown" else "a construction's name"
            raise _malformed(f"`{keyword}` needs {what}", span)
        yield from (Expectation(keyword, name.span, unquote_name(name.raw)) for name in names)


def _keyword(word: Piece, starred: bool) -> Keyword:
    keyword = _KEYWORDS.get(word.raw.lower())
    if keyword is None:
        listing = f"an indented line starts with one of: {', '.join(_KEYWORDS)}"
        hint = did_you_mean(word.text, _KEYWORDS) or listing
        raise _malformed(f"`{word.text}` is not a kind of expectation", word.span, hint)
    if starred and keyword != "unknown":
        raise _malformed(f"a starred sentence has no analysis to test `{keyword}` on", word.span)
    if keyword == "unknown" and not starred:
        raise _malformed("`unknown` is for starred sentences", word.span)
    return keyword


def _malformed(message: str, span: Span, hint: str | None = None) -> InputError:
    return InputError(Diagnostic("malformed-suite", message, span, hint=hint))
