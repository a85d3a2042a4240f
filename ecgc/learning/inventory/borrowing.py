"""Letting the phrases that a person wrote take new words.

A new word is tried in the prior as each kind of word that the prior has. If "the fox runs" means
what "the badger runs" should, but for the concept, then *badger* is written as *fox* is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, permutations, product
from math import inf
from typing import NamedTuple, Protocol, TypeVar

from rapidfuzz.distance import LCSseq

from ecgc.analysis import Analyzer, Limits
from ecgc.analysis.concepts import type_of
from ecgc.analysis.meanings import meaning_of
from ecgc.corpus import Context
from ecgc.diagnostics import Span
from ecgc.learning.inventory.entries import Concept, Word
from ecgc.learning.inventory.inventory import Inventory
from ecgc.learning.inventory.names import title
from ecgc.learning.inventory.poles import OWN, Pole, Value
from ecgc.learning.inventory.prior import Prior
from ecgc.meaning import Meaning, contains
from ecgc.meaning.copies import same_but_for_copies
from ecgc.text import fold

LIMITS = Limits(seconds=inf, size=50_000)
"""A limit on time would make what is learned depend on the machine."""
MOST_NEW = 3
"""So many words of one sentence can be new."""
MOST_TRIES = 64
WORK = 8_000_000
"""For all the sentences together, in the units of the size limit: about half a minute."""
HEADING = "New words for the phrases above"


class Pair(Protocol):
    """A sentence with one meaning, however a model holds it."""

    text: str
    words: tuple[str, ...]
    joined: frozenset[int]
    """The positions of the words that continue the one before, in a script without spaces."""
    punctuation: frozenset[str]
    context: Context
    span: Span


P = TypeVar("P", bound=Pair)


class _Likeness(NamedTuple):
    """A new word, what it means, and the prior's word that it is like."""

    spelling: str
    concept: str
    model: Word


class Borrower:
    """Finds the pairs that the `written` phrases give, and adds the words that they need for it."""

    def __init__(self, prior: Prior, inventory: Inventory, written: set[str]) -> None:
        self._inventory, self._written = inventory, written
        self._analyzer, self._knows = Analyzer(prior.grammar), prior.grammar.lexicon.has
        kinds = _kinds(inventory, prior.long_lists.sizes)
        self._models = [words[0] for words in kinds]
        self._kind_of = {word.name: words for words in kinds for word in words}
        self.added: dict[str, _Likeness] = {}
        """By spelling."""

    def understood(self, pairs: Sequence[P]) -> set[P]:
        """A construction that was learned from these would take their sentences from the prior."""
        found = set()
        for pair in sorted(pairs, key=lambda pair: (len(self._new_words(pair)), len(pair.words))):
            if self._analyzer.work > WORK:
                break
            likenesses = self._likenesses(pair)
            if likenesses is not None:
                found.add(pair)
                for likeness in likenesses:
                    if likeness.spelling not in self.added:
                        self._add(likeness, pair)
        return found

    def _new_words(self, pair: Pair) -> list[str]:
        words = (word for word in pair.words if word not in pair.punctuation)
        return [word for word in dict.fromkeys(words) if not self._knows(word)]

    def _likenesses(self, pair: Pair) -> list[_Likeness] | None:
        """A meaning that says more than the pair's will do, if no other is the same."""
        new, fallback = self._new_words(pair), None
        if sum(word not in self.added for word in new) > MOST_NEW:
            return None
        if self._undeclared(pair.context) > len(new):  # each new word brings only one concept
            return None
        suiting = _suiting(self._models, pair) if new else []
        options = [[self.added[w].model] if w in self.added else suiting for w in new]
        for models in map(self._distinct, islice(product(*options), MOST_TRIES)):
            spellings = {word: model.spelling for word, model in zip(new, models, strict=True)}
            text = _respelled(pair, spellings) if new else pair.text
            best = self._analyzer.analyze(text, limits=LIMITS).best
            used = {construct.name for construct in best.constructs} if best else set()
            # A spelling may be another word's too, as a participle's is that of the past tense.
            if not best or used.isdisjoint(self._written) or not used >= {m.name for m in models}:
                continue
            found = meaning_of(best)
            for likenesses in self._assignments(pair, new, models):
                wanted = _as_models(pair.context, likenesses)
                if same_but_for_copies(wanted, found):
                    return likenesses
                if fallback is None and _says_more(found, wanted):
                    fallback = likenesses
        return fallback

    def _undeclared(self, meaning: Meaning) -> int:
        """How many of a meaning's concepts no analysis with the prior can have."""
        grammar = self._analyzer.grammar
        if grammar.guessing.namings:
            return 0
        # A node that stands alone may be a string, which needs no schema.
        held = {role.filler for item in meaning.items.values() for role in item.roles}
        items = (item for node, item in meaning.items.items() if item.roles or node in held)
        return sum(type_of(grammar, each) is None for each in {item.concept for item in items})

    def _distinct(self, models: Sequence[Word]) -> list[Word]:
        """Two new words of one kind need two models, or their concepts could be swapped."""
        chosen: list[Word] = []
        for model in models:
            taken = {each.meaning.schema for each in chosen}
            free = (w for w in (model, *self._kind_of[model.name]) if w.meaning.schema not in taken)
            chosen.append(next(free, model))
        return chosen

    def _assignments(
        self, pair: Pair, new: list[str], models: Sequence[Word]
    ) -> Iterator[list[_Likeness]]:
        """Each way to give the new words concepts of the pair, with those that are new first.

        Among those, the ones whose names are most like the words come first.
        """
        concepts = dict.fromkeys(item.concept for item in pair.context.items.values())
        ordered = sorted(concepts, key=lambda concept: concept in self._inventory.concepts)

        def unlikeness(chosen: Sequence[str]) -> tuple[int, int]:
            shared = sum(map(LCSseq.similarity, new, map(fold, chosen)))
            return sum(concept in self._inventory.concepts for concept in chosen), -shared

        for chosen in sorted(islice(permutations(ordered, len(new)), MOST_TRIES), key=unlikeness):
            likenesses = list(map(_Likeness, new, chosen, models))
            if all(
                self.added.get(each.spelling, each).concept == each.concept for each in likenesses
            ):
                yield likenesses

    def _add(self, likeness: _Likeness, pair: Pair) -> None:
        spelling, concept, model = self.added[likeness.spelling] = likeness
        inventory, schema = self._inventory, model.meaning.schema or ""
        above = [inventory.entries[name] for name in _classes(model, inventory)]
        if concept not in inventory.concepts:
            is_required = any(parent.meaning.schema == schema for parent in above)
            parents = inventory.schemas.parents(schema)
            is_required |= bool(inventory.concepts[schema].roles) or not parents
            inventory.concepts[concept] = Concept(concept, [schema] if is_required else [*parents])
        inherited = frozenset().union(*(parent.meaning.bindings for parent in above))
        meaning = model.meaning._replace(
            schema=concept, bindings=model.meaning.bindings - inherited
        )
        meaning = Pole(concept) if model.abridged else meaning
        ending = model.name.removeprefix(title(model.spelling))
        name = inventory.names.new(title(spelling) + (ending if ending != model.name else ""))
        word = Word(
            name, spelling, meaning=meaning, parents=[each.name for each in above], heading=HEADING
        )
        word.features = {
            feature: value
            for feature, value in model.features.items()
            if all(feature not in parent.features for parent in above)
        }
        word.notes, word.prompted_by = (f"Like {model.name}. Example: {pair.text}",), pair.span
        inventory.add(word)


