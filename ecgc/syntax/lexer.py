"""Text to tokens. The patterns of everything that is valid come from `ecg.lark`."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from attrs import define

from ecgc.diagnostics import Diagnostic, Edit, Span
from ecgc.syntax import notation
from ecgc.syntax.ast import Comment
from ecgc.syntax.pages import Pager, PageText, TextPage


@define(eq=False)
class Token:
    """A word or a sign of the text. Its `type` is the name of a terminal of `ecg.lark`."""

    type: str
    text: str
    """Empty in a token that error recovery made up without knowing what was meant."""
    line: int
    column: int
    end_column: int
    indent: int
    """The column of the first token on this line."""
    offset: int = 0
    """Its index in the text."""
    keyword: str | None = None
    """The keyword that this name spells, whether or not it is one here."""
    damaged: bool = False
    above: tuple[Comment, ...] = ()
    beside: tuple[Comment, ...] = ()
    below: tuple[Comment, ...] = ()
    pages: tuple[TextPage, ...] = ()
    """The run of plain words that this string stands for."""

    @property
    def starts_line(self) -> bool:
        """Whether no other token stands before it on its line."""
        return self.column == self.indent

    def span(self, file: str) -> Span:
        """Where it stands, given the file that it was read from."""
        return Span(file, self.line, self.column, self.line, self.end_column)


_ARROW_PART = r"[-<>=–—−←→↔⟵⟶⟷⇐⇒⇔]"
_MISTAKES = {
    "MISQUOTED": (
        r'[“”„«][^"“”»\n]{0,200}["“”»]|"[^"“”\n]{0,200}[“”]'
        r"|(?<!\w)['‘’].{0,200}?['‘’](?!\w)"
    ),
    "UNCLOSED": r'["“”„`](?:[^\S\n]*(?!//)\S)*',
    "BAD_ARROW": rf":=|{_ARROW_PART}+",
    "STRAY": r"[\w']+(?:[.-]\w+)*|(?P<sign>.)(?P=sign)*",
}


@cache
def _token_pattern() -> re.Pattern[str]:
    def group(terminal: str, then: str = "") -> str:
        return f"(?P<{terminal}>{notation.pattern_source(terminal)}){then}"

    # The first that matches wins, so a pattern comes before any that matches a prefix of it.
    alternatives = [
        *map(group, ["COMMENT", "CHAIN", "PATH", "NAME"]),
        group("COLON", "(?!=)"),
        *(group(arrow, f"(?!{_ARROW_PART})") for arrow in ["IDENTIFY", "FILL", "AT_MOST"]),
        *map(group, ["DIFFERS", "OR", "AND"]),
        *map(group, ["STRING", "ONTOLOGY_TYPE", "COMMA", "EXCLUDE", "OPEN", "CLOSE"]),
        group("PROBABILITY"),
        *(f"(?P<{kind}>{source})" for kind, source in _MISTAKES.items()),
        r"\Z",
    ]
    return re.compile(f"(?>({notation.pattern_source('SPACE')}*))(?:{'|'.join(alternatives)})")


def with_plain_line_ends(text: str) -> str:
    """The text with each Windows or old Mac line end turned into a line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Lexed(NamedTuple):
    """What the lexer makes of a text."""

    tokens: list[Token]
    """The last one is `END`."""
    comments: list[Comment]
    problems: list[Diagnostic]
    """The mistakes in quotes and comments."""


