"""Bare words that are read as constants, though the writer may have meant something else."""

from collections.abc import Mapping
from functools import cached_property

from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Member
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Label, Suggestion
from ecgc.project.maps import is_map
from ecgc.syntax import ast, quote_name
from ecgc.syntax.quoting import enclose


class Constants:
    """Warns of a constant that is also the name of a role or a type, or nearly a schema's."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes, self._hierarchy = scopes, scopes.hierarchy

    def check(
        self, scope: Scope, written: ast.Constraint, pole_roles: Mapping[str, Member]
    ) -> None:
        """`written` has a constant on its right, in a block whose pole has `pole_roles`."""
        word = _word(written)
        role = pole_roles.get(word) or scope.members.get(word)
        is_role = role is not None and role.kind != "pole"
        if written.left.names[-1:] == ("orth",) and not (is_role and word in pole_roles):
            return  # a word is naturally spelled like the types and features that go with it
        if role and is_role:
            label = Label(role.origin.span, f"the role, in `{role.origin.owner}`")
            self._report_place(written, "a role", *([label] if role.origin.owner else []))
        elif word == "m" and self._may_mean_the_pole(scope, written):
            self._report_place(written, "the meaning pole")
        else:
            self._check_against_types(written, word)

    def _check_against_types(self, written: ast.Constraint, word: str) -> None:
        type = self._hierarchy.ontology_type_like(word)
        if type:
            likeness = "is also the name of the type" if type == word else "nearly spells the type"
            self._report_type(written, likeness, f"@{quote_name(type)}")
        elif schema := self._hierarchy.find("schema", word):
            kind = (
                "a map or a situation"
                if is_map(self._hierarchy.definitions[schema])
                else "a word's schema"
            )
            self._report_type(written, f"is also the name of {kind}")
        else:
            close = self._hierarchy.spellers["schema"].near(word)
            if close:
                self._report_type(written, "nearly spells the schema", quote_name(close[0]))

    def _may_mean_the_pole(self, scope: Scope, written: ast.Constraint) -> bool:
        in_construction = isinstance(scope.definition, ast.Construction)
        return in_construction and written.left.names[-1:] not in self._lettered

    @cached_property
    def _lettered(self) -> set[tuple[str, ...]]:
        """The roles that take other single letters too, as `gender` takes `f` beside `m`."""
        blocks = (block for scope in self._scopes.values() for _, block in scope.blocks())
        return {
            constraint.left.names[-1:]
            for block in blocks
            for constraint in block.constraints
            if len(_word(constraint)) == 1 and _word(constraint) != "m"
        }

    def _report_place(self, written: ast.Constraint, what: str, *labels: Label) -> None:
        word, span = _word(written), written.right.span
        quoted, identified = enclose(word, '"'), f"{written.left} <--> {word}"
        self._scopes.problems.report(
            "constant-like-role",
            f"`{word}` is the constant {quoted} here, but it is also the name of {what}",
            span,
            *labels,
            hint=f"write `{identified}` to identify the two, or `{quoted}` for the constant",
            severity="warning",
            suggestions=[Suggestion.change_to(quoted, span)],
        )

    def _report_type(self, written: ast.Constraint, likeness: str, type: str = "") -> None:
        """`type` is what to write for the type. A map has no such spelling."""
        word, span = _word(written), written.right.span
        quoted = enclose(word, '"')
        for_type = type or f"evokes {word} as NAME"
        self._scopes.problems.report(
            "constant-like-schema",
            f"`{word}` is a constant, but it {likeness}" + (f" `{type}`" if type else ""),
            span,
            hint=f"write `{for_type}` for the type, or `{quoted}` for the constant",
            severity="warning",
            suggestions=[Suggestion.change_to(each, span) for each in (type, quoted) if each],
        )


def _word(constraint: ast.Constraint) -> str:
    """The string or the bare word on the right, if there is one."""
    right = constraint.right
    if isinstance(right, ast.Text):
        return right.value
    return right.names[0] if isinstance(right, ast.Chain) and len(right.names) == 1 else ""
