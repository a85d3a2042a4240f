"""ICSI's constraints: inherited as lists, and resolved again in every subcase."""

from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import normalize

from ecgc.compiler.chains import (
    ORDERINGS,
    forgotten_pole,
    name_span,
    origin_of,
    report_missing,
    report_useless_ignore,
    report_wrong_operand,
)
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Binding, Member, Path
from ecgc.compiler.patterns import PATTERNS
from ecgc.compiler.problems import report_not_at_icsi
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import NOWHERE
from ecgc.features import CLASH, UNTYPED, Clash, Origin, Side, StrictLattice
from ecgc.syntax import ast

Route = tuple[Member, ...]
UNTYPED_POLES = {p: Member(p, "pole", UNTYPED, Origin("", p, NOWHERE)) for p in POLES}


class BlockEntry(NamedTuple):
    """A constraint as it stands in a block's list."""

    constraint: ast.Constraint
    binding: Binding
    slot: object
    """What it competes for: of two entries with the same slot, the first in the list is kept."""

    @property
    def origin(self) -> Origin:
        """Where the constraint is written, and in which definition."""
        return self.binding.origin

    @property
    def assigns(self) -> bool:
        """Whether it gives a type or a value, as opposed to relating two chains."""
        return self.binding.right is None


class RoutedEntry(NamedTuple):
    """An entry whose chains have been followed through the declared types."""

    left: Route
    right: Route | None
    entry: BlockEntry


