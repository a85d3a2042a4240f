"""The prior's words and phrases, found by what they say, for the learner to use."""

from collections import defaultdict
from typing import NamedTuple

from ecgc.learning.induction.shapes import NAMELESS, Branch, Fragment, Sense
from ecgc.learning.inventory import Category, Constituent, Inventory, Phrase, Pole, Word
from ecgc.learning.inventory.inventory import ROOT
from ecgc.learning.inventory.roots import sentence_category


class Outline(NamedTuple):
    """What a shape and a written phrase have in common if they are the same construction."""

    parts: tuple[str | None, ...]
    """For each required constituent, its fixed word, if it is one."""
    pole: Pole
    """Over the required constituents, and without the names of its evoked nodes."""
    concept: str | None
    """That of the phrase, if it has no head."""
    whole: bool
    extraposed: tuple[bool, ...]


class Given:
    """What an inventory holds before anything is learned."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        listed = [word for word in inventory.of_kind(Word) if not word.pattern]
        self.words = {_sense(word): word.name for word in reversed(listed) if word.meaning.schema}
        """The name of each word that has a meaning."""
        self.known = {(word.spelling, NAMELESS) for word in listed}
        """Each spelling with each kind of atom that it stands for, and with none."""
        self.known |= {(sense.spelling, sense.concept) for sense in self.words}
        phrases = [p for p in inventory.of_kind(Phrase) if p.name != ROOT and not p.general]
        self.written = {phrase.name for phrase in phrases if not phrase.count}
        """The phrases that have never been counted, and so are a person's."""
        taken = {constituent.type for phrase in phrases for constituent in phrase.constituents}
        self.idle_words = [
            sense
            for sense, name in self.words.items()
            if taken.isdisjoint(inventory.constructions.ancestors(name))
        ]
        """Those that have a meaning, and that no phrase takes."""
        counted = [phrase for phrase in phrases if phrase.count]
        filling = {filler for phrase in counted for _, filler in phrase.fillers}
        filling |= {each.type for phrase in counted for each in phrase.constituents}
        self.classes = filling & {parent for word in listed for parent in word.parents}
        """The categories of words that learned phrases take."""
        self.sentence = sentence_category(inventory)
        self._phrases: dict[Outline, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            if phrase.count and not phrase.abridged:
                is_whole = bool(self.sentence and self.sentence.name in phrase.parents)
                self._phrases[self.outline(phrase, is_whole)].append(phrase)

    def take_phrase(self, like: Phrase, whole: bool) -> Phrase | None:
        """The prior's phrase that is the same construction. Each is given out once."""
        found = self._phrases.get(self.outline(like, whole), [])
        best = max(found, key=lambda each: (each.name == like.name, each.count), default=None)
        if best:
            found.remove(best)
        return best

    def outline(self, phrase: Phrase, whole: bool) -> Outline:
        """All of a phrase but its names, its categories and its optional parts."""
        required = [n for n, each in enumerate(phrase.constituents) if not is_optional(each)]
        return Outline(
            tuple(self._fixed_word(phrase.constituents[n].type) for n in required),
            phrase.meaning.renumbered({old: new for new, old in enumerate(required)}),
            phrase.meaning.schema if phrase.head is None else None,
            whole,
            tuple(phrase.constituents[n].extraposed for n in required),
        )

    def _fixed_word(self, type: str) -> str | None:
        entry = self._inventory.entries.get(type)
        return entry.spelling if isinstance(entry, Word) and not entry.meaning.schema else None

    def is_category(self, name: str) -> bool:
        """Whether other entries can join it."""
        return isinstance(self._inventory.entries.get(name), Category)


def is_optional(constituent: Constituent) -> bool:
    """Whether a phrase can do without it."""
    return constituent.present < 1


def _sense(word: Word) -> Sense:
    graph = word.meaning.graph() if word.meaning.bindings else None

    def fragment(node: str, above: frozenset[str]) -> Fragment:
        assert graph
        branches = (
            Branch(
                name, False, Fragment("constant", to) if constant else fragment(to, above | {to})
            )
            for name, to, constant in graph.items[node].roles
            if constant or to not in above
        )
        return Fragment("concept", graph.items[node].concept, tuple(sorted(branches)))

    if graph is None:
        return Sense(word.spelling, Fragment("concept", word.meaning.schema or NAMELESS))
    return Sense(word.spelling, fragment(graph.tops[0], frozenset(graph.tops)))
