"""The constraints `orth matches "..."` and `orth guesses "..."`, and what can be wrong with one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ecgc.compiler.model import Member, Path, Pattern
from ecgc.compiler.problems import Problems
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Label, Span
from ecgc.features import UNTYPED, Origin
from ecgc.syntax import ast
from ecgc.text.expressions import PATIENCE, BadExpression, expression

PATTERNS = (ast.Operator.MATCHES, ast.Operator.GUESSES)
SPELLING = ("f", "orth")


def group_roles(scope: Scope) -> Iterator[Member]:
    """The roles that a construction's form gains from the named groups of its own patterns."""
    for _, block in scope.blocks():
        for line in block.constraints:
            if line.operator in PATTERNS and isinstance(line.right, ast.Text):
                with suppress(BadExpression):
                    names = expression(line.right.value).groupindex.keys() - {"orth"}
                    for name in sorted(names):
                        origin = Origin(scope.name, name, line.right.span)
                        yield Member(name, "role", UNTYPED, origin)


def resolve_pattern(
    scope: Scope, written: ast.Constraint, left: Path, origin: Origin, problems: Problems
) -> Pattern | None:
    """The pattern of a line whose chain leads to `left`, or None if the line has a mistake."""
    text = written.right
    assert isinstance(text, ast.Text)
    if left != SPELLING or isinstance(scope.definition, ast.Schema):
        message = f"`{written.operator}` describes only the spelling of a construction's own word"
        hint = f"give the word a construction, with `form orth {written.operator} ...`"
        problems.report("bad-pattern", message, written.left.span, hint=hint)
        return None
    if not _is_sound(text, problems):
        scope.doubtful = True  # since chains may name its groups
        return Pattern(r"(?!)", False, origin)
    return Pattern(text.value, written.operator is ast.Operator.GUESSES, origin)


def _is_sound(text: ast.Text, problems: Problems) -> bool:
    span = text.span
    try:
        compiled = expression(text.value)
        if compiled.fullmatch("", timeout=PATIENCE):
            message = "this pattern fits an empty text, which is no word"
            hint = "require at least one character, as `+` does where `*` does not"
        elif "orth" in compiled.groupindex:
            message, hint = "`orth` is the whole word", "give this group another name"
        else:
            return True
    except BadExpression as error:
        message, span = f"this pattern cannot be read: {error}", _place_in(text, error.position)
        hint = "it is a regular expression, so a sign that stands for itself is written as `[+]`"
    except TimeoutError:
        message, hint = "this pattern takes too long even on an empty text", "make it simpler"
    problems.report("bad-pattern", message, span, hint=hint)
    return False


def _place_in(text: ast.Text, position: int | None) -> Span:
    """One character of a string, unless escapes have shifted it."""
    if position is None or text.written != text.value:
        return text.span
    column = text.span.column + 1 + position
    return text.span._replace(column=column, end_column=column + 1)


def patterns_of_word(
    scope: Scope, patterns: Sequence[Pattern], spelling: str | None, problems: Problems
) -> tuple[Pattern, ...]:
    """A construction's patterns. It cannot have them beside constituents or a spelling."""
    if not patterns or not (scope.constituents or spelling is not None):
        return tuple(patterns)
    origin = patterns[0].origin
    other = "constituents" if scope.constituents else "a spelling"
    message = f"`{scope.name}` has both a pattern and {other}"
    hint = "make them two constructions, under a general one"
    if origin.owner == scope.name:
        problems.report("bad-pattern", message, origin.span, hint=hint)
    else:
        label = Label(origin.span, "the pattern that it inherits")
        problems.report("bad-pattern", message, scope.origin.span, label, hint=hint)
    return ()
