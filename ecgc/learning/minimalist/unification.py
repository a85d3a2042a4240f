"""Step 6: one entry for each word, by unifying the names of features."""

from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_uppercase
from typing import NamedTuple

from networkx.utils import UnionFind

from ecgc.learning.minimalist.lexicon import START, LexicalItem


class Clash(NamedTuple):
    """Two uses of a word whose features differ in more than their names."""

    first: LexicalItem
    second: LexicalItem


class RigidGrammar:
    """A lexicon in which each word has one sequence of features."""

    def __init__(self) -> None:
        self._entries: dict[str, LexicalItem] = {}
        self._names: UnionFind[str] = UnionFind()

    def add(self, entries: Sequence[LexicalItem]) -> Clash | None:
        """Take in the entries of one structure: all of them, or with a clash, none."""
        new: dict[str, LexicalItem] = {}
        same: list[tuple[str, str]] = []
        for entry in entries:
            first = self._entries.get(entry.word) or new.setdefault(entry.word, entry)
            if _shape(first) != _shape(entry):
                return Clash(first, entry)
            same += ((a.name, b.name) for a, b in zip(first.features, entry.features, strict=True))
        self._entries |= new
        for pair in same:
            self._names.union(*pair)
        return None

    def entries(self) -> list[LexicalItem]:
        """The lexicon so far."""
        return self.lettered(list(self._entries.values()))

    def lettered(self, entries: Sequence[LexicalItem]) -> list[LexicalItem]:
        """With a capital letter for each class of unified names, in the order of their use."""
        used = [START, *(feature.name for entry in entries for feature in entry.features)]
        classes = dict.fromkeys(self._names[name] for name in used)
        letters = dict(zip(classes, _letters(), strict=False))
        return [
            LexicalItem(
                word, tuple(f._replace(name=letters[self._names[f.name]]) for f in features)
            )
            for word, features in entries
        ]


def _shape(entry: LexicalItem) -> list[tuple[str, bool]]:
    return [(feature.kind, feature.flipped) for feature in entry.features]


def _letters() -> Iterator[str]:
    yield START
    for length in count(1):
        names = map("".join, product(ascii_uppercase, repeat=length))
        yield from (name for name in names if name != START)
