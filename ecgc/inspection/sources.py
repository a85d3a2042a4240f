"""What only a grammar's source has: comments, text, tokens, and the places of ontology types."""

import re
from collections import defaultdict
from inspect import cleandoc

from attrs import evolve

from ecgc.compiler.chains import origin_of
from ecgc.compiler.listed import ListedWords
from ecgc.diagnostics import NOWHERE, Span
from ecgc.inspection.model import Name, Piece
from ecgc.project import Project, Token
from ecgc.syntax import ast, unparse


class Sources:
    """A project's syntax trees and tokens, by the name of the definition that they belong to."""

    def __init__(self, project: Project, listed: ListedWords | None) -> None:
        self._listed = listed
        self.definitions: dict[Name, ast.Schema | ast.Construction] = {}
        for written in project.definitions:
            is_schema = isinstance(written, ast.Schema)
            name = Name(written.name, "schema" if is_schema else "construction")
            self.definitions.setdefault(name, written)
        self.places: dict[Name, Span] = {
            _ontology_type(type.name): type.span
            for type in project.ontology
            if type.span != NOWHERE
        }
        self.tokens: dict[Name, list[Piece]] = defaultdict(list)
        for piece in map(_token, project.tokens):
            self.tokens[piece.owner].append(piece)

    def _definition(self, name: Name) -> ast.Schema | ast.Construction | None:
        """As it is written, or as a word of a list is written out."""
        if name in self.definitions or self._listed is None:
            return self.definitions.get(name)
        type = self._listed.find(name.kind, name.text)
        return self._listed.compiler.hierarchy.definitions.get(type) if type else None

    def comment(self, name: Name) -> str:
        """The comment above and beside a definition, without its delimiters."""
        written = self._definition(name)
        return comment_on(written) if written else ""

    def text(self, name: Name) -> str:
        """A definition in the standard layout, without its `comment`."""
        written = self._definition(name)
        return unparse(evolve(written, above=(), beside=())) if written else ""

    def spelling(self, name: Name, spelling: str) -> Piece | None:
        """The line of a construction's own form block that gives it a spelling."""
        written = self._definition(name)
        form = written.form if isinstance(written, ast.Construction) else None
        for line in form.constraints if form else ():
            if isinstance(line.right, ast.Text) and line.right.written == spelling:
                return Piece("constraint", origin_of(line, name.text).text, (), name, line.span)
        return None


def comment_on(line: ast.Line) -> str:
    """The comments directly above a line and beside it, without delimiters."""
    gaps = [i for i, comment in enumerate(line.above, 1) if comment.blank_after]
    comments = (*line.above[max(gaps, default=0) :], *line.beside)
    return "\n".join(map(_prose, comments)).strip()


def _prose(comment: ast.Comment) -> str:
    if comment.text.startswith("//"):
        return comment.text.lstrip("/").removeprefix(" ")
    inside = comment.text[1:].removesuffix("/").strip("*")
    return cleandoc(re.sub(r"(?m)^[ \t]*\*+ ?", "", inside)).rstrip()


def _token(token: Token) -> Piece:
    given = (assignment.right for assignment in token.assignments)
    types = (_ontology_type(t.name) for t in given if isinstance(t, ast.TypeName) and t.ontology)
    text = " :: ".join([token.lemma, *map(unparse, token.assignments)])
    owner = Name(token.construction.name, "construction")
    return Piece("token", text, tuple(dict.fromkeys(types)), owner, token.span, token.lemma)


def _ontology_type(name: str) -> Name:
    return Name(f"@{name}", "ontology type")
