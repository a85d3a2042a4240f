"""From a compiled grammar to an inventory, whoever wrote it."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ecgc import compiler
from ecgc.compiler import Construction, Grammar
from ecgc.compiler.guessing import KEYS
from ecgc.compiler.model import Member, Path
from ecgc.learning.inventory.entries import (
    Category,
    Concept,
    Constituent,
    Entry,
    Order,
    Phrase,
    Word,
)
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.poles import (
    FIRST_EVOKED,
    OWN,
    TEXT,
    Binding,
    Evoked,
    Pole,
    Slot,
    Value,
)
from ecgc.syntax import ast

DIGITS = 9
"""A probability is rounded to so many, which undoes the compiler's arithmetic."""
ANY_SET = "a set"
"""The lattice's name for the type of a repeated role that takes any filler."""


def read_inventory(grammar: Grammar, definitions: Iterable[ast.Construction] = ()) -> Inventory:
    """Every construction and schema of a grammar. Its `definitions` have the `//@` lines."""
    written = {definition.name: definition for definition in definitions}
    entries = [
        _entry(construction, grammar, written.get(construction.name))
        for construction in grammar.constructions.values()
    ]
    concepts = []
    for schema in grammar.schemas.values():
        own = [member for member in schema.members.values() if member.origin.owner == schema.name]
        roles = {member.name: grammar.lattice.names[member.type] or None for member in own}
        repeated = {member.name for member in own if member.repeated}
        concepts.append(Concept(schema.name, list(schema.parents), roles, repeated))
    return Inventory(entries, concepts)


def filler_counts(construction: Construction, names: list[str]) -> Counter[tuple[str, str]]:
    """How often each constituent was filled by what, given the `names` of the grammar's types."""
    counts = {
        (constituent, names[filler]): times
        for constituent, fillers in construction.filler_counts.items()
        for filler, times in fillers.items()
    }
    return Counter(counts)


def _entry(construction: Construction, grammar: Grammar, written: ast.Construction | None) -> Entry:
    notes, narrowed = (written.annotations, _narrowed(written)) if written else ((), {})
    name, names = construction.name, grammar.lattice.names
    spoken = _in_spoken_order(construction)
    entry: Entry
    if spoken:
        constituents = tuple(
            _constituent(member, *narrowed.get(member.name, (names[member.type], ())))
            for member in spoken
        )
        entry = Phrase(name, constituents, _order(construction, spoken), construction.general)
    elif construction.usable and construction.spelling is not None:
        entry = Word(name, construction.spelling)
    elif construction.usable and construction.patterns:
        source, guesses, _ = construction.patterns[0]
        entry = Word(name, source, pattern="guesses" if guesses else "matches")
    else:
        kinds = {note.arguments for note in notes if note.key == "category"}
        entry = Category(name)
        if kinds:
            entry.kind = "lifted" if ("lifted",) in kinds else "enumerated"
    entry.parents, entry.count = list(construction.parents), construction.count
    entry.annotations = tuple(note for note in notes if note.key in KEYS)
    entry.fillers = filler_counts(construction, names)
    _read_constraints(entry, construction, spoken, names)
    # `A & B`, `A | B` and the like have no name that a learner could write.
    types = [member.type for name, member in construction.members.items() if name not in narrowed]
    types += (b.type for b in construction.bindings if not _declares_role(b, names))
    entry.abridged |= any(map(grammar.lattice.is_derived, types))
    entry.abridged |= len(construction.patterns) > 1
    entry.abridged |= any(member.presence.omissible for member in construction.constituents)
    return entry


def _in_spoken_order(construction: Construction) -> list[Member]:
    """Fewer constituents have to come before one than before any that follows it."""
    earlier = dict(zip(construction.constituents, construction.order.earlier, strict=True))
    return sorted(earlier, key=lambda member: earlier[member].bit_count())


