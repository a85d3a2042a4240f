"""Whether any chain of a grammar names a member."""

from ecgc.compiler.scope import Scope
from ecgc.lint.subject import Subject
from ecgc.syntax import ast


class MemberUses:
    """Where some names stand in the chains of constraints, tokens and inflections."""

    def __init__(self, subject: Subject, names: set[str]) -> None:
        self._below = subject.lattice.below
        self._begun_in = dict.fromkeys(names, 0)
        """For each name, the bit set of the types in which a chain begins with it."""
        rows = [token.assignments for token in subject.project.tokens]
        rows += [inflection.assignments for inflection in subject.project.inflections.values()]
        self._from_outside = {name for row in rows for line in row for name in line.left.names}
        """The names in side files and after a dot, which may be members of any type."""
        if names:
            for scope in subject.scopes.values():
                self._add_chains(scope)

    def include(self, scope: Scope, name: str) -> bool:
        """Whether a chain may name a definition's member. It must be one of the given names."""
        return name in self._from_outside or bool(self._below[scope.type] & self._begun_in[name])

    def _add_chains(self, scope: Scope) -> None:
        for pole, block in scope.blocks():
            # A chain can also begin with a name of its block's schema.
            typed = scope.members.get(pole) if pole else scope.features
            types = (1 << scope.type) | (self._below[typed.type] if typed else 0)
            for chain in (
                side for c in block.constraints + block.pairs for side in (c.left, c.right)
            ):
                if isinstance(chain, ast.Chain) and chain.names:
                    if chain.names[0] in self._begun_in:
                        self._begun_in[chain.names[0]] |= types
                    self._from_outside.update(chain.names[1:])
