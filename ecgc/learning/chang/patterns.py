"""Learned constructions as plain values, apart from their names and their notation."""

from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import evolve, frozen

from ecgc.learning.inventory import OWN, Binding, Order, Slot
from ecgc.learning.inventory.poles import FIRST_EVOKED

DISCOURSE = FIRST_EVOKED
"""The owner of a slot in the discourse space, which is all that a pattern evokes."""

Constraint = Binding | Order
Side = Literal["prefix", "suffix"]


@frozen(cache_hash=True)
class Pattern:
    """A relational construction, with its constituents in the order in which they are spoken."""

    constituents: tuple[str, ...]
    head: int | None
    """The constituent that it has its meaning from. With none, the meaning is a new instance."""
    meaning: str
    bindings: frozenset[Binding] = frozenset()
    meets: frozenset[int] = frozenset()
    """The constituents that meet the next one. The others only come before it."""
    discourse: str | None = None
    """The schema of the discourse space, if a binding mentions that."""
    joined: bool = False
    """Whether it is a word: its head with an affix."""
    closed: bool = False
    """Whether it stays out of all categories by meaning, so that a phrase has to ask for it."""
    unexplained: int | None = None
    """The constituent whose text goes into the meaning, because nothing is known of it."""

    @property
    def is_plain(self) -> bool:
        """Whether it only relates words or phrases, as those do that are merged and joined."""
        is_special = self.joined or self.closed or self.unexplained is not None
        return len(self.constituents) > 1 and not is_special

    @property
    def constraints(self) -> frozenset[Constraint]:
        """`meets` implies `before`, so a pair that meets has both."""
        before = (Order(i, i + 1, False) for i in range(len(self.constituents) - 1))
        meets = (Order(i, i + 1, True) for i in self.meets)
        head = [] if self.head is None else [Binding(Slot(OWN), Slot(self.head))]
        return frozenset((*before, *meets, *head, *self.bindings))

    @property
    def family(self) -> tuple[int, int | None, frozenset[Binding]]:
        """What two constructions must have in common to be worth merging."""
        relations = frozenset(binding for binding in self.bindings if binding.is_relational)
        return len(self.constituents), self.head, relations

    def roles(self, owner: int) -> set[str]:
        """The roles of one meaning that the bindings go through."""
        slots = (slot for binding in self.bindings for slot in binding.slots)
        return {slot.roles[0] for slot in slots if slot.roles and slot.owner == owner}

    def with_bindings(self, bindings: Iterable[Binding], discourse: str | None) -> "Pattern":
        """With other bindings. It evokes the `discourse` only if they mention it."""
        kept = frozenset(bindings)
        needed = any(slot.owner == DISCOURSE for binding in kept for slot in binding.slots)
        return evolve(self, bindings=kept, discourse=discourse if needed else None)


@frozen
class CategoryPattern:
    """A category for constructions that mean a schema."""

    meaning: str | None
    """With none, it is for the words that are left unexplained."""
    members: frozenset[str] = frozenset()
    """Those of an enumerated category. A lifted one takes every construction with its meaning."""
    affixes: int | None = None
    """If it is for stems, it takes only the words that have just so many affixes."""


@frozen
class WordPattern:
    """A word that means a schema, or nothing yet."""

    spelling: str
    meaning: str | None = None
    side: Side | None = None
    """If it is an affix."""


Definition = Pattern | CategoryPattern | WordPattern


def moved(binding: Binding, places: Mapping[int, int]) -> Binding:
    """A binding in terms of other positions."""

    def move(slot: Slot) -> Slot:
        return Slot(places.get(slot.owner, slot.owner), slot.roles)

    slot, filler = binding
    return Binding(move(slot), move(filler) if isinstance(filler, Slot) else filler)
