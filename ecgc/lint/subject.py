"""A compiled project, as the rules look at it."""

from collections.abc import Iterator
from functools import cached_property

from ecgc.compiler import Construction
from ecgc.compiler.compilation import Compilation
from ecgc.compiler.icsi.templates import IcsiRules
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Span, errors
from ecgc.features import Origin
from ecgc.lint.fillers import FillerSearch
from ecgc.syntax import ast


class Subject:
    """What every rule is given. It keeps what several rules need, so that it is found once."""

    def __init__(self, compilation: Compilation) -> None:
        self.compilation, self.project = compilation, compilation.project
        self.scopes, self.lattice = compilation.scopes, compilation.scopes.lattice
        self.constructions, self.slots = compilation.constructions, compilation.slots
        self.errors = errors(compilation.diagnostics)
        self._faulty = {error.span.file_line for error in self.errors}
        self.own = [
            scope
            for scope in self.scopes.values()
            if scope.type in self.constructions or scope.type in compilation.schemas
            if not scope.doubtful and self._is_open_to_advice(scope.definition.span)
        ]
        """The definitions that have no error and are not imported."""

    def _is_open_to_advice(self, span: Span) -> bool:
        lines = range(span.line, span.end_line + 1) if self._faulty else ()
        faulty = any((span.file, line) in self._faulty for line in lines)
        return not faulty and span.file not in self.project.imported

    @cached_property
    def own_constructions(self) -> list[Construction]:
        """The compiled constructions of the definitions in `own`."""
        return [self.constructions[s.type] for s in self.own if s.type in self.constructions]

    @cached_property
    def phrases(self) -> list[Construction]:
        """The own constructions that are usable and have constituents."""
        return [c for c in self.own_constructions if c.type in self.slots.first]

    @cached_property
    def fillers(self) -> FillerSearch:
        """The one search for fillers, whose findings the rules share."""
        return FillerSearch(self.compilation)

    @property
    def icsi(self) -> IcsiRules:
        """The compiler's workings for a .prefs project. Only its rules may ask for them."""
        assert isinstance(self.compilation.rules, IcsiRules)
        return self.compilation.rules

    def constraints(self) -> Iterator[tuple[Scope, str, ast.Constraint]]:
        """Each constraint of the own definitions as written, with its block's pole."""
        for scope in self.own:
            for pole, block in scope.blocks():
                for constraint in block.constraints:
                    yield scope, pole, constraint

    def is_leaf(self, type: int) -> bool:
        """Whether a type has no subcase."""
        # Subcases have higher numbers, so a type without any is the highest of its own bit set.
        return self.lattice.below[type].bit_length() == type + 1

    def place_in(self, construction: Construction, *origins: Origin) -> Span:
        """The first of some things that a construction says itself, or else its name."""
        own = (origin for origin in origins if origin.owner == construction.name)
        return next(own, construction.origin).span