class Constraints:
    """Each block's constraints, own and inherited, in the order in which they apply."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes, self._problems = scopes, scopes.problems
        self._lists: dict[tuple[int, str], dict[object, BlockEntry]] = {}
        self._steps: dict[tuple[int, str], list[RoutedEntry]] = {}
        self._routes: dict[tuple[int, Path], Route] = {}
        self.misspelt: set[int] = set()
        """The definitions whose spelling has an error, so that its absence is no further one."""
        for scope in scopes.values():
            written = dict(scope.blocks())
            for pole in ("",) if isinstance(scope.definition, ast.Schema) else ("", *POLES):
                self._inherit(scope, pole, written[pole].constraints if pole in written else ())

    def entries(self, type: int, pole: str = "") -> list[BlockEntry]:
        """A block's list, those marked `ignore` included."""
        return list(self._lists.get((type, pole), {}).values())

    def steps(self, type: int, pole: str = "") -> list[RoutedEntry]:
        """The identifications and assignments of a block that are in force."""
        return self._steps.get((type, pole), [])

    def _inherit(self, scope: Scope, pole: str, own: Iterable[ast.Constraint]) -> None:
        listed: dict[object, BlockEntry] = {}
        for constraint in own:
            entry = self._entry(scope, constraint)
            if entry:
                repeated = entry.slot in listed  # a block's own entries never displace each other
                listed[(entry.slot, len(listed)) if repeated else entry.slot] = entry
            elif "orth" in constraint.left.names:
                self.misspelt.add(scope.type)
        for entry in listed.values():
            if entry.constraint.ignored and not scope.doubtful:
                self._check_ignore(scope, pole, entry)
        for parent in scope.parents:
            for entry in self._lists[parent.type, pole].values():
                listed.setdefault(entry.slot, entry)
        steps = []
        for key, entry in list(listed.items()):
            constraint = entry.constraint
            if constraint.ignored or constraint.operator in ORDERINGS or pole == "f":
                continue
            step = self._step(scope, entry)
            if step:
                steps.append(step)
            else:
                del listed[key]
        self._lists[scope.type, pole], self._steps[scope.type, pole] = listed, steps

    def _check_ignore(self, scope: Scope, pole: str, entry: BlockEntry) -> None:
        inherited = [e for parent in scope.parents for e in self.entries(parent.type, pole)]
        if all(other.slot != entry.slot for other in inherited):
            left, right = entry.binding.left, entry.binding.right
            swapped = [
                other.origin.text
                for other in inherited
                if other.binding.left == right and other.binding.right == left
            ]
            hint = f"keep the sides in order: `ignore {swapped[0]}`" if swapped else None
            report_useless_ignore(self._scopes, scope, entry.constraint, hint)

    def _entry(self, scope: Scope, constraint: ast.Constraint) -> BlockEntry | None:
        left, operator, right = constraint.left, constraint.operator, constraint.right
        origin = origin_of(constraint, scope.name)
        if operator is ast.Operator.LEAVE_OUT:
            message = "by ICSI's rules, `ignore` needs a whole constraint after it"
            self._problems.report("bad-constraint", message, constraint.span)
            return None
        if constraint.arithmetic:
            report_not_at_icsi(self._problems, constraint.arithmetic.sign, constraint.span)
            return None
        if isinstance(right, ast.Alternatives):
            report_not_at_icsi(self._problems, str(right), right.span)
            return None
        if operator in PATTERNS or operator in (ast.Operator.INCLUDES, ast.Operator.DIFFERS):
            report_not_at_icsi(self._problems, operator, constraint.span)
            return None
        if operator is ast.Operator.IDENTIFY or operator in ORDERINGS:
            if isinstance(right, ast.Chain):
                binding = Binding(left.names, right.names, UNTYPED, None, origin)
                return BlockEntry(constraint, binding, (left.names, operator, right.names))
            report_wrong_operand(self._scopes, constraint)
            return None
        place = self._place_named(scope, str(right)) if isinstance(right, ast.Chain) else None
        if place:
            _report_chain_assigned(self._scopes, constraint, place)
            return None
        assigned = _filler(self._scopes, constraint)
        if assigned is None:
            return None
        type, value = assigned
        return BlockEntry(constraint, Binding(left.names, None, type, value, origin), left.names)

    def _place_named(self, scope: Scope, word: str) -> str | None:
        """The chain of the member, or the role of the meaning, that a bare word may stand for."""
        hierarchy, meaning = self._scopes.hierarchy, scope.members.get("m")
        if hierarchy.find("schema", word):
            return None
        if word in scope.members:
            return word
        is_role = meaning and word in self._scopes.members(meaning.type)
        return f"self.m.{word}" if is_role and not hierarchy.find("ontology type", word) else None

    def _step(self, scope: Scope, entry: BlockEntry) -> RoutedEntry | None:
        constraint = entry.constraint
        left = self._route(scope, constraint.left)
        if left is None or entry.assigns:
            return None if left is None else RoutedEntry(left, None, entry)
        assert isinstance(constraint.right, ast.Chain)
        right = self._route(scope, constraint.right)
        if right is None:
            return None
        ends = [route[-1] if route else None for route in (left, right)]
        types = [end.type if end else scope.type for end in ends]
        if self._scopes.lattice.meet(*types) == CLASH:
            names = self._scopes.lattice.names
            sides = (Side(names[t], e and e.origin, 0) for t, e in zip(types, ends, strict=True))
            clash = Clash(constraint.left.names, *sides)
            if not self._scopes.hierarchy.unsure(*types):
                hint = forgotten_pole(self._scopes, types)
                self._problems.report_clash(clash, entry.origin, scope.origin, hint)
            return None
        return RoutedEntry(left, right, entry)

    def _route(self, scope: Scope, chain: ast.Chain) -> Route | None:
        known = self._routes.get((scope.type, chain.names))
        if known is not None:
            return known
        route: list[Member] = []
        type = scope.type
        for name in chain.names:
            members = self._scopes.members(type)
            member = members.get(name)
            if member is None and self._scopes.hierarchy.kind(type) == "construction":
                member = UNTYPED_POLES.get(name)
            if member is None and not scope.doubtful:
                reached, span = chain.names[: len(route)], name_span(chain, len(route))
                report_missing(self._scopes, span, reached, type, name, members)
            if member is None or member.doubtful:
                return None
            route.append(member)
            type = member.type
        return self._routes.setdefault((scope.type, chain.names), tuple(route))


def _report_chain_assigned(scopes: Scopes, assignment: ast.Constraint, place: str) -> None:
    message = "in a .prefs grammar, `<--` needs a string or a type on its right"
    hint = f"to identify two slots, write `{assignment.left} <--> {place}`"
    scopes.problems.report("bad-constraint", message, assignment.span, hint=hint)


def _filler(scopes: Scopes, assignment: ast.Constraint) -> tuple[int, str | None] | None:
    """The type or the value that an assignment gives."""
    right, lattice = assignment.right, scopes.lattice
    assert isinstance(lattice, StrictLattice)
    if isinstance(right, ast.Text):
        return UNTYPED, right.value if right.written is None else normalize("NFC", right.written)
    if isinstance(right, ast.Chain):
        if right.rooted or len(right.names) > 1:
            _report_chain_assigned(scopes, assignment, str(right))
            return None
        right = ast.TypeName(right.names[0], span=right.span)
        scopes.hierarchy.bare_words.add(right.span)
    type = scopes.hierarchy.resolve(right)
    if type is None:
        return None
    if assignment.operator is ast.Operator.AT_MOST:
        return lattice.at_most(type), None
    if assignment.operator is ast.Operator.EXCLUDE:
        return lattice.excluding(type), None
    return type, None
