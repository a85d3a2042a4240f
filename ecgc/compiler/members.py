"""What each definition has, of its own and by inheritance: roles, constituents and poles."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from attrs import define, field

from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.model import Kind, Member, MemberKind, Presence
from ecgc.compiler.problems import Problems
from ecgc.diagnostics import Label, Span, near_spellings
from ecgc.features import CLASH, UNTYPED, Origin
from ecgc.project.manifest import Rules
from ecgc.syntax import ast

POLES = ("f", "m")
IMPLICIT = {"DS": "Discourse_Segment", "focus": "SituationRoot"}
"""By ICSI's rules, every construction has these names in a grammar that defines their types."""
_AS_MADE: tuple[MemberKind, ...] = ("pole", "constituent", "evoked name", "role")


@define
class Scope:
    """A definition, with all that its chains can name."""

    definition: ast.Schema | ast.Construction
    type: int
    origin: Origin
    parents: list["Scope"]
    doubtful: bool
    """It or an ancestor has an error, so a name that it lacks is not reported."""
    members: dict[str, Member] = field(factory=dict)
    pole_roles: dict[str, dict[str, Member]] = field(factory=dict)
    """The roles that a pole adds to those of its schema."""
    features: Member | None = None
    """The type of the constructional block, whose roles are among the members."""

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def constituents(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members.values() if member.kind == "constituent")

    def blocks(self) -> Iterator[tuple[str, ast.Block]]:
        """The blocks as written, each with its pole: `f`, `m`, or the empty string."""
        if isinstance(self.definition, ast.Schema):
            yield "", self.definition.body
            return
        written = self.definition.constructional, self.definition.form, self.definition.meaning
        for pole, block in zip(("", *POLES), written, strict=True):
            if block:
                yield pole, block


