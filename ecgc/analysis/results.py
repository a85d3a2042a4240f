"""What the analyzer returns."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from ecgc.analysis.limits import Limit
from ecgc.compiler import Grammar
from ecgc.compiler.roots import can_be_sentence
from ecgc.features import Graph, role_name
from ecgc.text import as_seen


class Node(NamedTuple):
    """A node of a feature structure. Its roles hold the numbers of other nodes."""

    type: str | None
    """The name of its schema or construction, if it has one."""
    value: str | None
    """The string that fills it, such as "plural", if there is one."""
    roles: dict[str, int]
    """A repeated role has a key for each filler, so read that one with `fillers`."""

    def fillers(self, role: str) -> list[int]:
        """All the nodes that fill a role, in the order of their words."""
        return [filler for key, filler in self.roles.items() if role_name(key) == role]


class Construct(NamedTuple):
    """An instance of a construction, over the words from `start` up to `end`."""

    name: str
    """The name of its construction."""
    start: int
    """The number of its first word, counted from 0."""
    end: int
    """One more than the number of its last word."""
    role: str | None
    """The constituent that it fills in its parent."""
    node: int
    """Its number in the analysis's `nodes`."""
    children: tuple["Construct", ...]
    """The constructs that fill its constituents."""

    # A tuple compares and pickles by recursion, and a tree can be hundreds of constructs deep.
    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Construct):
            return NotImplemented
        return self is other or (self[:-1] == other[:-1] and _flat(self) == _flat(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[Any, ...]:
        return _nested, (_flat(self),)


def _flat(root: Construct) -> list[tuple[Any, ...]]:
    """Breadth first, each with the number of its children."""
    constructs = [root]
    for construct in constructs:
        constructs += construct.children
    return [(*construct[:-1], len(construct.children)) for construct in constructs]


def _nested(rows: list[tuple[Any, ...]]) -> Construct:
    made: deque[Construct] = deque()
    for *fields, count in reversed(rows):
        children = [made.popleft() for _ in range(count)]
        made.append(Construct._make([*fields, tuple(reversed(children))]))
    return made.pop()


@frozen(eq=False)
class Analysis:
    """One way to understand a sentence: its constructs, and their feature structure."""

    score: float
    """A natural logarithm: higher is better."""
    text: str
    """The sentence as it was given."""
    words: tuple[str, ...]
    """As this analysis cuts the text: each morpheme that is joined to another is one of them."""
    offsets: tuple[tuple[int, int], ...] = field(repr=False)
    """For each word, where it starts and ends among the characters of `text`."""
    roots: tuple[Construct, ...]
    """Its topmost constructs. A complete analysis has one."""
    skipped: tuple[int, ...]
    """The numbers of the words that a partial analysis leaves out, counted from 0."""
    implied: frozenset[int] = field(repr=False)
    """The nodes that are there only because of the type of a node above them."""
    graph: Graph = field(repr=False)
    grammar: Grammar = field(repr=False)
    is_cut: bool = field(repr=False)
    """Whether the grammar has cut the text, so that another analysis may have other `words`."""

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Its feature structure, as nodes that refer to each other by number.

        Node 0 is the root construct. With several, it has them as `root1`, `root2` and so on.
        """
        graph, names = self.graph, self.grammar.lattice.names
        return tuple(
            Node(names[type] or None, value, graph.roles(node) if arcs else {})
            for node, (type, value, arcs) in enumerate(
                zip(graph.types, graph.values, graph.arcs, strict=True)
            )
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Analysis):
            return NotImplemented
        # Graphs would not do, since two loads of a grammar may number its types differently.
        parts = attrgetter("score", "words", "roots", "skipped", "nodes")
        return parts(self) == parts(other)

    @property
    def complete(self) -> bool:
        """Whether it is one root construct over all the words."""
        if len(self.roots) > 1 or self.skipped:
            return False
        return can_be_sentence(self.grammar, self.graph.types[self.roots[0].node])

    @property
    def constructs(self) -> list[Construct]:
        """All its constructs: parents before their children, from left to right."""
        found, stack = [], list(reversed(self.roots))
        while stack:
            construct = stack.pop()
            found.append(construct)
            stack += construct.children[::-1]
        return found

    def walk(self) -> Iterator[tuple[int, Construct]]:
        """`constructs`, each with its depth."""
        stack = [(0, root) for root in reversed(self.roots)]
        while stack:
            depth, construct = stack.pop()
            yield depth, construct
            stack += [(depth + 1, child) for child in reversed(construct.children)]

    def characters(self, construct: Construct) -> tuple[int, int]:
        """Where a construct starts and ends among the characters of `text`."""
        return self.offsets[construct.start][0], self.offsets[construct.end - 1][1]

    def text_of(self, construct: Construct) -> str:
        """A construct's words with spaces between them, but none where the grammar has cut."""
        return _text_between(self, construct.start, construct.end)

    def at(self, path: str) -> Node:
        """The node at a dotted path from node 0, such as `m.mover` or `m.mover.bearer-of`.

        A step that leads nowhere raises `MissingRole`, which is a `KeyError`.
        """
        from ecgc.analysis.paths import node_at

        return self.nodes[node_at(self, path)]


@frozen
class Result:
    """The analyses of a sentence, best first. It is true if there is one."""

    text: str
    """The sentence as it was given."""
    words: tuple[str, ...]
    """Those of the best analysis, if there is one."""
    offsets: tuple[tuple[int, int], ...] = field(repr=False)
    """For each word, where it starts and ends among the characters of `text`."""
    analyses: tuple[Analysis, ...]
    """The analyses that were found, best first."""
    unknown: tuple[int, ...]
    """The numbers of the words that the grammar does not have, even if it guesses at them."""
    limit: Limit | None
    """The limit that cut the search short, in which case better analyses may be missing."""
    ms: float
    """How many milliseconds it took to analyze the sentence."""
    guessed: tuple[int, ...] = field(default=(), kw_only=True)
    """Those of the `unknown` words that guesses give a reading."""
    is_cut: bool = field(default=False, repr=False, kw_only=True)
    """Whether the grammar has cut the text, so that each analysis has its own `words`."""

    def __bool__(self) -> bool:
        return bool(self.analyses)

    @property
    def best(self) -> Analysis | None:
        """The analysis that ranks first, or None if the sentence has none."""
        return self.analyses[0] if self.analyses else None

    @property
    def unread(self) -> tuple[int, ...]:
        """Those of the `unknown` words that have no reading, and so no complete analysis."""
        return tuple(number for number in self.unknown if number not in self.guessed)

    def text_between(self, start: int, end: int) -> str:
        """The words from `start` up to `end`, with no spaces where the grammar has cut."""
        return _text_between(self, start, end)

    def cut_as(self, analysis: Analysis | None) -> "Result":
        """The result for a text that has been cut, with the words of an analysis if given."""
        if analysis is None:
            return evolve(self, is_cut=True)

        def renumbered(numbers: tuple[int, ...]) -> tuple[int, ...]:
            starts = (self.offsets[number][0] for number in numbers)
            return tuple(bisect_left(analysis.offsets, (start + 1, 0)) - 1 for start in starts)

        return evolve(
            self,
            words=analysis.words,
            offsets=analysis.offsets,
            unknown=renumbered(self.unknown),
            guessed=renumbered(self.guessed),
            is_cut=True,
        )


def _text_between(holder: Analysis | Result, start: int, end: int) -> str:
    if not holder.is_cut or start >= end:
        return " ".join(holder.words[start:end])
    typed = holder.text[holder.offsets[start][0] : holder.offsets[end - 1][1]]
    return " ".join(as_seen(typed).split())
