"""From a word to the lexical constructs that it can be."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, Protocol

from attrs import field, frozen

from ecgc.compiler.alternatives import spellings_in
from ecgc.compiler.model import Binding, Construction
from ecgc.compiler.open_words import open_classes
from ecgc.diagnostics import NOWHERE
from ecgc.features import UNTYPED, Graph, Lattice, Origin, TracingUnifier, leaf
from ecgc.project import library
from ecgc.text import lookup_key

if TYPE_CHECKING:
    from ecgc.compiler.listed import ListedWords

NUMBER = re.compile(r"[-+]?(\d+(\.\d+)?|\.\d+)([eE][-+]?\d+)?")


class Reading(NamedTuple):
    """One lexical construct that a word can be: its construction and its feature structure."""

    construction: int
    graph: Graph
    cost: float = 0.0
    """What it takes off the score of an analysis."""
    extent: tuple[int, int] | None = None
    """If a pattern has given it, where the word starts and ends among the text's characters."""
    approximate: bool = False
    """It is that of a listed word which is spelled only nearly as the text's is."""


class Lemma(NamedTuple):
    """An instance of a type construction. Its assignments overwrite."""

    construction: int
    assignments: tuple[Binding, ...]


class Inflection(NamedTuple):
    """What a key of the `.morph` table assigns, and to which constructions."""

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


class WordSource(Protocol):
    """One kind of word. A key is a spelling's `lookup_key`."""

    def has(self, spelling: str) -> bool:
        """Whether a word, just as it is spelled, is one of this kind."""

    def readings(self, spelling: str) -> Iterable[Reading]:
        """The constructs that a word, just as it is spelled, can be."""

    def spellings(self, key: str) -> Iterable[str]:
        """Those that it lists under a key."""

    def words(self) -> Iterable[str]:
        """All the spellings that it lists."""


class Lexicon:
    """All of a grammar's sources of words, asked as one."""

    def __init__(
        self, lattice: Lattice, spelled: "SpelledConstructions", morphology: Morphology
    ) -> None:
        self.spelled, self._morphology = spelled, morphology
        self.has_joined_forms = any("_" in form for form in morphology.forms)
        self.open_classes = open_classes(lattice, spelled.patterned)
        self._sources: list[WordSource] = []
        if morphology.forms:
            self._sources.append(_Tokens(lattice, spelled.constructions, morphology))
        if morphology.number is not None:
            self._sources.append(_Numerals(lattice, spelled.constructions, morphology))
        self._sources.append(spelled)

    def has(self, word: str) -> bool:
        """Whether a word, just as it is spelled, has a reading."""
        return any(source.has(word) for source in self._sources)

    def readings(self, *spellings: str) -> list[Reading]:
        """The different constructs that some spellings can be."""
        found = [r for word in spellings for source in self._sources for r in source.readings(word)]
        return [reading for i, reading in enumerate(found) if reading not in found[:i]]

    def spellings(self, key: str) -> Sequence[str]:
        """The listed spellings that have a `lookup_key`."""
        return sorted({word for source in self._sources for word in source.spellings(key)})

    def phrases_from(self, key: str) -> Sequence[str]:
        """The spellings of several words whose first word has a `lookup_key`."""
        return self.spelled.phrases_from(key)

    def in_phrase(self, key: str) -> bool:
        """Whether a spelling of several words has a word with a `lookup_key`."""
        return self.spelled.in_phrase(key)

    def words(self) -> Iterator[str]:
        """Every listed spelling, some more than once. This inflects all the words of all lists."""
        return (word for source in self._sources for word in source.words())

    @cached_property
    def keys(self) -> tuple[Container[str], int]:
        """The `lookup_key` of every listed spelling, and the length of the longest."""
        others = (source.words() for source in self._sources if source is not self.spelled)
        keys = self.spelled.keys().union(map(lookup_key, chain.from_iterable(others)))
        return keys, max(map(len, keys), default=0)

    def words_like(self, word: str) -> list[str]:
        """Some listed spellings in order, among which are those that are closest to a word."""
        if self.spelled.listed is None:
            return self._compiled_words
        others = set(self.spelled.listed.spellings_like(word)) - self.spelled.compiled_words()
        return sorted([*self._compiled_words, *others])

    @cached_property
    def _compiled_words(self) -> list[str]:
        return sorted(self.spelled.compiled_words() if self.spelled.listed else set(self.words()))

    def joins(self, first: str, second: str) -> bool:
        """Whether two words always count as one, written `first_second`."""
        return f"{first}_{second}" in self._morphology.forms


