"""How often the best parses used each construction, and with what in its constituents."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from attrs import Factory, define

from ecgc.learning.usage.learner import Reading
from ecgc.learning.usage.parsing import Derivation
from ecgc.learning.usage.situations import Construction, Words


@define
class Uses:
    """Of one construction. Its constituents are numbered from 0."""

    count: int = 0
    fillers: Counter[tuple[int, Construction]] = Factory(Counter)
    asides: Counter[tuple[int, Words]] = Factory(Counter)
    """The ignored words before each constituent, or after the last."""

    def add(self, other: "Uses") -> None:
        """Count another construction's uses as its own."""
        self.count += other.count
        self.fillers.update(other.fillers)
        self.asides.update(other.asides)


def uses_in(readings: Iterable[Reading]) -> dict[Construction, Uses]:
    """Each construction has all the features that its situation had."""
    found: dict[Construction, Uses] = defaultdict(Uses)
    for reading in readings:
        for each in reading.parse.used():
            uses = found[reading.construction(each.node, each.form)]
            uses.count += 1
            fillers = (reading.construction(part.node, part.form) for part in each.parts)
            uses.fillers.update(enumerate(fillers))
            uses.asides.update(aside for aside in enumerate(_gaps(reading, each)) if aside[1])
    return dict(found)


def _gaps(reading: Reading, phrase: Derivation) -> list[Words]:
    """The words between its parts. A phrase that is the whole parse also has those around it."""
    is_whole = reading.parse.parts == (phrase,)
    start, end = (0, len(reading.words)) if is_whole else (phrase.start, phrase.end)
    limits = [(start, start), *((part.start, part.end) for part in phrase.parts), (end, end)]
    gaps = [reading.words[after:before] for (_, after), (before, _) in pairwise(limits)]
    return gaps if phrase.parts else []
