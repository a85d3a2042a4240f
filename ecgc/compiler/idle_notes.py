"""Warnings for annotations that would silently do nothing: misspelled ones, and misplaced ones."""

from collections.abc import Iterable
from functools import cache

from ecgc.compiler import guessing
from ecgc.compiler.counts import warn_of
from ecgc.compiler.members import Scopes
from ecgc.diagnostics import did_you_mean
from ecgc.syntax import ast
from ecgc.syntax.quoting import read_annotation

ON_CONSTRUCTIONS = (*guessing.KEYS, "marginal", "said-before")
"""These are not read above a word list."""
KEYS = (
    *ON_CONSTRUCTIONS,
    *("count", "filler", "weight", "category", "grammatical", "assume"),
    *("dictionary", "only", "unless", "except", "ignore", "ignore-file"),
)


def check_annotations(modules: Iterable[ast.Module], scopes: Scopes) -> None:
    """A key that is like none of ours may be meant for another tool."""
    for item in (item for module in modules for item in module.items):
        for note in _annotations(item):
            if note.key not in KEYS and (hint := _hint(note.key)):
                warn_of(scopes, note, f"there is no annotation `{note.key}`", hint)
            elif note.key in ON_CONSTRUCTIONS and isinstance(item, ast.WordList):
                hint = "put it above a general construction that the words are subcases of"
                warn_of(scopes, note, f"`{note.key}` is not read above a word list", hint)


def _annotations(item: ast.Item) -> Iterable[ast.Annotation]:
    if isinstance(item, ast.Definition):
        return item.annotations
    return filter(None, map(read_annotation, item.above + item.beside))


@cache
def _hint(key: str) -> str | None:
    return did_you_mean(key, KEYS)
