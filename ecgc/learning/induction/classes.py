"""Which words behave alike, and which uses of one shape are one construction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence, Set
from itertools import count

from ecgc.learning.induction.clustering import Prices, merged
from ecgc.learning.induction.entities import naming_roles
from ecgc.learning.induction.pairs import mostly_copies
from ecgc.learning.induction.shapes import TEXT, Sense, Shape, Use

Family = Callable[[str], str]
"""Gives the schema above a concept and others of its kind, or the empty string."""

OWN_PHRASE = 30
"""A frame that has had a shape so often gets its own construction for it."""


def label(
    uses: Sequence[Use],
    family: Family,
    prices: Prices,
    word_prices: Prices,
    likeness: Callable[[Sense], Hashable],
) -> None:
    """Give each use the number of its word's class or of its construction.

    Words with the same `likeness` are in one class from the start.
    """
    numbers = count()
    shapes: dict[Hashable, list[Use]] = defaultdict(list)
    kinds: dict[Hashable, list[Use]] = defaultdict(list)
    pairs = [use.pair for use in uses if use.pair and not use.parent]
    are_frames = mostly_copies(pairs)
    naming = set() if are_frames else naming_roles(pairs)
    for use in uses:
        if isinstance(use.of, Sense):
            kinds[_word_kind(use, use.of, family, naming)].append(use)
        else:
            shapes[use.of].append(use)

    def relabel(groups: Iterable[list[Use]]) -> None:
        for group in list(groups):
            number = next(numbers)
            for use in group:
                use.label = number

    relabel(shapes.values())
    if are_frames:
        relabel(g for phrases in shapes.values() for g in _by_concept(phrases))
    else:
        relabel(g for phrases in shapes.values() for g in _variants(phrases, prices))
    relabel(g for words in kinds.values() for g in _word_classes(words, likeness, word_prices))


def _word_kind(use: Use, sense: Sense, family: Family, naming: Set[tuple[str, str]]) -> Hashable:
    """Only words of one kind can share a class. The names of cities are not those of rivers."""
    assert use.parent
    if sense.concept:
        return family(sense.concept)
    holder, role = use.parent.role_of(use.place)
    is_text = sense.meaning == TEXT
    return is_text, role, holder if is_text and (holder, role) in naming else ""


def _context(use: Use) -> Hashable:
    return use.parent and (use.parent.label, use.place)


def _word_classes(
    uses: list[Use], likeness: Callable[[Sense], Hashable], prices: Prices
) -> list[list[Use]]:
    def key(use: Use) -> Hashable:
        assert isinstance(use.of, Sense)
        return likeness(use.of)

    return _groups(uses, key, _context, prices) if uses[0].concept else [uses]


def _by_concept(uses: list[Use]) -> list[list[Use]]:
    """Where texts fill a frame, a slot's texts and its idle words are what tells the frame."""
    counts = Counter(use.concept for use in uses)
    groups = defaultdict(list)
    for use in uses:
        groups[use.concept if counts[use.concept] >= OWN_PHRASE else None].append(use)
    return list(groups.values())


def _variants(uses: list[Use], prices: Prices) -> list[list[Use]]:
    """Uses are kept apart where what the head has already taken tells what it takes next."""

    def before(use: Use) -> Hashable:
        return use.head.of if use.head and isinstance(use.head.of, Shape) else None

    def after(use: Use) -> Hashable:
        return use.parent.of if use.parent and use.parent.head is use else None

    shape = uses[0].of
    assert isinstance(shape, Shape)
    return [uses] if shape.whole else _groups(uses, before, after, prices)


def _groups(
    uses: list[Use],
    key: Callable[[Use], Hashable],
    feature: Callable[[Use], Hashable],
    prices: Prices,
) -> list[list[Use]]:
    members: dict[Hashable, list[Use]] = defaultdict(list)
    for use in uses:
        members[key(use)].append(use)
    if len(members) == 1:
        return [uses]
    profiles = {k: Counter(map(feature, some)) for k, some in members.items()}
    groups = merged(profiles, {k: len(some) for k, some in members.items()}, 1, prices)
    return [[use for k in group for use in members[k]] for group in groups]
