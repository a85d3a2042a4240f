"""The context-free forest of a sentence: every tree that fillers and word order allow.

No feature is unified here, and gaps are at most counted against fillers. The chart is filled left
to right and bottom up, and a construct is started only where something to its left can use it and
the next word can continue it.
"""

from collections import defaultdict
from enum import Enum, auto
from itertools import accumulate
from math import inf
from operator import or_

from ecgc.analysis.automata import EVERYTHING, Automata, Move, State
from ecgc.analysis.beam import Beam
from ecgc.analysis.limits import Budget
from ecgc.analysis.nodes import Cell, Link, Node
from ecgc.analysis.word_lattice import WordLattice
from ecgc.analysis.word_weights import WordWeights
from ecgc.compiler.lexicon import Reading
from ecgc.compiler.roots import can_be_sentence
from ecgc.features import bits

CONSTRUCTS_BETWEEN_CHECKS = 16
EDGES_IN_A_MOVE = 4
"""A move takes as much memory as so many edges. Moves count towards the size, since a construction
with n unordered constituents has 2ⁿ states, each with its moves."""


class Mode(Enum):
    """Which constructs a forest holds."""

    COMPLETE = auto()
    """Those that may be part of one construct over all the words."""
    PREFIXES = auto()
    """Also keeps what the next word cannot continue."""
    FRAGMENTS = auto()
    """Any construct anywhere, and several roots with words left out between them."""
    PARTIAL = auto()
    """Words may also be left out inside a construct."""


