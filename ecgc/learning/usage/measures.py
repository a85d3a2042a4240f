"""The paper's comprehension and generation experiments, on generated input."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from ecgc import corpus
from ecgc.corpus import writing
from ecgc.learning.inventory import Prior
from ecgc.learning.usage import speech
from ecgc.learning.usage.learner import Learner, Reading
from ecgc.learning.usage.parameters import DEFAULTS, Parameters
from ecgc.learning.usage.perception import Perception, heard
from ecgc.learning.usage.production import Production, produce
from ecgc.learning.usage.situations import Situation, Words

WINDOW = 50
"""So many items make a point of the curves, and so many new situations are put into words."""
RESERVE = 1000
"""The size of the second corpus, from which those situations come."""

Values = dict[str, float]


class InputItem(NamedTuple):
    """An utterance with its candidate situations, and the one that was meant if it is there."""

    words: Words
    situations: list[Situation]
    meant: Situation | None


def simulate(
    size: int, uncertainty: int, noise: float = 0, seed: int = 0, parameters: Parameters = DEFAULTS
) -> dict[int, Values]:
    """The measures after every `WINDOW` items."""
    perception, random = Perception(Prior(speech.PRIOR).grammar), Random(0)
    learner = Learner(seed, parameters)
    items = list(_examples(perception, size, uncertainty, noise, seed))
    seen = {_key(situation) for item in items for situation in item.situations}
    reserve = _examples(perception, RESERVE, 0, 0, -1 - seed)
    unseen = [(w, meant) for w, _, meant in reserve if meant and _key(meant) not in seen]
    curve = {}
    for end in range(WINDOW, size + 1, WINDOW):
        window = items[end - WINDOW : end]
        understood = [comprehension(learner.hear(w, s), meant) for w, s, meant in window]
        tests = random.sample(unseen, min(WINDOW, len(unseen)))
        said = [generation(produce(learner.grammar, s), s, words) for words, s in tests]
        curve[end] = _means(understood) | _means(said)
    return curve


def comprehension(reading: Reading, meant: Situation | None) -> Values:
    """The paper's three measures of how an utterance was understood."""
    return {
        "identification": float(reading.situation == meant),
        "situation coverage": reading.situation.coverage(reading.parse.covered),
        "utterance coverage": len(reading.parse.positions()) / len(reading.words),
    }


def generation(production: Production, situation: Situation, adult: Words) -> Values:
    """Silence has no precision."""
    said, shared = len(production.words), common_length(production.words, adult)
    return {
        "length": said,
        "adult length": len(adult),
        "expressed": situation.coverage(production.covered),
        **({"precision": shared / said} if said else {}),
        "recall": shared / len(adult),
    }


def common_length(one: Words, other: Words) -> int:
    """Of the longest common subsequence."""
    return LCSseq.similarity(one, other)


def _examples(
    perception: Perception, size: int, uncertainty: int, noise: float, seed: int
) -> Iterator[InputItem]:
    for token in corpus.parse(writing.document(speech.entries(size, uncertainty, noise, seed))):
        situations, correct = perception.situations(token), token.metadata["correct"]
        meant = situations[int(correct) - 1] if correct.isdigit() else None
        yield InputItem(heard(token), situations, meant)


def _key(situation: Situation) -> object:
    return frozenset(situation.features.items())


def _means(rows: Sequence[Values]) -> Values:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: fmean(row[name] for row in rows if name in row) for name in names}
