"""Which constructions can fill a slot, without trying every one in every slot."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from ecgc.compiler import Construction, Member
from ecgc.compiler.census import usable_mask
from ecgc.compiler.compilation import Compilation
from ecgc.compiler.model import Path
from ecgc.features import Graph, Lattice, Unifier, bits, postorder

MISSES = 8
"""After this many fillers have failed, the index rules out what others it can."""
DEPTH, EFFORT = 4, 200
"""How deep, and through how many fillers, to look for a reason that a slot cannot be filled."""

Trail = tuple[tuple[str, int], ...]
"""Constituents, each inside the one before, with their fillers. The last filler clashes."""


def required(member: Member) -> bool:
    """Whether a constituent is always in its place, being neither optional nor a gap."""
    return not member.presence.absent and not member.presence.gap


class FillerSearch:
    """Finds the constructions that can fill a slot. Sets of constructions are bit sets."""

    def __init__(self, compilation: Compilation) -> None:
        self._lattice, self._slots = compilation.scopes.lattice, compilation.slots
        self._constructions = compilation.constructions
        self.usable = usable_mask(self._constructions)
        self._phrasal = sum(1 << type for type in self._slots.first)
        # ICSI's tokens overwrite, so only the fit of bare templates is certain there.
        self._depth = DEPTH if compilation.project.rules == "native" else 0
        self._demands: dict[int, Graph] = {}
        self._satisfiable: set[bytes] = set()
        self._excluded: dict[tuple[Path, int | str], int] = {}
        self._effort = 0
        self._patience = len(self._constructions) // 2
        """The index is built once the misses have cost about as much as it will."""

    def under(self, type: int) -> int:
        """The usable constructions that have a type, or a subtype of it."""
        return self._lattice.below[type] & self.usable

    def demand(self, construction: Construction, position: int) -> Graph:
        """What a construction asks of the filler of its constituent at `position`."""
        slot = self._slots.first[construction.type] + position
        if slot not in self._demands:
            self._demands[slot] = self._slots.demand(slot)
        return self._demands[slot]

    def fits(self, demand: Graph, filler: int) -> bool:
        """Whether the template of the construction `filler` unifies with a demand."""
        return self._slots.fits(demand, self._constructions[filler].template)

    def fitting(self, demand: Graph, among: int = -1) -> Iterator[int]:
        """The constructions whose templates unify with a slot's demand, words first."""
        candidates, misses, narrowed = self.under(demand.types[0]) & among, 0, False
        while candidates:
            words = candidates & ~self._phrasal
            filler = (words or candidates).bit_length() - 1
            candidates ^= 1 << filler
            if self.fits(demand, filler):
                yield filler
                continue
            misses += 1
            self._patience -= 1
            if misses >= MISSES and self._patience < 0 and not narrowed:
                candidates, narrowed = candidates & ~self._ruled_out(demand), True

    def obstacle(self, construction: Construction, position: int) -> Trail | None:
        """Why nothing can fill a slot: a clash with one filler, or with what must fill that one."""
        self._effort = EFFORT
        name = construction.constituents[position].name
        return self._obstacle(name, self.demand(construction, position), (), self._depth) or None

    def _obstacle(
        self, name: str, demand: Graph, pending: tuple[bytes, ...], depth: int
    ) -> Trail | None:
        """None if the demand may be met. The trail is empty if it only leads round in a circle."""
        key, candidates = demand.key(), self.under(demand.types[0])
        if key in self._satisfiable or not candidates:
            return None
        if key in pending:
            return ()
        trail: Trail = ()
        for filler in self.fitting(demand):
            inner = self._obstacle_inside(demand, filler, (*pending, key), depth)
            if inner is None:
                self._satisfiable.add(key)
                return None
            trail = trail or (((name, filler), *inner) if inner else ())
            candidates ^= 1 << filler
        return trail or tuple((name, filler) for filler in islice(bits(candidates), 1))

    def _obstacle_inside(
        self, demand: Graph, filler: int, pending: tuple[bytes, ...], depth: int
    ) -> Trail | None:
        construction = self._constructions[filler]
        self._effort -= 1
        if not construction.constituents or depth <= 0 or self._effort < 0:
            return None
        unifier = Unifier(self._lattice)
        root = unifier.add(demand)
        unifier.unify(root, unifier.add(construction.template))
        for position, member in enumerate(construction.constituents):
            node = unifier.follow(root, member.name)
            if node is None or not required(member):
                continue
            inner, _ = unifier.freeze(node)
            own = self.demand(construction, position)
            trail = None if inner == own else self._obstacle(member.name, inner, pending, depth - 1)
            # A slot that nothing fills in any context is reported on its own.
            if trail is not None and self._obstacle(member.name, own, (), depth - 1) is None:
                return trail
        return None

    def _ruled_out(self, demand: Graph) -> int:
        """The constructions that have another type or value at one of a demand's paths."""
        excluded = 0
        for key in _contents(demand, self._lattice):
            if key not in self._excluded:
                self._excluded[key] = self._clashing(*key)
            excluded |= self._excluded[key]
        return excluded

    def _clashing(self, path: Path, content: int | str) -> int:
        column = self._index.get((path, isinstance(content, str)))
        if column is None or self._lattice.marked == -1:  # `#` lets unrelated types unify
            return 0
        if isinstance(content, str):
            return column.everyone & ~column.holders.get(content, 0)
        related = self._related(content, len(column.holders))
        if 0 < len(related) < len(column.holders):
            return column.everyone & ~sum(column.holders.get(type, 0) for type in related)
        below = self._lattice.below
        return sum(
            holders
            for type, holders in column.holders.items()
            if isinstance(type, int) and not below[type] & below[content]
        )

    def _related(self, type: int, most: int) -> list[int]:
        """The types that share a subtype with one, unless they are surely more than `most`."""
        below = self._lattice.below[type]
        if below.bit_count() > most:
            return []
        return postorder(bits(below), self._lattice.parents.__getitem__)

    @cached_property
    def _index(self) -> dict[tuple[Path, bool], "_Column"]:
        """For the types and for the values at each path, which constructions have which."""
        index: dict[tuple[Path, bool], _Column] = defaultdict(_Column)
        for type in bits(self.usable):
            template = self._constructions[type].template
            for path, content in _contents(template, self._lattice):
                if isinstance(content, int) and self._lattice.is_derived(content):
                    content = self._lattice.parts(content)[0]
                column = index[path, isinstance(content, str)]
                column.holders[content] |= 1 << type
                column.everyone |= 1 << type
        return dict(index)


class _Column:
    def __init__(self) -> None:
        self.holders: dict[int | str, int] = defaultdict(int)
        self.everyone = 0


def _contents(graph: Graph, lattice: Lattice) -> Iterator[tuple[Path, int | str]]:
    """The decided types and values outside sets, each at the shortest path to each arc."""
    paths: dict[int, Path] = {0: ()}
    for node in range(len(graph.types)):
        for role, target in graph.roles(node).items() if node in paths else ():
            if graph.types[target] in lattice.member_types:
                continue
            path = (*paths[node], role)
            paths.setdefault(target, path)
            type, value = graph.types[target], graph.values[target]
            if type and type not in lattice.choices:
                yield path, type
            if value is not None:
                yield path, value
