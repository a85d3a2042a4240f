"""Mistakes that do not stop ICSI's analyzer, because it never builds what holds them."""

from collections.abc import Iterable, Iterator

from attrs import evolve

from ecgc.compiler.members import Scope, Scopes
from ecgc.diagnostics import Diagnostic, Span, errors
from ecgc.features import UNTYPED, postorder
from ecgc.syntax import ast

FOUND_BY_BUILDING = (
    "impossible-order",
    "bad-probability",
    "bad-constraint",
    "no-form",
    "inheritance-cycle",
)
"""The errors that it can overlook in a schema or a construction of which it builds no instance."""


def excuse_unused(found: list[Diagnostic], scopes: Scopes) -> list[Diagnostic]:
    """The diagnostics, with errors that can affect no analysis turned into warnings."""
    if not errors(found):
        return found
    unused = _unused(scopes)
    return [
        evolve(each, severity="warning") if _is_excused(each, unused, scopes) else each
        for each in found
    ]


def _is_excused(diagnostic: Diagnostic, unused: Iterable[Scope], scopes: Scopes) -> bool:
    if (
        diagnostic.code == "inheritance-cycle"
        and diagnostic.span in scopes.hierarchy.ontology_parents
    ):
        return True
    # A mistake that is made in several places is reported at the first, with labels at the others.
    repeats = (label.span for label in diagnostic.labels if label.message == "also used here")
    definitions = [
        scope.definition
        for scope in unused
        if _is_map_or_situation(scope)
        or diagnostic.code in FOUND_BY_BUILDING
        or diagnostic.span in _schemas_as_constituents(scope, scopes)
    ]
    return all(
        any(_contains(definition.span, span) for definition in definitions)
        for span in (diagnostic.span, *repeats)
    )


def _contains(outer: Span, inner: Span) -> bool:
    start, end = (outer.line, outer.column), (outer.end_line, outer.end_column)
    return outer.file == inner.file and start <= (inner.line, inner.column) < end


def _unused(scopes: Scopes) -> list[Scope]:
    """The definitions that no concrete construction inherits from or has an instance of."""
    # The analyzer leaves whatever is under `Morph` to a parser of words, which it never runs.
    morph = scopes.hierarchy.find("construction", "Morph")
    concrete = [
        type
        for type, scope in scopes.items()
        if isinstance(scope.definition, ast.Construction)
        and not scope.definition.general
        and not (morph and scopes.lattice.under(type, morph))
    ]
    used = set(postorder(concrete, lambda type: _built_with(scopes, type)))
    return [scope for type, scope in scopes.items() if type not in used]


def _built_with(scopes: Scopes, type: int) -> Iterator[int]:
    if type not in scopes:
        return
    yield from (parent.type for parent in scopes[type].parents)
    for member in scopes[type].members.values():
        declared = member is not scopes.implicit.get(member.name)
        if declared and member.kind != "constituent" and member.type != UNTYPED:
            yield member.type


def _schemas_as_constituents(scope: Scope, scopes: Scopes) -> Iterator[Span]:
    types = (member.type for _, block in scope.blocks() for member in block.constituents)
    return (type.span for type in types if scopes.hierarchy.find("schema", type.name))


def _is_map_or_situation(scope: Scope) -> bool:
    return isinstance(scope.definition, ast.Schema) and scope.definition.is_map_or_situation
