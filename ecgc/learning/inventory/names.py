"""Names for what is learned."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence


class Names:
    """Hands out names that are not taken."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._repeats: Counter[str] = Counter()

    def new(self, wish: str) -> str:
        """The wish itself, or else it with the first free number: `Ball-2`."""
        name = wish
        while name in self._taken:
            self._repeats[wish] += 1
            name = f"{wish}-{self._repeats[wish] + 1}"
        self._taken.add(name)
        return name

    def first_free(self, wishes: Sequence[str]) -> str:
        """The first of some wishes that is not taken, or else the last. It stays free."""
        return next((wish for wish in wishes if wish not in self._taken), wishes[-1])


def constituent_names(*taken: str) -> Names:
    """Names for the constituents of one construction, which cannot be those of its poles."""
    return Names(("f", "m", "self", *taken))


def title(text: str) -> str:
    """`nmod-in` as `NmodIn`, and `?` as `QuestionMark`."""
    solid = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    pieces = solid or unicodedata.name((text or " ")[0], "sign").lower().split()
    name = "".join(piece[0].upper() + piece[1:] for piece in pieces)
    return re.sub(r"^(?=\d)", "N", name)
