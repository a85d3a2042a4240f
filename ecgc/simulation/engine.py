"""The token game, with a clock."""

import heapq
from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from attrs import Factory, define

from ecgc.analysis import Analysis
from ecgc.compiler.nets import Net, Place, Test, Transition
from ecgc.simulation.binding import Binding, Slot
from ecgc.simulation.metaphors import Metaphor, carry, metaphors_for
from ecgc.simulation.results import Execution, Fact, Firing, Process

STEPS = 1000
FIGURATIVE = "\0"
"""Begins the name of a fact that holds only in a metaphor's source, and so is never reported."""


def run(
    analysis: Analysis, world: Mapping[Fact, int] = {}, seed: int = 0, steps: int = STEPS
) -> Execution:
    """Run the nets that simulate an analysis's meaning, until nothing more can fire."""
    return _Engine(Binding(analysis, world), world, Random(seed)).run(steps)


class _Call(NamedTuple):
    net: Net
    slot: Slot
    metaphors: tuple[Metaphor, ...]
    """Those within whose sources it runs, from the inside out."""


@define(eq=False)
class _Process:
    net: Net
    slot: Slot
    metaphors: tuple[Metaphor, ...]
    caller: "_Firing | None"
    depth: int
    own: dict[str, int]
    facts: dict[Place, Fact]
    allowed: list[Transition]
    """The transitions whose tests of the semspec pass."""
    busy: set[str] = Factory(set)


@define(eq=False)
class _Firing:
    number: int
    process: _Process
    transition: Transition
    start: float
    end: float | None = None
    waiting: list[_Call] = Factory(list)
    """The nets that it has yet to run."""


