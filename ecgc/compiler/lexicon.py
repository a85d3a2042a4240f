"""From a word to the lexical constructs that it can be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from ecgc.compiler.model import Binding, Construction
from ecgc.diagnostics import NOWHERE
from ecgc.features import UNTYPED, Graph, Lattice, Origin, TracingUnifier
from ecgc.text import lookup_key

NUMBER = re.compile(r"[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?")


class Reading(NamedTuple):
    construction: int
    graph: Graph
    cost: float = 0.0
    """What it takes off the score of an analysis."""


class Lemma(NamedTuple):
    """An instance of a type construction. Its assignments overwrite."""

    construction: int
    assignments: tuple[Binding, ...]


class Inflection(NamedTuple):
    constructions: int
    """The bit set of those that it applies to."""
    assignments: tuple[Binding, ...]


@frozen
class Morphology:
    """Words that are listed outside the grammar, as forms of lemmas."""

    forms: Mapping[str, tuple[tuple[str, str], ...]] = field(factory=dict)
    lemmas: Mapping[str, list[Lemma]] = field(factory=dict)
    inflections: Mapping[str, Inflection] = field(factory=dict)
    number: int | None = None
    """The construction that numerals are instances of."""
    unspoken: frozenset[str] = frozenset()
    """Spellings that only mark a type construction."""


class Lexicon:
    def __init__(
        self, lattice: Lattice, constructions: Mapping[int, Construction], morphology: Morphology
    ) -> None:
        self._lattice, self._constructions, self._morphology = lattice, constructions, morphology
        spellings: dict[str, list[int]] = defaultdict(list)
        for type, construction in constructions.items():
            spelling = construction.spelling
            if construction.usable and spelling and spelling not in morphology.unspoken:
                spellings[" ".join(spelling.split())].append(type)
        self._spellings = dict(spellings)
        self._phrases: dict[str, list[str]] = defaultdict(list)
        self._in_phrases: set[str] = set()
        for phrase in (spelling for spelling in spellings if " " in spelling):
            keys = lookup_key(phrase).split(" ")
            self._phrases[keys[0]].append(phrase)
            self._in_phrases.update(keys)

    def spellings(self, key: str) -> Sequence[str]:
        """The listed spellings that have a `lookup_key`."""
        return self._by_key.get(key, ())

    def phrases_from(self, key: str) -> Sequence[str]:
        """The spellings of several words whose first word has a `lookup_key`."""
        return self._phrases.get(key, ())

    def in_phrase(self, key: str) -> bool:
        """Whether a spelling of several words has a word with a `lookup_key`."""
        return key in self._in_phrases

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        spellings = defaultdict(list)
        for word in sorted(set(self.words())):
            spellings[lookup_key(word)].append(word)
        return spellings

    def words(self) -> Iterator[str]:
        yield from self._spellings
        yield from (form for form in self._morphology.forms if any(self._inflected(form)))

    def joins(self, first: str, second: str) -> bool:
        """Whether two words always count as one, written `first_second`."""
        return f"{first}_{second}" in self._morphology.forms

    def has(self, word: str) -> bool:
        return word in self._spellings or any(self._inflected(word)) or any(self._numbers(word))

    def readings(self, *spellings: str) -> list[Reading]:
        found = []
        for word in spellings:
            for lemma in (*self._inflected(word), *self._numbers(word)):
                if graph := self._instance(lemma):
                    found.append(Reading(lemma.construction, graph))
            for type in self._spellings.get(word, ()):
                found.append(Reading(type, self._constructions[type].template))
        return [reading for i, reading in enumerate(found) if reading not in found[:i]]

    def _inflected(self, form: str) -> Iterator[Lemma]:
        morphology = self._morphology
        for name, key in morphology.forms.get(form, ()):
            if inflection := morphology.inflections.get(key):
                for construction, assignments in morphology.lemmas.get(name, ()):
                    if inflection.constructions >> construction & 1:
                        yield Lemma(construction, inflection.assignments + assignments)

    def _numbers(self, word: str) -> Iterator[Lemma]:
        morphology = self._morphology
        if morphology.number is not None and NUMBER.fullmatch(word):
            inflection = morphology.inflections.get("Singular" if float(word) == 1 else "Plural")
            value = Binding(("m", "value"), None, UNTYPED, word, Origin(word, word, NOWHERE))
            yield Lemma(morphology.number, (*(inflection.assignments if inflection else ()), value))

    def _instance(self, lemma: Lemma) -> Graph | None:
        unifier = TracingUnifier(self._lattice)
        root = unifier.add(self._constructions[lemma.construction].template)
        for path, _, type, value, origin in lemma.assignments:
            node = root
            for role in path:
                node = unifier.reach(node, role, UNTYPED, None)
            if not unifier.overwrite(node, type, value, origin):
                return None
        return unifier.template()
