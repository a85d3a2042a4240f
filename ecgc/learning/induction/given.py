"""The prior's words and phrases, found by what they say, for the learner to use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ecgc.learning.induction.pairs import entity_kind, entity_name
from ecgc.learning.induction.shapes import NAMELESS, Branch, Fragment, Sense
from ecgc.learning.inventory import Category, Constituent, Entry, Inventory, Phrase, Pole, Word
from ecgc.learning.inventory.inventory import ROOT
from ecgc.learning.inventory.roots import ALL, sentence_category

STEM = "stem"
"""The constituent by which a template for words is known."""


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
        self.words = {_sense(word): word.name for word in reversed(listed) if _has_meaning(word)}
        """The name of each word that has a meaning."""
        self.reused: dict[Sense, str] = {}
        """The word or phrase that has been found to do for a sense, though it is not just that."""
        self.known = {(word.spelling, NAMELESS) for word in listed}
        """Each spelling with each kind of atom that it stands for, and with none."""
        self.known |= {(sense.spelling, sense.concept) for sense in self.words}
        for sense in self.words:
            name = entity_name(branch.fragment.label for branch in sense.meaning.branches)
            self.known.add((sense.spelling, entity_kind(sense.concept, name)))
        phrases = [p for p in inventory.of_kind(Phrase) if p.name != ROOT and not p.general]
        self.written = {phrase.name for phrase in phrases if phrase.is_written}
        """The phrases that are a person's."""
        taken = {constituent.type for phrase in phrases for constituent in phrase.constituents}
        self.idle_words = [
            sense
            for sense, name in self.words.items()
            if taken.isdisjoint(inventory.constructions.ancestors(name))
        ]
        """Those that have a meaning, and that no phrase takes."""
        counted = [phrase for phrase in phrases if not phrase.is_written]
        inflecting = [phrase for phrase in counted if _is_inflection(phrase)]
        self._pieces = set(filter(self.is_category, _taken_by(inflecting)))
        homes = {parent for entry in (*listed, *inflecting) for parent in entry.parents}
        self.classes = (_taken_by(counted) & homes) - self._pieces
        """The categories of whole words that learned phrases take."""
        self.sentence = _learned_sentences(inventory, counted) or sentence_category(inventory)
        sentences = (p for p in counted if self.sentence and self.sentence.name in p.parents)
        self.heard = sum(phrase.count for phrase in sentences)
        """How many sentences the prior was learned from."""
        self._taken: set[str] = set()
        self._phrases: dict[Outline, list[Phrase]] = defaultdict(list)
        for phrase in counted:
            is_whole = bool(self.sentence and self.sentence.name in phrase.parents)
            self._phrases[self.outline(phrase, is_whole)].append(phrase)

    def take_phrase(self, like: Phrase, whole: bool) -> Phrase | None:
        """The prior's phrase that is the same construction. Only a namesake gets it again."""
        alike = self._phrases.get(self.outline(like, whole), [])
        free = (each for each in alike if each.name == like.name or each.name not in self._taken)
        best = max(free, key=lambda each: (each.name == like.name, each.count), default=None)
        if best:
            self._taken.add(best.name)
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
        return entry.spelling if isinstance(entry, Word) and not _has_meaning(entry) else None

    def class_of_pieces(
        self, wish: str, members: Sequence[str], taken: Iterable[str]
    ) -> str | None:
        """The class of stems or affixes that has this name, or else most of these members."""
        free = self._pieces.difference(taken)
        parents = (p for name in members for p in self._inventory.entries[name].parents)
        homes = Counter(parent for parent in parents if parent in free)
        return wish if wish in free else max(homes, key=homes.__getitem__, default=None)

    def class_of(self, sense: Sense) -> str | None:
        """That of the prior's word for a sense, if learned phrases take one."""
        parents = self._inventory.entries[self.words[sense]].parents if sense in self.words else ()
        return next((parent for parent in parents if parent in self.classes), None)

    def is_category(self, name: str) -> bool:
        """Whether other entries can join it."""
        return isinstance(self._inventory.entries.get(name), Category)


def _learned_sentences(inventory: Inventory, counted: Sequence[Phrase]) -> Entry | None:
    """The category of learned phrases that nothing takes but a root, whatever it is called."""
    inner = [phrase for phrase in counted if phrase.constituents[0].name != ALL]
    taken = _taken_by(inner)
    likeliest = sorted(inner, key=lambda each: ("Sentence" not in each.name, -each.count))
    for name in (parent for phrase in likeliest for parent in phrase.parents):
        above = [inventory.entries[each] for each in inventory.constructions.ancestors(name)]
        is_plain = all(isinstance(each, Category) and not each.abridged for each in above)
        if is_plain and len(above) > 1 and taken.isdisjoint(each.name for each in above):
            return above[0]
    return None


def _taken_by(phrases: Sequence[Phrase]) -> set[str]:
    fillers = {filler for phrase in phrases for _, filler in phrase.fillers}
    return fillers | {each.type for phrase in phrases for each in phrase.constituents}


def _is_inflection(phrase: Phrase) -> bool:
    """Whether it makes a word of a stem, or an affix of others."""
    names = {constituent.name for constituent in phrase.constituents}
    return STEM in names or any(order.joins for order in phrase.order)


def is_optional(constituent: Constituent) -> bool:
    """Whether a phrase can do without it."""
    return constituent.present < 1


def _has_meaning(word: Word) -> bool:
    return bool(word.meaning.schema or word.meaning.bindings)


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
    meaning = fragment(graph.tops[0], frozenset(graph.tops))
    return Sense(word.spelling, meaning._replace(label=word.meaning.schema or NAMELESS))
