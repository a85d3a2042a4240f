"""Native constraints: resolved once where they are written, then inherited as a set."""

from collections.abc import Mapping, Sequence
from typing import Literal

from attrs import evolve

from ecgc.compiler.chains import (
    ORDERINGS,
    name_span,
    origin_of,
    report_missing,
    report_useless_ignore,
    report_wrong_operand,
)
from ecgc.compiler.chooser import Chooser
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Binding, Calculation, Member, Path, Pattern, Precedence
from ecgc.compiler.native.constants import Constants
from ecgc.compiler.patterns import PATTERNS, resolve_pattern
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import Label, Span
from ecgc.features import UNTYPED, Origin
from ecgc.project import library
from ecgc.syntax import ast
from ecgc.text.numbers import is_number

Resolved = Binding | Precedence | Pattern | Calculation
_GIVING = (ast.Operator.FILL, ast.Operator.DIFFERS, ast.Operator.INCLUDES)
"""The operators that can have a string or a type on their right."""


class Constraints:
    """Resolves the chains of each definition's constraints, and keeps those in force."""

    def __init__(self, scopes: Scopes, earlier: "Constraints | None" = None) -> None:
        """It begins with what `earlier` has resolved."""
        self._scopes, self._problems = scopes, scopes.problems
        self._constants = Constants(scopes)
        self._written: dict[Origin, ast.Constraint] = dict(earlier._written) if earlier else {}
        self._cancelled: dict[int, set[Resolved]] = dict(earlier._cancelled) if earlier else {}
        self.in_force: dict[int, list[Resolved]] = dict(earlier.in_force) if earlier else {}
        """For each definition, its ancestors' constraints and then its own."""

    def place_of(self, binding: Binding, path: Path, position: int) -> Span:
        """Where a role in one of a binding's paths is written. A path ends as its chain does."""
        written = self._written.get(binding.origin)
        if written and written.arithmetic:
            return binding.origin.span
        chain = written and (written.left if path == binding.left else written.right)
        from_end = position - len(path)
        if isinstance(chain, ast.Chain) and chain.names[from_end:] == path[from_end:]:
            return name_span(chain, from_end)
        return binding.origin.span

    def inherit(self, scope: Scope) -> None:
        """Resolve a definition's own constraints, and add those that it does not `ignore`."""
        inherited = dict.fromkeys(c for p in scope.parents for c in self.in_force[p.type])
        cancelled = {c for parent in scope.parents for c in self._cancelled[parent.type]}
        own = []
        for pole, block in scope.blocks():
            for written in block.constraints:
                resolved = self._resolve(scope, pole, written)
                if resolved is None:
                    continue
                if not written.ignored:
                    own.append(resolved)
                    self._written[resolved.origin] = written
                elif isinstance(scope.definition, ast.Schema):
                    message = "a schema cannot cancel what it inherits"
                    hint = "move the constraint from the parent to the subcases that need it"
                    self._problems.report("bad-ignore", message, written.span, hint=hint)
                else:
                    same = {c for c in inherited if _content(c) == _content(resolved)}
                    cancelled |= same
                    if not same and not scope.doubtful:
                        report_useless_ignore(self._scopes, scope, written)
        self._cancelled[scope.type] = cancelled
        self.in_force[scope.type] = [c for c in inherited if c not in cancelled] + own

    def _resolve(self, scope: Scope, pole: str, written: ast.Constraint) -> Resolved | None:
        operator, right, origin = written.operator, written.right, origin_of(written, scope.name)
        if operator in (ast.Operator.AT_MOST, ast.Operator.EXCLUDE):
            message = f"`{operator}` works only in a grammar that is opened through a .prefs file"
            hint = f"`{written.left} <-- {right}` requires that type or a subtype"
            if operator is ast.Operator.EXCLUDE:
                hint = f"`{written.left} != {right}` excludes that type and its subtypes"
            self._problems.report("bad-constraint", message, written.span, hint=hint)
            return None
        if operator not in (*_GIVING, *PATTERNS) and not isinstance(right, ast.Chain):
            report_wrong_operand(self._scopes, written)
            return None
        left = self.path(scope, pole, written.left)
        if left is None or scope.excluding_from(written):
            return None
        if operator is ast.Operator.LEAVE_OUT:
            return self._left_out(scope, left, origin)
        if operator in PATTERNS:
            return resolve_pattern(scope, written, left, origin, self._problems)
        if written.arithmetic:
            return self._calculation(scope, pole, written, left, origin)
        resolved = self._relation(scope, pole, written, left, origin)
        if operator is ast.Operator.INCLUDES and isinstance(resolved, Binding):
            return resolved._replace(includes=True)
        return resolved

    def _relation(
        self, scope: Scope, pole: str, written: ast.Constraint, left: Path, origin: Origin
    ) -> Resolved | None:
        operator, right = written.operator, written.right
        if operator is ast.Operator.DIFFERS or isinstance(right, ast.Alternatives):
            type = self._choice(scope, pole, written, left)
            return Binding(left, None, type, None, origin) if type else None
        if isinstance(right, ast.Text):
            return Binding(left, None, UNTYPED, right.value, origin)
        if isinstance(right, ast.TypeName):
            type = self._scopes.hierarchy.resolve(right)
            return Binding(left, None, type, None, origin) if type else None
        if operator not in ORDERINGS and self.is_word(scope, pole, right, operator):
            word = right.names[0]
            schema = self._scopes.hierarchy.schema_meant_by(word)
            if schema and not self._is_constant(scope, written, left, schema):
                return Binding(left, None, schema, None, origin)
            self._constants.check(scope, written, self._pole_roles(scope.type, pole))
            return Binding(left, None, UNTYPED, word, origin)
        other = self.path(scope, pole, right)
        if other is None:
            return None
        if operator in ORDERINGS:
            return self._precedence(scope, written, left, other, origin)
        return Binding(left, other, UNTYPED, None, origin)

    def _choice(self, scope: Scope, pole: str, written: ast.Constraint, left: Path) -> int | None:
        """The type that allows a constraint's alternatives, or all that it does not exclude."""
        hierarchy, right = self._scopes.hierarchy, written.right
        if self._is_constituent(scope, left):
            message = "only a construction's own constituent can have `!=`, and none has `<--`"
            hint = "give alternatives where it is declared, as in `object: Noun | Pronoun`"
            self._problems.report("bad-constraint", message, written.span, hint=hint)
            return None

        def resolve(operand: ast.Operand) -> int | str | None:
            if not isinstance(operand, ast.Chain):
                return (
                    operand.value if isinstance(operand, ast.Text) else hierarchy.resolve(operand)
                )
            if not self.is_word(scope, pole, operand, written.operator):
                message = f"`{operand}` is a slot, and only strings and types can stand here"
                self._problems.report("bad-constraint", message, operand.span)
                return None
            schema = hierarchy.schema_meant_by(operand.names[0])
            if not schema:
                alone = evolve(written, right=operand)
                self._constants.check(scope, alone, self._pole_roles(scope.type, pole))
            return schema or operand.names[0]

        chooser = Chooser(self._scopes.lattice, self._problems, resolve)
        if isinstance(right, ast.Alternatives) and written.operator is not ast.Operator.DIFFERS:
            return chooser.allowing(right)
        return chooser.excluding(right)

    def _is_constant(self, scope: Scope, written: ast.Constraint, left: Path, schema: int) -> bool:
        """In a user's role without a type, most names of the library's English words are."""
        if written.operator is not ast.Operator.FILL or library.has_file(written.span.file):
            return False
        defined = self._scopes.hierarchy.definitions[schema]
        is_free = left[-1:] != ("m",) and self._declared_type(scope, left) == UNTYPED
        return is_free and library.may_be_a_constant(defined.name, defined.span.file)

    def _is_constituent(self, scope: Scope, path: Path) -> bool:
        return self._scopes.hierarchy.kind(self._declared_type(scope, path)) == "construction"

    def _declared_type(self, scope: Scope, path: Path) -> int:
        type = scope.type
        for name in path:
            member = self._scopes.members(type).get(name)
            type = member.type if member else UNTYPED
        return type

    def _calculation(
        self, scope: Scope, pole: str, written: ast.Constraint, left: Path, origin: Origin
    ) -> Calculation | None:
        assert written.arithmetic
        if isinstance(scope.definition, ast.Schema):
            self._problems.report(
                "bad-constraint", "only a construction can calculate", origin.span
            )
            return None
        first = self._operand(scope, pole, written.right)
        second = self._operand(scope, pole, written.arithmetic.operand)
        if first is None or second is None:
            return None
        return Calculation(left, first, written.arithmetic.sign, second, origin)

    def _operand(self, scope: Scope, pole: str, written: ast.Node) -> Path | str | None:
        if isinstance(written, ast.Chain):
            return self.path(scope, pole, written)
        if isinstance(written, ast.Text) and is_number(written.value):
            return written.value
        hint = 'write a number as `"12"` or `"-0.5"`'
        self._problems.report("bad-constraint", f"{written} is no number", written.span, hint=hint)
        return None

    def _left_out(self, scope: Scope, path: Path, origin: Origin) -> Binding | None:
        """`ignore CHAIN` must lead to a constituent, or to what a construct means or evokes."""
        type, fits = scope.type, False
        for name in path:
            member = self._scopes.members(type).get(name)
            if member and member.doubtful:
                return None
            of_construct = self._scopes.hierarchy.kind(type) == "construction"
            named = member is not None and member.kind in ("constituent", "evoked name")
            fits = of_construct and (named or name == "m")
            type = member.type if member else UNTYPED
        if fits:
            return Binding(path, path, UNTYPED, None, origin)
        message = "only a constituent, a meaning pole or an evoked name can be left out"
        hint = "to cancel an inherited constraint, repeat all of it after `ignore`"
        self._problems.report("bad-constraint", message, origin.span, hint=hint)
        return None

    def is_word(self, scope: Scope, pole: str, chain: ast.Chain, operator: ast.Operator) -> bool:
        """Whether the right side names a schema or a constant, and not a place."""
        if chain.rooted or len(chain.names) > 1:
            return False
        name = chain.names[0]
        member = scope.members.get(name)
        if operator in (ast.Operator.FILL, ast.Operator.DIFFERS):
            named = member is not None and member.kind in ("evoked name", "constituent")
            return not named and not (member is None and _subscripted(name, scope.members, True))
        place = member or name in POLES or name in self._pole_roles(scope.type, pole)
        if operator is ast.Operator.INCLUDES:
            return not place and not _subscripted(name, scope.members, True)
        return not place and self._scopes.hierarchy.schema_meant_by(name) is not None

    def _precedence(
        self, scope: Scope, written: ast.Constraint, left: Path, right: Path, origin: Origin
    ) -> Precedence | None:
        names = {member.name for member in scope.constituents}
        for path in (left, right):
            if path and path[0] in scope.members and scope.members[path[0]].doubtful:
                return None
            if not path or path[0] not in names or path[1:] not in ((), ("f",)):
                message = f"`{written.operator}` orders the forms of a construction's constituents"
                fitting = left and right and {left[0], right[0]} <= names
                hint = f"write `{left[0]}.f {written.operator} {right[0]}.f`" if fitting else None
                self._problems.report("bad-constraint", message, written.span, hint=hint)
                return None
        adjacent = written.operator is not ast.Operator.BEFORE
        joined = written.operator is ast.Operator.JOINS
        return Precedence(left[0], right[0], adjacent, origin, joined)

    def path(self, scope: Scope, pole: str, chain: ast.Chain) -> Path | None:
        """A chain as a path from the root. Roles of schemas are checked as templates are built."""
        if isinstance(scope.definition, ast.Schema) or not chain.names:
            return chain.names
        first = chain.names[0]
        roles = self._pole_roles(scope.type, pole)
        if chain.rooted:
            return self._through_constructs(scope, chain, {})
        if first in roles and (first in scope.members or first in POLES):
            meant = self._meant(scope, pole, chain, roles[first])
            if meant is None:
                self._report_ambiguity(chain, pole, scope.members.get(first), roles[first])
                return None
            if meant == "role":
                return (pole, *chain.names)
        elif first in roles:
            return (pole, *chain.names)
        elif first not in scope.members and first.lower() in ("self_f", "self_m"):
            chain = evolve(chain, names=(first[-1].lower(), *chain.names[1:]))
        elif first not in scope.members and pole in scope.members and scope.members[pole].doubtful:
            return None
        return self._through_constructs(scope, chain, roles)

    def _meant(
        self, scope: Scope, pole: str, chain: ast.Chain, role: Member
    ) -> Literal["member", "role"] | None:
        """Which of a member and a role of the pole a chain begins with, when they share a name."""
        first, *rest = chain.names
        member = scope.members.get(first)
        as_construct = (rest and rest[0] in POLES) or (pole == "f" and _is_ordered(scope, chain))
        if member and member.kind == "constituent" and as_construct:
            return "member"
        as_member = self._names_declared(member.type if member else UNTYPED, rest)
        as_role = self._names_declared(role.type, rest)
        if as_member == as_role:
            return None
        return "member" if as_member > as_role else "role"

    def _names_declared(self, type: int, names: Sequence[str]) -> int:
        """How far a chain can be followed from a node of `type`, by declarations alone."""
        for position, name in enumerate(names):
            members = self._scopes.members(type)
            is_construct = self._scopes.hierarchy.kind(type) == "construction"
            if is_construct and (name in POLES or _subscripted(name, members)):
                return len(names)
            if name not in members:
                return position
            type = members[name].type
        return len(names)

    def _through_constructs(
        self, scope: Scope, chain: ast.Chain, pole_roles: Mapping[str, Member]
    ) -> Path | None:
        path: list[str] = []
        type, rest = scope.type, list(reversed(chain.names))
        while rest:
            name, members = rest.pop(), self._scopes.members(type)
            if name not in members and _subscripted(name, members):
                rest.append(name[-1])
                name = name[:-2]
            if name in POLES:
                following = members.get(rest[-1]) if rest else None
                evoked = following and following.kind == "evoked name"
                if not (evoked and rest[-1] not in self._pole_roles(type, name)):
                    path.append(name)
                break
            if name not in members:
                known = [*members, *POLES, *(() if path or chain.rooted else ("self", *pole_roles))]
                span = name_span(chain, max(0, len(chain.names) - len(rest) - 1))
                report_missing(self._scopes, span, tuple(path), type, name, known)
                return None
            path.append(name)
            if members[name].kind != "constituent" or members[name].doubtful:
                break
            type = members[name].type
        return (*path, *reversed(rest))

    def _pole_roles(self, type: int, pole: str) -> dict[str, Member]:
        roles: dict[str, Member] = {}
        for scope in self._scopes.of(type) if pole else ():
            if pole in scope.members:
                roles |= self._scopes.members(scope.members[pole].type)
            roles |= scope.pole_roles[pole]
        return ({"orth": ORTH} if pole == "f" else {}) | roles

    def _report_ambiguity(
        self, chain: ast.Chain, pole: str, member: Member | None, role: Member
    ) -> None:
        rivals = [rival for rival in (member, role) if rival and rival is not ORTH]
        self._problems.report(
            "ambiguous-name",
            f"`{role.name}` could mean two things here",
            chain.span,
            *(Label(r.origin.span, f"this {r.kind} of `{r.origin.owner}`") for r in rivals),
            hint=f"write `self.{chain}`, or `self.{pole}.{chain}` for the role of the pole",
        )


