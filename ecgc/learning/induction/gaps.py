"""Reading a phrase as a common one with a part elsewhere.

A relative clause or a question then needs one construction, and not one for each kind of clause
and each role in it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecgc.learning.induction.shapes import Branch, Fragment, Path, Shape, Space, Use

ATTESTED = 3
"""How often a head must have been seen with the same dependents, all in their places."""
COMMONER = 2
"""A dependent at the edge is a filler if it stands elsewhere so many times as often."""
AGREED = 0.7
"""The share of a shape's uses that must be readable with a gap."""


class _Step(NamedTuple):
    """A head takes a dependent."""

    shape: Shape
    space: Space


class _Reading(NamedTuple):
    """A phrase with a filler at the position `filler`, and where its gap is."""

    filler: int
    host: Use
    """The top of the steps among which the gap is."""
    step: _Step
    depth: int
    """How many of those steps come after it."""


def find_gaps(sentences: Sequence[Use]) -> None:
    """Put gaps into the sentences' trees, where most uses of a shape call for one."""
    uses = [use for top in sentences for use in top.within() if _is_step(use)]
    tops = filter(_is_last, uses)
    finder = _Finder(Counter(tuple(map(_step, _spine(use))) for use in tops))
    alike: dict[object, list[tuple[Use, _Reading | None]]] = defaultdict(list)
    for use in uses:
        opening = () if _step(use).shape.shared else use.spaces[1][:1]
        alike[use.of, opening].append((use, finder.reading(use)))
    for group in alike.values():
        readings = [(use, reading) for use, reading in group if reading]
        if len(readings) >= max(ATTESTED, AGREED * len(group)):
            for use, reading in readings:
                _rewrite(use, reading)


class _Finder:
    def __init__(self, spines: Counter[tuple[_Step, ...]]) -> None:
        self._spines = spines
        self._without: dict[object, list[tuple[int, _Step, int]]] = defaultdict(list)
        """By some steps and a role: how often each further step has filled that role, and where."""
        for spine, count in spines.items():
            for depth, step in enumerate(spine):
                if count >= ATTESTED and not step.shape.shared:
                    rest = spine[:depth] + spine[depth + 1 :]
                    self._without[rest, _role(step.shape)].append((count, step, depth))

    def reading(self, use: Use) -> _Reading | None:
        """The likeliest way to read a step as a filler and a phrase with a gap."""
        shape = _step(use).shape
        assert shape.head is not None
        head, other = use.parts[shape.head], use.parts[1 - shape.head]
        if not shape.shared:
            least = COMMONER * self._spines[tuple(map(_step, _spine(use)))]
            if _is_step(head) and not _is_step(other) and _is_last(use):
                return self._best(use, 1 - shape.head, head, _role(shape), least)
        elif len(shape.shared) == 1 and not shape.shared[0][1]:
            *path, role = shape.shared[0][0]
            host = _reached(other, tuple(path[1:]))
            if host and path[:1] == [_role(shape)]:
                return self._best(use, shape.head, host, role, 0)
        return None

    def _best(self, use: Use, filler: int, host: Use, role: str, least: int) -> _Reading | None:
        """A gap beside the filler takes the words that are its own, as in *that was eaten*."""
        found = []
        space, is_near = use.spaces[1], host is use.parts[1 - filler]
        for count, step, depth in self._without.get((tuple(map(_step, _spine(host))), role), ()):
            size = len(step.space)
            near = space[len(space) - size :] if filler == 0 else space[:size]
            is_beside = is_near and depth == 0 and step.shape.head == 1 - filler
            has_words = not size or (is_beside and near == step.space)
            if count >= least and has_words and (_step(use).shape.shared or not is_beside):
                found.append(((size, count), _Reading(filler, host, step, depth)))
        return max(found, key=lambda each: each[0])[1] if found else None


def _rewrite(use: Use, reading: _Reading) -> None:
    filler, host, (shape, space), depth = reading
    assert shape.head is not None and isinstance(use.of, Shape)
    below = host
    for _ in range(depth):
        below = below.head or below
    # The use becomes the new step, so that whatever holds it stays right.
    moved = Use(below.of, below.concept, below.parts, below.spaces, below.gap)
    parts = (moved, use.parts[filler]) if shape.head == 0 else (use.parts[filler], moved)
    below.of, below.parts, below.spaces, below.gap = shape, parts, ((), space, ()), 1 - shape.head
    outer = use.spaces[1]
    outer = outer[: len(outer) - len(space)] if filler == 0 else outer[len(space) :]
    meaning = use.of.meaning if use.of.shared else Fragment("part", str(1 - filler))
    use.of, use.spaces = Shape(meaning, 2, extraposed=filler), ((), outer, ())


def _is_step(use: Use) -> bool:
    shape = use.of
    if not isinstance(shape, Shape) or shape.size != 2 or shape.head is None or shape.whole:
        return False
    match shape.meaning.branches:
        case [Branch(role, False, Fragment("part", _, ()))]:
            return bool(role)
    return False


def _is_last(use: Use) -> bool:
    return not (use.parent and use.parent.head is use and _is_step(use.parent))


def _step(use: Use) -> _Step:
    assert isinstance(use.of, Shape)
    return _Step(use.of, use.spaces[1])


def _role(shape: Shape) -> str:
    return shape.meaning.branches[0].role


def _spine(use: Use | None) -> Iterator[Use]:
    """The steps by which a head has taken its dependents, the last first."""
    while use and _is_step(use):
        yield use
        use = use.head


def _reached(use: Use, path: Path) -> Use | None:
    """The phrase that a chain of roles leads to."""
    if not path:
        return use
    for step in _spine(use):
        shape = _step(step).shape
        if _role(shape) == path[0]:
            return _reached(step.parts[shape.head == 0], path[1:])
    return None
