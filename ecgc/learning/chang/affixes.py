"""Splitting and mapping inside words, as the thesis proposes in sections 6.3.4 and 8.3.2."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import partial
from typing import NamedTuple

from attrs import evolve

from ecgc.learning.chang.alignment import common_schema
from ecgc.learning.chang.comprehension import Comprehension, Episode
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import (
    DISCOURSE,
    CategoryPattern,
    Pattern,
    Side,
    WordPattern,
    moved,
)
from ecgc.learning.chang.retraction import retract_agreement
from ecgc.learning.chang.scenes import Scene
from ecgc.learning.chang.segmentation import Feature, Rests
from ecgc.learning.chang.stems import SIDES, Form, Stems
from ecgc.learning.inventory import Binding, Slot, Value
from ecgc.text import fold

FEWEST_STEMS = 2
"""What has come with only one stem may be there by accident, as the "h" and "ey" around "on"."""


class Shape(NamedTuple):
    """What words have in common that differ only in their stems."""

    kind: str
    prefix: str
    suffix: str


class Layer(NamedTuple):
    """An affix, and a pattern for joining it that has no constituents yet."""

    affix: WordPattern
    pattern: Pattern


class Affixes:
    """What the learner has noticed around the stems that it knows."""

    def __init__(self, inventory: GrowingInventory, parameters: Parameters) -> None:
        self._inventory, self._parameters = inventory, parameters
        self.stems = Stems(inventory)
        self._rests: dict[tuple[str, Side], Rests] = {}
        self._unlisted: Counter[Shape] = Counter()
        """How often a word that the lexicon lacks has had each shape."""
        self._listed: dict[Shape, list[Form]] = defaultdict(list)
        for form in self.stems.listed_forms():
            self._listed[self._shape(form)].append(form)

    def observe(self, utterance: str, scene: Scene) -> None:
        """Count what holds of the item that each stem names."""
        for form, item in self.stems.named(utterance, scene):
            features = self._features(scene, item)
            for side in SIDES:
                self._rests_beside(form, side).observe(form.rest(side), form.stem, features)
            self._unlisted[self._shape(form)] += not form.listed

    def retract(self, utterance: str, scene: Scene) -> None:
        """Drop any agreement that the words of this utterance show to be no part of an affix."""
        for form, item in self.stems.named(utterance, scene) if self._inventory.joining else ():
            if form.prefix or form.suffix:
                retract_agreement(self._inventory, form, self._features(scene, item))

    def splits(
        self, episode: Episode, heard: Comprehension | None, is_new: bool
    ) -> Iterator[Operation]:
        """For each word that holds a stem and has not been cut, the affixes that would cut it."""
        cut = set(self._cut_words(heard) if heard else ())
        for form, item in self.stems.named(episode.utterance, episode.scene):
            if (form.prefix or form.suffix) and form.word not in cut:
                layers = self._layers(form, episode.scene, item, is_new)
                if layers:
                    yield self._split(form, layers)

    def _cut_words(self, heard: Comprehension) -> Iterator[str]:
        words, spoken = heard.analysis.words, heard.positions
        for each in (c for c in heard.analysis.constructs if c.name in self._inventory.joining):
            yield fold("".join(words[n] for n in spoken if each.start <= n < each.end))

    def _split(self, form: Form, layers: Sequence[Layer]) -> Operation:
        shape = self._shape(form)
        spared = tuple(filter(None, (each.listed for each in self._listed[shape])))
        count = self._unlisted[shape] + len(spared)
        perform = partial(_attach, layers=layers, kind=shape.kind, count=count)
        sources = (form.listed or f'"{form.word}"', form.stem)
        return Operation("split", sources, perform, spared, self._unlisted[shape])

    def _layers(self, form: Form, scene: Scene, item: str, is_new: bool) -> list[Layer]:
        """A layer for each affix, from the stem outwards. None at all if one is still in doubt."""
        # While evidence is still coming in, it takes as many stems as an inductive leap does.
        fewest = max(self._parameters.leap_members if is_new else 0, FEWEST_STEMS)
        holding, layers = self._features(scene, item), []
        for side in filter(form.rest, SIDES):
            rests = self._rests_beside(form, side)
            affixes = filter(None, map(self._inventory.affix_of, self._inventory.joining))
            known = {each.spelling for each in affixes if each.side == side}
            for spelling, features, _ in rests.segment(form.rest(side), holding, fewest, known):
                affix = WordPattern(spelling, side=side)
                meant = _essential(features, is_listed=bool(form.listed))
                pattern: Pattern | None = self._pattern(form, side, meant, scene)
                if not meant and not is_new:
                    pattern = self._without_meaning(form, affix, holding)
                elif not (meant and meant <= holding):
                    return []
                if pattern is None or not self._may_add(form, affix, pattern):
                    return []
                layers.append(Layer(affix, pattern))
        return layers

    def _pattern(self, form: Form, side: Side, features: Set[Feature], scene: Scene) -> Pattern:
        head = int(side == "prefix")
        bindings = [moved(each, {0: head}) for each in features if isinstance(each, Binding)]
        marks_role = len(bindings) < len(features)
        pattern = Pattern((), head, "", joined=True, closed=marks_role)
        pattern = pattern.with_bindings(bindings, scene.space)
        stem = self._inventory.meaning(form.stem) or ""
        return evolve(pattern, meaning=self._inventory.widest(stem, pattern.roles(head)))

    def _without_meaning(
        self, form: Form, affix: WordPattern, holding: Set[Feature]
    ) -> Pattern | None:
        """An affix that no context gives a meaning is kept only where nothing is lost by that."""
        shape, head = self._shape(form), int(affix.side == "prefix")
        pattern, listed = Pattern((), head, shape.kind, joined=True), self._listed[shape]
        if len(listed) >= FEWEST_STEMS and affix.spelling == form.prefix + form.suffix:
            # The prior itself says that "books" means what "book" does.
            meanings = (self._inventory.meaning(each.stem) for each in (form, *listed))
            return evolve(pattern, meaning=common_schema(self._inventory, meanings) or shape.kind)
        side: Side = "prefix" if head else "suffix"
        stems = self._rests_beside(form, side).stems.get(form.rest(side), ())
        if form.listed or len(stems) < FEWEST_STEMS:
            return None
        if any(isinstance(feature, str) for feature in holding):
            return evolve(pattern, closed=True)
        return evolve(pattern, unexplained=1 - head) if self._parameters.idle_words else None

    def _may_add(self, form: Form, affix: WordPattern, pattern: Pattern) -> bool:
        """A known affix takes a second meaning only for an unknown word, and never an empty one."""
        inventory, kind = self._inventory, self._shape(form).kind
        names = (name for name in inventory.joining if inventory.affix_of(name) == affix)
        known = [
            p for p in map(inventory.pattern, names) if p and inventory.kind(p.meaning) == kind
        ]
        if known and form.listed:
            return False
        return bool(pattern.bindings) or not any(each.bindings for each in known)

    def _features(self, scene: Scene, item: str) -> set[Feature]:
        return {*scene.facts(item), *scene.roles_filled_by(item), *self._agreement(scene, item)}

    def _agreement(self, scene: Scene, item: str) -> Iterator[Binding]:
        """The constants of an item's fillers, such as the number of an action's agent."""
        inventory = self._inventory
        for role, filler in scene.fillers[item].items():
            declared = inventory.roles(inventory.role_type(scene.concept(item), role))
            for inner, value in scene.fillers[filler].items() if isinstance(filler, str) else ():
                if isinstance(value, Value) and inner in declared:
                    yield Binding(Slot(0, (role, inner)), value)

    def _shape(self, form: Form) -> Shape:
        kind = self._inventory.kind(self._inventory.meaning(form.stem))
        return Shape(kind or "", form.prefix, form.suffix)

    def _rests_beside(self, form: Form, side: Side) -> Rests:
        key = (self._shape(form).kind, side)
        if key not in self._rests:
            self._rests[key] = Rests(side, self._parameters)
        return self._rests[key]


def _essential(features: Set[Feature], is_listed: bool) -> set[Feature]:
    """An affix is about its stem's item rather than the speech act, if it can be.

    The prior lets a word that it lists fill any role in any speech act, so that is no meaning.
    """
    bindings = (each for each in features if isinstance(each, Binding))
    own: set[Feature] = {binding for binding in bindings if binding.slot.owner != DISCOURSE}
    if is_listed:
        return own
    return own.union(f for f in features if isinstance(f, str)) or set(features)


def _attach(inventory: GrowingInventory, layers: Sequence[Layer], kind: str, count: int) -> str:
    """Each affix joins the forms that have as many affixes as come between it and the stem."""
    name = ""
    for affixes, (affix, pattern) in enumerate(layers):
        parts = (
            inventory.add(CategoryPattern(kind, affixes=affixes), 0),
            inventory.add(affix, count),
        )
        constituents = parts[::-1] if pattern.head else parts
        name = inventory.add(evolve(pattern, constituents=constituents), count)
    return name
