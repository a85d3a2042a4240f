"""A generalization as one sequence of slots, each as its members most often have it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ecgc.learning.analogy.sage import Generalization
from ecgc.learning.analogy.sentences import Chunk
from ecgc.learning.labelled import without_punctuation

ASIDE = "Aside"
"""The type of a stretch of unlabelled words."""


class ChunkSlot(NamedTuple):
    """A place in a generalization, with how often it is filled and by what."""

    role: str | None
    types: tuple[str, ...]
    probability: float
    fillers: Sequence[Chunk]


def slots_of(item: Generalization, cutoff: float) -> list[ChunkSlot]:
    """A slot for each entity that is probable enough, and for the unlabelled words around."""
    uses: dict[int, list[tuple[int, Chunk]]] = defaultdict(list)
    for sentence, slots in item.members:
        for place, entity in enumerate(sentence.entities()):
            uses[slots[entity]].append((place - sentence.place, sentence.phrases[place]))
    size, sequence = len(item.members), list[ChunkSlot]()
    for usual in sorted(map(_usual, uses.values()), key=lambda own: fmean(n for n, _ in own)):
        phrases = [phrase for _, phrase in usual]
        if len(phrases) / size >= cutoff:
            counts = Counter(phrase.type for phrase in phrases)
            least = min(cutoff * len(phrases), max(counts.values()))
            types = tuple(sorted(type for type, times in counts.items() if times >= least))
            sequence += _aside([phrase.aside for phrase in phrases], size, cutoff)
            sequence.append(ChunkSlot(phrases[0].role, types, len(phrases) / size, phrases))
    return sequence + _aside([member.sentence.closing for member in item.members], size, cutoff)


def _usual(uses: list[tuple[int, Chunk]]) -> list[tuple[int, Chunk]]:
    """Those on the commonest side of the verb with the commonest role."""
    [(commonest, _)] = Counter((place < 0, p.role) for place, p in uses).most_common(1)
    return [(place, p) for place, p in uses if (place < 0, p.role) == commonest]


def _aside(stretches: list[tuple[str, ...]], size: int, cutoff: float) -> list[ChunkSlot]:
    said = [Chunk(words, ASIDE) for words in map(without_punctuation, stretches) if words]
    return (
        [ChunkSlot(None, (ASIDE,), len(said) / size, said)]
        if said and len(said) / size >= cutoff
        else []
    )
