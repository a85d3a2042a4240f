"""Which words between the parts of a phrase are fixed parts of a construction of their own."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import log

from ecgc.learning.induction.clustering import Prices
from ecgc.learning.induction.shapes import Marker, Shape, Use

REQUIRED = 0.97
FEWEST = 5
"""A word that is in this share of at least so many uses of a shape is required."""


def fix_markers(uses: Sequence[Use], prices: Prices) -> None:
    """A word becomes a marker if it is always there, or tells enough about the phrase's company."""
    company = {use: _company(use) for use in uses if isinstance(use.of, Shape)}
    alike: dict[object, list[Use]] = defaultdict(list)
    for use in company:
        alike[use.of].append(use)
    groups = list(alike.values())
    while groups:
        group = groups.pop()
        having: dict[Marker, list[Use]] = defaultdict(list)
        for use in group:
            for marker in _candidates(use):
                having[marker].append(use)
        whole = _profile(group, company)
        gains = {
            marker: _gain(_profile(some, company), whole, len(some), len(group), prices)
            for marker, some in having.items()
            if len(some) >= FEWEST
        }
        best = max(gains, key=lambda marker: (gains[marker], len(having[marker])), default=None)
        if best and gains[best] > 0:
            marked = set(having[best])
            for use in marked:
                _mark(use, best)
            groups += filter(None, (having[best], [use for use in group if use not in marked]))


def _company(use: Use) -> list[Hashable]:
    """What the phrase is the head of, and what its own head is."""
    parent, head = use.parent, use.head
    above = parent.of if parent and parent.head is use else None
    below = head.of if head and head.parts else None
    return [("above", above), ("below", below)]


def _profile(uses: Iterable[Use], company: dict[Use, list[Hashable]]) -> Counter[Hashable]:
    return Counter(feature for use in uses for feature in company[use])


def _gain(
    some: Counter[Hashable], whole: Counter[Hashable], size: int, total: int, prices: Prices
) -> float:
    if size >= REQUIRED * total:
        return float("inf")
    told = 2 * _mixing(size, total - size) - sum(_mixing(n, whole[f] - n) for f, n in some.items())
    told -= prices.tolerance * min(size, total - size)
    return prices.data * told - 2 * prices.definition - prices.count * len(some)


def _mixing(first: int, second: int) -> float:
    return sum(-count * log(count / (first + second)) for count in (first, second) if count)


def _candidates(use: Use) -> Iterator[Marker]:
    assert isinstance(use.of, Shape) and use.pair
    taken = {marker[:2] for marker in use.of.markers}
    for place, space in enumerate(use.spaces):
        for closes in (False, True) if space else ():
            word = space[-1 if closes else 0]
            if word not in use.pair.punctuation and (place, closes) not in taken:
                yield Marker(place, closes, word)


def _mark(use: Use, marker: Marker) -> None:
    assert isinstance(use.of, Shape)
    spaces = list(use.spaces)
    spaces[marker.space] = spaces[marker.space][:-1] if marker.closes else spaces[marker.space][1:]
    use.of = use.of._replace(markers=tuple(sorted((*use.of.markers, marker))))
    use.spaces = tuple(spaces)
