"""The protocol's life cycle: which messages are taken before `initialize` and after `shutdown`."""

from io import BufferedReader
from json import JSONDecodeError
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method

UNPARSABLE = (JSONDecodeError, UnicodeDecodeError)


class Input(BufferedReader):
    """Standard input, with the header `Content-Length` respelled.

    The protocol allows any case and spacing there, but pygls waits for ever for just one.
    """

    def readline(self, size: int | None = -1, /) -> bytes:
        header = super().readline(size)
        name, _, value = header.partition(b":")
        is_length = name.lower() == b"content-length"
        return b"Content-Length: %s\r\n" % value.strip() if is_length else header


class Protocol(LanguageServerProtocol):
    """The life cycle that the protocol demands.

    By itself pygls serves a client that has not initialized, and leaves some requests unanswered.
    """

    was_shut_down = False

    @property
    def is_initialized(self) -> bool:
        """Whether the client's `initialize` has been answered."""
        return hasattr(self, "server_capabilities")

    def structure_message(self, data: dict[str, Any]) -> Any:
        """A request whose parameters cannot be read keeps its id, so that it can be refused."""
        if data.get("jsonrpc") != self.VERSION or not isinstance(data.get("method", ""), str):
            return data  # a part of a message, or else no message at all
        if "method" in data and self._refusal(data["method"]):
            return _Refused(data)
        if "method" in data and data["method"] not in lsp.METHOD_TO_TYPES:
            data.setdefault("params", None)  # pygls demands them even of an unknown method
        try:
            return super().structure_message(data)
        except JsonRpcException:
            return _Refused(data)

    def handle_message(self, message: Any) -> None:
        """Pass a message to its handler, or answer with the reason why it has none."""
        if not isinstance(message, _Refused) and not hasattr(message, "jsonrpc"):
            id = message.get("id") if isinstance(message, dict) else None
            self.refuse(id, lsp.ErrorCodes.InvalidRequest, "this is no message of JSON-RPC 2.0")
        elif not isinstance(message, _Refused):
            self.was_shut_down |= getattr(message, "method", None) == lsp.SHUTDOWN
            super().handle_message(message)
        elif "id" in message and "method" in message:  # a notification is dropped
            unreadable = lsp.ResponseError(
                lsp.ErrorCodes.InvalidParams, f"these are not the parameters of {message['method']}"
            )
            self._send_response(message["id"], error=self._refusal(message["method"]) or unreadable)

    def refuse(self, id: object, code: int, reason: str) -> None:
        """Answer what is not a request. The id is null if none could be read."""
        error = {"code": code, "message": reason}
        self._send_data({"jsonrpc": self.VERSION, "id": id, "error": error})

    def notify(self, method: str, params: Any | None = None) -> None:
        """Send a notification, but only between `initialize` and `shutdown`."""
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
