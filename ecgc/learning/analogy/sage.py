"""SAGE: each example joins the most similar generalization, or becomes the seed of a new one."""

from collections import Counter, defaultdict
from itertools import count
from typing import NamedTuple

from ecgc.learning.analogy.mapping import Case, Fact, Pairs
from ecgc.learning.analogy.parameters import Parameters
from ecgc.learning.analogy.retrieval import CaseLibrary
from ecgc.learning.analogy.sentences import VERB_WITH_VERB, Sentence


class Member(NamedTuple):
    """A sentence that has joined a generalization."""

    sentence: Sentence
    slots: Pairs
    """The generalization's entity for each of the sentence's."""


class Generalization:
    """With one member, it is an example that nothing has joined yet."""

    def __init__(self, parameters: Parameters) -> None:
        self.members: list[Member] = []
        self.case = Case({}, parameters.trickle)
        self._parameters = parameters
        self._counts: Counter[Fact] = Counter()
        self._entities = count()

    def assimilate(self, sentence: Sentence, pairs: Pairs) -> None:
        """Take in a sentence, and let the facts that have become too rare wear away."""
        slots = defaultdict(self._entities.__next__, {own: slot for slot, own in pairs.items()})
        self._counts.update(fact.renamed(slots) for fact in sentence.facts())
        self.members.append(Member(sentence, dict(slots)))
        size, cutoff = len(self.members), self._parameters.cutoff
        self._counts = Counter({f: n for f, n in self._counts.items() if n / size >= cutoff})
        self.case = Case({f: n / size for f, n in self._counts.items()}, self._parameters.trickle)

    @property
    def verbs(self) -> Counter[str]:
        """How many members have each lemma."""
        return Counter(sentence.lemma for sentence, _ in self.members)

    @property
    def is_overgeneral(self) -> bool:
        """Whether it has, say, both transitive and intransitive members."""
        return len({sentence.objects for sentence, _ in self.members}) > 1


class Landscape(NamedTuple):
    """A row of the paper's table 1."""

    generalizations: int
    mean_examples: float
    verb_specific: int
    overgeneralizations: int
    ungeneralized: int


class Pool:
    """All the generalizations, and the examples that have joined none."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self.items: list[Generalization] = []
        self._memory = CaseLibrary()

    def hear(self, sentence: Sentence) -> int:
        """Returns the number of the item that now has the sentence."""
        probe = sentence.case(self.parameters.trickle)
        found = self._memory.retrieve(probe, self.parameters.retrieved, VERB_WITH_VERB)
        number = max(found, key=lambda each: found[each].similarity, default=0)
        if found and found[number].similarity >= self.parameters.threshold:
            pairs = found[number].pairs
        else:
            number, pairs = len(self.items), {}
            self.items.append(Generalization(self.parameters))
        self.items[number].assimilate(sentence, pairs)
        self._memory.put(number, self.items[number].case)
        return number

    def landscape(self) -> Landscape:
        """How far generalization has gone."""
        general = [item for item in self.items if len(item.members) > 1]
        return Landscape(
            len(general),
            sum(len(item.members) for item in general) / (len(general) or 1),
            sum(len(item.verbs) == 1 for item in general),
            sum(item.is_overgeneral for item in general),
            len(self.items) - len(general),
        )
