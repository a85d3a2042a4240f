"""ECG for Pygments. The parser's own lexer and tables decide what each word is."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from pygments.console import ansiformat
from pygments.formatters import TerminalFormatter
from pygments.lexer import Lexer
from pygments.token import (
    Comment,
    Error,
    Keyword,
    Name,
    Number,
    Operator,
    Punctuation,
    String,
    Whitespace,
    _TokenType,
)

from ecgc.syntax import notation
from ecgc.syntax.keywords import ITEMS, OPERATORS
from ecgc.syntax.lexer import Token, lex
from ecgc.syntax.quoting import read_annotation
from ecgc.syntax.recovery import fit_to_grammar

_TERMINALS = {
    **dict.fromkeys(ITEMS, Keyword.Declaration),
    **dict.fromkeys([*OPERATORS, "ARITHMETIC", "OR", "AND"], Operator),
    **dict.fromkeys(
        ["BEFORE", "MEETS", "JOINS", "MATCHES", "GUESSES", "INCLUDES", "BECOMES"],
        Operator.Word,
    ),
    **dict.fromkeys(["PACKAGE", "IMPORT"], Keyword.Namespace),
    **dict.fromkeys(["COLON", "COMMA", "OPEN", "CLOSE", "LEFT", "RIGHT"], Punctuation),
    "CHAIN": Name,
    "PATH": Name.Namespace,
    "ONTOLOGY_TYPE": Name.Constant,
    "STRING": String.Double,
    "PROBABILITY": Number.Float,
    "NUMBER": Number,
}
BEFORE_TYPES = {*ITEMS, "SUBCASE", "OF", "COMMA", "COLON", "EVOKES", "RUNS", "AT_MOST", "EXCLUDE"}
BEFORE_TYPES |= {"DIMENSION", "OR", "AND"}
_SELF = re.compile(r"self(?=\.|\Z)", re.IGNORECASE)

Stretch = tuple[int, int, _TokenType]


class EcgLexer(Lexer):
    """Embodied Construction Grammar, in which a keyword is one only where one fits."""

    name = "ECG"
    aliases = ["ecg"]  # noqa: RUF012
    filenames = ["*.ecg"]  # noqa: RUF012
    mimetypes = ["text/x-ecg"]  # noqa: RUF012
    reserved = False

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        position = 0
        for start, end, type in sorted(self._stretches(text)):
            if start > position:
                yield position, Whitespace, text[position:start]
            root = _SELF.match(text, start, end) if type is Name else None
            if root:
                yield start, Name.Builtin.Pseudo, root[0]
                start = root.end()
            if end > start:
                yield start, type, text[start:end]
            position = end
        if position < len(text):
            yield position, Whitespace, text[position:]

    def _stretches(self, text: str) -> Iterator[Stretch]:
        tokens, comments, _ = lex(text, "")
        fitted = set(fit_to_grammar(list(tokens), "", self.reserved).tokens)
        before_line = [0, -1, *(match.end() - 1 for match in re.finditer(r"\r\n?|\n", text))]
        for comment in comments:
            _, line, column, end_line, end_column = comment.span
            type = Comment.Multiline if comment.text.startswith("/*") else Comment.Single
            type = Comment.Special if read_annotation(comment) else type
            yield before_line[line] + column, before_line[end_line] + end_column, type
        previous, in_parentheses = [""] * 3, False
        for token, following in pairwise(tokens):
            # An excerpt does not parse, and its keywords should still look like keywords.
            terminal = token.type if token in fitted else token.keyword or token.type
            is_of_word = (
                following.type in ("STRING", "FILL", "DIFFERS") and following.line == token.line
            )
            if previous[-1] == "COMMA" and (is_of_word or in_parentheses):
                previous[-1] = ""  # no further parent, so no type
            if following.type in ("OR", "AND") and following.line == token.line:
                previous[-1] = following.type  # the first alternative looks like the others
            in_parentheses = terminal == "LEFT" or (in_parentheses and terminal != "RIGHT")
            offset = before_line[token.line]
            yield offset + token.column, offset + token.end_column, _type(token, terminal, previous)
            previous = [*previous[1:], terminal]


class GrmLexer(EcgLexer):
    """ICSI's files, in which every keyword is reserved."""

    name = "ECG (ICSI)"
    aliases = ["grm"]  # noqa: RUF012
    filenames = ["*.grm"]  # noqa: RUF012
    mimetypes = ["text/x-ecg-grm"]  # noqa: RUF012
    reserved = True


def _type(token: Token, terminal: str, previous: list[str]) -> _TokenType:
    if terminal != "NAME":
        is_keyword = token.text.lower() in notation.keywords()
        return _TERMINALS.get(terminal, Keyword if is_keyword else Error)
    if previous[-1] in ("PACKAGE", "IMPORT") or previous == ["IMPORT", "NAME", "COLON"]:
        return Name.Namespace
    return Name.Class if previous[-1] in BEFORE_TYPES else Name


def terminal_colours(text: str, file: str) -> list[list[str]]:
    """The colour of each character of each line, for `painted`. Mistakes stay plain."""
    lexer = GrmLexer() if file.lower().endswith(".grm") else EcgLexer()
    scheme = TerminalFormatter().colorscheme
    lines: list[list[str]] = [[]]
    for _, type, value in lexer.get_tokens_unprocessed(text):
        nearest = next(parent for parent in reversed(type.split()) if parent in scheme)
        colour = "" if type in (Error, Whitespace) else scheme[nearest][0]
        first, *rest = ([colour] * len(piece) for piece in value.split("\n"))
        lines[-1] += first
        lines += rest
    return lines


def painted(pieces: Iterable[str], colours: Iterable[str]) -> str:
    """Join pieces of text, each in its colour from `terminal_colours`."""
    runs = groupby(zip(pieces, colours, strict=False), key=lambda pair: pair[1])
    texts = (("".join(piece for piece, _ in run), colour) for colour, run in runs)
    return "".join(ansiformat(colour, text) if colour else text for text, colour in texts)
