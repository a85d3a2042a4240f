"""Punctuation whose absence is no syntax error, but changes what a line says."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ecgc.compiler.hierarchy import KINDS
from ecgc.compiler.scope import Scope
from ecgc.compiler.spelling import one_slip_apart
from ecgc.lint.rule import Finding, rule
from ecgc.lint.subject import Subject
from ecgc.lint.uses import MemberUses
from ecgc.syntax import ast


@rule("missing-colon", local=True)
def missing_colons(subject: Subject) -> Iterator[Finding]:
    """A role is followed by what looks like its type, which without a colon is a second role.

    The second word looks like a type if it alone has a capital. So it does if the two have a line
    to themselves, and it nearly spells a type or the other roles have a line each. A word that a
    constraint uses as a role is left alone, unless it is exactly the name of a schema.

    Bad:
    ```ecg
    schema Bird
    schema Song
      roles singer Bird
    ```

    Good:
    ```ecg
    schema Bird
    schema Song
      roles singer: Bird
    ```
    """
    suspects = [
        (scope, role, other)
        for scope in subject.own
        for _, block in scope.blocks()
        for role, other in _suspects(subject, scope, block)
    ]
    uses = MemberUses(subject, {other.name for _, _, other in suspects})
    for scope, role, other in suspects:
        type = _nearest_type(subject, other.name)
        used = uses.include(scope, other.name)
        if not used or (type == other.name and _gains_a_capital(role, other)):
            mended = f"{role.name}: {type or other.name}"
            message = f"this declares two roles, `{role.name}` and `{other.name}`"
            hint = f"for a type, write `{mended}`; for two roles, give each a line"
            yield Finding(other.span, message, hint)


def _suspects(
    subject: Subject, scope: Scope, block: ast.Block
) -> Iterator[tuple[ast.Role, ast.Role]]:
    """Neighbouring roles without types, of which the second looks like a type."""
    roles_on_line = Counter(role.span.line for role in block.roles)
    for role, other in pairwise(block.roles):
        if role.type or other.type or any(other.name in p.members for p in scope.parents):
            continue
        line, capital = role.span.line, _gains_a_capital(role, other)
        if other.span.line != line:
            indented = other.span.column > role.span.column and roles_on_line[line] == 1
            if capital and indented and _nearest_type(subject, other.name):
                yield role, other
        elif capital and (not other.name.isupper() or _nearest_type(subject, other.name)):
            yield role, other
        elif roles_on_line[line] == 2:
            others = len(block.roles) - 2
            stands_out = others > 0 and len(roles_on_line) == others + 1
            if stands_out or _nearest_type(subject, other.name):
                yield role, other


def _gains_a_capital(role: ast.Role, other: ast.Role) -> bool:
    return role.name[:1].islower() and other.name[:1].isupper()


def _nearest_type(subject: Subject, word: str) -> str | None:
    """The type that a word is the name of, or else a slip for, as it would be written."""
    hierarchy = subject.scopes.hierarchy
    exact = [(kind, word) for kind in KINDS if hierarchy.find(kind, word)]
    near = ((kind, name) for kind in KINDS for name in hierarchy.spellers[kind].near(word))
    slips = (
        (kind, name)
        for kind, name in near
        if name.casefold() == word.casefold() or (len(word) > 4 and one_slip_apart(word, name))
    )
    kind, name = next(iter(exact or slips), (None, None))
    return f"@{name}" if kind == "ontology type" else name
