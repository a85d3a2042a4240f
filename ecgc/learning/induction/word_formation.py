"""Words that the corpus lacks, formed from the names of the prior's concepts as others were.

If `n_cat` is `cat`, and `cats` with one constant, and so for most concepts of its kind, then the
prior's `n_skunk` is probably `skunk` and `skunks`. Where names say nothing of spellings, no way of
forming words is common, and nothing is guessed.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from ecgc.learning.induction.concepts import Ontology
from ecgc.learning.induction.given import Given
from ecgc.learning.induction.shapes import Branch, Fragment, Sense

Classes = Mapping[int, Counter[Sense]]

SUPPORT = 3
"""How many concepts a way of forming words must have been seen with."""
PRODUCTIVE = 0.05
"""The share of a kind's concepts that must have been seen with some constants."""
SHORTEST_STEM = 2


class Formation(NamedTuple):
    """What a concept's name and its word have before and after the stem that they share."""

    name_start: str
    name_end: str
    word_start: str
    word_end: str

    def apply(self, name: str) -> str | None:
        """The word for a concept, if its name has this start and end."""
        stem = name[len(self.name_start) : len(name) - len(self.name_end)]
        fits = name == self.name_start + stem + self.name_end and len(stem) >= SHORTEST_STEM
        return self.word_start + stem + self.word_end if fits and stem.isalpha() else None


def unheard_words(
    classes: Classes, ontology: Ontology, given: Given
) -> Iterator[tuple[int, Sense]]:
    """The prior's idle words and formed ones, each with the class of the rarest words like it."""

    def paradigm(sense: Sense) -> tuple[str, tuple[Branch, ...]]:
        return ontology.family(sense.concept), sense.meaning.branches

    paradigms: dict[tuple[str, tuple[Branch, ...]], dict[Sense, int]] = defaultdict(dict)
    heard: dict[str, set[str]] = defaultdict(set)
    counts = {sense: count for words in classes.values() for sense, count in words.items()}
    for label, words in classes.items():
        for sense in words:
            if sense.concept and sense not in given.reused:
                paradigms[paradigm(sense)][sense] = label
                heard[ontology.family(sense.concept)].add(sense.concept)
    listed: dict[object, list[Sense]] = defaultdict(list)
    for sense in given.words:
        listed[paradigm(sense)].append(sense)
    wordless = ontology.given - {sense.concept for sense in given.words}
    unheard = set(given.idle_words) - counts.keys()
    for (family, branches), senses in paradigms.items():
        rarest = sorted(senses, key=counts.__getitem__)[: max(SUPPORT, len(senses) // 2)]
        [(label, _)] = Counter(senses[sense] for sense in rarest).most_common(1)
        own = listed[family, branches]
        yield from ((label, sense) for sense in own if sense in unheard)
        if family and len(senses) >= max(SUPPORT, PRODUCTIVE * len(heard[family])):
            lacking = ontology.members(family) - {sense.concept for sense in (*senses, *own)}
            lacking &= wordless
            for concept, word in _formed(list(senses), sorted(lacking)):
                yield label, Sense(word, Fragment("concept", concept, branches))


def _formed(senses: list[Sense], concepts: list[str]) -> Iterator[tuple[str, str]]:
    """By the way that is commonest for names with the same last letter, or else for all."""
    overall: Counter[Formation] = Counter()
    by_ending: Counter[tuple[Formation, str]] = Counter()
    for word, concept in ((sense.spelling, sense.concept) for sense in senses):
        formation = formation_of(concept, word) if concept else None
        if concept and formation:
            overall[formation] += 1
            by_ending[formation, concept[-1]] += 1
    common = [formation for formation, count in overall.items() if count >= SUPPORT]
    for concept in concepts:
        ranked = sorted(common, key=lambda f: (-by_ending[f, concept[-1]], -overall[f]))
        word = next(filter(None, (formation.apply(concept) for formation in ranked)), "")
        if word:
            yield concept, word


def formation_of(name: str, word: str) -> Formation | None:
    """How a word is formed from a name, if the two have a stem in common."""
    i, j, size = SequenceMatcher(None, name, word).find_longest_match()
    if size < SHORTEST_STEM:
        return None
    return Formation(name[:i], name[i + size :], word[:j], word[j + size :])
