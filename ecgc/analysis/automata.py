"""Each construction's word order as an automaton, built as far as sentences lead into it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, reduce
from itertools import count
from math import log, prod
from operator import or_

from attrs import define, field

from ecgc.analysis.joints import Joints
from ecgc.analysis.memo import Memo
from ecgc.analysis.slots_by_word import SlotsByWord
from ecgc.compiler import Construction, Grammar, Member
from ecgc.compiler.roots import is_root
from ecgc.compiler.slots import Slot
from ecgc.features import bits
from ecgc.project.weights import WORD_KINDS

EVERYTHING = -1
FEW_FILLERS = 32
"""The forest counts gaps only in a grammar with at most so many extraposed constituents. A written
grammar has a dozen, and one learned from noise has hundreds."""


@define(eq=False)
class Move:
    """One step through a construction: it passes over some constituents, and fills one or ends."""

    source: "State"
    slot: int | None
    member: Member | None
    target: "State | None"
    """None when the construct is complete."""
    weight: float
    gap: Member | None
    """A constituent that is passed over because its filler stands elsewhere."""
    weights: dict[int, dict[int, float]] = field(factory=lambda: defaultdict(dict))
    """The whole weight, by the filler's corner and then by its construction."""
    displaces: bool = field(init=False)
    """Whether it leaves a gap, or takes an extraposed filler."""

    def __attrs_post_init__(self) -> None:
        self.displaces = bool(self.gap or (self.member and self.member.presence.extraposed))


class State:
    """How far a construct has come.

    `closed` holds the constituents that are filled or passed over, and `run` those that must come
    at once or not at all, because they meet or join the last one. `joined` has those that join it.
    """

    def __init__(
        self, automata: "Automata", construction: Construction, closed: int, run: int, joined: int
    ) -> None:
        self._automata = automata
        self.construction, self.closed, self.run = construction, closed, run
        self._open = (1 << len(construction.constituents)) - 1 & ~closed
        self._first_slot = automata.grammar.slots.first[construction.type]
        self.joining = joined << self._first_slot
        """The slots that are filled within the same word. All others need a break."""

    @cached_property
    def open_roles(self) -> frozenset[str]:
        """The names of the constituents that are neither filled nor passed over."""
        return frozenset(self.construction.constituents[i].name for i in bits(self._open))

    @cached_property
    def omissible(self) -> list[Member]:
        """The open constituents that are participants even if they are passed over."""
        members = (self.construction.constituents[i] for i in bits(self._open))
        return [member for member in members if member.presence.omissible]

    @cached_property
    def moves(self) -> dict[int, list[Move]]:
        """The moves that fill another constituent, by the slot that they fill."""
        moves = {self._first_slot + i: list(self._fills(i)) for i in bits(self._open)}
        return {slot: ways for slot, ways in moves.items() if ways}

    @cached_property
    def adjacent(self) -> int:
        """The slots that cannot be filled after a skipped word."""
        return self.run << self._first_slot

    @cached_property
    def slots(self) -> int:
        """The slots that can be filled next, as a bit set."""
        return sum(1 << slot for slot in self.moves)

    @cached_property
    def required(self) -> int:
        """The slots that have yet to be filled, however the construct goes on."""
        presences = ((i, self.construction.constituents[i].presence) for i in bits(self._open))
        return sum(1 << self._first_slot + i for i, p in presences if not (p.absent or p.gap))

    @cached_property
    def fewest_words(self) -> int:
        """How many more words it takes, at least."""
        return self.required.bit_count()

    @cached_property
    def needs(self) -> int:
        """The slots of which the next word must begin one, for a construct to go on from here."""
        return self._automata.anywhere if self.endings else self.slots

    @cached_property
    def gap_uses(self) -> int:
        """The slots of which one has to take a gap, for the construct to have one."""
        automata, type = self._automata, self.construction.type
        return (
            EVERYTHING if type in automata.postposers else automata.begins[type] ^ automata.anywhere
        )

    @cached_property
    def endings(self) -> list[Move]:
        """The moves that complete the construct here, by passing over all that is still open."""
        return [Move(self, None, None, None, w, gap) for w, gap in self._passes(self._open)]

    @cached_property
    def choices(self) -> dict[int, float]:
        """For each open slot, the probability that all open slots before it stay empty."""
        members, earlier = self.construction.constituents, self.construction.order.earlier
        return {
            self._first_slot + i: prod(
                members[j].presence.absent for j in bits(earlier[i] & self._open)
            )
            for i in bits(self._open)
        }

    def _fills(self, position: int) -> Iterator[Move]:
        construction, this = self.construction, 1 << position
        member, run = construction.constituents[position], construction.order.run[position]
        broken = self.run & ~this & ~run if self.run & this else self.run
        passed = (construction.order.earlier[position] | broken) & self._open
        if member.presence.local:
            closed = self.closed | passed | this
            last = self._open == passed | this
            joined = construction.order.joined[position]
            following = construction.type, closed, run & ~closed, joined & ~closed
            for weight, gap in self._passes(passed):
                target = None if last else self._automata.states[following]
                weight += log(member.presence.local)
                yield Move(self, self._first_slot + position, member, target, weight, gap)

    def _passes(self, passed: int) -> Iterator[tuple[float, Member | None]]:
        """The ways to do without some constituents: all are absent, or one is a gap."""
        members = [self.construction.constituents[i] for i in bits(passed)]
        # A construction with an extraposed constituent takes its gap from a child.
        own = any(member.presence.extraposed for member in self.construction.constituents)
        gaps = [m for m in members if m.presence.gap and self._automata.extraposes and not own]
        for gap in (None, *gaps):
            odds = [m.presence.gap if m is gap else m.presence.absent for m in members]
            if all(odds):
                yield sum(map(log, odds)), gap


