"""The algorithm of figure 5.3: understand a token, propose operations, and make the best."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from ecgc.analysis import Construct
from ecgc.learning.chang.affixes import Affixes
from ecgc.learning.chang.comprehension import Comprehension, Episode, Listener
from ecgc.learning.chang.counting import Counts, mass
from ecgc.learning.chang.discourse import discourse_mappings
from ecgc.learning.chang.growing import GrowingInventory, Origin
from ecgc.learning.chang.joining import competitions
from ecgc.learning.chang.mapping import adding, relational_mappings
from ecgc.learning.chang.memory import Memory
from ecgc.learning.chang.merging import merges
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import WordPattern
from ecgc.learning.chang.splitting import splits
from ecgc.learning.chang.unknown_words import UnknownWords
from ecgc.learning.chang.weighing import Proposal, Remembered, Weigher
from ecgc.learning.inventory import Prior

Pair = frozenset[Construct]


class Step(NamedTuple):
    """What the learner understood of a token, what it weighed, and what it did about it."""

    episode: Episode
    heard: Comprehension | None
    proposals: list[Proposal]
    chosen: Proposal | None


class Learner:
    """Hears one token after another."""

    def __init__(self, prior: Prior, parameters: Parameters, random: Random) -> None:
        self.parameters = parameters
        self.inventory = inventory = GrowingInventory(prior)
        self.listener, self.counts = Listener(inventory, parameters), Counts(inventory)
        self._unknown = UnknownWords(inventory, parameters)
        self._affixes = Affixes(inventory, parameters)
        self._memory = Memory[Remembered](parameters, random)
        self._weigher = Weigher(prior, inventory, self.listener, self.counts, self._memory)
        self._primed: dict[str, None] = {}
        """The most general forms of the constructions that were last used, the latest last."""

    def hear(self, episode: Episode, is_new: bool = True) -> list[Step]:
        """Split its words, reorganize what it uses, and then map what is left.

        A token that is heard again is no new evidence about its words.
        """
        self._affixes.retract(episode.utterance, episode.scene)
        current = Remembered(episode, self.listener.comprehend(episode))
        self._memory.add(current, challenging=not current.is_complete)
        if is_new:
            self._affixes.observe(episode.utterance, episode.scene)
        steps: list[Step] = []
        while not steps or steps[-1].chosen:
            steps.append(
                self._step([self._affixes.splits(episode, current.heard, is_new)], current)
            )
        if current.heard is None:
            return steps
        self.counts.reinforce(current.heard.analysis, is_new)
        if is_new:
            self._unknown.observe(current.heard)
        steps.append(self._step([self._reorganizations(current.heard)], current))
        for _ in range(self.parameters.operations):
            steps.append(self._step(self._mappings(current.heard, is_new), current))
            if not steps[-1].chosen:
                break
        return steps

    def _step(self, kinds: Iterable[Iterator[Operation]], current: Remembered) -> Step:
        """Make the best operation of the first kind that has one worth making."""
        heard = current.heard
        proposals: list[Proposal] = []
        for operations in kinds:
            proposals += self._weigher.weigh(operations, current, self.parameters)
            proposals.sort(key=lambda proposal: proposal.change.total)
            if proposals and proposals[0].change.total <= self.parameters.threshold:
                self._accept(proposals[0], current.episode)
                return Step(current.episode, heard, proposals, proposals[0])
        return Step(current.episode, heard, proposals, None)

    def _mappings(self, heard: Comprehension, is_new: bool) -> Iterator[Iterator[Operation]]:
        """The kinds of mapping, in the order of preference."""
        joins = dict(self._joins(heard))
        mappings = dict(self._relations(heard))
        # A relation that some construction already has calls for a join, if that pays.
        yield iter((mappings | joins).values())
        yield (mappings[pair] for pair in joins if pair in mappings)
        yield self._unknown.simple_mappings(heard)
        yield self._unknown.relational_mappings(heard)
        # A word is given up on only once the whole corpus has had its say.
        if self.parameters.idle_words and not is_new:
            yield self._unknown.idle_mappings(heard)
        yield discourse_mappings(self.inventory, heard)

    def _joins(self, heard: Comprehension) -> Iterator[tuple[Pair, Operation]]:
        """The last for each pair of roots is by the first rival."""
        for root, rival, other, own, pattern in reversed([*competitions(self.inventory, heard)]):
            count = self.counts.of_join(root.name, own, rival, other.name)
            operation = adding("join", (root.name, rival), pattern, count, self.parameters.lift)
            yield frozenset((root, other)), operation

    def _relations(self, heard: Comprehension) -> Iterator[tuple[Pair, Operation]]:
        for _, (a, b), pattern in relational_mappings(self.inventory, heard, self.parameters):
            count = self.counts.of_mapping(a.name, b.name)
            operation = adding("map", pattern.constituents, pattern, count, self.parameters.lift)
            yield frozenset((a, b)), operation

    def _reorganizations(self, heard: Comprehension) -> Iterator[Operation]:
        names = list(dict.fromkeys(construct.name for construct in heard.analysis.constructs))
        yield from splits(self.inventory, names)
        used = dict.fromkeys(top for name in names for top in self.inventory.most_general(name))
        yield from merges(self.inventory, used, reversed(self._primed), self.parameters)
        for name in used:
            self._prime(name)

    def _prime(self, name: str) -> None:
        self._primed.pop(name, None)
        self._primed[name] = None
        if len(self._primed) > self.parameters.recency:
            del self._primed[next(iter(self._primed))]

    def _accept(self, proposal: Proposal, episode: Episode) -> None:
        inventory, known = self.inventory, len(self.inventory.origins)
        inventory.origin = Origin(str(proposal.operation), episode.utterance)
        proposal.operation.perform(inventory)
        self.counts.total += mass([inventory[name] for name in inventory.learned_after(known)])
        for remembered, understood in proposal.affected.items():
            remembered.heard = understood
        if isinstance(proposal.definition, WordPattern):
            self._unknown.named.add(proposal.definition.meaning)
            self._affixes.stems.add(proposal.name)
        elif proposal.operation.kind == "merge":
            for source in proposal.operation.sources:
                self._primed.pop(source, None)
        for name in inventory.most_general(proposal.name):
            self._prime(name)
