"""From a name to its definition, its uses, and the types above and below it."""

from lsprotocol import types as lsp

from ecgc.compiler.hierarchy import KINDS
from ecgc.diagnostics import NOWHERE, Span
from ecgc.inspection import Name
from ecgc.lsp.index import Index, same_symbol
from ecgc.lsp.occurrences import Occurrence
from ecgc.lsp.outline import SYMBOL_KINDS
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import touches
from ecgc.project import library
from ecgc.syntax import ast


def definition(snapshot: Snapshot, point: Span) -> list[lsp.Location]:
    """Where the name at `point` is declared. For an import, the files that it brings in."""
    at = snapshot.occurrence_at(point)
    if at:
        found = at.found
        declared = declaration(at.index, found)
        if declared:
            return [snapshot.location(declared.word)]
        if found.member and found.member.origin.owner:  # a pole
            return [snapshot.location(found.member.origin.span)]
        unloaded = snapshot.project.unloaded.get(found.name) if found.kind in KINDS else None
        return [snapshot.location(unloaded.span)] if unloaded else []
    items = snapshot.modules[point.file].items if point.file in snapshot.modules else ()
    names = (i.name for i in items if isinstance(i, ast.Import) and touches(i.span, point))
    paths = (path for name in names for path in library.catalog().get(name, ()))
    return [snapshot.location(Span(str(path))) for path in paths]


def declaration(index: Index, found: Occurrence) -> Occurrence | None:
    """Of a member's declarations, the one that is in force where it is named."""
    if found.declaration:
        return found
    if found.member and found.member.origin.owner:
        place: Span | None = found.member.origin.span
    else:
        place = _place(index, name_of(found)) if found.kind in KINDS else None
    others = index.in_file(place.file) if place else ()
    declared = (other for other in others if other.declaration and other.name == found.name)
    return next((other for other in declared if place and touches(other.word, place)), None)


def name_of(found: Occurrence) -> Name:
    """The inspector's name for an occurrence of a type."""
    kind = KINDS[KINDS.index(found.kind)]
    return Name(f"@{found.name}" if kind == "ontology type" else found.name, kind)


def _place(index: Index, name: Name) -> Span | None:
    if name.kind == "ontology type":
        types = reversed(index.compilation.project.ontology)
        return next(
            (t.span for t in types if f"@{t.name}" == name.text and t.span != NOWHERE), None
        )
    type = index.scopes.hierarchy.find(name.kind, name.text)
    return index.scopes[type].origin.span if type else None


def references(snapshot: Snapshot, point: Span, declarations: bool) -> list[lsp.Location]:
    """Every place that names what is named at `point`, with or without its declarations."""
    found = _uses(snapshot, point, None)
    return [snapshot.location(o.word) for o in found if declarations or not o.declaration]


def highlights(snapshot: Snapshot, point: Span) -> list[lsp.DocumentHighlight]:
    """The places in one file that name what is named at `point`."""
    kinds = lsp.DocumentHighlightKind
    return [
        lsp.DocumentHighlight(snapshot.range(o.word), kinds.Write if o.declaration else kinds.Read)
        for o in _uses(snapshot, point, point.file)
        if o.word.file == point.file
    ]


def _uses(snapshot: Snapshot, point: Span, file: str | None) -> list[Occurrence]:
    at = snapshot.occurrence_at(point)
    if not at:
        return []
    found = same_symbol(at.found.name, at.found.word, snapshot.indexes(file))
    return [found[span] for span in sorted(found) if span != NOWHERE]


def hierarchy_root(snapshot: Snapshot, point: Span) -> list[lsp.TypeHierarchyItem] | None:
    """The type at `point`, from which the editor can browse parents and subcases."""
    at = snapshot.occurrence_at(point)
    if not at or at.found.kind not in KINDS:
        return None
    return _items(snapshot, at.index, [name_of(at.found)], snapshot.uri(point.file)) or None


def relatives(
    snapshot: Snapshot, item: lsp.TypeHierarchyItem, above: bool
) -> list[lsp.TypeHierarchyItem]:
    """The parents of a type if `above`, and otherwise its direct subcases."""
    name = Name(item.name, next(kind for kind in KINDS if SYMBOL_KINDS[kind] == item.kind))
    for index in snapshot.indexes():
        tree = index.inspector.hierarchy
        if name in tree.parents:
            names = tree.parents[name] if above else tree.subcases[name]
            return _items(snapshot, index, list(names), item.data or item.uri)
    return []


def _items(
    snapshot: Snapshot, index: Index, names: list[Name], origin: str
) -> list[lsp.TypeHierarchyItem]:
    """Each keeps the URI of the document that was asked, whose project is the one to ask again."""
    places = [(name, _place(index, name)) for name in names]
    return [
        lsp.TypeHierarchyItem(
            name=name.text,
            kind=SYMBOL_KINDS[name.kind],
            detail=name.kind,
            uri=snapshot.uri(span.file),
            range=snapshot.range(span),
            selection_range=snapshot.range(span),
            data=origin,
        )
        for name, span in places
        if span
    ]
