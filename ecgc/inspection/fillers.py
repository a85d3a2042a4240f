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

    Only the constructions of a slot's own type are tried in it, and each answer is made once.
    """

    def __init__(self, grammar: Grammar, names: Mapping[int, Name]) -> None:
        self._grammar, self._names = grammar, names
        self._constructions = [
            grammar.constructions[t] for t in names if t in grammar.constructions
        ]
        # The analyzer has no slots for general constructions, but a reader wants theirs too.
        general = (evolve(each, general=False) for each in self._constructions if each.general)
        alike = grammar.listed.look_alikes if grammar.listed else None
        self._general_slots = Slots(grammar.lattice, grammar.constructions, general, alike)
        self._groups: dict[tuple[Slots, int], dict[int, list[Name]]] = {}
        self._fillers: dict[tuple[Slots, tuple[tuple[int, int], ...]], tuple[Name, ...]] = {}
        self._uses: dict[int, tuple[Use, ...]] = {}

    def of(self, type: int) -> dict[str, tuple[Name, ...]]:
        """The possible fillers of each of a construction's constituents."""
        is_general = self._grammar.constructions[type].general
        slots = self._general_slots if is_general else self._grammar.slots
        own = reversed(list(bits(slots.of(type))))
        return {slots.all[slot].member.name: self._of_slot(slots, slot) for slot in own}

    def uses(self, type: int) -> tuple[Use, ...]:
        """The constituents of usable constructions that a construction can fill."""
        if not self._grammar.constructions[type].usable:
            return ()
        filled = self._grammar.slots.filled_by(type)
        if filled not in self._uses:
            slots = (self._grammar.slots.all[slot] for slot in bits(filled))
            uses = (Use(self._names[slot.construction.type], slot.member.name) for slot in slots)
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

    def _of_slot(self, slots: Slots, slot: int) -> tuple[Name, ...]:
        groups = {
            (head, filled): names
            for head in self._grammar.lattice.heads(slots.all[slot].member.type)
            for filled, names in self._grouped(slots, head).items()
            if filled >> slot & 1
        }
        key = slots, tuple(groups)
        if key not in self._fillers:
            self._fillers[key] = tuple(sorted(set[Name]().union(*groups.values())))
        return self._fillers[key]

    def _grouped(self, slots: Slots, type: int) -> dict[int, list[Name]]:
        """The usable constructions under a type, by the slots that they fill."""
        if (slots, type) not in self._groups:
            groups = self._groups[slots, type] = defaultdict(list)
            for filler in self._under.get(type, ()):
                groups[slots.filled_by(filler)].append(self._names[filler])
        return self._groups[slots, type]

    @cached_property
    def _under(self) -> dict[int, list[int]]:
        under = defaultdict(list)
        for construction in (each for each in self._constructions if each.usable):
            for ancestor in self._grammar.lattice.ancestors(construction.type):
                under[ancestor].append(construction.type)
        return under
