"""The constructicon in an inventory, for an analyzer that has no situation to choose by."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Word,
    constituent_names,
    probability,
    title,
)
from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.situations import HEAD, TYPE, Construction, Features, Form, Path, Words
from ecgc.learning.usage.uses import Uses
from ecgc.meaning import Item, Meaning, Role
from ecgc.text import is_punctuation


class OpenSlot(NamedTuple):
    """What an open constituent takes."""

    features: Features
    words_only: bool

    def takes(self, construction: Construction) -> bool:
        """Whether a construction can fill it."""
        fits = self.features <= construction.features(HEAD)
        return fits and (construction.form.is_word or not self.words_only)


class Writer:
    """Adds the words and the most abstract phrases, and a category for each kind of open slot."""

    def __init__(
        self, inventory: Inventory, grammar: Constructicon, given: Mapping[Construction, str]
    ) -> None:
        """`given` has the prior's words and phrases, by what the learner knows them as."""
        self._inventory, self._grammar, self._given = inventory, grammar, given
        self._names: dict[Construction | OpenSlot, str] = {}

    def add(self, used: Mapping[Construction, Uses], least_count: int) -> None:
        """Add what was `used` so often, with its counts."""
        written_as = self._abstractions(used)
        totals: dict[Construction, Uses] = defaultdict(Uses)
        for concrete, abstract in written_as.items():
            totals[abstract].add(used[concrete])
        chosen = [each for each in totals if totals[each].count >= least_count]
        chosen.sort(key=lambda each: -totals[each].count)
        phrases = [each for each in chosen if not each.form.is_lexical]
        heads = (_head(each) for each in phrases if each.form.words)
        lexical = (each for each in chosen if each.form.is_lexical)
        words = list(dict.fromkeys([*lexical, *heads, *self._given]))
        phrases = _fillable(phrases, words)
        fillers = (_filler(each, slot) for each in phrases for slot in each.form.slots)
        slots = [each for each in dict.fromkeys(fillers) if isinstance(each, OpenSlot)]
        for slot in slots:
            self._names[slot] = self._category(slot)
        for each in words:
            self._names[each] = self._word(each, totals[each].count)
        for each in phrases:
            self._names[each] = self._phrase(each, totals[each])
        for each in (*words, *phrases):
            for slot in (slot for slot in slots if slot.takes(each)):
                self._link(self._names[each], slot)
        for each in phrases:
            self._count_fillers(each, totals[each], written_as)

    def _abstractions(self, used: Mapping[Construction, Uses]) -> dict[Construction, Construction]:
        """A word is written as it was used, and a phrase as the most abstract one above it."""
        found = {each: each for each in used if each.form.is_lexical}
        for each in (each for each in used if not each.form.is_lexical):
            above = sorted(self._grammar.covering(each), key=lambda other: len(other.facts))
            for other in (*above, each):
                # Its own words keep their meaning, however many others they once had.
                if each.form.words:
                    other = other._replace(facts=other.facts | _head(each).facts)
                # Two schemas may have a role that none of their common ancestors has.
                if all(self._schema(other, node) for node in other.form.nodes):
                    found[each] = other
                    break
        return found

    def _category(self, slot: OpenSlot) -> str:
        schema = self._narrowest_first(slot.features)[0]
        values = "".join(f"-{title(value)}" for role, value in sorted(slot.features) if role)
        wish = f"{title(schema)}{values}-{'Word' if slot.words_only else 'Phrase'}"
        category = Category(wish, meaning=Pole(schema), heading="What open constituents take")
        return self._inventory.include(category).name

    def _ignored_category(self) -> str:
        note = "Words that the learner's parses passed over."
        return self._inventory.include(Category("Ignored", notes=(note,))).name

    def _link(self, name: str, slot: OpenSlot) -> None:
        """A parent would narrow a phrase of the prior that can mean more, so that is wrapped."""
        inventory, category = self._inventory, self._names[slot]
        own, asked = (inventory.entries[each].meaning.schema or "" for each in (name, category))
        if name in inventory.given and not inventory.schemas.under(own, asked):
            whole = (Constituent("phrase", name),)
            wrapper = Phrase(f"{name}-As-{category}", whole, meaning=Pole.headed(0))
            wrapper.meaning = wrapper.meaning._replace(schema=asked)
            name = inventory.include(wrapper).name
        if not inventory.constructions.under(name, category):
            inventory.link(name, category)

    def _word(self, construction: Construction, count: int) -> str:
        name = self._given.get(construction.without_constants())
        if name and not self._inventory.entries[name].count:
            return name
        meaning = Pole.of(self._meaning(construction))
        name = name or self._spelled(construction.form.words, "Cn", meaning)
        return self._inventory.use(name, times=count)

    def _spelled(self, words: Words, kind: str, meaning: Pole) -> str:
        spelling = " ".join(words)
        word = Word(f"{title(spelling)}-{kind}", spelling, meaning=meaning)
        if is_punctuation(spelling):
            word.features["optional-punctuation"] = "anywhere"
        return self._inventory.include(word).name

    def _phrase(self, construction: Construction, uses: Uses) -> str:
        """With a name like `Agent-Put-Theme-Goal`, and a place for words that were ignored."""
        form, local = construction.form, constituent_names()
        constituents, nodes = [], {}
        for position, slot in enumerate((*form.slots, None)):
            ignored = sum(n for (place, _), n in uses.ignored.items() if place == position)
            if ignored:
                name, type = local.new(_ignored_name(position)), self._ignored_category()
                constituents.append(Constituent(name, type, probability(ignored / uses.count)))
                nodes[name] = name
            if slot is not None:
                name = local.new(slot[-1] if slot else "head")
                constituents.append(Constituent(name, self._names[_filler(construction, slot)]))
                nodes[name] = str(slot)
        head = " ".join(form.words) or self._schema(construction, HEAD) + "X"
        wish = "-".join(title(slot[-1] if slot else head) for slot in form.slots)
        meaning = Pole.of(self._meaning(construction), nodes)
        phrase = self._inventory.include(Phrase(wish, tuple(constituents), meaning=meaning))
        return self._inventory.use(phrase.name, times=uses.count)

    def _count_fillers(
        self, phrase: Construction, uses: Uses, written_as: Mapping[Construction, Construction]
    ) -> None:
        inventory = self._inventory
        entry = inventory.entries[self._names[phrase]]
        assert isinstance(entry, Phrase)
        required = [each for each in entry.constituents if each.present == 1]
        for (position, filler), times in uses.fillers.items():
            name, slot = self._names.get(written_as.get(filler, filler)), required[position]
            if name and name != slot.type and inventory.constructions.under(name, slot.type):
                entry.fillers[slot.name, name] += times
        for (position, words), times in uses.ignored.items():
            name = inventory.use(self._spelled(words, "Ignored", Pole()), times=times)
            inventory.link(name, self._ignored_category())
            entry.fillers[_ignored_name(position), name] += times

    def _meaning(self, construction: Construction) -> Meaning:
        items, nodes = {}, sorted(construction.form.nodes)
        for node in nodes:
            roles = [Role(path[-1], str(path)) for path in nodes if path and path[:-1] == node]
            features = construction.features(node)
            roles += [Role(role, value, constant=True) for role, value in features if role != TYPE]
            items[str(node)] = Item(self._schema(construction, node), tuple(roles))
        return Meaning(items, (str(HEAD),))

    def _schema(self, construction: Construction, node: Path) -> str:
        """The narrowest of a node's schemas that have all its roles, or else nothing."""
        features = construction.features(node)
        roles = {path[-1] for path in construction.form.nodes if path and path[:-1] == node}
        roles |= {role for role, _ in features if role != TYPE}
        schemas = self._narrowest_first(features)
        return next((name for name in schemas if roles <= self._inventory.roles(name).keys()), "")

    def _narrowest_first(self, features: Features) -> list[str]:
        names = sorted(name for role, name in features if role == TYPE)
        return sorted(names, key=lambda name: -len(self._inventory.schemas.ancestors(name)))


def _ignored_name(position: int) -> str:
    return f"ignored{position + 1}"


def _head(phrase: Construction) -> Construction:
    """A phrase's own words, as a construction of their own, since ECG has no literals."""
    facts = frozenset(fact for fact in phrase.facts if fact[0] == HEAD)
    return Construction(Form.of_word(phrase.form.words), facts)


def _filler(phrase: Construction, slot: Path) -> Construction | OpenSlot:
    if slot == HEAD and phrase.form.words:
        return _head(phrase)
    return OpenSlot(phrase.features(slot), slot == HEAD)


def _fillable(phrases: list[Construction], words: list[Construction]) -> list[Construction]:
    """Without those that have a constituent which nothing written can fill."""
    ready, waiting = list(words), phrases
    while True:
        found = [each for each in waiting if _can_fill(ready, each)]
        if not found:
            return [each for each in phrases if each not in waiting]
        ready, waiting = ready + found, [each for each in waiting if each not in found]


def _can_fill(ready: list[Construction], phrase: Construction) -> bool:
    fillers = (_filler(phrase, slot) for slot in phrase.form.slots)
    return all(any(map(each.takes, ready)) for each in fillers if isinstance(each, OpenSlot))
