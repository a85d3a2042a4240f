"""The named features that a grammar can give weights to, and tables of those weights."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

ANY = "*"
"""In place of a concept, or of the word after `has`: whichever it is."""
DIGITS = "digits"
"""In place of the word after `has`: whichever has a digit in it."""

FeatureKind = Literal["use", "fill", "means", "role", "has", "starts", "ends", "after", "before"]
CONCEPT_KINDS: tuple[FeatureKind, ...] = ("means", "role")
"""The exact search cannot see these, so they rank its best analyses again."""
WORD_KINDS: tuple[FeatureKind, ...] = ("has", "starts", "ends", "after", "before")
"""Each is about a word that is in a slot or next to it."""
SIDES: tuple[FeatureKind, ...] = ("after", "before")


class Feature(NamedTuple):
    """Something that an analysis can have, any number of times.

    | kind    | owner        | member      | filler       | written                    |
    |---------|--------------|-------------|--------------|----------------------------|
    | `use`   | construction |             |              | `Transitive`               |
    | `fill`  | construction | constituent | construction | `Transitive.object Name`   |
    | `means` | construction | constituent | concept      | `Transitive.verb means Eat`|
    | `role`  | concept      | role        | concept      | `Eat :eaten Food`          |
    | `has`   | construction | constituent | word         | `Song.title has "love"`    |

    The other `WORD_KINDS` are like `has`. With `SIDES`, the owner can be a word, with no member.
    A word is held in its quotes, and in small letters.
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
        slot = f"{self.owner}.{self.member}" if self.member else self.owner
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


def names_of_word(quoted: str) -> tuple[str, ...]:
    """All that can stand after `has` for a word, the most general first."""
    return (ANY, DIGITS, quoted) if any(map(str.isdigit, quoted)) else (ANY, quoted)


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
