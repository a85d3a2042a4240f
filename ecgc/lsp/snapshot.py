"""A project at one moment, with all that has been worked out about it."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path

from attrs import evolve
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
from ecgc.project.selection import as_type
from ecgc.syntax import ast

Definition = ast.Schema | ast.Construction


def texts_of(documents: Documents) -> Mapping[Path, str]:
    return {path: document.text for path, document in documents.items()}


def _text(manifest: Manifest, documents: Documents, codec: PositionCodec, file: str) -> Text:
    document = documents.get(Path(identity(file)))
    disk = Disk(encoding=manifest.encoding)
    return Text(file, document.text if document else disk.text(Path(file)), codec)


class Snapshot:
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
        return Snapshot(self.manifest, {**self.documents, **documents}, self.codec, self._memo)

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        return lint.diagnose(self.compilation)

    def has_seen(self, document: Document) -> bool:
        return document in self.documents.values()

    def file_of(self, path: Path) -> str:
        """What spans call a document. Through links, that may not be what the editor calls it."""
        inputs = self.manifest.inputs
        if path in inputs:
            return str(path)
        return str(next((other for other in inputs if identity(other) == str(path)), path))

    def uri(self, file: str) -> str:
        document = self.documents.get(Path(identity(file)))
        return document.uri if document else str(from_fs_path(file))

    def range(self, span: Span) -> lsp.Range:
        return self.text(span.file).range(span)

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(span.file), self.range(span))

    def indexes(self, file: str | None = None) -> Iterator[Index]:
        """The grammar's own index, then as many more as cover a file's definitions, or all.

        A definition that does not load, or has a namesake, is compiled in a grammar of its own.
        """
        yield self.index
        left = self._without(self._definitions(file), self.index)
        for index in self._further:
            if len(rest := self._without(left, index)) < len(left):
                yield index
            left = rest
        while left:
            self._further.append(index := self._index_with(left))
            yield index
            left = self._without(left, index)

    def occurrences(self, file: str) -> Iterator[tuple[Index, Occurrence]]:
        seen: set[Span] = set()
        for index in self.indexes(file):
            for found in index.in_file(file):
                if found.word not in seen:
                    seen.add(found.word)
                    yield index, found

    def occurrence_at(self, point: Span) -> tuple[Index, Occurrence] | None:
        """A cursor on the `@` of a type, or just after a name, is at that name."""
        if self.text(point.file).line(point.line)[point.column - 1 : point.column] == "@":
            point = point._replace(end_column=point.column + 1)
        module = self.modules.get(point.file)
        listed = self.index.in_words_at(module, point.line) if module else ()
        found = chain(((self.index, each) for each in listed), self.occurrences(point.file))
        return next((at for at in found if touches(at[1].word, point)), None)

    def _definitions(self, file: str | None) -> list[Definition]:
        modules = (module for name, module in self.modules.items() if file in (None, name))
        return [found for module in modules for item in module.items if (found := as_type(item))]

    @staticmethod
    def _without(definitions: list[Definition], index: Index) -> list[Definition]:
        compiled = {scope.definition.name_span for scope in index.scopes.values()}
        return [definition for definition in definitions if definition.name_span not in compiled]

    def _index_with(self, wanted: list[Definition]) -> Index:
        first: dict[tuple[type, str], Definition] = {}
        for definition in (*wanted, *self.project.definitions, *self._definitions(None)):
            first.setdefault((type(definition), definition.name), definition)
        project = evolve(self.project, definitions=tuple(first.values()))
        return Index(Compilation(project, self._memo), self.manifest, self.text)
