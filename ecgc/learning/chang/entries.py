"""Patterns as entries of the inventory, and back again so that learning can go on from a file."""

from collections.abc import Callable

from ecgc.learning.chang.patterns import (
    DISCOURSE,
    CategoryPattern,
    Definition,
    Pattern,
    WordPattern,
    moved,
)
from ecgc.learning.inventory import (
    OWN,
    Binding,
    Category,
    Constituent,
    Entry,
    Evoked,
    Order,
    Phrase,
    Pole,
    Slot,
    Word,
    in_sequence,
)
from ecgc.learning.inventory.poles import DISCOURSE_NAME, TEXT

JOINED = frozenset([Order(0, 1, joins=True)])
UNEXPLAINED = "unexplained"
"""The role that holds the words which were heard with something, and mean nothing known."""


def constituent_name(position: int) -> str:
    """As in the thesis: `t1`, `t2` and so on."""
    return f"t{position + 1}"


def entry_of(name: str, definition: Definition) -> Entry:
    """A pattern under a name, without parents or counts."""
    if isinstance(definition, WordPattern):
        return Word(name, definition.spelling, meaning=Pole(definition.meaning))
    if isinstance(definition, CategoryPattern):
        return _category(name, definition)
    types = definition.constituents
    return Phrase(
        name,
        tuple(Constituent(constituent_name(position), type) for position, type in enumerate(types)),
        JOINED if definition.joined else in_sequence(len(types), definition.meets),
        meaning=_pole(definition),
    )


def _category(name: str, definition: CategoryPattern) -> Category:
    category = Category(name, meaning=Pole(definition.meaning))
    if definition.affixes is None:
        category.kind = "enumerated" if definition.members else "lifted"
    return category


def _pole(pattern: Pattern) -> Pole:
    head = Pole() if pattern.head is None else Pole.headed(pattern.head)
    evoked = (Evoked(DISCOURSE_NAME, pattern.discourse),) if pattern.discourse else ()
    pole = Pole(pattern.meaning, head.bindings | pattern.bindings, evoked)
    if pattern.unexplained is None:
        return pole
    text = Binding(Slot(OWN, (UNEXPLAINED,)), Slot(pattern.unexplained, TEXT))
    roles = (UNEXPLAINED,)
    return pole._replace(bindings=pole.bindings | {text}, roles=roles, repeated=frozenset(roles))


def category_of(entry: Entry, subcases: Callable[[str], list[str]]) -> CategoryPattern | None:
    """None unless the entry is a category that this learner has marked as its own."""
    schema = entry.meaning.schema
    if not (isinstance(entry, Category) and entry.kind):
        return None
    if entry.abridged or entry.features or entry.meaning != Pole(schema):
        return None
    members = subcases(entry.name) if entry.kind == "enumerated" else ()
    return CategoryPattern(schema, frozenset(members))


def pattern_of(entry: Entry, meaning: str | None) -> Pattern | None:
    """A phrase as a pattern, whoever wrote it. None if it says more than a pattern can."""
    if not isinstance(entry, Phrase) or entry.abridged or entry.features or entry.general:
        return None
    pole, size = entry.meaning, len(entry.constituents)
    is_fixed = all(each == Constituent(each.name, each.type) for each in entry.constituents)
    if not (meaning and is_fixed) or len(pole.evoked) > 1:
        return None
    texts = {b: b.slots[-1].owner for b in pole.bindings if b.slots[-1].roles == TEXT}
    bindings = (_normal(binding, entry.head) for binding in pole.bindings - texts.keys())
    pattern = Pattern(
        tuple(constituent.type for constituent in entry.constituents),
        entry.head,
        meaning,
        frozenset(binding for binding in bindings if binding.slot != binding.filler),
        frozenset(order.first for order in entry.order if order.meets),
        pole.evoked[0].schema if pole.evoked else None,
        joined=entry.order == JOINED,
        closed=(entry.order == JOINED or size == 1) and not entry.parents,
        unexplained=min(texts.values(), default=None),
    )
    again = entry_of(entry.name, pattern)
    assert isinstance(again, Phrase)
    # A person may state what no scene records, such as definiteness, and a pattern would be false.
    is_checkable = again.constituents == entry.constituents or all(
        binding.is_relational for binding in pattern.bindings
    )
    has_same_roles = (again.meaning.roles, again.meaning.repeated) == (pole.roles, pole.repeated)
    has_same_text = texts.keys() <= again.meaning.bindings
    is_same = again.order == entry.order and has_same_roles and has_same_text
    return pattern if is_same and is_checkable else None


def _normal(binding: Binding, head: int | None) -> Binding:
    """As the learner writes it: by way of the head, and from a role to its filler."""
    slot, filler = binding if head is None else moved(binding, {OWN: head})
    if not isinstance(filler, Slot):
        return Binding(slot, filler)
    ends = sorted(
        (slot, filler), key=lambda s: (s.owner == DISCOURSE, not s.roles, s.owner != head)
    )
    return Binding(*ends)
