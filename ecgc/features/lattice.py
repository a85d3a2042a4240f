"""Types as small integers, and their meets as a table that fills as it is used."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import reduce
from operator import and_, or_
from typing import Self

from ecgc.features.choices import Choice, both, simplest
from ecgc.features.graph import CLASH, UNTYPED, Graph, postorder


class _Subtypes(dict[int, int]):
    """For each type, the bit set of the declared types that are under it, itself included.

    A bit set is as long as its highest member, so most of those that would be long are not stored.
    """

    def __init__(self) -> None:
        self.shifted: dict[int, int] = {}
        """Bit sets that count from their own type, for small families that gain no members."""
        self.derived: dict[int, tuple[int, ...]] = {}
        """The types whose common subtypes are those of a derived type."""
        self.choices: dict[int, Choice] = {}
        self.size = 0
        """No declared type has a higher number."""

    def __missing__(self, type: int) -> int:
        if type in self.shifted:
            return self.shifted[type] << type
        if type in self.choices:
            choice, everything = self.choices[type], (1 << self.size) - 1
            allowed = reduce(or_, (self[each] if each else everything for each in choice.types))
            return allowed & ~reduce(or_, map(self.__getitem__, choice.excluded_types), 0)
        return reduce(and_, map(self.__getitem__, self.derived[type]))


class Lattice:
    """Two types meet if they have a common subtype. With several, the meet is a new type `A & B`.

    `templates` holds what a node of a type must satisfy. A node without roles or a value stands
    for its type's template, which is unified in once the node gains either.
    """

    def __init__(
        self, names: Sequence[str] = ("",), parents: Sequence[tuple[int, ...]] = ((),)
    ) -> None:
        """Type 0 is `UNTYPED`, and every type comes after its parents."""
        self.names: list[str] = []
        self.parents: list[tuple[int, ...]] = []
        self.below = _Subtypes()
        self.meets: list[dict[int, int]] = []
        """The known meets. Those of sets, and those that limit a node's string, stay out of it,
        which is how a unifier learns at no cost that it has more to do."""
        self.templates: dict[int, Graph] = {}
        self.marked = 0
        """The types that a mark may test. Knowing less of these can make a unification fail."""
        self.member_types: dict[int, int] = {}
        """For the type of a set, that of its members."""
        self.choices = self.below.choices
        """What each undecided type leaves open."""
        self.alternatives: set[int] = set()
        """The undecided types that allow several types."""
        self._meets_with_values: dict[tuple[int, int], int] = {}
        self._clashing_options: set[tuple[int, int]] = set()
        self._derived: dict[tuple[object, ...], int] = {}
        self._settled: dict[int, int] = {}
        self.extend(names, parents)

    def extend(
        self, names: Sequence[str], parents: Sequence[tuple[int, ...]], final: bool = False
    ) -> range:
        """Declare more types, each after its parents. Meets that are known are not revised.

        `final` promises that later types are not subcases of these, which then take little room.
        """
        new = range(len(self.names), len(self.names) + len(names))
        self.names += names
        self.parents += parents
        self.meets += ({} for _ in new)
        self.below.size = new.stop
        # These bit sets count from the first new type. Subtypes come first, so each set is whole
        # when its type is reached, and is then dropped: keeping all would double the memory.
        families: dict[int, int] = {}
        for type in reversed(postorder(new, self.parents.__getitem__)):
            family = families.pop(type, 0)
            if type in new:
                family |= 1 << (type - new.start)
            for parent in self.parents[type]:
                families[parent] = families.get(parent, 0) | family
            if final and type in new:
                self.below.shifted[type] = family >> (type - new.start)
            else:
                self.below[type] = self.below.get(type, 0) | (family << new.start)
        return new

    def fork(self) -> Self:
        """A lattice with the same types, which can be extended while this one stays as it is."""
        twin = copy(self)
        twin.names, twin.parents = self.names[:], self.parents[:]
        twin.below = _Subtypes()
        twin.below.update(self.below)
        twin.below.shifted, twin.below.derived = dict(self.below.shifted), dict(self.below.derived)
        twin.choices = twin.below.choices = dict(self.choices)
        twin.below.size, twin.alternatives = self.below.size, set(self.alternatives)
        twin.meets = [{} for _ in self.names]
        twin._meets_with_values, twin._clashing_options = {}, set()
        twin.templates, twin.member_types = dict(self.templates), dict(self.member_types)
        twin._derived, twin._settled = dict(self._derived), dict(self._settled)
        return twin

    def is_derived(self, type: int) -> bool:
        """Whether a type is one that no one declared, such as `A & B`."""
        return type in self.below.derived

    def fragile_meets(self) -> Iterator[tuple[int, int, int]]:
        """The known meets that a new type can change: two types, and a third that is their meet."""
        for receiver, known in enumerate(self.meets):
            for giver, met in known.items():
                if met not in (CLASH, self.settled(receiver), self.settled(giver)):
                    yield receiver, giver, met
        yield from ((receiver, giver, CLASH) for receiver, giver in self._clashing_options)

    def under(self, type: int, other: int) -> bool:
        """Whether `type` is `other` or more specific."""
        if other == UNTYPED or type == UNTYPED:
            return other == UNTYPED
        return self.below[type] & self.below[other] == self.below[type]

    def admits(self, wanted: int, type: int) -> bool:
        """Whether something of just this `type` is what is `wanted`, whatever its subtypes are."""
        if wanted not in self.choices:
            return self.under(type, wanted)
        excluded = any(self.under(type, each) for each in self.choices[wanted].excluded_types)
        return not excluded and self.under(type, self.without_exclusions(wanted))

    def ancestors(self, type: int) -> list[int]:
        """The type and all above it, the most general first."""
        return postorder([type], self.parents.__getitem__)

    def parts(self, type: int) -> tuple[int, ...]:
        """The declared types that `type` stands for: `A` and `B` for `A & B`.

        For `A | B` they are the lowest above both, or else only `UNTYPED`.
        """
        type = self.settled(type)
        return self.below.derived.get(type) or (type,)

    def options(self, type: int) -> tuple[int, ...]:
        """The types that `type` leaves open: `A` and `B` for `A | B`, and else only one."""
        choice = self.choices.get(self.settled(type))
        return tuple(sorted(choice.types, key=self.names.__getitem__)) if choice else (type,)

    def heads(self, type: int) -> list[int]:
        """A declared type for each option, so that whatever has `type` is under one of them."""
        return [self.parts(option)[0] for option in self.options(type)]

    def meet(self, receiver: int, giver: int) -> int:
        """The type of a node that is made by unifying nodes of two types, or `CLASH`."""
        known = self.meets[receiver]
        if giver not in known:
            if receiver in self.member_types or giver in self.member_types:
                return self._meet_sets(receiver, giver)
            settled = self.settled(receiver), self.settled(giver)
            if self.choices and not self.choices.keys().isdisjoint(settled):
                return self._meet_choices(receiver, giver)
            known[giver] = self._meet(*settled)
        return known[giver]

    def meet_options(self, one: int, other: int) -> int:
        """`meet`, for where a clash is no failure, and so may go into a template unnoticed."""
        met = self.meet(one, other)
        if met == CLASH:
            self._clashing_options.add((one, other))
        return met

    def choice(self, type: int) -> Choice:
        """What any type allows."""
        type = self.settled(type)
        return self.choices.get(type) or Choice(frozenset([type]))

    def type_of(self, choice: Choice) -> int:
        """The type that allows what a choice does: a plain one if it can be, or else `CLASH`."""
        type = self._derived.get(("choice", choice))
        if type is None:
            simple = simplest(self, choice)
            type = CLASH if simple is None else self._type_of_simplest(simple)
            if simple == choice:  # any other form depends on which types there are
                self._derived["choice", choice] = type
        return type

    def either(self, types: Iterable[int]) -> int:
        """The type that allows any of some types. What they exclude is not kept."""
        return self.type_of(Choice(frozenset().union(*(self.choice(t).types for t in types))))

    def without_exclusions(self, type: int) -> int:
        """`Animal` for `Animal, not Dog`."""
        choice = self.choices.get(self.settled(type))
        return self.type_of(Choice(choice.types, values=choice.values)) if choice else type

    def _type_of_simplest(self, choice: Choice) -> int:
        if len(choice.types) == 1 and choice == Choice(choice.types):
            return min(choice.types)
        type = self._derived.setdefault(("choice", choice), len(self.names))
        if type == len(self.names):
            common = set.intersection(*(set(self.ancestors(each)) for each in choice.types))
            parents = self._lowest([each for each in common if each and not self.is_derived(each)])
            self._append(choice.name(self), tuple(parents))
            self.choices[type], self.below.derived[type] = choice, tuple(parents) or (UNTYPED,)
            if len(choice.types) > 1:
                self.alternatives.add(type)
        return type

    def _meet_choices(self, receiver: int, giver: int) -> int:
        type = self._meets_with_values.get((receiver, giver))
        if type is None:
            type = self.type_of(both(self, self.choice(receiver), self.choice(giver)))
            if type in self.choices and self.choices[type].limits_values:
                self._meets_with_values[receiver, giver] = type
            else:
                self.meets[receiver][giver] = type
        return type

    def set_of(self, member_type: int) -> int:
        """The type of a set whose members all have a type. It meets only the types of sets."""
        type = self._derived.get(("set", member_type))
        if type is None:
            name = f"a set of {self.names[member_type]}" if member_type else "a set"
            (type,) = self.extend([name], [()], final=True)
            self._derived["set", member_type], self.member_types[type] = type, member_type
        return type

    def _meet_sets(self, receiver: int, giver: int) -> int:
        if receiver == giver:
            return receiver
        if receiver not in self.member_types or giver not in self.member_types:
            return CLASH
        met = self.meet(self.member_types[receiver], self.member_types[giver])
        return CLASH if met == CLASH else self.set_of(met)

    def unsettled(self, type: int) -> int:
        """A twin of `type` for a node that has roles but has not been given its template.

        It meets as the type does and never survives a meet, so the template is unified in when
        the node is next touched. This keeps the templates of recursive types finite.
        """
        twin = self._derive("unsettled", self.names[type], (type,))
        self._settled[twin] = type
        return twin

    def settled(self, type: int) -> int:
        """The type of which this is the `unsettled` twin, or else the type itself."""
        return self._settled.get(type, type)

    def _meet(self, receiver: int, giver: int) -> int:
        if self.under(receiver, giver):
            return receiver
        if self.under(giver, receiver):
            return giver
        common = self.below[receiver] & self.below[giver]
        if not common:
            return CLASH
        above = [
            type
            for type in self.ancestors(common.bit_length() - 1)
            if self.below[type] & common == common
        ]
        lowest = self._lowest(above)
        if len(lowest) == 1:
            return lowest[0]
        name = " & ".join(self.names[type] for type in lowest)
        return self._derive("meet", name, tuple(lowest))

    def _lowest(self, types: Sequence[int]) -> list[int]:
        """Of some types that include all their ancestors, those that are none's parent."""
        higher = {parent for type in types for parent in self.parents[type]}
        return sorted(set(types) - higher, key=self.names.__getitem__)

    def _append(self, name: str, parents: tuple[int, ...]) -> None:
        self.names.append(name)
        self.parents.append(parents)
        self.meets.append({})

    def _derive(self, kind: str, name: str, parents: tuple[int, ...]) -> int:
        type = self._derived.setdefault((kind, *parents), len(self.names))
        if type == len(self.names):
            self._append(name, parents)
            self.below.derived[type] = parents
        return type


