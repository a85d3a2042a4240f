"""What can be written at the cursor: types, the names along a chain, and keywords."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

from lsprotocol import types as lsp

from ecgc.compiler.model import Kind
from ecgc.diagnostics import Span
from ecgc.lsp.cursor import Cursor, cursor_at, typed_chain
from ecgc.lsp.index import Index
from ecgc.lsp.long_lists import skipped_pages, without_pages, words_where
from ecgc.lsp.outline import SYMBOL_KINDS, abbreviates
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import Text
from ecgc.project import library
from ecgc.syntax import ast, notation
from ecgc.syntax.keywords import BLOCKS, DEFINITIONS, ITEMS

MOST_ITEMS = 400
_VALUES: tuple[Kind, ...] = ("schema", "ontology type")
_KINDS = {name: lsp.CompletionItemKind[kind.name] for name, kind in SYMBOL_KINDS.items()} | {
    "pole": lsp.CompletionItemKind.Property,
    "keyword": lsp.CompletionItemKind.Keyword,
    "package": lsp.CompletionItemKind.Module,
}


class Offer(NamedTuple):
    """Something that can be written at the cursor, before it is quoted for a file."""

    text: str
    kind: str
    detail: str = ""


def still_serves(snapshot: Snapshot, text: Text, point: Span) -> bool:
    """Whether no line but the cursor's has changed, so that there is no need to compile again."""
    old = [line for line in snapshot.text(text.file).lines if line.strip()]
    above = text.lines[: point.line - 1]
    below = [line for line in text.lines[point.line :] if line.strip()]
    start = sum(bool(line.strip()) for line in above)
    return (
        snapshot.text(text.file).lines[: len(above)] == above
        and below in (old[start:], old[start + 1 :])
        and not any(word.upper() in DEFINITIONS for word in text.line(point.line).split())
    )


def complete(snapshot: Snapshot, text: Text, point: Span) -> lsp.CompletionList:
    """What can be written at `point`. The `text` may be newer than the snapshot."""
    if text.file not in snapshot.modules:
        line = text.line(point.line)[: point.column - 1]
        start, word, chain = typed_chain(line)
        offers = _in_side_file(snapshot, text.file, line[:start], line[word:], chain)
        return _listed(snapshot, text, point._replace(column=word + 1), offers)
    # Only an item with nothing before it on its line is a safe place to start reading.
    spans = (item.span for item in snapshot.modules[text.file].items)
    starts = (s.line for s in spans if not text.line(s.line)[: s.column - 1].strip())
    first = max((line for line in starts if line < point.line), default=1)
    lines = without_pages(text.lines, skipped_pages(snapshot.modules[text.file]))
    above = lines[first - 1 : point.line - 1]
    cursor = cursor_at(text, point, above, snapshot.project.reserves_keywords(text.file))
    if not cursor:
        return lsp.CompletionList(is_incomplete=False, items=[])
    return _listed(snapshot, text, cursor.word, _in_source(snapshot, cursor, text.at(cursor.word)))


def _listed(
    snapshot: Snapshot, text: Text, word: Span, offers: Iterable[Offer]
) -> lsp.CompletionList:
    found, range = list(dict.fromkeys(offers)), text.range(word)
    too_many = len(found) > MOST_ITEMS
    if too_many:
        typed = normalize("NFC", text.at(word)).replace("`", "")
        fitting = (offer for offer in found if abbreviates(typed, offer.text))
        found = sorted(fitting, key=lambda offer: not offer.text.startswith(typed))
    items = []
    for offer in found[:MOST_ITEMS]:
        written = _written(snapshot, offer, text.file)
        rank = "1" if offer.kind == "keyword" else "0"  # keywords come last
        items.append(
            lsp.CompletionItem(
                label=written,
                kind=_KINDS[offer.kind],
                detail=offer.detail or offer.kind,
                sort_text=rank + offer.text,
                text_edit=lsp.TextEdit(range, written),
            )
        )
    return lsp.CompletionList(is_incomplete=too_many, items=items)


def _written(snapshot: Snapshot, offer: Offer, file: str) -> str:
    if offer.kind in ("keyword", "package"):
        return offer.text
    sigil = "@" if offer.kind == "ontology type" and offer.text.startswith("@") else ""
    return sigil + snapshot.project.written(offer.text.removeprefix(sigil), file)


