"""Text to syntax tree."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from attrs import Factory, define

from ecgc.diagnostics import Diagnostic, Span
from ecgc.syntax import ast, notation
from ecgc.syntax.builder import build_item
from ecgc.syntax.comments import attach_comments
from ecgc.syntax.lexer import Token, lex, with_plain_line_ends
from ecgc.syntax.pages import Pager
from ecgc.syntax.recovery import Fitted, fit_to_grammar


@define
class Section:
    """Some items whose reading does not depend on the text before them. Mostly there is one."""

    start: int
    """The index in the text of the line end that it begins with, or 0."""
    line: int
    """The line that `start` is on."""
    last_line: int = 0
    tokens: int = 0
    items: list[ast.Item] = Factory(list)
    problems: list[Diagnostic] = Factory(list)
    loose: list[ast.Comment] = Factory(list)
    """The comments of lines that a syntax error made unusable, and those that end the file."""


def parse(
    text: str, file: str = "<text>", *, reserved: bool | None = None
) -> tuple[ast.Module, list[Diagnostic]]:
    """As much of the text as can be read, and every syntax error in it, in order.

    With `reserved`, no keyword can be a name, as in ICSI's tools. That is the default for a
    `file` that ends in `.grm`.
    """
    return joined(read_sections(with_plain_line_ends(text), file, reserved, Pager()), file)


def joined(sections: Sequence[Section], file: str) -> tuple[ast.Module, list[Diagnostic]]:
    """The module that a file's sections make, and its syntax errors."""
    items = tuple([item for section in sections for item in section.items])
    loose = tuple([comment for section in sections for comment in section.loose])
    module = ast.Module(items, loose, span=Span(file, 1, 1, sections[-1].last_line, 1))
    return module, [problem for section in sections for problem in section.problems]


def read_sections(
    text: str, file: str, reserved: bool | None, pager: Pager | None, first_line: int = 1
) -> list[Section]:
    """Parse a text with plain line ends into the sections that can be read apart.

    Without a `pager`, each word of a list becomes a node at once.
    """
    if reserved is None:
        reserved = file.lower().endswith(".grm")
    tokens, comments, problems = lex(text, file, first_line, None if reserved else pager)
    fitted = fit_to_grammar(tokens, file, reserved)
    # A stray quote swallows the rest of its line, which is then no mistake of its own.
    misquoted = {problem.span.line for problem in problems if problem.severity == "error"}
    problems += [misfit for misfit in fitted.problems if misfit.span.line not in misquoted]
    attach_comments(fitted.tokens, comments)

    sections = [Section(0, first_line)]
    openings = dict(_openings(fitted, text))
    for tree in notation.item_trees(fitted.tokens):
        lines = tree.children if isinstance(tree.children[0], notation.Tree) else [tree]
        if lines[0].children[0] in openings:
            sections.append(openings[lines[0].children[0]])
        section = sections[-1]
        section.tokens += sum(len(line.children) for line in lines)
        item = build_item(tree, file, problems, section.loose)
        if item:
            section.items.append(item)
    end = fitted.tokens[-1]
    sections[-1].loose += end.above
    sections[-1].last_line = end.line - 1
    cuts = [section.line for section in sections[1:]]
    for problem in sorted(problems, key=lambda problem: problem.span):
        sections[bisect_left(cuts, problem.span.line)].problems.append(problem)
    return sections


def _openings(fitted: Fitted, text: str) -> Iterator[tuple[Token, Section]]:
    """Each token that opens a section. The comments above it are part of that section."""
    for previous, token in fitted.seams:
        trailing = previous.beside + previous.below
        line = trailing[-1].span.end_line if trailing else previous.line
        if line < (token.above[0].span.line if token.above else token.line):
            start = token.offset
            for _ in range(token.line - line):
                start = text.rindex("\n", 0, start)
            yield token, Section(start, line)
