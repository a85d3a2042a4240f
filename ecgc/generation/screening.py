"""A cheap test that spares most unifications."""

from typing import NamedTuple

from ecgc.analysis.memo import Memo
from ecgc.generation.shapes import Shape
from ecgc.generation.target import Target

DEPTH = 3
WIDTH = 32
"""The bits for one path. Contents that share a bit only go unnoticed."""


class Fingerprint(NamedTuple):
    """The anchors and values near a node. Two clash if one `has` what the other `bars`."""

    has: int
    bars: int


class Screen:
    """Sums up shapes as bit sets, which show at once that most fillers cannot fit a slot."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._paths: dict[tuple[str, ...], int] = {}
        self._contents: dict[int | str, int] = {}
        self.prints = Memo(self._print)
        """For a shape and one of its slots, or None for the construct itself."""

    def _print(self, key: tuple[Shape, str | None]) -> Fingerprint:
        shape, slot = key
        target, graph = self._target, shape.graph
        has = bars = 0
        pending: list[tuple[int, tuple[str, ...]]] = [(graph.arcs[0][slot] if slot else 0, ())]
        for node, path in pending:
            content = shape.anchors.get(node, graph.values[node])
            if content is None:
                if len(path) < DEPTH and graph.types[node] not in target.index.sets:
                    pending += [(to, (*path, role)) for role, to in graph.roles(node).items()]
                continue
            if isinstance(content, int) and content >= target.size:
                content = target.labels[content]
            start = WIDTH * self._paths.setdefault(path, len(self._paths))
            own = 1 << self._contents.setdefault(content, len(self._contents)) % WIDTH
            has |= own << start
            bars |= ((1 << WIDTH) - 1 ^ own) << start
        return Fingerprint(has, bars)
