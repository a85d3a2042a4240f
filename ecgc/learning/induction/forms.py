"""The forms of the corpus's words, cut into stems and affixes.

Rare words show what unheard ones will be like (Baayen 1992), above all those whose other forms
were heard too.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable

from ecgc.learning.induction.affix_chains import Features
from ecgc.learning.induction.affixes import LOOSELY, Cut, are_kindred, bases_of, cut_forms, lemma_of
from ecgc.learning.induction.shapes import Sense, Use

RARE = 2
PRODUCTIVE = 3
"""An affix must go with so many concepts, unless the corpus is a table of forms."""
WORTHWHILE = 0.002
"""No word is cut unless this share of the words in running text are telling ones with an affix."""
INHERENT = 10
"""A feature is a stem's own, as a noun's gender is, if two forms of a word are so much likelier
both to have it, and also both to lack it, than to differ."""


class Forms:
    """Each form's base, and the cuts of those that show something. There may be none."""

    def __init__(self, uses: Iterable[Use]) -> None:
        self.counts = Counter(u.of for u in uses if isinstance(u.of, Sense) and u.of.concept)
        self.is_table = _is_table(self.counts)
        self.bases = bases_of(self.counts, self.is_table)
        self.inherent = _inherent_features(self.counts)
        self._spellings: dict[tuple[str, str], set[str]] = defaultdict(set)
        for sense, base in self.bases.items():
            self._spellings[sense.concept, base].add(sense.spelling)
        cuts = self._productive_cuts()
        affixed = (sense for sense, cut in cuts.items() if cut.stem != sense.spelling)
        fewest = max(PRODUCTIVE, WORTHWHILE * self.counts.total())
        self.cuts = cuts if sum(map(self.is_telling, affixed)) >= fewest else {}

    def marked(self, sense: Sense) -> Features:
        """The features that tell a form from the others of its word."""
        return tuple(each for each in sense.meaning.branches if each not in self.inherent)

    def is_telling(self, sense: Sense) -> bool:
        """Whether it is what a new form will be: rare, and of a word that is known otherwise."""
        return self.is_table or (self.counts[sense] <= RARE and self._has_others(sense))

    def likeness(self, sense: Sense) -> Hashable:
        """Where a rare word can stand is better known from all the words with its affixes."""
        cut = self.cuts.get(sense)
        if cut is None or not (cut.prefix or cut.suffix) or self.counts[sense] > RARE:
            return sense
        return cut.prefix, cut.suffix, sense.meaning.branches

    def _has_others(self, sense: Sense) -> bool:
        return len(self._spellings[sense.concept, self.bases[sense]]) > 1

    def _productive_cuts(self) -> dict[Sense, Cut]:
        """A word's only form shows nothing of its stem, unless its concept's name does."""
        bases = {s: b for s, b in self.bases.items() if self._has_others(s) or b == lemma_of(s)}
        features = {sense: self.marked(sense) for sense in bases}
        cuts = cut_forms(bases, features)
        hosts = Counter((cut.prefix, cut.suffix, features[sense]) for sense, cut in cuts.items())
        return {
            sense: cut
            for sense, cut in cuts.items()
            if self.is_table or hosts[cut.prefix, cut.suffix, features[sense]] >= PRODUCTIVE
        }


def _is_table(counts: Counter[Sense]) -> bool:
    """Whether most words are rare forms of the lemmas that their concepts are named after."""
    rare = [sense for sense, count in counts.items() if count <= RARE and sense.meaning.branches]
    return (
        2 * sum(are_kindred(lemma_of(s), s.spelling, LOOSELY) for s in rare) > counts.total() > 10
    )


def _inherent_features(counts: Counter[Sense]) -> set[Hashable]:
    """The features and roles that some words have in all their forms, and the others in none."""
    forms: dict[str, list[set[Hashable]]] = defaultdict(list)
    for sense in counts:
        features = sense.meaning.branches
        forms[sense.concept].append({*features, *(feature.role for feature in features)})
    both: Counter[Hashable] = Counter()
    one: Counter[Hashable] = Counter()
    for some in forms.values():
        for feature, times in Counter(each for features in some for each in features).items():
            both[feature] += times * (times - 1)
            one[feature] += times * (len(some) - times)
    everything = sum(len(some) * (len(some) - 1) for some in forms.values())
    return {
        feature
        for feature, count in both.items()
        if min(count, everything - count - 2 * one[feature]) >= INHERENT * (one[feature] + 1)
    }
