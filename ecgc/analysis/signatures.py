"""Restricted feature structures, numbered, with a table of what unifying them gives.

The table outlives a sentence: most unifications have been done before.
"""

from sys import maxsize

from ecgc.analysis.automata import Move
from ecgc.analysis.gaps import slash_after
from ecgc.analysis.memo import Memo
from ecgc.analysis.restrictions import Lean, Restriction, Sketch
from ecgc.compiler import Grammar
from ecgc.compiler.lexicon import Reading
from ecgc.features import Graph, StrictLattice, Unifier
from ecgc.features.deciding import narrow

NOTHING = 0
FAILED = -1
DEEPEST = 32
"""From this depth on, a finer restriction keeps everything."""
DISPLACED = "<displaced>"
"""The role of a signature's root that holds its unfilled gap, or its filler that awaits one."""


class Signatures:
    """Gives each restricted feature structure a number, and remembers what moves make of them.

    The number `NOTHING` stands for a missing part, and `FAILED` for a clash.
    """

    def __init__(self, grammar: Grammar, depth: int | None = None) -> None:
        """A `depth` asks for a finer restriction than the grammar's own."""
        self._grammar, self._fine = grammar, depth is not None
        self._restriction = restriction = _restriction(grammar, depth)
        self._templates = Memo[int, Graph](
            lambda t: restriction.of_template(grammar.constructions[t].template)
        )
        self._blank_words = Memo[int, Reading](
            lambda t: Reading(t, grammar.constructions[t].template)
        )
        self._graphs: list[Graph] = [Graph([], [], [])]
        self._slashes = [0]
        self._numbers: dict[tuple[bytes, int], int] = {}
        self._words: dict[int, tuple[Reading, int]] = {}
        self.after = Memo(self._after)
        """The result of a move from one signature, with another as the filler."""
        self.size = 0

    @property
    def can_be_finer(self) -> bool:
        """Whether the restriction still drops anything, so that `finer` could help."""
        return not self._fine or self._restriction.depth < maxsize

    def finer(self) -> "Signatures":
        """Empty tables that keep twice the depth, or in the end everything."""
        depth = self._restriction.depth
        return Signatures(self._grammar, depth * 2 if depth < DEEPEST else maxsize)

    def of_word(self, reading: Reading) -> int:
        """The signature of the lexical construct that a reading makes."""
        if reading.extent and not self._fine:
            # A pattern's text is seldom tested, so at first all its words count as one.
            reading = self._blank_words[reading.construction]
        if id(reading) not in self._words:
            unifier = self._restriction.unifier()
            unifier.add(self._restriction.of_word(reading.graph))
            # Holding on to the reading keeps its `id` from being used again.
            self._words[id(reading)] = reading, self._number(unifier, frozenset())
        return self._words[id(reading)][1]

    def type_of(self, signature: int) -> int:
        """A construct's construction, or 0 for `NOTHING`."""
        return self._graphs[signature].types[0] if signature else 0

    def has_gap(self, signature: int) -> bool:
        """Whether a construct has a gap that nothing has filled."""
        return self._slashes[signature] > 0

    def _after(self, key: tuple[Move, int, int]) -> int:
        return self.apply(self._restriction.unifier(), *key)

    def apply(self, unifier: Unifier, move: Move, left: int, right: int) -> int:
        """`after`, worked out with a given unifier."""
        parent = self._graphs[left] if left else self._templates[move.source.construction.type]
        child, own, inner = self._graphs[right], self._slashes[left], self._slashes[right]
        slash = slash_after(unifier.lattice, own, move, self.type_of(right), inner)
        if slash is None or (slash < 0 and move.target is None):
            return FAILED
        unifier.add(parent)
        held = parent.arcs[0][DISPLACED] if own else None
        gained = parent.arcs[0][move.gap.name] if move.gap else None
        if move.member:
            filler = unifier.add(child)
            if not unifier.unify(parent.arcs[0][move.member.name], filler):
                return FAILED
            if inner:
                gained = filler + child.arcs[0][DISPLACED]
            elif move.member.presence.extraposed:
                gained = filler
        if held is not None and gained is not None:
            if not unifier.unify(*((held, gained) if own > 0 else (gained, held))):
                return FAILED
        elif gained is not None:
            unifier.link(0, DISPLACED, gained)
        if unifier.lattice.alternatives and not narrow(unifier):
            return FAILED
        return self._number(unifier, move.target.open_roles if move.target else frozenset(), slash)

    def _number(self, unifier: Unifier, open_roles: frozenset[str], slash: int = 0) -> int:
        spared = open_roles | {DISPLACED} if slash else open_roles
        kept = self._restriction
        visible = kept.visible if open_roles else kept.visible_in_whole
        graph, _ = unifier.freeze(0, visible, spared, kept.depth)
        number = self._numbers.setdefault((graph.key(), slash), len(self._graphs))
        if number == len(self._graphs):
            self._graphs.append(graph)
            self._slashes.append(slash)
            self.size += len(graph.types)
        return number


def _restriction(grammar: Grammar, depth: int | None) -> Restriction:
    if depth is not None:
        return Restriction(grammar, depth)
    # A mark tests how little is known, so with one, knowing less can make a unification fail.
    is_sketched = grammar.weights.reranks and not isinstance(grammar.lattice, StrictLattice)
    return Sketch(grammar) if is_sketched else Lean(grammar)
