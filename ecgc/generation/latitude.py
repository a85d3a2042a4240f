"""Where a sentence may depart from a meaning, because languages differ in what they mark.

English must say whether a noun is definite, and Mandarin need not. So a meaning that cannot be
said exactly gets *options*: its grammatical values, which may go unsaid, and assumed ones, which
may be added. Nothing else is ever left out, and no value is ever changed.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from attrs import evolve

from ecgc.analysis.omissions import OMITTED
from ecgc.compiler.marking import Assumption
from ecgc.features import bits
from ecgc.generation.index import GrammarIndex
from ecgc.meaning import Meaning, Role
from ecgc.meaning.graph import INVERSE

LOSS_COST, ASSUMPTION_COST = 64.0, 4.0
"""A loss outweighs any usual difference in score. An assumption must be worth a rare wording."""


class Adjustment(NamedTuple):
    """A grammatical value in which a sentence differs from the meaning that was asked for."""

    change: Literal["left out", "assumed"]
    variable: str
    concept: str
    role: str
    value: str


class Option(NamedTuple):
    """A value in a node's role, which a sentence may say or not."""

    variable: str
    role: Role
    given: bool
    """Whether the meaning has it."""
    wanted: bool
    """Whether it should be said if it can be: it is given, or follows from what is given."""


class Latitude:
    """A meaning with its options. Sets of them are bit sets."""

    def __init__(self, index: GrammarIndex, meaning: Meaning) -> None:
        self._index, self._given = index, meaning
        self._marking = index.grammar.marking
        self.options = [
            option
            for variable in meaning.items
            for option in (*self._grammatical(variable), *self._assumed(variable))
        ]
        self._wanted = sum(option.wanted << n for n, option in enumerate(self.options))

    def meaning(self, unsaid: int = 0) -> Meaning:
        """The meaning with all its options but these."""
        items = dict(self._given.items)
        for number, option in enumerate(self.options):
            item = items[option.variable]
            roles = [role for role in item.roles if role != option.role]
            if not unsaid >> number & 1:
                roles.append(option.role)
            items[option.variable] = item._replace(roles=tuple(roles))
        return evolve(self._given, items=items, provenance=None)

    def cost(self, unsaid: int) -> float:
        """What comes off a sentence's score, for the values that it loses and that it makes up."""
        lost = (unsaid & self._wanted).bit_count()
        made_up = len(self.options) - (unsaid | self._wanted).bit_count()
        return LOSS_COST * lost + ASSUMPTION_COST * made_up

    def adjustments(self, unsaid: int) -> Iterator[Adjustment]:
        """How a sentence that leaves these options unsaid differs from the given meaning."""
        silent = set(bits(unsaid))
        for number, (variable, role, given, _) in enumerate(self.options):
            if given == (number in silent):
                concept = self._given.items[variable].concept
                yield Adjustment(
                    "left out" if given else "assumed", variable, concept, role.name, role.filler
                )

    def _grammatical(self, variable: str) -> Iterator[Option]:
        values = self._marking.grammatical
        allowed = {Role(v.role, v.value, True) for v in values if self._is_a(variable, v.schema)}
        for role in dict.fromkeys(self._given.items[variable].roles):
            if role in allowed or role == Role(OMITTED, "yes", True):
                yield Option(variable, role, given=True, wanted=True)

    def _assumed(self, variable: str) -> Iterator[Option]:
        filled = {role.name for role in self._given.items[variable].roles}
        for assumption in self._marking.assumptions:
            if assumption.role not in filled and self._holds(assumption, variable):
                filled.add(assumption.role)
                role = Role(assumption.role, assumption.value, True)
                yield Option(variable, role, given=False, wanted=bool(assumption.chain))

    def _holds(self, assumption: Assumption, variable: str) -> bool:
        if not self._is_a(variable, assumption.schema):
            return False
        ends = [Role("", variable)]
        for name in assumption.chain:
            ends = [to for end in ends if not end.constant for to in self._step(end.filler, name)]
        return any(self._is_filler(end, assumption.filler) for end in ends)

    def _step(self, variable: str, name: str) -> Iterator[Role]:
        yield from (role for role in self._given.items[variable].roles if role.name == name)
        for edge in self._given.incoming[variable]:
            if edge.role + INVERSE == name:
                yield Role(name, edge.holder)

    def _is_filler(self, end: Role, wanted: str | None) -> bool:
        if wanted is None or end.constant:
            return wanted in (None, end.filler)
        return any(self._is_a(end.filler, type) for type in self._index.types[wanted])

    def _is_a(self, variable: str, type: int) -> bool:
        return self._index.grows_into[type, self._given.items[variable].concept]
