"""ICSI's tokens and morphology table, checked against the grammar."""

from collections import defaultdict
from collections.abc import Sequence

from ecgc.compiler.chains import origin_of
from ecgc.compiler.icsi.constraints import Constraints
from ecgc.compiler.lexicon import Inflection, Lemma, Morphology
from ecgc.compiler.members import Scopes
from ecgc.compiler.model import Binding, Kind
from ecgc.compiler.problems import LABELS_SHOWN
from ecgc.compiler.scope import Scope
from ecgc.compiler.unknown import change_to
from ecgc.diagnostics import Label, Span, did_you_mean
from ecgc.features import UNTYPED
from ecgc.project import model
from ecgc.syntax import ast

PLACEHOLDER = "*"
"""Stands for what a token will give: its construction's spelling, or a value."""


def morphology(project: model.Project, scopes: Scopes, constraints: Constraints) -> Morphology:
    """The words that a `.prefs` project lists in its side files."""
    values = _Values(scopes)
    lemmas: dict[str, list[Lemma]] = defaultdict(list)
    first: dict[object, model.Token] = {}
    for token in project.tokens:
        earlier = first.setdefault((token.lemma, token.construction, token.assignments), token)
        if earlier is not token:
            message = f"the token `{token.lemma}` is listed twice"
            label = Label(earlier.span, "first listed here")
            scopes.problems.report("duplicate-definition", message, token.span, label)
            continue
        type = scopes.hierarchy.resolve(token.construction, "construction")
        if type:
            scope = scopes[type]
            _check_token(scopes, scope, constraints, token)
            assignments = values.bind(token.assignments, token.lemma)
            if assignments is not None and not scope.definition.general and not scope.constituents:
                lemmas[token.lemma].append(Lemma(type, assignments))
    inflections = {
        key: _inflection(scopes, values, key, row) for key, row in project.inflections.items()
    }
    values.report_unknown()
    number = scopes.hierarchy.find("construction", "NumberType")
    if number and scopes[number].definition.general:
        number = None
    return Morphology(project.forms, dict(lemmas), inflections, number, frozenset({PLACEHOLDER}))


class _Values:
    """ICSI's analyzer looks a side file's type up only when a sentence needs it."""

    def __init__(self, scopes: Scopes) -> None:
        self._scopes = scopes
        self._unknown: dict[ast.TypeName, list[Span]] = defaultdict(list)

    def bind(self, written: Sequence[ast.Constraint], owner: str) -> tuple[Binding, ...] | None:
        """A line's assignments, unless one of them gives a type that is not defined."""
        bindings = []
        for assignment in written:
            value, path = assignment.right, assignment.left.names
            if isinstance(value, ast.Text):
                bindings.append(
                    Binding(path, None, UNTYPED, value.value, origin_of(assignment, owner))
                )
            elif isinstance(value, ast.TypeName):
                type = _find(self._scopes, value)
                if type is None:
                    self._unknown[value].append(value.span)
                else:
                    bindings.append(Binding(path, None, type, None, origin_of(assignment, owner)))
        return tuple(bindings) if len(bindings) == len(written) else None

    def report_unknown(self) -> None:
        """Once for each name, and not for one that is an error elsewhere."""
        hierarchy = self._scopes.hierarchy
        for type, (first, *others) in self._unknown.items():
            if (_kind(type), type.name) in hierarchy.unknown:
                continue
            speller, sigil = hierarchy.spellers[_kind(type)], "@" if type.ontology else ""
            hint, close = speller.hint(type.name, sigil), speller.near(type.name)
            self._scopes.problems.report(
                "unknown-type",
                f"there is no {_kind(type)} `{type}`, so the lines that give it do not count",
                first,
                *(Label(span, "also used here") for span in others[:LABELS_SHOWN]),
                hint=hint or (None if type.ontology else f'for a string, write `"{type}"`'),
                severity="warning",
                suggestions=[change_to(hierarchy, sigil, name, [first, *others]) for name in close],
            )


def _kind(type: ast.TypeName) -> Kind:
    return "ontology type" if type.ontology else "schema"


def _find(scopes: Scopes, type: ast.TypeName) -> int | None:
    return scopes.hierarchy.find(_kind(type), type.name)


def _inflection(scopes: Scopes, values: _Values, key: str, row: model.Inflection) -> Inflection:
    # One table serves many grammars, so it may name constructions that this one does not load.
    covered = 0
    for name in row.constructions:
        type = scopes.hierarchy.find("construction", name.name)
        if type:
            covered |= scopes.lattice.below[type]
    assignments = values.bind(row.assignments, key) if covered else None
    return Inflection(0, ()) if assignments is None else Inflection(covered, assignments)


def _check_token(
    scopes: Scopes, scope: Scope, constraints: Constraints, token: model.Token
) -> None:
    """A token may only narrow what its construction assigns."""
    entries = (*constraints.entries(scope.type), *constraints.entries(scope.type, "m"))
    defaults = {entry.binding.left: entry.binding for entry in entries if entry.assigns}
    for assignment in token.assignments:
        default = defaults.get(assignment.left.names)
        if default is None and not scope.doubtful:
            known = [str(entry.constraint.left) for entry in entries if entry.assigns]
            scopes.problems.report(
                "bad-token",
                f"`{scope.name}` assigns nothing to `{assignment.left}`, so a token cannot",
                assignment.span,
                Label(scope.origin.span, "the token's construction"),
                hint=did_you_mean(str(assignment.left), known),
            )
        elif default and default.type and isinstance(assignment.right, ast.TypeName):
            _check_narrowing(scopes, assignment.span, assignment.right, default)


def _check_narrowing(scopes: Scopes, span: Span, written: ast.TypeName, default: Binding) -> None:
    """ICSI's analyzer compares the two types only if both are the ontology's."""
    hierarchy, names = scopes.hierarchy, scopes.lattice.names
    compared = written.ontology and names[default.type].lstrip("#").startswith("@")
    type = hierarchy.resolve(written) if compared else _find(scopes, written)
    if type and not scopes.lattice.under(type, default.type) and not hierarchy.unsure(type):
        scopes.problems.report(
            "bad-token",
            f"`{names[type]}` is not a kind of `{names[default.type]}`",
            span,
            Label(default.origin.span, f"required by `{default.origin.owner}`"),
            severity="error" if compared else "warning",
        )
