"""The weights for the words that stand in a slot, or next to it."""

from collections.abc import Iterator, Sequence, Set
from itertools import accumulate

from ecgc.analysis.automata import Move
from ecgc.analysis.nodes import Derivation
from ecgc.analysis.slots_by_word import SlotsByWord
from ecgc.analysis.word_lattice import Match, WordLattice
from ecgc.compiler.weights import Event, Weights
from ecgc.project.weights import SIDES, WORD_KINDS, FeatureKind, names_of_word
from ecgc.text import fold

EDGE = '""'
"""The word that is past either end of a sentence."""


def quoted(word: str) -> str:
    """A word as a feature names it."""
    return f'"{fold(word)}"'


def quoted_words(sentence: WordLattice) -> list[str]:
    """What follows each column, as a feature names it."""
    stretches = (sentence.characters(at, at + 1) for at in range(len(sentence.positions)))
    return [quoted(sentence.text[start:end]) for start, end in stretches]


def around(words: Sequence[str], start: int, end: int) -> Iterator[tuple[FeatureKind, str]]:
    """The words on both sides of each end of a stretch."""
    yield "after", words[start - 1] if start else EDGE
    yield "starts", words[start]
    yield "ends", words[end - 1]
    yield "before", words[end] if end < len(words) else EDGE


def word_events(
    tree: Derivation, words: Sequence[str], clinging: Set[int], kinds: Set[FeatureKind]
) -> Iterator[Event]:
    """Those of some kinds that happen in a derivation. A slot never `has` a clitic."""
    for _, move, _, filler, _ in tree if not kinds.isdisjoint(WORD_KINDS) else ():
        if filler and isinstance(move, Move) and move.member:
            pairs = list(around(words, filler.start, filler.end))
            inside = range(filler.start, filler.end)
            pairs += (("has", words[column]) for column in inside if column not in clinging)
            owner, member = move.source.construction.type, move.member.name
            yield from (Event(kind, owner, member, word=w) for kind, w in pairs if kind in kinds)


def among_neighbours(sentence: WordLattice, weights: Weights) -> WordLattice:
    """With the weight of each reading for the words beside it taken off its cost."""
    words, matches = quoted_words(sentence), []
    for start, end, reading in sentence.matches:
        beside = ((kind, word) for kind, word in around(words, start, end) if kind in SIDES)
        weight = sum(weights.of(Event(kind, reading.construction, word=w)) for kind, w in beside)
        matches.append(Match(start, end, reading._replace(cost=reading.cost - weight)))
    return sentence._replace(matches=tuple(matches))


class WordWeights:
    """Weighs stretches of one sentence as the fillers of slots."""

    def __init__(self, table: SlotsByWord, sentence: WordLattice) -> None:
        self._table, self._words = table, quoted_words(sentence)
        names = ((("has", name) for name in names_of_word(word)) for word in self._words)
        self._inside = [[table.rows[key] for key in keys if key in table.rows] for keys in names]
        for column in sentence.clinging:
            self._inside[column] = []
        self._around: dict[tuple[int, int], list[dict[int, float]]] = {}
        self._running: dict[int, list[float]] = {}

    def of(self, slot: int, start: int, end: int) -> float:
        """What the words between two columns, and those beside them, weigh in a slot."""
        kinds = self._table.kinds[slot]
        if not kinds:
            return 0.0
        weight = 0.0
        rows = self._around.get((start, end))
        for row in self._rows_around(start, end) if rows is None else rows:
            weight += row.get(slot, 0.0)
        if "has" in kinds:
            running = self._running.get(slot) or self._running_sums(slot)
            weight += running[end] - running[start]
        return weight

    def _rows_around(self, start: int, end: int) -> list[dict[int, float]]:
        rows, features = self._table.rows, around(self._words, start, end)
        self._around[start, end] = [rows[feature] for feature in features if feature in rows]
        return self._around[start, end]

    def _running_sums(self, slot: int) -> list[float]:
        weights = (sum([row.get(slot, 0.0) for row in rows]) for rows in self._inside)
        self._running[slot] = [0.0, *accumulate(weights)]
        return self._running[slot]
