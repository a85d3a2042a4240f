"""The context-free forest of a sentence: every tree that fillers and word order allow.

No feature is unified here. The chart is filled left to right and bottom up, and a construct is
started only where something to its left can use it and the next word can continue it.
"""

from collections import defaultdict
from enum import Enum, auto
from itertools import accumulate
from operator import or_

from ecgc.analysis.automata import Automata, Move, State
from ecgc.analysis.limits import Budget
from ecgc.analysis.word_lattice import WordLattice
from ecgc.compiler.lexicon import Reading
from ecgc.features import Lattice, bits

EVERYTHING = -1
EDGES_IN_A_MOVE = 4
"""In memory. A construction with n unordered constituents has 2ⁿ states, each with its moves."""


class Mode(Enum):
    COMPLETE = auto()
    PREFIXES = auto()
    """Also keeps what the next word cannot continue."""
    FRAGMENTS = auto()
    """Any construct anywhere, and several roots with words left out between them."""
    PARTIAL = auto()
    """Words may also be left out inside a construct."""


class Link(Enum):
    SKIP = auto()
    """Leaves a word out."""
    ROOT = auto()
    """Adds a root construct to the analysis."""


Action = Reading | Move | Link
Edge = tuple[Action, "Node | None", "Node | None"]
"""An action on what has been built so far, on the left, with a construct on the right."""


class Node:
    """All the constructs, whole or begun, that look the same from outside.

    `corner` is what the ranking asks about the first word. `slash` is the declared type of a gap
    inside, or minus the construction of an extraposed filler that awaits a gap. `loop` holds the
    constructions that already stand over just these words, so that none does so twice.
    """

    __slots__ = ("corner", "edges", "end", "loop", "slash", "start", "type")

    def __init__(
        self, type: int, start: int, end: int, corner: int = 0, slash: int = 0, loop: int = 0
    ) -> None:
        self.type, self.start, self.end = type, start, end
        self.corner, self.slash, self.loop = corner, slash, loop
        self.edges: list[Edge] = []


