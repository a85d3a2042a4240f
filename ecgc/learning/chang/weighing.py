"""What an operation would do to the description length (thesis 7.3), found by trying it."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from attrs import define

from ecgc.compiler.growth import IllFormed
from ecgc.learning.chang.comprehension import Comprehension, Episode, Listener
from ecgc.learning.chang.counting import Counts, mass
from ecgc.learning.chang.growing import GrowingInventory
from ecgc.learning.chang.lengths import Change, Costs, Coverage, Usage, costs_of, token_length
from ecgc.learning.chang.memory import Memory
from ecgc.learning.chang.operations import Operation
from ecgc.learning.chang.parameters import Parameters
from ecgc.learning.chang.patterns import CategoryPattern, Definition, WordPattern
from ecgc.learning.inventory import Prior
from ecgc.learning.inventory.writer import Written, written
from ecgc.text import fold, words_of
from ecgc.text.scripts import is_unspaced


@define(eq=False)
class Remembered:
    """A token in memory, as it is now understood. With no known word, it is not understood."""

    episode: Episode
    heard: Comprehension | None

    @property
    def is_complete(self) -> bool:
        """Whether one construct covers all its words."""
        return self.heard is not None and self.heard.analysis.complete


Reanalyses = dict[Remembered, Comprehension]


class Proposal(NamedTuple):
    """An operation that has been tried, with its result and what it would change."""

    operation: Operation
    name: str
    definition: Definition | None
    change: Change
    affected: Reanalyses


class Weigher:
    """Weighs operations against the tokens in a memory."""

    def __init__(
        self,
        prior: Prior,
        inventory: GrowingInventory,
        listener: Listener,
        counts: Counts,
        memory: Memory[Remembered],
    ) -> None:
        self._prior, self._inventory, self._listener = prior, inventory, listener
        self._counts, self._memory = counts, memory

    def weigh(
        self, operations: Iterable[Operation], current: Remembered, parameters: Parameters
    ) -> list[Proposal]:
        """Without those that change nothing, or are of no use to the token that they are for."""
        distinct = {(o.kind, frozenset(o.sources)): o for o in list(operations)}
        if not distinct:
            return []
        inventory = self._inventory
        grammar = chain(self._prior.constructions, map(inventory.as_written, inventory.origins))
        costs = costs_of(parameters, grammar, inventory.grammar.constructions.values())
        tried = (self._try(each, current, costs, parameters) for each in distinct.values())
        return list(filter(None, tried))

    def _try(
        self, operation: Operation, current: Remembered, costs: Costs, parameters: Parameters
    ) -> Proposal | None:
        inventory, weight = self._inventory, parameters.grammar_weight
        rewritten = [name for name in operation.sources if self._is_rewritten(name)]
        spared = (written(self._prior.original.entries[name]) for name in operation.spared)
        grammar = -costs.length((*map(self._charged, rewritten), *spared))
        known = len(inventory.origins)
        with inventory.trial():
            try:
                name = operation.perform(inventory)
            except IllFormed:
                return None
            needed = name if operation.kind in ("map", "join") else None
            affected = self._reanalyzed(current, needed) if inventory.changed else None
            if affected is None:
                return None
            new = inventory.learned_after(known)
            grammar += costs.length(map(self._charged, (*rewritten, *new)))
            grammar += costs.dilution(mass([inventory[each] for each in new]))
            savings = self._savings(affected, parameters)
            forgotten = max(operation.hearings - len(savings), 0)
            data = 0.0 - sum(savings.values()) - forgotten * savings.get(current, 0)
            if operation.kind != "split":
                affected = {each: affected[each] for each in savings}
            change = Change(weight * grammar, (1 - weight) * data)
            return Proposal(operation, name, inventory.definitions.get(name), change, affected)

    def _is_rewritten(self, name: str) -> bool:
        return bool(self._inventory.pattern(name)) and self._inventory.can_be_subcase(name)

    def _charged(self, name: str) -> Written:
        """An enumerated category pays for its members. A lifted one's follow from its meaning."""
        inventory, definition = self._inventory, self._inventory.definitions[name]
        parents = filter(inventory.pattern, inventory.constructions.nearest_parents(name))
        members = sorted(definition.members) if isinstance(definition, CategoryPattern) else []
        return inventory.as_written(name, [*parents, *members])

    def _reanalyzed(self, current: Remembered, needed: str | None) -> Reanalyses | None:
        """The tokens that a trial can affect. None if the current one lacks what is `needed`."""
        found: Reanalyses = {}
        for each in self._memory.tokens():
            if (each is current or not each.is_complete) and self._is_affected(each):
                heard = self._listener.comprehend(each.episode)
                found |= {each: heard} if heard else {}
            if needed and each is current and not (each in found and found[each].uses(needed)):
                return None
        return found

    def _is_affected(self, token: Remembered) -> bool:
        inventory, spoken = self._inventory, fold(token.episode.utterance)
        for name in inventory.changed:
            word = inventory.affix_of(name) or inventory.definitions.get(name)
            if isinstance(word, WordPattern) and word.spelling in spoken:
                is_bound = word.side or not word.spelling.isalnum()
                if is_bound or is_unspaced(spoken) or word.spelling in words_of(spoken):
                    return True
        return token.heard is not None and token.heard.candidates.are_changed_by(inventory.changed)

    def _savings(self, affected: Reanalyses, parameters: Parameters) -> dict[Remembered, float]:
        """No token gets longer, since a grammar that has only grown still has its old analysis."""
        usage = Usage(self._inventory.grammar.constructions, self._counts.total)

        def length(episode: Episode, heard: Comprehension | None) -> float:
            if heard is None:
                missed = Coverage.none(episode.utterance, episode.scene.graph)
                return token_length(None, missed, usage, parameters)
            return token_length(heard.analysis, heard.coverage, usage, parameters)

        savings = {
            each: length(each.episode, each.heard) - length(each.episode, heard)
            for each, heard in affected.items()
        }
        return {each: saved for each, saved in savings.items() if saved > 0}
