"""Finding a known word inside a longer one: the first step of a split inside a word."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.patterns import Side
from ecgc.learning.chang.scenes import Scene
from ecgc.text import fold, words_of
from ecgc.text.scripts import is_unspaced

SIDES: tuple[Side, Side] = ("suffix", "prefix")
"""In the order in which they are attached to a stem."""


class Form(NamedTuple):
    """A word as a known stem, with whatever stands before and after that."""

    word: str
    stem: str
    """The name of its construction."""
    prefix: str
    suffix: str
    listed: str | None
    """The construction of the whole word, if there is one that means what the stem does."""

    def rest(self, side: Side) -> str:
        """What stands on one side of the stem."""
        return self.prefix if side == "prefix" else self.suffix


class Stems:
    """The words that can take an affix, by their spellings."""

    def __init__(self, inventory: GrowingInventory) -> None:
        self._inventory = inventory
        self._names: dict[str, list[str]] = defaultdict(list)
        self._forms: dict[str, list[Form]] = {}
        for name in list(inventory.grammar.types):
            self.add(name)

    def add(self, name: str) -> None:
        """Take note of a construction, if it is such a word."""
        if self._inventory.is_stem(name):
            self._names[fold(self._inventory[name].spelling or "")].append(name)
            self._forms.clear()

    def named(self, utterance: str, scene: Scene) -> Iterator[tuple[Form, str]]:
        """Each word that has a stem which names one item of the scene, with that item."""
        for word in map(fold, words_of(utterance)):
            for form in self._forms_of(word):
                meaning = self._inventory.meaning(form.stem)
                items = [item for item in scene.fillers if scene.concept(item) == meaning]
                if items:
                    yield from [(form, items[0])] if len(items) == 1 else ()
                    break

    def listed_forms(self) -> Iterator[Form]:
        """The known words that hold a shorter one with the same meaning."""
        for word in self._names:
            yield from (form for form in self._forms_of(word) if form.listed)

    def _forms_of(self, word: str) -> list[Form]:
        """The longest stem first, and the whole word last. Unspaced text has its own cutter."""
        if word not in self._forms:
            self._forms[word] = [] if is_unspaced(word) else list(self._cuts(word))
        return self._forms[word]

    def _cuts(self, word: str) -> Iterator[Form]:
        wholes = {self._inventory.meaning(name): name for name in self._names.get(word, ())}
        for length in range(len(word) - 1, 0, -1):
            for start in range(len(word) - length + 1):
                for stem in self._names.get(word[start : start + length], ()):
                    listed = wholes.get(self._inventory.meaning(stem))
                    if listed or not wholes:
                        yield Form(word, stem, word[:start], word[start + length :], listed)
        yield from (Form(word, name, "", "", None) for name in wholes.values())