ORTH = Member("orth", "role", UNTYPED, Origin("", "orth", Span("<built in>")))
"""Every form pole has a spelling, whether or not a schema says so."""


def _subscripted(name: str, members: Mapping[str, Member], or_self: bool = False) -> bool:
    """Whether a name is the thesis's `x_f` or `x_m`."""
    stem = members.get(name[:-2])
    constituent = stem is not None and stem.kind == "constituent"
    return name.endswith(("_f", "_m")) and (constituent or (or_self and name[:-2] == "self"))


def _is_ordered(scope: Scope, chain: ast.Chain) -> bool:
    """Whether a chain is a side of `before` or `meets`, where only a constituent can stand."""
    constraints = (c for _, block in scope.blocks() for c in block.constraints)
    return any(
        c.operator in ORDERINGS and (c.left is chain or c.right is chain) for c in constraints
    )


def _content(constraint: Resolved) -> object:
    """What a constraint says, which is equal wherever and whichever way round it is written."""
    if isinstance(constraint, Pattern | Calculation):
        return constraint._replace(origin=ORTH.origin)
    if isinstance(constraint, Precedence):
        return constraint.first, constraint.second, constraint.adjacent, constraint.joined
    sides = (constraint.left, constraint.right)
    return sides if constraint.includes else set(sides), constraint.type, constraint.value
