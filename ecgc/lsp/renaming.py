"""Renaming a type or a member everywhere, or not at all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from unicodedata import normalize

from lsprotocol import types as lsp

from ecgc.compiler.cascades import UNREAD
from ecgc.compiler.hierarchy import KINDS
from ecgc.diagnostics import NOWHERE, Diagnostic, Edit, Span, errors
from ecgc.lint import apply_fixes
from ecgc.lsp.encodings import danger
from ecgc.lsp.equivalence import difference
from ecgc.lsp.fixes import workspace_edit
from ecgc.lsp.index import Index, same_symbol
from ecgc.lsp.long_lists import skipped_pages, without_pages
from ecgc.lsp.occurrences import Occurrence, names_in
from ecgc.lsp.snapshot import Snapshot
from ecgc.lsp.texts import Document, touches
from ecgc.lsp.workspace import Workspace
from ecgc.project import library
from ecgc.project.disk import identity
from ecgc.project.lines import is_name
from ecgc.syntax import ast
from ecgc.syntax.lexer import lex
from ecgc.syntax.quoting import unquote_name
from ecgc.syntax.recovery import fit_to_grammar


class Refusal(Exception):
    """Why a request cannot be met, for the user to read."""


def prepare(snapshot: Snapshot, point: Span) -> lsp.PrepareRenamePlaceholder:
    """The name at `point` and its range. Raises `Refusal` if it cannot be renamed."""
    _, found = _target(snapshot, point)
    _check_places(found.name, same_symbol(found.name, found.word, [snapshot.index]))
    return lsp.PrepareRenamePlaceholder(snapshot.range(found.word), found.name)


def _target(snapshot: Snapshot, point: Span) -> tuple[Index, Occurrence]:
    at = snapshot.occurrence_at(point)
    if not at or at.found.kind == "pole" or not (at.found.kind in KINDS or at.found.holders):
        raise Refusal("there is no type, role, evoked name or constituent here to rename")
    return at.index, at.found


def _check_places(name: str, places: Mapping[Span, Occurrence]) -> None:
    if any(found.derived for found in places.values()):
        raise Refusal(f"`{name}` is named after a word of a list, so it cannot be renamed")
    files = {identity(span.file) for span in places}
    if identity(NOWHERE.file) in files:
        raise Refusal(f"`{name}` has a meaning that is built in, so it cannot be renamed")
    if not files.isdisjoint(map(identity, library.files())):
        raise Refusal(f"`{name}` belongs to the standard library, so it cannot be renamed")


class Renaming:
    """The edits that rename a type or a member in every project that shares it.

    Making one raises `Refusal` unless each of those projects stays the same grammar.
    """

    def __init__(self, workspace: Workspace, snapshot: Snapshot, point: Span, given: str) -> None:
        index, target = _target(snapshot, point)
        self._snapshot, self._identity = snapshot, cache(identity)
        self._old, self._new = target.name, _new_name(given, target)
        self._edits: list[Edit] = []
        self._readers: dict[str, tuple[Snapshot, str]] = {}
        """For each file, a project that reads it, and what that project calls it."""
        self.doubts: list[Span] = []
        """Places that spell the name, and that nothing resolves, in text that does not load."""
        if self._new == self._old:
            return
        self._check_free(index, target)
        snapshots, found = self._gather(workspace, target)
        if not any(occurrence.declaration for occurrence in found.values()):
            raise Refusal(f"nothing defines `{self._old}`")
        self._check_all_read()
        self.doubts = self._doubts(snapshots)
        for reader in reversed(snapshots):
            inputs = map(str, reader.manifest.inputs)
            self._readers |= {self._identity(file): (reader, file) for file in inputs}
        sources = {self._identity(file): (s, file) for s in snapshots for file in s.modules}
        self._edits = [self._edit(at, found[at], sources.get(at.file)) for at in sorted(found)]
        for reader, edits in self._by_reader().items():
            reason = danger(reader, edits)
            if reason:
                raise Refusal(reason)
        edited = {Path(file): self._edited(file) for file in {span.file for span in found}}
        for before in snapshots:
            self._verify(before, before.with_documents(edited))

    def workspace_edit(self) -> lsp.WorkspaceEdit:
        """The edits, in the protocol's terms."""
        changes: dict[str, Sequence[lsp.TextEdit]] = {}
        for reader, edits in self._by_reader().items():
            changes.update(workspace_edit(reader, edits).changes or {})
        return lsp.WorkspaceEdit(changes=changes)

    def _by_reader(self) -> dict[Snapshot, list[Edit]]:
        """Only a project that uses a file knows its encoding."""
        grouped = defaultdict(list)
        for edit in self._edits:
            reader, file = self._readers[edit.span.file]
            grouped[reader].append(Edit(edit.span._replace(file=file), edit.text))
        return grouped

    def _check_all_read(self) -> None:
        for error in errors(self._snapshot.project.diagnostics):
            if error.code in UNREAD:
                name = Path(error.span.file).name
                raise Refusal(f"`{self._old}` may also stand in {name}, but {error.message}")

    def _place(self, span: Span) -> Span:
        return span._replace(file=self._identity(span.file))

    def _check_free(self, index: Index, target: Occurrence) -> None:
        new = self._new
        if (target.kind, new) in index.scopes.hierarchy.types:
            raise Refusal(f"the {target.kind} `{new}` already exists")
        for holder in index.family(target):
            other = index.chains.members(holder).get(new)
            if other:
                raise Refusal(f"`{other.origin.owner}` already has the {other.kind} `{new}`")

    def _gather(
        self, workspace: Workspace, target: Occurrence
    ) -> tuple[list[Snapshot], dict[Span, Occurrence]]:
        """A file that must change may be part of other projects, which bring further files."""
        snapshots = [self._snapshot]
        while True:
            indexes = (index for snapshot in snapshots for index in snapshot.indexes())
            found = same_symbol(self._old, target.word, indexes, self._place)
            _check_places(self._old, found)
            sharing = workspace.sharing({span.file for span in found}, self._snapshot.documents)
            further = [other for other in sharing if other not in snapshots]
            if not further:
                return snapshots, found
            snapshots += further

    def _doubts(self, snapshots: list[Snapshot]) -> list[Span]:
        indexes = (index for snapshot in snapshots for index in snapshot.indexes())
        spelt = (found for i in indexes for name in self._spellings for found in i.named(name))
        known = {self._place(found.word) for found in spelt if found.kind != "unknown"}
        doubts: set[Span] = set()
        for snapshot in snapshots:
            for span in self._mentions(snapshot):
                if self._place(span) in known:
                    continue
                if snapshot is self._snapshot and _may_load(snapshot, span):
                    raise Refusal(f"it is unclear what `{self._old}` means at {span}: mend that")
                doubts.add(self._place(span))
        return sorted(doubts)

    @property
    def _spellings(self) -> tuple[str, ...]:
        return self._old, f"{self._old}_f", f"{self._old}_m"

    def _mentions(self, snapshot: Snapshot) -> Iterator[Span]:
        """Every word that spells the name, even in lines that the parser gave up."""
        yield from (o.word for o in snapshot.index.named(self._old) if o.kind == "unknown")
        stretches = [
            problem.span._replace(column=1, end_line=problem.span.line + 1)
            for problem in errors(snapshot.project.diagnostics)
            if problem.code == "malformed-line"
        ]
        for file, module in snapshot.modules.items():
            if self._old in normalize("NFC", snapshot.text(file).body):
                # Each name in a page of plain words is known for what it is.
                lines = without_pages(snapshot.text(file).lines, skipped_pages(module))
                tokens = lex("\n".join(lines), file).tokens
                fit_to_grammar(list(tokens), file, snapshot.project.reserves_keywords(file))
                skipped = [i.span for i in module.items if isinstance(i, ast.Package | ast.Import)]
                words = (t for t in tokens if t.type not in (t.keyword, "STRING"))
                spans = (word.span(file) for word in words)
                stretches += (s for s in spans if not any(touches(s, other) for other in skipped))
        for stretch in stretches:
            text = snapshot.text(stretch.file)
            names = names_in(text, stretch)
            yield from (s for s in names if unquote_name(text.at(s)) in self._spellings)

    def _edit(self, span: Span, found: Occurrence, source: tuple[Snapshot, str] | None) -> Edit:
        name = self._new + found.suffix
        if source:
            reader, file = source
            return Edit(span, reader.project.written(name, file))
        if not is_name(name):  # a side file has no backticks
            raise Refusal(f"`{name}` cannot be written in {Path(span.file).name}")
        return Edit(span, name)

    def _edited(self, file: str) -> Document:
        change = Diagnostic("rename", "", NOWHERE, fix=tuple(self._edits))
        reader, name = self._readers[file]
        edited, _ = apply_fixes(reader.text(name).body, file, [change])
        return Document(file, edited, 0)

    def _verify(self, before: Snapshot, after: Snapshot) -> None:
        start = f"renaming `{self._old}` to `{self._new}` would"
        project = "" if before is self._snapshot else f" in `{before.manifest.name}`"
        known = {(e.code, e.span.file_line) for e in errors(before.compilation.diagnostics)}
        for error in errors(after.compilation.diagnostics):
            if (error.code, error.span.file_line) not in known:
                raise Refusal(f"{start} cause an error at {error.span}: {error.message}")
        changed = difference(before.compilation, after.compilation, self._old, self._new)
        if changed:
            raise Refusal(f"{start} change {changed}{project}")
        if self._sizes(before.index) != self._sizes(after.index):
            raise Refusal(f"{start} confuse it with another `{self._new}`{project}")

    def _sizes(self, index: Index) -> list[int]:
        return sorted(map(len, (*index.symbols(self._old), *index.symbols(self._new))))


def _new_name(given: str, target: Occurrence) -> str:
    written = given.strip().removeprefix("@" if target.kind == "ontology type" else "")
    quoted = len(written) > 1 and written[0] == written[-1] == "`"
    name = unquote_name(written) if quoted else normalize("NFC", written)
    if not name:
        raise Refusal("the new name is empty")
    return name


def _may_load(snapshot: Snapshot, span: Span) -> bool:
    """A definition may be in a package that is left out, and a table serves many grammars."""
    module = snapshot.modules.get(span.file)
    if module is None:
        rows = snapshot.project.inflections.items()
        compiled = snapshot.compilation.morphology.inflections
        idle = (row for key, row in rows if not compiled[key].constructions)
        return not any(touches(line.span, span) for row in idle for line in row.assignments)
    loaded = {definition.name_span for definition in snapshot.project.definitions}
    written = (item for item in module.items if isinstance(item, ast.Definition))
    idle_items = (i for i in written if i.name_span not in loaded)
    return not any(touches(item.span, span) for item in idle_items)
