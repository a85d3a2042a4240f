"""Native templates: all of a definition's constraints unified, whatever their order."""

from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from ecgc.compiler.alternatives import spellings_in
from ecgc.compiler.chains import forgotten_pole, report_missing
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import (
    COVERED_TEXT,
    Binding,
    Calculation,
    Member,
    Path,
    Pattern,
    Precedence,
)
from ecgc.compiler.native.constraints import ORTH, Constraints
from ecgc.compiler.native.repeats import chain_through_repeated_role, misuse_of_repeated_role
from ecgc.compiler.patterns import SPELLING
from ecgc.compiler.scope import POLES, Scope
from ecgc.features import UNTYPED, Graph, Lattice, Origin, TracingUnifier, deciding, leaf, postorder
from ecgc.features.graph import NO_ARCS
from ecgc.features.sets import CONSTANT
from ecgc.syntax import ast

LARGEST_TEMPLATE = 50_000


class NativeRules:
    """Builds each definition's template, word order and spelling by the thesis's rules."""

    def __init__(self, scopes: Scopes, earlier: "NativeRules | None" = None) -> None:
        """It begins with the definitions that `earlier` has admitted."""
        self._scopes, self._lattice = scopes, scopes.lattice
        self.resolver: Constraints = Constraints(scopes, earlier.resolver if earlier else None)
        self._constraints = self.resolver.in_force
        self._dropped: dict[int, set[Origin]] = dict(earlier._dropped) if earlier else {}
        self.constrained: set[int] = set(earlier.constrained) if earlier else set()
        """The schemas whose constraints hold of every node of their type."""

    def admit(self, scopes: Sequence[Scope]) -> None:
        """Resolve the constraints of some more definitions, and build the schemas' templates."""
        for scope in scopes:
            self.resolver.inherit(scope)
        self._compile_schemas([s for s in scopes if isinstance(s.definition, ast.Schema)])

    def template(self, scope: Scope) -> Graph:
        """The feature structure that all of a definition's constraints make together.

        A constraint that fails is reported, and is left out here and in all subcases.
        """
        above = [*scope.parents, *self._feature_schemas(scope)]
        dropped = {origin for source in above for origin in self._dropped.get(source.type, ())}
        self._dropped[scope.type] = dropped
        while True:
            build = _Build(self._scopes, scope)
            failed = build.apply([b for b in self.bindings(scope) if b.origin not in dropped])
            if failed is None:
                for binding, (message, hint) in build.misused.items():
                    span = binding.origin.span
                    self._scopes.problems.report("bad-constraint", message, span, hint=hint)
                    dropped.add(binding.origin)
                for binding, missing in build.unresolved.items():
                    if not scope.doubtful:
                        self._report_missing(binding, missing)
                    dropped.add(binding.origin)
                return build.template() if build.narrow() else self._undecided(scope, dropped)
            build.report_failure(failed)
            dropped.add(failed.origin)

    def _undecided(self, scope: Scope, dropped: set[Origin]) -> Graph:
        """The template of a definition in which no alternative can hold, as has been reported."""
        build = _Build(self._scopes, scope)
        build.apply([b for b in self.bindings(scope) if b.origin not in dropped])
        return build.template()

    def precedences(self, scope: Scope) -> list[Precedence]:
        """The `before` and `meets` constraints in force, inherited ones first."""
        return [c for c in self._constraints[scope.type] if isinstance(c, Precedence)]

    def patterns(self, scope: Scope) -> list[Pattern]:
        """The `matches` and `guesses` constraints in force, inherited ones first."""
        return [c for c in self._constraints[scope.type] if isinstance(c, Pattern)]

    def calculations(self, scope: Scope) -> list[Calculation]:
        """The calculations in force, inherited ones first."""
        return [c for c in self._constraints[scope.type] if isinstance(c, Calculation)]

    def spelling(self, scope: Scope, template: Graph) -> str | None:
        """The string at `f.orth` of a template, or the first of several. A phrase has none."""
        spellings = () if scope.constituents else spellings_in(self._lattice, template)
        return spellings[0] if spellings else None

    def bindings(self, scope: Scope) -> list[Binding]:
        """The identifications and fillers in force, after the roles that the poles add."""
        added = [
            Binding((pole, name), None, _node_type(self._lattice, role), None, role.origin)
            for pole, roles in scope.pole_roles.items()
            for name, role in roles.items()
        ]
        added += (Binding(SPELLING, None, UNTYPED, None, p.origin) for p in self.patterns(scope))
        for each in self.calculations(scope):
            added += (Binding(path, None, UNTYPED, None, each.origin) for path in each.paths)
        sources = [*self._feature_schemas(scope), scope]
        constraints = (c for source in sources for c in self._constraints[source.type])
        return added + [c for c in constraints if isinstance(c, Binding)]

    def _report_missing(self, binding: Binding, missing: "_Missing") -> None:
        span = self.resolver.place_of(binding, missing.path, missing.position)
        reached, name = missing.path[: missing.position], missing.path[missing.position]
        report_missing(self._scopes, span, reached, missing.type, name, missing.known)

    def _feature_schemas(self, scope: Scope) -> list[Scope]:
        """The roles of the constructional type are the construct's own, as are its constraints."""
        return self._scopes.of(scope.features.type) if scope.features else []

    def _compile_schemas(self, schemas: Sequence[Scope]) -> None:
        """Schemas can depend on each other in circles, so each is first drafted on its own."""
        templates = self._lattice.templates
        new = {schema.type for schema in schemas}
        templates.update({s.type: self._draft(s) for s in schemas if s.members})

        def needs(type: int) -> list[int]:
            inner = templates[type].types if type in templates else ()
            unsettled = [t for t in inner if self._lattice.settled(t) != t]
            parts = [part for t in unsettled for part in self._lattice.parts(t)]
            return [other for other in (*self._lattice.parents[type], *parts) if other in new]

        for type in postorder([s.type for s in schemas], needs):
            if self._constraints[type]:
                template = self.template(self._scopes[type])
                if type in templates:
                    templates[type] = template
                    self.constrained.add(type)

    def _draft(self, scope: Scope) -> Graph:
        build = _Build(self._scopes, scope)
        if build.apply(self.bindings(scope)):
            build = _Build(self._scopes, scope)
        draft, sets = build.template(), self._lattice.member_types
        types = [
            self._lattice.unsettled(type)
            if node and type and (arcs or value is not None) and type not in sets
            else type
            for node, (type, value, arcs) in enumerate(
                zip(draft.types, draft.values, draft.arcs, strict=True)
            )
        ]
        return evolve(draft, types=types)


