"""What each definition has, of its own and by inheritance: roles, constituents and poles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ecgc.compiler.alternatives import common_members
from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.inheritance import Inheritance
from ecgc.compiler.model import Kind, Member, MemberKind, Presence
from ecgc.compiler.patterns import group_roles
from ecgc.compiler.problems import Problems
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import Span, near_spellings
from ecgc.features import CLASH, UNTYPED, Origin
from ecgc.project.manifest import Rules
from ecgc.syntax import ast
from ecgc.syntax.alternatives import type_names

IMPLICIT = {"DS": "Discourse_Segment", "focus": "SituationRoot"}
"""By ICSI's rules, every construction has these names in a grammar that defines their types."""


class Scopes(dict[int, Scope]):
    """The scope of every definition by its type, parents before subcases."""

    def __init__(self, hierarchy: Hierarchy, rules: Rules, problems: Problems) -> None:
        self.hierarchy, self.lattice, self.problems = hierarchy, hierarchy.lattice, problems
        self._native = rules == "native"
        self._inheritance = Inheritance(hierarchy, rules, problems)
        self.missed: dict[tuple[int, str], Span] = {}
        """Where it was reported that a type lacks a member."""
        self.missed_again: dict[Span, list[Span]] = defaultdict(list)
        """For each of those places, the others that have the same mistake."""

    @cached_property
    def implicit(self) -> dict[str, Member]:
        """Evoked names that no construction declares. Each gets a node only where it is used."""
        if self._native:
            return {}
        members = {}
        for name, schema in IMPLICIT.items():
            type = self.hierarchy.find("schema", schema)
            if type:
                place = self.hierarchy.definitions[type].name_span
                origin = Origin(schema, f"{name}: {schema}", place)
                members[name] = Member(name, "evoked name", type, origin)
        return members

    def extend(self, types: Sequence[int]) -> list[Scope]:
        """Work out the scopes of some types that have just been declared."""
        hierarchy, new = self.hierarchy, []
        for kind in ("schema", "construction"):
            for type in (type for type in types if hierarchy.kinds[type] == kind):
                self[type] = self.scope(type, hierarchy.definitions[type])
                new.append(self[type])
        return new

    def of(self, type: int) -> list[Scope]:
        """The scopes that a node of this type offers: one, but two for `A & B`."""
        return [self[part] for part in self.lattice.parts(type) if part in self]

    def members(self, type: int) -> Mapping[str, Member]:
        """All that a chain can name at a node of this type, by name."""
        if type in self:
            return self[type].members
        if type in self.lattice.alternatives:
            return common_members(self.lattice, [*map(self.members, self.lattice.options(type))])
        return {name: member for scope in self.of(type) for name, member in scope.members.items()}

    def scope(self, type: int, definition: ast.Schema | ast.Construction) -> Scope:
        """Work out a definition's members. The scopes of its parents have to be here."""
        parents = [self[parent] for parent in self.lattice.parents[type]]
        doubtful = self.hierarchy.unsure(type)
        origin = Origin(definition.name, definition.name, definition.name_span)
        scope = Scope(
            definition, type, origin, parents, doubtful or any(p.doubtful for p in parents)
        )
        inherited: list[Mapping[str, Member]] = [parent.members for parent in parents]
        if isinstance(definition, ast.Construction):
            inherited += self._constructional_type(scope, definition)
            for pole in POLES:
                roles = [r for p, block in scope.blocks() if p == pole for r in block.roles]
                own = [self._member(scope, "role", role) for role in roles if self._native]
                if pole == "f" and self._native:
                    own += (r for r in group_roles(scope) if r.name not in {o.name for o in own})
                added = [parent.pole_roles[pole] for parent in parents]
                scope.pole_roles[pole] = self._inheritance.merge(scope, own, added)
        implicit = self.implicit if isinstance(definition, ast.Construction) else {}
        if implicit:  # any declared member takes such a name over
            inherited = [
                {n: m for n, m in each.items() if m is not implicit.get(n)} for each in inherited
            ]
        scope.members = self._inheritance.merge(scope, self._declared(scope), inherited)
        for name, member in implicit.items():
            scope.members.setdefault(name, member)
        if self._native:
            self._add_features(scope)
            self._exclude_fillers(scope)
        return scope

    def _constructional_type(
        self, scope: Scope, definition: ast.Construction
    ) -> list[Mapping[str, Member]]:
        block = definition.constructional
        own = [self._pole(scope, "constructional", block.type)] if block and block.type else []
        if block and own and own[0].type in self.lattice.alternatives:
            message = "a construct's features cannot have alternative types"
            hint = "give the construct a role, and that role the alternatives"
            self.problems.report("bad-constraint", message, own[0].origin.span, hint=hint)
        inherited = [{p.features.name: p.features} for p in scope.parents if p.features]
        scope.features = self._inheritance.merge(scope, own, inherited).get("constructional")
        if not scope.features:
            return []
        schemas = self.of(scope.features.type)
        scope.doubtful |= scope.features.doubtful or any(s.doubtful for s in schemas)
        return [schema.members for schema in schemas]

    def _declared(self, scope: Scope) -> Iterator[Member]:
        construction = isinstance(scope.definition, ast.Construction)
        for pole, block in scope.blocks():
            if pole and block.type:
                yield self._pole(scope, pole, block.type)
            if self._native or not construction or pole == "m":
                yield from (self._member(scope, "evoked name", evokes) for evokes in block.evokes)
            for constituent in block.constituents:
                yield self._member(scope, "constituent", constituent)
            for role in () if pole else block.roles:
                plain = construction and not role.repeated
                filled = plain and role.type and self._names_construction(type_names(role.type)[0])
                yield self._member(scope, "constituent" if filled else "role", role)

    def _names_construction(self, type: ast.TypeName) -> bool:
        """A name that nothing defines counts as one, unless it nearly spells a schema."""
        name, hierarchy = type.name, self.hierarchy
        if type.ontology or hierarchy.find("construction", name):
            return not type.ontology
        return not (hierarchy.find("schema", name) or hierarchy.spellers["schema"].near(name))

    def _add_features(self, scope: Scope) -> None:
        """`case <-- subject` directly under `constructional` declares the feature `case`."""
        if isinstance(scope.definition, ast.Construction) and scope.definition.constructional:
            for constraint in scope.definition.constructional.constraints:
                left = constraint.left
                if constraint.operator is ast.Operator.FILL and len(left.names) == 1:
                    name = left.names[0]
                    new = name not in (*scope.members, *POLES) and not name.endswith(("_f", "_m"))
                    if new and not left.rooted and not near_spellings(name, scope.members):
                        origin = Origin(scope.name, name, left.span)
                        scope.members[name] = Member(name, "role", UNTYPED, origin)

    def _exclude_fillers(self, scope: Scope) -> None:
        """`object != Pronoun` narrows the type of the constituent `object`."""
        for line in (line for _, block in scope.blocks() for line in block.constraints):
            member = scope.excluding_from(line)
            if member is None or member.doubtful:
                continue
            allowed = self.hierarchy.chooser("construction").excluding(line.right)
            type = self.lattice.meet(member.type, allowed or UNTYPED)
            if type == CLASH:
                message = f"this leaves nothing that can fill `{member.origin.text}`"
                self.problems.report("clash", message, line.span)
            else:
                scope.members[member.name] = member._replace(type=type)

    def _pole(self, scope: Scope, name: str, written: ast.TypeName | ast.Alternatives) -> Member:
        type = self.hierarchy.resolve(written)
        title = {"f": "form", "m": "meaning"}.get(name, name)
        origin = Origin(scope.name, f"{title}: {written}", written.span)
        return Member(name, "pole", type or UNTYPED, origin, doubtful=type is None)

    def _member(
        self, scope: Scope, kind: MemberKind, node: ast.Role | ast.Evokes | ast.Constituent
    ) -> Member:
        wanted: Kind = "construction" if kind == "constituent" else "schema"
        type = self.hierarchy.resolve(node.type, wanted) if node.type else UNTYPED
        text = f"{node.name}: {node.type}" if node.type else node.name
        if isinstance(node, ast.Evokes):
            text = f"evokes {node.type} as {node.name}"
        presence = self._presence(node) if isinstance(node, ast.Constituent) else Presence()
        repeated = isinstance(node, ast.Role) and node.repeated
        origin = Origin(scope.name, f"repeated {text}" if repeated else text, node.span)
        return Member(node.name, kind, type or UNTYPED, origin, presence, type is None, repeated)

    def _presence(self, constituent: ast.Constituent) -> Presence:
        optional, given = constituent.modifier == "optional", constituent.probabilities
        most = 3 if optional else 2
        if any(p > 1 for p in given) or len(given) > most:
            hint = "write `[p]` for how often it is expressed, or `[p, q]` with how often in place"
            message = "these are not the probabilities of a constituent"
            self.problems.report("bad-probability", message, constituent.span, hint=hint)
            given = ()
        if optional and not self._native:
            given = given[:1]  # at ICSI, an optional constituent is never a gap
        omissible = constituent.modifier == "omissible"
        by_default = 0.5 if optional or omissible else 1.0
        expressed = given[0] if given else by_default
        in_place = given[1] if len(given) > 1 else 1.0
        local, gap = expressed * in_place, expressed * (1 - in_place)
        return Presence(local, 1 - expressed, gap, constituent.modifier == "extraposed", omissible)
