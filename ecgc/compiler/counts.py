"""What a construction's own structured comments say: `count`, `filler` and a bare `weight`."""

from collections import defaultdict

from ecgc.compiler.members import Scopes
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import did_you_mean
from ecgc.project.weight_lines import HEAVIEST, is_own_weight, weight_in
from ecgc.project.wordlists import number_in
from ecgc.syntax import ast

USAGE = {"count": "//@ count NUMBER", "filler": "//@ filler CONSTITUENT CONSTRUCTION NUMBER"}


def counts(scope: Scope, scopes: Scopes) -> tuple[float, dict[str, dict[int, float]]]:
    """A construction's count, and those of its constituents' fillers."""
    count = 0.0
    fillers: dict[str, dict[int, float]] = defaultdict(dict)
    for note in scope.definition.annotations:
        if note.key not in USAGE:
            continue
        number = number_in(note)
        if number is None or len(note.arguments) != len(USAGE[note.key].split()) - 2:
            warn_of(scopes, note, f"this `{note.key}` cannot be read", f"write `{USAGE[note.key]}`")
        elif note.key == "count":
            count = number
        else:
            slot, filler, _ = note.arguments
            names = [member.name for member in scope.constituents]
            type = scopes.hierarchy.find("construction", filler)
            if slot in names and type:
                fillers[slot][type] = number
            elif slot in names:
                hint = scopes.hierarchy.spellers["construction"].hint(filler)
                warn_of(scopes, note, f"there is no construction `{filler}` to count", hint)
            elif not scope.doubtful:
                message = f"`{scope.name}` has no constituent `{slot}` to count fillers of"
                warn_of(scopes, note, message, did_you_mean(slot, names))
    return count, dict(fillers)


def own_weight(scope: Scope, scopes: Scopes) -> float:
    """The sum of a construction's lines `//@ weight NUMBER`."""
    total = 0.0
    for note in filter(is_own_weight, scope.definition.annotations):
        weight = weight_in(note)
        if weight is None:
            hint = f"write `//@ weight NUMBER`, from -{HEAVIEST:g} to {HEAVIEST:g}"
            warn_of(scopes, note, "this `weight` cannot be read", hint)
        total += weight or 0.0
    return total


def warn_of(scopes: Scopes, note: ast.Annotation, message: str, hint: str | None) -> None:
    """Report a structured comment that is passed over."""
    scopes.problems.report("bad-annotation", message, note.span, hint=hint, severity="warning")