class StrictLattice(Lattice):
    """Two types meet only if one is under the other, and a type can be marked.

    A marked type is a test on the other side's type, after which the receiver keeps its own.
    """

    def __init__(
        self, names: Sequence[str] = ("",), parents: Sequence[tuple[int, ...]] = ((),)
    ) -> None:
        super().__init__(names, parents)
        self._bounds: set[int] = set()
        self._exclusions: set[int] = set()

    def at_most(self, type: int) -> int:
        """Accepts `type` and its subtypes, and rejects its supertypes."""
        self.marked |= self.below[type]
        return self._mark(self._bounds, "at most", self.names[type], type)

    def excluding(self, type: int) -> int:
        """Clashes when the receiver's type is under the giver's."""
        self.marked = -1
        return self._mark(self._exclusions, "excluding", f"#{self.names[type]}", type)

    def _mark(self, marked: set[int], kind: str, name: str, type: int) -> int:
        mark = self._derive(kind, name, (type,))
        marked.add(mark)
        return mark

    def _meet(self, receiver: int, giver: int) -> int:
        if UNTYPED in (receiver, giver):
            return receiver or giver
        narrower, wider = self.under(receiver, giver), self.under(giver, receiver)
        if receiver in self._exclusions or giver in self._exclusions:
            return CLASH if narrower else receiver
        if receiver in self._bounds or giver in self._bounds:
            rejected = (receiver in self._bounds and not wider) or (
                giver in self._bounds and not narrower
            )
            return CLASH if rejected else receiver
        if narrower:
            return receiver
        return giver if wider else CLASH