class Automata:
    """The automata of one grammar, with the tables that the forest looks up.

    A set of slots is a bit set, and has two more bits here than the grammar has slots. `anywhere`
    stands for a place that takes any construct, and `top` for the place of `ROOT`.
    """

    def __init__(self, grammar: Grammar) -> None:
        self.grammar, slots = grammar, grammar.slots
        fillers = [slot for slot in slots.all if slot.member.presence.extraposed]
        self.extraposes = bool(fillers)
        self.counts_gaps = len(fillers) <= FEW_FILLERS
        """Counting triples the forest where a filler can stand. That pays only if few can."""
        self.postposers = {slot.construction.type for slot in fillers if _can_follow_a_gap(slot)}
        """The constructions whose extraposed filler may come after its gap."""
        self.before_fillers = reduce(or_, map(slots.of, self.postposers), 0)
        """Their slots, which may hold a gap although no filler has been seen."""
        self.anywhere, self.top = 1 << len(slots.all), 2 << len(slots.all)
        self.states = Memo[tuple[int, int, int, int], State](
            lambda key: State(self, grammar.constructions[key[0]], *key[1:])
        )
        self.joints = Joints(grammar)
        self.fills = Memo(self._fills)
        """For a construction, the slots that it can fill."""
        self.fitting: dict[int, set[int]] = defaultdict(set)
        """For each kind of slot, the constructions in `fills` that fit it."""
        self._kinds_among = Memo[int, set[int]](
            lambda filled: {slots.kinds[s] for s in bits(filled)}
        )
        self.begins = Memo(self._begins)
        """For a construction, the slots that it can begin."""
        self.corners = Memo(grammar.ranking.corner)
        self.priors = Memo(grammar.ranking.root)
        self.favourites = Memo(grammar.ranking.favourites)
        is_weighed = not grammar.weights.kinds.isdisjoint(WORD_KINDS)
        self.word_weights = SlotsByWord(grammar, self._can_loop) if is_weighed else None
        self.loops = Memo(self._loop)
        """A construction's own bit, if a chain of single children can lead from it to itself."""
        self.openings = Memo(self._openings)
        """For a set of slots, the moves that start a construct with one of them. Each comes with
        the slots that the construct can begin, and those of which the next word must begin one."""
        self._opening = Memo(self._open_with)
        self._looping = count()

    @cached_property
    def first_expected(self) -> int:
        """The slots that a complete analysis can begin with."""
        grammar, slots = self.grammar, self.grammar.slots
        if grammar.root is None:
            return self.anywhere
        return reduce(or_, (slots.of(t) for t in slots.first if is_root(grammar, t)), self.top)

    def start(self, type: int) -> State:
        """The state of a phrasal construction before its first constituent."""
        return self.states[type, 0, 0, 0]

    def _fills(self, type: int) -> int:
        filled = self.grammar.slots.filled_by(type)
        for kind in self._kinds_among[filled]:
            self.fitting[kind].add(type)
        return filled

    def _begins(self, type: int) -> int:
        top = self.top if is_root(self.grammar, type) else 0
        return self.grammar.slots.begun_by(type) | self.anywhere | top

    def _loop(self, type: int) -> int:
        slots = self.grammar.slots
        own = slots.of(type) & slots.sole
        if not (own and own & slots.spanned_by(type)):
            return 0
        return 1 << next(self._looping)

    def _can_loop(self, slot: int) -> bool:
        slots = self.grammar.slots
        return bool(slots.sole >> slot & 1 and self.loops[slots.all[slot].construction.type])

    def _openings(self, filled: int) -> list[tuple[int, int, Move]]:
        return [
            o for slot in bits(filled & self.grammar.slots.leading) for o in self._opening[slot]
        ]

    def _open_with(self, slot: int) -> list[tuple[int, int, Move]]:
        type = self.grammar.slots.all[slot].construction.type
        moves = self.start(type).moves.get(slot, ())
        return [
            (self.begins[type], move.target.needs if move.target else self.anywhere, move)
            for move in moves
        ]


def _can_follow_a_gap(filler: Slot) -> bool:
    construction, position, _ = filler
    earlier = construction.order.earlier
    return any(i != position and not earlier[i] >> position & 1 for i in range(len(earlier)))
