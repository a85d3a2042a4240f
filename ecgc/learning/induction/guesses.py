"""What to make of a word that the corpus lacks. The words that it has only once show that.

If many of them are spelled as their concepts are named, as *skunks* and `n_skunk` are, a new word
names a new concept in the same way. If a concept has several, a new word may be one more. If they
mostly mean what a word does that is spelled nearly so, then so will a new one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

import regex

from ecgc.compiler.guessing import CASES
from ecgc.learning.induction.anchoring import FEW
from ecgc.learning.induction.classes import Family
from ecgc.learning.induction.pairs import mostly_copies
from ecgc.learning.induction.shapes import (
    NOT_A_NUMBER,
    NUMERAL,
    Branch,
    Fragment,
    Guess,
    Sense,
    Use,
)
from ecgc.learning.induction.word_formation import formation_of
from ecgc.text.likeness import nearest_spellings

FEWEST_NAMES, FEWEST_SYNONYMS = 3, 2
SHARE = 0.01
"""A guess must be right for so many of the words that were heard once, and for this share."""
SYNONYM_COST = 2.0
"""The alignment gives rare words to wordless concepts too readily, so their counts flatter."""
MANY = 10
"""With fewer such words in all, a corpus shows no habit of using new ones for old concepts."""
STEMS = (r"\p{Ll}+", r"\p{Lu}\p{L}+", r"[\p{Lo}\p{M}]+")
"""In small letters, with a capital, and in a script without case."""


class Newcomer(NamedTuple):
    """The use of a word that would be unknown, were its sentence not in the corpus."""

    use: Use
    sense: Sense
    is_rare: bool = True

    @property
    def is_entity(self) -> bool:
        """Whether it stands for a node with its name. An unknown word is hardly that very one."""
        atoms = self.use.pair.atoms if self.use.pair else ()
        return any(atom.name and atom.label == self.sense.concept for atom in atoms)


def newcomers(uses: Sequence[Use]) -> list[Newcomer]:
    """A word that was only said alone is none, since a list of names is no sample of speech.

    A corpus that was made from templates has hardly any. There, each word's first use stands in.
    """
    sentences = [use.pair for use in uses if use.pair and not use.parent]
    if mostly_copies(sentences):  # there, an unknown word is part of a text
        return []
    heard = Counter(word for pair in sentences for word in pair.words)
    firsts = [each for each in _first_uses(uses) if each.sense.concept]
    new = [each for each in firsts if heard[each.sense.spelling] == 1]
    if len(new) >= MANY or len(sentences) <= FEW:
        return new
    return [each._replace(is_rare=False) for each in firsts]


def _first_uses(uses: Sequence[Use]) -> Iterable[Newcomer]:
    firsts: dict[Sense, Newcomer] = {}
    for use in uses:
        if isinstance(use.of, Sense) and use.pair and len(use.pair.words) > 1:
            firsts.setdefault(use.of, Newcomer(use, use.of))
    return firsts.values()


def guessing_uses(uses: Sequence[Use], new: Sequence[Newcomer], family: Family) -> Iterator[Use]:
    """For each newcomer that a guess would get right, a use of that guess in the same place."""
    guesses = (*_guesses(new, family), *_numerals(uses))
    for label, (guess, group) in enumerate(guesses, 1 + max((u.label for u in uses), default=0)):
        example = min((each.sense for each in group), key=lambda s: (abs(len(s.spelling) - 6), s))
        sense = Sense(f"unknown like {example.spelling}", example.meaning, guess=guess)
        for use, *_ in group:
            yield Use(sense, "", parent=use.parent, place=use.place, pair=use.pair, label=label)


def _numerals(uses: Sequence[Use]) -> Iterator[tuple[Guess, list[Newcomer]]]:
    """If several numbers in digits are themselves the constant of a role, so is any other."""
    by_role = defaultdict(list)
    for each in _first_uses(uses):
        spelling, meaning, *_ = each.sense
        match meaning:
            case Fragment(_, "", [Branch(role, _, Fragment("constant", value))]):
                if value == spelling and regex.fullmatch(NUMERAL, value):
                    by_role[role].append(each)
    for role, group in by_role.items():
        if len(group) >= FEWEST_NAMES:
            yield Guess(NUMERAL, copied_into=role), group


def _guesses(new: Sequence[Newcomer], family: Family) -> Iterator[tuple[Guess, list[Newcomer]]]:
    """Those that name a concept, and then for the other newcomers those that are a synonym."""
    naming: dict[tuple[Guess | None, str, object], list[Newcomer]] = defaultdict(list)
    for each in new:
        _, meaning, *_ = each.sense
        naming[_naming(each.sense), family(meaning.label), meaning.branches].append(each)
    synonyms: dict[Fragment, list[Newcomer]] = defaultdict(list)
    for (guess, _, _), group in naming.items():
        if guess and len(group) >= max(FEWEST_NAMES, SHARE * len(new)):
            # A guess that fits few words has less left to explain of a word that it does fit.
            fitting = sum(bool(regex.fullmatch(guess.pattern, n.sense.spelling)) for n in new)
            yield guess._replace(weight=log(len(new) / max(fitting, len(group)))), group
        else:
            for each in (each for each in group if each.is_rare and not each.is_entity):
                synonyms[each.sense.meaning].append(each)
    for group in synonyms.values():
        if len(group) >= max(FEWEST_SYNONYMS, SHARE * len(new)) and len(new) >= MANY:
            yield Guess(NOT_A_NUMBER, weight=-SYNONYM_COST), group


def _naming(sense: Sense) -> Guess | None:
    word, concept = sense.spelling, sense.concept
    formation = formation_of(concept.lower(), word.lower())
    if formation is None or not word.isalpha():
        return None
    start, end = concept[: len(formation.name_start)], _last(concept, len(formation.name_end))
    prefix, suffix = word[: len(formation.word_start)], _last(word, len(formation.word_end))
    stem = word[len(prefix) : len(word) - len(suffix)]
    letters = STEMS[0 if stem.islower() else 1 if stem[0].isupper() else 2]
    for case, recased in CASES.items():
        if start + recased(stem) + end == concept:
            return Guess(f"{prefix}(?<stem>{letters}){suffix}", f"{start}{{stem}}{end}", case)
    return None


def _last(text: str, size: int) -> str:
    return text[len(text) - size :]


def approximate_families(uses: Sequence[Use], new: Sequence[Newcomer], family: Family) -> set[str]:
    """Those whose words a newcomer that is spelled nearly so agrees with more often than not."""
    senses: dict[str, set[Sense]] = defaultdict(set)
    for use in uses:
        if isinstance(use.of, Sense) and use.of.concept:
            senses[use.of.spelling].add(use.of)
    spellings = sorted(senses)
    right: Counter[str] = Counter()
    wrong: Counter[str] = Counter()
    for _, sense, _ in new:
        near = {s for word in nearest_spellings(sense.spelling, spellings) for s in senses[word]}
        if any(each.meaning == sense.meaning for each in near):
            right[family(sense.concept)] += 1
        else:
            wrong.update({family(each.concept) for each in near})
    return {kind for kind in right if right[kind] > 1 and right[kind] > wrong[kind]}
