"""Merging the members that a definition declares with those that it inherits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.model import Member, MemberKind
from ecgc.compiler.problems import Problems
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import Label, Span
from ecgc.features import CLASH, UNTYPED
from ecgc.project.manifest import Rules
from ecgc.syntax import ast

_AS_MADE: tuple[MemberKind, ...] = ("pole", "constituent", "evoked name", "role")
"""The order in which ICSI's analyzer makes the members of a construct."""


class Inheritance:
    """Members of one name become one, with the narrowest type. Those that cannot are reported."""

    def __init__(self, hierarchy: Hierarchy, rules: Rules, problems: Problems) -> None:
        self._hierarchy, self._lattice, self._problems = hierarchy, hierarchy.lattice, problems
        self._native = rules == "native"

    def merge(
        self, scope: Scope, declared: Iterable[Member], inherited: Iterable[Mapping[str, Member]]
    ) -> dict[str, Member]:
        """One member for each name that a definition declares or that a parent offers it."""
        members: dict[str, Member] = {}
        rivals: dict[str, list[Member]] = defaultdict(list)
        for offer in inherited:
            for name in offer.keys() & members.keys():
                if offer[name] is not members[name]:
                    rivals[name].append(offer[name])
            new = {n: m for n, m in offer.items() if n not in members} if members else offer
            members.update(new)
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
                self._problems.report("reserved-name", message, span, hint="choose another name")
                scope.doubtful = True
                continue
            first = own.setdefault(name, member)
            if first is not member:
                self._problems.report(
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
        if own.kind == "role" and all(other.repeated for other in inherited):
            own = own._replace(repeated=True)
        if own.type == UNTYPED or (own.kind == "pole" and not self._native):
            combined = self._combine(scope, [own, *inherited])
            return combined._replace(doubtful=combined.doubtful or own.doubtful)
        type = own.type
        for other in inherited:
            met = self._lattice.meet(type, other.type)
            declared = self._lattice.without_exclusions(other.type)
            widened = own.kind != "pole" and declared != own.type == type and met == other.type
            if met == CLASH or widened or not self._alike(own, other):
                namesake = self._among_namesakes(scope, own, other)
                if namesake:
                    return namesake
                if not self._hierarchy.unsure(scope.type, type, other.type):
                    self._report_widening(own, other)
                return other._replace(doubtful=True)
            type = met
        return own._replace(type=type)

    def _report_widening(self, own: Member, other: Member) -> None:
        self._problems.report(
            "bad-narrowing",
            f"`{own.origin.text}` does not narrow the inherited `{other.origin.text}`",
            own.origin.span,
            Label(other.origin.span, f"inherited from `{other.origin.owner}`"),
            hint=self._advice_on_widening(own, other),
        )

    def _advice_on_widening(self, own: Member, other: Member) -> str:
        if not self._alike(own, other):
            return f"the inherited `{own.name}` is a {_kind(other, own)}: choose another name"
        wanted, given = self._lattice.names[other.type], self._hierarchy.definitions.get(own.type)
        if given and given.name_span == own.origin.span and not given.parents:
            return (
                f"`as` gives the word a new schema: put that under `{wanted}` with "
                f"`: {wanted} as {given.name}`, or leave `as` out"
            )
        return f"use `{wanted}` or a subcase of it"

    def _combine(self, scope: Scope, rivals: list[Member]) -> Member:
        """One member from those of several parents: the narrowest, and of equals the nearest."""
        best, *others = sorted(rivals, key=self._precedence)
        type = best.type
        for other in others:
            type = self._lattice.meet(type, other.type)
            if type == CLASH or not self._alike(best, other):
                namesake = self._among_namesakes(scope, best, other)
                if namesake:
                    return namesake
                unsure = self._hierarchy.unsure(scope.type, *(rival.type for rival in rivals))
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
        self._problems.report(
            "duplicate-member",
            f"in `{scope.name}`, the {kept.kind} `{kept.name}` hides the {hidden.kind}",
            span,
            *(Label(origin.span, f"inherited from `{origin.owner}`") for origin in inherited),
            hint="rename one of them",
            severity="warning",
        )
        return kept

    def _precedence(self, member: Member) -> tuple[bool, int, int, float, str]:
        owner = self._hierarchy.find("construction", member.origin.owner) or UNTYPED
        breadth = self._lattice.below[member.type].bit_count()
        distance = self._lattice.below[owner].bit_count() if member.kind == "constituent" else 0
        return (
            member.type == UNTYPED,
            breadth,
            distance,
            member.presence.absent,
            member.origin.owner,
        )

    @staticmethod
    def _alike(one: Member, other: Member) -> bool:
        both_or_neither = (one.kind == "constituent") == (other.kind == "constituent")
        return both_or_neither and one.repeated == other.repeated

    def _report_rivals(self, scope: Scope, *rivals: Member) -> None:
        own = [r.origin.span for r in rivals if r.origin.owner == scope.name]
        span: Span = own[0] if own else scope.origin.span
        first, second = (rival.origin.text for rival in rivals)
        if len({rival.repeated for rival in rivals}) > 1:
            hint = "a role is repeated wherever it is declared, or nowhere"
        elif self._native:
            hint = "the two types need a common subcase"
        else:
            hint = "one of the two types must be a subcase of the other"
        self._problems.report(
            "incompatible-parents",
            f"`{scope.name}` cannot have both `{first}` and `{second}`",
            span,
            *(
                Label(rival.origin.span, f"inherited from `{rival.origin.owner}`")
                for rival in rivals
                if rival.origin.span != span
            ),
            hint=hint,
        )


def _kind(member: Member, rival: Member) -> str:
    if member.repeated:
        return "repeated role"
    return f"{member.kind} with one filler" if rival.repeated else member.kind