class _Engine:
    def __init__(self, binding: Binding, world: Mapping[Fact, int], random: Random) -> None:
        self._binding, self._random = binding, random
        self._before, self._world = dict(world), dict(world)
        self._processes: list[_Process] = []
        self._live: list[_Process] = []
        self._firings: list[_Firing] = []
        self._due: list[tuple[float, int]] = []
        """A heap of the times at which firings end, each with the firing's number."""
        self._now = 0.0

    def run(self, steps: int) -> Execution:
        for call in self._calls(self._binding.meaning(), None, ()):
            self._open(call, None)
        while True:
            if self._due and self._due[0][0] <= self._now:
                _, number = heapq.heappop(self._due)
                self._end(self._firings[number])
                continue
            enabled = list(self._enabled())
            if enabled:
                if len(self._firings) >= steps:
                    return self._execution(finished=False)
                weights = [transition.weight for _, transition in enabled]
                process, transition = self._random.choices(enabled, weights)[0]
                self._begin(process, transition)
                continue
            idle = [each for each in self._live if each.caller and not each.busy]
            if idle:
                self._close(idle[-1])
            elif self._due:
                self._now = self._due[0][0]
            else:
                return self._execution(finished=True)

    def _calls(self, slot: Slot, name: str | None, within: tuple[Metaphor, ...]) -> list[_Call]:
        """The nets that simulate a slot: those of its metaphors' sources, or else its own."""
        calls: list[_Call] = []
        for metaphor in metaphors_for(self._binding, slot) if name is None else ():
            if metaphor not in within:
                calls += self._calls(metaphor.source, None, (metaphor, *within))
        is_source = bool(within) and within[0].source == slot
        nets = self._binding.nets_for(slot, name, implied=is_source)
        return calls or [_Call(net, slot, within) for net in nets]

    def _recognize(self, call: _Call, place: Place) -> None:
        carried = carry(self._binding, call.slot, place, call.metaphors)
        if carried:
            slots = [slot for slot, _ in carried.arguments]
            self._binding.recognize(carried.place, slots, self._world)

    def _fact(self, call: _Call, place: Place) -> Fact:
        if not call.metaphors:
            return self._binding.fact(call.slot, place)
        carried = carry(self._binding, call.slot, place, call.metaphors)
        if carried:
            names = (self._binding.name(slot, role) for slot, role in carried.arguments)
            return Fact(carried.place, tuple(names))
        slots = (self._binding.follow(call.slot, path) for path in place.arguments)
        return Fact(FIGURATIVE + place.name, tuple(map(str, slots)))

    def _passes(self, call: _Call, test: Test) -> bool:
        """A source is presented as its target is: as past, say, or as denied."""
        slots = [call.slot]
        for metaphor in call.metaphors:
            if metaphor.source == slots[-1]:
                slots.append(metaphor.target)
        return any(self._binding.passes(slot, test) for slot in slots)

    def _open(self, call: _Call, caller: _Firing | None) -> None:
        net, transitions = call.net, call.net.transitions.values()
        for place, tokens in net.places.items():
            if place.arguments and tokens:
                self._recognize(call, place)
        places = [*net.places, *(place for each in transitions for _, place in each.arcs)]
        facts = {place: self._fact(call, place) for place in places if place.arguments}
        for place, tokens in net.places.items():
            # What is known of the world, even that something is false, outranks an assumption.
            if place.arguments and tokens and facts[place] not in self._world:
                self._before[facts[place]] = self._world[facts[place]] = tokens
        own = {place.name: tokens for place, tokens in net.places.items() if not place.arguments}
        allowed = [
            each
            for each in transitions
            if each.weight and all(self._passes(call, t) == ok for t, ok in each.tests.items())
        ]
        depth = caller.process.depth + 1 if caller else 0
        self._processes.append(_Process(*call, caller, depth, own, facts, allowed))
        self._live.append(self._processes[-1])

    def _close(self, process: _Process) -> None:
        assert process.caller
        self._live.remove(process)
        self._go_on(process.caller)

    def _enabled(self) -> Iterator[tuple[_Process, Transition]]:
        for process in self._live:
            for transition in process.allowed:
                if transition.name not in process.busy and self._is_enabled(process, transition):
                    yield process, transition

    def _is_enabled(self, process: _Process, transition: Transition) -> bool:
        # Two places can be one fact, as when both roles have the same filler.
        taken: dict[Fact | Place, int] = {}
        for (kind, place), count in transition.arcs.items():
            key = process.facts.get(place, place)
            if kind == "takes":
                count = taken[key] = taken.get(key, 0) + count
            tokens = self._world.get(key, 0) if isinstance(key, Fact) else process.own[key.name]
            if kind != "gives" and (tokens >= count) == (kind == "unless"):
                return False
        return True

    def _begin(self, process: _Process, transition: Transition) -> None:
        firing = _Firing(len(self._firings), process, transition, self._now)
        self._firings.append(firing)
        process.busy.add(transition.name)
        self._move(process, transition.places("takes"), -1)
        for path, name in transition.runs:
            for slot in self._binding.reach(process.slot, path):
                firing.waiting += self._calls(slot, name, process.metaphors)
        self._go_on(firing)

    def _go_on(self, firing: _Firing) -> None:
        if firing.waiting:
            self._open(firing.waiting.pop(0), firing)
        else:
            end = max(self._now, firing.start + firing.transition.lasts)
            heapq.heappush(self._due, (end, firing.number))

    def _end(self, firing: _Firing) -> None:
        firing.end = self._now
        firing.process.busy.remove(firing.transition.name)
        self._move(firing.process, firing.transition.places("gives"), +1)

    def _move(self, process: _Process, counts: Mapping[Place, int], sign: int) -> None:
        for place, count in counts.items():
            fact = process.facts.get(place)
            if fact:
                self._world[fact] = self._world.get(fact, 0) + sign * count
            else:
                process.own[place.name] += sign * count

    def _subject(self, process: _Process) -> str:
        """A metaphor's source is no individual, so it goes by its type."""
        if any(metaphor.source == process.slot for metaphor in process.metaphors):
            return self._binding.type_name(process.slot)
        return self._binding.name(process.slot)

    def _execution(self, finished: bool) -> Execution:
        processes = tuple(
            Process(
                each.net.name,
                self._subject(each),
                each.depth,
                {place: tokens for place, tokens in each.own.items() if tokens},
            )
            for each in self._processes
        )
        firings = tuple(
            Firing(f.start, f.end, f.process.depth, f.process.net.name, f.transition.name)
            for f in self._firings
        )
        return Execution(
            processes, firings, _literal(self._before), _literal(self._world), finished
        )


def _literal(world: Mapping[Fact, int]) -> dict[Fact, int]:
    return {fact: n for fact, n in world.items() if not fact.name.startswith(FIGURATIVE)}
