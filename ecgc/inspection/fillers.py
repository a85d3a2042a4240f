"""Which constructions can stand where, and which words they are."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property

from attrs import evolve

from ecgc.compiler import Grammar
from ecgc.compiler.slots import Slots
from ecgc.features import bits
from ecgc.inspection.model import Name, Use


class FillerIndex:
    """Finds the fillers of each constituent, and the constituents that each construction can fill.

    Most constructions fill the same slots as many others, so each answer is made once.
    """

    def __init__(self, grammar: Grammar, names: Mapping[int, Name]) -> None:
        self._grammar, self._names = grammar, names
        # The analyzer has no slots for general constructions, but a reader wants theirs too.
        self._constructions = [
            grammar.constructions[t] for t in names if t in grammar.constructions
        ]
        phrases = (evolve(each, general=False) for each in self._constructions if each.constituents)
        self._slots = Slots(grammar.lattice, grammar.constructions, phrases)
        self._fillers: dict[tuple[int, ...], tuple[Name, ...]] = {}
        self._uses: dict[int, tuple[Use, ...]] = {}

    def of(self, type: int) -> dict[str, tuple[Name, ...]]:
        """The possible fillers of each of a construction's constituents."""
        slots = reversed(list(bits(self._slots.of(type))))
        return {self._slots.all[slot].member.name: self._of_slot(slot) for slot in slots}

    def uses(self, type: int) -> tuple[Use, ...]:
        """The constituents of usable constructions that a construction can fill."""
        if not self._grammar.constructions[type].usable:
            return ()
        filled = self._slots.filled_by(type)
        if filled not in self._uses:
            slots = (self._slots.all[slot] for slot in bits(filled))
            uses = (
                Use(self._names[slot.construction.type], slot.member.name)
                for slot in slots
                if self._grammar.constructions[slot.construction.type].usable
            )
            self._uses[filled] = tuple(sorted(uses))
        return self._uses[filled]

    def words(self, type: int) -> tuple[str, ...]:
        """The spellings that a construction has."""
        if self._grammar.listed is None:
            return tuple(self._words.get(type, ()))
        construction = self._grammar.constructions[type]
        spelling = " ".join((construction.spelling or "").split())
        return (spelling,) if construction.usable and spelling else ()

    @cached_property
    def _words(self) -> dict[int, list[str]]:
        lexicon, words = self._grammar.lexicon, defaultdict(list)
        for word in sorted(set(lexicon.words())):
            for type in {reading.construction for reading in lexicon.readings(word)}:
                words[type].append(word)
        return words

    def _of_slot(self, slot: int) -> tuple[Name, ...]:
        groups, by_slot = self._groups
        key = tuple(by_slot[slot])
        if key not in self._fillers:
            self._fillers[key] = tuple(sorted(name for group in key for name in groups[group]))
        return self._fillers[key]

    @cached_property
    def _groups(self) -> tuple[list[list[Name]], dict[int, list[int]]]:
        """Constructions grouped by the slots that they fill, and each slot's groups."""
        groups: dict[int, list[Name]] = defaultdict(list)
        for construction in self._constructions:
            type = construction.type
            if construction.usable:
                groups[self._slots.filled_by(type)].append(self._names[type])
        by_slot: dict[int, list[int]] = defaultdict(list)
        for number, filled in enumerate(groups):
            for slot in bits(filled):
                by_slot[slot].append(number)
        return list(groups.values()), by_slot
