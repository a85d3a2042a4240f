"""Growing anchors into several words, or in a script without spaces into several letters."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from ecgc.learning.induction.clues import Clues
from ecgc.learning.induction.pairs import Pair, Stretch

ALWAYS = 0.9
SURPRISE = 6.0
"""In nats: how unlikely it must be that a word always stands beside an anchor by chance."""
ROUNDS = 12
"""Each adds a word or a letter at most."""


class _Growth(NamedTuple):
    """A spelling for a kind of atom, and a word beside it that stands for nothing yet."""

    kind: str
    spelling: str
    neighbour: str
    follows: bool
    joined: bool


def grow_anchors(pairs: Sequence[Pair], clues: Clues) -> None:
    """Let anchors take in the neighbours that belong with them, as *new* does with *york*."""
    heard = Counter(word for pair in pairs for word in pair.words)
    for _ in range(ROUNDS):
        senses: Counter[tuple[str, str]] = Counter()
        idle: Counter[str] = Counter()
        places: dict[_Growth, list[tuple[Pair, int, int]]] = defaultdict(list)
        for pair in pairs:
            owners = pair.owners()
            idle.update(pair.words[position] for position in pair.idle_positions())
            for atom, anchor in enumerate(pair.anchors):
                if anchor.start >= 0 and atom not in pair.copied:
                    senses[pair.atoms[atom].kind, pair.spelling(anchor)] += 1
                    for growth, position in _growths(pair, atom, owners):
                        places[growth].append((pair, atom, position))
        spelled = idle.copy()
        for (_, spelling), count in senses.items():
            spelled[spelling] += count
        total, grown = heard.total(), set()
        for growth in sorted(places, key=lambda growth: -len(places[growth])):
            times, word = len(places[growth]), growth.neighbour
            is_constant = times >= ALWAYS * senses[growth.kind, growth.spelling]
            is_surprising = times * log(total / heard[word]) >= SURPRISE
            is_meaningful = 2 * idle[word] < heard[word]
            # A word that is clear alone stays free, or a common wording would freeze into one word.
            is_clear = senses[growth.kind, growth.spelling] >= ALWAYS * spelled[growth.spelling]
            is_needed = growth.joined or not is_clear
            if (
                (clues.resembles(word, growth.kind) and word not in growth.spelling)
                or (is_constant and is_surprising and (growth.joined or is_meaningful))
                or (times > 1 and times >= ALWAYS * idle[word] and is_needed)
            ):  # fmt: skip
                for pair, atom, position in places[growth]:
                    if (pair, atom) not in grown and pair.owners()[position] is None:
                        grown.add((pair, atom))
                        _take_in(pair, atom, position)
        if not grown:
            break


def _growths(pair: Pair, atom: int, owners: list[int | None]) -> Iterator[tuple[_Growth, int]]:
    anchor = pair.anchors[atom]
    for position, joint in ((anchor.start - 1, anchor.start), (anchor.end, anchor.end)):
        if 0 <= position < len(owners) and owners[position] is None:
            word, spelling = pair.words[position], pair.spelling(anchor)
            if word not in pair.punctuation and spelling not in pair.punctuation:
                kind, joined = pair.atoms[atom].kind, joint in pair.joined
                yield _Growth(kind, spelling, word, position == joint, joined), position


def _take_in(pair: Pair, atom: int, position: int) -> None:
    anchors = list(pair.anchors)
    start, end = anchors[atom]
    anchors[atom] = Stretch(min(start, position), max(end, position + 1))
    pair.anchors = tuple(anchors)
