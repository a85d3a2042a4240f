"""ICSI's rules for which definitions load."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from attrs import Factory, define

from ecgc.diagnostics import NOWHERE, Diagnostic, Label, Span
from ecgc.features import postorder
from ecgc.project.maps import keyword_of
from ecgc.project.model import InPackage
from ecgc.syntax.ast import Construction, Import, Item, Module, Package, Schema

_GLOBAL = "global"


@define
class Selection:
    """The definitions that load, and those that do not, as the fields of `Project` have them."""

    definitions: list[Schema | Construction] = Factory(list)
    unloaded: dict[str, InPackage] = Factory(dict)
    shadowed: dict[str, Span] = Factory(dict)
    problems: list[Diagnostic] = Factory(list)


def as_type(item: Item) -> Schema | Construction | None:
    """The item, if it defines a type."""
    return item if isinstance(item, Schema | Construction) else None


def select(
    entries: Iterable[Sequence[Module]], packages: Iterable[str], places: Sequence[Span] = ()
) -> Selection:
    """Take from each entry the packages wanted by then, unless an earlier entry declared them.

    `places` says where each entry is listed.
    """
    selection = Selection()
    wanted = {_GLOBAL, *packages}
    imports: defaultdict[str, set[str]] = defaultdict(set)
    shadowed: dict[str, Span] = {}
    earlier_files: set[str] = set()
    for position, modules in enumerate(entries):
        items = [pair for module in modules for pair in _with_packages(module)]
        for package, item in items:
            if isinstance(item, Import):
                imports[package].add(item.name)
        wanted = set(postorder(wanted, imports.__getitem__))
        loading = wanted - shadowed.keys()
        _take(items, loading, selection)
        if places:
            new = [
                (package, item) for package, item in items if item.span.file not in earlier_files
            ]
            selection.problems += _left_out(new, loading, wanted, places[position])
        for package, item in items:
            if package in shadowed and as_type(item):
                selection.shadowed.setdefault(item.name, shadowed[package])
        for package, item in items:
            shadowed.setdefault(package, item.span)
        shadowed.setdefault(_GLOBAL, NOWHERE)
        earlier_files.update(module.span.file for module in modules)
    return selection


def _left_out(
    items: Iterable[tuple[str, Item]], loading: set[str], wanted: set[str], entry: Span
) -> list[Diagnostic]:
    """A warning if an entry loads nothing, or has definitions that nothing could ask for."""
    firsts: dict[str, Span] = {}
    for package, item in items:
        definition = as_type(item)
        if definition:
            firsts.setdefault(package, definition.name_span)
    nothing = loading.isdisjoint(firsts)
    if _GLOBAL in firsts.keys() - loading:
        package = _GLOBAL
        reason = "only the first entry can have definitions outside a package"
        hint = "put a `package` line above them, and list that package under `PACKAGE_NAME`"
    elif firsts and nothing:
        package = next(iter(firsts))
        reason, hint = "none of its packages is wanted", f"add `{package}` to `PACKAGE_NAME`"
        hidden = sorted(wanted & firsts.keys())
        if hidden:
            package = hidden[0]
            reason = f"an earlier entry also declares the package `{package}`"
            hint = "a package loads from the first entry that declares it: rename one of the two"
    else:
        return []
    message = f"{'nothing' if nothing else 'not everything'} in this entry loads: {reason}"
    labels = (Label(firsts[package], "so this is left out"),)
    return [Diagnostic("unloaded-entry", message, entry, "warning", labels, hint)]


def _with_packages(module: Module) -> Iterator[tuple[str, Item]]:
    package = _GLOBAL
    for item in module.items:
        if isinstance(item, Package):
            package = item.name
        yield package, item


def _take(items: Iterable[tuple[str, Item]], loading: set[str], selection: Selection) -> None:
    firsts: dict[tuple[str, str], InPackage] = {}
    for package, item in items:
        definition = as_type(item)
        if definition is None:
            continue
        place = InPackage(package, definition.name_span)
        if package in loading:
            selection.definitions.append(definition)
        else:
            selection.unloaded.setdefault(definition.name, place)
        # ICSI's analyzer keeps maps and situations apart from each other, and from schemas.
        first = firsts.setdefault((keyword_of(definition), definition.name), place)
        # When both load, it is the compiler that sees them and reports it.
        if first is not place and not {first.package, package} <= loading:
            selection.problems.append(_duplicate(definition, first.span))


def _duplicate(definition: Schema | Construction, first: Span) -> Diagnostic:
    return Diagnostic(
        "duplicate-definition",
        f"`{definition.name}` is defined twice",
        definition.name_span,
        labels=(Label(first, "first defined here"),),
        hint="names must differ within an `IMPORT_PATHS` entry, even in packages that do not load",
    )
