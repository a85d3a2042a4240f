"""A file's shape: its symbols, and what can be folded."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest

from lsprotocol import types as lsp

from ecgc.compiler.hierarchy import KINDS
from ecgc.diagnostics import NOWHERE, Span
from ecgc.lsp.long_lists import skipped_pages, without_pages, words_where
from ecgc.lsp.occurrences import Occurrence
from ecgc.lsp.snapshot import Snapshot
from ecgc.syntax import ast
from ecgc.syntax.lexer import lex

SYMBOL_KINDS = {
    "schema": lsp.SymbolKind.Struct,
    "construction": lsp.SymbolKind.Class,
    "ontology type": lsp.SymbolKind.Constant,
    "x-schema": lsp.SymbolKind.Event,
    "role": lsp.SymbolKind.Property,
    "evoked name": lsp.SymbolKind.Variable,
    "constituent": lsp.SymbolKind.Field,
}
MOST_SYMBOLS = 500


def document_symbols(snapshot: Snapshot, file: str) -> list[lsp.DocumentSymbol]:
    """The definitions with their members, and the word lists without their words."""
    items = snapshot.modules[file].items if file in snapshot.modules else ()
    written = {item.name_span for item in items if isinstance(item, ast.Definition)}
    declared = (
        found
        for _, found in snapshot.occurrences(file)
        if found.declaration
        and (found.word in written or not isinstance(found.declaration, ast.Definition))
    )
    groups: list[list[Occurrence]] = []
    for found in sorted(declared, key=lambda found: found.word):
        if found.kind in (*KINDS, "x-schema") or not groups:
            groups.append([])
        groups[-1].append(found)
    symbols = [_symbol(snapshot, found, members) for found, *members in groups]
    symbols += (_list_symbol(snapshot, item) for item in items if isinstance(item, ast.WordList))
    return sorted(symbols, key=lambda symbol: symbol.range.start)


def _list_symbol(snapshot: Snapshot, words: ast.WordList) -> lsp.DocumentSymbol:
    last = words.words[-1].span if words.words else words.span
    whole = words.span._replace(end_line=last.end_line, end_column=last.end_column)
    return lsp.DocumentSymbol(
        name=f"words {words.name or ', '.join(map(str, words.parents))}".strip(),
        kind=lsp.SymbolKind.Array,
        detail=f"{len(words.words):,} listed",
        range=snapshot.range(whole),
        selection_range=snapshot.range(words.span),
    )


def _symbol(
    snapshot: Snapshot, found: Occurrence, members: Iterable[Occurrence] = ()
) -> lsp.DocumentSymbol:
    line = found.declaration
    type = line.type if isinstance(line, ast.Role | ast.Evokes | ast.Constituent) else None
    return lsp.DocumentSymbol(
        name=found.name.strip() or f"`{found.name}`",  # clients reject a blank one
        kind=SYMBOL_KINDS.get(found.kind, lsp.SymbolKind.Property),
        detail=str(type or found.kind),
        range=snapshot.range(line.span if line else found.word),
        selection_range=snapshot.range(found.word),
        children=[_symbol(snapshot, member) for member in members],
    )


def flattened(symbols: list[lsp.DocumentSymbol], uri: str) -> list[lsp.SymbolInformation]:
    """A tree of symbols as a list, for clients that cannot show a tree."""
    return [
        lsp.SymbolInformation(
            name=symbol.name,
            kind=symbol.kind,
            location=lsp.Location(uri, symbol.range),
            container_name=None if symbol is top else top.name,
        )
        for top in symbols
        for symbol in (top, *(top.children or ()))
    ]


def workspace_symbols(snapshots: list[Snapshot], query: str) -> list[lsp.SymbolInformation]:
    """The types of some projects whose names a query abbreviates, shortest first."""
    found = {
        (name, span): (kind, snapshot)
        for snapshot in snapshots
        for kind, name, span in (*_types(snapshot), *_types_of_words(snapshot, query))
        if abbreviates(query, name)
    }
    symbols = []
    for _, name, span in nsmallest(MOST_SYMBOLS, ((len(name), name, span) for name, span in found)):
        kind, snapshot = found[name, span]
        location = snapshot.location(span)
        symbols.append(lsp.SymbolInformation(name=name, kind=SYMBOL_KINDS[kind], location=location))
    return symbols


def _types(snapshot: Snapshot) -> Iterator[tuple[str, str, Span]]:
    scopes = snapshot.compilation.scopes
    yield from ((scopes.hierarchy.kinds[t], s.name, s.origin.span) for t, s in scopes.items())
    written = (type for type in snapshot.project.ontology if type.span != NOWHERE)
    yield from (("ontology type", f"@{type.name}", type.span) for type in written)


def _types_of_words(snapshot: Snapshot, query: str) -> Iterator[tuple[str, str, Span]]:
    """What the listed words with the shortest fitting names define."""
    table, stem = snapshot.project.words, query.split("-")[0]
    fitting = words_where(table, lambda name: abbreviates(stem, name))
    for word in nsmallest(MOST_SYMBOLS, fitting, key=lambda word: len(table.name(word))):
        for made in table.definitions(word):
            kind = "schema" if isinstance(made, ast.Schema) else "construction"
            yield kind, made.name, made.name_span


def abbreviates(query: str, name: str) -> bool:
    """Whether a name has the letters of a query in their order, as editors match."""
    letters = iter(name.casefold())
    return all(letter in letters for letter in query.casefold())


def folds(snapshot: Snapshot, file: str) -> list[lsp.FoldingRange]:
    """What can be folded in a file: items, blocks, sections and runs of comments."""
    if file not in snapshot.modules:
        return []
    ends: dict[int, int] = {}
    for item in snapshot.modules[file].items:
        for first, last in _stretches(item):
            ends[first] = max(last, ends.get(first, 0))
    found = [lsp.FoldingRange(first - 1, last - 1) for first, last in ends.items()]
    found += (
        lsp.FoldingRange(first - 1, last - 1, kind=lsp.FoldingRangeKind.Comment)
        for first, last in _comment_runs(snapshot, file)
    )
    return sorted((f for f in found if f.end_line > f.start_line), key=lambda f: f.start_line)


def _stretches(item: ast.Item) -> Iterator[tuple[int, int]]:
    yield item.span.line, item.span.end_line
    if isinstance(item, ast.WordList):
        yield from ((item.span.line, word.span.end_line) for word in item.words[-1:])
    if isinstance(item, ast.Paradigm):
        for form in item.lines:
            last = (form, *form.rewrites)[-1].span.end_line
            yield from ((item.span.line, last), (form.span.line, last))
    if not isinstance(item, ast.Schema | ast.Construction):
        return
    for block in item.blocks:
        parts: list[tuple[ast.Line, tuple[ast.Line, ...]]] = [
            (block.constituents_line, block.constituents),
            (block.roles_line, block.roles),
            (block.constraints_line, block.constraints),
            (block.pairs_line, block.pairs),
        ]
        if block.span not in (heading.span for heading, _ in parts):
            parts.append((block, (*block.evokes, *(line for _, each in parts for line in each))))
        for heading, lines in parts:
            if lines and heading.span != NOWHERE:
                yield heading.span.line, max(line.span.end_line for line in lines)


def _comment_runs(snapshot: Snapshot, file: str) -> list[tuple[int, int]]:
    """The first and the last line of each run of lines that begin with a comment."""
    text = snapshot.text(file)
    lines = without_pages(text.lines, skipped_pages(snapshot.modules[file]))
    first_by_last: dict[int, int] = {}
    for comment in lex("\n".join(lines), file).comments:
        span = comment.span
        if not text.line(span.line)[: span.column - 1].strip():
            first_by_last[span.end_line] = first_by_last.pop(span.line - 1, span.line)
    return [(first, last) for last, first in first_by_last.items()]
