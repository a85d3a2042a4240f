"""The `//@ weight` lines of a grammar, each of which gives a named feature a weight."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import isfinite
from typing import Literal, NamedTuple

from ecgc.syntax import ast
from ecgc.syntax.quoting import read_annotation, write_annotation
from ecgc.text import fold

KEY = "weight"
ANY = "*"
"""In place of a concept, or of the word after `has`: whichever it is."""
HEAVIEST = 1000.0
"""Sums of weights have to stay far below the penalties that order partial analyses."""

_QUOTED = re.compile(r'".*"')

FeatureKind = Literal["use", "fill", "means", "role", "has", "starts", "ends", "after", "before"]
CONCEPT_KINDS: tuple[FeatureKind, ...] = ("means", "role")
"""The exact search cannot see these, so they rank its best analyses again."""
WORD_KINDS: tuple[FeatureKind, ...] = ("has", "starts", "ends", "after", "before")
"""Each is about a word that is in a slot or next to it."""


class Feature(NamedTuple):
    """Something that an analysis can have, any number of times.

    | kind    | owner        | member      | filler       | written                    |
    |---------|--------------|-------------|--------------|----------------------------|
    | `use`   | construction |             |              | `Transitive`               |
    | `fill`  | construction | constituent | construction | `Transitive.object Name`   |
    | `means` | construction | constituent | concept      | `Transitive.verb means Eat`|
    | `role`  | concept      | role        | concept      | `Eat :eaten Food`          |
    | `has`   | construction | constituent | word         | `Song.title has "love"`    |

    The other `WORD_KINDS` are like `has`. A word is held in its quotes, and in small letters.
    """

    kind: FeatureKind
    owner: str
    member: str = ""
    filler: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        """How a `//@ weight` line names it."""
        if self.kind == "use":
            return (self.owner,)
        if self.kind == "role":
            return self.owner, f":{self.member}", self.filler
        slot = f"{self.owner}.{self.member}"
        if self.kind == "fill":
            return slot, self.filler
        return slot, self.kind, self.filler

    @property
    def owner_kind(self) -> Literal["schema", "construction"]:
        """The kind of type that `owner` names."""
        return "schema" if self.kind == "role" else "construction"

    @property
    def filler_kind(self) -> Literal["schema", "construction"] | None:
        """The kind of type that `filler` names, if it names one."""
        if self.kind == "use" or self.kind in WORD_KINDS:
            return None
        return "construction" if self.kind == "fill" else "schema"

    def renamed(self, rename: Callable[[str, str], str]) -> "Feature":
        """With other names for its types. `rename` takes a type's kind and its name."""
        filler = rename(self.filler_kind, self.filler) if self.filler_kind else self.filler
        return self._replace(owner=rename(self.owner_kind, self.owner), filler=filler)

    def line(self, weight: float) -> str:
        """The comment that gives it a weight."""
        return write_annotation(ast.Annotation(KEY, (*self.words, f"{weight:g}")))


WeightTable = dict[tuple[FeatureKind, str, str], dict[str, float]]
"""Weights by the first three parts of a feature, and then by its filler."""


def table_of(weights: Iterable[tuple[Feature, float]]) -> WeightTable:
    """The weights of one feature add up."""
    table: WeightTable = {}
    for (kind, owner, member, filler), weight in weights:
        row = table.setdefault((kind, owner, member), {})
        row[filler] = row.get(filler, 0.0) + weight
    return table


def entries_of(table: WeightTable) -> Iterator[tuple[Feature, float]]:
    """The features of a table, each with its weight."""
    for key, row in table.items():
        for filler, weight in row.items():
            yield Feature(*key, filler), weight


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
            if _QUOTED.fullmatch(word) or (kind, word) == ("has", ANY):
                return Feature(kind, construction, constituent, fold(word))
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
