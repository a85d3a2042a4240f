"""The names in `//@ weight` lines, so that they can be followed and renamed like any others."""

from collections.abc import Iterable, Iterator
from functools import cache

from ecgc.compiler.compilation import Compilation
from ecgc.compiler.scope import Scope
from ecgc.diagnostics import Span
from ecgc.lsp.chains import Holder
from ecgc.lsp.occurrences import Occurrence, words_of
from ecgc.lsp.texts import Text
from ecgc.project.weight_lines import feature_in, free_notes
from ecgc.project.weights import ANY, Feature
from ecgc.syntax import ast


def in_weight_lines(
    compilation: Compilation, modules: Iterable[ast.Module], text: Text
) -> Iterator[Occurrence]:
    """The occurrences in one file's modules."""

    @cache
    def sole_declarer(role: str) -> Scope | None:
        """A role of `*` is clear enough if only one definition declares one of that name."""
        having = (scope for scope in compilation.scopes.values() if role in scope.members)
        declarers = [scope for scope in having if scope.members[role].origin.owner == scope.name]
        return declarers[0] if len(declarers) == 1 else None

    def member(word: Span, feature: Feature) -> Iterator[Occurrence]:
        type = compilation.core.get((feature.owner_kind, feature.owner))
        scope = compilation.scopes[type] if type else None
        if feature.kind == "role" and not (scope and feature.member in scope.members):
            scope = sole_declarer(feature.member)
        if scope and feature.member in scope.members:
            found = scope.members[feature.member]
            place = word._replace(column=word.end_column - len(feature.member))
            yield Occurrence(place, feature.member, found.kind, (Holder(scope.type),), found)

    for note in (note for module in modules for note in free_notes(module)):
        feature, words = feature_in(note), words_of(note, text)[1:-1]
        if feature is None:
            continue
        owner = words[0]
        if feature.kind == "role":
            yield from member(words[1], feature)
        elif feature.member:
            if text.at(owner) != feature.words[0]:  # within backticks, no part can be edited alone
                continue
            yield from member(owner, feature)
            owner = owner._replace(end_column=owner.column + len(feature.owner))
        if feature.owner != ANY:
            yield Occurrence(owner, feature.owner, feature.owner_kind)
        if feature.filler_kind and feature.filler != ANY:
            yield Occurrence(words[-1], feature.filler, feature.filler_kind)