def _node_type(lattice: Lattice, member: Member) -> int:
    if member.kind == "constituent":  # its slot sees to what it excludes
        return lattice.without_exclusions(member.type)
    return lattice.set_of(member.type) if member.repeated else member.type


def _skeleton(scopes: Scopes, scope: Scope) -> Graph:
    """A definition's root, with a bare node for each member.

    A repeated role gets its set only with a member, unless the set has to narrow an inherited one.
    """
    members = [m for m in scope.members.values() if not m.repeated or _narrows(scopes, scope, m)]
    return Graph(
        [scope.type, *(_node_type(scopes.lattice, member) for member in members)],
        [None] * (len(members) + 1),
        [{member.name: i for i, member in enumerate(members, 1)}, *[NO_ARCS] * len(members)],
        [scope.origin, *(member.origin for member in members)],
    )


def _narrows(scopes: Scopes, scope: Scope, role: Member) -> bool:
    above = (scopes.members(type).get(role.name) for type in scopes.lattice.ancestors(scope.type))
    return any(other and other.type != role.type for other in above)


class _Missing(Exception):
    """The name at `position` of a path is not among the `known` members of `type`."""

    def __init__(self, path: Path, position: int, type: int, known: Iterable[str]) -> None:
        self.path, self.position, self.type, self.known = path, position, type, known


class _Misused(Exception):
    """A constraint takes a repeated role for a plain one, or the reverse. It has a hint too."""


class _Doubtful(Exception):
    """The chain runs through a declaration whose error has been reported."""


class _Failed(Exception):
    """A constraint clashes, or makes the template too large."""


