"""The constructicon in an inventory, for an analyzer that has no situation to choose by."""

from collections import Counter, defaultdict
from typing import NamedTuple

from ecgc.learning.inventory import (
    Category,
    Constituent,
    Inventory,
    Phrase,
    Pole,
    Word,
    constituent_names,
    title,
)
from ecgc.learning.usage.constructicon import Constructicon
from ecgc.learning.usage.situations import HEAD, TYPE, Construction, Feature, Form, Path
from ecgc.meaning import Item, Meaning, Role


class OpenSlot(NamedTuple):
    """What an open constituent takes."""

    features: frozenset[Feature]
    words_only: bool

    def takes(self, construction: Construction) -> bool:
        """Whether a construction can fill it."""
        fits = self.features <= construction.features(HEAD)
        return fits and (construction.form.is_word or not self.words_only)


def add_constructions(inventory: Inventory, grammar: Constructicon, least_count: int) -> None:
    """Add the words and the most abstract phrases, and a category for each kind of open slot."""
    counts = _chosen(inventory, grammar, least_count)
    phrases = [each for each in counts if len(each.form.slots) > 1]
    heads = (_head(each) for each in phrases if each.form.words)
    words = list(dict.fromkeys([*(each for each in counts if each not in phrases), *heads]))
    words.sort(key=lambda each: (each.form.words, -counts[each]))
    phrases = _fillable(phrases, words)
    fillers = dict.fromkeys(_filler(each, slot) for each in phrases for slot in each.form.slots)
    slots = [each for each in fillers if isinstance(each, OpenSlot)]
    names: dict[Construction | OpenSlot, str] = {}
    for slot in slots:
        schema = _narrowest_first(inventory, slot.features)[0]
        wish = f"{title(schema)}-{'Word' if slot.words_only else 'Phrase'}"
        category = Category(inventory.names.new(wish), meaning=Pole(schema))
        category.heading = "What open constituents take"
        names[slot] = inventory.add(category).name
    for construction in (*words, *phrases):
        entry = _entry(inventory, construction, names)
        entry.parents = [names[slot] for slot in slots if slot.takes(construction)]
        names[construction] = inventory.include(entry).name
        inventory.use(names[construction], times=counts[construction])


def _entry(
    inventory: Inventory, construction: Construction, names: dict[Construction | OpenSlot, str]
) -> Word | Phrase:
    """With a name like `Ball-Cn` or `Agent-Put-Theme-Goal`."""
    form, meaning = construction.form, _meaning(inventory, construction)
    head = " ".join(form.words) or _schema(inventory, construction, HEAD) + "X"
    if len(form.slots) == 1:
        return Word(f"{title(head)}-Cn", head, meaning=Pole.of(meaning))
    local = constituent_names()
    slots = {local.new(slot[-1] if slot else "head"): slot for slot in form.slots}
    return Phrase(
        "-".join(title(slot[-1] if slot else head) for slot in form.slots),
        tuple(
            Constituent(name, names[_filler(construction, slot)]) for name, slot in slots.items()
        ),
        meaning=Pole.of(meaning, {name: str(slot) for name, slot in slots.items()}),
    )


def _meaning(inventory: Inventory, construction: Construction) -> Meaning:
    items, nodes = {}, sorted(construction.form.nodes)
    for node in nodes:
        roles = [Role(path[-1], str(path)) for path in nodes if path and path[:-1] == node]
        features = construction.features(node)
        roles += [Role(role, value, constant=True) for role, value in features if role != TYPE]
        items[str(node)] = Item(_schema(inventory, construction, node), tuple(roles))
    return Meaning(items, (str(HEAD),))


def _chosen(inventory: Inventory, grammar: Constructicon, least: int) -> Counter[Construction]:
    """Words as they were used. Of phrases, the most abstract, with the uses that they cover."""
    counts = Counter({c: n for c, n in grammar.uses.items() if len(c.form.slots) == 1})
    families = defaultdict(list)
    for each in grammar.counts:
        if len(each.form.slots) > 1:
            families[each.form].append(each)
    for family in families.values():
        tops: list[Construction] = []
        for each in sorted(family, key=lambda each: len(each.facts)):
            top = next((top for top in tops if top.covers(each)), None)
            # Two schemas may have a role that none of their common ancestors has.
            if top is None and all(_schema(inventory, each, node) for node in each.form.nodes):
                top = each
                tops.append(top)
            if top:
                counts[top] += grammar.uses[each]
    return Counter({each: n for each, n in counts.most_common() if n >= least})


def _schema(inventory: Inventory, construction: Construction, node: Path) -> str:
    """The narrowest of a node's schemas that have all its roles, or else nothing."""
    features = construction.features(node)
    roles = {path[-1] for path in construction.form.nodes if path and path[:-1] == node}
    roles |= {role for role, _ in features if role != TYPE}
    schemas = _narrowest_first(inventory, features)
    return next((name for name in schemas if roles <= inventory.roles(name).keys()), "")


def _narrowest_first(inventory: Inventory, features: frozenset[Feature]) -> list[str]:
    names = sorted(name for role, name in features if role == TYPE)
    return sorted(names, key=lambda name: -len(inventory.schemas.ancestors(name)))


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
