"""Mapping unknown words: onto an item of their own (thesis 6.2.1), or with a neighbour (8.3.1)."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from ecgc.analysis import Construct
from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.evidence import Evidence
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.mapping import Anchor, Relations, add
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import DISCOURSE, CategoryPattern, Pattern, WordPattern, moved
from ecgc.learning.chang.scenes import Scene
from ecgc.learning.inventory import Binding, Slot, Value

NEXT, SCENE, NAMELESS = "next", "scene", "nameless"
"""A word may be about what the next known word names, about the scene, or name an item itself."""


Kind = tuple[str, str | None]
"""One of those places, with the kind of the item there."""
Meaning = dict[Binding, Kind]
"""What a word adds to a construct, with the kind of occasion that shows it."""


class Host(NamedTuple):
    """A construct that an unknown word could go with."""

    construct: Construct
    follows: bool
    touches: bool


class UnknownWords:
    """Its features are bindings, in which the item that they are about is constituent 0."""

    def __init__(self, inventory: GrowingInventory, parameters: Parameters) -> None:
        self._inventory, self._parameters = inventory, parameters
        self._evidence = Evidence[Binding | str](parameters)
        self._hosts: dict[tuple[Kind, str], Counter[str | None]] = defaultdict(Counter)
        """How often a word has been heard with an item of each schema."""
        self._heard = 0
        """How many unknown words there have been."""
        words = (c for c in inventory.grammar.constructions.values() if c.spelling)
        self.named = {inventory.meaning(word.name) for word in words}
        """The schemas that there is a word for. An unknown word is not taken for a synonym."""

    def observe(self, heard: Comprehension) -> None:
        scene, unknown = heard.scene, self._unknown(heard)
        spelled = _spellings(heard, unknown)
        self._heard += len(spelled)

        def note(place: str, item: str, numbers: list[int]) -> None:
            kind = place, self._inventory.kind(scene.concept(item))
            words = [spelled[number] for number in numbers if number in spelled]
            self._evidence.observe(kind, words, self._features(scene, item))
            for word in words:
                self._hosts[kind, word][scene.concept(item)] += 1

        self._evidence.observe(NAMELESS, spelled.values(), self._nameless(scene))
        for item in scene.salient:
            note(SCENE, item, unknown)
        end = 0
        for word in heard.analysis.constructs:
            is_word = not word.children or word.name in self._inventory.joining
            if is_word and word.start >= end and word.start not in unknown:
                first, *others = heard.referents[word]
                if first and not others:
                    note(NEXT, first, [number for number in unknown if end <= number < word.start])
                end = word.end

    def simple_mappings(self, heard: Comprehension) -> Iterator[Operation]:
        """A single unknown word names the single nameless item that goes with it."""
        unknown = self._unknown(heard)
        if len(unknown) == 1:
            word, supports = heard.word(unknown[0]), self._evidence.supports
            meanings = {c for c in self._nameless(heard.scene) if supports(NAMELESS, word, c)}
            if len(meanings) == 1:
                definition = WordPattern(word, meanings.pop())
                yield Operation("map", (word,), lambda inventory: inventory.add(definition))

    def relational_mappings(self, heard: Comprehension) -> Iterator[Operation]:
        """A word with its neighbour, as in Your-Head and Dont-Fall-Down."""
        unknown, relations = self._unknown(heard), Relations(self._inventory, heard)
        spelled = _spellings(heard, unknown)
        for number in (number for number in _loose(heard) if number in spelled):
            word = spelled[number]
            options = (
                (host, self._meaning(heard, word, anchor, host.follows))
                for host in _hosts(heard, number, unknown)
                for anchor in relations.anchors(host.construct)[:1]
            )
            # Only a word that may yet turn out to name something is mapped across other words.
            telling = ((h, m) for h, m in options if any(h.touches or b.is_typing for b in m))
            for host, meaning in islice(telling, 1):
                pattern = self._beside(host)
                if self._parameters.idle_words and not self._explains(word, meaning):
                    pattern = evolve(pattern, unexplained=int(not host.follows))
                bindings = (moved(each, {0: int(host.follows)}) for each in meaning)
                pattern = pattern.with_bindings(bindings, heard.scene.space)
                yield self._attachment(word, pattern, self._hearings(word, meaning, pattern))

    def idle_mappings(self, heard: Comprehension) -> Iterator[Operation]:
        """A word that is unknown, or refers to nothing here, joins its neighbour unexplained."""
        unknown = self._unknown(heard)
        for number in _loose(heard):
            for host in islice((h for h in _hosts(heard, number, unknown) if h.touches), 1):
                pattern = evolve(self._beside(host), unexplained=int(not host.follows))
                yield self._attachment(heard.word(number), pattern, self._heard)

    def _explains(self, word: str, meaning: Meaning) -> bool:
        """Whether a meaning is a word's own, and not just something that it happens to go with.

        A "not" that has only been heard about the future does not thereby mean the future.
        """
        return any(feature.is_typing for feature in meaning) or any(
            len(self._hosts[kind, word]) > 1 and self._evidence.is_main_source(kind, word, feature)
            for feature, kind in meaning.items()
        )

    def _hearings(self, word: str, meaning: Meaning, pattern: Pattern) -> int:
        """How often a word has come with what the head of a pattern means."""
        hosts, schemas = self._hosts[next(iter(meaning.values())), word], self._inventory.schemas
        return sum(n for host, n in hosts.items() if host and schemas.under(host, pattern.meaning))

    def _beside(self, host: Host) -> Pattern:
        """A pattern that has only its head so far."""
        name = self._inventory.represented(host.construct.name)
        meets = frozenset([0] if host.touches else [])
        return Pattern((name,), int(host.follows), self._inventory.meaning(name) or "", meets=meets)

    def _attachment(self, word: str, pattern: Pattern, hearings: int) -> Operation:
        sources = (f'"{word}"', *pattern.constituents)
        perform = partial(_attach, pattern=pattern, word=word, lift=self._parameters.lift)
        return Operation("map", sources if pattern.head else sources[::-1], perform, (), hearings)

    def _meaning(self, heard: Comprehension, word: str, host: Anchor, follows: bool) -> Meaning:
        """What the evidence says that a word adds to a construct."""
        scene, (first, item) = heard.scene, host
        roles = {*self._inventory.roles(self._inventory.meaning(first.name))}
        while first.children and first.name not in self._inventory.joining:
            first = first.children[0]
        places = [SCENE] if item in scene.salient else []
        places += [NEXT] if follows and heard.referents[first] == [item] else []
        kind, supports = self._inventory.kind(scene.concept(item)), self._evidence.supports
        return {
            feature: (place, kind)
            for feature in self._features(scene, item)
            if feature.slot.owner == DISCOURSE or roles.issuperset(feature.slot.roles)
            for place in places
            if supports((place, kind), word, feature)
        }

    def _unknown(self, heard: Comprehension) -> list[int]:
        """The numbers of the words that have no meaning, and are no affixes."""
        sentence, inventory = heard.sentence, self._inventory
        known = set[int]()
        for start, end, reading in sentence.matches:
            numbers = set(sentence.positions[start:end])
            is_whole = numbers.isdisjoint(sentence.positions[:start] + sentence.positions[end:])
            name = inventory.grammar.constructions[reading.construction].name
            if is_whole and (inventory.meaning(name) or len(numbers) > 1):
                known |= numbers
        for word in (c for c in heard.analysis.constructs if c.name in inventory.joining):
            known.update(range(word.start, word.end))
        return [position for position in heard.positions if position not in known]

    def _nameless(self, scene: Scene) -> list[str]:
        """The schemas that no word names, apart from the discourse space and its people."""
        roles = scene.discourse_roles.items()
        apart = {scene.discourse, *(it for role, it in roles if role != self._parameters.focus)}
        concepts = (scene.concept(item) for item in scene.fillers if item not in apart)
        return [c for c in concepts if c and c in self._inventory.schemas and c not in self.named]

    def _features(self, scene: Scene, item: str) -> list[Binding]:
        found, nameless = scene.facts(item), self._nameless(scene)
        for role, filler in scene.fillers[item].items():
            concept = scene.concept(filler) if isinstance(filler, str) else None
            if concept and concept in nameless:
                found.append(Binding(Slot(0, (role,)), Value(concept, is_schema=True)))
        return found


def _spellings(heard: Comprehension, unknown: list[int]) -> dict[int, str]:
    """Each unknown word under its last number. That "do" is known does not make two of "don't"."""
    offsets, spelled = heard.analysis.offsets, dict[int, str]()
    for number in unknown:
        word = heard.word(number)
        before = max(spelled, default=None)
        if before is not None and offsets[before][1] + len(word) == offsets[number][1]:
            word = spelled.pop(before) + word
        spelled[number] = word
    return spelled


def _loose(heard: Comprehension) -> list[int]:
    """The numbers of the words that are in no phrase, and refer to nothing."""
    roots = (r for r in heard.analysis.roots if r.end - r.start == 1)
    idle = (root.start for root in roots if heard.referents[root] == [None])
    return sorted({*idle, *heard.analysis.skipped})


def _hosts(heard: Comprehension, number: int, unknown: list[int]) -> Iterator[Host]:
    """What starts at the next known word, the largest for each referent; then the root before."""
    meaningful = [c for c in heard.analysis.constructs if any(heard.referents[c])]
    starts = {construct.start for construct in meaningful}
    later = [position for position in heard.positions if position > number]
    start = next((p for p in later if p in starts or p not in unknown), None)
    largest: dict[object, Construct] = {}
    for construct in (construct for construct in meaningful if construct.start == start):
        largest.setdefault(tuple(heard.referents[construct]), construct)
    yield from (Host(construct, True, start == later[0]) for construct in largest.values())
    ends = {root.end - 1: root for root in heard.analysis.roots if root in meaningful}
    earlier = [position for position in reversed(heard.positions) if position < number]
    last = next((p for p in earlier if p in ends or p not in unknown), -1)
    if last in ends:
        yield Host(ends[last], False, last == earlier[0])


def _attach(inventory: GrowingInventory, pattern: Pattern, word: str, lift: bool) -> str:
    """Put a word beside the head. All words that add nothing to it share one category."""
    name = inventory.add(WordPattern(word))
    if not pattern.bindings:
        member, name = name, inventory.add(CategoryPattern(None), 0)
        inventory.link(member, name)
    both = (name, *pattern.constituents) if pattern.head else (*pattern.constituents, name)
    return add(inventory, evolve(pattern, constituents=both), 1, lift)