class _Build(TracingUnifier):
    def __init__(self, scopes: Scopes, scope: Scope) -> None:
        super().__init__(scopes.lattice)
        self._scopes, self._scope = scopes, scope
        self.unresolved: dict[Binding, _Missing] = {}
        self.misused: dict[Binding, tuple[str, ...]] = {}
        self._bounded = self._text_is_built_in = False
        self.add(_skeleton(scopes, scope))
        if isinstance(scope.definition, ast.Construction):
            self.expand(self.reach(0, "m", UNTYPED, None))
        self._bounded = True

    def add(self, graph: Graph) -> int:
        """One unification can bring in a template for each node, so it is stopped midway."""
        root = super().add(graph)
        if self._bounded and len(self.types) > LARGEST_TEMPLATE:
            raise _Failed
        return root

    def apply(self, bindings: list[Binding]) -> Binding | None:
        """Apply each binding once its chains resolve, and return the first that clashes.

        A role may come from a type that another constraint brings, so some have to wait.
        """
        waiting = bindings
        while True:
            self.unresolved = {}
            for binding in waiting:
                try:
                    self._bind(binding)
                except _Missing as missing:
                    self.unresolved[binding] = missing
                except _Misused as misuse:
                    self.misused[binding] = misuse.args
                except _Doubtful:
                    continue
                except _Failed:
                    return binding
            is_stuck = len(self.unresolved) == len(waiting)
            if not self.unresolved or (is_stuck and self._text_is_built_in):
                return None
            # A grammar's own role `text` comes first, so the built-in one is the last resort.
            self._text_is_built_in |= is_stuck
            waiting = list(self.unresolved)

    def _bind(self, binding: Binding) -> None:
        left = self._walk(binding.left)
        if binding.right is None:
            right = self.add(leaf(binding.type, binding.value, binding.origin))
        else:
            right = self._walk(binding.right)
        left_repeats, right_repeats = self._is_set(left), self._is_set(right)
        if binding.includes or left_repeats or right_repeats:
            misuse = misuse_of_repeated_role(binding, left_repeats, right_repeats)
            if misuse:
                raise _Misused(*misuse)
        if binding.includes:
            name = self.lattice.names[binding.type] or f'"{binding.value}"'
            fits = self.include(left, right, CONSTANT + name if binding.right is None else "")
        else:
            fits = self.unify(left, right)
        if not fits:
            raise _Failed

    def _is_set(self, node: int) -> bool:
        return self.types[node] in self.lattice.member_types

    def _walk(self, path: Path) -> int:
        node = self.find(0)
        owner: int | None = None  # the construct, if `node` is its form
        added: Mapping[str, Member] = {}
        for position, name in enumerate(path):
            holder, type = node, self.types[node]
            if self._is_set(node):
                raise _Misused(*chain_through_repeated_role(path, position))
            lacks_template = not self.arcs[node] or self.lattice.settled(type) != type
            if lacks_template and not self.expand(node):
                raise _Failed
            members = self._scopes.members(type)
            member = added.get(name) or members.get(name)
            pole = name in POLES and self._scopes.hierarchy.kind(type) == "construction"
            if member and member.doubtful:
                raise _Doubtful
            if member:
                node = self.reach(node, name, _node_type(self.lattice, member), member.origin)
            elif pole or self.follow(node, name) is not None:
                node = self.reach(node, name, UNTYPED, None)
            elif owner is not None and name == "text" and self._text_is_built_in:
                node = self.reach(owner, COVERED_TEXT, UNTYPED, None)
            else:
                built_in = [] if owner is None else ["text"]
                raise _Missing(path, position, type, [*members, *added, *built_in])
            owner = holder if pole and name == "f" else None
            added = self._added_roles(type, name) if pole else {}
        return node

    def _added_roles(self, type: int, pole: str) -> Mapping[str, Member]:
        roles = {n: r for s in self._scopes.of(type) for n, r in s.pole_roles[pole].items()}
        return {"orth": ORTH, **roles} if pole == "f" else roles

    def narrow(self) -> bool:
        """Drop a construction's alternatives that its constraints rule out, and report a last."""
        if isinstance(self._scope.definition, ast.Schema) or deciding.narrow(self):
            return True
        clash, origin = self.clash(), self._scope.origin
        self._scopes.problems.report_clash(clash, clash.receiver.origin or origin, origin)
        return False

    def report_failure(self, binding: Binding) -> None:
        problems = self._scopes.problems
        if len(self.types) > LARGEST_TEMPLATE:
            message = f"`{self._scope.name}` unfolds to more than {LARGEST_TEMPLATE:,} nodes"
            problems.report("too-large", message, binding.origin.span)
            return
        if self._scopes.hierarchy.unsure(self._scope.type, *(self.types[n] for n in self.failure)):
            return
        clash = self.clash()
        hint = forgotten_pole(self._scopes, (self.types[node] for node in self.failure))
        inherited = clash.receiver.origin
        is_assigned = inherited and " <-- " in inherited.text
        if not hint and inherited and is_assigned and inherited.owner != self._scope.name:
            owner = self._scopes.hierarchy.find("construction", inherited.owner)
            if owner and self.lattice.under(self._scope.type, owner):
                hint = f"`<--` does not override: cancel the other with `ignore {inherited.text}`"
        problems.report_clash(clash, binding.origin, self._scope.origin, hint)
