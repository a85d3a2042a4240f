"""What speaks for a word standing for a kind of atom, before any corpus is counted."""

import re
from collections import Counter
from collections.abc import Container, Iterable

from ecgc.learning.induction.concepts import FAMILY
from ecgc.text import lookup_key

Known = Container[tuple[str, str]]
"""The spellings of the prior's words, each with the kind of atom that it stands for."""

RESEMBLANCE = 20.0
"""How much likelier a word is to stand for a concept whose name holds its spelling."""
OTHERWISE_KNOWN = 0.3
"""The same for a word that the prior has, but never for this concept."""


class Clues:
    """The prior's words, and the names of the corpus's kinds of atom."""

    def __init__(self, kinds: Iterable[str], known: Known) -> None:
        self._known = known
        self.kindred: set[tuple[str, str]] = set()
        """Rare words, each with a kind that a word which is spelled nearly so stands for."""
        parts = {kind: _parts_of_name(kind) for kind in set(kinds)}
        # The start of `TOPPING_HAM` says nothing, if it is that of many names.
        starts = Counter(own[0] for own in parts.values() if len(own) > 1)
        self._parts = {
            kind: own[1:] if len(own) > 1 and starts[own[0]] >= FAMILY else own
            for kind, own in parts.items()
        }

    def favour(self, word: str, kind: str) -> float:
        """How much likelier than another a word is to stand for a kind of atom."""
        if (word, kind) in self._known:
            return RESEMBLANCE**2
        if (word, kind) in self.kindred or self.resembles(word, kind):
            return RESEMBLANCE
        return OTHERWISE_KNOWN if (word, "") in self._known else 1.0

    def resembles(self, word: str, kind: str) -> bool:
        """Whether a part of a kind's name begins with all but the end of a word."""
        stem = lookup_key(word)[: max(3, len(word) - 3)]
        return len(stem) >= 3 and any(part.startswith(stem) for part in self._parts[kind])


def _parts_of_name(name: str) -> list[str]:
    """`new` and `york`, for `new_york` or `NewYork`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", lookup_key(spaced))
