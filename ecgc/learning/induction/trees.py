"""The phrase structure that an anchored meaning gives its sentence.

Each node's phrase holds its own word and its dependents' phrases. A dependent that stands apart
from the rest moves up to the first phrase that it is next to.
"""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum

from attrs import define

from ecgc.learning.induction.examples import TOP, Example

NOTHING = ""
"""The parent of the top."""


class Side(Enum):
    """Where a marker belongs: a word that comes and goes without changing the phrase around it."""

    NEXT = 1
    PREVIOUS = -1
    EDGE = 0


@define(eq=False)
class Leaf:
    """A word of the sentence, with the node that it stands for."""

    position: int
    node: str | None = None
    marker: bool = False


@define(eq=False)
class Gap:
    """The place of a node whose words stand elsewhere."""

    node: str


@define(eq=False)
class Branch:
    """The phrase of a node."""

    node: str
    parts: list["Tree"]
    silent: tuple[str, ...] = ()
    """The nodes that it brings in without a word."""
    filler: "Tree | None" = None
    """The part that fills a gap in another part."""


Tree = Leaf | Gap | Branch


def within(part: Tree) -> list[Tree]:
    """A part and all inside it, outer ones first."""
    found = [part]
    for outer in found:
        if isinstance(outer, Branch):
            found += outer.parts
    return found


def phrase_structure(example: Example, markers: Mapping[str, Side]) -> Tree:
    """The tree of an example in which some word stands for a node."""
    return _Builder(example, markers).sentence()


class _Builder:
    def __init__(self, example: Example, markers: Mapping[str, Side]) -> None:
        self._example, self._markers = example, markers
        self._ranks = {
            node: i
            for i, node in enumerate(sorted(example.anchors, key=example.anchors.__getitem__))
        }
        self._parents = self._spanning_tree()
        self._children: dict[str, list[str]] = defaultdict(list)
        self._silent: dict[str, list[str]] = defaultdict(list)
        self._reach: dict[str, tuple[int, int]] = {}
        for node in reversed(self._parents):
            self._settle(node)
        self._loose = set(range(len(example.words))) - set(example.anchors.values())

    def _spanning_tree(self) -> dict[str, str]:
        """Each node's nearest parent. An edge is followed backwards only to reach more nodes."""
        edges, parents = self._example.meaning.edges, {TOP: NOTHING}
        order = [TOP]
        while True:
            for node in order:
                for source, _, target in edges:
                    if source == node and target not in parents:
                        parents[target] = node
                        order.append(target)
            back = next((a for a in edges if a.filler in parents and a.holder not in parents), None)
            if back is None:
                return parents
            parents[back.holder] = back.filler
            order = [back.holder]

    def _settle(self, node: str) -> None:
        """Keep the dependents that stand together with the node, and pass the others up."""
        parent, offered = self._parents[node], self._children[node]
        if node not in self._ranks and not offered:
            self._silent[parent] += [node, *self._silent.pop(node, ())]
            return
        kept = offered if node == TOP else self._steady(node, offered)
        self._children[node] = kept
        self._children[parent] += [child for child in offered if child not in kept]
        ends = [self._reach[child] for child in kept]
        ends += [(self._ranks[node],) * 2] if node in self._ranks else []
        if ends:
            self._reach[node] = min(ends)[0], max(ends)[1]
            self._children[parent].append(node)
        else:
            self._silent[parent] += [node, *self._silent.pop(node, ())]

    def _steady(self, node: str, children: list[str]) -> list[str]:
        while True:
            kept = self._together(node, children)
            children = [child for child in kept if self._belongs(child, node, kept)]
            if children == kept:
                return kept

    def _together(self, node: str, children: list[str]) -> list[str]:
        """The run without holes that holds the node's own word, or else the longest."""
        spans = sorted((self._reach[child], child) for child in children)
        if node in self._ranks:
            spans = sorted([*spans, ((self._ranks[node],) * 2, node)])
        runs: list[list[str]] = []
        end = -2
        for (first, last), member in spans:
            if first != end + 1:
                runs.append([])
            runs[-1].append(member)
            end = last
        best = max(runs, key=lambda run: (node in run, len(run)), default=[])
        return [child for child in children if child in best]

    def _belongs(self, child: str, node: str, kept: list[str]) -> bool:
        """A dependent that has moved up stays only where the node that it came from does."""
        origin, below = self._parents[child], list(kept)
        for lower in below:
            below += self._children[lower]
        return (
            origin == node
            or origin in below
            or any(origin in self._silent[n] for n in (node, *below))
        )

    def sentence(self) -> Tree:
        words, loose = self._example.words, self._loose
        start, end = 0, len(words)
        while start in loose and self._markers.get(words[start]) is Side.EDGE:
            start += 1
        while end - 1 in loose and self._markers.get(words[end - 1]) is Side.EDGE:
            end -= 1
        loose &= set(range(start, end))
        top, first, last = self._phrase(TOP)
        rest = [*range(start, first), None, *range(last + 1, end)]
        if len(rest) > 1:
            top = top if isinstance(top, Branch) and not _is_marked(top) else Branch(TOP, [top])
            top.parts = [p for i in rest for p in (top.parts if i is None else [Leaf(i)])]
        for position in reversed(range(start)):
            top = Branch(TOP, [Leaf(position, marker=True), top])
        for position in range(end, len(words)):
            top = Branch(TOP, [top, Leaf(position, marker=True)])
        return top

    def _phrase(self, node: str) -> tuple[Tree, int, int]:
        """With its first and last position."""
        inner = [self._phrase(child) for child in self._children[node]]
        silent = (*([] if node in self._ranks else [node]), *self._silent[node])
        if node in self._ranks:
            inner.append(self._word(node))
        if len(inner) == 1 and not silent:
            return inner[0]
        inner.sort(key=lambda placed: placed[1])
        parts: list[Tree] = []
        end = inner[0][1]
        for part, first, last in inner:
            parts += [*map(Leaf, range(end, first)), part]
            end = last + 1
        return Branch(node, parts, silent), inner[0][1], end - 1

    def _word(self, node: str) -> tuple[Tree, int, int]:
        first = last = self._example.anchors[node]
        part: Tree = Leaf(first, node)
        while self._take(first - 1, Side.NEXT):
            first -= 1
            part = Branch(node, [Leaf(first, marker=True), part])
        while self._take(last + 1, Side.PREVIOUS):
            last += 1
            part = Branch(node, [part, Leaf(last, marker=True)])
        return part, first, last

    def _take(self, position: int, side: Side) -> bool:
        if position not in self._loose:
            return False
        marks = self._markers.get(self._example.words[position])
        if marks is side or (marks is Side.EDGE and side is Side.NEXT):
            self._loose.remove(position)
        return position not in self._loose


def _is_marked(phrase: Branch) -> bool:
    return any(isinstance(part, Leaf) and part.marker for part in phrase.parts)
