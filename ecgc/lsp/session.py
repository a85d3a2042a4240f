"""Keeping up with the editor. One thread compiles, so that messages are always being read."""

import asyncio
import gc
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from ecgc.compiler import paused_collector
from ecgc.lsp.client import Client
from ecgc.lsp.diagnostics import reports
from ecgc.lsp.protocol import UNPARSABLE, Protocol
from ecgc.lsp.renaming import Refusal
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import Document, Documents, path_of
from ecgc.lsp.workspace import Workspace

T = TypeVar("T")
Reports = dict[str, list[lsp.Diagnostic]]

POLL_SECONDS = 1.0
"""How often the disk is looked at. Not every client can watch files."""


class Session(LanguageServer):
    """The server's state: the open documents, their projects, and what has been published."""

    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("ecgc", version("ecgc"), protocol_cls=Protocol)
        self.projects = Workspace()
        self.documents: Documents = {}
        """Replaced at each change, so that the compiling thread can hold on to one state."""
        self._worker = ThreadPoolExecutor(1)
        self._changed = asyncio.Event()
        self._checker: asyncio.Task[None] | None = None
        self._published: dict[str, tuple[list[lsp.Diagnostic], Document | None]] = {}
        self._checked: list[Snapshot] = []
        self._reports: Reports = {}
        self._project_setting = ""
        self._has_frozen = False

    @property
    def client(self) -> Client:
        """What the client said at `initialize` that it can take."""
        return Client(self.client_capabilities)

    def update(self, uri: str, document: Document | None) -> None:
        """Take a document's new text, or None once it is closed, and check again."""
        path = path_of(uri)
        others = {other: kept for other, kept in self.documents.items() if other != path}
        self.documents = {**self.documents, path: document} if document else others
        self.check_again()

    def check_again(self) -> None:
        """Have the diagnostics brought up to date as soon as the compiling thread is free."""
        self._checker = self._checker or asyncio.create_task(self._keep_checking())
        self._changed.set()

    async def work(self, job: Callable[[], T]) -> T:
        """Run a job on the compiling thread. A `Refusal` becomes the request's error."""

        def paused() -> T:
            with paused_collector():
                return job()

        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, paused)
        except Refusal as refusal:
            raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None

    async def ask(self, uri: str, question: Callable[[Snapshot, str], T]) -> T | None:
        """Put a question to the project of a document, with what the project calls that file."""
        path = path_of(uri)
        asked = self.documents.get(path)

        def answer() -> T | None:
            documents = self.documents
            if documents.get(path) is not asked:
                raise JsonRpcException("the text has changed", lsp.LSPErrorCodes.ContentModified)
            snapshot = self.projects.snapshot(path, documents)
            return question(snapshot, snapshot.file_of(path)) if snapshot else None

        return await self.work(answer)

    def tell(self, message: str) -> None:
        """Show the user a warning that belongs to no place in a file."""
        self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))

    def report_server_error(self, error: Exception, source: object) -> None:
        """A request's error reaches the user in its response, and needs no second message."""
        if isinstance(error, UNPARSABLE) and source is JsonRpcException:
            self.protocol.refuse(None, lsp.ErrorCodes.ParseError, f"this is not JSON: {error}")
        elif not isinstance(error, JsonRpcException):
            self.window_log_message(lsp.LogMessageParams(lsp.MessageType.Error, repr(error)))

    async def _keep_checking(self) -> None:
        """However many changes come during one check, they cause only one more."""
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), POLL_SECONDS)
            self._changed.clear()
            try:
                documents, found = await self.work(self._check)
            except Exception:  # a fault on one text must not end checking for good
                logging.getLogger(__name__).exception("cannot check the grammar")
                await self._changed.wait()
                continue
            if documents is self.documents:
                self._publish(found)

    def _check(self) -> tuple[Documents, Reports]:
        documents = self.documents
        snapshots = self.projects.refresh(documents)
        if documents is self.documents and snapshots != self._checked:
            self._reports = reports(snapshots)
            self._checked = snapshots
            if snapshots and not self._has_frozen:
                gc.freeze()  # most of it is the library, which the collector need never go through
                self._has_frozen = True
        return documents, self._reports

    def _publish(self, found: Reports) -> None:
        """For each new version of a document, and for any file whose diagnostics differ."""
        opened = {document.uri: document for document in self.documents.values()}
        now = {uri: (found.get(uri, []), opened.get(uri)) for uri in (*opened, *found)}
        for uri in self._published | now:
            diagnostics, document = state = now.get(uri, ([], None))
            if self._published.get(uri) != state:
                number = document.version if document else None
                fitted = list(map(self.client.diagnostic, diagnostics))
                message = lsp.PublishDiagnosticsParams(uri, fitted, number)
                self.text_document_publish_diagnostics(message)
        self._published = now

    def prefer(self, settings: object) -> None:
        """Take the setting `project`: a path from any workspace folder, or a file's name."""
        own = settings.get("ecg", settings) if isinstance(settings, dict) else None
        if isinstance(own, dict) and "project" in own:
            self._project_setting = own["project"] if isinstance(own["project"], str) else ""
            self.find_preferred()

    def find_preferred(self) -> None:
        """Look for the setting's project in each workspace folder that there now is."""
        uris = [*self.workspace.folders] or [self.workspace.root_uri]
        roots = [path_of(uri) for uri in uris if uri] or [Path.cwd()]
        name = self._project_setting
        self.projects.preferred = list(dict.fromkeys(root / name for root in roots if name))
        self.check_again()
