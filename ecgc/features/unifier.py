"""Unification: union-find over graphs laid end to end. Nothing is copied until it has succeeded."""

from collections.abc import Mapping, Set
from sys import maxsize

from ecgc.features.graph import CLASH, NO_ARCS, UNTYPED, Arcs, Graph, leaf
from ecgc.features.lattice import Lattice
from ecgc.features.sets import with_members

UNFOLDINGS = 64
"""How often one unification may give a template to a node that a template has just brought in.
Recursive types could otherwise unfold for ever."""


class Unifier:
    """A scratch area in which graphs are laid side by side and their nodes are merged.

    After a failed unification it is good only for finding out why.
    """

    __slots__ = ("arcs", "failure", "forward", "lattice", "types", "values")

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.types: list[int] = []
        self.values: list[str | None] = []
        self.arcs: list[Arcs] = []
        self.forward: dict[int, int] = {}
        self.failure = (0, 0)

    def add(self, graph: Graph) -> int:
        """Bring in an instance of a graph, and return its root."""
        root = len(self.types)
        self.types += graph.types
        self.values += graph.values
        self.arcs += graph.arcs
        return root

    def copy(self) -> "Unifier":
        """A plain unifier in the same state, to try something on."""
        twin = Unifier(self.lattice)
        twin.types, twin.values, twin.arcs = self.types[:], self.values[:], self.arcs[:]
        twin.forward = dict(self.forward)
        return twin

    def find(self, node: int) -> int:
        """The node that now stands for this one and for all that were merged with it."""
        forward = self.forward
        while node in forward:
            node = forward[node]
        return node

    def follow(self, node: int, role: str) -> int | None:
        """The node that a role leads to, or None if the node lacks that role."""
        node = self.find(node)
        distance = self.arcs[node].get(role)
        return None if distance is None else self.find(node + distance)

    def link(self, node: int, role: str, target: int) -> None:
        """Give a node a role that leads to `target`, in place of any of that name."""
        node = self.find(node)
        self.arcs[node] = {**self.arcs[node], role: target - node}

    def has_sets(self) -> bool:
        """Whether any of its nodes is a set."""
        sets = self.lattice.member_types
        return bool(sets) and not sets.keys().isdisjoint(self.types)

    def include(self, members: int, member: int, key: str = "") -> bool:
        """Add a node to a set, and give it the members' type. A constant has a `key`."""
        members = self.find(members)
        known = self.follow(members, key)
        if known is not None:
            return self.unify(known, member)
        self.arcs[members] = with_members(self.arcs[members], [(key, member - members)])
        return self.unify(member, self.add(leaf(self.lattice.member_types[self.types[members]])))

    def unify(self, receiver: int, giver: int) -> bool:
        """Merge `giver` into `receiver`, with all below them. False if they clash."""
        bare: list[int] = []
        size = len(self.types)
        return self._merge(receiver, giver, bare) and (not bare or self._expand(bare, size))

    def expand(self, node: int) -> bool:
        """Unify a node with the template of its type."""
        return self._expand([node], len(self.types))

    def template_of(self, type: int) -> Graph | None:
        """What a node of a declared type must satisfy, if anything."""
        return self.lattice.templates.get(type)

    def _expand(self, bare: list[int], size: int) -> bool:
        lattice, unfoldings = self.lattice, 0
        while bare:
            node = self.find(bare.pop())
            unfoldings += node >= size
            if node >= size and unfoldings > UNFOLDINGS:
                continue
            type = self.types[node] = lattice.settled(self.types[node])
            for part in lattice.parts(type):
                template = self.template_of(part)
                if template and not self._merge(node, self.add(template), bare):
                    return False
        return True

    def _merge(self, receiver: int, giver: int, bare: list[int]) -> bool:
        """Merge two nodes and all below them. Those that now lack their template go in `bare`."""
        types, values, arcs, forward = self.types, self.values, self.arcs, self.forward
        meets, templates = self.lattice.meets, self.lattice.templates
        pairs = [(receiver, giver)]
        for a, b in pairs:
            while a in forward:
                a = forward[a]
            while b in forward:
                b = forward[b]
            if a == b:
                continue
            type_a, type_b = types[a], types[b]
            try:
                type = meets[type_a][type_b]
            except KeyError:
                type = self._meet(a, b, pairs)
            arcs_a, arcs_b = arcs[a], arcs[b]
            value, value_b = values[a], values[b]
            if value is None:
                value = value_b
            if type == CLASH or (
                value is not None and (arcs_a or arcs_b or (value_b not in (None, value)))
            ):
                if not self._tolerate(a, b):
                    return False
                forward[b] = a
                types[a], values[a] = type_a if arcs_a else UNTYPED, None
                continue
            forward[b] = a
            types[a] = type
            values[a] = value
            if arcs_b:
                gained = None
                for role, distance in arcs_b.items():
                    if role in arcs_a:
                        pairs.append((a + arcs_a[role], b + distance))
                    else:
                        if gained is None:
                            arcs[a] = gained = dict(arcs_a)
                        gained[role] = b + distance - a
            if (
                type
                and templates
                and (arcs_a or arcs_b or value is not None)
                and not (arcs_a and type == type_a)
                and not (arcs_b and type == type_b)
            ):
                bare.append(a)
        return True

    def _meet(self, a: int, b: int, pairs: list[tuple[int, int]]) -> int:
        """The type of two nodes, where the table lacks it. Sets and choices need more than that."""
        type = self.lattice.meet(self.types[a], self.types[b])
        if type in self.lattice.member_types:
            return self._unite(a, b, type, pairs)
        if type in self.lattice.choices and self.lattice.choices[type].limits_values:
            return self._choose_value(a, b, type, pairs)
        return type

    def _choose_value(self, a: int, b: int, type: int, pairs: list[tuple[int, int]]) -> int:
        """Hold two nodes to the strings that their type allows. A last one becomes the value."""
        lattice, values = self.lattice, self.values
        choice = lattice.choices[type]
        value = values[b] if values[a] is None else values[a]
        if self.arcs[a] or self.arcs[b]:
            fits = choice.values is None
        elif value is not None:
            fits = choice.allows(value)
        elif choice.values and len(choice.values) == 1:
            fits, values[a] = True, min(choice.values)
        else:
            # A type with roles can take no string, which its template will show.
            templates = (lattice.templates.get(part) for part in lattice.parts(type))
            pairs += [(a, self.add(each)) for each in templates if each and each.arcs[0]]
            return type
        return lattice.type_of(choice.of_types_only()) if fits else CLASH

    def _unite(self, a: int, b: int, type: int, pairs: list[tuple[int, int]]) -> int:
        """Move the members of `b` to `a`. What has yet to be merged for that goes in `pairs`."""
        arcs = self.arcs
        for node in (a, b):
            if self.types[node] != type:
                narrower = leaf(self.lattice.member_types[type])
                pairs += [(node + distance, self.add(narrower)) for distance in arcs[node].values()]
        before = arcs[a]
        arcs[a] = with_members(before, [(key, b + d - a) for key, d in arcs[b].items()])
        arcs[b] = NO_ARCS
        pairs += [(a + d, a + arcs[a][key]) for key, d in before.items() if d != arcs[a][key]]
        return type

    def give_up(self, node: int) -> bool:
        """No alternative of a node's type can hold. False, unless clashes are tolerated."""
        if not self._tolerate(node, node):
            return False
        self.types[node] = self.lattice.parts(self.types[node])[0]
        return True

    def _tolerate(self, receiver: int, giver: int) -> bool:
        """Two nodes clash. A subclass may choose to go on, with neither simple value."""
        self.failure = receiver, giver
        return False

    def freeze(
        self,
        root: int = 0,
        visible: Mapping[int, Set[str] | None] | None = None,
        spared: Set[str] = frozenset(),
        depth: int = maxsize,
    ) -> tuple[Graph, dict[int, int]]:
        """What `root` reaches, numbered so that equal structures are equal, and the new numbers.

        To keep less, give a `depth`, and for each type its `visible` roles, or None for all of
        them. The root keeps its `spared` roles too.
        """
        types, values, arcs, forward = self.types, self.values, self.arcs, self.forward
        order = [self.find(root)]
        numbers = {order[0]: 0}
        new_arcs: list[Arcs] = []
        size = level_end = 1
        for number, node in enumerate(order):
            old = arcs[node]
            if not old:
                new_arcs.append(NO_ARCS)
                continue
            if number >= level_end:
                depth, level_end = depth - 1, size
            kept = None if visible is None else visible[types[node]]
            if kept is not None and not number:
                kept = kept | spared
            new = {}
            if depth > 0:
                for role in sorted(old if kept is None else old.keys() & kept):
                    target = node + old[role]
                    while target in forward:
                        target = forward[target]
                    found = numbers.setdefault(target, size)
                    new[role] = found - number
                    if found == size:
                        order.append(target)
                        size += 1
            new_arcs.append(new)
        return Graph([types[n] for n in order], [values[n] for n in order], new_arcs), numbers
