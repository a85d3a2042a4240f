"""Reading a project under the native rules: its imports, its definitions and its word lists."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from ecgc.diagnostics import Diagnostic, Span
from ecgc.project import library
from ecgc.project.dictionary import with_dictionary
from ecgc.project.dimensions import definitions_among
from ecgc.project.disk import Disk, identifier, identity
from ecgc.project.listing import checked, indexed
from ecgc.project.maps import without_namesake_maps
from ecgc.project.memo import WORDS_OF, SharedMemo, Shelf
from ecgc.project.mentions import Defined, key_of, mentions
from ecgc.project.model import Project
from ecgc.project.paradigms import read_paradigms
from ecgc.project.precedence import Library, combined, self_contained
from ecgc.project.weight_lines import read_weights
from ecgc.project.wordtable import IndexedPage, ListedWord, WordTable
from ecgc.syntax import ast, parse


class _Imported(NamedTuple):
    modules: tuple[ast.Module, ...]
    library: Library
    problems: tuple[Diagnostic, ...]


def read_native(given: Sequence[ast.Module], imports: Iterable[ast.Import], disk: Disk) -> Project:
    """The project of some modules and all that they import. Problems are left in `disk`."""
    lines = [*imports, *(line for module in given for line in imports_of(module))]
    if not lines:
        return _project(given, None, disk)
    catalog = library.catalog()
    unknown = (line for line in lines if line.name not in catalog)
    disk.problems += (library.unknown(line.name, catalog, line.span) for line in unknown)
    names = tuple(dict.fromkeys(line.name for line in lines if line.name in catalog))
    paths = dict.fromkeys(path for paths in catalog.values() for path in paths)
    texts = {path: disk.text(path) for path in paths}
    identify = identifier()
    own = {identify(Path(module.span.file)) for module in given}
    others = {path: text for path, text in texts.items() if identify(path) not in own}
    if len(others) < len(texts):
        # Part of the library is the grammar itself, and the imported parts may well refer to it.
        modules = list(_imported(names, catalog, others, disk.problems))
        files = frozenset(module.span.file for module in modules)
        return evolve(_project([*modules, *given], None, disk), imported=files)
    key = sha256(repr((names, list(texts))).encode(errors="surrogatepass"))
    for text in texts.values():
        key.update(text.encode(errors="surrogatepass"))
    with disk.memo.shelf(f"files of {' '.join(names)}") as shelf:
        read = partial(_read_library, key.digest(), names, catalog, texts)
        imported = shelf.get(key.digest(), read)
    disk.problems += imported.problems
    project = _project(given, imported.library, disk)
    return evolve(project, modules=(*imported.modules, *given), imported=imported.library.files)


def imports_of(module: ast.Module) -> list[ast.Import]:
    """A module's `import std:NAME` lines."""
    imports = (item for item in module.items if isinstance(item, ast.Import))
    return [line for line in imports if line.name.startswith(library.PREFIX)]


def _project(modules: Sequence[ast.Module], imported: Library | None, disk: Disk) -> Project:
    items = [item for module in modules for item in module.items]
    definitions = definitions_among(items, disk.problems)
    xschemas = [item for item in items if isinstance(item, ast.XSchema)]
    paradigms = read_paradigms(items, disk.problems, imported.paradigms if imported else {})
    pages: list[IndexedPage] = []
    for module in modules:
        if any(isinstance(item, ast.WordList) for item in module.items):
            with disk.memo.shelf(WORDS_OF + identity(module.span.file)) as shelf:
                pages += indexed(module, paradigms, shelf, disk.problems)
    listed = WordTable(tuple(pages))
    definitions = without_namesake_maps(definitions, listed, imported, disk.problems)
    words = checked(pages, definitions, disk.problems)
    words = with_dictionary(words, items, paradigms, disk.memo, disk.problems)
    if imported:
        imported, words = combined(imported, set(map(key_of, (*definitions, *xschemas))), words)
        definitions[:0] = imported.definitions
    return Project(
        definitions=tuple(definitions), words=words, library=imported, modules=tuple(modules)
    )


def _read_library(
    key: bytes, names: Sequence[str], catalog: Mapping[str, list[Path]], texts: Mapping[Path, str]
) -> _Imported:
    problems: list[Diagnostic] = []
    modules = tuple(_imported(names, catalog, texts, problems))
    items = [item for module in modules for item in module.items]
    definitions = tuple(definitions_among(items, problems))
    xschemas = tuple(item for item in items if isinstance(item, ast.XSchema))
    paradigms = read_paradigms(items, problems, {})
    pages = (page for module in modules for page in indexed(module, paradigms, Shelf({}), problems))
    words = checked(pages, definitions, problems)
    words = with_dictionary(words, items, paradigms, SharedMemo(), problems)
    files = frozenset(module.span.file for module in modules)
    name, weights = " ".join(names), read_weights(modules)
    read = self_contained(
        Library(name, key, files, definitions, xschemas, paradigms, words, weights=weights)
    )
    return _Imported(modules, read, tuple(problems))


def _imported(
    names: Iterable[str],
    catalog: Mapping[str, list[Path]],
    texts: Mapping[Path, str],
    problems: list[Diagnostic],
) -> Iterator[ast.Module]:
    """The modules among `texts` that some imports call for, directly or through each other."""
    pending, unread = deque(names), dict(texts)
    while pending:
        for path in filter(unread.__contains__, catalog[pending.popleft()]):
            module, found = _parse_once(unread.pop(path), str(path))
            problems += found
            for line in imports_of(module):
                if line.name in catalog:
                    pending.append(line.name)
                else:
                    problems.append(library.unknown(line.name, catalog, line.span))
            yield module


@cache
def _parse_once(text: str, file: str) -> tuple[ast.Module, list[Diagnostic]]:
    """Keyed by the text, so that a long-running editor sees changes to the library."""
    return parse(text, file)


def spelled_out(project: Project, wanted: Iterable[ListedWord] = ()) -> list[ast.Module]:
    """A project's modules without paradigms, and with definitions in place of each word list.

    Whatever the project hides of the standard library has its new name in them. Of the
    dictionary's words, they have those that are `wanted` or that something names.
    """
    imported, table = project.library, project.words
    if imported:
        table = evolve(table, absent=table.absent - imported.pinned)
    listed: dict[Span, list[Defined]] = {}
    named = table.defining(mentions(project.definitions) | table.mentions()).values()
    extra = {word for word in (*wanted, *named) if table.pages[word.page].is_dictionary}
    for word in (*table, *sorted(extra)):
        listed.setdefault(table.pages[word.page].words.span, []).extend(table.definitions(word))

    def items(module: ast.Module) -> Iterator[ast.Item]:
        for item in module.items:
            if isinstance(item, ast.WordList):
                yield from listed.get(item.span, ())
            elif isinstance(item, Defined | ast.XSchema) and imported:
                yield imported.renaming(item) if module.span.file in imported.files else item
            elif not isinstance(item, ast.Paradigm):
                yield item

    return [evolve(module, items=tuple(items(module))) for module in project.modules]


def without_lists(project: Project) -> Project:
    """The same grammar, with every listed word among its definitions and no separate library."""
    if not project.words.pages and not project.library:
        return project
    modules = spelled_out(project)
    definitions = definitions_among((item for module in modules for item in module.items), [])
    return evolve(
        project,
        definitions=tuple(definitions),
        words=WordTable(),
        library=None,
        modules=tuple(modules),
    )
