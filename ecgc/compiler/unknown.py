"""Reporting names that nothing defines: once for each cause, however often they are used."""

from collections import defaultdict
from collections.abc import Mapping

from ecgc.compiler.hierarchy import Hierarchy
from ecgc.compiler.model import Key, Kind
from ecgc.compiler.problems import LABELS_SHOWN, Problems, listed
from ecgc.diagnostics import Edit, Label, Span, Suggestion
from ecgc.project.model import Project
from ecgc.syntax import ast
from ecgc.syntax.quoting import enclose

Uses = Mapping[str, Span]
"""Names, each with the place of its first use."""


def report_unknown(hierarchy: Hierarchy, project: Project, problems: Problems) -> None:
    """Report each name that could not be resolved, or the missing package that has it."""
    unloaded: dict[str, Span] = {}
    for key, uses in hierarchy.unknown.items():
        kind, name = key
        defined = any(hierarchy.find(other, name) for other in ("schema", "construction"))
        if name in project.unloaded and kind != "ontology type" and not defined:
            unloaded[name] = min(use.span for use in uses)
        else:
            _report_name(hierarchy, key, uses, problems)
    hidden: dict[Span, dict[str, Span]] = defaultdict(dict)
    for name in sorted(unloaded.keys() & project.shadowed.keys()):
        hidden[project.shadowed[name]][name] = unloaded.pop(name)
    for declaration, names in hidden.items():
        _report_shadowed(project, declaration, names, problems)
    if unloaded:
        _report_unwanted(project, unloaded, problems)


def _report_name(
    hierarchy: Hierarchy, key: Key, uses: list[ast.TypeName], problems: Problems
) -> None:
    kind, name = key
    spans = sorted({use.span for use in uses})
    labels = [Label(span, "also used here") for span in spans[1 : 1 + LABELS_SHOWN]]
    sigil = "@" if kind == "ontology type" else ""
    message, hint, fix = f"there is no {kind} `{sigil}{name}`", None, []
    meant: list[str] = []
    other: Kind = "construction" if kind == "schema" else "schema"
    close = hierarchy.spellers[kind].near(name)
    namesake = hierarchy.find(other, name)
    in_ontology = hierarchy.ontology_type_like(name) if kind == "schema" else None
    if hierarchy.find(kind, name):
        message, hint = f"`@{name}` is not a construction", f"write `{name}`, without the `@`"
        meant, sigil = [name], ""
    elif namesake:
        if hierarchy.definitions[namesake].damaged:  # its keyword may be what is wrong
            return
        if sigil:
            hint = f"the schema is written `{name}`, without the `@`"
            meant, sigil = [name] if other == "schema" else [], ""
        else:
            message = f"`{name}` is a {other}, but a {kind} is needed here"
            hint = _WHERE[other]
            if kind == "schema":
                hint += f"; if you mean a concept of the same name, define `schema {name}` too"
            labels.insert(0, Label(hierarchy.definitions[namesake].name_span, f"the {other}"))
    elif close and close[0].casefold() == name.casefold():
        hint = f"names are case-sensitive: write `{sigil}{close[0]}`"
        if len(close) == 1 or close[1].casefold() != name.casefold():
            fix = list(change_to(hierarchy, sigil, close[0], spans).edits)
        else:
            meant = close
    elif in_ontology:
        hint = f"the ontology type is written `@{in_ontology}`"
        meant, sigil = [in_ontology], "@"
    elif close:
        hint = hierarchy.spellers[kind].hint(name, sigil)
        meant = close
        # With several uses, the slip may well be in the definition.
        similar = hierarchy.definitions.get(hierarchy.find(kind, close[0]) or 0)
        if labels and similar:
            labels.append(Label(similar.name_span, "a similar name is defined here"))
    elif sigil:
        hint = f"declare it in an .ont file: `(type {name})`"
    suggestions = [change_to(hierarchy, sigil, each, spans) for each in meant]
    if hierarchy.bare_words.issuperset(spans) and not fix:
        quoted = enclose(name, '"')
        hint = hint or f"for a string, write `{quoted}`"
        edits = tuple(Edit(span, quoted) for span in spans)
        suggestions.append(Suggestion(f"Change to `{quoted}`", edits))
    problems.report(
        "unknown-type", message, spans[0], *labels, hint=hint, fix=fix, suggestions=suggestions
    )


def change_to(hierarchy: Hierarchy, sigil: str, name: str, uses: list[Span]) -> Suggestion:
    """A suggestion to write a type's name at all the uses of an unknown one."""
    edits = []
    for span in uses:
        sign = "" if span in hierarchy.ontology_parents else sigil
        edits.append(Edit(span, sign + hierarchy.project.written(name, span.file)))
    return Suggestion(f"Change to `{sigil}{name}`", tuple(edits))


_WHERE = {
    "schema": "a schema is the type of a role or a pole, or the parent of a schema",
    "construction": "a construction is the type of a constituent, or the parent of a construction",
}


def _report_shadowed(project: Project, declaration: Span, uses: Uses, problems: Problems) -> None:
    first = min(uses, key=uses.__getitem__)
    package, definition = project.unloaded[first]
    if package == "global":
        message = f"outside the first `IMPORT_PATHS` entry, {listed(uses)} cannot load"
        label, hint = Label(uses[first], "needed here"), "put a `package` line above it"
        problems.report("missing-package", message, definition, label, hint=hint)
        return
    problems.report(
        "missing-package",
        f"this hides the package `{package}` of a later `IMPORT_PATHS` entry, "
        f"and with it {listed(uses)}",
        declaration,
        Label(definition, "so this does not load"),
        Label(uses[first], "but is needed here"),
        hint="a package loads from the first entry that declares it: rename one of the two",
    )


def _report_unwanted(project: Project, uses: Uses, problems: Problems) -> None:
    needs: dict[str, str] = {}
    for name in sorted(uses, key=uses.__getitem__):
        needs.setdefault(project.unloaded[name].package, name)
    labels = [Label(uses[name], f"`{name}` is in `{package}`") for package, name in needs.items()]
    names = listed(sorted(uses, key=uses.__getitem__))
    message = f"the packages that define {names} do not load"
    if len(needs) == 1:
        message = f"the package that defines {names} does not load"
    hint = f"add {listed(needs, len(needs))} to `PACKAGE_NAME`"
    stale = [name for name in project.packages if name not in project.declared_packages]
    if stale:
        hint += f"; it lists {listed(stale, len(stale))}, which no file declares"
    listing = [Label(project.places[name], "the list begins here") for name in project.packages[:1]]
    others = labels[1:LABELS_SHOWN]
    problems.report("missing-package", message, labels[0].span, *others, *listing, hint=hint)