class SpelledConstructions:
    """The constructions that have a spelling: those that are written, and those of word lists."""

    def __init__(
        self,
        lattice: Lattice,
        constructions: Mapping[int, Construction],
        unspoken: Container[str] = (),
        listed: "ListedWords | None" = None,
        imported: Container[str] = (),
    ) -> None:
        """`listed` has the words that are not compiled yet, and `imported` the library's files."""
        self.constructions = listed.compiler.constructions if listed else constructions
        self._lattice, self.listed, self._imported = lattice, listed, imported
        self.patterned = [each for each in constructions.values() if each.patterns]
        self._types: dict[str, list[int]] = {}
        for type, construction in constructions.items():
            if construction.usable and construction.spelling:
                for spelling in self._written(construction):
                    if spelling and spelling not in unspoken:
                        self._types.setdefault(" ".join(spelling.split()), []).append(type)
        self._phrases: dict[str, list[str]] = {}
        self._in_phrases: set[str] = set()
        for phrase in (spelling for spelling in self._types if " " in spelling):
            keys = lookup_key(phrase).split(" ")
            self._phrases.setdefault(keys[0], []).append(phrase)
            self._in_phrases.update(keys)

    def has(self, spelling: str) -> bool:
        if spelling in self._types:
            return True
        return self.listed is not None and spelling in self.listed.spellings(lookup_key(spelling))

    def readings(self, spelling: str) -> Iterable[Reading]:
        return (Reading(type, self._spelled(type, spelling)) for type in self.types(spelling))

    def _written(self, construction: Construction) -> list[str]:
        """Its spelling, or each one of `orth <-- "grey" | "gray"`."""
        several = (
            spellings_in(self._lattice, construction.template) if self._lattice.choices else []
        )
        return several or [construction.spelling or ""]

    def _spelled(self, type: int, spelling: str) -> Graph:
        """A construction's template, with only one of its spellings."""
        template, written = (
            self.constructions[type].template,
            self._written(self.constructions[type]),
        )
        if len(written) == 1:
            return template
        value = next(each for each in written if each.split() == spelling.split())
        unifier = TracingUnifier(self._lattice)
        unifier.add(template)
        unifier.unify(template.at("f", "orth") or 0, unifier.add(leaf(value=value)))
        return unifier.template()

    def types(self, spelling: str) -> Sequence[int]:
        """The constructions of a spelling, in an order that depends only on their names."""
        compiled = self._types.get(spelling, [])
        if self.listed and self.has(spelling):
            return self.listed.in_order([*compiled, *self.listed.types_spelled(spelling)])
        return compiled

    def spellings(self, key: str) -> Iterable[str]:
        return [*self._by_key.get(key, ()), *(self.listed.spellings(key) if self.listed else ())]

    def words(self) -> Iterator[str]:
        yield from self._types
        yield from self.listed.all_spellings() if self.listed else ()

    def keys(self) -> set[str]:
        """The `lookup_key` of each spelling, and of each word in one of several words."""
        return {*self._by_key, *self._in_phrases, *(self.listed.keys if self.listed else ())}

    def compiled_words(self) -> Set[str]:
        """The spellings of what is written or named, and of a sample of each shape in a list."""
        return self._types.keys()

    def phrases_from(self, key: str) -> Sequence[str]:
        """The spellings of several words whose first word has a `lookup_key`."""
        listed = self.listed.phrases_from(key) if self.listed else ()
        return list(dict.fromkeys([*self._phrases.get(key, ()), *listed]))

    def in_phrase(self, key: str) -> bool:
        """Whether a spelling of several words has a word with a `lookup_key`."""
        return key in self._in_phrases or (self.listed is not None and self.listed.in_phrase(key))

    def outranking(self, type: int) -> list[int]:
        """For a word of the standard library, the user's own that have its spelling."""
        spelling = self.constructions[type].spelling
        if spelling is None or not self.is_imported(type):
            return []
        namesakes = self.types(" ".join(spelling.split()))
        return [other for other in namesakes if not self.is_imported(other)]

    def is_imported(self, type: int) -> bool:
        """Whether a construction is one that the grammar imports from the standard library."""
        return self.constructions[type].origin.span.file in self._imported

    def is_standard(self, type: int) -> bool:
        """Whether a construction is the standard library's, which may be the grammar itself."""
        return library.has_file(self.constructions[type].origin.span.file)

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        return _by_key(self._types)


class _Instances:
    """Words that are instances of ICSI's type constructions."""

    def __init__(
        self, lattice: Lattice, constructions: Mapping[int, Construction], morphology: Morphology
    ) -> None:
        self._lattice, self._constructions, self._morphology = lattice, constructions, morphology

    def _lemmas(self, spelling: str) -> Iterator[Lemma]:
        raise NotImplementedError

    def has(self, spelling: str) -> bool:
        return any(self._lemmas(spelling))

    def readings(self, spelling: str) -> Iterator[Reading]:
        for lemma in self._lemmas(spelling):
            graph = self._instance(lemma)
            if graph:
                yield Reading(lemma.construction, graph)

    def spellings(self, key: str) -> Iterable[str]:
        return self._by_key.get(key, ())

    def words(self) -> Iterable[str]:
        return ()

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        return _by_key(self.words())

    def _instance(self, lemma: Lemma) -> Graph | None:
        unifier = TracingUnifier(self._lattice)
        root = unifier.add(self._constructions[lemma.construction].template)
        for given in lemma.assignments:
            node = root
            for role in given.left:
                node = unifier.reach(node, role, UNTYPED, None)
            if not unifier.overwrite(node, given.type, given.value, given.origin):
                return None
        return unifier.template()


class _Tokens(_Instances):
    def words(self) -> Iterable[str]:
        return filter(self.has, self._morphology.forms)

    def _lemmas(self, spelling: str) -> Iterator[Lemma]:
        morphology = self._morphology
        for name, key in morphology.forms.get(spelling, ()):
            inflection = morphology.inflections.get(key)
            for construction, assignments in morphology.lemmas.get(name, ()):
                if inflection and inflection.constructions >> construction & 1:
                    yield Lemma(construction, inflection.assignments + assignments)


class _Numerals(_Instances):
    def _lemmas(self, spelling: str) -> Iterator[Lemma]:
        morphology = self._morphology
        if morphology.number is not None and NUMBER.fullmatch(spelling):
            inflection = morphology.inflections.get(
                "Singular" if float(spelling) == 1 else "Plural"
            )
            origin = Origin(spelling, spelling, NOWHERE)
            value = Binding(("m", "value"), None, UNTYPED, spelling, origin)
            yield Lemma(morphology.number, (*(inflection.assignments if inflection else ()), value))


def _by_key(spellings: Iterable[str]) -> dict[str, list[str]]:
    by_key = defaultdict(list)
    for spelling in spellings:
        by_key[lookup_key(spelling)].append(spelling)
    return by_key