def lex(text: str, file: str, first_line: int = 1, pager: Pager | None = None) -> Lexed:
    """Cut a text into tokens and comments, counting its lines from `first_line`.

    With a `pager`, a run of plain words is one token, which holds its comments too.
    """
    text = with_plain_line_ends(text)
    keywords, lexeme_at = notation.keywords(), _token_pattern().match
    tokens: list[Token] = []
    comments: list[Comment] = []
    problems: list[Diagnostic] = []
    line, line_start, indent, position = first_line, 0, 0, 0
    may_be_word = False  # whether the line so far began with a string
    while True:
        match = lexeme_at(text, position)
        if match is None or match.lastgroup is None:
            break
        kind, space, start = match.lastgroup, match[1], match.end(1)
        if "\n" in space:
            run = pager.run_after(text, line_start) if pager and may_be_word else ()
            may_be_word = False
            if run:
                tokens.append(_run_token(run, file, line))
                line += sum(page.lines for page in run)
                position = text.index("\n", position) + sum(len(page.text) for page in run)
                continue
            line += space.count("\n")
            line_start, indent = text.rindex("\n", 0, start) + 1, 0
        written, column, position = match[kind], start - line_start + 1, match.end()
        if kind == "COMMENT":
            if "\n" in written:
                line_start, indent, may_be_word = start + written.rindex("\n") + 1, 0, False
            end_line = line + written.count("\n")
            span = Span(file, line, column, end_line, position - line_start + 1)
            # What follows a word's line is no part of it, so that a page can end there.
            blank_after = not may_be_word and _BLANK_LINE.match(text, position) is not None
            comments.append(_comment(written, span, space, blank_after))
            line = end_line
            continue
        if not indent:
            indent, may_be_word = column, kind == "STRING" and len(space) >= column
        token = Token(kind, written, line, column, column + len(written), indent, start)
        if kind == "NAME":
            token.keyword = keywords.get(written.lower())
        elif kind in ("MISQUOTED", "UNCLOSED"):
            problems.append(_mend_quotes(token, token.span(file)))
        tokens.append(token)
    tokens.append(Token(notation.END, "", line + 1, 1, 1, 1))
    if comments and is_unclosed(comments[-1]):
        problems.append(_unclosed_comment(comments[-1].span))
    return Lexed(tokens, comments, problems)


def _run_token(run: Sequence[PageText], file: str, line: int) -> Token:
    """The first string of a run that begins at the end of `line`, standing for all its words."""
    text, column = run[0].text, len(run[0].indent) + 1
    start = text.index(f'\n{run[0].indent}"') + column
    lemma = notation.pattern("STRING").match(text, start)
    assert lemma
    own_line = line + text.count("\n", 0, start)
    token = Token("STRING", lemma[0], own_line, column, column + len(lemma[0]), column)
    lines = accumulate((page.lines for page in run[:-1]), initial=line)
    token.pages = tuple(TextPage(page, file, at) for page, at in zip(run, lines, strict=True))
    return token


def is_unclosed(comment: Comment) -> bool:
    """Whether a `/*` comment runs to the end of the file without its `*/`."""
    return comment.text.startswith("/*") and not comment.text[2:].endswith("*/")


_BLANK_LINE = re.compile(r"[^\S\n]*\n[^\S\n]*\n")


def _comment(written: str, span: Span, space_before: str, blank_after: bool) -> Comment:
    return Comment(
        written.rstrip(),
        span=span,
        blank_before=space_before.count("\n") > 1,
        blank_after=blank_after,
    )


def _unclosed_comment(comment: Span) -> Diagnostic:
    return Diagnostic(
        "unclosed-comment",
        "this comment is never closed, so it hides the rest of the file",
        comment._replace(end_line=comment.line, end_column=comment.column + len("/*")),
        "warning",
        hint="end it with `*/`",
    )


def _mend_quotes(token: Token, span: Span) -> Diagnostic:
    """Turn a badly quoted token into what it was meant to be, and say what was wrong."""
    kind, written = token.type, token.text
    token.damaged = True
    if written.startswith("`"):
        token.type, token.text = "NAME", ""
        hint = "end it with a backtick on the same line"
        return Diagnostic("unclosed-string", "this name has no closing backtick", span, hint=hint)
    token.type = "STRING"
    if kind == "UNCLOSED":
        token.text = f'"{written[1:]}"'
        hint = 'end it with `"` on the same line'
        if written.endswith('\\"'):
            hint = '`\\"` is a quote inside the string; write `\\\\` for a backslash'
        return Diagnostic("unclosed-string", "this string has no closing quote", span, hint=hint)
    token.text = f'"{written[1:-1]}"'
    single = written[0] == written[-1] == "'"
    return Diagnostic(
        "syntax" if single else "curly-quotes",
        f"a string needs straight double quotes, not {'single' if single else 'curly'} ones",
        span,
        hint=f"write {token.text}",
        fix=(Edit(span, token.text),) if notation.pattern("STRING").fullmatch(token.text) else (),
    )
