"""From a manifest, or from text in memory, to a project."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import evolve

from ecgc.diagnostics import Diagnostic
from ecgc.project.disk import Disk
from ecgc.project.forms import Index, index_forms, read_forms, spellings
from ecgc.project.lexicon import mapped_places, read_mappings, read_table, read_tokens
from ecgc.project.manifest import Manifest
from ecgc.project.memo import Memo
from ecgc.project.model import Project
from ecgc.project.native import imports_of, read_native
from ecgc.project.ontology import PREDEFINED, Ontology, read_ontology
from ecgc.project.selection import select
from ecgc.project.signs import warn_of_foreign_signs
from ecgc.syntax import IncrementalParser, parse
from ecgc.syntax.ast import Module


def read(manifest: Manifest, texts: Mapping[Path, str] = {}, memo: Memo | None = None) -> Project:
    """Read a grammar's files, taking `texts` in place of what is on disk.

    Whatever is wrong with them ends up in the project's diagnostics. With the `memo` of an earlier
    call, only what has changed is parsed.
    """
    disk = Disk(texts, memo, manifest.encoding)
    reserved = True if manifest.rules == "icsi" else None
    modules = {
        path: disk.parsed(_module, path, disk.memo.parser(str(path), reserved))
        for path in manifest.sources
    }
    if manifest.rules == "icsi":
        for path in manifest.sources:
            disk.parsed(warn_of_foreign_signs, path)
        project = _with_lexicon(_selected(manifest, modules), manifest, disk)
    else:
        project = read_native(list(modules.values()), manifest.imports, disk)
    ontology = _ontology(manifest, disk)
    optional = frozenset(map(str, manifest.optional))
    problems = (
        evolve(each, severity="warning") if each.span.file in optional else each
        for each in disk.problems
    )
    return evolve(
        project,
        optional=optional,
        ontology=tuple(ontology.types),
        ontology_facts=tuple(ontology.facts),
        examples=manifest.examples,
        packages=manifest.packages,
        suppressed=frozenset(manifest.suppressed),
        places={**dict(manifest.places), **project.places},
        diagnostics=tuple(dict.fromkeys((*manifest.diagnostics, *problems, *project.diagnostics))),
    )


def from_text(text: str, file: str = "<text>", parser: IncrementalParser | None = None) -> Project:
    """The project of one ECG text, by the native rules. Messages call the text `file`.

    A `parser` that has seen an earlier version of that file parses only what has changed.
    """
    module, problems = parser.parse(text) if parser else parse(text, file)
    project = from_modules([module])
    return evolve(project, diagnostics=(*problems, *project.diagnostics))


def from_modules(modules: Iterable[Module]) -> Project:
    """The project of some syntax trees and of all that they import, by the native rules."""
    disk = Disk()
    project = read_native(list(modules), (), disk)
    return evolve(project, diagnostics=tuple(disk.problems))


def _module(text: str, _file: str, parser: IncrementalParser, problems: list[Diagnostic]) -> Module:
    module, found = parser.parse(text)
    problems += found
    return module


def _selected(manifest: Manifest, modules: Mapping[Path, Module]) -> Project:
    entries = ([modules[path] for path in entry] for entry in manifest.entries)
    selection = select(entries, manifest.packages, manifest.entry_places)
    message = "a .prefs project cannot import from the standard library"
    refusals = (
        Diagnostic("unknown-import", message, line.span)
        for module in modules.values()
        for line in imports_of(module)
    )
    return Project(
        "icsi",
        definitions=tuple(selection.definitions),
        modules=tuple(modules.values()),
        unloaded=selection.unloaded,
        shadowed=selection.shadowed,
        diagnostics=(*refusals, *selection.problems),
    )


def _with_lexicon(project: Project, manifest: Manifest, disk: Disk) -> Project:
    tokens = tuple(token for path in manifest.tokens for token in disk.parsed(read_tokens, path))
    known = {*(token.lemma for token in tokens), *spellings(project.definitions)}
    forms: dict[str, tuple[tuple[str, str], ...]] = {}
    for path in manifest.morphologies:
        # `known` changes with each key that is typed in a spelling, and a dictionary is large.
        index = disk.parsed(_index, path) if disk.remembers else None
        for form, lemma, key in disk.parsed(_forms, path, known, index):
            readings = forms.get(form, ())
            if (lemma, key) not in readings:
                forms[form] = (*readings, (lemma, key))
    table, mappings = manifest.table, manifest.mappings
    return evolve(
        project,
        tokens=tokens,
        forms=forms,
        inflections=disk.parsed(read_table, table) if table else {},
        mappings=disk.parsed(read_mappings, mappings) if mappings else {},
        places=dict(mapped_places(disk.text(mappings), str(mappings))) if mappings else {},
    )


def _ontology(manifest: Manifest, disk: Disk) -> Ontology:
    whole = Ontology(list(PREDEFINED) if manifest.ontologies or manifest.rules == "icsi" else [])
    for path in manifest.ontologies:
        part = disk.parsed(read_ontology, path)
        whole.types += part.types
        whole.facts += part.facts
    return whole


def _index(text: str, _file: str, _problems: list[Diagnostic]) -> Index:
    return index_forms(text)


def _forms(
    text: str, file: str, known: set[str], index: Index | None, problems: list[Diagnostic]
) -> list[tuple[str, str, str]]:
    return list(read_forms(text, file, known, problems, index))
