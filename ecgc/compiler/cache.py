"""What has been compiled, kept in the user's own cache folder for as long as nothing changes.

There is an entry for each grammar, for the library that it imports, and for each file's word lists.
"""

import copyreg
import gc
import os
import pickle
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

from ecgc import project
from ecgc.compiler.grammar import Grammar
from ecgc.compiler.model import Binding, Member
from ecgc.diagnostics import InputError, Span
from ecgc.features import Origin
from ecgc.files import read_blocks, write_atomically
from ecgc.project.memo import Memo, Results, Shelf

if TYPE_CHECKING:
    from ecgc.compiler.compilation import Compilation


def load(target: str | os.PathLike[str]) -> Grammar:
    """Compile a grammar, or take it from the cache. Its errors are in its diagnostics."""
    manifest = project.locate(target)
    entry, digest = _entry(Path(manifest.name).absolute(), "grammar"), digest_of(manifest)
    with paused_collector():
        grammar: Grammar | None = _fetch(entry, digest)
        if grammar is None:
            grammar = compile_files(manifest).grammar
            if grammar.listed:
                grammar.slots.prepare()  # once, rather than at each start
            if digest == digest_of(manifest):  # no file was saved while it was being read
                _store(entry, digest, grammar)
    return grammar


def compile_files(manifest: project.Manifest, texts: Mapping[Path, str] = {}) -> "Compilation":
    """Compile a grammar's files, with those parts taken from the cache that have not changed."""
    from ecgc.compiler.compilation import Compilation

    memo = StoredMemo() if manifest.rules == "native" else None
    return Compilation(project.read(manifest, texts, memo), memo)


def read_files(manifest: project.Manifest, texts: Mapping[Path, str] = {}) -> "project.Project":
    """As `project.read`, with the library and the word lists taken from the cache."""
    with paused_collector():
        return project.read(manifest, texts, StoredMemo() if manifest.rules == "native" else None)


class StoredMemo(Memo):
    """Each of its shelves starts from an entry of the cache.

    Only a shelf's first use is written back, so that no keystroke waits for the disk.
    """

    def __init__(self) -> None:
        super().__init__()
        self._opened: set[str] = set()

    @contextmanager
    def shelf(self, name: str) -> Iterator[Shelf]:
        """The shelf of this name."""
        is_first, stored = name not in self._opened, Results()
        if is_first:
            self._opened.add(name)
            stored = _fetch(_entry(name, "part"), _program()) or {}
            self._keep(name, stored)
        with super().shelf(name) as shelf:
            yield shelf
        if is_first and shelf.used.keys() - stored.keys():
            _store(_entry(name, "part"), _program(), shelf.used)


def fingerprint(target: str | os.PathLike[str]) -> bytes:
    """A digest of a grammar's files that changes whenever `load` might give another grammar."""
    return digest_of(project.locate(target))


@contextmanager
def paused_collector() -> Iterator[None]:
    """Keep Python's cycle collector off inside a `with` block.

    It doubles the time of work that makes many small lasting objects.
    """
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _entry(subject: str | Path, kind: str) -> Path:
    """One entry for each subject, so that editing a grammar does not fill the disk."""
    folder = Path(os.environ.get("ECGC_CACHE_DIR") or user_cache_path("ecgc", appauthor=False))
    return folder / f"{sha256(ascii(os.fspath(subject)).encode()).hexdigest()[:32]}.{kind}"


@cache
def _program() -> bytes:
    """A digest of Python's version, and of the times and sizes of the program's own files."""
    stamps = sorted(_stamps(Path(__file__).parents[1]))
    return sha256(ascii((sys.version, stamps)).encode()).digest()


def _stamps(folder: str | Path) -> Iterator[tuple[int, int]]:
    """`Path.rglob` would take a tenth of a warm start."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".py"):
                status = entry.stat()
                yield status.st_mtime_ns, status.st_size
            elif entry.name != "__pycache__" and entry.is_dir():
                yield from _stamps(entry.path)


def digest_of(manifest: project.Manifest) -> bytes:
    """The `fingerprint` of a grammar whose files have been found."""
    digest = sha256(_program() + ascii(manifest).encode())
    for path in manifest.inputs:
        try:
            digest.update(_hashed(read_blocks(path)))
        except InputError:
            digest.update(b"unreadable")
    return digest.digest()


def _hashed(blocks: Iterable[bytes | memoryview]) -> bytes:
    digest = sha256()
    for block in blocks:
        digest.update(block)
    return digest.digest()


def _fetch(entry: Path, digest: bytes) -> Any:
    try:
        with entry.open("rb") as stream:
            owner = os.fstat(stream.fileno()).st_uid
            data = stream.read()
    except OSError:
        return None
    # Unpickling runs code, so only this user's own undamaged entry is trusted.
    own = sys.platform == "win32" or owner == os.geteuid()
    seal, content = data[: len(digest)], memoryview(data)[len(digest) :]
    if not own or seal != _hashed([digest, content]):
        return None
    return pickle.loads(content)


def _pickled(value: object) -> memoryview:
    """The commonest named tuples are stored so that loading them calls no Python code."""
    buffer = BytesIO()
    pickler = pickle.Pickler(buffer, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | dict.fromkeys(
        (Span, Origin, Binding, Member), lambda named: (tuple.__new__, (type(named), tuple(named)))
    )
    pickler.dump(value)
    return buffer.getbuffer()


def _store(entry: Path, digest: bytes, value: object) -> None:
    content = _pickled(value)
    with suppress(OSError, InputError):  # without a writable cache, grammars only load slower
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The seal shows if a power cut has damaged the entry.
        write_atomically(entry, _hashed([digest, content]) + content, durable=False)
