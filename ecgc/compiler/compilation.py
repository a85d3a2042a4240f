"""The compiler's passes, in order."""

from functools import cached_property

from ecgc.compiler.cascades import without_cascades
from ecgc.compiler.counts import counts
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.icsi import IcsiRules, LeftCornerCost, excuse_unused, morphology
from ecgc.compiler.lexicon import Lexicon, Morphology
from ecgc.compiler.members import Scope, Scopes
from ecgc.compiler.model import Construction, Schema
from ecgc.compiler.native import NativeRules
from ecgc.compiler.order import word_order
from ecgc.compiler.problems import Problems
from ecgc.compiler.ranking import Ranking, SmoothedCounts
from ecgc.compiler.restrictor import Restrictor
from ecgc.compiler.slots import Slots
from ecgc.compiler.unknown import report_unknown
from ecgc.compiler.xschemas import compile_nets
from ecgc.features import Origin
from ecgc.project.model import Project
from ecgc.syntax import ast


class Compilation:
    """A compiled project with the compiler's workings, for tools that look at the source."""

    def __init__(self, project: Project) -> None:
        self.project = project
        problems = Problems()
        hierarchy = Hierarchy(project, problems)
        self.scopes = scopes = Scopes(hierarchy, project.rules, problems)
        self.rules = rules = IcsiRules(scopes) if project.rules == "icsi" else NativeRules(scopes)
        self._misordered: dict[int, set[Origin]] = {}
        self.schemas: dict[int, Schema] = {}
        self.constructions: dict[int, Construction] = {}
        for type, scope in scopes.items():
            if isinstance(scope.definition, ast.Schema):
                self.schemas[type] = self._schema(scope, scope.definition.keyword)
            else:
                self.constructions[type] = self.construction(scope)
        self.slots = Slots(hierarchy.lattice, self.constructions)
        self.root = hierarchy.find("construction", "ROOT")
        self.morphology = Morphology()
        if isinstance(rules, IcsiRules):
            self.morphology = morphology(project, scopes, rules.constraints)
        items = (item for module in project.modules for item in module.items)
        self.nets = compile_nets((i for i in items if isinstance(i, ast.XSchema)), scopes)
        report_unknown(hierarchy, project, problems)
        found = problems.all()
        if isinstance(rules, IcsiRules):
            found = excuse_unused(found, scopes)
        found = without_cascades(project, found)
        self.diagnostics = tuple(sorted(found, key=lambda diagnostic: diagnostic.span))

    @cached_property
    def grammar(self) -> Grammar:
        """Adds the tables that only analysis needs."""
        lattice, constructions, slots = self.scopes.lattice, self.constructions, self.slots
        ranking: Ranking
        if isinstance(self.rules, IcsiRules):
            ranking, constrained = LeftCornerCost(lattice, constructions, slots), frozenset[int]()
        else:
            ranking = SmoothedCounts(lattice, constructions, slots)
            constrained = self.rules.constrained
        return Grammar(
            lattice,
            self.schemas,
            constructions,
            Lexicon(lattice, constructions, self.morphology),
            slots,
            ranking,
            Restrictor(lattice, self.schemas, constructions),
            constrained,
            self.root,
            self.project.examples,
            self.diagnostics,
            self.nets,
        )

    def _schema(self, scope: Scope, kind: str) -> Schema:
        bindings = tuple(self.rules.bindings(scope))
        return Schema(
            scope.name, scope.type, _parents(scope), scope.members, scope.origin, bindings, kind
        )

    def construction(self, scope: Scope) -> Construction:
        template = self.rules.template(scope)
        dropped = {origin for parent in scope.parents for origin in self._misordered[parent.type]}
        self._misordered[scope.type] = dropped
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
            word_order(scope, self.rules.precedences(scope), self.scopes.problems, dropped),
            self.rules.spelling(scope, template),
            *counts(scope, self.scopes),
        )


def _parents(scope: Scope) -> tuple[str, ...]:
    return tuple(parent.name for parent in scope.parents)