class Scopes(dict[int, Scope]):
    """The scope of every definition by its type, parents before subcases."""

    def __init__(self, hierarchy: Hierarchy, rules: Rules, problems: Problems) -> None:
        self.hierarchy, self.lattice, self.problems = hierarchy, hierarchy.lattice, problems
        self._native = rules == "native"
        self.missed: dict[tuple[int, str], Span] = {}
        """Where it was reported that a type lacks a member."""
        self.missed_again: dict[Span, list[Span]] = defaultdict(list)
        """For each of those places, the others that have the same mistake."""

    @cached_property
    def implicit(self) -> dict[str, Member]:
        """Evoked names that no construction declares. Each gets a node only where it is used."""
        members = {}
        for name, schema in () if self._native else IMPLICIT.items():
            if type := self.hierarchy.find("schema", schema):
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
        if type in self:
            return self[type].members
        return {name: member for scope in self.of(type) for name, member in scope.members.items()}

    def scope(self, type: int, definition: ast.Schema | ast.Construction) -> Scope:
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
                added = [parent.pole_roles[pole] for parent in parents]
                scope.pole_roles[pole] = self._inherit(scope, own, added)
        implicit = self.implicit if isinstance(definition, ast.Construction) else {}
        if implicit:  # any declared member takes such a name over
            inherited = [
                {n: m for n, m in each.items() if m is not implicit.get(n)} for each in inherited
            ]
        scope.members = self._inherit(scope, self._declared(scope), inherited)
        for name, member in implicit.items():
            scope.members.setdefault(name, member)
        if self._native:
            self._add_features(scope)
        return scope

    def _constructional_type(
        self, scope: Scope, definition: ast.Construction
    ) -> list[Mapping[str, Member]]:
        block = definition.constructional
        own = [self._pole(scope, "constructional", block.type)] if block and block.type else []
        inherited = [{p.features.name: p.features} for p in scope.parents if p.features]
        scope.features = self._inherit(scope, own, inherited).get("constructional")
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
                filled = construction and role.type and self._names_construction(role.type)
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

    def _pole(self, scope: Scope, name: str, written: ast.TypeName) -> Member:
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
        origin = Origin(scope.name, text, node.span)
        return Member(node.name, kind, type or UNTYPED, origin, presence, doubtful=type is None)

    def _presence(self, constituent: ast.Constituent) -> Presence:
        optional, given = constituent.modifier == "optional", constituent.probabilities
        if any(p > 1 for p in given) or len(given) > 2 + optional:
            hint = "write `[p]` for how often it is expressed, or `[p, q]` with how often in place"
            message = "these are not the probabilities of a constituent"
            self.problems.report("bad-probability", message, constituent.span, hint=hint)
            given = ()
        if optional and not self._native:
            given = given[:1]  # at ICSI, an optional constituent is never a gap
        expressed = given[0] if given else 0.5 if optional else 1.0
        in_place = given[1] if len(given) > 1 else 1.0
        local, gap = expressed * in_place, expressed * (1 - in_place)
        return Presence(local, 1 - expressed, gap, constituent.modifier == "extraposed")

    def _inherit(
        self, scope: Scope, declared: Iterable[Member], inherited: Iterable[Mapping[str, Member]]
    ) -> dict[str, Member]:
        members: dict[str, Member] = {}
        rivals: dict[str, list[Member]] = defaultdict(list)
        for offer in inherited:
            for name in offer.keys() & members.keys():
                if offer[name] is not members[name]:
                    rivals[name].append(offer[name])
            members |= {n: m for n, m in offer.items() if n not in members} if members else offer
        own = self._without_duplicates(scope, declared)
        for name in sorted(rivals.keys() - own.keys()):
            members[name] = self._combine(scope, [members[name], *rivals[name]])
        for name, member in own.items():
            above = [members[name], *rivals[name]] if name in members else []
            members[name] = self._narrow(scope, member, above) if above else member
        return members

    def _without_duplicates(self, scope: Scope, declared: Iterable[Member]) -> dict[str, Member]:
        own: dict[str, Member] = {}
        construction = isinstance(scope.definition, ast.Construction)
        for member in declared:
            name, span = member.name, member.origin.span
            if construction and name in POLES and member.kind in ("constituent", "evoked name"):
                message = f"`{name}` names a pole, so it cannot name a member"
                self.problems.report("reserved-name", message, span, hint="choose another name")
                scope.doubtful = True
            elif (first := own.setdefault(name, member)) is not member:
                self.problems.report(
                    "duplicate-member",
                    f"`{scope.name}` declares `{name}` twice",
                    span,
                    Label(first.origin.span, "first declared here"),
                    hint="rename or remove one of them",
                    severity="error" if self._native else "warning",
                )
                own[name] = first._replace(doubtful=self._native)
        return own

    def _narrow(self, scope: Scope, own: Member, inherited: list[Member]) -> Member:
        """A member that is declared again must keep within all that it inherits."""
        if own.type == UNTYPED or (own.kind == "pole" and not self._native):
            combined = self._combine(scope, [own, *inherited])
            return combined._replace(doubtful=combined.doubtful or own.doubtful)
        type = own.type
        for other in inherited:
            met = self.lattice.meet(type, other.type)
            widened = own.kind != "pole" and other.type != own.type == type and met == other.type
            if met == CLASH or widened or not self._alike(own, other):
                if namesake := self._among_namesakes(scope, own, other):
                    return namesake
                if not self.hierarchy.unsure(scope.type, type, other.type):
                    self._report_widening(own, other)
                return other._replace(doubtful=True)
            type = met
        return own._replace(type=type)

    def _report_widening(self, own: Member, other: Member) -> None:
        self.problems.report(
            "bad-narrowing",
            f"`{own.origin.text}` does not narrow the inherited `{other.origin.text}`",
            own.origin.span,
            Label(other.origin.span, f"inherited from `{other.origin.owner}`"),
            hint=f"use `{self.lattice.names[other.type]}` or a subcase of it"
            if self._alike(own, other)
            else f"the inherited `{own.name}` is a {other.kind}: choose another name",
        )

    def _combine(self, scope: Scope, rivals: list[Member]) -> Member:
        """One member from those of several parents: the narrowest, and of equals the nearest."""
        best, *others = sorted(rivals, key=self._precedence)
        type = best.type
        for other in others:
            type = self.lattice.meet(type, other.type)
            if type == CLASH or not self._alike(best, other):
                if namesake := self._among_namesakes(scope, best, other):
                    return namesake
                unsure = self.hierarchy.unsure(scope.type, *(rival.type for rival in rivals))
                if not unsure and not any(rival.doubtful for rival in rivals):
                    self._report_rivals(scope, best, other)
                return best._replace(doubtful=True)
        doubtful = any(rival.doubtful for rival in rivals)
        unchanged = type == best.type and doubtful == best.doubtful
        return best if unchanged else best._replace(type=type, doubtful=doubtful)

    def _among_namesakes(self, scope: Scope, one: Member, other: Member) -> Member | None:
        """ICSI's analyzer never compares members of two kinds. The one that it makes first wins."""
        if self._native or one.kind == other.kind:
            return None
        kept, hidden = sorted((one, other), key=lambda member: _AS_MADE.index(member.kind))
        own = (member.origin for member in (one, other) if member.origin.owner == scope.name)
        span = next(own, scope.origin).span
        inherited = (member.origin for member in (one, other) if member.origin.span != span)
        self.problems.report(
            "duplicate-member",
            f"in `{scope.name}`, the {kept.kind} `{kept.name}` hides the {hidden.kind}",
            span,
            *(Label(origin.span, f"inherited from `{origin.owner}`") for origin in inherited),
            hint="rename one of them",
            severity="warning",
        )
        return kept

    def _precedence(self, member: Member) -> tuple[bool, int, int, float, str]:
        owner = self.hierarchy.find("construction", member.origin.owner) or UNTYPED
        breadth = self.lattice.below[member.type].bit_count()
        distance = self.lattice.below[owner].bit_count() if member.kind == "constituent" else 0
        return (
            member.type == UNTYPED,
            breadth,
            distance,
            member.presence.absent,
            member.origin.owner,
        )

    @staticmethod
    def _alike(one: Member, other: Member) -> bool:
        return (one.kind == "constituent") == (other.kind == "constituent")

    def _report_rivals(self, scope: Scope, *rivals: Member) -> None:
        own = [r.origin.span for r in rivals if r.origin.owner == scope.name]
        span: Span = own[0] if own else scope.origin.span
        first, second = (rival.origin.text for rival in rivals)
        self.problems.report(
            "incompatible-parents",
            f"`{scope.name}` cannot have both `{first}` and `{second}`",
            span,
            *(
                Label(rival.origin.span, f"inherited from `{rival.origin.owner}`")
                for rival in rivals
                if rival.origin.span != span
            ),
            hint="the two types need a common subcase"
            if self._native
            else "one of the two types must be a subcase of the other",
        )
