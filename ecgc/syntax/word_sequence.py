"""The words of a list as one sequence, over pages that may be nodes or still be text."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple, Protocol, overload

from attrs import frozen

if TYPE_CHECKING:
    from ecgc.syntax.ast import Word


Feature = tuple[str, str]
"""The left side of a constraint on a word's line, with one of the tokens that follow it. A string
keeps its quotes."""


class WordEntry(NamedTuple):
    """What a word's line says, without its places. It is much cheaper to make than a `Word`."""

    lemma: str
    meaning: str | None = None
    declared: str | None = None
    irregular: tuple[tuple[str, str], ...] = ()
    notes: tuple[str, ...] = ()
    """The comments that begin with `//@`: those beside it, then those above."""
    features: tuple[Feature, ...] = ()
    sense: int = 1


class Page(Protocol):
    """Some words that follow each other in a list."""

    @property
    def entries(self) -> tuple[WordEntry, ...]:
        """What each word says, in order, without the cost of making its node."""

    @property
    def key(self) -> Hashable:
        """Equal only for pages with equal entries, wherever they stand."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Word]: ...

    def __getitem__(self, index: int) -> Word: ...


@frozen
class NodePage:
    """A page of words that are nodes already."""

    words: tuple[Word, ...]

    @property
    def entries(self) -> tuple[WordEntry, ...]:
        return tuple(
            WordEntry(
                word.lemma.value,
                word.meaning.name if word.meaning else None,
                word.declared.name if word.declared else None,
                tuple((name, spelling.value) for name, spelling in word.irregular),
                tuple(c.text for c in word.beside + word.above if c.text.startswith("//@")),
                tuple((str(line.left), str(line.right)) for line in word.features),
                word.sense,
            )
            for word in self.words
        )

    @property
    def key(self) -> Hashable:
        return self.entries

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __getitem__(self, index: int) -> Word:
        return self.words[index]


class Words(Sequence["Word"]):
    """The words of a list. In a long one, taking a word parses it: prefer the pages' entries."""

    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self.pages = tuple(pages)
        self._starts = list(accumulate(map(len, self.pages), initial=0))

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Word]:
        return chain.from_iterable(self.pages)

    @overload
    def __getitem__(self, index: int) -> Word: ...

    @overload
    def __getitem__(self, index: slice) -> tuple[Word, ...]: ...

    def __getitem__(self, index: int | slice) -> Word | tuple[Word, ...]:
        if isinstance(index, slice):
            return tuple(self[each] for each in range(len(self))[index])
        index = range(len(self))[index]
        page = bisect_right(self._starts, index) - 1
        return self.pages[page][index - self._starts[page]]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Words) or len(self) != len(other):
            return False
        if self._starts != other._starts:
            return all(mine == theirs for mine, theirs in zip(self, other, strict=True))
        pairs = zip(self.pages, other.pages, strict=True)
        return all(one == two or tuple(one) == tuple(two) for one, two in pairs)

    def __hash__(self) -> int:
        return len(self)

    def __repr__(self) -> str:
        return repr(tuple(self))
