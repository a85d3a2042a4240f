"""The protocol's messages, each passed to the function that answers it."""

import gc
import logging
import sys
from collections.abc import Callable
from functools import partial
from io import FileIO
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from ecgc.api.grammars import Grammar
from ecgc.api.sources import Source
from ecgc.diagnostics import InputError, Span
from ecgc.lsp import completion, fixes, hover, navigation, outline, renaming, semantic_tokens
from ecgc.lsp.protocol import UNPARSABLE, Input
from ecgc.lsp.renaming import Refusal
from ecgc.lsp.session import Session
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import Document, Text, changed, path_of
from ecgc.lsp.unseen import UnseenBuffers

T = TypeVar("T")

FIX = "ecgc.fix"

server = Session()
unseen = UnseenBuffers()


def serve() -> None:
    """Answer one client on standard input and output, until it leaves."""
    logging.getLogger("pygls").setLevel(logging.ERROR)
    for name in ("pygls.protocol.json_rpc", "pygls.server"):
        logging.getLogger(name).addFilter(_is_fault)
    sys.setswitchinterval(0.001)  # a completion should not wait for the compiling thread
    gc.freeze()
    server.start_io(Input(FileIO(sys.stdin.fileno(), closefd=False)))
    sys.exit(0 if server.protocol.was_shut_down else 1)


def _is_fault(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], (JsonRpcException, *UNPARSABLE)))


async def _at(params: Any, question: Callable[[Snapshot, Span], T]) -> T | None:
    """Put a question about a position in a document."""
    return await server.ask(
        params.text_document.uri,
        lambda snapshot, file: question(snapshot, snapshot.text(file).point(params.position)),
    )


@server.feature(lsp.INITIALIZE)
def initialize(params: lsp.InitializeParams) -> None:
    """Take the client's position encoding and settings, and offer what it can use."""
    server.projects.codec = server.workspace.position_codec
    server.prefer(params.initialization_options)
    if server.client.takes_code_actions:  # no other client may be told of their kinds
        options = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, fixes.FIX_ALL])
        server.protocol.fm.feature_options[lsp.TEXT_DOCUMENT_CODE_ACTION] = options


@server.feature(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def change_folders(_: lsp.DidChangeWorkspaceFoldersParams) -> None:
    """Look for the preferred project again, since its path counts from the folders."""
    server.find_preferred()


@server.feature(lsp.WORKSPACE_DID_CHANGE_CONFIGURATION)
def configure(params: lsp.DidChangeConfigurationParams) -> None:
    """Take the user's changed settings."""
    server.prefer(params.settings)


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def open_(params: lsp.DidOpenTextDocumentParams) -> None:
    """From now on, read a document from the editor and not from the disk."""
    item = params.text_document
    unseen.see(path_of(item.uri), item.text)
    server.update(item.uri, Document(item.uri, item.text, item.version))


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def change(params: lsp.DidChangeTextDocumentParams) -> None:
    """Apply the user's edits to a document, and have it checked again."""
    uri = params.text_document.uri
    text = server.documents[path_of(uri)].text
    for each in params.content_changes:
        text = changed(text, each, server.projects.codec)
    unseen.see(path_of(uri), text)
    server.update(uri, Document(uri, text, params.text_document.version))


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def close(params: lsp.DidCloseTextDocumentParams) -> None:
    """Go back to reading a document from the disk."""
    server.update(params.text_document.uri, None)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def look_at_disk(_: object) -> None:
    """Check again, since a file that is not open may have changed."""
    server.check_again()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "@"]))
async def complete(params: lsp.CompletionParams) -> lsp.CompletionList | None:
    """Offer what can be written at the cursor, from the last compilation if that still serves."""
    path = path_of(params.text_document.uri)
    latest, document = server.projects.latest(path), server.documents.get(path)
    if latest and document:
        text = Text(latest.file_of(path), document.text, latest.codec)
        point = text.point(params.position)
        others = (kept for other, kept in server.documents.items() if other != path)
        if all(map(latest.has_seen, others)) and completion.still_serves(latest, text, point):
            return server.client.completions(completion.complete(latest, text, point))
    found = await _at(params, lambda s, point: completion.complete(s, s.text(point.file), point))
    return server.client.completions(found) if found else None


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
async def describe(params: lsp.HoverParams) -> lsp.Hover | None:
    """Say what the name under the pointer stands for."""
    return await _at(params, partial(hover.hover, markdown=server.client.prefers_markdown))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
