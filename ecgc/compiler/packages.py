"""Compiling a project on top of the library that it imports, which is compiled only once."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from attrs import evolve

from ecgc.compiler.definitions import Compiler
from ecgc.diagnostics import errors
from ecgc.features import bits
from ecgc.project.memo import Memo
from ecgc.project.mentions import constants, key_of, mentions
from ecgc.project.model import Project
from ecgc.project.precedence import Library
from ecgc.project.samples import samples, stand_ins
from ecgc.project.wordtable import ListedWord, WordTable
from ecgc.syntax import ast

Subtypes = frozenset[tuple[int, ...]]
"""Types of a project that a library has to know of, each as its ancestors in the library."""


class CompiledLibrary(NamedTuple):
    """The state of the compiler after the library, from which each project goes on."""

    compiler: Compiler
    samples: dict[ListedWord, list[int]]
    """The listed words that are compiled with it, each with its types."""


def compile_project(project: Project, memo: Memo) -> tuple[Compiler, WordTable]:
    """Compile all but the listed words that can wait, and give the table of those."""
    library = project.library
    if library is None:
        compiler = Compiler(project)
        types, waiting = _declare(compiler, project, project.words, ())
        compiler.compile(types)
        return compiler, waiting
    namesakes = _namesakes_of_schemas(project)
    words = evolve(project.words, adopting=frozenset(namesakes))
    subtypes: Subtypes = frozenset()
    with memo.shelf(f"compiled {library.name}") as shelf:
        while True:  # nearly always once
            make = partial(_compile_library, library, subtypes)
            base = shelf.get((library.key, subtypes), make)
            compiler = Compiler(project, base.compiler)
            table = words.without(_keep_samples(compiler, base, words))
            types, waiting = _declare(compiler, project, table, namesakes)
            unforeseen = _subtypes_that_change_meets(base.compiler, compiler) - subtypes
            if unforeseen:
                subtypes |= unforeseen
                continue
            compiler.compile(types)
            misfits = _with_errors(words.adopting, table, compiler)
            if not misfits:
                return compiler, waiting
            words = evolve(words, adopting=words.adopting.difference(misfits))


def _compile_library(library: Library, subtypes: Subtypes) -> CompiledLibrary:
    compiler = Compiler(Project(words=library.words))
    hierarchy, table = compiler.hierarchy, library.words
    words = sorted({*samples(table), *table.spelled_as_any(constants(library.definitions))})
    compiled = {word: table.definitions(word) for word in words}
    listed = (definition for definitions in compiled.values() for definition in definitions)
    types = hierarchy.declare([*library.definitions, *listed])
    _declare_stand_ins(compiler, table, 0)
    compiler.lattice.extend([""] * len(subtypes), sorted(subtypes))
    compiler.compile(types)
    numbers = {key_of(hierarchy.definitions[type]): type for type in types}
    return CompiledLibrary(
        compiler, {word: [numbers[key_of(each)] for each in compiled[word]] for word in compiled}
    )


def _keep_samples(compiler: Compiler, base: CompiledLibrary, table: WordTable) -> list[ListedWord]:
    """The library's samples that the project leaves alone. The others lose their names."""
    kept = []
    for word, types in base.samples.items():
        if word in table.replaced or word in table.displaced:
            for type in types:
                compiler.hierarchy.forget(type)
        else:
            kept.append(word)
    return kept


def _declare(
    compiler: Compiler, project: Project, table: WordTable, also: Iterable[ListedWord]
) -> tuple[range, WordTable]:
    """Declare the project's definitions, the words that it names, and samples of its own words."""
    definitions, first_own = project.own_definitions, project.first_own_page
    if not table.pages:
        return compiler.hierarchy.declare(definitions, project.ontology), table
    names = mentions((*definitions, *project.xschemas)) | table.mentions(first_own) | {"ROOT"}
    # A constraint can also single out a word by its spelling.
    quoted = table.spelled_as_any(constants(definitions))
    named = sorted({*table.defining(names).values(), *quoted, *also})
    words = [*named, *samples(table.without(named), first_own)]
    listed = (each for word in words for each in table.definitions(word))
    types = compiler.hierarchy.declare([*definitions, *listed], project.ontology)
    _declare_stand_ins(compiler, table, first_own)
    return types, table.without(words)


def _declare_stand_ins(compiler: Compiler, table: WordTable, first_page: int) -> None:
    find = partial(compiler.hierarchy.find, "construction")
    parents = [tuple(filter(None, map(find, names))) for names in stand_ins(table, first_page)]
    compiler.lattice.extend([""] * len(parents), parents, final=True)


def _subtypes_that_change_meets(library: Compiler, project: Compiler) -> Subtypes:
    """The project's types that change a meet which went into the library's templates.

    If `C` is the one subtype of `A` and `B` there, a second one makes their meet `A & B`.
    """
    lattice, known = project.lattice, library.hierarchy.kinds
    changed = 0
    for receiver, giver, met in library.lattice.fragile_meets():
        if lattice.meet(receiver, giver) != met:
            changed |= lattice.below[receiver] & lattice.below[giver]
    own = (type for type in bits(changed) if type >= len(library.lattice.names))
    return frozenset(tuple(sorted(known.keys() & lattice.ancestors(type))) for type in own)


def _with_errors(
    words: Iterable[ListedWord], table: WordTable, compiler: Compiler
) -> list[ListedWord]:
    found = errors(compiler.problems.all())
    faulty = {error.span.file_line for error in found}
    misfits = [word for word in words if faulty and table.line(word).span.file_line in faulty]
    # The words of the dictionary share a line, so those that an error names go first.
    said = " ".join(error.message for error in found)
    return [word for word in misfits if f" {table.name(word)}`" in said] or misfits


def _namesakes_of_schemas(project: Project) -> set[ListedWord]:
    """The library's words that have the name of a user's schema, and may be able to mean it.

    Each of them means a kind of entity, event or the like, so the schema has to be under one of
    the library's. Trying the others would compile the project twice.
    """
    schemas = [each for each in project.own_definitions if isinstance(each, ast.Schema)]
    apart, size = {schema.name for schema in schemas}, 0
    while len(apart) != size:
        size = len(apart)
        apart -= {each.name for each in schemas if any(p.name not in apart for p in each.parents)}
    fitting, table = {schema.name for schema in schemas} - apart, project.words
    imported = (word for word in table.displaced if word.page < project.first_own_page)
    return {word for word in imported if table.name(word) in fitting}
