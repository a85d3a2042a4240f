"""Which constants are text that is copied from their sentences, and where that text stands."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ecgc.learning.induction.pairs import SILENT, Pair, Stretch
from ecgc.text import fold, tokens_of

COPYING = 0.8
"""A setting copies text if this share of its constants stand in their sentences."""
VARIED = 5
"""A setting with fewer different constants does as the next wider one does."""

Setting = tuple[str, ...]
"""A role, perhaps with its holder's concept, and perhaps with the holder's other constants."""


def anchor_copied_text(pairs: Sequence[Pair]) -> None:
    """Give each pair its `copied`, and their `anchors`."""
    found = [_places_of_constants(pair) for pair in pairs]
    heard: Counter[Setting] = Counter()
    total: Counter[Setting] = Counter()
    values: dict[Setting, set[str]] = defaultdict(set)
    for pair, places in zip(pairs, found, strict=True):
        for number, atom in enumerate(pair.atoms):
            for setting in _settings(pair, number) if atom.constant else ():
                values[setting].add(atom.label)
                total[setting] += 1
                heard[setting] += number in places

    def copies(settings: list[Setting]) -> bool:
        setting = next((each for each in settings if len(values[each]) >= VARIED), settings[-1])
        return heard[setting] >= COPYING * total[setting]

    for pair, places in zip(pairs, found, strict=True):
        # A role may have as many numbers in letters as in digits, and those are still copied.
        copying = {
            atom: stretch
            for atom, stretch in places.items()
            if pair.atoms[atom].label.isdigit() or copies(_settings(pair, atom))
        }
        pair.copied = frozenset(copying)
        pair.anchors = tuple(copying.get(atom, SILENT) for atom in range(len(pair.atoms)))


def _settings(pair: Pair, number: int) -> list[Setting]:
    """The narrowest first. A tag's `:value` may be copied only where its `:key` is "name"."""
    atom = pair.atoms[number]
    holder = pair.atoms[atom.parent].label
    others = (o.kind for o in pair.atoms if o.constant and o.parent == atom.parent and o != atom)
    return list(dict.fromkeys([(atom.role, holder, *others), (atom.role, holder), (atom.role,)]))


def _places_of_constants(pair: Pair) -> dict[int, Stretch]:
    """Where each constant is spelled in the sentence. The longest choose first."""
    places: dict[int, Stretch] = {}
    taken: set[int] = set()
    constants = [
        n for n, atom in enumerate(pair.atoms) if atom.constant and atom.label in pair.text
    ]
    for number in sorted(constants, key=lambda n: -len(pair.atoms[n].label)):
        wanted = "".join(fold(token.word) for token in tokens_of(pair.atoms[number].label))
        for start in range(len(pair.words)):
            spelled, end = "", start
            while end < len(pair.words) and end not in taken and len(spelled) < len(wanted):
                spelled, end = spelled + fold(pair.words[end]), end + 1
            if spelled == wanted and not pair.punctuation.issuperset(pair.words[start:end]):
                places[number] = Stretch(start, end)
                taken.update(range(start, end))
                break
    return places
