"""Which constructions can stand where inside a word, as far as `joins` alone tells."""

from ecgc.analysis.memo import Memo
from ecgc.compiler import Construction, Grammar
from ecgc.features import UNTYPED, bits


class Joints:
    """The slots of a grammar that are joined. It is false if the grammar joins nothing."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, slots = grammar, grammar.slots
        self._before = self._after = self._affixes = 0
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
        self.is_affix = Memo(self._is_affix)
        """Whether a word does nothing but join a stem."""

    def __bool__(self) -> bool:
        return bool(self.slots)

    def takes_part(self, type: int) -> bool:
        """Whether a construct can stand beside a joint."""
        return self.may_follow[type] or self.may_precede[type]

    def _add(self, construction: Construction, first: int) -> None:
        for position, later in enumerate(construction.order.joined):
            self._before |= bool(later) << first + position
            self._after |= later << first
            if later:
                self._joining[first + position] = later << first
        stems = self._stems(construction)
        if stems:
            self._affixes |= (construction.order.in_words & ~stems) << first

    def _stems(self, construction: Construction) -> int:
        """The joined constituents whose meaning is the construct's, or else that have a meaning."""
        template, own = construction.template, construction.template.at("m")
        heads = meaningful = 0
        for position in bits(construction.order.in_words):
            member = construction.constituents[position]
            pole = template.at(member.name, "m")
            declared = self._grammar.members(member.type).get("m")
            heads |= (own is not None and pole == own) << position
            has_type = declared is not None and declared.type != UNTYPED
            meaningful |= (pole is not None or has_type) << position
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

    def _is_affix(self, type: int) -> bool:
        slots = self._grammar.slots
        filled = slots.filled_by(type) if self._affixes and type not in slots.first else 0
        return bool(filled) and not filled & ~self._affixes
