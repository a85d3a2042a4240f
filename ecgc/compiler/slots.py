"""Every constituent of every usable construction, numbered, and which constructions can fill it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ecgc.compiler.demands import Demand, Demands
from ecgc.compiler.look_alikes import LookAlikes
from ecgc.compiler.model import Construction, Member
from ecgc.features import Graph, Lattice, Unifier, bits, leaf


class Slot(NamedTuple):
    """One constituent of one construction, at its `position` among the constituents."""

    construction: Construction
    position: int
    member: Member


class Slots:
    """The slots of a grammar, and what fills them.

    A set of slots is a bit set. What a construction fills is worked out when it is first asked for.
    """

    def __init__(
        self,
        lattice: Lattice,
        constructions: Mapping[int, Construction],
        phrases: Iterable[Construction] | None = None,
        look_alikes: LookAlikes | None = None,
    ) -> None:
        """Slots are numbered in the order of `phrases`, which by default are all constructions."""
        self._lattice, self._constructions = lattice, constructions
        self._look_alikes = look_alikes
        self.all: list[Slot] = []
        self.first: dict[int, int] = {}
        """The number of each phrasal construction's first slot; the others follow it."""
        self.leading = 0
        """The slots that can hold their construction's first word."""
        self.sole = 0
        """The slots that can hold all of their construction's words."""
        self.kinds: dict[int | None, int] = {}
        """For each slot that `filled_by` has given, the first that asks the same of a filler."""
        self._by_type: dict[int, list[int]] = defaultdict(list)
        self._demands: dict[int, Demands] = {}
        self._filled: dict[int, int] = {}
        self._closures: dict[tuple[int, int], int] = {}
        for construction in constructions.values() if phrases is None else phrases:
            if construction.usable and construction.constituents:
                self._add(construction)

    def _add(self, construction: Construction) -> None:
        self.first[construction.type] = len(self.all)
        presences = (member.presence for member in construction.constituents)
        required = sum(1 << i for i, p in enumerate(presences) if not (p.absent or p.gap))
        for position, member in enumerate(construction.constituents):
            number = len(self.all)
            self.all.append(Slot(construction, position, member))
            if member.presence.local and member.type:
                for head in dict.fromkeys(self._lattice.heads(member.type)):
                    self._by_type[head].append(number)
            if not required & construction.order.earlier[position]:
                self.leading |= 1 << number
            if not required & ~(1 << position):
                self.sole |= 1 << number

    def of(self, type: int) -> int:
        """The bit set of a construction's own slots."""
        one_for_each = (1 << len(self._constructions[type].constituents)) - 1
        return one_for_each << self.first.get(type, 0)

    def filled_by(self, type: int) -> int:
        """The slots whose declared type covers a construction, and that its template fits."""
        if type not in self._filled:
            construction, alike = self._constructions[type], self._look_alikes
            first = alike.first_like(construction) if alike else type
            self._filled[type] = (
                self._fitting(construction) if first == type else self.filled_by(first)
            )
        return self._filled[type]

    def _fitting(self, filler: Construction) -> int:
        lattice, fitting = self._lattice, 0
        for ancestor in lattice.ancestors(filler.type):
            if ancestor not in self._by_type:
                continue
            for demand, slots in self._demands_on(ancestor).worth_trying(filler.template):
                wanted = demand.types[0]
                is_admitted = wanted == ancestor or lattice.admits(wanted, filler.type)
                if is_admitted and self.fits(demand, filler.template):
                    fitting |= slots
        return fitting

    def prepare(self) -> None:
        """Work out what each phrase fills, which nearly any sentence of a wide grammar asks."""
        for type in self.first:
            self.filled_by(type)

    def demand(self, slot: int) -> Graph:
        """What a slot asks of its filler."""
        construction, _, member = self.all[slot]
        unifier = Unifier(self._lattice)
        root = unifier.add(construction.template)
        slot_node = root + construction.template.arcs[0][member.name]
        if member.type in self._lattice.choices:
            unifier.unify(slot_node, unifier.add(leaf(member.type)))
        graph, _ = unifier.freeze(slot_node)
        return graph

    def fits(self, demand: Graph, template: Graph) -> bool:
        """Whether a filler's template unifies with what a slot asks of it."""
        unifier = Unifier(self._lattice)
        return unifier.unify(unifier.add(demand), unifier.add(template))

    def begun_by(self, type: int) -> int:
        """The slots whose filler can be, or can begin with, an instance of a construction."""
        return self.above(self.filled_by(type), self.leading)

    def spanned_by(self, type: int) -> int:
        """The slots whose filler can have just the words of an instance of a construction."""
        return self.above(self.filled_by(type), self.sole)

    def above(self, direct: int, through: int) -> int:
        """Some slots, and those that their constructions fill, going up only `through` some."""
        if (direct, through) not in self._closures:
            reached = new = direct
            while new:
                parents = {self.all[slot].construction.type for slot in bits(new & through)}
                grown = reached
                for parent in parents:
                    grown |= self.filled_by(parent)
                reached, new = grown, grown & ~reached
            self._closures[direct, through] = reached
        return self._closures[direct, through]

    def _demands_on(self, type: int) -> Demands:
        """What the slots of one declared type ask of a filler. Many ask the same."""
        if type not in self._demands:
            demands: dict[bytes, Demand] = {}
            for number in self._by_type[type]:
                demand = self.demand(number)
                key = demand.key()
                _, slots = demands.get(key, (demand, 0))
                demands[key] = demand, slots | 1 << number
                first = self.kinds[slots.bit_length() - 1] if slots else number
                self.kinds.setdefault(number, first)
            self._demands[type] = Demands(self._lattice, list(demands.values()))
        return self._demands[type]
