"""A real client, which drives `ecgc lsp` as an editor does."""

import asyncio
import re
import sys
from textwrap import dedent

import pytest_asyncio
from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pytest_lsp import ClientServerConfig, client_capabilities

UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]*\Z")


class Editor:
    """Files are named from `folder`. A place is some text of the file, with `|` at the cursor."""

    def __init__(self, client, folder, encoding):
        self.client, self.folder, self.encoding = client, folder, encoding
        self.buffers, self.version = {}, 0

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(dedent(text).encode())

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def name(self, uri):
        return to_fs_path(uri).removeprefix(f"{self.folder}/") if to_fs_path(uri) else uri

    def text(self, name):
        if name in self.buffers:
            return self.buffers[name]
        return (self.folder / name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.version += 1
        self.buffers[name] = self.text(name) if text is None else text
        item = lsp.TextDocumentItem(self.uri(name), "ecg", self.version, self.buffers[name])
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))

    def change(self, name, text):
        self.version += 1
        self.buffers[name] = text
        document = lsp.VersionedTextDocumentIdentifier(self.version, self.uri(name))
        changes = [lsp.TextDocumentContentChangeWholeDocument(text)]
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, changes))

    def close(self, name):
        del self.buffers[name]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.document(name)))

    def document(self, name):
        return lsp.TextDocumentIdentifier(self.uri(name))

    def position(self, name, place):
        text, (codec, size) = self.text(name), UNITS[self.encoding]
        before = text[: text.index(place.replace("|", "")) + max(place.find("|"), 0)]
        *above, line = re.split(r"\r\n|\r|\n", before)
        return lsp.Position(len(above), len(line.encode(codec)) // size)

    def offset(self, name, position):
        lines, (codec, size) = LINE.findall(self.text(name)), UNITS[self.encoding]
        before = lines[position.line].encode(codec)[: position.character * size].decode(codec)
        return sum(map(len, lines[: position.line])) + len(before)

    def covered(self, name, range):
        return self.text(name)[self.offset(name, range.start) : self.offset(name, range.end)]

    def marked(self, location):
        """The file of a location, and its line with the range in brackets."""
        name, range = self.name(location.uri), location.range
        text, start, end = (
            self.text(name),
            *(self.offset(name, p) for p in (range.start, range.end)),
        )
        lines = f"{text[:start]}[{text[start:end]}]{text[end:]}".splitlines()
        return name, lines[range.start.line].strip()

    def edited(self, name, edits):
        text = self.text(name)
        for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
            start, end = self.offset(name, edit.range.start), self.offset(name, edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    def applied(self, edit):
        names = {self.name(uri): edits for uri, edits in edit.changes.items()}
        return {name: self.edited(name, edits) for name, edits in names.items()}

    async def ask(self, method, name, place=None, **more):
        method = f"textDocument/{method}"
        if place is not None:
            more["position"] = self.position(name, place)
        params = lsp.METHOD_TO_TYPES[method][2](text_document=self.document(name), **more)
        return await asyncio.wait_for(self.client.protocol.send_request_async(method, params), 60)

    async def diagnostics(self, name, *codes):
        """Wait until a file has exactly these."""
        for _ in range(3000):
            found = self.client.diagnostics.get(self.uri(name))
            if found is not None and sorted(d.code for d in found) == sorted(codes):
                return found
            await asyncio.sleep(0.01)
        raise AssertionError(f"{name} has {found}")


async def connected(root, encoding=None, options=None, like="visual-studio-code"):
    client = await ClientServerConfig([sys.executable, "-m", "ecgc", "lsp"]).start()
    capabilities = client_capabilities(like) if like else lsp.ClientCapabilities()
    capabilities.general = encoding and lsp.GeneralClientCapabilities(position_encodings=[encoding])
    await client.initialize_session(
        lsp.InitializeParams(capabilities, root_uri=root.as_uri(), initialization_options=options)
    )
    return client


async def disconnect(client):
    await client.shutdown_session()
    await client.stop()
    assert not client.log_messages


def editor_with(files, tmp_path, client=None, encoding=None):
    """The files are written in a folder with an awkward name."""
    editor = Editor(client, tmp_path.resolve() / "my grammar é #1", encoding or "utf-16")
    editor.folder.mkdir(exist_ok=True)
    editor.write(files)
    return editor


@pytest_asyncio.fixture
async def start(tmp_path):
    """Gives an editor on some files, with a server of its own."""
    editors = []

    async def start(files, encoding=None, **settings):
        editor = editor_with(files, tmp_path, encoding=encoding)
        editor.client = await connected(editor.folder, encoding, **settings)
        editors.append(editor)
        return editor

    yield start
    for editor in editors:
        await disconnect(editor.client)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def module_client(tmp_path_factory):
    client = await connected(tmp_path_factory.getbasetemp())
    yield client
    await disconnect(client)


@pytest_asyncio.fixture(loop_scope="module")
async def shared_editor(module_client, tmp_path):
    """As `start`, but a module's tests share one server, which spares half a second each."""
    editors = []

    def start(files):
        editors.append(editor_with(files, tmp_path, module_client))
        return editors[-1]

    yield start
    for editor in editors:
        for name in list(editor.buffers):
            editor.close(name)
