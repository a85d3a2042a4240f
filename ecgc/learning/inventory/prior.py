"""The grammar that learning starts from, as one module that can be extended and written out."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path

from attrs import evolve

from ecgc import project
from ecgc.compiler import StoredMemo, paused_collector
from ecgc.compiler.compilation import Compilation
from ecgc.corpus import InputToken
from ecgc.diagnostics import Diagnostic, InputError, Span, errors
from ecgc.files import line_end, read_text
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.long_lists import LongLists, heard_words, unheard_words
from ecgc.learning.inventory.reader import read_inventory
from ecgc.project.library import PREFIX
from ecgc.suites import Suite
from ecgc.suites.finding import own_suites
from ecgc.syntax import IncrementalParser, ast, parse, unparse


class Prior:
    """A grammar to go on from, or with no `target` an empty one. A faulty one is refused.

    Its imports are spelled out too, since their words gain counts and categories. Of very long
    lists, it holds as `long_lists` the words that the corpus's `tokens` do not use.
    """

    def __init__(
        self,
        target: str | PathLike[str] | None,
        tokens: Iterable[InputToken] = (),
        texts: Mapping[Path, str] = {},
    ) -> None:
        """`texts` stand in for files, as in `project.read`."""
        manifest = project.Manifest("") if target is None else project.locate(target, texts)
        self.files = manifest.inputs
        self._target, self._manifest = target, manifest
        if manifest.rules != "native" or manifest.ontologies:
            message = "a grammar with a .prefs or .ont file cannot be written out as one .ecg file"
            hint = "start from a grammar that has only .ecg files"
            raise InputError(Diagnostic("bad-prior", message, Span(str(target)), hint=hint))
        memo = StoredMemo()
        with paused_collector():
            read = project.read(manifest, texts, memo)
            compilation = Compilation(read, memo)
        self.project = read
        """As it was given."""
        self.grammar = self.whole_grammar = compilation.grammar
        """Only the second has the unheard words of long lists."""
        # A comment that is never closed would also hide whatever is written after it.
        unclosed = (d for d in self.grammar.diagnostics if d.code == "unclosed-comment")
        found = [*errors(self.grammar.diagnostics), *unclosed]
        if found:
            raise InputError(*(evolve(problem, severity="error") for problem in found))
        table = compilation.project.words
        heard = heard_words(self.grammar, table, tokens) if table.pages else set()
        unheard = unheard_words(self.grammar, heard)
        self.long_lists = LongLists(table, unheard)
        kept = table.without(word for group in unheard for word in group.words)
        expanded = project.spelled_out(evolve(compilation.project, words=kept), heard)
        self.sources = [_source(*pair, texts) for pair in zip(read.modules, expanded, strict=True)]
        """Each file as it is written, but with its word lists spelled out."""
        self.line_end = line_end(_text(manifest.sources[0], texts)) if manifest.sources else "\n"
        self.module = _joined(module for module, _ in self.sources)
        if self.long_lists:
            self.grammar = Compilation(project.from_modules([self.module])).grammar
        self._parser = IncrementalParser()
        self._latest: dict[str, Compilation] = {}

    def compiled(self, source: str) -> Compilation:
        """A whole grammar that was written from this one. The latest is not compiled again."""
        if source not in self._latest:
            self._latest.clear()  # first, so that two are never in memory at once
            with paused_collector():
                self._latest[source] = Compilation(project.from_text(source, parser=self._parser))
        return self._latest[source]

    @property
    def constructions(self) -> Iterator[ast.Construction]:
        """Their definitions, as they are written."""
        return (item for item in self.module.items if isinstance(item, ast.Construction))

    def inventory(self) -> Inventory:
        """A new inventory of all that the prior has, for a learner to add to."""
        inventory = read_inventory(self.grammar, self.constructions)
        inventory.reserve(self.long_lists.names)
        return inventory

    @cached_property
    def suites(self) -> list[Suite]:
        """Those that `ecgc test` runs for it."""
        if self._target is None:
            return []
        return [suite for suite in own_suites(fspath(self._target), self._manifest) if suite.cases]

    @cached_property
    def original(self) -> Inventory:
        """An inventory that stays as the prior has it, to tell what a learner has changed."""
        return self.inventory()


def _text(file: Path, texts: Mapping[Path, str]) -> str:
    return texts[file] if file in texts else read_text(file)


def _source(
    written: ast.Module, expanded: ast.Module, texts: Mapping[Path, str]
) -> tuple[ast.Module, str]:
    file = written.span.file
    if expanded == written:
        return written, _text(Path(file), texts)
    text = unparse(expanded)
    return parse(text, file)[0], text


def _joined(modules: Iterable[ast.Module]) -> ast.Module:
    """One module without `import std:` lines. Every comment stays, above the next item."""
    items: list[ast.Item] = []
    waiting: list[ast.Comment] = []
    for module in modules:
        for item in module.items:
            if isinstance(item, ast.Import) and item.name.startswith(PREFIX):
                waiting += _set_apart((*item.above, *item.beside, *item.below))
            else:
                items.append(evolve(item, above=(*waiting, *item.above)))
                waiting = []
        waiting += _set_apart(module.closing)
    return ast.Module(tuple(items), tuple(waiting))


def _set_apart(comments: tuple[ast.Comment, ...]) -> Iterator[ast.Comment]:
    yield from comments[:-1]
    yield from (evolve(last, blank_after=True) for last in comments[-1:])