def _narrowed(written: ast.Construction) -> dict[str, tuple[str, tuple[str, ...]]]:
    """The declared type of each constituent that has lines like `head != Runs`, and those names."""
    block, found = written.constructional or ast.Block(), {}
    for part in block.constituents:
        lines = (line for line in block.constraints if line.operator is ast.Operator.DIFFERS)
        barred = [line.right for line in lines if line.left.names == (part.name,)]
        names = tuple(each.names[0] for each in barred if isinstance(each, ast.Chain))
        if barred and len(names) == len(barred) and isinstance(part.type, ast.TypeName):
            found[part.name] = part.type.name, names
    return found


def _constituent(member: Member, type: str, barred: tuple[str, ...]) -> Constituent:
    presence = member.presence
    present = round(1 - presence.absent, DIGITS)
    in_place = round(presence.local / present, DIGITS) if present else 1.0
    return Constituent(member.name, type, present, in_place, presence.extraposed, barred)


def _order(construction: Construction, spoken: list[Member]) -> frozenset[Order]:
    """Without a `before` that a `meets` implies."""
    positions = {member.name: position for position, member in enumerate(spoken)}
    found = {
        Order(
            positions[each.first],
            positions[each.second],
            each.adjacent and not each.joined,
            each.joined,
        )
        for each in construction.order.precedences
    }
    return frozenset(o for o in found if o.meets or o._replace(meets=True) not in found)


def _read_constraints(
    entry: Entry, construction: Construction, spoken: list[Member], names: list[str]
) -> None:
    """Give the entry its features and its meaning, and note if that leaves anything out."""
    members, others = construction.members, []
    for binding in construction.bindings:
        member = members.get(binding.left[0]) if len(binding.left) == 1 else None
        if member and member.kind == "role" and binding.value is not None:
            entry.features[member.name] = binding.value
        elif not (isinstance(entry, Word) and binding.left == ("f", "orth")):
            others.append(binding)
    # A constructional role can link meanings as an evoked name does.
    local = [
        member
        for member in members.values()
        if member.kind in ("evoked name", "role") and member.name not in entry.features
    ]
    owners: dict[Path, int] = {("m",): OWN}
    owners |= {(member.name, "m"): position for position, member in enumerate(spoken)}
    owners |= {(member.name,): FIRST_EVOKED - number for number, member in enumerate(local)}
    roles = [binding.left[1] for binding in others if _declares_role(binding, names)]
    bindings = [_binding(each, owners, names) for each in others if not _declares_role(each, names)]
    entry.meaning = Pole(
        names[construction.meaning] or None,
        frozenset(filter(None, bindings)),
        tuple(Evoked(member.name, names[member.type] or None) for member in local),
        tuple(roles),
        frozenset(binding.left[-1] for binding in others if binding.includes),
    )
    entry.abridged = None in bindings or "f" in members or any(m.kind == "role" for m in local)


def _declares_role(binding: compiler.model.Binding, names: list[str]) -> bool:
    """The compiler makes a role that a pole adds into a binding that says nothing.

    That of a repeated role says only that it is a set.
    """
    is_untyped = not binding.type or names[binding.type] == ANY_SET
    says_nothing = binding.right is None and binding.value is None and is_untyped
    return says_nothing and binding.left[:-1] == ("m",)


def _binding(
    binding: compiler.model.Binding, owners: Mapping[Path, int], names: list[str]
) -> Binding | None:
    """None if it is not between meanings."""
    if binding.leaves_out:
        return None
    filler: Slot | Value | None
    if binding.right is not None:
        filler = _slot(binding.right, owners)
    elif binding.value is not None:
        filler = Value(binding.value)
    else:
        filler = Value(names[binding.type], is_schema=True)
    slot = _slot(binding.left, owners)
    return Binding(slot, filler) if slot and filler else None


def _slot(path: Path, owners: Mapping[Path, int]) -> Slot | None:
    if path == TEXT:
        return Slot(OWN, TEXT)
    if path[1:] == TEXT and (path[0], "m") in owners:
        return Slot(owners[path[0], "m"], TEXT)
    for length in (1, 2):
        if path[:length] in owners:
            return Slot(owners[path[:length]], path[length:])
    return None
