"""Which words behave alike, and which uses of one shape are one construction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from math import prod

from attrs import evolve

from ecgc.learning.induction.clustering import Prices, merged
from ecgc.learning.induction.shapes import Shape
from ecgc.learning.induction.uses import Sense, Use

Kind = Callable[[Sense], Hashable]
Features = Callable[[Use], list[Hashable]]

MEMORY = 2500
"""A corpus weighs as much as this many sentences at most, so that the grammar stays small."""
DEFINITION = 12.0
COUNT = 1.0
TOLERANCE = 0.7


def label(uses: Sequence[Use], kind: Kind) -> None:
    """Give each use the number of its word's class or of its construction.

    Only words of one `kind` can share a class. Classes are told by constructions and constructions
    by classes, so each is found twice.
    """
    sentences = sum(use.parent is None for use in uses)
    prices = Prices(DEFINITION, COUNT, min(1, MEMORY / max(1, sentences)))
    numbers = count()
    shapes: dict[Shape, list[Use]] = defaultdict(list)
    kinds: dict[Hashable, list[Use]] = defaultdict(list)
    for use in uses:
        if isinstance(use.of, Shape):
            shapes[use.of].append(use)
        else:
            kinds[_word_kind(use, use.of, kind)].append(use)

    def relabel(groups: Iterable[list[Use]]) -> None:
        for group in list(groups):
            number = next(numbers)
            for use in group:
                use.label = number

    relabel([*shapes.values(), *kinds.values()])
    for _ in range(2):
        relabel(g for words in kinds.values() for g in _word_classes(words, prices))
        relabel(g for phrases in shapes.values() for g in _variants(phrases, prices))


def is_literal(use: Use) -> bool:
    """Whether a word stands as a fixed part of its phrase."""
    holder = use.parent and use.parent.of
    return isinstance(holder, Shape) and holder.parts[use.place].literal is not None


def _word_kind(use: Use, sense: Sense, kind: Kind) -> Hashable:
    return sense if is_literal(use) else (sense.concept and kind(sense), sense.constants)


def _context(use: Use) -> Hashable:
    return use.parent and (use.parent.label, use.place)


def _word_classes(uses: list[Use], prices: Prices) -> list[list[Use]]:
    return _groups(uses, lambda use: use.of, lambda use: [_context(use)], 1, prices)


def _variants(uses: list[Use], prices: Prices) -> list[list[Use]]:
    """Uses are kept apart where one part tells what another is, or what the whole is part of."""

    def parts(use: Use) -> tuple[Hashable, ...]:
        return tuple((place, part.label) for place, part in use.parts.items())

    # A marker of words is one construction, whatever the words are about.
    if sum(map(_marks_a_word, uses)) > 0.9 * len(uses):
        return [uses]
    # A phrase with a gap is the same construction as one without, wherever it stands.
    whole = [use for use in uses if not use.gap] or uses
    spread, tolerant = len(whole[0].parts), evolve(prices, tolerance=TOLERANCE)
    groups = _groups(whole, parts, lambda use: [_context(use), *parts(use)], spread, tolerant)
    profiles = [Counter(part for use in group for part in parts(use)) for group in groups]
    sizes = list(map(len, groups))
    for use in uses if whole is not uses else ():
        if use.gap:
            chances = [
                size * prod((profile[part] + 0.1) / (size + 1) for part in parts(use))
                for size, profile in zip(sizes, profiles, strict=True)
            ]
            groups[chances.index(max(chances))].append(use)
    return groups


def _marks_a_word(use: Use) -> bool:
    bare = isinstance(use.of, Shape) and not use.of.edges
    return bare and all(isinstance(part.of, Sense) for part in use.parts.values())


def _groups(
    uses: list[Use], key: Callable[[Use], Hashable], features: Features, spread: int, prices: Prices
) -> list[list[Use]]:
    members: dict[Hashable, list[Use]] = defaultdict(list)
    for use in uses:
        members[key(use)].append(use)
    if len(members) == 1:
        return [uses]
    profiles = {k: Counter(f for use in some for f in features(use)) for k, some in members.items()}
    groups = merged(profiles, {k: len(some) for k, some in members.items()}, spread, prices)
    return [[use for k in group for use in members[k]] for group in groups]
