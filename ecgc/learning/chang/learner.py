"""The algorithm of figure 5.3: understand a token, propose operations, and make the best."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from attrs import define

from ecgc.compiler.growth import IllFormed
from ecgc.learning.chang.comprehension import Comprehension, Episode, Listener
from ecgc.learning.chang.counting import Counts, mass
from ecgc.learning.chang.discourse import discourse_mappings
from ecgc.learning.chang.growing import GrowingInventory, Origin
from ecgc.learning.chang.joining import competitions
from ecgc.learning.chang.lengths import Change, Costs, Usage, costs_of, length_of
from ecgc.learning.chang.mapping import adding, relational_mappings
from ecgc.learning.chang.memory import Memory
from ecgc.learning.chang.merging import merges
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import CategoryPattern, Definition, WordPattern
from ecgc.learning.chang.splitting import splits
from ecgc.learning.chang.unknown_words import UnknownWords
from ecgc.learning.inventory import Prior
from ecgc.learning.inventory.writer import Written


class Proposal(NamedTuple):
    """An operation that has been tried, with its result and what it would change."""

    operation: Operation
    name: str
    definition: Definition | None
    change: Change
    affected: dict["Remembered", Comprehension]


class Step(NamedTuple):
    """What the learner understood, what it weighed, and what it did about it."""

    heard: Comprehension
    proposals: list[Proposal]
    chosen: Proposal | None


@define(eq=False)
class Remembered:
    """A token in memory, as it is now understood."""

    heard: Comprehension


class Learner:
    """Hears one token after another."""

    def __init__(self, prior: Prior, parameters: Parameters, random: Random) -> None:
        self.parameters, self._prior = parameters, prior
        self.inventory = inventory = GrowingInventory(prior)
        self.listener, self.counts = Listener(inventory, parameters), Counts(inventory)
        self._unknown = UnknownWords(inventory, parameters)
        self._memory = Memory[Remembered](parameters, random)
        self._primed: dict[str, None] = {}
        """The most general forms of the constructions that were last used, the latest last."""

    def hear(self, episode: Episode, is_new: bool = True) -> list[Step]:
        """A token that is heard again is no new evidence about its words."""
        heard = self.listener.comprehend(episode)
        if heard is None:
            return []
        self.counts.reinforce(heard.analysis)
        if is_new:
            self._unknown.observe(heard)
        current = Remembered(heard)
        self._memory.add(current, challenging=not heard.analysis.complete)
        steps: list[Step] = []
        while len(steps) < self.parameters.operations and (not steps or steps[-1].chosen):
            steps.append(self._step(current, is_new))
        return steps

    def _step(self, current: Remembered, is_new: bool) -> Step:
        heard, costs = current.heard, self._costs()
        proposals: list[Proposal] = []
        reorganizations = self._weighed(self._reorganizations(heard), current, costs)
        for operations in self._mappings(heard, is_new):
            proposals = self._weighed(operations, current, costs)
            if proposals:
                break
        proposals = sorted([*proposals, *reorganizations], key=lambda p: p.change.total)
        if not proposals or proposals[0].change.total > self.parameters.threshold:
            return Step(heard, proposals, None)
        self._accept(proposals[0], heard)
        return Step(heard, proposals, proposals[0])

    def _mappings(self, heard: Comprehension, is_new: bool) -> Iterator[Iterator[Operation]]:
        """In the order of preference: the first kind that has anything to offer is the only one."""
        yield self._relations(heard)
        yield self._unknown.simple_mappings(heard)
        # A word is given up on only once the whole corpus has had its say.
        yield self._unknown.relational_mappings(heard, self.parameters.idle_words and not is_new)
        yield discourse_mappings(self.inventory, heard)

    def _relations(self, heard: Comprehension) -> Iterator[Operation]:
        """A relation that some construction already has calls for a join, not a mapping."""
        counts, lift, joined = self.counts, self.parameters.lift, set()
        for root, rival, other, own, pattern in competitions(self.inventory, heard):
            pair = frozenset((root, other))
            if pair not in joined:
                joined.add(pair)
                count = counts.of_join(root.name, own, rival, other.name)
                yield adding("join", (root.name, rival), pattern, count, lift)
        for _, (a, b), pattern in relational_mappings(self.inventory, heard, self.parameters):
            if frozenset((a, b)) not in joined:
                count = counts.of_mapping(a.name, b.name)
                yield adding("map", pattern.constituents, pattern, count, lift)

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

    def _weighed(
        self, operations: Iterator[Operation], current: Remembered, costs: Costs
    ) -> list[Proposal]:
        distinct = {(o.kind, frozenset(o.sources)): o for o in list(operations)}
        return list(filter(None, (self._weigh(o, current, costs) for o in distinct.values())))

    def _weigh(self, operation: Operation, current: Remembered, costs: Costs) -> Proposal | None:
        """Section 7.3. None if it changes nothing, or is of no use to the token that it is for."""
        inventory, weight = self.inventory, self.parameters.grammar_weight
        rewritten = [name for name in operation.sources if inventory.pattern(name)]
        grammar = -costs.length(map(self._charged, rewritten))
        usage, known = self._usage(self.counts.total), len(inventory.origins)
        before = {
            each: length_of(each.heard.analysis, each.heard.scores, usage)
            for each in self._memory.tokens()
        }
        with inventory.trial():
            try:
                name = operation.perform(inventory)
            except IllFormed:
                return None
            affected = self._reanalyzed(
                current, name if operation.kind in ("map", "join") else None
            )
            if affected is None:
                return None
            new = self._since(known)
            added = mass([inventory[each] for each in new])
            grammar += costs.length(map(self._charged, (*rewritten, *new))) + costs.dilution(added)
            usage = self._usage(self.counts.total + added)
            data = sum(
                length_of(h.analysis, h.scores, usage) - before[r] for r, h in affected.items()
            )
            change = Change(weight * grammar, (1 - weight) * data)
            return Proposal(operation, name, inventory.definitions.get(name), change, affected)

    def _since(self, known: int) -> list[str]:
        origins = self.inventory.origins
        return [n for n, _ in zip(reversed(origins), range(len(origins) - known), strict=False)]

    def _charged(self, name: str) -> Written:
        """An enumerated category pays for its members. A lifted one's follow from its meaning."""
        inventory, definition = self.inventory, self.inventory.definitions[name]
        parents = filter(inventory.pattern, inventory.constructions.nearest_parents(name))
        members = sorted(definition.members) if isinstance(definition, CategoryPattern) else []
        return inventory.as_written(name, [*parents, *members])

    def _reanalyzed(
        self, current: Remembered, needed: str | None
    ) -> dict[Remembered, Comprehension] | None:
        changed, found = self.inventory.changed, {}
        definitions = map(self.inventory.definitions.get, changed)
        words = {each.spelling for each in definitions if isinstance(each, WordPattern)}
        for each in self._memory.tokens() if changed else ():
            heard = each.heard
            if heard.analysis.complete and each is not current:
                continue
            spoken = map(heard.word, heard.sentence.positions)
            if not words.isdisjoint(spoken) or heard.candidates.are_changed_by(changed):
                found[each] = self.listener.comprehend(heard.episode) or heard
            if needed and each is current and not found.get(each, heard).uses(needed):
                return None
        return found if changed else None

    def _accept(self, proposal: Proposal, heard: Comprehension) -> None:
        inventory, known = self.inventory, len(self.inventory.origins)
        inventory.origin = Origin(str(proposal.operation), heard.episode.utterance)
        proposal.operation.perform(inventory)
        self.counts.total += mass([inventory[name] for name in self._since(known)])
        for remembered, understood in proposal.affected.items():
            remembered.heard = understood
        if isinstance(proposal.definition, WordPattern):
            self._unknown.named.add(proposal.definition.meaning)
        elif proposal.operation.kind == "merge":
            for source in proposal.operation.sources:
                self._primed.pop(source, None)
        for name in inventory.most_general(proposal.name):
            self._prime(name)

    def _usage(self, total: float) -> Usage:
        return Usage(total, self.inventory.grammar.usable, self.parameters.uniform_constituents)

    def _costs(self) -> Costs:
        inventory = self.inventory
        written = chain(self._prior.constructions, map(inventory.as_written, inventory.origins))
        return costs_of(self.parameters, written, inventory.grammar.constructions.values())
