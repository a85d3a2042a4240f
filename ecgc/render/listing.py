"""A grammar's types as the plain data that `ecgc compile` prints."""

from collections.abc import Iterator
from functools import cache

from ecgc.compiler import Construction, Grammar, Schema
from ecgc.compiler.model import Kind
from ecgc.project.wordtable import ListedWord, WordTable
from ecgc.render.records import Record


def type_records(grammar: Grammar) -> Iterator[Record]:
    """Those of all the schemas and then of all the constructions, in the order of their names."""
    yield from _records(grammar, "schema")
    yield from _records(grammar, "construction")


def _records(grammar: Grammar, kind: Kind) -> Iterator[Record]:
    """Listed words of one shape differ only in their names, so only the first is compiled."""
    definitions = grammar.schemas if kind == "schema" else grammar.constructions
    table = grammar.listed.table if grammar.listed else WordTable()

    @cache
    def compiled(name: str, word: ListedWord | None = None) -> Record:
        if word and grammar.listed:
            grammar.listed.load(word)  # which spares a search of all the lists for its name
        type = grammar.find(kind, name)
        assert type is not None
        return _record(grammar, definitions[type])

    @cache
    def names(word: ListedWord) -> list[str]:
        return [name for each, name in table.keys(word) if each == kind]

    alike: dict[str, tuple[ListedWord, ListedWord]] = {}
    for group in table.groups():
        alike.update((name, (word, group[0])) for word in group for name in names(word))
    for name in sorted(set(grammar.names(kind))):
        if name in alike:
            word, first = alike[name]
            own, models = names(word), names(first)
            model = compiled(models[own.index(name)], first)
            renamed = dict(zip(models, own, strict=True))
            parents = sorted(renamed.get(parent, parent) for parent in model["parents"])
            yield model | {"name": name, "parents": parents}
        else:
            yield compiled(name)


def _record(grammar: Grammar, definition: Schema | Construction) -> Record:
    if isinstance(definition, Schema):
        kind, members = definition.kind, tuple(definition.members.values())
    else:
        kind = "general construction" if definition.general else "construction"
        members = definition.constituents
    names = grammar.lattice.names
    return {
        "kind": kind,
        "name": definition.name,
        "parents": sorted(definition.parents),
        "members": {member.name: names[member.type] or None for member in sorted(members)},
    }