async def definition(params: lsp.DefinitionParams) -> list[lsp.Location] | None:
    """Find where a name is declared."""
    return await _at(params, navigation.definition)


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
async def references(params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    """Find every place that names the same thing."""
    declarations = params.context.include_declaration
    return await _at(params, partial(navigation.references, declarations=declarations))


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
async def highlight(params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight] | None:
    """Find the places in this document that name the same thing."""
    return await _at(params, navigation.highlights)


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
async def prepare_rename(params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder | None:
    """Say which name would be renamed, or why none can be."""
    return await _at(params, renaming.prepare)


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
async def rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    """Give the edits that rename something everywhere, and tell of places that are left alone."""
    doubts: list[Span] = []

    def edit(snapshot: Snapshot, point: Span) -> lsp.WorkspaceEdit:
        plan = renaming.Renaming(server.projects, snapshot, point, params.new_name)
        doubts.extend(plan.doubts)
        return plan.workspace_edit()

    documents = server.documents
    edits = await _at(params, edit)
    if server.documents is not documents:
        raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified)
    if edits:
        unsaved = unseen.unsaved_in(edits)
        if unsaved:
            names = ", ".join(path.name for path in unsaved)
            message = f"an earlier edit changed {names}, and the server cannot see that: save it"
            raise JsonRpcException(message, lsp.LSPErrorCodes.RequestFailed)
        unseen.offer(lsp.TEXT_DOCUMENT_RENAME, [edits], documents, server.projects.codec)
    if doubts:
        places = ", ".join(map(str, doubts[:5]))
        if len(doubts) > 5:
            places += ", ..."
        server.tell(f"Left as it is where it does not resolve, outside this grammar: {places}")
    return edits


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_TYPE_HIERARCHY)
async def hierarchy(params: lsp.TypeHierarchyPrepareParams) -> list[lsp.TypeHierarchyItem] | None:
    """Give the type at the cursor, from which the editor browses the hierarchy."""
    return await _at(params, navigation.hierarchy_root)


@server.feature(lsp.TYPE_HIERARCHY_SUPERTYPES)
@server.feature(lsp.TYPE_HIERARCHY_SUBTYPES)
async def relatives(
    params: lsp.TypeHierarchySupertypesParams | lsp.TypeHierarchySubtypesParams,
) -> list[lsp.TypeHierarchyItem] | None:
    """Give the parents or the subcases of a type, whichever was asked for."""
    item, above = params.item, isinstance(params, lsp.TypeHierarchySupertypesParams)
    return await server.ask(
        item.data or item.uri, lambda snapshot, _: navigation.relatives(snapshot, item, above)
    )


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def symbols(
    params: lsp.DocumentSymbolParams,
) -> list[lsp.DocumentSymbol] | list[lsp.SymbolInformation]:
    """Give a document's outline, as a tree if the client can show one."""
    found = await server.ask(params.text_document.uri, outline.document_symbols) or []
    found = server.client.symbols(found, "text_document.document_symbol")
    nested = server.client.can("text_document.document_symbol.hierarchical_document_symbol_support")
    return found if nested else outline.flattened(found, params.text_document.uri)


@server.feature(lsp.WORKSPACE_SYMBOL)
async def search(params: lsp.WorkspaceSymbolParams) -> list[lsp.SymbolInformation]:
    """Find types by name in all the projects that have an open document."""
    found = await server.work(
        lambda: outline.workspace_symbols(server.projects.refresh(server.documents), params.query)
    )
    return server.client.symbols(found, "workspace.symbol")


@server.feature(lsp.TEXT_DOCUMENT_FOLDING_RANGE)
async def fold(params: lsp.FoldingRangeParams) -> list[lsp.FoldingRange] | None:
    """Give the stretches of a document that can be folded."""
    return server.client.folds(await server.ask(params.text_document.uri, outline.folds) or [])


@server.feature(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, semantic_tokens.LEGEND)
async def colour(params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
    """Say what each word of a document is, so that the editor can colour it."""
    return await server.ask(params.text_document.uri, semantic_tokens.semantic_tokens)


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
async def format_(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    """Give the edit that puts a document in the style of `ecgc fmt`."""
    return await server.ask(params.text_document.uri, fixes.formatted)


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION)
async def mend(params: lsp.CodeActionParams) -> list[lsp.CodeAction] | list[lsp.Command]:
    """Offer the fixes for a range, as actions or else as commands."""

    def actions(snapshot: Snapshot, file: str) -> list[lsp.CodeAction]:
        span = snapshot.text(file).span(params.range)
        return fixes.actions(snapshot, span, params.context.only)

    found = await server.ask(params.text_document.uri, actions) or []
    found = [action for action in found if action.edit and not unseen.unsaved_in(action.edit)]
    edits = [action.edit for action in found if action.edit]
    unseen.offer(lsp.TEXT_DOCUMENT_CODE_ACTION, edits, server.documents, server.projects.codec)
    if server.client.takes_code_actions:
        return list(map(server.client.code_action, found))
    if not server.client.can("workspace.apply_edit"):
        return []
    return [lsp.Command(each.title, FIX, arguments=[each.edit, _versions()]) for each in found]


def _versions() -> dict[str, int]:
    return {document.uri: document.version for document in server.documents.values()}


# pygls gives the first parameter's type to `issubclass`, which newer Pythons refuse for a generic.
@server.command(FIX)
async def fix(edit: lsp.WorkspaceEdit, versions: dict[str, int]) -> None:
    """Make a quick fix for a client that takes only commands, unless the text has moved on."""
    if versions != _versions():
        raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified)
    await server.workspace_apply_edit_async(lsp.ApplyWorkspaceEditParams(edit))


@server.command("ecgc.analyze")
async def analyze(uri: str, sentence: str) -> str:
    """The page of a sentence's analysis by the project of a document."""

    def page() -> str:
        snapshot = server.projects.snapshot(path_of(uri), server.documents)
        if not snapshot:
            raise Refusal("no grammar uses this file")
        source = Source(snapshot.manifest.name, lambda: snapshot.project)
        try:
            grammar = Grammar(snapshot.compilation.grammar, source)
        except InputError as error:
            raise Refusal(f"the grammar has errors; the first: {error.diagnostics[0]}") from None
        return grammar.to_html([grammar.analyze(sentence)])

    return await server.work(page)
