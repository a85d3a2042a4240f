"""Constructions for words to pass over, and for text to copy into a role."""

import re
from collections import Counter
from functools import cached_property

from ecgc.learning.induction.given import Given
from ecgc.learning.induction.naming import Glossary, part_name
from ecgc.learning.induction.pairs import takes_any_text
from ecgc.learning.induction.rules import Rule, Rules
from ecgc.learning.induction.shapes import NOT_A_NUMBER, NUMERAL, Space
from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Names,
    Phrase,
    Word,
    probability,
    title,
)
from ecgc.project.weights import Feature
from ecgc.text import tokens_of

FILLERS, VALUES = "Words that can be passed over", "Text that is copied into a role"
RUNS = ("AnyWord", "TwoWords", "ThreeWords", "FourWords", "ManyWords")
"""Texts by their lengths, since those tell roles apart: most names have two words."""
FEW = 3
NEW_FILLERS = 0.15
"""Unknown words can be passed over if this share of the words that were heard once, and more than
a few, were passed over."""
GUESS_COST = 4.0
"""A guess is counted for all unknown words together, so a listed word that is near comes first."""
UNTRIED = 100
"""Where more than a few words can be passed over, a space that was empty fewer times may yet
hold some."""


class OpenText:
    """Adds those constructions to an inventory, as they are needed."""

    def __init__(
        self, inventory: Inventory, rules: Rules, glossary: Glossary, given: Given
    ) -> None:
        self._given = given
        self._inventory, self._rules, self._glossary = inventory, rules, glossary
        once = [word for word, count in rules.heard.items() if count == 1]
        passed = sum(word in rules.idle for word in once)
        self._new_fillers = passed if passed > max(FEW, NEW_FILLERS * len(once)) else 0
        self._is_loose = bool(self._new_fillers) or len(rules.idle) > FEW
        self.idle_words: dict[str, str] = {}
        """The construction that passes over each word."""
        self.new_values: dict[int, str] = {}
        """The construction for a text that is not listed, by the label of its class."""
        self._lengths: Counter[int] = Counter()
        for rule in rules.by_label.values():
            for spaces in rule.spaces.values():
                for space, count in spaces.items():
                    self._lengths[len(space)] += count

    def space(self, rule: Rule, place: int, names: Names) -> Constituent | None:
        """The optional constituent for the words before a part of a rule, if there can be any."""
        shape, idle = rule.shape, self._rules.idle
        is_inner = 0 < place < shape.size
        if not (is_inner or shape.whole):
            return None
        spaces = rule.spaces[place]
        filled = sum(n for space, n in spaces.items() if space and all(w in idle for w in space))
        # What may open a sentence, as *please* does, may well close it.
        ends = (rule.spaces[0], rule.spaces[shape.size])
        is_likely = not is_inner and any(any(end) for end in ends)
        if not filled and not (self._is_loose and (is_likely or rule.count < UNTRIED)):
            return None
        wish = "closing" if place else "opening"
        if is_inner:
            wish = "between" if shape.size == 2 else f"before{title(part_name(shape, place))}"
        name = names.new(wish)
        return Constituent(name, self._filler, probability((filled + 0.2) / (rule.count + 1)))

    def fillers(self, constituent: str, spaces: Counter[Space]) -> Counter[tuple[str, str]]:
        """How often a space held one word, and how often several."""
        counts: Counter[tuple[str, str]] = Counter()
        for space, count in spaces.items():
            if space and self._run:
                counts[constituent, self._run if len(space) > 1 else self._word] += count
        return counts

    @cached_property
    def _filler(self) -> str:
        if max(self._lengths) <= 1 and not self._new_fillers:
            return self._word
        name = self._category(
            "Filler", "One or more words that add nothing to the meaning.", FILLERS
        )
        self._inventory.link(self._word, name)
        return name

    @cached_property
    def _word(self) -> str:
        name = self._category("FillerWord", "A word that can be passed over.", FILLERS)
        for word, count in self._rules.idle.most_common():
            entry = Word(self._glossary.idle_word(word), word, parents=[name], heading=FILLERS)
            self.idle_words[word] = self._inventory.include(entry).name
            self._inventory.use(self.idle_words[word], times=count)
        if self._new_fillers:
            entry = Word("UnknownFiller", NOT_A_NUMBER, pattern="guesses", parents=[name])
            entry.heading, entry.notes = FILLERS, ("Any word that is not listed, but no number.",)
            unknown = self._inventory.include(entry).name
            self._inventory.use(unknown, times=self._new_fillers)
            self._inventory.weights[Feature("use", unknown)] = -GUESS_COST
        return name

    @cached_property
    def _run(self) -> str | None:
        if self._filler == self._word:
            return None
        name = self._add_run("FillerWords", self._word, self._filler, self._filler, FILLERS)
        runs = {size: count for size, count in self._lengths.items() if size > 1}
        self._inventory.use(name, {"rest": self._word}, sum(runs.values()))
        return self._inventory.use(name, {"rest": name}, sum((s - 2) * n for s, n in runs.items()))

    def add_values(self, label: int, given: str | None) -> str:
        """A category of the texts that a role has had, and if they vary, of any run of words.

        `given` is the prior's category for them, if it has one.
        """
        values = self._rules.classes[label]
        usual = ", ".join(sense.spelling for sense, _ in values.most_common(4))
        name = given or self._category(
            self._glossary.word_class(label), f"Such as {usual}.", VALUES
        )
        new = sum(count == 1 for count in values.values())
        is_open = takes_any_text(values)
        listed = {w.spelling: w for w in self._inventory.of_kind(Word) if name in w.parents}
        for sense, count in values.most_common():
            if sense.spelling in listed:
                listed[sense.spelling].count += count
            elif count > 1 or not is_open:
                wish = f"{self._glossary.word(sense)}-{name.removesuffix('-Text')}"
                word = Word(self._inventory.names.new(wish), sense.spelling, parents=[name])
                word.count, word.heading = count - 1, VALUES
                self._inventory.add(word)
        if len(values) > FEW and all(re.fullmatch(NUMERAL, sense.spelling) for sense in values):
            wish = f"New{name.removesuffix('-Text')}-Number"
            number = Word(wish, NUMERAL, pattern="matches", parents=[name], heading=VALUES)
            number.notes = ("Any number, since the corpus has nothing else here.",)
            self._inventory.use(self._inventory.include(number).name, times=new)
        elif is_open:
            phrase = self._new_value(name, values.most_common()[-1][0].spelling)
            self.new_values[label] = self._inventory.use(phrase, times=new)
            for sense in values:
                size = min(len(tokens_of(sense.spelling)), len(RUNS))
                self._inventory.entries[phrase].fillers["words", self._runs[size - 1]] += 1
        return name

    def _new_value(self, category: str, example: str) -> str:
        for phrase in self._inventory.of_kind(Phrase):
            if category in phrase.parents:
                return phrase.name
        name, part = (
            self._inventory.names.new(f"New{category}"),
            Constituent("words", self._any_text),
        )
        phrase = Phrase(name, (part,), parents=[category, self.new_text], heading=VALUES)
        phrase.notes = (f"Example: {example}",)
        return self._inventory.add(phrase).name

    @cached_property
    def new_text(self) -> str:
        """The general construction above those."""
        phrase = Phrase("NewText", (Constituent("words", self._any_text),), general=True)
        phrase.heading, phrase.notes = VALUES, ("Text that no list has.",)
        return self._inventory.include(phrase).name

    @cached_property
    def _any_text(self) -> str:
        return self._category("AnyText", "Any words, listed or not.", VALUES)

    @cached_property
    def _runs(self) -> list[str]:
        """The constructions for a text of one word, of two, and so on. The last takes any more."""
        word = Word(RUNS[0], ".+", pattern="matches", parents=[self._any_text], heading=VALUES)
        names = [self._inventory.include(word).name]
        long = self._category("LongText", "Four words or more.", VALUES)
        self._inventory.link(long, self._any_text)
        for size, wish in enumerate(RUNS[1:], 2):
            rest = long if size == len(RUNS) else names[-1]
            parent = long if size >= len(RUNS) - 1 else self._any_text
            names.append(self._add_run(wish, names[0], rest, parent, VALUES))
        return names

    def _add_run(self, wish: str, word: str, rest: str, parent: str, heading: str) -> str:
        parts = (Constituent("first", word), Constituent("rest", rest))
        phrase = Phrase(wish, parts, parents=[parent], heading=heading)
        phrase.notes = ("A word, and then more.",)
        return self._inventory.include(phrase).name

    def _category(self, wish: str, note: str, heading: str) -> str:
        if wish in self._inventory.given and self._given.is_category(wish):
            return wish
        return self._inventory.include(Category(wish, notes=(note,), heading=heading)).name
