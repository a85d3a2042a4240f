"""Words without a meaning that stand in contrast with one that has, as *a* does with *the*.

Such a word belongs to the phrase beside it, and not to whichever construction holds that phrase.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ecgc.learning.induction.markers import FEWEST
from ecgc.learning.induction.shapes import Fragment, Marker, Shape, Use

MOSTLY = 0.9
ALONE = Fragment("part", "0")


def attach_contrasts(uses: Sequence[Use]) -> None:
    """Make a phrase of each such word and its neighbour."""
    for closes in (True, False):
        marked = Counter(use.concept for use in uses if _has_feature(use, closes))
        heads = Counter(use.concept for use in uses if not use.parts and use.concept in marked)
        places: dict[str, list[tuple[Use, int, Use]]] = defaultdict(list)
        for use in uses if marked else ():
            for number, space in enumerate(use.spaces):
                place = number if closes else number - 1
                if space and 0 <= place < len(use.parts):
                    neighbour = _headed_at_edge(use.parts[place], closes)
                    places[space[-1 if closes else 0]].append((use, number, neighbour))
        for word, found in places.items():
            hosts = Counter(neighbour.concept for _, _, neighbour in found)
            both = [concept for concept in hosts if concept in marked]
            accounted = sum(hosts[concept] + marked[concept] for concept in both)
            if (
                sum(hosts[concept] for concept in both) >= max(FEWEST, MOSTLY * len(found))
                and accounted >= MOSTLY * sum(heads[concept] for concept in both)
            ):  # fmt: skip
                for use, number, neighbour in reversed(found):
                    _attach(word, use, number, neighbour, closes)


def _has_feature(use: Use, before: bool) -> bool:
    branch = use.of.branch_to(0 if before else 1) if isinstance(use.of, Shape) else None
    return bool(branch and branch.fragment.kind == "feature" and use.head)


def _headed_at_edge(use: Use, first: bool) -> Use:
    """The largest phrase at one edge of a use whose head word is at that edge."""
    found = use
    while use.parts:
        edge = use.parts[0 if first else -1]
        if edge is not use.head:
            found = edge
        use = edge
    return found


def _attach(word: str, holder: Use, number: int, neighbour: Use, closes: bool) -> None:
    spaces = list(holder.spaces)
    if spaces[number]:
        spaces[number] = spaces[number][:-1] if closes else spaces[number][1:]
        holder.spaces = tuple(spaces)
        inner = Use(neighbour.of, neighbour.concept, neighbour.parts, neighbour.spaces)
        neighbour.of = Shape(ALONE, 1, markers=(Marker(0 if closes else 1, closes, word),))
        neighbour.parts, neighbour.spaces = (inner,), ((), ())
