"""Which constructions can stand where inside a word, as far as `joins` alone tells."""

from functools import cached_property

from ecgc.analysis.memo import Memo
from ecgc.compiler import Construction, Grammar
from ecgc.features import UNTYPED, Unifier, bits


class Joints:
    """The slots of a grammar that are joined. It is false if the grammar joins nothing."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, slots = grammar, grammar.slots
        self._before = self._after = self._never_first = self._never_last = 0
        self._joining: dict[int, int] = {}
        """For each slot before a joint, those that can come after it."""
        for type, first in slots.first.items():
            construction = grammar.constructions[type]
            if any(construction.order.joined):
                self._add(construction, first)
        self.slots = self._before | self._after
        """Those on either side of a joint."""
        self._trailing = self._trailing_slots() if self.slots else 0
        self.may_follow = Memo[int, bool](lambda type: bool(slots.begun_by(type) & self._after))
        """Whether a construct can come right after a joint."""
        self.ended_by = Memo[int, int](lambda t: slots.above(slots.filled_by(t), self._trailing))
        """For a construction, the slots whose filler can end with an instance of it."""
        self.joined_to = Memo(self._joined_to)
        """For some slots, those that one of them joins."""
        self.may_precede = Memo[int, bool](lambda type: bool(self.ended_by[type] & self._before))
        """Whether a construct can come right before a joint."""
        self.must_follow = Memo[int, bool](lambda type: self._only_fills(type, self._never_first))
        """Whether a construct has a use only right after a joint."""
        self.must_precede = Memo[int, bool](lambda type: self._only_fills(type, self._never_last))
        """Whether it has a use only right before one."""
        self.is_affix = Memo(self._is_affix)
        """Whether a word does nothing but join a stem."""

    def __bool__(self) -> bool:
        return bool(self.slots)

    def takes_part(self, type: int) -> bool:
        """Whether a construct can stand beside a joint."""
        return self.may_follow[type] or self.may_precede[type]

    def _add(self, construction: Construction, first: int) -> None:
        presences = (member.presence for member in construction.constituents)
        required = sum(1 << i for i, each in enumerate(presences) if not (each.absent or each.gap))
        for position, later in enumerate(construction.order.joined):
            if later:
                self._joining[first + position] = later << first
                self._before |= 1 << first + position
                self._after |= later << first
                self._never_last |= bool(later & required) << first + position
                self._never_first |= later << first if required >> position & 1 else 0

    @cached_property
    def _affixes(self) -> int:
        """The joined slots beside a stem."""
        affixes = 0
        for type, first in self._grammar.slots.first.items() if self.slots else ():
            construction = self._grammar.constructions[type]
            stems = self._stems(construction) if construction.order.in_words else 0
            affixes |= (construction.order.in_words & ~stems) << first if stems else 0
        return affixes

    def _stems(self, construction: Construction) -> int:
        """The joined constituents whose meaning is the construct's, or else that have a meaning."""
        unifier, poles = Unifier(self._grammar.lattice), {}
        root = unifier.add(construction.template)
        for position in bits(construction.order.in_words):
            member = construction.constituents[position]
            slot = unifier.follow(root, member.name)
            assert slot is not None
            if member.type in self._grammar.constructions:  # its class may tie its meaning to more
                unifier.unify(slot, unifier.add(self._grammar.constructions[member.type].template))
            poles[position] = unifier.follow(slot, "m")
        own, heads, meaningful = unifier.follow(root, "m"), 0, 0
        for position, pole in poles.items():
            if pole is not None:
                heads |= (unifier.find(pole) == own) << position
                meaningful |= (unifier.types[unifier.find(pole)] != UNTYPED) << position
        return heads or meaningful

    def _trailing_slots(self) -> int:
        """Those that can hold their construction's last word."""
        trailing = 0
        for number, (construction, position, _) in enumerate(self._grammar.slots.all):
            members = zip(construction.constituents, construction.order.earlier, strict=True)
            later = (member.presence for member, earlier in members if earlier >> position & 1)
            trailing |= all(presence.absent or presence.gap for presence in later) << number
        return trailing

    def _joined_to(self, slots: int) -> int:
        return sum(1 << slot for slot, later in self._joining.items() if later & slots)

    def _only_fills(self, type: int, slots: int) -> bool:
        filled = self._grammar.slots.filled_by(type) if slots else 0
        return bool(filled) and not filled & ~slots

    def _is_affix(self, type: int) -> bool:
        return type not in self._grammar.slots.first and self._only_fills(type, self._affixes)
