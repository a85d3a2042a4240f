"""Reading `//@ grammatical`, `assume`, `marginal` and `said-before`, which the generator heeds."""

from collections.abc import Iterator

from ecgc.compiler.counts import warn_of
from ecgc.compiler.marking import Assumption, GrammaticalValue, Marking
from ecgc.compiler.members import Scopes
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import did_you_mean
from ecgc.syntax import ast
from ecgc.text.expressions import BadExpression, expression, is_always_quick

USAGE = {
    "grammatical": "`//@ grammatical ROLE VALUE ...`",
    "assume": "`//@ assume ROLE VALUE`, perhaps with `if CHAIN` or `if CHAIN FILLER`",
}


def compile_marking(scopes: Scopes) -> Marking:
    """Read the annotations of all definitions. Those of a subcase come before its parents'."""
    grammatical: list[GrammaticalValue] = []
    assumptions: list[Assumption] = []
    for scope in reversed(scopes.values()):
        for note in _notes_on_roles(scopes, scope):
            role, *words = note.arguments
            if note.key == "grammatical":
                grammatical += (GrammaticalValue(scope.type, role, value) for value in words)
            elif len(words) == 1:
                assumptions.append(Assumption(scope.type, role, words[0]))
            else:
                value, _, chain, *filler = words
                path = tuple(chain.split("."))
                assumptions.append(Assumption(scope.type, role, value, path, *filler))
    marginal = (
        type
        for type, scope in scopes.items()
        if any(note.key == "marginal" for note in scope.definition.annotations)
    )
    return Marking(
        tuple(grammatical), tuple(assumptions), tuple(marginal), tuple(_said_before(scopes))
    )


def _said_before(scopes: Scopes) -> Iterator[tuple[int, str]]:
    for type, scope in scopes.items():
        for note in scope.definition.annotations:
            if note.key != "said-before":
                continue
            if len(note.arguments) == 1 and _is_quick_expression(note.arguments[0]):
                yield type, note.arguments[0]
            else:
                hint = "write one simple regular expression, as in `//@ said-before [aeiou]`"
                warn_of(scopes, note, "this `said-before` cannot be read", hint)


def _is_quick_expression(source: str) -> bool:
    try:
        expression(source)
    except BadExpression:
        return False
    return is_always_quick(source)


def _notes_on_roles(scopes: Scopes, scope: Scope) -> Iterator[ast.Annotation]:
    """Those that are sound. The others get a warning."""
    notes = scope.definition.annotations if isinstance(scope.definition, ast.Schema) else ()
    for note in (note for note in notes if note.key in USAGE):
        hint: str | None
        if not _is_readable(note):
            message, hint = f"this `{note.key}` cannot be read", f"write {USAGE[note.key]}"
        elif note.arguments[0] not in scope.members:
            message = f"`{scope.name}` has no role `{note.arguments[0]}`"
            hint = did_you_mean(note.arguments[0], scope.members)
        else:
            yield note
            continue
        warn_of(scopes, note, message, hint)


def _is_readable(note: ast.Annotation) -> bool:
    words = note.arguments
    if note.key == "grammatical":
        return len(words) > 1
    return len(words) == 2 or (len(words) in (4, 5) and words[2] == "if")
