"""Edits to files that are not in UTF-8, which an editor may read or save in another encoding."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ecgc.diagnostics import Edit, InputError
from ecgc.files import read_bytes
from ecgc.lsp.snapshot import Snapshot
from ecgc.project.disk import identity
from ecgc.project.encodings import is_utf8

LOST = "\N{REPLACEMENT CHARACTER}"


def danger(snapshot: Snapshot, edits: Iterable[Edit]) -> str | None:
    """Why some edits to a project's files could garble one, if they could.

    The protocol cannot name a file's encoding. So an editor is trusted only with a file that it
    has open, and has read without loss.
    """
    declared = snapshot.manifest.encoding
    if declared is None:
        return None
    added: dict[Path, str] = {}
    for edit in edits:
        path = Path(edit.span.file)
        added[path] = added.get(path, "") + edit.text
    closed = []
    for path, text in added.items():
        path = Path(snapshot.file_of(Path(identity(path))))
        stored, document = _stored(path), snapshot.documents.get(Path(identity(path)))
        encoding = declared.of(path, stored)
        if not _fits(text, encoding):
            return f"the new text cannot be saved in {path.name}, which is in {encoding.upper()}"
        if is_utf8(stored):
            continue
        if document is None:
            closed.append(path.name)
        elif LOST in document.text:
            return f"the editor has lost characters of {path.name}: reopen it in its own encoding"
    if closed:
        return f"an editor can garble files that are not in UTF-8: open {', '.join(closed)} first"
    return None


def _stored(path: Path) -> bytes:
    with suppress(InputError):
        return read_bytes(path)
    return b""


def _fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text
