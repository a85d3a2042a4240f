"""A project at one moment, with all that has been worked out about it."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path

from attrs import evolve, frozen
from lsprotocol import types as lsp
from pygls.uris import from_fs_path
from pygls.workspace import PositionCodec

from ecgc import lint
from ecgc.compiler.compilation import Compilation
from ecgc.diagnostics import Diagnostic, Span
from ecgc.lsp.index import Index
from ecgc.lsp.occurrences import Occurrence
from ecgc.lsp.texts import Document, Documents, Text, touches
from ecgc.project import Manifest, read
from ecgc.project.disk import Disk, identity
from ecgc.project.memo import Memo
from ecgc.project.mentions import Defined


def texts_of(documents: Documents) -> Mapping[Path, str]:
    """The text of each open document, as `locate` and `read` take them."""
    return {path: document.text for path, document in documents.items()}


def _text(manifest: Manifest, documents: Documents, codec: PositionCodec, file: str) -> Text:
    document = documents.get(Path(identity(file)))
    disk = Disk(encoding=manifest.encoding)
    return Text(file, document.text if document else disk.text(Path(file)), codec)


@frozen
class IndexedOccurrence:
    """An occurrence, with the index of the compilation that says what it means."""

    index: Index
    found: Occurrence


class Snapshot:
    """A project, read and compiled with the editor's `documents` in place of their files."""

    def __init__(
        self, manifest: Manifest, documents: Documents, codec: PositionCodec, memo: Memo
    ) -> None:
        self.manifest, self.documents, self.codec, self._memo = manifest, documents, codec, memo
        self.project = read(manifest, texts_of(documents), memo)
        self.modules = {module.span.file: module for module in self.project.modules}
        self.compilation = Compilation(self.project, memo)
        # Not a method: a cycle through the index would leave each snapshot to the slow collector.
        self.text = cache(partial(_text, manifest, documents, codec))
        self.index = Index(self.compilation, manifest, self.text)
        self._further: list[Index] = []

    def with_documents(self, documents: Documents) -> "Snapshot":
        """The project as it would be with other texts. This one stays as it is."""
        return Snapshot(self.manifest, {**self.documents, **documents}, self.codec, self._memo)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """All that `ecgc check` would report."""
        return lint.diagnose(self.compilation)

    def has_seen(self, document: Document) -> bool:
        """Whether it was made with just this version of a document."""
        return document in self.documents.values()

    def file_of(self, path: Path) -> str:
        """What spans call a document. Through links, that may not be what the editor calls it."""
        inputs = self.manifest.inputs
        if path in inputs:
            return str(path)
        return str(next((other for other in inputs if identity(other) == str(path)), path))

    def uri(self, file: str) -> str:
        """What the editor calls a file that a span names."""
        document = self.documents.get(Path(identity(file)))
        return document.uri if document else str(from_fs_path(file))

    def range(self, span: Span) -> lsp.Range:
        """A span in the editor's lines and code units."""
        return self.text(span.file).range(span)

    def location(self, span: Span) -> lsp.Location:
        """A span as the editor's URI and range."""
        return lsp.Location(self.uri(span.file), self.range(span))

    def indexes(self, file: str | None = None) -> Iterator[Index]:
        """The grammar's own index, then as many more as cover a file's definitions, or all.

        A definition that does not load, or has a namesake, is compiled in a grammar of its own.
        """
        yield self.index
        left = self._without(self._definitions(file), self.index)
        for index in self._further:
            rest = self._without(left, index)
            if len(rest) < len(left):
                yield index
            left = rest
        while left:
            index = self._index_with(left)
            self._further.append(index)
            yield index
            left = self._without(left, index)

    def occurrences(self, file: str) -> Iterator[tuple[Index, Occurrence]]:
        """Each name in a file once, with the first index that knows it."""
        seen: set[Span] = set()
        for index in self.indexes(file):
            for found in index.in_file(file):
                if found.word not in seen:
                    seen.add(found.word)
                    yield index, found

    def occurrence_at(self, point: Span) -> IndexedOccurrence | None:
        """The name at a point. A cursor on its `@`, or just after it, is at that name."""
        if self.text(point.file).line(point.line)[point.column - 1 : point.column] == "@":
            point = point._replace(end_column=point.column + 1)
        module = self.modules.get(point.file)
        listed = self.index.in_words_at(module, point.line) if module else ()
        in_words = ((self.index, found) for found in listed)
        for index, found in chain(in_words, self.occurrences(point.file)):
            if touches(found.word, point):
                return IndexedOccurrence(index, found)
        return None

    def _definitions(self, file: str | None) -> list[Defined]:
        modules = (module for name, module in self.modules.items() if file in (None, name))
        items = (item for module in modules for item in module.items)
        return [item for item in items if isinstance(item, Defined)]

    @staticmethod
    def _without(definitions: list[Defined], index: Index) -> list[Defined]:
        compiled = {scope.definition.name_span for scope in index.scopes.values()}
        return [definition for definition in definitions if definition.name_span not in compiled]

    def _index_with(self, wanted: list[Defined]) -> Index:
        first: dict[tuple[type, str], Defined] = {}
        for definition in (*wanted, *self.project.definitions, *self._definitions(None)):
            first.setdefault((type(definition), definition.name), definition)
        project = evolve(self.project, definitions=tuple(first.values()))
        return Index(Compilation(project, self._memo), self.manifest, self.text)
