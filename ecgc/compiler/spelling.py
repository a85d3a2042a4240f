"""Near spellings among any number of names, in a time that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ecgc.diagnostics import near_spellings
from ecgc.project.wordtable import WordTable, stems_of

SCANNED = 1_000
"""Among more names than this, only those that are one slip away are found."""


class Speller:
    """Finds the names that a word may be a slip for."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._known: dict[str, list[str]] = {}

    def near(self, name: str) -> list[str]:
        """The two names that `name` is likeliest to be a slip for."""
        if name not in self._known:
            self._known[name] = near_spellings(name, self._candidates(name), 2)
        return self._known[name]

    def hint(self, name: str, sigil: str = "") -> str | None:
        """A "did you mean" for the closest name, after a `sigil` such as `@`. None if none is."""
        close = self.near(name)
        return f"did you mean `{sigil}{close[0]}`?" if close else None

    def _candidates(self, name: str) -> Iterable[str]:
        return self._names if len(self._names) <= SCANNED else self._one_slip_from(name)

    def _one_slip_from(self, name: str) -> set[str]:
        return {other for key in _keys(name) for other in self._index.get(key, ())}

    @cached_property
    def _index(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in self._names:
            for key in _keys(name):
                index[key].append(name)
        return index


class SpellerWithWords(Speller):
    """Also finds the names of one kind that listed words define, without making them all."""

    def __init__(self, names: Iterable[str], words: WordTable, kind: str) -> None:
        super().__init__(names)
        self._words, self._kind = words, kind

    def _candidates(self, name: str) -> Iterable[str]:
        if self._all is not None:
            return self._all
        stems = {slip for stem in stems_of(name) for slip in _slips(stem, self._letters)}
        keys = (key for word in self._words.named(stems) for key in self._words.keys(word))
        listed = (other for kind, other in keys if kind == self._kind)
        return self._one_slip_from(name).union(
            other for other in listed if one_slip_apart(name, other)
        )

    @cached_property
    def _all(self) -> set[str] | None:
        """All the names, if they are few."""
        if self._kind == "ontology type":
            return set(self._names)
        if sum(len(page.index.rows) for page in self._words.pages) > SCANNED:
            return None
        names = {*self._names, *self._words.all_names(self._kind)}
        return names if len(names) <= SCANNED else None

    @cached_property
    def _letters(self) -> set[str]:
        return set[str]().union(*(page.index.letters for page in self._words.pages))


def _slips(name: str, letters: Iterable[str]) -> Iterator[str]:
    """A name with a letter dropped, swapped, changed or added, as written and with one capital."""
    for written in {name, name.capitalize()}:
        yield written
        for position in range(len(written) + 1):
            before, after = written[:position], written[position:]
            yield before + after[1:]
            yield before + after[1:2] + after[:1] + after[2:]
            for letter in letters:
                yield before + letter + after[1:]
                yield before + letter + after


def one_slip_apart(one: str, other: str) -> bool:
    """Whether two names differ by about one letter, whatever their case."""
    return not _keys(one).isdisjoint(_keys(other))


def _keys(name: str) -> set[str]:
    """Two names that are one slip apart are equal once each has lost at most one letter."""
    folded = name.casefold()
    return {folded[:i] + folded[i + 1 :] for i in range(len(folded) + 1)}
