"""Reading a sentence by analogy: retrieve by its form, and infer its meaning from what is found."""

from collections import Counter
from collections.abc import Iterator
from math import log
from typing import NamedTuple

from ecgc.learning.analogy.mapping import Case, Fact, candidate_inferences
from ecgc.learning.analogy.retrieval import CaseLibrary
from ecgc.learning.analogy.sage import Pool
from ecgc.learning.analogy.sentences import PREDICATE, ROLE, VERB_WITH_VERB, Sentence, is_cue

RETRIEVED = 10
ENTRENCHMENT = 0.02
"""Many items share a form. This much similarity, times ln(members), favours the common ones."""


class Argument(NamedTuple):
    """A phrase of a sentence, with the role that is inferred for it."""

    phrase: str
    role: str | None
    """None if the analogue has nothing to say of this phrase."""
    probability: float


class Interpretation(NamedTuple):
    """What a sentence is taken to mean, and the analogue that suggests it."""

    sentence: str
    verb: str
    frames: dict[str, float]
    """What the analogue's verbs evoke, the most probable first."""
    arguments: tuple[Argument, ...]
    similarity: float
    examples: int
    """How many sentences the analogue was made of."""
    example: str
    """One of them, with the most probable frame."""

    @property
    def frame(self) -> str:
        """The most probable frame."""
        return next(iter(self.frames))

    def to_dict(self) -> dict[str, object]:
        """As plain data, for JSON."""
        return self._asdict() | {"arguments": [each._asdict() for each in self.arguments]}


class Interpreter:
    """Reads sentences by the items of a pool."""

    def __init__(self, pool: Pool) -> None:
        self._items, self._trickle = pool.items, pool.parameters.trickle
        self._memory = CaseLibrary()
        for number, item in enumerate(pool.items):
            self._memory.put(number, self._cues(item.case))

    def _cues(self, case: Case) -> Case:
        return Case({fact: p for fact, p in case.facts.items() if is_cue(fact)}, self._trickle)

    def interpret(self, sentence: Sentence) -> Interpretation:
        """By the item that is most like the sentence in form."""
        probe = sentence.case(self._trickle)
        found = self._memory.retrieve(self._cues(probe), RETRIEVED, VERB_WITH_VERB)

        def promise(number: int) -> float:
            return found[number].similarity + ENTRENCHMENT * log(len(self._items[number].members))

        best = max(found, key=promise)
        analogue, alignment = self._items[best], found[best]
        inferred = candidate_inferences(analogue.case, probe, alignment.pairs)
        members = [member.sentence for member in analogue.members]
        frames = Counter(each.frame or each.lemma for each in members).most_common()
        return Interpretation(
            sentence.text,
            " ".join(sentence.verb.words),
            {frame: times / len(members) for frame, times in frames},
            tuple(_arguments(sentence, inferred)),
            alignment.similarity,
            len(members),
            next(each.text for each in members if each.frame == frames[0][0]),
        )


def _arguments(sentence: Sentence, inferred: dict[Fact, float]) -> Iterator[Argument]:
    for entity, phrase in zip(sentence.entities(), sentence.phrases, strict=True):
        if entity != PREDICATE:
            own = (f for f in inferred if f.predicate[0] == ROLE and entity in f.arguments)
            roles = {fact.predicate[1]: inferred[fact] for fact in own}
            role = max(roles, key=roles.__getitem__, default=None)
            yield Argument(" ".join(phrase.words), role, max(roles.values(), default=0.0))
