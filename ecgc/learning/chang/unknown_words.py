"""Mapping unknown words: onto an item of their own (thesis 6.2.1), or with a neighbour (8.3.1)."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from attrs import evolve

from ecgc.analysis import Construct
from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.evidence import Evidence
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.mapping import Anchor, Relations, add
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import DISCOURSE, Pattern, WordPattern, moved
from ecgc.learning.chang.scenes import Scene
from ecgc.learning.inventory import Binding, Slot, Value

NEXT, SCENE, NAMELESS = "next", "scene", "nameless"
"""A word may be about what the next known word names, about the scene, or name an item itself."""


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
        words = (c for c in inventory.grammar.constructions.values() if c.spelling)
        self.named = {inventory.meaning(word.name) for word in words}
        """The schemas that there is a word for. An unknown word is not taken for a synonym."""

    def observe(self, heard: Comprehension) -> None:
        scene, unknown = heard.scene, self._unknown(heard)

        def note(place: str, item: str, numbers: list[int]) -> None:
            kind, words = (place, self._kind(scene, item)), [*map(heard.word, numbers)]
            self._evidence.observe(kind, words, self._features(scene, item))

        self._evidence.observe(NAMELESS, [*map(heard.word, unknown)], self._nameless(scene))
        for item in scene.salient:
            note(SCENE, item, unknown)
        end = 0
        for word in heard.analysis.constructs:
            if not word.children and word.start not in unknown:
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

    def relational_mappings(self, heard: Comprehension, idle: bool) -> Iterator[Operation]:
        """A word with its neighbour, as in Your-Head and Dont-Fall-Down.

        With `idle`, it need add no meaning, and may be a known word that refers to nothing here.
        """
        unknown, relations = self._unknown(heard), Relations(self._inventory, heard)
        loose = {r.start: r.name for r in heard.analysis.roots if heard.referents[r] == [None]}
        numbers = {*loose, *heard.analysis.skipped}.intersection(unknown)
        for number in sorted(numbers.union(loose) if idle else numbers):
            word = heard.word(number)
            options = [
                (host, self._meaning(heard, word, anchor, host.follows))
                for host in _hosts(heard, number, unknown)
                for anchor in relations.anchors(host.construct)[:1]
            ]
            # Only a word that may yet turn out to name something is mapped across other words.
            telling = [(h, m) for h, m in options if any(h.touches or b.is_typing for b in m)]
            adjacent = [(h, m) for h, m in options if idle and h.touches]
            for host, meaning in (telling or adjacent)[:1]:
                yield self._attachment(
                    heard.scene, loose.get(number) or WordPattern(word), host, meaning
                )

    def _attachment(
        self, scene: Scene, word: str | WordPattern, host: Host, meaning: list[Binding]
    ) -> Operation:
        name, head = host.construct.name, int(host.follows)
        meets = frozenset([0] if host.touches else [])
        pattern = Pattern((name,), head, self._inventory.meaning(name) or "", meets=meets)
        pattern = pattern.with_bindings((moved(each, {0: head}) for each in meaning), scene.space)
        shown = word if isinstance(word, str) else f'"{word.spelling}"'
        perform = partial(_attach, pattern=pattern, word=word, lift=self._parameters.lift)
        return Operation("map", (shown, name) if head else (name, shown), perform)

    def _meaning(
        self, heard: Comprehension, word: str, host: Anchor, follows: bool
    ) -> list[Binding]:
        """What the evidence says that a word adds to a construct."""
        scene, (first, item) = heard.scene, host
        roles = {*self._inventory.roles(self._inventory.meaning(first.name))}
        while first.children:
            first = first.children[0]
        places = [SCENE] if item in scene.salient else []
        places += [NEXT] if follows and heard.referents[first] == [item] else []
        kind, supports = self._kind(scene, item), self._evidence.supports
        return [
            feature
            for feature in self._features(scene, item)
            if feature.slot.owner == DISCOURSE or roles.issuperset(feature.slot.roles)
            if any(supports((place, kind), word, feature) for place in places)
        ]

    def _unknown(self, heard: Comprehension) -> list[int]:
        """The numbers of the words that have no meaning."""
        sentence, constructions = heard.sentence, self._inventory.grammar.constructions
        known = {
            position
            for start, end, reading in sentence.matches
            if self._inventory.meaning(constructions[reading.construction].name) or end - start > 1
            for position in sentence.positions[start:end]
        }
        return [position for position in sentence.positions if position not in known]

    def _kind(self, scene: Scene, item: str) -> str | None:
        concept, schemas = scene.concept(item), self._inventory.schemas
        return [*schemas.ancestors(concept)][-1] if concept and concept in schemas else None

    def _nameless(self, scene: Scene) -> list[str]:
        """The schemas that no word names, apart from the discourse space and its people."""
        roles = scene.discourse_roles.items()
        apart = {scene.discourse, *(it for role, it in roles if role != self._parameters.focus)}
        concepts = (scene.concept(item) for item in scene.fillers if item not in apart)
        return [c for c in concepts if c and c in self._inventory.schemas and c not in self.named]

    def _features(self, scene: Scene, item: str) -> list[Binding]:
        found, nameless = scene.discourse_links(item, Slot(0)), self._nameless(scene)
        for role, filler in scene.fillers[item].items():
            slot = Slot(0, (role,))
            found += scene.discourse_links(filler, slot)
            if isinstance(filler, Value):
                found.append(Binding(slot, filler))
            elif scene.concept(filler) in nameless:
                found.append(Binding(slot, Value(scene.concept(filler) or "", is_schema=True)))
        roles = scene.discourse_roles.items() if item in scene.salient else ()
        return found + [Binding(Slot(DISCOURSE, (r,)), v) for r, v in roles if isinstance(v, Value)]


def _hosts(heard: Comprehension, number: int, unknown: list[int]) -> Iterator[Host]:
    """What starts at the next known word, the largest for each referent; then the root before."""
    meaningful = [c for c in heard.analysis.constructs if any(heard.referents[c])]
    starts = {construct.start for construct in meaningful}
    later = [position for position in heard.sentence.positions if position > number]
    start = next((p for p in later if p in starts or p not in unknown), None)
    largest: dict[object, Construct] = {}
    for construct in (construct for construct in meaningful if construct.start == start):
        largest.setdefault(tuple(heard.referents[construct]), construct)
    yield from (Host(construct, True, start == later[0]) for construct in largest.values())
    ends = {root.end - 1: root for root in heard.analysis.roots if root in meaningful}
    earlier = [position for position in reversed(heard.sentence.positions) if position < number]
    last = next((p for p in earlier if p in ends or p not in unknown), -1)
    if last in ends:
        yield Host(ends[last], False, last == earlier[0])


def _attach(
    inventory: GrowingInventory, pattern: Pattern, word: str | WordPattern, lift: bool
) -> str:
    """The pattern has only its head so far."""
    name = word if isinstance(word, str) else inventory.add(word)
    both = (name, *pattern.constituents) if pattern.head else (*pattern.constituents, name)
    return add(inventory, evolve(pattern, constituents=both), 1, lift)
