"""The token game, with a clock."""

import heapq
from collections.abc import Iterator, Mapping
from random import Random

from attrs import Factory, define

from ecgc.analysis import Analysis
from ecgc.compiler.nets import Net, Place, Transition
from ecgc.simulation.binding import Binding, Slot
from ecgc.simulation.results import Fact, Firing, Outcome, Process

STEPS = 1000


def run(
    analysis: Analysis, world: Mapping[Fact, int] = {}, seed: int = 0, steps: int = STEPS
) -> Outcome:
    """Run the nets that simulate an analysis's meaning, until nothing more can fire."""
    return _Engine(Binding(analysis, world), world, Random(seed)).run(steps)


@define(eq=False)
class _Process:
    net: Net
    slot: Slot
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
    waiting: list[tuple[Net, Slot]] = Factory(list)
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

    def run(self, steps: int) -> Outcome:
        meaning = self._binding.meaning()
        for net in self._binding.nets_for(meaning):
            self._open(net, meaning, None)
        while True:
            if self._due and self._due[0][0] <= self._now:
                _, number = heapq.heappop(self._due)
                self._end(self._firings[number])
                continue
            enabled = list(self._enabled())
            if enabled:
                if len(self._firings) >= steps:
                    return self._outcome(finished=False)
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
                return self._outcome(finished=True)

    def _open(self, net: Net, slot: Slot, caller: _Firing | None) -> None:
        binding, transitions = self._binding, net.transitions.values()
        for place, tokens in net.places.items():
            if place.arguments and tokens:
                binding.recognize(slot, place, self._world)
        places = [*net.places, *(place for each in transitions for _, place in each.arcs)]
        facts = {place: binding.fact(slot, place) for place in places if place.arguments}
        for place, tokens in net.places.items():
            # What is known of the world, even that something is false, outranks an assumption.
            if place.arguments and tokens and facts[place] not in self._world:
                self._before[facts[place]] = self._world[facts[place]] = tokens
        own = {place.name: tokens for place, tokens in net.places.items() if not place.arguments}
        allowed = [
            each
            for each in transitions
            if each.weight and all(binding.passes(slot, t) == ok for t, ok in each.tests.items())
        ]
        depth = caller.process.depth + 1 if caller else 0
        self._processes.append(_Process(net, slot, caller, depth, own, facts, allowed))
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
                firing.waiting += ((net, slot) for net in self._binding.nets_for(slot, name))
        self._go_on(firing)

    def _go_on(self, firing: _Firing) -> None:
        if firing.waiting:
            self._open(*firing.waiting.pop(0), firing)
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

    def _outcome(self, finished: bool) -> Outcome:
        processes = tuple(
            Process(
                each.net.name,
                self._binding.name(each.slot),
                each.depth,
                {place: tokens for place, tokens in each.own.items() if tokens},
            )
            for each in self._processes
        )
        firings = tuple(
            Firing(f.start, f.end, f.process.depth, f.process.net.name, f.transition.name)
            for f in self._firings
        )
        return Outcome(processes, firings, self._before, self._world, finished)
