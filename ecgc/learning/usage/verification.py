"""VERIFY, our addition: a pairing holds only while its meaning keeps coming with its words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from attrs import define

from ecgc.learning.usage.situations import Features, Situation, Words

GRACE = 3
"""A new pairing is trusted as if it had passed so many hearings."""


@define
class Record:
    """How a pairing has fared since it was made."""

    surplus: float = 0.0
    """How many more candidates had its meaning than chance would give."""
    possible: float = 0.0
    """The surplus to expect if the words had that meaning at every hearing."""


class Verifier:
    """Keeps a record for each pairing of words with the features of a node."""

    def __init__(self, least_share: float) -> None:
        self._least_share = least_share
        self._records: dict[Words, dict[Features, Record]] = defaultdict(dict)
        self._situations = 0
        self._occurrences: Counter[Features] = Counter()

    def watch(self, words: Words, meaning: Features) -> None:
        """Start a record, unless there is one."""
        if self._least_share:
            self._records[words].setdefault(meaning, Record())

    def observe(self, heard: Iterable[Words], situations: Sequence[Situation]) -> None:
        """All candidates count, since the choice among them depends on the pairings."""
        present = Counter(each for s in situations for each in set(s.features.values()))
        self._situations += len(situations)
        self._occurrences.update(present)
        for words in heard:
            for meaning, record in self._records.get(words, {}).items():
                chance = self._occurrences[meaning] / (self._situations + 1)
                record.surplus += present[meaning] - chance * len(situations)
                record.possible += 1 - chance

    def refutes(self, words: Words, meaning: Features) -> bool:
        """Whether the words have had this meaning too seldom. Later hearings can restore it."""
        record = self._records.get(words, {}).get(meaning)
        return bool(record and record.surplus < self._least_share * (record.possible - GRACE))
