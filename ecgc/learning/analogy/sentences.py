"""A role-labelled sentence as a case: facts of form, facts of meaning, and links between them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ecgc.corpus import InputToken
from ecgc.corpus.propositions import VERB, concepts_of
from ecgc.learning.analogy import english
from ecgc.learning.analogy.mapping import Case, Fact
from ecgc.learning.labelled import required_proposition
from ecgc.text import fold

PREDICATE = 0
"""The verb's entity. The other phrases count from 1."""
VERB_WITH_VERB = {PREDICATE: PREDICATE}
ROLE = "role"
_MEANING = frozenset((ROLE, "frame", "evokes", "expresses"))


class Chunk(NamedTuple):
    """The verb, or a phrase around it with its type and its role."""

    words: tuple[str, ...]
    type: str
    role: str | None = None
    concept: str | None = None
    """What the scene has for it."""
    aside: tuple[str, ...] = ()
    """The unlabelled words just before it."""


class Sentence(NamedTuple):
    """A verb with its chunks."""

    text: str
    phrases: tuple[Chunk, ...]
    """In their order, with the verb among them."""
    closing: tuple[str, ...] = ()
    """The unlabelled words at the end."""

    @property
    def place(self) -> int:
        """The verb's."""
        return [phrase.type for phrase in self.phrases].index(VERB)

    @property
    def verb(self) -> Chunk:
        """The chunk that is its verb."""
        return self.phrases[self.place]

    @property
    def lemma(self) -> str:
        """The verb's lemma if that is known, and else the verb."""
        word = fold(" ".join(self.verb.words))
        return english.LEMMAS.get(word, word)

    @property
    def frame(self) -> str | None:
        """The scene's concept, unless that only repeats the verb."""
        concept = self.verb.concept
        repeats = concept and concept == self.verb.words[0]
        return english.FRAMES.get(self.lemma, self.lemma) if repeats else concept

    @property
    def objects(self) -> int:
        """How many noun phrases it has besides a subject and modifiers."""
        places = [
            place
            for place, (_, type, role, *_) in enumerate(self.phrases)
            if type == english.NOUN_PHRASE and not (role or "").upper().startswith("ARGM")
        ]
        return len(places) - any(place < self.place for place in places)

    def entities(self) -> list[int]:
        """Of the phrases, in their order."""
        return [PREDICATE if p.type == VERB else n for n, p in enumerate(self.phrases, 1)]

    def case(self, trickle: float) -> Case:
        """Its facts, each of them certain."""
        return Case(dict.fromkeys(self.facts(), 1.0), trickle)

    def facts(self) -> Iterator[Fact]:
        """The first is about the verb, so that it is entity 0 of a generalization too."""
        word = Fact(("word", self.lemma), (PREDICATE,))
        yield word
        if self.frame:
            frame = Fact(("frame", self.frame), (PREDICATE,))
            yield frame
            yield Fact(("evokes",), (word, frame))
        entities, place = self.entities(), self.place
        phrases = dict(zip(entities, self.phrases, strict=True))
        types = [Fact(("type", p.type), (entity,)) for entity, p in phrases.items()]
        yield from types
        yield from (Fact(("precedes",), pair) for pair in pairwise(entities))
        yield from (Fact(("sequence",), pair) for pair in pairwise(types))
        for entity, phrase in phrases.items():
            if entity != PREDICATE:
                yield from _phrase_facts(entity, phrase, "left" if entity <= place else "right")


def is_cue(fact: Fact) -> bool:
    """Whether a fact could be known of a sentence whose verb is new."""
    return fact.predicate[0] not in _MEANING and fact.arguments != (PREDICATE,)


def _phrase_facts(entity: int, phrase: Chunk, side: str) -> Iterator[Fact]:
    yield Fact(("word", fold(phrase.words[-1])), (entity,))
    position = Fact((side,), (PREDICATE, entity))
    yield position
    if phrase.role:
        role = Fact((ROLE, phrase.role), (PREDICATE, entity))
        yield role
        yield Fact(("expresses",), (position, role))


def sentence_of(token: InputToken) -> Sentence:
    """A role-labelled entry as chunks. Any other raises `InputError`."""
    said = required_proposition(token, "analogy")
    concepts = concepts_of(token)
    phrases, end = [], 0
    for span in said.spans:
        words, aside = said.phrase(span), said.words[end : span.start]
        concept = concepts.pop(span.role.lower(), said.head(span))
        if span.role == VERB:
            phrases.append(Chunk(words, VERB, None, concept, aside))
        else:
            phrases.append(Chunk(words, english.phrase_type(words), span.role, concept, aside))
        end = span.end
    return Sentence(" ".join(said.words), tuple(phrases), said.words[end:])
