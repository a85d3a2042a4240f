"""What a construct has left so far behind that nothing will be added to it.

A meaning pole reaches all that it contains, so closing alone would keep every way of saying too
little about each of its parts, and those multiply.
"""

from collections.abc import Iterable
from typing import NamedTuple

from ecgc.analysis.memo import Memo
from ecgc.features import bits, postorder
from ecgc.generation.outline import Outline
from ecgc.generation.repeats import with_members_as_roles
from ecgc.generation.shapes import Shape
from ecgc.generation.target import Target


class Far(NamedTuple):
    """The target's nodes that are far from a construct's surface, and those not yet whole."""

    nodes: int
    unfinished: int


class Distance:
    """Tells which nodes of the target a construct has left behind.

    A node is near if one template holds both it and a node at the surface of the construct.
    """

    def __init__(self, target: Target, outline: Outline, templates: Iterable[Shape]) -> None:
        self._target, self._outline = target, outline
        self._neighbours = [1 << place for place in range(len(target.labels))]
        for touched in {template.touched for template in templates}:
            for place in bits(touched):
                self._neighbours[place] |= touched
        self.far = Memo(self._far)

    def forsakes(self, shape: Shape, mentioned: int, closed: int) -> bool:
        """Whether a node that has had its constituent is far away, and lacks something."""
        far, target = self.far[shape], self._target
        missing = target.modifiers & ~(closed | shape.touched)
        return bool(mentioned & far.unfinished) or any(
            target.holders[place] & missing and self._outline.confined(place) & missing
            for place in bits(mentioned & far.nodes)
        )

    def _far(self, shape: Shape) -> Far:
        graph, anchors, near = shape.graph, shape.anchors, 0
        for node in postorder([0], lambda n: () if n in anchors else graph.roles(n).values()):
            place = anchors.get(node, -1)
            if place >= 0:
                near |= self._neighbours[place]
                if self._target.modifiers >> place & 1:  # it opens on to what it modifies
                    for filler in self._target.roles[place].values():
                        near |= self._neighbours[filler]
        far = unfinished = shape.touched & ~near
        for node, place in anchors.items():
            if place >= 0 and unfinished >> place & 1 and self._is_whole(shape, node, place):
                unfinished ^= 1 << place
        # What only one node holds can be completed only by way of that node.
        pending = list(bits(unfinished))
        for place in pending:
            holder = self._target.holders[place]
            if holder.bit_count() == 1 and holder & far & ~unfinished:
                unfinished |= holder
                pending += bits(holder)
        return Far(far, unfinished)

    def _is_whole(self, shape: Shape, node: int, place: int) -> bool:
        """It has its concept, its roles and its constants."""
        target, graph = self._target, shape.graph
        roles = with_members_as_roles(graph, node, target.index.sets)
        wanted = target.required[place]
        return (
            target.is_named(graph.types[node], graph.values[node], place)
            and wanted.keys() <= roles.keys()
            and all(
                target.is_named(graph.types[roles[role]], graph.values[roles[role]], filler)
                for role, filler in wanted.items()
                if filler >= target.size
            )
        )
