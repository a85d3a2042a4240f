"""What the client has said that it can take, and answers cut down to that."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve, frozen
from lsprotocol import types as lsp
from pygls.uris import to_fs_path

Symbol = TypeVar("Symbol", lsp.DocumentSymbol, lsp.SymbolInformation)

# A client that lists no kinds knows only those of the protocol's first version.
_OLDER_SYMBOL_KINDS = {
    lsp.SymbolKind.Struct: lsp.SymbolKind.Interface,
    lsp.SymbolKind.Event: lsp.SymbolKind.Function,
}
_OLDER_COMPLETION_KINDS = {
    lsp.CompletionItemKind.Struct: lsp.CompletionItemKind.Interface,
    lsp.CompletionItemKind.Constant: lsp.CompletionItemKind.Value,
    lsp.CompletionItemKind.Event: lsp.CompletionItemKind.Function,
}


@frozen
class Client:
    """A client's capabilities. Whatever it does not mention, it lacks."""

    capabilities: lsp.ClientCapabilities

    def can(self, capability: str) -> Any:
        """The value at a dotted path of the capabilities, or None."""
        found: Any = self.capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def prefers_markdown(self) -> bool:
        """Whether Markdown is the client's first choice for a hover."""
        formats = self.can("text_document.hover.content_format") or ()
        return list(formats[:1]) == [lsp.MarkupKind.Markdown]

    @property
    def takes_code_actions(self) -> bool:
        """Otherwise a fix has to be offered as a command."""
        return self.can("text_document.code_action.code_action_literal_support") is not None

    def diagnostic(self, found: lsp.Diagnostic) -> lsp.Diagnostic:
        """Related places that the client cannot show go into the message."""
        if self.can("text_document.publish_diagnostics.related_information"):
            return found
        lines = [found.message]
        for related in found.related_information or ():
            uri, line = related.location.uri, related.location.range.start.line + 1
            lines.append(f"{Path(to_fs_path(uri) or uri).name}:{line}: {related.message}")
        return evolve(found, message="\n".join(lines), related_information=None)

    def code_action(self, action: lsp.CodeAction) -> lsp.CodeAction:
        """An action without the fields that the client does not know."""
        takes_preferred = self.can("text_document.code_action.is_preferred_support")
        return evolve(
            action,
            is_preferred=action.is_preferred if takes_preferred else None,
            diagnostics=list(map(self.diagnostic, action.diagnostics or ())) or None,
        )

    def completions(self, found: lsp.CompletionList) -> lsp.CompletionList:
        """The same list, changed to use only kinds of item that the client knows."""
        if self.can("text_document.completion.completion_item_kind.value_set") is None:
            for item in found.items:
                if isinstance(item.kind, lsp.CompletionItemKind):
                    item.kind = _OLDER_COMPLETION_KINDS.get(item.kind, item.kind)
        return found

    def symbols(self, found: list[Symbol], request: str) -> list[Symbol]:
        """`request` is the path of the capabilities of the request that is answered."""
        if self.can(f"{request}.symbol_kind.value_set") is None:
            _use_older_kinds(found)
        return found

    def folds(self, found: list[lsp.FoldingRange]) -> list[lsp.FoldingRange]:
        """No more of some folding ranges than the client has asked for."""
        return found[: self.can("text_document.folding_range.range_limit")]


def _use_older_kinds(symbols: Iterable[lsp.DocumentSymbol | lsp.SymbolInformation]) -> None:
    for symbol in symbols:
        symbol.kind = _OLDER_SYMBOL_KINDS.get(symbol.kind, symbol.kind)
        if isinstance(symbol, lsp.DocumentSymbol):
            _use_older_kinds(symbol.children or ())
