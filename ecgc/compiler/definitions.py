"""Compiling definitions, some at a time: a library, a project on top of it, and then its words."""

from collections.abc import Sequence

from ecgc.compiler.counts import counts, own_weight
from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.icsi.templates import IcsiRules
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Construction, Schema
from ecgc.compiler.native import NativeRules
from ecgc.compiler.order import word_order
from ecgc.compiler.patterns import patterns_of_word
from ecgc.compiler.problems import Problems
from ecgc.compiler.scope import Scope
from ecgc.features import Origin
from ecgc.project.model import Project
from ecgc.syntax import ast


class Compiler:
    """The definitions that are compiled so far, with all that it takes to compile more.

    Later ones may refer to earlier ones. By ICSI's rules, all have to come at once.
    """

    def __init__(self, project: Project, earlier: "Compiler | None" = None) -> None:
        """It begins with what `earlier` has compiled, and leaves that as it is."""
        self.problems: Problems = earlier.problems.copy() if earlier else Problems()
        self.hierarchy: Hierarchy = (
            earlier.hierarchy.fork(project, self.problems)
            if earlier
            else Hierarchy(project, self.problems)
        )
        self.lattice = self.hierarchy.lattice
        self.scopes: Scopes = Scopes(self.hierarchy, project.rules, self.problems)
        self.rules: NativeRules | IcsiRules = NativeRules(self.scopes)
        self.schemas: dict[int, Schema] = {}
        self.constructions: dict[int, Construction] = {}
        self._misordered: dict[int, set[Origin]] = {}
        if earlier:
            assert isinstance(earlier.rules, NativeRules)
            self.scopes.update(earlier.scopes)
            self.rules = NativeRules(self.scopes, earlier.rules)
            self.schemas.update(earlier.schemas)
            self.constructions.update(earlier.constructions)
            self._misordered.update(earlier._misordered)

    def compile(self, types: Sequence[int]) -> None:
        """Compile the types that the hierarchy has just declared."""
        scopes = self.scopes.extend(types)
        if self.hierarchy.project.rules == "icsi":
            self.rules = IcsiRules(self.scopes)
        elif isinstance(self.rules, NativeRules):
            self.rules.admit(scopes)
        for scope in scopes:
            if isinstance(scope.definition, ast.Schema):
                self.schemas[scope.type] = self._schema(scope, scope.definition.keyword)
            else:
                self.constructions[scope.type] = self.construction(scope)

    def _schema(self, scope: Scope, kind: str) -> Schema:
        bindings = tuple(self.rules.bindings(scope))
        return Schema(
            scope.name, scope.type, _parents(scope), scope.members, scope.origin, bindings, kind
        )

    def construction(self, scope: Scope) -> Construction:
        """Compile a construction whose constraints the rules have resolved."""
        template = self.rules.template(scope)
        dropped = {origin for parent in scope.parents for origin in self._misordered[parent.type]}
        self._misordered[scope.type] = dropped
        spelling = self.rules.spelling(scope, template)
        native = self.rules if isinstance(self.rules, NativeRules) else None
        patterns = native.patterns(scope) if native else ()
        return Construction(
            scope.name,
            scope.type,
            _parents(scope),
            scope.members,
            scope.origin,
            tuple(self.rules.bindings(scope)),
            scope.definition.general,
            template,
            scope.constituents,
            word_order(scope, self.rules.precedences(scope), self.problems, dropped),
            spelling,
            *counts(scope, self.scopes),
            weights=self._weights(scope),
            patterns=patterns_of_word(scope, patterns, spelling, self.problems),
            calculations=tuple(native.calculations(scope)) if native else (),
        )

    def _weights(self, scope: Scope) -> dict[int, float]:
        own = own_weight(scope, self.scopes)
        weights = {scope.type: own} if own else {}
        for parent in scope.parents:
            if parent.type in self.constructions:
                weights.update(self.constructions[parent.type].weights)
        return weights


def _parents(scope: Scope) -> tuple[str, ...]:
    return tuple(parent.name for parent in scope.parents)
