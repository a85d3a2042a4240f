"""Mistakes that are only warnings, because the grammar can do without what holds them."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import evolve

from ecgc.compiler.members import Scopes
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Diagnostic, Span, errors
from ecgc.features import postorder
from ecgc.project.maps import is_map
from ecgc.project.mentions import Defined, mentions
from ecgc.syntax import ast
from ecgc.syntax.alternatives import type_names

FOUND_BY_BUILDING = (
    "impossible-order",
    "bad-probability",
    "bad-constraint",
    "no-form",
    "inheritance-cycle",
)
"""The errors that ICSI's analyzer overlooks in a definition of which it builds no instance."""


def excuse_unused(found: list[Diagnostic], scopes: Scopes) -> list[Diagnostic]:
    """The diagnostics, with errors that can affect no analysis turned into warnings."""
    if not errors(found):
        return found
    unused = _Unused(scopes)
    return [evolve(each, severity="warning") if unused.excuses(each) else each for each in found]


class _Unused:
    """The maps and situations that nothing needs, and by ICSI's rules any such definition."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes, hierarchy = scopes, scopes.hierarchy
        self._native = hierarchy.project.rules == "native"
        self._maps = [scope.definition for scope in scopes.values() if is_map(scope.definition)]
        self._repeats = dict(scopes.missed_again)
        for uses in hierarchy.unknown.values():
            self._repeats[min(use.span for use in uses)] = [use.span for use in uses]

    @cached_property
    def _unused(self) -> list[Scope]:
        scopes = self._scopes
        needed = _all_but_maps(scopes) if self._native else _concrete(scopes)
        used = set(postorder(needed, lambda type: _built_with(scopes, type)))
        return [scope for type, scope in scopes.items() if type not in used]

    def excuses(self, diagnostic: Diagnostic) -> bool:
        """Whether each place that has this mistake is in a definition where it does no harm."""
        if not self._native and self._is_cycle_in_ontology(diagnostic):
            return True
        places = [diagnostic.span]
        if diagnostic.code == "duplicate-definition" and self._native:
            places = [label.span for label in diagnostic.labels]  # the one that is compiled
        elif diagnostic.code in ("unknown-type", "unknown-role"):  # reported at the first place
            places += self._repeats.get(diagnostic.span, ())
        # Finding what is unused goes through the whole library, and most errors are in no map.
        in_map = any(_contains(each.span, place) for each in self._maps for place in places)
        definitions = list(self._harmless_in(diagnostic)) if in_map or not self._native else []
        return all(
            place.file in self._scopes.hierarchy.project.optional
            or any(_contains(each.span, place) for each in definitions)
            for place in places
        )

    def _is_cycle_in_ontology(self, diagnostic: Diagnostic) -> bool:
        in_ontology = diagnostic.span in self._scopes.hierarchy.ontology_parents
        return diagnostic.code == "inheritance-cycle" and in_ontology

    def _harmless_in(self, diagnostic: Diagnostic) -> Iterator[Defined]:
        for scope in self._unused:
            if (
                is_map(scope.definition)
                or diagnostic.code in FOUND_BY_BUILDING
                or diagnostic.span in _schemas_as_constituents(scope, self._scopes)
            ):
                yield scope.definition


def _contains(outer: Span, inner: Span) -> bool:
    return outer.file == inner.file and outer.start <= inner.start < outer.end


def _all_but_maps(scopes: Scopes) -> list[int]:
    """Every schema and construction, and the maps that an x-schema or a word list names."""
    project = scopes.hierarchy.project
    named = mentions(project.xschemas) | project.words.mentions()
    return [t for t, scope in scopes.items() if not is_map(scope.definition) or scope.name in named]


def _concrete(scopes: Scopes) -> list[int]:
    """The constructions of which ICSI's analyzer builds an instance."""
    # It leaves whatever is under `Morph` to a parser of words, which it never runs.
    morph = scopes.hierarchy.find("construction", "Morph")
    return [
        type
        for type, scope in scopes.items()
        if isinstance(scope.definition, ast.Construction)
        and not scope.definition.general
        and not (morph and scopes.lattice.under(type, morph))
    ]


def _built_with(scopes: Scopes, type: int) -> Iterator[int]:
    if type not in scopes:
        return
    scope = scopes[type]
    yield from (parent.type for parent in scope.parents)
    members = [*scope.members.values()]
    if scopes.hierarchy.project.rules == "native":
        members += (role for roles in scope.pole_roles.values() for role in roles.values())
        members += [scope.features] if scope.features else []
    for member in members:
        if member is not scopes.implicit.get(member.name) and member.kind != "constituent":
            for option in scopes.lattice.options(member.type):
                yield from scopes.lattice.parts(option)


def _schemas_as_constituents(scope: Scope, scopes: Scopes) -> Iterable[Span]:
    members = (member for _, block in scope.blocks() for member in block.constituents)
    types = (name for member in members for name in type_names(member.type))
    return (type.span for type in types if scopes.hierarchy.find("schema", type.name))