class Forest:
    def __init__(
        self, automata: Automata, sentence: WordLattice, mode: Mode, budget: Budget
    ) -> None:
        self._automata, self._mode, self._budget = automata, mode, budget
        self._partial = partial = mode in (Mode.FRAGMENTS, Mode.PARTIAL)
        self._length = length = len(sentence.positions)
        self._size = 0
        self._states: set[State] = set()
        self._fillable = automata.postposes
        """Whether a gap has any chance of a filler: one has been seen, or can come later."""
        self._ahead = [automata.anywhere if mode is Mode.COMPLETE else EVERYTHING] * (length + 1)
        self._expected = [automata.anywhere if partial else 0] * (length + 1)
        self._waiting: list[dict[int, list[tuple[Node, Move]]]] = [defaultdict(list)]
        self._expected[0] |= self._first_expected()
        self._prefixes = [Node(0, 0, end) for end in range(length + 1)]
        self._begun: dict[tuple[object, ...], Node] = {}
        self._whole: dict[tuple[int, ...], Node] = {}
        self._viable: dict[State, bool] = {}
        self._agenda: list[Node] = []
        self.unfinished: list[list[tuple[Node, State]]] = [[]]
        """By where they end."""
        self.constructs: list[Node] = []
        ending = defaultdict(list)
        for start, end, reading in sentence.matches:
            ending[end].append((start, reading))
            self._ahead[start] |= automata.begins[reading.construction]
        self._later = [*accumulate(reversed(self._ahead), or_)][::-1]
        """The slots that the words from each place on can begin."""
        for end in range(1, length + 1):
            self._column(end, ending[end])
        self.goal = self._prefixes[length]

    def _first_expected(self) -> int:
        grammar = self._automata.grammar
        if grammar.root is None:
            return self._automata.anywhere
        return self._automata.top | grammar.slots.of(grammar.root)

    def _column(self, end: int, readings: list[tuple[int, Reading]]) -> None:
        automata = self._automata
        self._waiting.append(defaultdict(list))
        self.unfinished.append([])
        self._begun, self._whole, self._viable, self._agenda = {}, {}, {}, []
        if self._partial:
            self._add_to_prefix(Link.SKIP, end - 1, end, None)
        if self._mode is Mode.PARTIAL:
            self._skip(end)
        for start, reading in readings:
            type = reading.construction
            if automata.begins[type] & self._expected[start]:
                node = self._construct(type, start, end, automata.corners[type], 0, 0)
                node.edges.append((reading, None, None))
        openings: dict[int, list[tuple[int, Move]]] = {}
        for child in self._agenda:
            start, fills = child.start, automata.fills[child.type]
            expected, waiting = self._expected[start], self._waiting[start]
            for slot in bits(fills & expected):
                for left, move in waiting.get(slot, ()):
                    self._advance(left, move, child)
            if fills not in openings:
                openings[fills] = self._openings(fills, end)
            for begins, move in openings[fills]:
                if begins & expected:
                    self._advance(None, move, child)
            self._add_root(child)
            self._budget.check(self._size)
        self.constructs += self._agenda

    def _openings(self, fills: int, end: int) -> list[tuple[int, Move]]:
        """In a broad grammar most first moves lead nowhere, and many children share them."""
        ahead = self._ahead[end]
        return [
            (begins, move)
            for begins, needs, move in self._automata.openings[fills]
            if needs & ahead and (move.target is None or self._can_go_on(move.target, end))
        ]

    def _advance(self, left: Node | None, move: Move, child: Node | None) -> None:
        first, last = left or child, child or left
        assert first and last
        slash = left.slash if left else 0
        if move.displaces or (child and child.slash):
            passed_on = slash_after(self._automata.grammar.lattice, slash, move, child)
            if passed_on is None or (move.gap and not self._fillable):
                return
            slash = passed_on
        start, end, corner, state = first.start, last.end, first.corner, move.target
        loop = first.loop if first is last else 0
        if state is None:
            type = move.source.construction.type
            own = self._automata.loops[type]
            if own & loop or slash < 0:
                return
            node = self._construct(type, start, end, corner, slash, loop | own)
        else:
            if state not in self._states:
                self._states.add(state)
                self._size += EDGES_IN_A_MOVE * len(state.moves)
                self._budget.check(self._size)
            key = (state, start, corner, slash, loop)
            if key in self._begun:
                node = self._begun[key]
            elif not self._can_go_on(state, end):
                return
            else:
                self._fillable |= slash < 0
                node = self._begun[key] = Node(0, start, end, corner, slash, loop)
                self._wait(node, state, 0)
                for ending in state.endings:
                    self._advance(node, ending, None)
        node.edges.append((move, left, child))
        self._size += 1

    def _can_go_on(self, state: State, end: int) -> bool:
        """Whether the words from `end` on might fill what a construct still requires."""
        if (viable := self._viable.get(state)) is None:
            required = state.required if self._mode is Mode.COMPLETE else 0
            viable = self._viable[state] = (
                required & self._later[end] == required
                and required.bit_count() <= self._length - end
                and bool(state.endings or state.slots & self._ahead[end])
            )
        return viable

    def _construct(self, *key: int) -> Node:
        if key not in self._whole:
            self._whole[key] = node = Node(*key)
            self._agenda.append(node)
        return self._whole[key]

    def _wait(self, node: Node, state: State, barred: int) -> None:
        wanted = state.slots & self._ahead[node.end] & ~barred
        if wanted:
            self._expected[node.end] |= wanted
            waiting = self._waiting[node.end]
            for slot, moves in state.moves.items():
                if wanted >> slot & 1:
                    waiting[slot] += [(node, move) for move in moves]
            self.unfinished[node.end].append((node, state))

    def _skip(self, end: int) -> None:
        """Carry all that is unfinished over the word before `end`."""
        unfinished = self.unfinished[end - 1]
        carried: dict[tuple[object, ...], Node] = {}
        for node, state in unfinished:
            key = (state, node.start, node.corner, node.slash)
            if key not in carried:
                carried[key] = Node(0, node.start, end, node.corner, node.slash)
                self._wait(carried[key], state, state.adjacent)
            carried[key].edges.append((Link.SKIP, node, None))
        self._size += len(unfinished)

    def _add_root(self, construct: Node) -> None:
        root = self._automata.grammar.root
        spanning = construct.start == 0 and construct.end == self._length
        if construct.type == root:
            eligible = spanning
        else:
            eligible = self._partial or (spanning and root is None)
        if eligible and not construct.slash:
            self._add_to_prefix(Link.ROOT, construct.start, construct.end, construct)

    def _add_to_prefix(self, link: Link, start: int, end: int, construct: Node | None) -> None:
        self._prefixes[end].edges.append(
            (link, self._prefixes[start] if start else None, construct)
        )


def slash_after(lattice: Lattice, slash: int, move: Move, child: Node | None) -> int | None:
    """Pair an extraposed filler with a gap in another child. None if that fails."""
    inner = child.slash if child else 0
    if move.gap:
        return None if slash or inner else move.gap.type
    if child and move.displaces:
        if inner:
            return None
        inner = -child.type
    if not (slash and inner):
        return slash or inner
    filler, gap = (slash, inner) if slash < inner else (inner, slash)
    return 0 if filler < 0 < gap and lattice.under(-filler, gap) else None
