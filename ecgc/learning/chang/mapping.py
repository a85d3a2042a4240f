"""Relational mapping (thesis 6.2.2): a word order and a relation that link the same constructs."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple

from attrs import evolve

from ecgc.analysis import Construct
from ecgc.learning.chang.comprehension import Comprehension
from ecgc.learning.chang.counting import fill
from ecgc.learning.chang.entries import constituent_name
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.lifting import lifted
from ecgc.learning.chang.operations import Kind, Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import Pattern
from ecgc.learning.chang.scenes import Referent
from ecgc.learning.inventory import OWN, Binding, Slot


class Isomorphism(IntEnum):
    """The patterns of figure 6.6 and the one other path of two steps, the most direct first."""

    STRICT = 1
    SHARED_FILLER = 2
    SIBLING_FILLERS = 3
    FILLER_OF_FILLER = 4


class Mapping(NamedTuple):
    """A pattern that would account for a relation between two constructs."""

    isomorphism: Isomorphism
    pair: tuple[Construct, Construct]
    pattern: Pattern


class Anchor(NamedTuple):
    """A construct, taken to refer to one context item."""

    construct: Construct
    referent: str


def relational_mappings(
    inventory: GrowingInventory, heard: Comprehension, parameters: Parameters
) -> Iterator[Mapping]:
    """The most direct mapping of each two root constructs with nothing meaningful between them.

    A pair that can be related in two ways is left out, since a guess would often be wrong.
    """
    relations = Relations(inventory, heard)
    roots = [root for root in heard.analysis.roots if any(heard.referents[root])]
    for pair in pairwise(roots):
        options = (relations.anchors(root) for root in pair)
        found = [
            (mapping, anchors)
            for anchors in product(*options)
            if anchors[0].referent != anchors[1].referent
            for mapping in relations.between(*anchors)
            if mapping.isomorphism is Isomorphism.STRICT or parameters.path_distance > 2
        ]
        direct = min((mapping.isomorphism for mapping, _ in found), default=None)
        found = [each for each in found if each[0].isomorphism == direct]
        focus = heard.scene.discourse_roles.get(parameters.focus)
        salient = {m for m, anchors in found if any(a.referent == focus for a in anchors)}
        rivals = salient or {mapping for mapping, _ in found}
        if len(rivals) == 1:
            yield rivals.pop()


class Relations:
    """The links in the context that an analysis has not accounted for."""

    def __init__(self, inventory: GrowingInventory, heard: Comprehension) -> None:
        self._inventory, self._heard, self._scene = inventory, heard, heard.scene
        nodes = heard.analysis.nodes
        self._meanings = {c: nodes[c.node].roles.get("m", 0) for c in heard.referents}
        self.spoken: set[Referent] = {r[0] for r in heard.referents.values() if len(r) == 1}
        """The items that some construct can only be about."""

    def anchors(self, construct: Construct) -> list[Anchor]:
        """A vague word is not about what another word names, if it can be about something else."""
        options = [referent for referent in self._heard.referents[construct] if referent]
        free = [referent for referent in options if referent not in self.spoken]
        return [Anchor(construct, referent) for referent in free or options]

    def between(self, a: Anchor, b: Anchor) -> Iterator[Mapping]:
        """Every mapping that links two constructs, which come in this order."""
        pair = (a, b)
        for head in (0, 1):
            yield from self._fillers(pair, head)
        yield from self._shared_filler(pair)
        yield from self._sibling_fillers(pair)

    def _fillers(self, pair: tuple[Anchor, Anchor], head: int) -> Iterator[Mapping]:
        """One fills a role of the other, or a role of an unspoken filler of the other."""
        wanted, scene = pair[1 - head].referent, self._scene
        for role, filler in self.open_roles(pair[head]).items():
            if filler == wanted:
                binding = Binding(Slot(head, (role,)), Slot(1 - head))
                yield self._mapping(Isomorphism.STRICT, pair, head, binding)
            elif filler not in self.spoken:
                declared = self._inventory.role_type(self.schema(pair[head].construct), role)
                for inner in self._inventory.roles(declared):
                    if scene.fillers[filler].get(inner) == wanted:
                        binding = Binding(Slot(head, (role, inner)), Slot(1 - head))
                        yield self._mapping(Isomorphism.FILLER_OF_FILLER, pair, head, binding)

    def schema(self, construct: Construct) -> str | None:
        """That of a construct's meaning, which its head may make narrower than declared."""
        found = self._heard.analysis.nodes[self._meanings[construct]].type
        return (
            found if found in self._inventory.schemas else self._inventory.meaning(construct.name)
        )

    def _shared_filler(self, pair: tuple[Anchor, Anchor]) -> Iterator[Mapping]:
        """Each has a role with the same filler. The head is the one that the context has first."""
        order = list(self._scene.fillers)
        head = int(order.index(pair[1].referent) < order.index(pair[0].referent))
        ours, theirs = self.open_roles(pair[head], bound=True), self.open_roles(pair[1 - head])
        declared = self._inventory.roles(self._inventory.meaning(pair[1 - head].construct.name))
        for (role, filler), (other, same) in product(ours.items(), theirs.items()):
            if filler == same and other in declared:
                binding = Binding(Slot(head, (role,)), Slot(1 - head, (other,)))
                yield self._mapping(Isomorphism.SHARED_FILLER, pair, head, binding)

    def _sibling_fillers(self, pair: tuple[Anchor, Anchor]) -> Iterator[Mapping]:
        """Both fill roles of an item that no word expresses, which becomes the meaning."""
        scene = self._scene
        for item, fillers in scene.fillers.items():
            concept = scene.concept(item)
            if item not in (*self.spoken, scene.discourse) and concept in self._inventory.schemas:
                roles = {fillers.get(role): role for role in self._inventory.roles(concept)}
                if all(anchor.referent in roles for anchor in pair):
                    slots = (Slot(OWN, (roles[anchor.referent],)) for anchor in pair)
                    bindings = (Binding(slot, Slot(i)) for i, slot in enumerate(slots))
                    yield self._mapping(Isomorphism.SIBLING_FILLERS, pair, concept, *bindings)

    def open_roles(self, anchor: Anchor, bound: bool = False) -> dict[str, str]:
        """The roles that the context fills with an item and, unless `bound`, no construct does.

        Of roles that the schema identifies, the last declared stands for all: the most specific.
        """
        nodes = self._heard.analysis.nodes[self._meanings[anchor.construct]].roles
        fillers, taken = self._scene.fillers[anchor.referent], {*self._meanings.values()}
        items = {role: filler for role, filler in fillers.items() if isinstance(filler, str)}
        by_node = {
            nodes[role]: (role, items[role])
            for role in self._inventory.roles(self.schema(anchor.construct))
            if role in nodes and role in items
        }
        return dict(each for node, each in by_node.items() if bound or node not in taken)

    def _mapping(
        self,
        kind: Isomorphism,
        pair: tuple[Anchor, Anchor],
        head: int | str | None,
        *bindings: Binding,
    ) -> Mapping:
        """In place of a head there may be the schema of a new instance."""
        a, b = (anchor.construct for anchor in pair)
        meets = frozenset([0] if self._heard.touch(a, b) else [])
        names = tuple(self._inventory.represented(each.name) for each in (a, b))
        pattern = Pattern(names, None, str(head), frozenset(bindings), meets)
        if isinstance(head, int):
            pattern = self.headed(pattern, head, pair[head].construct)
        return Mapping(kind, (a, b), pattern)

    def headed(self, pattern: Pattern, head: int, construct: Construct) -> Pattern:
        """With the meaning that its head declares, narrowed if that lacks some of the roles."""
        inventory, roles = self._inventory, pattern.roles(head)
        meaning = inventory.meaning(pattern.constituents[head])
        if not roles <= {*inventory.roles(meaning)}:
            meaning = inventory.widest(self.schema(construct) or "", roles)
        return evolve(pattern, head=head, meaning=meaning or "")


def adding(
    kind: Kind, sources: Sequence[str], pattern: Pattern, count: float, lift: bool
) -> Operation:
    """The operation that adds a pattern."""
    perform = partial(add, pattern=pattern, count=count, lift=lift)
    return Operation(kind, tuple(sources), perform, hearings=count)


def add(inventory: GrowingInventory, pattern: Pattern, count: float, lift: bool = False) -> str:
    """Add a pattern whose constituents have each been seen to fill it once."""
    general = lifted(inventory, pattern) if lift else pattern
    is_new = inventory.name_of(general) is None
    name = inventory.add(general, count)
    for position, filler in enumerate(pattern.constituents if is_new else ()):
        if inventory[filler].usable:
            fill(inventory[name], constituent_name(position), inventory[filler].type, 1)
    return name