def _in_source(snapshot: Snapshot, cursor: Cursor, typed: str) -> Iterator[Offer]:
    index, type = _enclosing(snapshot, cursor)
    last, dotted = cursor.terminal(1), cursor.chain != ast.Chain(())
    pole = cursor.pole if type in index.compilation.constructions else ""
    if dotted:
        yield from _members(index, type, pole, cursor.chain)
    elif typed.startswith("@"):
        yield from _types(index, ["ontology type"])
    elif last == "IMPORT" and snapshot.project.rules == "icsi":
        yield from (Offer(n, "package") for n in snapshot.project.declared_packages)
    elif last == "IMPORT" or (last == "COLON" and cursor.terminal(3) == "IMPORT"):
        prefix = library.PREFIX if last == "COLON" else ""
        yield from (Offer(name.removeprefix(prefix), "package") for name in library.catalog())
    elif last in ("SUBCASE", "OF", "COMMA") and cursor.latest("XSCHEMA", "LEFT") == "XSCHEMA":
        yield from (Offer(name, "x-schema") for name in index.compilation.nets)
    else:
        yield from _types(index, _kinds_wanted(cursor))
        yield from _types_of_words(index, _kinds_wanted(cursor), typed)
        if cursor.state["CHAIN"] and (last != "FILL" or index.chains.native):
            yield from _members(index, type, pole, cursor.chain)
            yield Offer("self", "keyword")
        for word, terminal in notation.keywords().items():
            if cursor.state[terminal]:
                yield Offer("subcase of" if terminal == "SUBCASE" else word, "keyword")


def _enclosing(snapshot: Snapshot, cursor: Cursor) -> tuple[Index, int | None]:
    """The type at which chains begin: the definition's own, or an x-schema's meaning."""
    if cursor.definition is None:
        return snapshot.index, None
    kind, name = cursor.definition
    if kind == "xschema":
        net = snapshot.compilation.nets.get(name)
        frames = snapshot.index.scopes.of(net.frame) if net else []
        return snapshot.index, frames[0].type if frames else None
    for index in snapshot.indexes(cursor.word.file):
        for scope in index.defined.get(cursor.word.file, ()):
            if scope.name == name and index.scopes.hierarchy.kinds[scope.type] == kind:
                return index, scope.type
    return snapshot.index, None


def _kinds_wanted(cursor: Cursor) -> tuple[Kind, ...]:
    while cursor.terminal(1) in ("OR", "AND"):  # an alternative is of the kind of the first
        cursor = cursor._replace(before=cursor.before[:-2])
    last, item = cursor.terminal(1), cursor.latest(*ITEMS)
    if last == "DIFFERS":
        return ("construction", *_VALUES) if item == "CONSTRUCTION" else _VALUES
    in_schema = item not in ("CONSTRUCTION", "WORDS")
    listing = last == "COMMA" and cursor.latest("SUBCASE", "STRING", "COLON") == "SUBCASE"
    if last in ("SUBCASE", "OF") or listing:
        return ("schema",) if in_schema else ("construction",)
    if item in ("PARADIGM", "WORDS"):
        if last != "COLON":
            return _VALUES if last == "FILL" and item == "WORDS" else ()
        return ("schema",) if item == "WORDS" else ("construction",)
    if last != "COLON":
        return _VALUES if last in ("EVOKES", "FILL", "INCLUDES", "AT_MOST", "EXCLUDE") else ()
    if in_schema or cursor.pole or cursor.terminal(2) in BLOCKS or cursor.section == "ROLES":
        return _VALUES
    return ("construction",) if cursor.section == "CONSTITUENTS" else ("construction", *_VALUES)


def _in_side_file(
    snapshot: Snapshot, file: str, before: str, typed: str, chain: ast.Chain
) -> Iterable[Offer]:
    index, fields = snapshot.index, before.split("::")
    if typed.startswith("@"):
        return _types(index, ["ontology type"])
    if file in map(str, snapshot.manifest.ontologies) and "sub" in before.split():
        return (o._replace(text=o.text[1:]) for o in _types(index, ["ontology type"]))
    if file not in map(str, snapshot.manifest.tokens) or len(fields) < 2 or '"' in fields[-1]:
        return ()
    if len(fields) == 2 or fields[-1].strip():
        return _types(index, ["construction"] if len(fields) == 2 else _VALUES)
    type = index.scopes.hierarchy.find("construction", normalize("NFC", fields[1].strip()))
    return _members(index, type, "", chain)


def _types(index: Index, kinds: Iterable[Kind]) -> Iterator[Offer]:
    for kind in kinds:
        for name in index.scopes.hierarchy.names(kind):
            yield Offer(f"@{name}" if kind == "ontology type" else name, kind)


def _types_of_words(index: Index, kinds: tuple[Kind, ...], typed: str) -> Iterator[Offer]:
    """What listed words define, if they begin as typed: one more than a list shows, at most."""
    table, start = index.compilation.project.words, typed.strip("`").split("-")[0].casefold()
    words = words_where(table, lambda name: name.casefold().startswith(start)) if kinds else ()
    offers = (
        Offer(name, kind) for word in words for kind, name in table.keys(word) if kind in kinds
    )
    return islice(offers, MOST_ITEMS + 1)


def _members(index: Index, type: int | None, pole: str, chain: ast.Chain) -> Iterator[Offer]:
    offered = index.chains.offers(index.scopes[type], pole, chain) if type else {}
    for name, member in offered.items():
        owner = member.origin.owner
        yield Offer(name, member.kind, owner and f"{member.origin.text} ({owner})")
