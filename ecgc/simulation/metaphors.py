"""How the facts of a metaphor's source are carried over to its target."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ecgc.compiler.nets import SOURCE, TARGET, Place
from ecgc.simulation.binding import Binding, Slot


class Metaphor(NamedTuple):
    """All the maps of a semspec that lead from one source to one target."""

    name: str
    source: Slot
    target: Slot
    roles: Mapping[Slot, tuple[Slot, str]]
    """For a participant of the source, its counterpart, with the name of that one's role."""
    places: Mapping[str, str]

    def place(self, name: str) -> str | None:
        """What a fact is called in the target. None if it says nothing about the target."""
        return self.places.get(name) if self.places else f"{self.name}.{name}"


class Carried(NamedTuple):
    """A fact about a target: its place, and each participant with the name of its role."""

    place: str
    arguments: list[tuple[Slot, str]]


def metaphors_for(binding: Binding, slot: Slot) -> Iterator[Metaphor]:
    """Those that have a slot as their target, or as their map."""
    by_source: dict[Slot, list[Slot]] = {}
    for instance in dict.fromkeys([slot, *binding.reach(slot, (f"{TARGET}-of",))]):
        if binding.pairs(instance):
            by_source.setdefault(binding.follow(instance, (SOURCE,)), []).append(instance)
    for source, instances in by_source.items():
        roles, places = {}, {}
        for instance in instances:
            for pair in binding.pairs(instance):
                if pair.of_places:
                    places[pair.source[0]] = pair.target[0]
                else:
                    counterpart = binding.follow(instance, pair.target), pair.target[-1]
                    roles[binding.follow(instance, pair.source)] = counterpart
        first = instances[0]
        yield Metaphor(
            binding.type_name(first), source, binding.follow(first, (TARGET,)), roles, places
        )


def carry(
    binding: Binding, slot: Slot, place: Place, metaphors: tuple[Metaphor, ...]
) -> Carried | None:
    """A fact of a net on `slot`, taken over each metaphor in turn. None if one loses it."""
    fact = Carried(place.name, [(binding.follow(slot, path), "") for path in place.arguments])
    for metaphor in metaphors:
        name = metaphor.place(fact.place)
        if name is None or any(each not in metaphor.roles for each, _ in fact.arguments):
            return None
        fact = Carried(name, [metaphor.roles[each] for each, _ in fact.arguments])
    return fact
