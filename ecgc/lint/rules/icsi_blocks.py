"""What ICSI's tools cannot read, and what their rules read and then leave without effect."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ecgc.compiler.chains import ORDERINGS
from ecgc.compiler.problems import listed
from ecgc.compiler.scope import POLES, Scope
from ecgc.diagnostics import NOWHERE, Label, Span
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.syntax import ast

BLOCKS = {"": "constructional", "f": "form", "m": "meaning"}


@rule("not-icsi-notation", local=True, icsi=True)
def foreign_layouts(subject: Subject) -> Iterator[Finding]:
    """A .prefs project uses notation that ecgc reads and ICSI's tools do not.

    They know no names in backticks and no Unicode arrows, and no role named `f` or `m`. They need
    every heading, and the parts of a definition in one order. Each kind is reported once in a file.

    Bad:
    ```grm
    construction Wren form self.f.orth <-- "wren"
    ```

    Good:
    ```grm
    construction Wren form constraints self.f.orth <-- "wren"
    ```
    """
    reported: set[tuple[str, str]] = set()
    for scope in subject.own:
        for span, problem, hint in _layout_problems(scope):
            if (span.file, problem) not in reported:
                reported.add((span.file, problem))
                yield Finding(span, f"ICSI's tools cannot read this {problem}", hint)


def _layout_problems(scope: Scope) -> Iterator[tuple[Span, str, str]]:
    """Each with its place, and a hint."""
    for member in scope.members.values():
        if member.name in POLES and member.kind != "pole" and member.origin.owner == scope.name:
            yield member.origin.span, "name", "they keep `f` and `m` for poles: choose another"
    places: list[Span] = []
    for pole, block in scope.blocks():
        sections: dict[str, tuple[ast.Line, Sequence[ast.Line]]] = {
            "constituents": (block.constituents_line, block.constituents),
            "roles": (block.roles_line, block.roles),
            "constraints": (block.constraints_line, block.constraints),
        }
        in_block = [line.span for line in block.evokes]
        for keyword, (heading, lines) in sections.items():
            if lines and heading.span == NOWHERE:
                as_constituents = keyword == "roles" and _is_constructional(scope, pole)
                needed = "constituents" if as_constituents else keyword
                yield lines[0].span, f"without `{needed}`", f"put `{needed}` before it"
            in_block += [line.span for line in lines]
        headings = {NOWHERE, *(heading.span for heading, _ in sections.values())}
        if in_block and _is_constructional(scope, pole) and block.span in headings:
            yield min(in_block), "without `constructional`", "begin the block with that word"
        places += in_block
    for earlier, later in pairwise(places):
        if later < earlier:
            hint = (
                "the order is `constructional`, `form`, `meaning`, and within each `evokes`, "
                "`constituents` or `roles`, `constraints`"
            )
            yield earlier, "so late in a definition", hint


def _is_constructional(scope: Scope, pole: str) -> bool:
    return not pole and isinstance(scope.definition, ast.Construction)


@rule("inert-member", local=True, icsi=True)
def inert_members(subject: Subject) -> Iterator[Finding]:
    """`roles` in a pole, or `evokes` outside the meaning block, creates nothing by ICSI's rules.

    Bad:
    ```grm
    schema Flock
    general construction Plural
      constructional evokes Flock as flock
    ```

    Good:
    ```grm
    schema Flock roles size
    general construction Plural
      meaning evokes Flock as flock
        constraints flock.size <-- "many"
    ```
    """
    for construction in subject.own_constructions:
        for pole, block in subject.scopes[construction.type].blocks():
            if pole and block.roles:
                names = listed([role.name for role in block.roles])
                message = f"a {BLOCKS[pole]} block cannot add roles, so {names} will not exist"
                yield Finding(block.roles[0].span, message, "declare roles in the pole's schema")
            for evokes in block.evokes if pole != "m" else ():
                message = f"`evokes` in a {BLOCKS[pole]} block creates nothing"
                yield Finding(evokes.span, message, "move it to the meaning block")


@rule("inert-constraint", local=True, icsi=True)
def inert_constraints(subject: Subject) -> Iterator[Finding]:
    """A constraint stands in a block where ICSI's rules do not apply it.

    Word order counts only between constituents, and only in a form block. Besides word order, a
    form block can only give a lexical construction its spelling.

    Bad:
    ```grm
    construction Hoot form constraints self.f.orth <-- "hoot"
    construction Call
      constructional
        constituents a: Hoot b: Hoot
        constraints a.f before b.f
    ```

    Good:
    ```grm
    construction Hoot form constraints self.f.orth <-- "hoot"
    construction Call
      constructional constituents a: Hoot b: Hoot
      form constraints a.f before b.f
    ```
    """
    for scope, pole, constraint in subject.constraints():
        ordering = constraint.operator in ORDERINGS
        spells = isinstance(constraint.right, ast.Text) and "orth" in str(constraint.left)
        if ordering and pole != "f":
            message = f"`{constraint.operator}` has no effect outside a form block"
            yield Finding(constraint.span, message, "move it to a construction's form block")
        elif ordering and _orders_a_role(subject, scope, constraint):
            message = f"this has no effect: `{constraint.operator}` can order only constituents"
            yield Finding(constraint.span, message, "name a constituent on each side")
        elif pole == "f" and not ordering and (scope.constituents or not spells):
            allowed = "`before` and `meets`" if scope.constituents else "the spelling"
            message = (
                f"this has no effect: the form block of `{scope.name}` can give only {allowed}"
            )
            hint = "remove it" if spells else "move it to the constructional or meaning block"
            yield Finding(constraint.span, message, hint)


def _orders_a_role(subject: Subject, scope: Scope, ordering: ast.Constraint) -> bool:
    """Whether a side is no constituent, in a construction that some phrase is an instance of."""
    constituents = {(member.name,) for member in scope.constituents}
    sides = (side for side in (ordering.left, ordering.right) if isinstance(side, ast.Chain))
    if all(side.names[:1] in constituents for side in sides):
        return False
    return any(subject.lattice.under(phrase, scope.type) for phrase in subject.slots.first)


@rule("inert-features", local=True, icsi=True)
def inert_features(subject: Subject) -> Iterator[Finding]:
    """The schema of a constructional block has constraints, which ICSI's rules never apply.

    Bad:
    ```grm
    schema Plural roles number constraints number <-- "many"
    general construction Noun constructional: Plural
    ```

    Good:
    ```grm
    schema Counted roles number
    general construction Noun
      constructional: Counted constraints self.number <-- "many"
    ```
    """
    steps = subject.icsi.constraints.steps
    for scope in subject.own:
        features = scope.features
        if not features or features.origin.owner != scope.name:
            continue
        restated = {step.entry.slot for step in steps(scope.type)}
        lost = [s.entry.origin for s in steps(features.type) if s.entry.slot not in restated]
        if lost:
            name = subject.lattice.names[features.type]
            yield Finding(
                features.origin.span,
                f"the constraints of `{name}` do not apply to a constructional block",
                f"repeat `{lost[0].text}` in this block",
                [Label(origin.span, "never applied here") for origin in lost[:3]],
            )