def _respelled(pair: Pair, spellings: dict[str, str]) -> str:
    """The sentence, with other words for some of its own."""
    gaps = ("" if position in pair.joined else " " for position in range(len(pair.words)))
    words = (spellings.get(word, word) for word in pair.words)
    return "".join(gap + word for gap, word in zip(gaps, words, strict=True)).lstrip()


def _kinds(inventory: Inventory, listed: Mapping[str, int]) -> list[list[Word]]:
    """The words of each kind that the prior has, with the commonest kinds first.

    `listed` says how many words of a long list some lemmas stand for.
    """
    kinds: dict[object, list[Word]] = defaultdict(list)
    for word in inventory.of_kind(Word):
        schema = word.meaning.schema
        classes = _classes(word, inventory)
        # What an entry cannot hold of a word must come from its classes.
        is_whole = not word.abridged or any(inventory.entries[name].abridged for name in classes)
        if classes and schema and is_whole and not word.pattern:
            above = tuple(inventory.schemas.parents(schema))
            said = word.meaning._replace(schema=None), tuple(word.features.items())
            kinds[classes, above, said].append(word)

    def size(words: list[Word]) -> int:
        return sum(1 + listed.get(word.name.rpartition("-")[0], 0) for word in words)

    return sorted(kinds.values(), key=size, reverse=True)


def _classes(word: Word, inventory: Inventory) -> tuple[str, ...]:
    """Its parents. A listed form such as `Dog-plural` has those of its lemma, `Dog-Noun`."""
    lemma, dash, _ = word.name.rpartition("-")
    classes: list[str] = []
    for name in word.parents:
        parent = inventory.entries[name]
        is_lemma = (
            dash and name.startswith(f"{lemma}-") and parent.meaning.schema == word.meaning.schema
        )
        classes += parent.parents if is_lemma else [name]
    return tuple(classes)


def _suiting(models: Sequence[Word], pair: Pair) -> list[Word]:
    """The models, with those last that have constants which the pair lacks."""
    roles = (role for item in pair.context.items.values() for role in item.roles)
    constants = {role.filler for role in roles if role.constant}

    def misfits(model: Word) -> int:
        bindings = (each for each in model.meaning.bindings if each.slot.owner == OWN)
        values = (each.filler for each in bindings if isinstance(each.filler, Value))
        return sum(not (each.is_schema or each.text in constants) for each in values)

    return sorted(models, key=misfits)


def _as_models(meaning: Meaning, likenesses: Sequence[_Likeness]) -> Meaning:
    concepts = {each.concept: each.model.meaning.schema or "" for each in likenesses}
    items = {
        node: item._replace(concept=concepts.get(item.concept, item.concept))
        for node, item in meaning.items.items()
    }
    return Meaning(items, meaning.tops)


def _says_more(found: Meaning, wanted: Meaning) -> bool:
    """Whether it has the same nodes, and only more roles."""
    nodes = [Counter(item.concept for item in each.items.values()) for each in (found, wanted)]
    return nodes[0] == nodes[1] and contains(found, wanted)
