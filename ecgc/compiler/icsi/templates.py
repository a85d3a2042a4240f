"""ICSI's templates: shallow, built in a fixed order, with assignments that overwrite."""

from collections.abc import Iterable
from typing import NamedTuple

from ecgc.compiler.chains import ORDERINGS, name_span, report_missing
from ecgc.compiler.icsi.constraints import BlockEntry, Constraints, Route, RoutedEntry
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Binding, Member, Precedence
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import Label
from ecgc.features import CLASH, UNTYPED, Graph, Origin, Side, TracingUnifier, leaf
from ecgc.syntax import ast


class Overwrite(NamedTuple):
    """An assignment that replaced something with which it would not have unified."""

    construction: Scope
    lost: Side
    winner: Side


class IcsiRules:
    """Builds each construction's template, word order and spelling as ICSI's analyzer does."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self.constraints = Constraints(scopes)
        self.overwrites: list[Overwrite] = []
        self._dropped: dict[int, set[Origin]] = {}

    def template(self, scope: Scope) -> Graph:
        """The feature structure that a construction's constraints make, in ICSI's order.

        A constraint that fails is reported, and is left out here and in all subcases.
        """
        dropped = {origin for parent in scope.parents for origin in self._dropped[parent.type]}
        self._dropped[scope.type] = dropped
        while True:
            build = _Build(self._scopes, self.constraints, dropped)
            try:
                build.instantiate(scope)
            except _Failed as failed:
                if not self._scopes.hierarchy.unsure(*(build.types[n] for n in build.failure)):
                    self._scopes.problems.report_clash(build.clash(), failed.origin, scope.origin)
                dropped.add(failed.origin)
            else:
                self.overwrites += (Overwrite(scope, *sides) for sides in build.overwritten)
                return build.template()

    def bindings(self, scope: Scope) -> list[Binding]:
        """The identifications and assignments of the constructional and meaning blocks."""
        steps = (*self.constraints.steps(scope.type), *self.constraints.steps(scope.type, "m"))
        return [step.entry.binding for step in steps]

    def precedences(self, scope: Scope) -> list[Precedence]:
        """The word order of a construction's form block, with nothing `adjacent`.

        By these rules `meets` does not require adjacency. It only ties constituents into a run, and
        what is `before` one of them is before the whole run.
        """
        found = (self._pair(scope, entry) for entry in self._form(scope))
        pairs = [pair for pair in found if pair]
        previous = {pair.second: pair.first for pair in pairs if pair.adjacent}
        self._check_runs([pair for pair in pairs if pair.adjacent])
        precedences = []
        for first, second, adjacent, origin, _ in pairs:
            run = [second]
            while not adjacent and run[-1] in previous and previous[run[-1]] not in run:
                run.append(previous[run[-1]])
            if first not in run[1:]:
                precedences.append(Precedence(first, run[-1], False, origin))
        return precedences

    def spelling(self, scope: Scope, template: Graph) -> str | None:
        """The word of a lexical construction. A concrete one that lacks it is reported."""
        if scope.constituents:
            return None
        form = scope.members["f"].type if "f" in scope.members else UNTYPED
        for entry in (*self._form(scope), *self.constraints.entries(form)):
            if entry.binding.value is not None and "orth" in str(entry.constraint.left):
                return entry.binding.value
        misspelt = not self.constraints.misspelt.isdisjoint(
            self._scopes.lattice.ancestors(scope.type)
        )
        if not scope.definition.general and not scope.doubtful and not misspelt:
            message = f"`{scope.name}` has neither constituents nor a spelling"
            hint = 'give it `self.f.orth <-- "word"`, or make it a `general construction`'
            self._scopes.problems.report("no-form", message, scope.origin.span, hint=hint)
        return None

    def _form(self, scope: Scope) -> list[BlockEntry]:
        return [e for e in self.constraints.entries(scope.type, "f") if not e.constraint.ignored]

    def _pair(self, scope: Scope, entry: BlockEntry) -> Precedence | None:
        constraint = entry.constraint
        left, operator, right = constraint.left, constraint.operator, constraint.right
        if operator not in ORDERINGS or not isinstance(right, ast.Chain):
            return None
        names = [member.name for member in scope.constituents]
        for chain in (left, right):
            name = chain.names[0] if chain.names else "self"
            if name not in names:
                # A role of the form can be ordered, though to no effect: see `inert-constraint`.
                is_role = name in ("self", *POLES) or name in scope.members
                if entry.origin.owner == scope.name and not is_role:
                    report_missing(self._scopes, name_span(chain, 0), (), scope.type, name, names)
                return None
        return Precedence(
            left.names[0], right.names[0], operator is ast.Operator.MEETS, entry.origin
        )

    def _check_runs(self, meetings: list[Precedence]) -> None:
        for position, meeting in enumerate(meetings):
            for later in meetings[position + 1 :]:
                if (later.first == meeting.first) != (later.second == meeting.second):
                    self._scopes.problems.report(
                        "impossible-order",
                        f"`{meeting.origin.text}` and `{later.origin.text}` cannot both hold",
                        meeting.origin.span,
                        Label(later.origin.span, f"required by `{later.origin.owner}`"),
                    )


class _Failed(Exception):
    def __init__(self, origin: Origin) -> None:
        self.origin = origin


class _Build(TracingUnifier):
    def __init__(self, scopes: Scopes, constraints: Constraints, dropped: set[Origin]) -> None:
        super().__init__(scopes.lattice)
        self._scopes, self._steps, self._dropped = scopes, constraints.steps, dropped
        self.overwritten: list[tuple[Side, Side]] = []

    def instantiate(self, scope: Scope) -> None:
        root = self.add(leaf(scope.type, None, scope.origin))
        pole = scope.members.get("m")
        meaning = self._walk(root, (pole,)) if pole else self.reach(root, "m", UNTYPED, None)
        for member in scope.constituents:
            self._walk(root, (member,))
        self._evoke(root, scope.type)
        own = self._steps(scope.type, "m")
        self._apply(root, own)
        self._apply(root, self._steps(scope.type))
        if pole and pole.type in self._scopes:
            self._evoke(meaning, pole.type)
            self._add_roles(meaning, pole.type)
            assigned = {step.entry.slot for step in own if step.right is None}
            self._apply(
                meaning,
                (
                    step
                    for step in self._steps(pole.type)
                    if step.right is not None
                    or ("m", *step.entry.constraint.left.names) not in assigned
                ),
            )
        self._complete_identities()

    def _evoke(self, node: int, type: int) -> None:
        for member in self._scopes[type].members.values():
            if member is self._scopes.implicit.get(member.name):
                continue
            if member.kind == "evoked name" and not (node == 0 and self._is_feature(type, member)):
                self._apply(self._walk(node, (member,)), self._steps(member.type))

    def _is_feature(self, type: int, member: Member) -> bool:
        features = self._scopes[type].features
        return bool(features and self._scopes.members(features.type).get(member.name) is member)

    def _add_roles(self, meaning: int, type: int) -> None:
        for member in self._scopes[type].members.values():
            if member.kind == "role":
                node = self.reach(meaning, member.name, member.type, member.origin)
                present = self.types[node]
                if present == member.type:
                    continue
                narrowed = self.lattice.meet(present, member.type)
                if narrowed not in (CLASH, present):
                    self.overwrite(node, narrowed, None, member.origin)

    def _complete_identities(self) -> None:
        """In each node with roles, identify pairs of roles as its schema does, if one is there."""
        order, seen = [0], {0}
        for node in order:
            node = self.find(node)
            if self.arcs[node] and self._is_schema(self.types[node]):
                for step in self._steps(self.types[node]):
                    if step.right and len(step.left) == len(step.right) == 1:
                        present = self.arcs[self.find(node)]
                        if step.left[0].name in present or step.right[0].name in present:
                            self._apply(node, (step,))
            node = self.find(node)
            for distance in self.arcs[node].values():
                target = self.find(node + distance)
                if target not in seen:
                    seen.add(target)
                    order.append(target)

    def _is_schema(self, type: int) -> bool:
        return self._scopes.hierarchy.kinds.get(type) == "schema"

    def _apply(self, node: int, steps: Iterable[RoutedEntry]) -> None:
        for left, right, entry in steps:
            if self._dropped and entry.origin in self._dropped:
                continue
            target = self._walk(node, left)
            if right is None:
                self._note_loss(self.find(target), entry.binding)
                done = self.overwrite(target, entry.binding.type, entry.binding.value, entry.origin)
            else:
                other = self._walk(node, right)
                done = target == other or self.unify(target, other)
            if not done:
                raise _Failed(entry.origin)

    def _note_loss(self, node: int, assignment: Binding) -> None:
        type, value, origin = assignment.type, assignment.value, assignment.origin
        if value is None and self.lattice.meet(self.types[node], type) == CLASH:
            old, new = self.lattice.names[self.types[node]], self.lattice.names[type]
            lost = self._type_origins[self._sources().of_types.get(node, node)]
        elif value is not None and self.values[node] not in (None, value):
            old, new = f'"{self.values[node]}"', f'"{value}"'
            lost = self._value_origins[self._sources().of_values.get(node, node)]
        else:
            return
        self.overwritten.append((Side(old, lost, node), Side(new, origin, node)))

    def _walk(self, node: int, route: Route) -> int:
        for member in route:
            node = self.reach(node, member.name, member.type, member.origin)
        return node
