"""X-schemas to nets: inheritance, and the names of places, roles and other nets."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from attrs import evolve

from ecgc.compiler.chains import name_span, report_missing, respellings
from ecgc.compiler.hierarchy import describe
from ecgc.compiler.members import Scopes
from ecgc.compiler.nets import INVERSE, PUNCTUATION, SOME, Net, Place, Run, Test, Transition
from ecgc.diagnostics import Label, Span, did_you_mean
from ecgc.features import CLASH, UNTYPED, postorder
from ecgc.syntax import ast

LARGEST = 10**9

Key = TypeVar("Key")


def compile_nets(xschemas: Iterable[ast.XSchema], scopes: Scopes) -> dict[str, Net]:
    """The net of each x-schema, by name. Mistakes go to the problems of `scopes`."""
    return _Compiler(xschemas, scopes).nets


class _Compiler:
    def __init__(self, xschemas: Iterable[ast.XSchema], scopes: Scopes) -> None:
        self._scopes, self._problems, self._lattice = scopes, scopes.problems, scopes.lattice
        self._written: dict[str, ast.XSchema] = {}
        for xschema in xschemas:
            first = self._written.setdefault(xschema.name, xschema)
            if first is not xschema:
                message = f"the x-schema `{xschema.name}` is defined twice"
                label = Label(first.name_span, "first defined here")
                self._problems.report("duplicate-definition", message, xschema.name_span, label)
        self._doubtful: set[str] = set()
        """Those that lack something because of an error, so what they lack is not reported."""
        self._calls: list[tuple[ast.Term, list[int]]] = []
        self._reached: dict[str, list[int]] = {}
        self.nets: dict[str, Net] = {}
        for name in postorder(sorted(self._written), self._parent_names):
            self.nets[name] = self._net(self._written[name])
        for term, types in self._calls:
            frame = self.nets[term.name].frame
            if not self._can_be(types, frame):
                wanted, given = (describe(self._lattice, each) for each in (frame, types[0]))
                self._report(f"`{term.name}` simulates {wanted}, not {given}", term.span)

    def _report(self, message: str, span: Span, hint: str | None = None) -> None:
        self._problems.report("bad-xschema", message, span, hint=hint)

    def _parent_names(self, name: str) -> list[str]:
        return sorted({parent.name for parent in self._written[name].parents} & {*self._written})

    def _is_known(self, name: str, span: Span, hint: str | None = None) -> bool:
        if name not in self._written:
            hint = did_you_mean(name, self._written) or hint
            message = f"there is no x-schema `{name}`"
            close = respellings(self._scopes, name, self._written, span)
            self._problems.report("unknown-type", message, span, hint=hint, suggestions=close)
        return name in self._written

    def _parents(self, xschema: ast.XSchema) -> list[Net]:
        for parent in xschema.parents:
            if self._is_known(parent.name, parent.span) and parent.name not in self.nets:
                message = f"`{xschema.name}` is a subcase of itself"
                self._problems.report("inheritance-cycle", message, parent.span)
        names = {parent.name for parent in xschema.parents}
        if xschema.damaged or names & self._doubtful or not names <= self.nets.keys():
            self._doubtful.add(xschema.name)
        parents = [self.nets[name] for name in sorted(names & self.nets.keys())]
        return [net for net in parents if not any(net.name in p.ancestors for p in parents)]

    def _frame(self, xschema: ast.XSchema, parents: list[Net]) -> int:
        own = self._scopes.hierarchy.resolve(xschema.meaning) if xschema.meaning else UNTYPED
        frame = own or UNTYPED
        for parent in parents:
            both = self._lattice.meet(frame, parent.frame)
            if both == CLASH:
                one, other = (describe(self._lattice, each) for each in (frame, parent.frame))
                message = f"`{xschema.name}` cannot simulate both {one} and {other}"
                self._report(message, xschema.name_span, f"{other} comes from `{parent.name}`")
                own = None
            else:
                frame = both
        if own is not None and not (frame or xschema.general or xschema.name in self._doubtful):
            hint = "give it `meaning: Schema`, or make it a `general xschema`"
            self._report(f"`{xschema.name}` simulates nothing", xschema.name_span, hint)
            own = None
        if own is None:
            self._doubtful.add(xschema.name)
        return frame

    def _net(self, xschema: ast.XSchema) -> Net:
        parents = self._parents(xschema)
        ancestors = frozenset(name for p in parents for name in (p.name, *p.ancestors))
        places = _larger(parent.places for parent in parents)
        transitions: dict[str, Transition] = {}
        frame = self._frame(xschema, parents)
        net = Net(xschema.name, frame, xschema.general, ancestors, places, transitions)
        own: set[Place | str] = set()
        for line in xschema.places:
            place = self._place(net, line.term)
            self._claim(own, place, f"the place `{line.term}`", line.span)
            places[place] = self._count(line.tokens or 0, 0, line.span)
        for parent in parents:
            for name, inherited in parent.transitions.items():
                transitions[name] = _merged(transitions.get(name, inherited), inherited)
        for written in xschema.transitions:
            self._claim(own, written.name, f"the transition `{written.name}`", written.span)
            transition = transitions.get(written.name) or Transition(written.name, written.span)
            for step in written.steps:
                transition = self._with(net, transition, step)
            transitions[written.name] = transition
        return net

    def _claim(self, own: set[Place | str], key: Place | str, what: str, span: Span) -> None:
        if key in own:
            self._report(f"{what} is declared twice", span, "merge the two")
        own.add(key)

    def _with(self, net: Net, transition: Transition, step: ast.Step) -> Transition:
        if isinstance(step, ast.Arc):
            self._check_declared(net, step.term)
            count = self._count(1 if step.count is None else step.count, 1, step.span)
            arc = {(step.kind, self._place(net, step.term)): count}
            return evolve(transition, arcs={**transition.arcs, **arc})
        if isinstance(step, ast.Test):
            test = {self._test(net, step): step.kind == "needs"}
            return evolve(transition, tests={**transition.tests, **test})
        if isinstance(step, ast.Run):
            return evolve(transition, runs=(*transition.runs, self._run(net, step.target)))
        if step.value > LARGEST:
            self._report(f"`{step.kind}` can be at most {LARGEST:,}", step.span)
        if step.kind == "lasts":
            return evolve(transition, lasts=step.value)
        return evolve(transition, weight=step.value)

    def _count(self, number: float, least: int, span: Span) -> int:
        if least <= number <= LARGEST and number == int(number):
            return int(number)
        self._report(f"tokens are counted in whole numbers from {least} to {LARGEST:,}", span)
        return least

    def _check_declared(self, net: Net, term: ast.Term) -> None:
        arities = {len(place.arguments) for place in net.places if place.name == term.name}
        if len(term.arguments) in arities or net.name in self._doubtful:
            return
        message = f"`{net.name}` has no place `{term.name}`"
        places = {place.name for place in net.places}
        hint = did_you_mean(term.name, places)
        close = [] if arities else respellings(self._scopes, term.name, places, term.span)
        if arities:
            message = f"`{term.name}` is declared with another number of roles"
            hint = f"give it {min(arities)}, or declare it with {len(term.arguments)} as well"
        elif term.name in self._scopes.members(net.frame):
            hint = f"to test whether the role is filled, write `self.{term.name}`"
        hint = hint or "declare it under `places`"
        self._problems.report("unknown-place", message, term.span, hint=hint, suggestions=close)

    def _place(self, net: Net, term: ast.Term) -> Place:
        for chain in term.arguments:
            self._types_at(net, chain, searches=False)
        return Place(term.name, tuple(chain.names for chain in term.arguments))

    def _test(self, net: Net, test: ast.Test) -> Test:
        path = test.chain.names
        if path == PUNCTUATION and not test.chain.rooted and isinstance(test.filler, ast.Text):
            return Test(None, value=test.filler.value)
        declared = self._types_at(net, test.chain)
        if not isinstance(test.filler, ast.TypeName):
            return Test(path, value=test.filler.value if test.filler else None)
        type = self._scopes.hierarchy.resolve(test.filler) or UNTYPED
        if not self._can_be(declared, type):
            message = f"`{test.chain}` takes {describe(self._lattice, declared[0])}"
            self._report(f"{message}, so it is never `{test.filler}`", test.filler.span)
        return Test(path, type)

    def _run(self, net: Net, target: ast.Chain | ast.Term) -> Run:
        if isinstance(target, ast.Chain):
            self._types_at(net, target)
            return Run(target.names, None)
        chain = target.arguments[0] if target.arguments else ast.Chain((), rooted=True)
        types = self._types_at(net, chain)
        hint = f"to simulate the filler of a role, write `self.{target.name}`"
        if self._is_known(target.name, target.span, hint):
            self._calls.append((target, types))
        return Run(chain.names, target.name)

    def _types_at(self, net: Net, chain: ast.Chain, searches: bool = True) -> list[int]:
        """One type; but after `some` or an inverse role, one for each schema that it may reach."""
        types, path, scopes = [net.frame], chain.names, self._scopes
        for position, name in enumerate(path):
            offered = [scopes.members(type) for type in types]
            members = [each[name] for each in offered if name in each]
            if any(member.doubtful for member in members):
                return [UNTYPED]
            if not searches and any(member.repeated for member in members):
                message = f"`{name}` is a repeated role, and a place is about one individual"
                self._report(message, name_span(chain, position))
            found = [member.type for member in members]
            if not found and searches and (name == SOME or name.endswith(INVERSE)):
                found = self._reached_by(name)
            if not found:
                if net.name not in self._doubtful:
                    span, known = name_span(chain, position), (n for each in offered for n in each)
                    report_missing(scopes, span, path[:position], types[0], name, known)
                return [UNTYPED]
            types = list(dict.fromkeys(found))
        return types

    def _reached_by(self, step: str) -> list[int]:
        """The schemas that `some`, or an inverse role, may lead to."""
        if step not in self._reached:
            role, scopes = step.removesuffix(INVERSE), self._scopes.values()
            schemas = (scope for scope in scopes if isinstance(scope.definition, ast.Schema))
            self._reached[step] = [s.type for s in schemas if step == SOME or role in s.members]
        return self._reached[step]

    def _can_be(self, types: list[int], type: int) -> bool:
        return any(self._lattice.meet(each, type) != CLASH for each in types)


def _larger(tables: Iterable[Mapping[Key, int]]) -> dict[Key, int]:
    """Where parents differ the larger number holds, so that their order does not matter."""
    merged: dict[Key, int] = {}
    for table in tables:
        merged |= {key: max(count, merged.get(key, 0)) for key, count in table.items()}
    return merged


def _merged(one: Transition, other: Transition) -> Transition:
    """A transition that two parents have."""
    return evolve(
        one,
        arcs=_larger([one.arcs, other.arcs]),
        tests={**one.tests, **other.tests},
        runs=tuple(dict.fromkeys(one.runs + other.runs)),
        lasts=max(one.lasts, other.lasts),
        weight=max(one.weight, other.weight),
    )
