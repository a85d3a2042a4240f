"""Telling markers from the fixed words of constructions, among words that stand for no node."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from ecgc.learning.induction.examples import TOP, Example
from ecgc.learning.induction.shapes import Unreachable, shape
from ecgc.learning.induction.trees import Branch, Leaf, Side, phrase_structure, within

FIXED = 0.6
"""A word is a fixed part if the phrases that can have it do so this often."""
AT_THE_EDGE = 0.7


def markers(examples: Sequence[Example]) -> dict[str, Side]:
    """Each has a construction of its own, which spares all others a variant with it."""
    frames: Counter[object] = Counter()
    uses: dict[str, Counter[tuple[object, int]]] = defaultdict(Counter)
    sides: dict[str, Counter[Side]] = defaultdict(Counter)
    triggers: dict[str, Counter[int]] = defaultdict(Counter)
    for example in (example for example in examples if example.anchors):
        top = phrase_structure(example, {})
        for phrase in within(top):
            if isinstance(phrase, Branch):
                with suppress(Unreachable):
                    frame = _frame(phrase, example)
                    frames[frame] += 1
                    for place, literal in _literals(phrase):
                        uses[example.words[literal.position]][frame, place] += 1
                        sides[example.words[literal.position]].update(
                            _sides(literal.position, example)
                        )
        if isinstance(top, Leaf):
            frames[_frame(Branch(TOP, [top]), example)] += 1
        for constant, position in example.triggers.items():
            triggers[example.words[position]][example.anchors[constant.node] - position] += 1
    found = {}
    for word, places in uses.items():
        # Each use is left out of its own evidence, so a word that was seen once is no fixed part.
        presence = sum(n * (n - 1) / max(1, frames[frame] - 1) for (frame, _), n in places.items())
        marked = max((Side.NEXT, Side.PREVIOUS), key=lambda side: triggers[word][side.value])
        if triggers[word][marked.value] > places.total() / 2:
            found[word] = marked
        elif sides[word][Side.EDGE] > AT_THE_EDGE * places.total():
            found[word] = Side.EDGE
        elif presence < FIXED * places.total():
            found[word] = max((Side.NEXT, Side.PREVIOUS), key=sides[word].__getitem__)
    return found | dict(_misjudged_edges(examples, found))


def _misjudged_edges(
    examples: Sequence[Example], found: Mapping[str, Side]
) -> Iterator[tuple[str, Side]]:
    """A word at the edge marks its neighbour, if elsewhere that has other markers in its place."""
    for side in (Side.NEXT, Side.PREVIOUS):
        marked: dict[str, list[bool]] = defaultdict(list)
        neighbours: dict[str, Counter[str]] = defaultdict(Counter)
        for example in examples:
            for position in example.anchors.values():
                beside = position - side.value
                if 0 <= beside < len(example.words):
                    word, marker = example.words[position], example.words[beside]
                    if found.get(marker) is Side.EDGE:
                        neighbours[marker][word] += 1
                    else:
                        marked[word].append(found.get(marker) is side)
        usual = {word for word, cases in marked.items() if sum(cases) >= FIXED * len(cases)}
        for marker, words in neighbours.items():
            if sum(words[word] for word in usual & words.keys()) >= FIXED * words.total():
                yield marker, side


def _frame(phrase: Branch, example: Example) -> object:
    """A phrase's shape, whatever words stand between its parts."""
    parts = [part for part in phrase.parts if part.node is not None]
    return shape(Branch(phrase.node, parts, phrase.silent), example)._replace(constants=())


def _literals(phrase: Branch) -> Iterable[tuple[int, Leaf]]:
    place = 0
    for part in phrase.parts:
        if isinstance(part, Leaf) and part.node is None:
            yield place, part
        else:
            place += 1


def _sides(position: int, example: Example) -> list[Side]:
    anchored = example.anchors.values()
    beside = [side for side in (Side.NEXT, Side.PREVIOUS) if position + side.value in anchored]
    return beside + [Side.EDGE] * (position in (0, len(example.words) - 1))
