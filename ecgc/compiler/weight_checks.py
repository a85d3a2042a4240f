"""Warnings for `//@ weight` lines that cannot be read, or that name something unknown."""

from collections.abc import Iterable
from functools import cache, partial

from ecgc.compiler.definitions import Compiler
from ecgc.compiler.model import Kind
from ecgc.diagnostics import did_you_mean
from ecgc.project.weight_lines import HEAVIEST, feature_in, free_notes, weight_in
from ecgc.project.weights import ANY, Feature
from ecgc.project.wordtable import WordTable
from ecgc.syntax import ast

FORMS = (
    "write a feature, such as `Clause`, `Clause.object Name`, `Clause.verb means Eat`, "
    f'`Clause.object starts "the"` or `Eat :eaten Food`, and a number from -{HEAVIEST:g} to '
    f"{HEAVIEST:g}"
)
HINTED = 20
"""After a renaming there can be thousands of unknown names, and a hint takes a millisecond."""


def check_weights(modules: Iterable[ast.Module], compiler: Compiler, waiting: WordTable) -> None:
    """Report to the compiler. `waiting` has the listed words that it has not compiled."""
    notes = [note for module in modules for note in free_notes(module)]
    features = [feature_in(note) for note in notes]
    names = {name for each in features if each for name in (each.owner, each.filler)}
    known = compiler.hierarchy.types.keys() | waiting.defining(names).keys() if notes else set()
    roles = cache(partial(_roles_of_phrases, compiler))
    unknown = 0
    hint: str | None
    for note, feature in zip(notes, features, strict=True):
        if weight_in(note) is not None and len(note.arguments) == 1:
            hint = "put it directly above a construction or a word list, or name a construction"
            _warn(compiler, note, "this `weight` stands with no construction", hint)
        elif feature is None or weight_in(note) is None:
            _warn(compiler, note, "this `weight` cannot be read", FORMS)
        else:
            for kind, name in _types_in(feature):
                if (kind, name) not in known and not _is_ontology_type(compiler, kind, name):
                    unknown += 1
                    speller = compiler.hierarchy.spellers[kind]
                    hint = speller.hint(name) if unknown <= HINTED else None
                    _warn(compiler, note, f"there is no {kind} `{name}` to weigh", hint)
            _check_constituent(compiler, note, feature)
            if feature.kind == "role" and feature.member not in roles():
                message = f"no construction fills a role `{feature.member}`"
                _warn(compiler, note, message, did_you_mean(feature.member, roles()))


def _roles_of_phrases(compiler: Compiler) -> set[str]:
    phrases = (each for each in compiler.constructions.values() if each.constituents)
    return set[str]().union(*(arcs for phrase in phrases for arcs in phrase.template.arcs))


def _types_in(feature: Feature) -> list[tuple[Kind, str]]:
    types: list[tuple[Kind, str]] = [(feature.owner_kind, feature.owner)]
    if feature.filler_kind:
        types.append((feature.filler_kind, feature.filler))
    return [(kind, name) for kind, name in types if (feature.kind, name) != ("role", ANY)]


def _is_ontology_type(compiler: Compiler, kind: Kind, name: str) -> bool:
    if kind != "schema" or not name.startswith("@"):
        return False
    return ("ontology type", name[1:]) in compiler.hierarchy.types


def _check_constituent(compiler: Compiler, note: ast.Annotation, feature: Feature) -> None:
    owner = compiler.hierarchy.find("construction", feature.owner)
    if feature.kind in ("use", "role") or not owner or compiler.scopes[owner].doubtful:
        return
    names = [member.name for member in compiler.scopes[owner].constituents]
    if names and not feature.member:
        hint = f"name a constituent, as in `{feature.owner}.{names[0]}`"
        _warn(compiler, note, f"`{feature.owner}` is no word", hint)
    elif feature.member and feature.member not in names:
        message = f"`{feature.owner}` has no constituent `{feature.member}` to weigh fillers of"
        _warn(compiler, note, message, did_you_mean(feature.member, names))


def _warn(compiler: Compiler, note: ast.Annotation, message: str, hint: str | None) -> None:
    compiler.problems.report("bad-annotation", message, note.span, hint=hint, severity="warning")
