"""Reading and writing the `//@ weight` lines of a grammar."""

import re
from collections.abc import Iterable, Iterator
from math import isfinite

from ecgc.project.weights import ANY, DIGITS, SIDES, WORD_KINDS, Feature, WeightTable, table_of
from ecgc.syntax import ast
from ecgc.syntax.quoting import read_annotation, write_annotation
from ecgc.text import fold

KEY = "weight"
HEAVIEST = 1000.0
"""Sums of weights have to stay far below the penalties that order partial analyses."""

_QUOTED = re.compile(r'".*"')


def weight_line(feature: Feature, weight: float) -> str:
    """The comment that gives a feature a weight."""
    return write_annotation(ast.Annotation(KEY, (*feature.words, f"{weight:g}")))


def weight_in(note: ast.Annotation) -> float | None:
    """The number that ends a `//@ weight` line. None if that is no weight."""
    try:
        weight = float(note.arguments[-1].replace("\N{MINUS SIGN}", "-"))
    except (IndexError, ValueError):
        return None
    return weight if isfinite(weight) and abs(weight) <= HEAVIEST else None


def feature_in(note: ast.Annotation) -> Feature | None:
    """The feature that a `//@ weight` line names. None if it names none, or cannot be read."""
    match note.arguments[:-1]:
        case [construction]:
            return Feature("use", construction)
        case [concept, role, filler] if role.startswith(":"):
            return Feature("role", concept, role[1:], filler)
        case [slot, filler] if "." in slot:
            construction, _, constituent = slot.rpartition(".")
            return Feature("fill", construction, constituent, filler)
        case [slot, "means", concept] if "." in slot:
            construction, _, constituent = slot.rpartition(".")
            return Feature("means", construction, constituent, concept)
        case [slot, kind, word] if "." in slot and kind in WORD_KINDS:
            construction, _, constituent = slot.rpartition(".")
            if _QUOTED.fullmatch(word) or (kind == "has" and word in (ANY, DIGITS)):
                return Feature(kind, construction, constituent, fold(word))
        case [construction, kind, word] if kind in SIDES and _QUOTED.fullmatch(word):
            return Feature(kind, construction, "", fold(word))
    return None


def is_own_weight(note: ast.Annotation) -> bool:
    """Whether it is a bare `//@ weight NUMBER`, for the construction that it stands with."""
    return note.key == KEY and len(note.arguments) == 1


def weight_notes(comments: Iterable[ast.Comment]) -> tuple[ast.Annotation, ...]:
    """The `//@ weight` lines among some comments."""
    return tuple(note for note in map(read_annotation, comments) if note and note.key == KEY)


def free_notes(module: ast.Module) -> Iterator[ast.Annotation]:
    """A file's `//@ weight` lines, but for the bare ones of constructions and words."""
    for item in module.items:
        attached = isinstance(item, ast.WordList)
        for note in weight_notes(item.above + item.beside + item.below):
            if not (attached and is_own_weight(note)):
                yield note
        if isinstance(item, ast.Definition):
            attached = isinstance(item, ast.Construction)
            for note in item.annotations:
                if note.key == KEY and not (attached and is_own_weight(note)):
                    yield note
    yield from weight_notes(module.closing)


def read_weights(modules: Iterable[ast.Module]) -> WeightTable:
    """The weights that some files give to named features. Unreadable lines are passed over."""
    notes = (note for module in modules for note in free_notes(module))
    pairs = ((feature_in(note), weight_in(note)) for note in notes)
    return table_of((feature, weight) for feature, weight in pairs if feature and weight)
