"""Files that the editor has changed at the server's word, in buffers that the server cannot see.

An edit to a file that is not open is worked out from the disk. Editors make it in a buffer, and
leave that unsaved. If they do not report the buffer, a second such edit would land in wrong places.
"""

from pathlib import Path
from typing import NamedTuple

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from ecgc.diagnostics import NOWHERE, Diagnostic, Edit
from ecgc.lint import apply_fixes
from ecgc.lsp.texts import MARK, Documents, Text, path_of

Stamps = dict[Path, int | None]
"""When each of some files was last written."""


class _Offer(NamedTuple):
    outcomes: dict[Path, str]
    """What the open documents will say if the edit is made."""
    unreported: Stamps
    """Its files of which the editor has said nothing since."""


class UnseenBuffers:
    """Keeps track of the files whose text on disk is known to be out of date."""

    def __init__(self) -> None:
        self._offers: dict[str, list[_Offer]] = {}
        self._edited: Stamps = {}

    def unsaved_in(self, edit: lsp.WorkspaceEdit) -> list[Path]:
        """The files that an edit would garble."""
        paths = map(path_of, edit.changes or ())
        return [p for p in paths if p in self._edited and self._edited[p] == _stamp(p)]

    def offer(
        self,
        request: str,
        edits: list[lsp.WorkspaceEdit],
        documents: Documents,
        codec: PositionCodec,
    ) -> None:
        """Note the edits that answer a request. The user may take one of them, or none."""
        self._offers[request] = []
        for edit in edits:
            changes = {path_of(uri): each for uri, each in (edit.changes or {}).items()}
            if len(changes) > 1:
                outcomes = {
                    path: _applied(documents[path].text, list(each), codec)
                    for path, each in changes.items()
                    if path in documents
                }
                self._offers[request].append(_Offer(outcomes, {p: _stamp(p) for p in changes}))

    def see(self, path: Path, text: str) -> None:
        """Take an open document's latest text, which may show that an edit was made."""
        self._edited.pop(path, None)
        for offers in self._offers.values():
            for offer in offers:
                offer.unreported.pop(path, None)
                if offer.outcomes.get(path) == text.removeprefix(MARK):
                    self._edited |= offer.unreported


def _applied(text: str, edits: list[lsp.TextEdit], codec: PositionCodec) -> str:
    old = Text("", text, codec)
    fix = tuple(Edit(old.span(edit.range), edit.new_text) for edit in edits)
    edited, _ = apply_fixes(old.body, "", [Diagnostic("", "", NOWHERE, fix=fix)])
    return edited


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None