class Forest:
    """The packed trees of a sentence, which all hang from the node `goal`.

    It is empty until `fill` is called. With a `beam`, it holds only the likelier trees.
    """

    def __init__(
        self, automata: Automata, sentence: WordLattice, mode: Mode, beam: Beam | None = None
    ) -> None:
        self._automata, self._mode, self.beam = automata, mode, beam
        self._sentence, self._barred = sentence, sentence.barred
        weights = automata.word_weights
        self._words = WordWeights(weights, sentence) if weights else None
        self._partial = mode in (Mode.FRAGMENTS, Mode.PARTIAL)
        self._length = length = len(sentence.positions)
        self._longest = beam.span if beam else length
        self._prefixes = [Node(0, 0, end) for end in range(length + 1)]
        """For each column, the node of all the roots and skipped words before it."""
        self.goal = self._prefixes[length]
        self.constructs: list[Node] = []
        self.unfinished: list[list[tuple[Node, State]]] = [[]]
        """By where they end."""
        self.size = 0
        """What it holds, counted in edges, for the limit on size."""
        self._states: set[State] = set()
        self._fillable = bool(automata.postposers)
        """Whether a gap has any chance of a filler: one has been seen, or can come later."""

        self._readings: dict[int, list[tuple[int, Reading]]] = defaultdict(list)
        self._ahead = [automata.anywhere if mode is Mode.COMPLETE else EVERYTHING] * (length + 1)
        """The slots that the word after each column can begin."""
        for start, end, reading in sentence.matches:
            self._readings[end].append((start, reading))
            self._ahead[start] |= automata.begins[reading.construction]
        self._later = [*accumulate(reversed(self._ahead), or_)][::-1]
        """The slots that the words from each column on can begin."""
        self._expected = [automata.anywhere if self._partial else 0] * (length + 1)
        """At each column, the slots that something to its left can fill next."""
        self._expected[0] |= automata.first_expected
        self._gappable = [automata.before_fillers | automata.anywhere] * (length + 1)
        """Where gaps are counted: the expected slots whose filler may have a gap in it."""
        self._waiting: list[dict[int, list[tuple[Move, list[Node]]]]] = [{}]
        """At each column, by slot: the moves that fill it, and the constructs that take each."""

    def fill(self, budget: Budget) -> "Forest":
        """Build it, or as much of it as there is when the budget raises `LimitReached`."""
        self._budget = budget
        for end in range(1, self._length + 1):
            self._column(end)
        return self

    def release(self) -> None:
        """Cut the cycles, so that the forest is freed at once and not by Python's collector."""
        for construct in self.constructs:
            construct.edges.clear()

    def _column(self, end: int) -> None:
        """Build all that ends at one column."""
        automata = self._automata
        # This column's nodes and cells, by start, corner and slash; nodes also by state or type.
        self._begun: dict[tuple[State, int, int, int], Node] = {}
        self._whole: dict[tuple[int, int, int, int], Node] = {}
        self._cells: dict[tuple[int, int, int], Cell] = {}
        self._roots: dict[int, Cell] = {}
        is_complete = self._mode is Mode.COMPLETE
        self._next = self._ahead[end]
        self._lacking = ~self._later[end] if is_complete else 0
        """The slots that a construct cannot do without here, since no later word begins them."""
        self._words_left = self._length - end if is_complete else inf
        self._end, done = end, len(self.constructs)
        self._stems: int | None = None
        """Inside a word, the slots that the next piece can join. What ends here has to end one."""
        if is_complete and end not in self._sentence.breaks:
            self._stems = automata.joints.joined_to[self._next]
        self.unfinished.append([])
        if self._partial:
            self._prefixes[end].edges.append((Link.SKIP, self._prefix(end - 1), None))
        carried = self._carry_over_word() if self._mode is Mode.PARTIAL else set()
        for start, reading in self._readings[end]:
            type = reading.construction
            if automata.begins[type] & self._expected[start]:
                node = self._construct(type, start, automata.corners[type], 0)
                node.edges.append((reading, None, None))
        while done < len(self.constructs):
            self._use(self.constructs[done])
            done += 1
            if not done % CONSTRUCTS_BETWEEN_CHECKS:
                self._budget.check(self.size)
        self._budget.check(self.size)
        if self.beam:
            self.size -= sum(len(node.edges) for node, _ in self.unfinished[end])
            self.unfinished[end] = self.beam.prune(automata, self.unfinished[end])
            self.size += sum(len(node.edges) for node, _ in self.unfinished[end])
        self._wait(carried)

    def _use(self, construct: Node) -> None:
        """Put a construct in its cell, and the cell in the slots that it could not fill before."""
        start = construct.start
        if self._barred and (start, self._end) in self._barred:
            return
        key = (start, construct.corner, construct.slash)
        cell = self._cells.get(key)
        if cell is None:
            cell = self._cells[key] = Cell(start, self._end, construct.corner, construct.slash)
            cell.words = self._words
        cell.constructs.append(construct)
        self.size += 1
        slots = self._automata.fills[construct.type] & ~cell.slots
        if slots:
            cell.slots |= slots
            self._offer(cell, slots)
        if (self._partial or (start == 0 and self._end == self._length)) and not construct.slash:
            self._add_root(construct)

    def _offer(self, cell: Cell, slots: int) -> None:
        """Let a cell go on with the constructs that wait for some slots, and begin others."""
        expected, waiting = self._expected[cell.start], self._waiting[cell.start]
        if slots & expected:
            for slot in bits(slots & expected):
                for move, lefts in waiting.get(slot, ()):
                    if move.target is None or self._can_go_on(move.target):
                        for left in lefts:
                            self._advance(left, move, cell)
        for begins, needs, move in self._automata.openings[slots]:
            if (
                needs & self._next
                and begins & expected
                and (move.target is None or self._can_go_on(move.target))
                and (
                    self._stems is None
                    or self._can_join(move.source.construction.type, move.target)
                )
            ):
                self._advance(None, move, cell)

    def _can_join(self, type: int, state: State | None) -> bool:
        """Inside a word, whether the next piece might join a construct that has come so far."""
        if state and state.joining & self._next:
            return True
        may_end = state is None or bool(state.endings)
        return may_end and bool(self._automata.joints.ended_by[type] & (self._stems or 0))

    def _advance(self, left: Node | None, move: Move, cell: Cell | None, mark: int = 0) -> None:
        """Add the edge of one move, and the node that it leads to, with a `mark` in its corner."""
        first = left or cell
        assert first
        start, corner, slash = first.start, first.corner | mark, left.slash if left else 0
        if move.displaces:
            self._fillable |= not move.gap
            if not self._fillable:
                return
        if (slash or move.displaces or (cell and cell.slash)) and self._automata.counts_gaps:
            passed_on = _slash_after(slash, move, cell.slash if cell else 0)
            if passed_on is None:
                return
            slash = passed_on
            if slash > 0 and not move.source.gap_uses & self._gappable[start]:
                return
        if self._end - start > self._longest and not self._may_be_long(start):
            return
        state = move.target
        if state is None:
            node = self._construct(move.source.construction.type, start, corner, slash)
        else:
            node = self._begun.get((state, start, corner, slash)) or self._begin(
                state, start, corner, slash
            )
        node.edges.append((move, left, cell))
        self.size += 1

    def _may_be_long(self, start: int) -> bool:
        """A complete analysis needs long constructs, which mostly reach an edge of the sentence."""
        return not self._partial and (start == 0 or self._end == self._length)

    def _can_go_on(self, state: State) -> bool:
        """Whether the words after this column might fill what a construct still requires."""
        if state not in self._states:
            self._states.add(state)
            self.size += EDGES_IN_A_MOVE * len(state.moves)
            self._budget.check(self.size)
        return (
            bool(state.needs & self._next)
            and not state.required & self._lacking
            and state.fewest_words <= self._words_left
        )

    def _construct(self, type: int, start: int, corner: int, slash: int) -> Node:
        key = (type, start, corner, slash)
        node = self._whole.get(key)
        if node is None:
            node = self._whole[key] = Node(type, start, self._end, corner, slash)
            self.constructs.append(node)
        return node

    def _begin(self, state: State, start: int, corner: int, slash: int) -> Node:
        node = self._begun[state, start, corner, slash] = Node(0, start, self._end, corner, slash)
        if state.slots & self._next:
            self.unfinished[-1].append((node, state))
        for ending in state.endings:
            self._advance(node, ending, None)
        return node

    def _carry_over_word(self) -> set[Node]:
        """Let all that is unfinished skip the word before this column."""
        carried: dict[tuple[State, int, int, int], Node] = {}
        for node, state in self.unfinished[-2]:
            if state.slots & ~state.adjacent and self._end - node.start < self._longest:
                key = (state, node.start, node.corner, node.slash)
                if key not in carried:
                    carried[key] = Node(0, node.start, self._end, node.corner, node.slash)
                    self.unfinished[-1].append((carried[key], state))
                carried[key].edges.append((Link.SKIP, node, None))
                self.size += 1
        return set(carried.values())

    def _wait(self, carried: set[Node]) -> None:
        """Index the unfinished constructs of this column by the slots that they can fill next."""
        alike: dict[tuple[State, bool], list[Node]] = defaultdict(list)
        for node, state in self.unfinished[-1]:
            alike[state, node in carried].append(node)
        waiting: dict[int, list[tuple[Move, list[Node]]]] = defaultdict(list)
        is_break, is_joint = self._end in self._sentence.breaks, self._end in self._sentence.joints
        predicts_gaps = self._fillable and self._automata.counts_gaps
        for (state, has_skipped), nodes in alike.items():
            wanted = state.slots & self._next & ~(state.adjacent if has_skipped else 0)
            if not is_break:
                wanted &= state.joining
            elif not is_joint:
                wanted &= ~state.joining
            self._expected[self._end] |= wanted
            if predicts_gaps and any(self._takes_gap(node, state) for node in nodes):
                self._gappable[self._end] |= wanted
            for slot in bits(wanted):
                waiting[slot] += [(move, nodes) for move in state.moves[slot]]
        self._waiting.append(waiting)

    def _takes_gap(self, begun: Node, state: State) -> bool:
        """Whether it holds a filler, or can pass a gap on to something that does."""
        return begun.slash < 0 or (
            not begun.slash and bool(state.gap_uses & self._gappable[begun.start])
        )

    def _add_root(self, construct: Node) -> None:
        grammar, start = self._automata.grammar, construct.start
        spanning = start == 0 and self._end == self._length
        is_piece = self._partial and construct.type != grammar.root
        eligible = is_piece or (spanning and can_be_sentence(grammar, construct.type))
        if eligible and self._can_stand_alone(construct):
            if start not in self._roots:
                self._roots[start] = cell = Cell(start, self._end)
                link = Link.ROOT if spanning else Link.PIECE
                self._prefixes[self._end].edges.append((link, self._prefix(start), cell))
            self._roots[start].constructs.append(construct)

    def _can_stand_alone(self, construct: Node) -> bool:
        """An affix is no root, and a part of a word is one only if it joins or is joined."""
        joints, type = self._automata.joints, construct.type
        if not joints or self._mode is Mode.FRAGMENTS:
            return True
        if joints.is_affix[type]:
            return False
        is_whole = self._sentence.breaks.issuperset((construct.start, construct.end))
        slots = self._automata.grammar.slots
        return is_whole or bool((slots.filled_by(type) | slots.of(type)) & joints.slots)

    def _prefix(self, end: int) -> Node | None:
        """The roots and skipped words up to a column."""
        return self._prefixes[end] if end else None


def _slash_after(slash: int, move: Move, inner: int) -> int | None:
    """A node's slash after a move whose filler has the slash `inner`. None if it cannot be.

    This only counts a gap as 1 and an extraposed filler as -1. Whether the two fit is left to the
    search, which uses `gaps.slash_after`.
    """
    if move.gap:
        return None if slash or inner else 1
    if move.displaces:
        if inner:
            return None
        inner = -1
    if slash and slash == inner:
        return None
    return None if move.target is None and slash + inner < 0 else slash + inner
