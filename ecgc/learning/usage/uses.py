"""How often the best parses used each construction, and with what in its constituents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from attrs import Factory, define

from ecgc.learning.usage.learner import Reading
from ecgc.learning.usage.markers import Markers
from ecgc.learning.usage.parsing import Derivation
from ecgc.learning.usage.situations import Construction, Words


@define
class Uses:
    """Of one construction. Its constituents are numbered from 0."""

    count: int = 0
    fillers: Counter[tuple[int, Construction]] = Factory(Counter)
    ignored: Counter[tuple[int, Words]] = Factory(Counter)
    """The ignored words before each constituent, or after the last."""

    def add(self, other: "Uses") -> None:
        """Count another construction's uses as its own."""
        self.count += other.count
        self.fillers.update(other.fillers)
        self.ignored.update(other.ignored)


def uses_in(readings: Sequence[Reading]) -> dict[Construction, Uses]:
    """Each construction has all the features that its situation had. No marker is ignored."""
    markers = Markers(readings)
    found: dict[Construction, Uses] = defaultdict(Uses)
    for reading in readings:
        for each in reading.parse.used():
            construction = reading.construction(each.node, each.form)
            if markers.misleads(construction, reading):
                continue
            uses = found[construction]
            uses.count += 1
            fillers = (reading.construction(part.node, part.form) for part in each.parts)
            uses.fillers.update(enumerate(fillers))
            gaps = enumerate(_gaps(reading, each))
            uses.ignored.update(gap for gap in gaps if markers.can_ignore(gap[1]))
    return dict(found)


def _gaps(reading: Reading, phrase: Derivation) -> list[Words]:
    """The words between its parts. A phrase that is the whole parse also has those around it."""
    is_whole = reading.parse.parts == (phrase,)
    start, end = (0, len(reading.words)) if is_whole else (phrase.start, phrase.end)
    limits = [(start, start), *((part.start, part.end) for part in phrase.parts), (end, end)]
    gaps = [reading.words[after:before] for (_, after), (before, _) in pairwise(limits)]
    return gaps if phrase.parts else []
