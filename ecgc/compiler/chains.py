"""What both sets of rules say about constraints that cannot be resolved."""

from collections.abc import Iterable

from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Path
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import Edit, Label, Span, Suggestion, did_you_mean, near_spellings
from ecgc.features import UNTYPED, Origin
from ecgc.syntax import ast, unparse

ORDERINGS = (ast.Operator.BEFORE, ast.Operator.MEETS, ast.Operator.JOINS)
NAMES_LISTED = 8


def origin_of(constraint: ast.Constraint, owner: str) -> Origin:
    """A constraint as messages quote it, with its place and the definition that has it."""
    if constraint.operator is ast.Operator.LEAVE_OUT:
        return Origin(owner, f"ignore {constraint.left}", constraint.span)
    more = constraint.arithmetic
    shown = f"{constraint.right} {more.sign} {more.operand}" if more else constraint.right
    return Origin(owner, f"{constraint.left} {constraint.operator} {shown}", constraint.span)


def name_span(chain: ast.Chain, position: int) -> Span:
    """Where one of a chain's names stands. With backticks or the like, where the chain does."""
    span = chain.span
    if not chain.names or span.end_column - span.column != len(str(chain)):
        return span
    start = span.end_column - len(".".join(chain.names[position:]))
    return span._replace(column=start, end_column=start + len(chain.names[position]))


def report_missing(
    scopes: Scopes,
    span: Span,
    reached: Path,
    type: int,
    name: str,
    known: Iterable[str],
) -> None:
    """A chain has come to a node of `type`, which does not offer `name`."""
    owners = scopes.of(type)
    if any(owner.doubtful for owner in owners):
        return
    if type and _is_repeat(scopes, type, name, span):
        return
    place, names = ".".join(reached) or "self", sorted(set(known))
    hint = did_you_mean(name, names)
    if type == UNTYPED:
        message = f"`{place}` has no type, so it has no role `{name}`"
        hint = hint or f"declare a type for `{place}`"
    else:
        noun = "member" if scopes.hierarchy.kind(type) == "construction" else "role"
        message = f"`{scopes.lattice.names[type]}` has no {noun} `{name}`"
        hint = hint or _offer(scopes, type, name, names)
    labels = [Label(o.origin.span, f"`{place}` is a `{o.name}`") for o in owners if reached]
    suggestions = respellings(scopes, name, names, span) if _covers_only(span, name) else []
    scopes.problems.report(
        "unknown-role", message, span, *labels, hint=hint, suggestions=suggestions
    )


def _covers_only(span: Span, name: str) -> bool:
    """Whether a span that holds a name, perhaps in backticks, holds no more of its chain."""
    width = span.end_column - span.column
    return span.line == span.end_line and width in (len(name), len(f"`{name}`"))


def respellings(scopes: Scopes, name: str, known: Iterable[str], span: Span) -> list[Suggestion]:
    """Suggestions to replace the name at `span` with a known one that it may be a slip for."""
    written = scopes.hierarchy.project.written
    close = near_spellings(name, known, 2)
    return [Suggestion.change_to(written(other, span.file), span) for other in close]


def _is_repeat(scopes: Scopes, type: int, name: str, span: Span) -> bool:
    """One slip in a declaration is missed by every use, in subcases too, and is reported once."""
    for owner in (type, *scopes.lattice.parents[type]):
        first = scopes.missed.get((owner, name))
        if first:
            scopes.missed[type, name] = first
            scopes.missed_again[first].append(span)
            scopes.problems.add_label("unknown-role", first, Label(span, "also used here"))
            return True
    scopes.missed[type, name] = span
    return False


def _offer(scopes: Scopes, type: int, name: str, names: list[str]) -> str | None:
    for scope in scopes.of(type):
        for pole, title in zip(POLES, ("form", "meaning"), strict=True):
            if pole in scope.members and name in scopes.members(scope.members[pole].type):
                return f"`{name}` is a role of the {title} pole: write `{pole}.{name}`"
    more = ", ..." if len(names) > NAMES_LISTED else ""
    return f"it has {', '.join(f'`{n}`' for n in names[:NAMES_LISTED])}{more}" if names else None


def forgotten_pole(scopes: Scopes, clashing: Iterable[int]) -> str | None:
    """A hint, if just one of two types that clash is a construction."""
    if [scopes.hierarchy.kind(type) for type in clashing].count("construction") == 1:
        return "a constituent is a whole construct: add `.m` for its meaning"
    return None


def report_useless_ignore(
    scopes: Scopes, scope: Scope, constraint: ast.Constraint, hint: str | None = None
) -> None:
    """Warn of an `ignore` that matches no inherited constraint."""
    message = f"`{scope.name}` inherits no such constraint to ignore"
    hint = hint or "repeat the parent's constraint exactly, or remove this"
    scopes.problems.report(
        "useless-ignore", message, constraint.span, hint=hint, severity="warning"
    )


def gap_between(first: Span, second: Span, line: ast.Line) -> Span | None:
    """What separates two parts of a line, unless it has a comment or a line end to lose."""
    if first.end_line != second.line or any(first < c.span < second for c in line.beside):
        return None
    return second._replace(column=first.end_column, end_line=second.line, end_column=second.column)


def report_wrong_operand(scopes: Scopes, constraint: ast.Constraint) -> None:
    """`<-->`, `before` or `meets` has a constant on its right."""
    hint, fix = None, []
    if constraint.operator is ast.Operator.IDENTIFY:
        filler = ast.Constraint(constraint.left, ast.Operator.FILL, constraint.right)
        hint = f"to fill a role with a constant, write `{unparse(filler).strip()}`"
        arrow = gap_between(constraint.left.span, constraint.right.span, constraint)
        if arrow:
            fix = [Edit(arrow, " <-- ")]
    message = f"`{constraint.operator}` needs a slot chain on both sides"
    scopes.problems.report("bad-constraint", message, constraint.span, hint=hint, fix=fix)
