"""Which project each document belongs to, and the latest snapshot of each project."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pygls.workspace import PositionCodec

from ecgc.api.checking import configs_above, projects_of
from ecgc.compiler import StoredMemo
from ecgc.diagnostics import InputError
from ecgc.files import stamp
from ecgc.lsp.snapshot import Snapshot, texts_of
from ecgc.lsp.texts import Documents
from ecgc.project import Manifest, locate
from ecgc.project.disk import SOURCE_ENDINGS, identifier, identity
from ecgc.project.memo import Memo

CONFIG_ENDINGS = (".toml", ".prefs")
_ICSI_SETTING = re.compile(r"::==|^\W*include\s|^\s*(BASE|[A-Z]+_(PATHS?|NAME))\b", re.MULTILINE)


class _Owner(NamedTuple):
    """The project that a document belongs to, and the `_state` in which that was chosen."""

    state: object
    target: Path | None


class _Kept(NamedTuple):
    """A snapshot, and the `_state` of the files that it was made from."""

    state: object
    snapshot: Snapshot


class Workspace:
    """The projects of the open documents.

    Only one thread may call its methods, but for `latest`, which any may call.
    """

    def __init__(self) -> None:
        self.codec = PositionCodec()
        self.preferred: list[Path] = []
        """The projects that the user's setting names."""
        self._owners: dict[Path, _Owner] = {}
        self._snapshots: dict[Path, _Kept] = {}
        self._memos: dict[Path, Memo] = defaultdict(StoredMemo)

    def snapshot(self, path: Path, documents: Documents) -> Snapshot | None:
        """The snapshot of a document's project as it is now. A side file may have none."""
        target = self._owner(path, documents)
        return self._current(target, documents) if target else None

    def latest(self, path: Path) -> Snapshot | None:
        """The snapshot of a document's project as it was when it was last compiled."""
        owner = self._owners.get(path)
        kept = self._snapshots.get(owner.target) if owner and owner.target else None
        return kept.snapshot if kept else None

    def refresh(self, documents: Documents) -> list[Snapshot]:
        """Current snapshots of the projects that have an open document. Others are dropped."""
        targets = dict.fromkeys(filter(None, (self._owner(p, documents) for p in documents)))
        self._owners = {path: self._owners[path] for path in documents}
        for target in self._memos.keys() - targets.keys():
            del self._memos[target]
            self._snapshots.pop(target, None)
        return [self._current(target, documents) for target in targets]

    def sharing(self, files: Iterable[str], documents: Documents) -> list[Snapshot]:
        """Snapshots of the projects that use any of some files, if open or above them."""
        wanted = set(map(identity, files))
        above = {c for file in wanted for group in configs_above(Path(file)) for c in group}
        return [
            self._current(target, documents)
            for target in sorted(above | self._snapshots.keys())
            if not wanted.isdisjoint(map(identity, _manifest(target, documents).inputs))
        ]

    def _owner(self, path: Path, documents: Documents) -> Path | None:
        configs = [config for group in configs_above(path) for config in group]
        state = self.preferred, _state([*configs, *self.preferred], documents), path.exists()
        if path not in self._owners or self._owners[path].state != state:
            self._owners[path] = _Owner(state, self._choose(path, documents))
        return self._owners[path].target

    def _choose(self, path: Path, documents: Documents) -> Path | None:
        if path.suffix == ".prefs" and _is_foreign(path, documents):
            return None
        if path.suffix not in CONFIG_ENDINGS:
            for target in self.preferred:
                if str(path) in map(identity, _manifest(target, documents).inputs):
                    return target
        found = map(Path, projects_of([str(path)], texts_of(documents)))
        usable = (t for t in found if t.name.endswith((*SOURCE_ENDINGS, ".prefs", "ecg.toml")))
        folders = {folder.name for folder in path.parents}

        def rank(target: Path) -> tuple[bool, ...]:
            named = any(target.name == preferred.name for preferred in self.preferred)
            return target == path, named, target in self._snapshots, target.stem in folders

        return max(usable, key=rank, default=None)

    def _current(self, target: Path, documents: Documents) -> Snapshot:
        manifest = _manifest(target, documents)
        state = manifest, _state(manifest.inputs, documents)
        if target not in self._snapshots or self._snapshots[target].state != state:
            snapshot = Snapshot(manifest, documents, self.codec, self._memos[target])
            self._snapshots[target] = _Kept(state, snapshot)
        snapshot = self._snapshots[target].snapshot
        snapshot.documents = documents  # they differ only in files that it does not read
        return snapshot


def _is_foreign(prefs: Path, documents: Documents) -> bool:
    """Whether a `.prefs` file is another program's, such as Eclipse's: it has no ICSI setting."""
    return prefs in documents and not _ICSI_SETTING.search(documents[prefs].text)


def _manifest(target: Path, documents: Documents) -> Manifest:
    try:
        return locate(target, texts_of(documents))
    except InputError as error:
        return Manifest(target.stem, configuration=(target,), diagnostics=error.diagnostics)


def _state(paths: Iterable[Path], documents: Documents) -> list[object]:
    """Differs whenever what is in the files may."""
    identify, opened = identifier(), {str(path): document for path, document in documents.items()}
    return [(path, opened.get(identify(path)) or stamp(path)) for path in paths]
