"""What the names of a chain mean, read off the compiler's paths, scopes and templates."""

from collections.abc import Iterator
from typing import NamedTuple

from ecgc.compiler.compilation import Compilation
from ecgc.compiler.model import Member, Path
from ecgc.compiler.native import NativeRules
from ecgc.compiler.native.constraints import ORTH
from ecgc.compiler.scope import POLES, Scope
from ecgc.features import UNTYPED, Graph
from ecgc.syntax import ast

_TEXT = ORTH._replace(name="text")


class Holder(NamedTuple):
    """What has members: a type, or one pole of a construction."""

    type: int
    pole: str = ""


class ChainStep(NamedTuple):
    """A name, as found at a node. It has no member if it is unknown there."""

    member: Member | None = None
    holders: tuple[Holder, ...] = ()
    suffix: str = ""
    """The `_m` of `x_m`."""


class _Node(NamedTuple):
    declared: int
    graph: Graph | None
    number: int = 0
    added: tuple[Holder, ...] = ()
    """If it is a pole, those that may add roles to it."""


class _Walk(NamedTuple):
    steps: list[ChainStep]
    end: _Node


class Chains:
    """Follows the chains of one compilation, to say what each name in them means."""

    def __init__(self, compilation: Compilation) -> None:
        self._constructions, self._scopes = compilation.constructions, compilation.scopes
        self._lattice, rules = compilation.scopes.lattice, compilation.rules
        self.native = rules.resolver if isinstance(rules, NativeRules) else None

    def members(self, holder: Holder) -> dict[str, Member]:
        """The members of a type, or the roles that one pole of a construction adds."""
        scope = self._scopes[holder.type]
        return scope.pole_roles[holder.pole] if holder.pole else scope.members

    def steps(self, scope: Scope, pole: str, chain: ast.Chain) -> list[ChainStep]:
        """What each of a chain's names means. `pole` is that of the block in which it stands."""
        # If one name is wrong, those before it still mean something.
        for length in range(len(chain.names), -1, -1):
            unknown = len(chain.names) - length
            start = ast.Chain(chain.names[:length], chain.rooted) if unknown else chain
            path = self._path(scope, pole, start)
            if path is not None:
                known = _aligned(start.names, path, self._walk(scope, path).steps)
                return known + [ChainStep()] * unknown
        return []

    def offers(self, scope: Scope, pole: str, chain: ast.Chain) -> dict[str, Member]:
        """The names that can follow a chain, which may be empty."""
        path = self._path(scope, pole, chain)
        if path is None:
            return {}
        offered = self._offered(self._walk(scope, path).end)
        if self.native and pole and not chain.names and not chain.rooted:
            roles = self._offered(self._walk(scope, (pole,)).end)
            if roles.get("text") == _TEXT:  # which needs its `f.`
                del roles["text"]
            return roles | offered
        if self.native and path[-1:] == ("m",):
            construct = self._offered(self._walk(scope, path[:-1]).end)
            return {n: m for n, m in construct.items() if m.kind == "evoked name"} | offered
        return offered

    def _path(self, scope: Scope, pole: str, chain: ast.Chain) -> Path | None:
        return self.native.path(scope, pole, chain) if self.native else chain.names

    def _walk(self, scope: Scope, path: Path) -> _Walk:
        construction = self._constructions.get(scope.type)
        node, steps = _Node(scope.type, construction.template if construction else None), []
        for name in path:
            node = self._unfolded(node)
            holders = tuple(h for h in self._holders(node) if name in self.members(h))
            member = self.members(holders[0])[name] if holders else self._built_in(node).get(name)
            arcs = node.graph.roles(node.number) if node.graph else {}
            if self.native and not member and name in arcs:
                holders = tuple(self.poles_with(name))  # it came with an identified pole
                member = self.members(holders[0])[name] if holders else None
            steps.append(ChainStep(member, holders))
            owners = self._holders(node) if member and member.kind == "pole" else []
            node = _Node(
                member.type if member else UNTYPED,
                node.graph if name in arcs else None,
                arcs.get(name, 0),
                tuple(Holder(owner.type, name) for owner in owners),
            )
        return _Walk(steps, self._unfolded(node))

    def poles_with(self, name: str) -> Iterator[Holder]:
        """The poles of all constructions that add a role of this name."""
        for type in self._constructions:
            added = self._scopes[type].pole_roles
            yield from (Holder(type, pole) for pole in POLES if name in added[pole])

    def _type(self, node: _Node) -> int:
        """Constraints can narrow a node's type. By ICSI's rules that gives a chain no roles."""
        declared = node.declared if not self.native and node.declared in self._scopes else UNTYPED
        return declared or (node.graph and node.graph.types[node.number]) or node.declared

    def _unfolded(self, node: _Node) -> _Node:
        """A node without roles stands for the template of its type."""
        if node.graph and node.graph.arcs[node.number]:
            return node
        template = self._lattice.templates.get(self._lattice.settled(self._type(node)))
        return node._replace(graph=template, number=0) if template else node

    def _holders(self, node: _Node) -> list[Holder]:
        options = self._lattice.options(self._type(node))
        return [*node.added, *(Holder(s.type) for each in options for s in self._scopes.of(each))]

    def _built_in(self, node: _Node) -> dict[str, Member]:
        if self._scopes.hierarchy.kind(self._type(node)) == "construction":
            return {pole: ORTH._replace(name=pole, kind="pole") for pole in POLES}
        is_form = any(holder.pole == "f" for holder in node.added)
        return {"orth": ORTH, "text": _TEXT} if is_form else {}

    def _offered(self, node: _Node) -> dict[str, Member]:
        declared = (self.members(holder).items() for holder in reversed(self._holders(node)))
        return self._built_in(node) | {name: member for each in declared for name, member in each}


def _aligned(names: Path, path: Path, steps: list[ChainStep]) -> list[ChainStep]:
    """The step of each name of a chain, given the step of each role of its path.

    The two differ: a path has the poles that its chain only implies, and lacks a pole that is
    written before an evoked name. Both end alike, so they are matched from the end.
    """
    roles, remaining = list(path), list(steps)
    aligned = []
    for name in reversed(names):
        step, suffix = _SKIPPED_POLE, ""
        if name.endswith(("_f", "_m")) and roles and roles[-1] != name:
            suffix = name[-2:]
            if roles[-1] == name[-1]:
                roles.pop()
                step = remaining.pop()
        if roles and roles[-1] == name.removesuffix(suffix):
            roles.pop()
            step = remaining.pop()._replace(suffix=suffix)
        aligned.append(step)
    return aligned[::-1]


_SKIPPED_POLE = ChainStep(ORTH._replace(name="m", kind="pole"))
