"""The protocol's life cycle: which messages are taken before `initialize` and after `shutdown`."""

from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method


class Protocol(LanguageServerProtocol):
    """pygls serves a client that has not initialized, and leaves some requests unanswered."""

    was_shut_down = False

    @property
    def is_initialized(self) -> bool:
        return hasattr(self, "server_capabilities")

    def structure_message(self, data: dict[str, Any]) -> Any:
        """A request whose parameters cannot be read keeps its id, so that it can be refused."""
        if "jsonrpc" in data and "method" in data and self._refusal(data["method"]):
            return _Refused(data)
        if "jsonrpc" in data and "method" in data and data["method"] not in lsp.METHOD_TO_TYPES:
            data.setdefault("params", None)  # pygls demands them even of an unknown method
        try:
            return super().structure_message(data)
        except JsonRpcException:
            return _Refused(data)

    def handle_message(self, message: Any) -> None:
        if not isinstance(message, _Refused):
            self.was_shut_down |= getattr(message, "method", None) == lsp.SHUTDOWN
            super().handle_message(message)
        elif "id" in message and "method" in message:  # a notification is dropped
            unreadable = lsp.ResponseError(
                lsp.ErrorCodes.InvalidParams, f"these are not the parameters of {message['method']}"
            )
            self._send_response(message["id"], error=self._refusal(message["method"]) or unreadable)

    def notify(self, method: str, params: Any | None = None) -> None:
        if self.is_initialized and not self.was_shut_down:
            super().notify(method, params)

    def _refusal(self, method: str) -> lsp.ResponseError | None:
        """Why a message is out of place at this stage, if it is."""
        if method == lsp.EXIT:
            return None
        if self.was_shut_down:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "the server is shut down")
        if self.is_initialized and method == lsp.INITIALIZE:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "`initialize` comes only once")
        if not self.is_initialized and method != lsp.INITIALIZE:
            return lsp.ResponseError(lsp.ErrorCodes.ServerNotInitialized, "send `initialize` first")
        return None

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> Any:
        """pygls would apply the change first, miscounting lines and altering its positions."""
        yield self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class _Refused(dict[str, Any]):
    """A message that reaches no handler, as it came."""
